"""From faults and evidence to one verdict. Where the two differ, the cluster's word wins."""

from webhook.faults.declarations import Gate, Outlook
from webhook.fields import Object, as_text, get, maps_in
from webhook.kinds.reader import whole_number
from webhook.rules.implied_gang import implied_gangs
from webhook.why import admission, placement, spec, startup
from webhook.why.case import Case
from webhook.why.causes import Cause, Diagnosis, Verdict, blocked, unsure, waiting
from webhook.why.ending import ending, makes_jobs
from webhook.why.faults import faults_as_causes
from webhook.why.queue import at_the_queue
from webhook.why.wording import pods, said

_GATES = list(Gate)
# These name something that is absent. The webhook only warns of that, since it may come in the same apply.
_ABSENCES = frozenset(
    {"queue-unavailable", "missing-reference", "volume-unavailable", "device-claim", "missing-config"}
    | {"pod-security", "quota-needs-resources"}
)
# These can stop a job too, but something out of view may cure them: they count once the job is held there.
_LIKELY = frozenset({"queue-mismatch", "gang-over-queue", "no-node-fits", "gang-deadlock", "shared-gpu"})
# These say only that the job is held, which a rule's own words make needless.
_VAGUE = ("queue-pending", "queue-full", "queue-silent", "unschedulable", "starting")


def conclude(case: Case) -> Diagnosis:
    if ended := ending(case.object):
        return _finished(case, *ended)
    workload = case.subject.workload
    if workload.may_be_gang and _shows_a_gang(case):
        workload.strict, workload.may_be_gang = True, False
    faults, failures = faults_as_causes(case.subject)
    diagnosis = (
        _of_a_template(case, faults) if makes_jobs(case.subject.workload.kind) else _by_gate(case, faults)
    )
    diagnosis.failures = failures
    return diagnosis


def _shows_a_gang(case: Case) -> bool:
    """From 0.16 KAI places all of a JobSet's pods or none. An earlier one would have placed what fits."""
    subject = case.subject
    is_on_kai = any(subject.context.scheduler_of(role.pod_set.spec) == "kai" for role in subject.pods)
    has_no_node = 0 < len(case.unplaced) == len(case.all_pods)
    # Several smaller gangs can take turns.
    sizes = [sum(role.members for role in roles) for roles in implied_gangs(subject).values()]
    sizes += [size for role in subject.pods for size in _world_sizes(role.pod_set.spec)]
    return (is_on_kai and has_no_node) or any(size >= case.needed for size in sizes)


def _world_sizes(pod_spec: Object) -> list[int]:
    """How many processes PyTorch is told to wait for, where no launcher tells it."""
    variables = [
        each for fields in maps_in(pod_spec.get("containers")) for each in maps_in(fields.get("env"))
    ]
    return [whole_number(each.get("value")) or 0 for each in variables if each.get("name") == "WORLD_SIZE"]


def _finished(case: Case, has_succeeded: bool, text: str) -> Diagnosis:
    if has_succeeded:
        return Diagnosis(Verdict.FINISHED)
    failure = blocked("failed", Gate.STARTUP, "it has failed", said("its status", text))
    return Diagnosis(Verdict.FINISHED, None, [failure, *startup.failures_at_start(case)])


def _of_a_template(case: Case, faults: list[Cause]) -> Diagnosis:
    causes = [fault for fault in faults if _stops(fault)]
    if get(case.object, ("spec", "suspend")) is True:
        causes.append(blocked("suspended", Gate.QUEUE, "it is suspended; set suspend to false"))
    causes = causes or admission.refusals(case, as_text(get(case.object, ("status", "lastScheduleTime"))))
    return _verdict(causes or [waiting("no-run", Gate.SPEC, "no job that was made from it is under way")], {})


def _running(case: Case, admitted: str = "") -> Diagnosis:
    return Diagnosis(
        Verdict.RUNNING, passed=_passed(case, admitted) | {Gate.STARTUP: pods(case.running, "runs", "run")}
    )


def _has_started(case: Case) -> bool:
    """Beyond a gang's minimum a pod may wait. A service, or a Workflow, needs each that it has made."""
    if case.subject.workload.kind.is_service or case.subject.gang is None:
        return case.running == len(case.pods) >= max(case.needed, 1)
    return case.running >= max(case.needed + case.late, 1)


def _goes_on(case: Case, seen: list[Cause]) -> bool:
    """Whether it is under way, though it has fewer running pods than it might."""
    if case.needs_all_at_once and case.running < case.needed:
        # The pods of one stage are not those of another.
        return bool(case.running and not seen and case.subject.gang and len(case.subject.gang.stages) > 1)
    return case.running > 0 and all(cause.rule == "own-pods" for cause in seen)


