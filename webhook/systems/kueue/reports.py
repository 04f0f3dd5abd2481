"""The queue gate, by Kueue's own Workload."""

from collections import Counter

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_int, as_text, brief, get, maps_in, name_of, namespace_of, quoted
from webhook.resources import amounts, names
from webhook.systems.kueue.sources import LOCAL_QUEUES
from webhook.why.case import Case, condition, created_at, holds
from webhook.why.evidence import Listing
from webhook.why.queue import QUEUE_FULL, QUEUE_PENDING
from webhook.why.witness import Report
from webhook.why.wording import Holdings, in_use_by, job_of, listed, named, said

QUEUE_REFUSED = CauseKind("queue-refused", Gate.QUEUE, "Kueue will not admit it")
QUEUE_DEACTIVATED = CauseKind("queue-deactivated", Gate.QUEUE, "Kueue has deactivated it")
QUEUE_SILENT = CauseKind("queue-silent", Gate.QUEUE, "Kueue has never looked at it", is_vague=True)
ADMISSION_CHECK = CauseKind(
    "admission-check",
    Gate.QUEUE,
    "An admission check has yet to pass",
    is_under_way=True,
    overrules_checks=True,
)
CAUSES = (QUEUE_REFUSED, QUEUE_DEACTIVATED, QUEUE_SILENT, ADMISSION_CHECK)

ADMISSION_GATE = "kueue.x-k8s.io/admission"
_GROUP_SIZE = "kueue.x-k8s.io/pod-group-total-count"
_WORKLOADS = Listing(("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1"), "workloads")
# Newer releases give these reasons. Older ones say Pending, and the message tells.
_WAITING = (
    "WaitingForQuota",
    "WaitingForPreemptedWorkloads",
    "WaitingForPodsReady",
    "insufficient unused quota",
    # Kueue says the same of a topology that is full as of one that is too small, which a rule finds.
    "TopologyPlacementFailed",
    "allow to fit",
    "allows to fit",
)
_BLOCKING = (
    *("Inadmissible", "NoMatchingFlavor", "ExceedsMaxQuota", "Misconfigured", "Suspended"),
    *("maximum capacity", "unavailable in ClusterQueue", "untolerated taint", "doesn't match", "is inactive"),
    *("not found", "validation failed", "didn't satisfy LimitRange", "failed admission checks"),
)


def at_kueue(case: Case) -> Report | None:
    found = case.evidence.objects_of(_WORKLOADS, case.namespace, case.uid)
    workloads = [each for each in found or [] if not holds(each, "Finished")]
    if pending := [each for each in workloads if not holds(each, "Admitted")]:
        return Report(_held(case, pending[0]))
    if workloads:
        return Report(admitted=f"admitted by ClusterQueue {quoted(_admitted_by(workloads[0]))}")
    subject = case.subject
    gates = [gate.get("name") for pod in case.unplaced for gate in maps_in(pod.spec.get("schedulingGates"))]
    is_queued = subject.workload.is_queued or subject.held
    if ADMISSION_GATE in gates or (is_queued and subject.workload.is_held(subject.context)):
        return Report(_without_a_workload(case, sees_workloads=found is not None))
    return None


def _admitted_by(workload: Object) -> str:
    return as_text(get(workload, ("status", "admission", "clusterQueue")))


