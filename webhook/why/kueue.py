"""The queue gate, by Kueue's own Workload."""

from collections import Counter

from webhook.faults.declarations import Gate
from webhook.fields import Object, as_int, as_text, brief, get, maps_in, name_of, namespace_of, quoted
from webhook.resources import amounts, names
from webhook.view.kueue import LOCAL_QUEUES
from webhook.why.case import Case, condition, holds
from webhook.why.causes import Cause, blocked, unsure, waiting
from webhook.why.evidence import KUEUE_WORKLOADS
from webhook.why.wording import Holdings, in_use_by, job_of, listed, named, said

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


def workloads_of(case: Case) -> list[Object] | None:
    found = case.evidence.objects_of(KUEUE_WORKLOADS, case.namespace, case.uid)
    return None if found is None else [each for each in found if not holds(each, "Finished")]


def admitted_by(workload: Object) -> str:
    return as_text(get(workload, ("status", "admission", "clusterQueue")))


def held_by_kueue(case: Case, workload: Object) -> Cause:
    """For a Workload that is not admitted."""
    reserved, evicted = condition(workload, "QuotaReserved"), condition(workload, "Evicted")
    eviction = said("Kueue", as_text(evicted.get("message"))) if holds(workload, "Evicted") else ""
    if get(workload, ("spec", "active")) is False:
        message = f"Kueue's Workload {quoted(name_of(workload))} is deactivated; set its spec.active to true"
        return blocked("queue-deactivated", Gate.QUEUE, message, eviction)
    if holds(workload, "QuotaReserved"):
        return _awaiting_checks(workload)
    text = as_text(reserved.get("message"))
    words, everything = said("Kueue", text), f"{reserved.get('reason')} {text}"
    queue = _queue_of(case, workload)
    title = (
        f"ClusterQueue {quoted(queue)}" if queue else f"queue {quoted(get(workload, ('spec', 'queueName')))}"
    )
    is_waiting = any(each in everything for each in _WAITING)
    if not is_waiting and any(each in everything for each in _BLOCKING):
        return blocked("queue-refused", Gate.QUEUE, f"{title} does not admit it", words)
    others = [each for each in case.all_in_sight(KUEUE_WORKLOADS) if not holds(each, "Finished")]
    holders = _holders([each for each in others if queue and admitted_by(each) == queue], workload)
    ahead = _ahead(case, workload, others)
    if is_waiting:
        return waiting("queue-full", Gate.QUEUE, f"{title} has no room for it now", words, holders, ahead)
    # Under StrictFIFO Kueue looks only at the first in line, and says nothing of the rest.
    if ahead or eviction or not case.is_overdue(as_text(get(workload, ("metadata", "creationTimestamp")))):
        message = f"it waits its turn in {title}"
        return waiting("queue-pending", Gate.QUEUE, message, words or eviction, holders, ahead)
    return unsure("queue-pending", Gate.QUEUE, f"{title} has not admitted it", words, holders)


def _awaiting_checks(workload: Object) -> Cause:
    checks = [c for c in maps_in(get(workload, ("status", "admissionChecks"))) if c.get("state") != "Ready"]
    details = [
        said(as_text(each.get("name")), as_text(each.get("message")) or brief(each.get("state")))
        for each in checks
    ]
    make = blocked if any(each.get("state") == "Rejected" for each in checks) else waiting
    message = (
        f"it has quota in ClusterQueue {quoted(admitted_by(workload))}, but not all admission checks pass"
    )
    return make("admission-check", Gate.QUEUE, message, *details)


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
        created = as_text(get(each, ("metadata", "creationTimestamp")))
        return -(as_int(get(each, ("spec", "priority"))) or 0), created

    def line(each: Object) -> object:
        return _queue_of(case, each) or (namespace_of(each), get(each, ("spec", "queueName")))

    own_line, own_turn = line(workload), turn(workload)
    pending = [e for e in others if not admitted_by(e) and get(e, ("spec", "active")) is not False]
    ahead = sorted((each for each in pending if line(each) == own_line and turn(each) < own_turn), key=turn)
    jobs = [named(job_of(each, "Workload")) for each in ahead]
    return f"ahead of it: {listed(jobs, len(jobs))}" if jobs else ""
