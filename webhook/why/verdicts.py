"""From faults and evidence to one verdict. Where the two differ, the cluster's word wins."""

from webhook.faults.causes import Cause, Diagnosis, Verdict, blocked, unsure, waiting
from webhook.faults.fault import Gate, Outlook
from webhook.faults.rules import Stops
from webhook.fields import as_text, get, maps_in
from webhook.kinds.reader import whole_number
from webhook.rules.implied_gang import implied_gangs
from webhook.why import admission, spec, startup
from webhook.why.any_gate import OWN_PODS, STARTING
from webhook.why.case import Case
from webhook.why.ending import makes_jobs
from webhook.why.queue import ELSEWHERE, QUEUE_FULL, SUSPENDED, at_the_queue
from webhook.why.room import NO_NODE_FITS
from webhook.why.spec import NO_PODS, NO_RUN
from webhook.why.startup import CRASH, FAILED
from webhook.why.wording import pods, said

_GATES = list(Gate)


def conclude(case: Case, faults: list[Cause]) -> Diagnosis:
    """Of a workload that has not ended. `faults` are what the checks find in it."""
    return _of_a_template(case, faults) if makes_jobs(case.subject.workload.kind) else _by_gate(case, faults)


def shows_a_gang(case: Case) -> bool:
    subject = case.subject
    # Several smaller gangs can take turns.
    sizes = [sum(role.members for role in roles) for roles in implied_gangs(subject).values()]
    containers = [each for role in subject.pods for each in maps_in(role.pod_set.spec.get("containers"))]
    variables = [each for container in containers for each in maps_in(container.get("env"))]
    # How many processes PyTorch is told to wait for, where no launcher tells it.
    sizes += [whole_number(each.get("value")) or 0 for each in variables if each.get("name") == "WORLD_SIZE"]
    is_witnessed = any(each.shows_a_gang(case) for each in case.witnesses)
    return is_witnessed or any(size >= case.needed for size in sizes)


def finished(case: Case, has_succeeded: bool, text: str) -> Diagnosis:
    if has_succeeded:
        return Diagnosis(Verdict.FINISHED)
    failure = blocked(FAILED, "it has failed", said("its status", text))
    return Diagnosis(Verdict.FINISHED, None, [failure, *startup.failures_at_start(case)])


def _of_a_template(case: Case, faults: list[Cause]) -> Diagnosis:
    causes = [fault for fault in faults if _stops(fault)]
    if get(case.object, ("spec", "suspend")) is True:
        causes.append(blocked(SUSPENDED, "it is suspended; set suspend to false"))
    causes = causes or admission.refusals(case, as_text(get(case.object, ("status", "lastScheduleTime"))))
    return _verdict(causes or [waiting(NO_RUN, "no job that was made from it is under way")], {})


def _running(case: Case, admitted: str = "") -> Diagnosis:
    passed = _passed(case, admitted) | {Gate.STARTUP: pods(case.running, "runs", "run")}
    return Diagnosis(Verdict.RUNNING, passed=passed)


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
    return case.running > 0 and all(cause.rule == OWN_PODS.id for cause in seen)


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
    seen = [c for c in seen if c.rule not in rules and not (c.gate in stopped and c.kind.is_vague)]
    return _verdict([*counted, *seen] or [_last_resort(case)], passed)


def _past_the_queue(case: Case) -> list[Cause]:
    causes = [cause for finder in case.finders for cause in finder.find(case)]
    # A pod that is being started in the place of one that crashed will do the same.
    is_short = not case.running or (case.needs_all_at_once and case.running < case.needed + case.late)
    if is_short and all(cause.rule == STARTING.id for cause in causes):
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
    # A scheduler holds its queue's ceiling as it places pods.
    if not (case.subject.scheduled and case.unplaced):
        passed.setdefault(Gate.QUEUE, "")
    if is_whole and not case.unplaced:
        passed[Gate.PLACEMENT] = pods(len(case.pods), "has a node", "have nodes")
    return passed


def _stops(fault: Cause) -> bool:
    return fault.is_sure and (fault.outlook is Outlook.NEVER or fault.kind.stops is Stops.ALWAYS)


def _counts(case: Case, fault: Cause, seen: list[Cause]) -> bool:
    there = [cause for cause in seen if cause.gate is fault.gate]
    if any(cause.kind.overrules_checks for cause in there):
        return False
    # Such a queue tells a job that must wait from one that is too large, but only for each pod set by itself.
    is_queues_word = case.subject.held is not None and any(cause.rule == QUEUE_FULL.id for cause in there)
    if is_queues_word and fault.rule != "queue-mismatch" and len(case.subject.workload.pod_sets) == 1:
        return False
    if fault.gate is Gate.STARTUP and any(cause.rule == CRASH.id for cause in there):
        return fault.is_sure
    if fault.rule == NO_NODE_FITS.id and not case.subject.workload.strict and case.unplaced:
        return any(cause.blocks for cause in there)
    return _stops(fault) or (fault.is_sure and fault.kind.stops is Stops.IF_HELD_THERE and bool(there))


def _last_resort(case: Case) -> Cause:
    if sender := case.subject.workload.lifecycle.sent_away_by:
        return unsure(ELSEWHERE, f"{sender} runs it on another cluster; ask there")
    if case.evidence.pods_of(case.namespace, case.uid) is None:
        return unsure(NO_PODS, "no rule finds a fault in it, and its pods cannot be seen")
    return spec.without_pods(case)


def _verdict(causes: list[Cause], passed: dict[Gate, str]) -> Diagnosis:
    causes = sorted(causes, key=lambda cause: (_GATES.index(cause.gate), not cause.blocks))
    # A cause that blocks decides, wherever it is. Otherwise it is the first gate at which the job is held.
    deciding = next((cause for cause in causes if cause.blocks), causes[0])
    earlier = dict.fromkeys(_GATES[: _GATES.index(causes[0].gate)], "")
    at_fault = {cause.gate for cause in causes}
    passed = {gate: text for gate, text in (earlier | passed).items() if gate not in at_fault}
    return Diagnosis(deciding.verdict, deciding.gate, causes, passed)
