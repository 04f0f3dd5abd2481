"""A restart policy that the operator, or the object that it makes, does not take."""

from collections.abc import Iterator
from typing import Any

from webhook.faults.fault import Fault, Outlook
from webhook.fields import Path, get, looks_unfilled, quoted
from webhook.kinds.demands import Demands
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Workload


def has_wrong_restart_policy(workload: Workload, pod_set: PodSet, demands: Demands) -> bool:
    allowed = demands.restart_policies
    return bool(allowed) and (_policy_of(workload, pod_set, demands) or "") not in allowed


def wrong_restart_policy(workload: Workload, pod_set: PodSet, demands: Demands) -> Iterator[Fault]:
    policy = _policy_of(workload, pod_set, demands)
    if not has_wrong_restart_policy(workload, pod_set, demands) or looks_unfilled(policy):
        return
    allowed = " or ".join(filter(None, demands.restart_policies))
    stated = f"does not take restartPolicy {quoted(policy)}" if policy else "needs a restartPolicy"
    # The API server fills in a built-in object's before it calls us, so one that has none is a file.
    excuse = "" if policy or workload.kind.custom or workload.kind.has_placeholders else "it may be a patch"
    outlook = Outlook.UNLESS if excuse else Outlook.NEVER
    path = _beside(pod_set) if demands.restart_is_beside else pod_set.nearest_path("spec", "restartPolicy")
    yield Fault(outlook, path, f"{demands.by} {stated}; write {allowed}", ("restartPolicy",), excuse=excuse)


def _policy_of(workload: Workload, pod_set: PodSet, demands: Demands) -> Any:
    if demands.restart_is_beside:
        return get(workload.root, _beside(pod_set))
    return pod_set.spec.get("restartPolicy")


def _beside(pod_set: PodSet) -> Path:
    return (*pod_set.path[:-1], "restartPolicy")
