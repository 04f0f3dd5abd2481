"""A workload that the view does not show to be Kueue's, and that Kueue may hold all the same."""

import re

from webhook.faults.fault import Gate
from webhook.fields import as_map, as_text
from webhook.gang.sizing import Role
from webhook.systems.kueue.managed import QUEUE_LABEL
from webhook.systems.kueue.sources import LOCAL_QUEUES
from webhook.systems.kueue.why.entry import entries_of
from webhook.systems.kueue.why.ledger import WORKLOADS
from webhook.why.case import Case, once
from webhook.why.passage import Hurdle, Passage, Starts

_TAKES_ALL = re.compile(r"(?m)^manageJobsWithoutQueueName: *true\b")


class _Shut(Hurdle):
    def __init__(self, starts: Starts, message: str) -> None:
        self._passage = Passage(starts, Gate.QUEUE, message)

    def passage(self) -> Passage:
        return self._passage

    def lets_in(self, role: Role, pods: int) -> bool:
        return False

    def submit(self, passage: Passage) -> None:
        """It takes nothing."""


def without_a_queue(case: Case) -> list[Hurdle]:
    workload, view = case.subject.workload, case.subject.context.view
    if not (view.is_installed(LOCAL_QUEUES) or view[LOCAL_QUEUES]):
        return []
    if workload.is_queued:
        # Of a service, the rules look at the queue only if it asks for a device.
        if view.shows_all(LOCAL_QUEUES, case.namespace) and not workload.kind.is_service:
            return []
        return [_Shut(Starts.UNKNOWN, "it names a queue of Kueue's, and what that would do is not known")]
    if case.title[0] in _kinds_held(case, case.namespace):
        return [
            _Shut(Starts.NEVER, f"it names no queue, and Kueue holds such jobs. Add the label {QUEUE_LABEL}")
        ]
    stored = case.evidence.config_map("kueue-system", "kueue-manager-config") or {}
    if any(_TAKES_ALL.search(as_text(text)) for text in as_map(stored.get("data")).values()):
        return [_Shut(Starts.UNKNOWN, "it names no queue, and Kueue has manageJobsWithoutQueueName on")]
    return []


@once
def _kinds_held(case: Case, namespace: str) -> set[str]:
    """Those of which Kueue has taken a job that names no queue."""
    entries = entries_of(case.evidence.objects(WORKLOADS, namespace) or [], case.subject.context.view)
    return {each.owner.kind for each in entries if not each.local_name}
