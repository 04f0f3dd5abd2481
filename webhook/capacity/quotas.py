"""What a gang needs of each ResourceQuota that covers its pods."""

from functools import lru_cache
from typing import Final

from webhook.capacity.fit import Ceiling, Fit
from webhook.fields import as_text
from webhook.gang.containers import containers_of, unread_in
from webhook.gang.selectors import affinity_terms
from webhook.gang.sizing import Role, Stages
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.resources import names, pod
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.limit_ranges import LIMIT_RANGES
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.view.quotas import QUOTAS, Quota

# A quota on one of these makes each container state it, unless the pod has a budget.
DEMANDED: Final = {
    key: (section, name)
    for name in ("cpu", "memory")
    for key, section in ((name, "requests"), (f"requests.{name}", "requests"), (f"limits.{name}", "limits"))
}
_OF_A_CLASS: Final = ".deviceclass.resource.k8s.io/devices"


def in_quotas(stages: Stages, workload: Workload, context: Context, too_large: bool = False) -> list[Fit]:
    """One for each entry of a quota that the pods need some of, or with `too_large`, more than all of."""
    unread = _placeholders(stages) if workload.kind.has_placeholders else set()
    limits: dict[int, Amounts] = {}
    fits = []
    for quota in context.view[QUOTAS].get(context.namespace, ()):
        covered = [[r for r in roles if r.pods and covers(quota, r, workload, context)] for roles in stages]
        for key in sorted(quota.hard):
            count_work(1)
            section, resource = _counted_as(key)
            # A scope is of pods, and selects no claim.
            if not section or resource in unread or (quota.scopes and section in ("claims", "devices")):
                continue
            needed, hard = 0, quota.hard[key]
            for roles in covered:
                count_work(len(roles))
                in_stage = _for_the_group(roles, section, resource)
                for role in roles:
                    in_stage += role.pods * _per_pod(role, section, resource, quota, context, limits)
                needed = max(needed, in_stage)
            if needed and (needed > hard or not too_large):
                ceiling = Ceiling(
                    "ResourceQuota", quota.name, resource, hard, "", quota.doubt, quota.marks, key
                )
                fits.append(Fit(needed, ceiling))
    return fits


def _placeholders(stages: Stages) -> set[str]:
    """The resources for which a LimitRange's default has been counted in the place of a trial's value."""
    containers = (each for roles in stages for role in roles for each in containers_of(role.pod_set))
    has_default = {name for roles in stages for role in roles for name in role.surroundings.default_requests}
    return has_default & {name for each in containers for name in unread_in(each.fields)}


def covers(quota: Quota, role: Role, workload: Workload, context: Context) -> bool:
    """Whether the quota is known to count these pods."""
    if not quota.scopes:
        return True
    default_class = workload.pod_defaults.priority_class or context.view[PRIORITY_CLASSES].global_default
    in_scopes = all(_in_scope(role, default_class, *scope) for scope in quota.scopes)
    return in_scopes and _is_known(quota, role, workload, context)


def _is_known(quota: Quota, role: Role, workload: Workload, context: Context) -> bool:
    """False if what the quota makes of these pods depends on a source that cannot be read."""
    unreadable, spec = context.view.unreadable, role.pod_set.spec
    scopes = {scope for scope, _, _ in quota.scopes}
    gets_default_class = not (spec.get("priorityClassName") or workload.pod_defaults.priority_class)
    if PRIORITY_CLASSES.name in unreadable and "PriorityClass" in scopes and gets_default_class:
        return False
    if LIMIT_RANGES.name in unreadable:
        # Defaults only add to a pod's size, unless they take the place of a pod-level limit.
        if role.surroundings.defaults_pod_level_last and spec.get("resources"):
            return False
        return "BestEffort" not in scopes
    return True


@lru_cache(maxsize=256)
def _counted_as(key: str) -> tuple[str, str]:
    """A section and a resource. Both are empty for a key that does not count what pods need."""
    if key in ("pods", "count/pods"):
        return "pods", "pods"
    if key == "count/resourceclaims.resource.k8s.io":
        return "claims", "ResourceClaims"
    if key.endswith(_OF_A_CLASS):
        return "devices", key.removesuffix(_OF_A_CLASS)
    section, _, name = key.partition(".")
    if section == "requests" or (section == "limits" and name in ("cpu", "memory", "ephemeral-storage")):
        return section, name
    return ("requests", key) if key == "cpu" or names.is_bytes(key) else ("", "")


def _claimed(role: Role, device_class: str) -> int:
    """A claim that pods share was charged when it was made."""
    return sum(each.charges[device_class] for each in role.claims if each.is_per_pod) * ONE


def _for_the_group(roles: list[Role], section: str, device_class: str) -> int:
    """What is charged for the claims that are made from a template once, for all of its pods."""
    if section not in ("claims", "devices"):
        return 0
    shared = {
        (each.name, each.target): 1 if section == "claims" else each.charges[device_class]
        for role in roles
        for each in role.claims
        if each.is_template and not each.is_per_pod
    }
    return sum(shared.values()) * ONE


def _per_pod(
    role: Role, section: str, resource: str, quota: Quota, context: Context, limits: dict[int, Amounts]
) -> int:
    """`limits` keeps each role's, by its id."""
    if section == "limits":
        if id(role) not in limits:
            limits[id(role)] = pod.limits(role.pod_set.spec, role.surroundings)
        return limits[id(role)].get(resource, 0)
    if section == "claims":
        return sum(each.is_per_pod for each in role.claims) * ONE
    if section == "devices":
        return _claimed(role, resource)
    if section == "pods":
        return ONE
    # From 1.36 claims also use up the extended resource that their class serves.
    view = context.view
    classes = view[DEVICE_CLASSES].serving.get(resource, ()) if view.version >= (1, 36) else ()
    claimed = _claimed(role, classes[0]) if len(classes) == 1 and not quota.scopes else 0
    return role.requests.get(resource, 0) + claimed


def _in_scope(role: Role, default_class: str, scope: str, operator: str, values: tuple[str, ...]) -> bool:
    spec = role.pod_set.spec
    match scope:
        case "Terminating" | "NotTerminating":
            return (spec.get("activeDeadlineSeconds") is not None) == (scope == "Terminating")
        case "BestEffort" | "NotBestEffort":
            # Neither a RuntimeClass's overhead nor a value of 0 lifts a pod out of that class.
            around = role.surroundings._replace(overhead={})
            sizes = (pod.requests(spec, around), pod.limits(spec, around))
            asks = any(each.get(name) for each in sizes for name in ("cpu", "memory"))
            return asks == (scope == "NotBestEffort")
        case "CrossNamespacePodAffinity":
            terms = [found.term for found in affinity_terms(spec)]
            return any(term.get("namespaces") or term.get("namespaceSelector") is not None for term in terms)
        case "PriorityClass":
            name = as_text(spec.get("priorityClassName")) or default_class
            if operator in ("In", "NotIn"):
                return (name in values) == (operator == "In")
            return operator == ("Exists" if name else "DoesNotExist")
    return False
