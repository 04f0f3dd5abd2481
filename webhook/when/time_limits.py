"""When work is gone at the latest, by the limits that something enforces. None stands for no such limit."""

from webhook.fields import Object, as_int, as_map, as_text, get
from webhook.why.case import Case, once
from webhook.why.holders import holders_in
from webhook.why.pods import Owner, Pod
from webhook.why.stamps import seconds_at

# Where an operator counts `activeDeadlineSeconds` from, and deletes the pods when it is up.
# Kubeflow's training operator sets no timer for it, and an MPIJob's counts from the start of its launcher.
_STARTS = {"Job": "startTime", "RayJob": "startTime", "Workflow": "startedAt"}
_SLACK = 60


def pod_gone_by(case: Case, pod: Pod) -> float | None:
    if pod.is_leaving:
        # One that has overstayed its grace will do so for nobody knows how long.
        return None if case.is_overdue(pod.gone_by) else seconds_at(pod.gone_by)
    if pod.owner is None:
        stopped = seconds_at(pod.admitted) + pod.deadline if pod.admitted and pod.deadline else None
    else:
        # A pod's own deadline frees nothing, since its controller makes another.
        stopped = stopped_by(case, pod.namespace, pod.owner)
    return None if stopped is None else stopped + pod.grace


@once
def stopped_by(case: Case, namespace: str, owner: Owner) -> float | None:
    """When its pods are told to stop. They then have their grace."""
    top = holders_in(case).top_of(namespace, owner)
    limits = [witness.stops_by(case, namespace, top) for witness in case.witnesses]
    if top.kind in _STARTS:
        limits.append(_by_its_deadline(case.evidence.stored(namespace, top) or {}))
    now = case.evidence.now.timestamp()
    # A limit that has passed, with the pods still there, is not being enforced.
    return min((each for each in limits if each is not None and each > now - _SLACK), default=None)


def deadline_of(obj: Object) -> int:
    """Seconds. 0 if it has none, or if its pods would outlive it."""
    kind, spec = as_text(obj.get("kind")), as_map(obj.get("spec"))
    shuts_down = spec.get("shutdownAfterJobFinishes") and not spec.get("ttlSecondsAfterFinished")
    if kind not in _STARTS or (kind == "RayJob" and not shuts_down):
        return 0
    return as_int(spec.get("activeDeadlineSeconds")) or 0


def lasts_until(case: Case, time: float) -> bool:
    """Its own deadline runs while its pods wait, though not while a queue holds it."""
    end, seconds = _by_its_deadline(case.object), deadline_of(case.object)
    if end is None and seconds and not case.subject.held:
        end = case.evidence.now.timestamp() + seconds
    return end is None or time < end


def _by_its_deadline(obj: Object) -> float | None:
    seconds = deadline_of(obj)
    started = as_text(get(obj, ("status", _STARTS[obj["kind"]]))) if seconds else ""
    return seconds_at(started) + seconds if started else None
