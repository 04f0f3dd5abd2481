"""Whether a workload has ended, in each operator's own way of saying so."""

from webhook.fields import Object, as_text, get, group_kind, maps_in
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


def ending(obj: Object) -> tuple[bool, str] | None:
    """Whether it succeeded, and what its status says. None if it has not ended."""
    path = _FIELDS.get(group_kind(obj)[1])
    states = [(get(obj, ("status", *path)), get(obj, ("status", "message")))] if path else []
    for each in maps_in(get(obj, ("status", "conditions"))):
        if each.get("status") == "True" and each.get("type") in _CONDITIONS:
            states.append((each["type"], each.get("message") or each.get("reason")))
    for state, message in states:
        if as_text(state).lower() in _SUCCESS + _FAILURE:
            # A RayJob is Complete whatever became of its program.
            has_failed = state.lower() in _FAILURE or get(obj, ("status", "jobStatus")) == "FAILED"
            return not has_failed, as_text(message)
    return None
