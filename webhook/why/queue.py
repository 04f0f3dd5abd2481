"""The queue gate: what holds a workload back before its pods are made or let go."""

from webhook.faults.causes import Cause, CauseKind, blocked
from webhook.faults.fault import Gate
from webhook.fields import annotations_of
from webhook.kinds.notebook import STOPPED_NOTEBOOK
from webhook.why.case import Case
from webhook.why.witness import Report

SUSPENDED = CauseKind("suspended", Gate.QUEUE, "It is suspended or stopped, and no queue will release it")
QUEUE_FULL = CauseKind(
    "queue-full", Gate.QUEUE, "Its queue has no room now. It names who holds the quota", is_vague=True
)
QUEUE_PENDING = CauseKind(
    "queue-pending", Gate.QUEUE, "Its queue has yet to take it. It names who is ahead", is_vague=True
)
ELSEWHERE = CauseKind("elsewhere", Gate.QUEUE, "Its queue runs it on another cluster")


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
