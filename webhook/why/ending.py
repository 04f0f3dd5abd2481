"""Whether a workload has ended, in each operator's own way of saying so."""

from webhook.fields import Object, as_map, as_text, get, group_kind, maps_in
from webhook.kinds.kind import Kind

_SUCCESS = ("complete", "completed", "succeeded")
_FAILURE = ("failed", "error", "terminated", "aborted", "validationfailed")
_CONDITIONS = ("Complete", "Completed", "Succeeded", "Failed")
_FIELDS = {
    "Pod": ("phase",),
    "Workflow": ("phase",),
    "AppWrapper": ("phase",),
    "RayJob": ("jobDeploymentStatus",),
    "SparkApplication": ("applicationState", "state"),
    # Volcano's. Kubernetes' own has no such field.
    "Job": ("state", "phase"),
}


def makes_jobs(kind: Kind) -> bool:
    """It only describes the jobs that it makes, or that others make from it, and so never runs itself."""
    return kind.is_template or kind.is_laid_over or kind.kind in ("WorkflowTemplate", "CronWorkflow")


def never_ends(kind: Kind) -> bool:
    return kind.is_service or kind.kind in ("RayCluster", "LeaderWorkerSet", "Notebook", "PodCliqueSet")


def ends_its_pods(kind: Kind) -> bool:
    """When its leading pod is done, its operator deletes those that would run on."""
    return kind.strict or kind.kind in ("JobSet", "RayJob", "SparkApplication")


def keeps_its_pods(obj: Object) -> str:
    """The setting that it lacks, if its operator will leave its workers running after it has ended."""
    kind, spec = group_kind(obj)[1], as_map(obj.get("spec"))
    if kind == "RayJob" and not (spec.get("shutdownAfterJobFinishes") or spec.get("deletionStrategy")):
        return "shutdownAfterJobFinishes"
    policy = get(spec, ("runPolicy", "cleanPodPolicy")) or spec.get("cleanPodPolicy")
    return "cleanPodPolicy: Running" if kind == "MPIJob" and policy in (None, "None") else ""


def has_setting(obj: Object, name: str) -> bool:
    """Kubeflow keeps a job's limits in `runPolicy`."""
    return any(get(obj, ("spec", *within, name)) for within in ((), ("runPolicy",)))


def ended_at(obj: Object) -> str:
    times = [each.get("lastTransitionTime") for each in maps_in(get(obj, ("status", "conditions")))]
    times += [get(obj, ("status", key)) for key in ("completionTime", "endTime")]
    return max(map(as_text, times)) or as_text(get(obj, ("metadata", "creationTimestamp")))


def state_of(obj: Object) -> str:
    """Empty for a kind whose status has only conditions."""
    path = _FIELDS.get(group_kind(obj)[1])
    return as_text(get(obj, ("status", *path))) if path else ""


def ending(obj: Object) -> tuple[bool, str] | None:
    """Whether it succeeded, and what its status says. None if it has not ended."""
    states = [(state_of(obj), get(obj, ("status", "message")))]
    for each in maps_in(get(obj, ("status", "conditions"))):
        if each.get("status") == "True" and each.get("type") in _CONDITIONS:
            states.append((each["type"], each.get("message") or each.get("reason")))
    for state, message in states:
        if as_text(state).lower() in _SUCCESS + _FAILURE:
            # A RayJob is Complete whatever became of its program.
            has_failed = state.lower() in _FAILURE or get(obj, ("status", "jobStatus")) == "FAILED"
            return not has_failed, as_text(message)
    return None
