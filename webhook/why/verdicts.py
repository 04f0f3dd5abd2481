"""From faults and evidence to one verdict. Where the two differ, the cluster's word wins."""

from collections.abc import Callable, Collection, Sequence

from webhook.faults.causes import Cause, Diagnosis, Verdict, blocked, unsure, waiting, worst_first
from webhook.faults.fault import Gate, Outlook
from webhook.faults.rules import Stops
from webhook.fields import as_text, get, labels_of
from webhook.why import admission, operators, spec, startup
from webhook.why.any_gate import OWN_PODS
from webhook.why.case import Case
from webhook.why.ending import ending, makes_jobs
from webhook.why.killers import CRASH, OUT_OF_MEMORY
from webhook.why.lost_workers import lost_workers
from webhook.why.post_mortem import how_it_failed
from webhook.why.queue import ELSEWHERE, QUEUE_FULL, SUSPENDED, at_the_queue
from webhook.why.room import NO_NODE_FITS, has_an_autoscaler
from webhook.why.spec import NO_PODS, NO_RUN
from webhook.why.wording import pods

# What the checks find in it, but for those of the gates that it has passed.
Faults = Callable[[Collection[Gate]], list[Cause]]

_GATES = list(Gate)
_ROLE_LABELS = (
    "training.kubeflow.org/replica-type",
    "training.kubeflow.org/job-role",
    "ray.io/node-type",
    "jobset.sigs.k8s.io/replicatedjob-name",
    "spark-role",
)


def conclude(case: Case, faults: Faults) -> Diagnosis:
    if ended := ending(case.object):
        return Diagnosis(Verdict.FINISHED, None, [] if ended[0] else how_it_failed(case, ended[1]))
    if makes_jobs(case.subject.workload.kind):
        return _of_a_template(case, faults(()))
    return _by_gate(case, faults)


def _of_a_template(case: Case, faults: list[Cause]) -> Diagnosis:
    causes = [fault for fault in faults if stops(fault)]
    if get(case.object, ("spec", "suspend")) is True:
        causes.append(blocked(SUSPENDED, "it is suspended; set suspend to false"))
    causes = causes or admission.refusals(case, as_text(get(case.object, ("status", "lastScheduleTime"))))
    return _verdict(causes or [waiting(NO_RUN, "no job that was made from it is under way")], {})


def _running(case: Case, admitted: str = "", notes: Sequence[Cause] = ()) -> Diagnosis:
    passed = dict.fromkeys(Gate, "") | _passed(case, admitted)
    passed[Gate.STARTUP] = pods(len(startup.working(case)), "runs", "run")
    return Diagnosis(Verdict.RUNNING, None, [*lost_workers(case), *notes], passed)


def _has_started(case: Case) -> bool:
    """Beyond a gang's minimum a pod may wait. A service, or a Workflow, needs each that it has made."""
    working, gang = startup.working(case), case.subject.gang
    if case.subject.workload.kind.is_service or gang is None:
        return len(working) == len(case.pods) >= max(case.needed, 1)
    # Spare workers do not make up for a leader. Each operator gives its pods a label with their role's name.
    whole = {role.pod_set.name.lower() for role in gang.roles if 0 < role.pod_set.count == role.members}
    well = {pod.uid for pod in working}
    labels = [labels_of(pod.object or {}) for pod in case.pods if pod.uid not in well]
    lacks_a_role = any(as_text(each.get(key)).lower() in whole for each in labels for key in _ROLE_LABELS)
    return len(working) >= max(case.needed + case.late, 1) and not lacks_a_role


def _goes_on(case: Case, seen: list[Cause]) -> bool:
    """Whether it is under way, though it has fewer working pods than it might."""
    count, gang = len(startup.working(case)), case.subject.gang
    if case.needs_all_at_once:
        # The pods of one stage are not those of another.
        has_stages = gang is not None and len(gang.stages) > 1
        return count > 0 and has_stages and not seen
    # Such a Job gives up on an index that keeps failing, and goes on with the rest.
    goes_past = (CRASH, OUT_OF_MEMORY) if get(case.object, ("spec", "backoffLimitPerIndex")) else ()
    is_in_turn = all(cause.rule == OWN_PODS.id or cause.kind in goes_past for cause in seen)
    return count >= max(case.together, 1) and is_in_turn


