"""The nodes that a role's pods may use, and what they need of them."""

from fnmatch import fnmatchcase
from typing import Final

from webhook.fields import Object, maps_in
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.pacing import count_work
from webhook.resources import names
from webhook.resources.amounts import Amounts
from webhook.view.device_classes import DEVICE_CLASSES

# DRA, or a scheduler extender such as HAMi's, serves these. No node need list them.
_NOT_ON_NODES: Final = (
    "deviceclass.resource.kubernetes.io/*",
    "nvidia.com/gpumem*",
    "nvidia.com/gpucores",
    "nvidia.com/priority",
    "volcano.sh/vgpu-memory*",
    "volcano.sh/vgpu-cores",
    "hygon.com/dcumem",
    "hygon.com/dcucores",
    "huawei.com/Ascend*-memory",
)


def sought(requests: Amounts, context: Context) -> Amounts:
    """The requests that a node's `allocatable` must meet."""
    patterns, by_dra = (
        _NOT_ON_NODES + context.settings.ignored_resources,
        context.view[DEVICE_CLASSES].serving,
    )

    def is_elsewhere(name: str) -> bool:
        count_work(2)
        return name in by_dra or any(fnmatchcase(name, pattern) for pattern in patterns)

    plain = not context.settings.ignored_resources
    return {n: size for n, size in requests.items() if (plain and "/" not in n) or not is_elsewhere(n)}


def device_tolerations(role: Role, context: Context) -> list[Object]:
    """What the ExtendedResourceToleration plugin adds to a pod, if it runs."""
    devices = filter(names.is_device, role.requests) if context.settings.extended_resource_toleration else ()
    return [{"key": name, "operator": "Exists", "effect": "NoSchedule"} for name in devices]


def allowed_nodes(role: Role, context: Context) -> int:
    placement = sizing.placement(role, context)
    # The ExtendedResourceToleration plugin, which GKE and others run, adds these to each pod.
    implied = [{"key": name, "operator": "Exists"} for name in role.requests if names.is_device(name)]
    if implied:
        placement = placement | {"tolerations": maps_in(placement.get("tolerations")) + implied}
    return context.view.nodes.allowing(placement)
