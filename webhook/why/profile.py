"""What sort of work a workload is, for a reader who did not ask about it and must not be alarmed in vain."""

from webhook.faults.causes import Diagnosis
from webhook.faults.fault import Gate
from webhook.fields import as_text, get, labels_of
from webhook.resources import amounts, names, pod
from webhook.resources.quantity import ONE
from webhook.why.admission import POD_REFUSED
from webhook.why.any_gate import STARTING
from webhook.why.case import Case
from webhook.why.ending import makes_jobs
from webhook.why.queue import ELSEWHERE
from webhook.why.spec import NO_PODS

_NOTHING_ADDED = pod.Surroundings({}, {}, {}, honours_pod_level=True)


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
    kind, rules = case.subject.workload.kind, {cause.rule for cause in diagnosis.causes}
    if makes_jobs(kind):
        return POD_REFUSED.id not in rules
    if ELSEWHERE.id in rules or any(cause.kind.is_meant for cause in diagnosis.causes):
        return True
    # A Workflow has no pods between its steps, and a model server may have none between requests.
    has_gaps = kind.may_never_run or (kind.is_service and kind.custom)
    is_in_a_gap = has_gaps and diagnosis.gate is Gate.SPEC and rules <= {NO_PODS.id, STARTING.id}
    asks_for_none = bool(case.subject.workload.pod_sets) and not (case.needed or case.pods)
    wants_no_node = (
        get(case.object, ("status", "desiredNumberScheduled")) == 0
        and "observedGeneration" in case.object["status"]
    )
    return is_in_a_gap or asks_for_none or wants_no_node
