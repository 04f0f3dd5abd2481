"""The sorts of pod that a workload will make on this cluster."""

from webhook.fields import Object, get, maps_in
from webhook.gang import sizing
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Workload
from webhook.resources import names, pod


def pods_of(workload: Workload, gang: Gang | None, context: Context) -> list[Role]:
    """Of a service, only those that ask for a device."""
    return pods_anywhere(workload, gang, context) if workload.lifecycle.makes_pods_here else []


def pods_anywhere(workload: Workload, gang: Gang | None, context: Context) -> list[Role]:
    """Also those that a queue has another cluster make."""
    lifecycle = workload.lifecycle
    if not (lifecycle.makes_pods_here or lifecycle.sent_away_by) or _has_ended(workload.root):
        return []
    if workload.kind.is_service and not any(_asks_for_a_device(each, context) for each in workload.pod_sets):
        return []
    stages = (gang or sizing.size(workload, context)).stages
    return [
        role for roles in stages for role in roles if role.pod_set.count or role.pod_set.membership.can_grow
    ]


def _asks_for_a_device(pod_set: PodSet, context: Context) -> bool:
    asked = pod.container_total(pod_set.spec, {})
    has_other_way = pod_set.spec.get("resourceClaims") or context.known.fraction_in(pod_set.template)
    return bool(has_other_way) or any(names.is_device(n) and asked[n] for n in asked)


def _has_ended(obj: Object) -> bool:
    if "status" not in obj:
        return False
    conditions = maps_in(get(obj, ("status", "conditions")))
    states = [each.get("type") for each in conditions if each.get("status") == "True"]
    # A RayJob and a Volcano Job say it in these.
    states += [get(obj, ("status", "jobDeploymentStatus")), get(obj, ("status", "state", "phase"))]
    return any(state in ("Complete", "Completed", "Succeeded", "Failed") for state in states)
