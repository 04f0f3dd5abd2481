"""Whether a pod would fare differently if its valid pod-level budget were on its one container instead."""

from webhook.capacity.quotas import DEMANDED
from webhook.fields import Object
from webhook.resources import amounts, pod
from webhook.rules.draft import PodSetDraft
from webhook.rules.injection import may_get_a_container
from webhook.view.limit_ranges import LIMIT_RANGES, ContainerDefaults
from webhook.view.quotas import QUOTAS


def must_stay(draft: PodSetDraft, block: Object) -> bool:
    if draft.workload.kind.is_laid_over or draft.pod_set.operator.is_open:
        return True
    view, namespace = draft.context.view, draft.context.namespace
    limits = amounts.read(block.get("limits"))
    requests = limits | amounts.read(block.get("requests"))
    defaults = _defaults(draft)
    if _exceeds(defaults.limits, limits) or _exceeds(defaults.requests, requests):
        return False  # As it stands, the API server would refuse the pod.
    if not view.unreadable.isdisjoint((LIMIT_RANGES.name, QUOTAS.name)):
        return True
    # The budget also covers containers that come later.
    if may_get_a_container(draft.pod_set, draft.context):
        return True
    # A LimitRange with a bound on a container's resource has a default for it too.
    if not requests.keys().isdisjoint(defaults.requests | defaults.limits):
        return True
    # Webhooks that run after ours may add a container that states nothing.
    filled = {"requests": defaults.requests, "limits": defaults.limits}
    demanded = (DEMANDED.get(key) for quota in view[QUOTAS].get(namespace, ()) for key in quota.hard)
    return any(name not in filled[section] for section, name in filter(None, demanded))


def _defaults(draft: PodSetDraft) -> ContainerDefaults:
    """A Pod has been given its defaults already, and all that its container holds is one."""
    if draft.limit_range_defaults():
        container = {"resources": draft.resources(draft.pod_set.containers[0])}
        return ContainerDefaults(pod.stated_requests(container), pod.stated_limits(container))
    return draft.context.view[LIMIT_RANGES].get(draft.context.namespace, ContainerDefaults({}, {}))


def _exceeds(container: amounts.Amounts, budget: amounts.Amounts) -> bool:
    return any(size > budget.get(name, size) for name, size in container.items())