def _by_gate(case: Case, faults: list[Cause]) -> Diagnosis:
    # Such a RayJob runs on a cluster that is not its own.
    if _has_started(case) or (not case.needed and get(case.object, ("status", "jobStatus")) == "RUNNING"):
        return _running(case)
    held, admitted = at_the_queue(case)
    seen = [held] if held else _past_the_queue(case)
    if _goes_on(case, seen):
        return _running(case, admitted)
    passed = {} if held and not case.pods else _passed(case, admitted)
    for cause in seen:
        passed.pop(cause.gate, None)
    counted = [fault for fault in faults if fault.gate not in passed and _counts(case, fault, seen)]
    stopped = {fault.gate for fault in counted if fault.blocks}
    # A rule names the field, so its words stand in the place of the same from the pods.
    rules = {fault.rule for fault in counted}
    seen = [c for c in seen if c.rule not in rules and not (c.gate in stopped and c.rule in _VAGUE)]
    return _verdict([*counted, *seen] or [_last_resort(case)], passed)


def _past_the_queue(case: Case) -> list[Cause]:
    causes = admission.refusals(case) if len(case.pods) < case.needed + case.late else []
    causes += placement.unplaced(case) + startup.not_started(case)
    # A pod that is being started in the place of one that crashed will do the same.
    is_short = not case.running or (case.needs_all_at_once and case.running < case.needed + case.late)
    if is_short and all(cause.rule == "starting" for cause in causes):
        causes = startup.failures_at_start(case) or causes
    return causes


def _passed(case: Case, admitted: str) -> dict[Gate, str]:
    passed = {Gate.QUEUE: admitted} if admitted else {}
    if not case.pods:
        return passed
    is_whole, wanted = len(case.pods) >= case.needed, max(len(case.pods), case.needed)
    if is_whole:
        passed[Gate.SPEC] = ""
        passed[Gate.ADMISSION] = f"{len(case.pods):,} of {pods(wanted, 'exists', 'exist')}"
    # Volcano and KAI hold a queue's ceiling as they place pods.
    if not (case.subject.scheduled and case.unplaced):
        passed.setdefault(Gate.QUEUE, "")
    if is_whole and not case.unplaced:
        passed[Gate.PLACEMENT] = pods(len(case.pods), "has a node", "have nodes")
    return passed


def _stops(fault: Cause) -> bool:
    return fault.is_sure and (fault.outlook is Outlook.NEVER or fault.rule in _ABSENCES)


def _counts(case: Case, fault: Cause, seen: list[Cause]) -> bool:
    there = [cause for cause in seen if cause.gate is fault.gate]
    if any(cause.rule in ("scale-up", "preempting", "admission-check") for cause in there):
        return False
    # Kueue tells a job that must wait from one that is too large, but only for each pod set by itself.
    is_kueues_word = case.subject.kueue is not None and any(cause.rule == "queue-full" for cause in there)
    if is_kueues_word and fault.rule != "queue-mismatch" and len(case.subject.workload.pod_sets) == 1:
        return False
    if fault.gate is Gate.STARTUP and any(cause.rule == "crash" for cause in there):
        return fault.is_sure
    if fault.rule == "no-node-fits" and not case.subject.workload.strict and case.unplaced:
        return any(cause.blocks for cause in there)
    return _stops(fault) or (fault.is_sure and fault.rule in _LIKELY and bool(there))


def _last_resort(case: Case) -> Cause:
    if case.subject.workload.lifecycle.is_sent_away:
        return unsure("elsewhere", Gate.QUEUE, "MultiKueue runs it on another cluster; ask there")
    if not case.sees_pods:
        return unsure("no-pods", Gate.SPEC, "no rule finds a fault in it, and its pods cannot be seen")
    return spec.without_pods(case)


def _verdict(causes: list[Cause], passed: dict[Gate, str]) -> Diagnosis:
    causes = sorted(causes, key=lambda cause: (_GATES.index(cause.gate), not cause.blocks))
    # A cause that blocks decides, wherever it is. Otherwise it is the first gate at which the job is held.
    deciding = next((cause for cause in causes if cause.blocks), causes[0])
    earlier = dict.fromkeys(_GATES[: _GATES.index(causes[0].gate)], "")
    at_fault = {cause.gate for cause in causes}
    passed = {gate: text for gate, text in (earlier | passed).items() if gate not in at_fault}
    return Diagnosis(deciding.verdict, deciding.gate, causes, passed)