def _held(case: Case, workload: Object) -> Cause:
    """For a Workload that is not admitted."""
    reserved, evicted = condition(workload, "QuotaReserved"), condition(workload, "Evicted")
    eviction = said("Kueue", evicted.get("message")) if holds(workload, "Evicted") else ""
    if get(workload, ("spec", "active")) is False:
        message = f"Kueue's Workload {quoted(name_of(workload))} is deactivated; set its spec.active to true"
        return blocked(QUEUE_DEACTIVATED, message, eviction)
    if holds(workload, "QuotaReserved"):
        return _awaiting_checks(workload)
    text = as_text(reserved.get("message"))
    words, everything = said("Kueue", text), f"{reserved.get('reason')} {text}"
    queue, local_queue = _queue_of(case, workload), get(workload, ("spec", "queueName"))
    title = f"ClusterQueue {quoted(queue)}" if queue else f"queue {quoted(local_queue)}"
    is_waiting = any(each in everything for each in _WAITING)
    if not is_waiting and any(each in everything for each in _BLOCKING):
        return blocked(QUEUE_REFUSED, f"{title} does not admit it", words)
    others = [each for each in case.all_in_sight(_WORKLOADS) if not holds(each, "Finished")]
    holders = _holders([each for each in others if queue and _admitted_by(each) == queue], workload)
    ahead = _ahead(case, workload, others)
    if is_waiting:
        return waiting(QUEUE_FULL, f"{title} has no room for it now", words, holders, ahead)
    # Under StrictFIFO Kueue looks only at the first in line, and says nothing of the rest.
    if ahead or eviction or not case.is_overdue(created_at(workload)):
        return waiting(QUEUE_PENDING, f"it waits its turn in {title}", words or eviction, holders, ahead)
    return unsure(QUEUE_PENDING, f"{title} has not admitted it", words, holders)


def _awaiting_checks(workload: Object) -> Cause:
    checks = [c for c in maps_in(get(workload, ("status", "admissionChecks"))) if c.get("state") != "Ready"]
    details = [
        said(as_text(each.get("name")), as_text(each.get("message")) or brief(each.get("state")))
        for each in checks
    ]
    make = blocked if any(each.get("state") == "Rejected" for each in checks) else waiting
    has_quota = f"it has quota in ClusterQueue {quoted(_admitted_by(workload))}"
    return make(ADMISSION_CHECK, f"{has_quota}, but not all admission checks pass", *details)


def _queue_of(case: Case, workload: Object) -> str:
    queues = case.subject.context.view[LOCAL_QUEUES].get(namespace_of(workload), {})
    local = queues.get(as_text(get(workload, ("spec", "queueName"))))
    return local.cluster_queue if local else ""


def _holders(admitted: list[Object], pending: Object) -> str:
    """Of the resource that Kueue's message names, else of a device."""
    by_resource: dict[str, Holdings] = {}
    for workload in admitted:
        for assignment in maps_in(get(workload, ("status", "admission", "podSetAssignments"))):
            for name, size in amounts.read(assignment.get("resourceUsage")).items():
                by_resource.setdefault(name, Counter())[job_of(workload, "Workload")] += size
    text = as_text(condition(pending, "QuotaReserved").get("message"))
    ranked = sorted(by_resource, key=lambda name: (f" {name} " not in text, not names.is_device(name), name))
    return f"{brief(ranked[0])} is {in_use_by(by_resource[ranked[0]], ranked[0])}" if ranked else ""


def _ahead(case: Case, workload: Object, others: list[Object]) -> str:
    def turn(each: Object) -> tuple[int, str]:
        return -(as_int(get(each, ("spec", "priority"))) or 0), created_at(each)

    def line(each: Object) -> object:
        return _queue_of(case, each) or (namespace_of(each), get(each, ("spec", "queueName")))

    own_line, own_turn = line(workload), turn(workload)
    pending = [e for e in others if not _admitted_by(e) and get(e, ("spec", "active")) is not False]
    ahead = sorted((each for each in pending if line(each) == own_line and turn(each) < own_turn), key=turn)
    jobs = [named(job_of(each, "Workload")) for each in ahead]
    return f"ahead of it: {listed(jobs, len(jobs))}" if jobs else ""


def _without_a_workload(case: Case, sees_workloads: bool) -> Cause:
    if not sees_workloads:
        return unsure(QUEUE_PENDING, "it is held for Kueue, whose Workload says why")
    if not case.is_overdue(max([created_at(case.object), *(pod.created for pod in case.unplaced)])):
        return waiting(QUEUE_PENDING, "it is new, and Kueue has not looked at it yet")
    if total := next((size for pod in case.unplaced if (size := pod.group(_GROUP_SIZE))), ""):
        lack = "Kueue has made no Workload of its pod group"
        return blocked(QUEUE_SILENT, f"{lack}, and waits until all {brief(total)} pods exist")
    lack = "it is held for Kueue, which has made no Workload of it"
    return blocked(QUEUE_SILENT, f"{lack}. See that Kueue runs and manages this kind")
