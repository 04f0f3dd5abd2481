"""What sort of work a workload is, for a reader who did not ask about it and must not be alarmed in vain."""

from webhook.faults.causes import Diagnosis
from webhook.faults.fault import Gate
from webhook.fields import Object, as_text, get, labels_of
from webhook.resources import amounts, names, pod
from webhook.resources.quantity import ONE
from webhook.why.admission import REFUSAL
from webhook.why.any_gate import STARTING
from webhook.why.case import Case
from webhook.why.ending import makes_jobs, state_of
from webhook.why.queue import ELSEWHERE
from webhook.why.spec import NO_PODS, NO_RUN, OPERATOR_ERROR, has_a_value
from webhook.why.stamps import holds, time_of

_NOTHING_ADDED = pod.Surroundings({}, {}, {}, honours_pod_level=True)
# Until its pods are gone: a Job's conditions and KServe's, and the states of Volcano, Spark and AppWrapper.
_LAST_CONDITIONS = ("SuccessCriteriaMet", "FailureTarget", "Stopped")
_LAST_STATES = ("completing", "terminating", "aborting", "succeeding", "failing")


def add_profile(case: Case, diagnosis: Diagnosis) -> None:
    workload, gang = case.subject.workload, case.subject.gang
    specs = [(each.spec, each.count) for each in workload.pod_sets]
    asked: amounts.Amounts = {}
    for spec, count in specs:
        amounts.add_to(
            asked, {name: size * count for name, size in pod.requests(spec, _NOTHING_ADDED).items()}
        )
    sizes = gang.min_resources if gang else asked
    diagnosis.devices = (
        sum(size for name, size in sizes.items() if names.is_accelerator(name) or "gpu" in name) // ONE
    )
    diagnosis.devices += sum(gang.devices.values()) if gang else 0
    uses_devices = any(map(names.is_device, asked)) or any("resourceClaims" in spec for spec, _ in specs)
    is_kept_up = workload.kind.is_pod and get(case.object, ("spec", "restartPolicy")) == "Always"
    is_service = workload.kind.is_service or workload.kind.kind == "Notebook" or is_kept_up
    diagnosis.is_a_plain_service = is_service and not uses_devices
    diagnosis.is_at_rest = _is_at_rest(case, diagnosis)
    labelled = as_text(labels_of(case.object).get(workload.queue.label)) if workload.queue else ""
    diagnosis.queue = labelled or next((job.name for job in case.subject.scheduled), "")


def _is_at_rest(case: Case, diagnosis: Diagnosis) -> bool:
    obj, rules = case.object, {cause.rule for cause in diagnosis.causes}
    if ELSEWHERE.id in rules or NO_RUN.id in rules or any(cause.kind.is_meant for cause in diagnosis.causes):
        return True
    if makes_jobs(case.subject.workload.kind):
        return not _is_refused_a_job(case)
    asks_for_none = bool(case.subject.workload.pod_sets) and not (case.needed or case.pods)
    wants_no_node = (
        get(obj, ("status", "desiredNumberScheduled")) == 0 and "observedGeneration" in obj["status"]
    )
    is_in_a_gap = diagnosis.gate is Gate.SPEC and _is_in_a_gap(case, rules)
    is_scaled_to_zero = get(obj, ("spec", "replicas")) == 0
    return asks_for_none or is_scaled_to_zero or wants_no_node or is_in_a_gap or _is_ending(obj)


def _is_refused_a_job(case: Case) -> bool:
    """A job that it did make speaks for itself."""
    since = as_text(get(case.object, ("status", "lastScheduleTime")))[:19]
    own = [each for each in case.events if get(each, ("involvedObject", "uid")) == case.uid]
    return any(REFUSAL.search(as_text(each.get("reason"))) and time_of(each) >= since for each in own)


def _is_in_a_gap(case: Case, rules: set[str]) -> bool:
    """A Workflow has no pods between its steps, and a model server may have none between requests."""
    obj, kind = case.object, case.subject.workload.kind
    has_gaps = kind.may_never_run or (kind.is_service and kind.custom)
    causes = rules - {NO_PODS.id, STARTING.id}
    # Then its operator's warning is of something that is past.
    if state_of(obj) == "Running" or holds(obj, "Ready"):
        causes.discard(OPERATOR_ERROR.id)
    return has_gaps and has_a_value(obj.get("status")) and not causes


def _is_ending(obj: Object) -> bool:
    return (
        any(holds(obj, each) for each in _LAST_CONDITIONS)
        or state_of(obj).lower() in _LAST_STATES
        # Ray's program is over, or Argo has been told to stop.
        or get(obj, ("status", "jobStatus")) in ("SUCCEEDED", "STOPPED")
        or bool(get(obj, ("spec", "shutdown")))
    )
