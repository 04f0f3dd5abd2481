"""When work is gone at the latest, by the limits that something enforces. None stands for no such limit."""

from webhook.fields import Object, as_int, as_text, get
from webhook.why.case import Case, once, seconds_at
from webhook.why.ending import keeps_its_pods
from webhook.why.holders import holders_in
from webhook.why.pods import Owner, Pod

# Where an operator counts `activeDeadlineSeconds` from, and deletes the pods when it is up.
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
    if top.kind in _STARTS or top.api_version.startswith("kubeflow.org/"):
        limits.append(_by_its_deadline(case.evidence.stored(namespace, top) or {}))
    now = case.evidence.now.timestamp()
    # A limit that has passed, with the pods still there, is not being enforced.
    return min((each for each in limits if each is not None and each > now - _SLACK), default=None)


def deadline_of(obj: Object) -> int:
    """Seconds. 0 if it has none, or if its pods would outlive it."""
    spec = get(obj, ("spec",))
    if policy := get(spec, ("runPolicy",)):
        is_cleaned = policy.get("cleanPodPolicy") in ("All", "Running")
        return (as_int(policy.get("activeDeadlineSeconds")) or 0) if is_cleaned else 0
    lingers = obj.get("kind") == "RayJob" and (keeps_its_pods(obj) or get(spec, ("ttlSecondsAfterFinished",)))
    return (
        0 if lingers or obj.get("kind") not in _STARTS else as_int(get(spec, ("activeDeadlineSeconds",))) or 0
    )


def _by_its_deadline(obj: Object) -> float | None:
    started = as_text(get(obj, ("status", _STARTS.get(as_text(obj.get("kind")), "startTime"))))
    return seconds_at(started) + deadline_of(obj) if started and deadline_of(obj) else None
