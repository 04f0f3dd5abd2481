"""The queue gate: what holds a workload back before its pods are made or let go."""

from collections import Counter

from webhook.capacity.fit import amount
from webhook.faults.causes import Cause, CauseKind, blocked, unsure
from webhook.faults.fault import Gate
from webhook.fields import annotations_of, brief
from webhook.kinds.notebook import STOPPED_NOTEBOOK
from webhook.resources import amounts, names
from webhook.why.case import Case
from webhook.why.holders import holders_in, what_they_do
from webhook.why.pods import Owner
from webhook.why.witness import Report
from webhook.why.wording import Holdings, in_use_by

SUSPENDED = CauseKind(
    "suspended", Gate.QUEUE, "It is suspended or stopped, and no queue will release it", is_meant=True
)
QUEUE_FULL = CauseKind(
    "queue-full", Gate.QUEUE, "Its queue has no room now. It names who holds the quota", is_vague=True
)
QUEUE_PENDING = CauseKind(
    "queue-pending", Gate.QUEUE, "Its queue has yet to take it. It names who is ahead", is_vague=True
)
QUEUE_KEPT = CauseKind("queue-kept", Gate.QUEUE, "Work that does not end holds the quota that it needs")
QUEUE_TOO_SMALL = CauseKind(
    "queue-too-small", Gate.QUEUE, "Its scheduler's queue could not hold it even when empty", is_vague=True
)
ELSEWHERE = CauseKind("elsewhere", Gate.QUEUE, "Its queue runs it on another cluster")


def devices_first(resource: str) -> tuple[bool, str]:
    return not names.is_device(resource), resource


class Keepers:
    """The work that holds one resource of a queue, and is not known to end."""

    def __init__(self, case: Case, resource: str, holders: list[tuple[str, Owner, int]]) -> None:
        """Each holder is a namespace, an owner in it, and how much that has."""
        self.resource = resource
        self.holdings: Holdings = Counter()
        found = [(holders_in(case).of(namespace, owner), size) for namespace, owner, size in holders if size]
        for holder, size in found:
            self.holdings[holder.workload] += size
        in_use = in_use_by(self.holdings, resource)
        largest = sorted((holder for holder, _ in found), key=lambda each: -self.holdings[each.workload])
        self._details = [in_use and f"{brief(resource)} is {in_use}", what_they_do(largest)]

    def cause(
        self,
        queue: str,
        is_sure: bool,
        *more: str,
        figures: tuple[int, int] | None = None,
        is_own: bool = False,
    ) -> Cause:
        """`figures` are what the job needs, and the most that is left."""
        details = [*self._details, *more]
        if figures:
            needed, left = figures
            free = amounts.spell(self.resource, left) if left > 0 else "none"
            details.insert(0, f"it needs {amount(self.resource, needed)}, and that work leaves {free}")
        if is_own and len(self.holdings) == 1:
            who, cure = "its own pods, which", "Run fewer of them"
        else:
            who, cure = "work that", "Its owner must stop that work or scale it down"
        held = f"the quota that it needs in {queue} is held by {who}"
        if not is_sure:
            return unsure(QUEUE_KEPT, f"{held} may not end", *details)
        return blocked(QUEUE_KEPT, f"{held} will not end. {cure}, or have the queue given more", *details)


def at_the_queue(case: Case) -> Report:
    reports = (witness.at_its_queue(case) for witness in case.witnesses)
    report = next((each for each in reports if each is not None), None) or Report(_suspension(case))
    in_schedulers = (witness.at_its_scheduler(case) for witness in case.witnesses)
    return report if report.held else report._replace(held=next(filter(None, in_schedulers), None))


def _suspension(case: Case) -> Cause | None:
    if case.subject.workload.is_held(case.subject.context):
        return blocked(SUSPENDED, "it is suspended, and in no queue; set suspend to false")
    if STOPPED_NOTEBOOK in annotations_of(case.object):
        return blocked(SUSPENDED, f"it is stopped; remove the annotation {STOPPED_NOTEBOOK}")
    return None
