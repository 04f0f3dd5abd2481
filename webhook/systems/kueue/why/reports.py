"""What Kueue has made of a job, and so whether Kueue holds it."""

from webhook.faults.causes import Cause, Verdict, blocked, unsure, waiting
from webhook.faults.suggestions import some_of
from webhook.fields import as_text, brief, maps_in, quoted
from webhook.kinds.kind import Family
from webhook.systems.kueue.availability import priority_faults
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.managed import QUEUE_LABEL
from webhook.systems.kueue.sources import CLUSTER_QUEUES, LOCAL_QUEUES
from webhook.systems.kueue.state import stoppage
from webhook.systems.kueue.why.causes import ADMISSION_CHECK, QUEUE_REFUSED, QUEUE_SILENT
from webhook.systems.kueue.why.entry import Entry, entries_of
from webhook.systems.kueue.why.evictions import deactivation, last_eviction, requeuing
from webhook.systems.kueue.why.ledger import WORKLOADS
from webhook.systems.kueue.why.line import in_line
from webhook.why import startup
from webhook.why.case import Case
from webhook.why.queue import QUEUE_PENDING
from webhook.why.stamps import condition, created_at
from webhook.why.witness import Report
from webhook.why.wording import said

ADMISSION_GATE = "kueue.x-k8s.io/admission"
_GROUP_SIZE = "kueue.x-k8s.io/pod-group-total-count"
_WORST_FIRST = (Verdict.BLOCKED, Verdict.UNKNOWN, Verdict.WAITING)


def at_kueue(case: Case) -> Report | None:
    found = case.evidence.objects_of(WORKLOADS, case.namespace, case.uid)
    entries = entries_of(found or [], case.subject.context.view)
    if pending := [each for each in entries if not each.is_admitted]:
        # A Deployment has a Workload for each pod, and a LeaderWorkerSet one for each group.
        each_ones = [_holding(case, each) for each in pending]
        held, *also = min(each_ones, key=lambda causes: _WORST_FIRST.index(causes[0].verdict))
        return Report(held, also=tuple(also))
    if entries:
        again = next(filter(None, (requeuing(case, each) for each in entries)), [])
        # Its pods may seem to take turns, but Kueue evicts them unless all are ready at once.
        if again and case.unplaced and startup.working(case):
            return Report(again[0], also=tuple(again[1:]))
        return Report(admitted=f"admitted by {entries[0].title}", also=tuple(again))
    subject = case.subject
    gates = [gate.get("name") for pod in case.unplaced for gate in maps_in(pod.spec.get("schedulingGates"))]
    if ADMISSION_GATE in gates or (subject.workload.is_queued and subject.workload.is_held(subject.context)):
        return Report(_without_a_workload(case, sees_workloads=found is not None))
    # Kueue suspends what it takes, but for the kinds whose pods it gates. So its queues are not at fault.
    kind = subject.workload.kind
    is_suspendable = not kind.is_service and kind.family is not Family.LEADER_WORKER_SET
    is_passed_over = is_suspendable and found == [] and not subject.workload.is_held(subject.context)
    if subject.held and is_passed_over and not (case.pods or subject.scheduled):
        return Report(admitted="Kueue has not taken it")
    return None


def _holding(case: Case, entry: Entry) -> list[Cause]:
    """The cause that decides comes first."""
    if not entry.is_active:
        return deactivation(case, entry)
    if entry.reserved_in and not entry.eviction:
        cause = _awaiting_checks(case, entry)
    else:
        cause = _shut_out(case, entry) or in_line(case, entry)
    again = requeuing(case, entry)
    if again and not cause.blocks:
        return again if cause.rule == QUEUE_PENDING.id else [again[0], cause, *again[1:]]
    eviction = "" if again else last_eviction(case, entry)
    return [cause._replace(details=(eviction, *cause.details)) if eviction else cause, *again]


