"""The queue gate: what holds a workload back before its pods are made or let go."""

from webhook.faults.declarations import Gate
from webhook.fields import annotations_of, brief, maps_in, quoted
from webhook.kinds.notebook import STOPPED_NOTEBOOK
from webhook.queues.kueue import ADMISSION_GATE, is_held
from webhook.why import groups, kueue
from webhook.why.case import Case, holds
from webhook.why.causes import Cause, blocked, unsure, waiting

_GROUP_SIZE = "kueue.x-k8s.io/pod-group-total-count"


def at_the_queue(case: Case) -> tuple[Cause | None, str]:
    """What holds it there. Or, if nothing does, the queue that let it in."""
    workloads = kueue.workloads_of(case)
    pending = [each for each in workloads or [] if not holds(each, "Admitted")]
    if pending:
        return kueue.held_by_kueue(case, pending[0]), ""
    if workloads:
        admitted = f"admitted by ClusterQueue {quoted(kueue.admitted_by(workloads[0]))}"
        return groups.held_by_volcano(case), admitted
    gates = [gate.get("name") for pod in case.unplaced for gate in maps_in(pod.spec.get("schedulingGates"))]
    is_suspended = is_held(case.subject.workload)
    if ADMISSION_GATE in gates or (is_suspended and (case.subject.workload.is_queued or case.subject.kueue)):
        return _without_a_workload(case, sees_workloads=workloads is not None), ""
    if is_suspended:
        return blocked("suspended", Gate.QUEUE, "it is suspended, and in no queue; set suspend to false"), ""
    if STOPPED_NOTEBOOK in annotations_of(case.object):
        return blocked(
            "suspended", Gate.QUEUE, f"it is stopped; remove the annotation {STOPPED_NOTEBOOK}"
        ), ""
    return groups.held_by_volcano(case), ""


def _without_a_workload(case: Case, sees_workloads: bool) -> Cause:
    if not sees_workloads:
        return unsure("queue-pending", Gate.QUEUE, "it is held for Kueue, whose Workload says why")
    if not case.is_overdue(max([case.created, *(pod.created for pod in case.unplaced)])):
        return waiting("queue-pending", Gate.QUEUE, "it is new, and Kueue has not looked at it yet")
    if total := next((size for pod in case.unplaced if (size := pod.group(_GROUP_SIZE))), ""):
        message = (
            f"Kueue has made no Workload of its pod group, and waits until all {brief(total)} pods exist"
        )
        return blocked("queue-silent", Gate.QUEUE, message)
    message = (
        "it is held for Kueue, which has made no Workload of it. See that Kueue runs and manages this kind"
    )
    return blocked("queue-silent", Gate.QUEUE, message)
