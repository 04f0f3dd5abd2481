"""What stands in the way of a plan, whichever scheduler it is for."""

from webhook import annotations
from webhook.capacity.fit import Fit
from webhook.capacity.quotas import in_quotas
from webhook.fields import Object, annotations_of, brief, quoted
from webhook.gang import sizing
from webhook.gang.plan import Order, Plan

# Task groups describe every role on every template, so they grow with the square of the roles.
# This keeps an object well inside etcd's 1.5 MiB.
_MOST_BYTES = 256 * 1024


def obstacle_to(plan: Plan, scheduler: str, order: Order, obj: Object, offline: bool) -> str:
    """Empty if nothing does. For a file, the PodGroup reconciler is taken to be there."""
    return (
        plan.obstacle
        or _no_metadata(plan, order)
        or ("" if offline else _missing_pod_groups(scheduler, plan, order))
        or _quota_too_small(plan, order)
        or _no_room(plan, order, obj)
    )


def _no_metadata(plan: Plan, order: Order) -> str:
    """A gang that only some of its members name would wait for ever."""
    for pod_set in order.workload.repairable:
        is_marked = pod_set.name in plan.labels or pod_set.name in plan.annotations
        if is_marked and pod_set.path_of("metadata") is None:
            return f"{brief(pod_set.name)} has no template on which to name it"
    return ""


def _missing_pod_groups(scheduler: str, plan: Plan, order: Order) -> str:
    if plan.pod_group is None:
        return ""
    if not order.context.settings.pod_groups:
        return "it needs a PodGroup, and `muster podgroups` is off (chart value podGroups.enabled)"
    if scheduler not in order.context.view.pod_group_apis:
        return "it needs a PodGroup, and that CRD is not installed"
    return ""


def _quota_too_small(plan: Plan, order: Order) -> str:
    """Placeholders are pods, and count against a quota beside the pods that they stand in for."""
    if not plan.placeholders:
        return ""
    reserved = sizing.total(plan.placeholders)
    for fit in in_quotas([plan.placeholders], order.workload, order.context):
        quota = fit.ceiling
        again = fit.needed if quota.resource == "pods" else reserved.get(quota.resource, 0)
        could_run = not fit.is_too_large or quota.doubt
        if could_run and again and Fit(fit.needed + min(again, fit.needed), quota).is_too_large:
            problem = f"its placeholders would need the same {brief(quota.key)} a second time"
            return f"{problem}, which ResourceQuota {quoted(quota.name)} does not allow"
    return ""


def _no_room(plan: Plan, order: Order, obj: Object) -> str:
    added = sum(len(value) for values in plan.annotations.values() for value in values.values())
    annotated = [obj, *(pod_set.template_in(obj) for pod_set in order.workload.pod_sets)]
    fullest = max(
        annotations.size({k: v for k, v in annotations_of(each).items() if k not in annotations.OUTPUTS})
        for each in annotated
    )
    # The record takes at most a few hundred bytes, and a name and a count for each role.
    record = 2048 + sum(len(role.pod_set.name) + 16 for role in order.gang.roles)
    record += len(str(plan.policy)) + len(str(plan.pod_group))
    if added > _MOST_BYTES or fullest + added + record > annotations.SIZE_LIMIT:
        return "its annotations would pass the size that the API server allows"
    return ""