def _by_gate(case: Case, faults: Faults) -> Diagnosis:
    # Such a RayJob runs on a cluster that is not its own.
    if not case.needed and get(case.object, ("status", "jobStatus")) == "RUNNING":
        return _running(case)
    if _has_started(case):
        dissent = operators.dissent(case)
        return _verdict(dissent, _passed(case, "")) if dissent else _running(case)
    report = at_the_queue(case)
    held, admitted = report.held, report.admitted
    seen = [held] if held else [cause for finder in case.finders for cause in finder.find(case)]
    if _goes_on(case, seen):
        return _running(case, admitted, [cause for cause in seen if cause.gate is Gate.STARTUP])
    # A Deployment's pods go through a queue one by one.
    seen += startup.not_working.find(case) if held and any(pod.node for pod in case.pods) else []
    seen += [*report.also, *([] if held else operators.restarted(case))]
    passed = {} if held and not case.pods else _passed(case, admitted)
    for cause in seen:
        passed.pop(cause.gate, None)
    found = faults(passed)
    counted = [fault for fault in found if _counts(case, fault, seen)]
    # These may be why it keeps crashing, but nothing shows that.
    if any(cause.kind is CRASH and cause.blocks for cause in seen):
        suspects = [
            each for each in found if each.gate is Gate.STARTUP and each.is_sure and each not in counted
        ]
        seen += [each._replace(is_sure=False) for each in suspects]
    if not seen and all(each.gate is Gate.PLACEMENT for each in counted):
        seen = _last_resort(case)
    if (held or not case.pods) and counted and has_an_autoscaler(case):
        counted = [each._replace(is_sure=False) if each.rule == NO_NODE_FITS.id else each for each in counted]
    stopped = {fault.gate for fault in counted if fault.blocks}
    # A rule names the field, so its words stand in the place of the same from the pods.
    rules = {fault.rule for fault in counted}
    seen = [c for c in seen if c.rule not in rules and not (c.gate in stopped and c.kind.is_vague)]
    return _verdict([*counted, *seen], passed)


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


def stops(fault: Cause) -> bool:
    return fault.is_sure and (fault.outlook is Outlook.NEVER or fault.kind.stops is Stops.ALWAYS)


def _counts(case: Case, fault: Cause, seen: list[Cause]) -> bool:
    there = [cause for cause in seen if cause.gate is fault.gate]
    if any(cause.kind.overrules_checks for cause in there):
        return False
    # Such a queue tells a job that must wait from one that is too large, but only for each pod set by itself.
    is_queues_word = case.subject.held is not None and any(cause.rule == QUEUE_FULL.id for cause in there)
    if is_queues_word and fault.rule != "queue-mismatch" and len(case.subject.workload.pod_sets) == 1:
        return False
    if fault.rule == NO_NODE_FITS.id and not case.subject.workload.strict and case.unplaced:
        return any(cause.blocks for cause in there)
    # While it is held earlier, no pod can show a later gate's fault.
    is_yet_to_come = fault.gate is Gate.PLACEMENT and (
        not case.pods or any(cause.gate is not Gate.STARTUP for cause in seen)
    )
    return stops(fault) or (
        fault.is_sure and fault.kind.stops is Stops.IF_HELD_THERE and (bool(there) or is_yet_to_come)
    )


def _last_resort(case: Case) -> list[Cause]:
    if sender := case.subject.workload.lifecycle.sent_away_by:
        return [unsure(ELSEWHERE, f"{sender} runs it on another cluster; ask there")]
    if case.evidence.pods_of(case.namespace, case.uid) is None:
        return [unsure(NO_PODS, "no rule finds a fault in it, and its pods cannot be seen")]
    # The pod that follows the gang is made only when its operator is content.
    if len(startup.working(case)) >= max(case.needed, 1) and (dissent := operators.dissent(case)):
        return dissent
    return [spec.without_pods(case)]


def _verdict(causes: list[Cause], passed: dict[Gate, str]) -> Diagnosis:
    causes = sorted(causes, key=lambda cause: (_GATES.index(cause.gate), not cause.blocks))
    # The worst decides, wherever it is. Among equals it is the first gate at which the job is held.
    deciding = min(causes, key=worst_first)
    earlier = dict.fromkeys(_GATES[: _GATES.index(causes[0].gate)], "")
    at_fault = {cause.gate for cause in causes}
    passed = {gate: text for gate, text in (earlier | passed).items() if gate not in at_fault}
    return Diagnosis(deciding.verdict, deciding.gate, causes, passed)