def _shut_out(case: Case, entry: Entry) -> Cause | None:
    """By a queue that is not named, is missing or takes no jobs, or by a gate."""
    view, words = case.subject.context.view, said("Kueue", entry.words.text)
    existing = view[LOCAL_QUEUES].get(entry.namespace, {})
    choice = f"the LocalQueues here are {some_of(existing)}" if existing else ""
    if not existing and view.shows_all(LOCAL_QUEUES, entry.namespace):
        choice = "this namespace has no LocalQueue, so an administrator must create one"
    if not entry.local_name:
        message = f"it names no queue, and Kueue holds such jobs. Add the label {QUEUE_LABEL}"
        return blocked(QUEUE_REFUSED, message, choice)
    if entry.is_gated:
        return unsure(QUEUE_PENDING, "Kueue leaves it until another controller lets it go", words)
    stop = stoppage(entry.local_name, entry.local, view) if entry.local else ""
    # Where a rule finds the same, it names the field too.
    refused = QUEUE_REFUSED._replace(is_vague=True)
    if stop:
        return blocked(refused, f"{stop}. An administrator must change that", words)
    # The words stay until Kueue next tries the Workload, which may be long after the queue is opened.
    is_seen_open = entry.queue or (entry.local and entry.words.stopped == "LocalQueue")
    if is_seen_open or not entry.words.stopped:
        return None
    if entry.local is None and "doesn't exist" in entry.words.text and entry.words.stopped == "LocalQueue":
        message = f"there is no LocalQueue {quoted(entry.local_name)}. Change its label {QUEUE_LABEL}"
        # The rule lists only the LocalQueues whose ClusterQueues it can see.
        return blocked(refused if view.shows_all(CLUSTER_QUEUES) else QUEUE_REFUSED, message, choice)
    return blocked(refused, f"{entry.title} takes no jobs. An administrator must change that", words)


def _awaiting_checks(case: Case, entry: Entry) -> Cause:
    checks = [each for each in maps_in(entry.status.get("admissionChecks")) if each.get("state") != "Ready"]
    details = [
        said(as_text(each.get("name")), as_text(each.get("message")) or brief(each.get("state")))
        for each in checks
    ]
    message = f"it has quota in {entry.title}, but not all admission checks pass"
    if any(each.get("state") == "Rejected" for each in checks):
        return blocked(ADMISSION_CHECK, message, *details)
    # Kueue itself writes the second, when it takes the quota away.
    is_silent = any(
        as_text(each.get("message") or "Reset to Pending").startswith("Reset to Pending") for each in checks
    )
    if is_silent and case.is_overdue(
        as_text(condition(entry.object, "QuotaReserved").get("lastTransitionTime"))
    ):
        return unsure(
            ADMISSION_CHECK, f"{message}, and one says nothing. See that its controller runs", *details
        )
    return waiting(ADMISSION_CHECK, message, *details)


def _without_a_workload(case: Case, sees_workloads: bool) -> Cause:
    if not sees_workloads:
        return unsure(QUEUE_PENDING, "it is held for Kueue, whose Workload says why")
    if not case.is_overdue(max([created_at(case.object), *(pod.created for pod in case.unplaced)])):
        return waiting(QUEUE_PENDING, "it is new, and Kueue has not looked at it yet")
    if total := next((size for pod in case.unplaced if (size := pod.group(_GROUP_SIZE))), ""):
        lack = "Kueue has made no Workload of its pod group"
        return blocked(QUEUE_SILENT, f"{lack}, and waits until all {brief(total)} pods exist")
    # Of the rules' faults, only a missing priority class explains that. None of a queue does.
    job = case.subject.held
    silent = QUEUE_SILENT._replace(is_vague=isinstance(job, KueueJob) and any(priority_faults(job)))
    lack = "it is held for Kueue, which has made no Workload of it"
    return blocked(silent, f"{lack}. See that Kueue runs, and manages this kind and this namespace")
