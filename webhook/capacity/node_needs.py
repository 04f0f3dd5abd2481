"""The nodes that a role's pods may use, and what they need of them."""

import re
from fnmatch import translate
from functools import lru_cache
from typing import Final

from webhook.capacity.fit import Ceiling, Fit
from webhook.fields import Object, maps_in
from webhook.gang import sizing
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.resources import names
from webhook.resources.amounts import Amounts
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.nodes import NODES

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
    ignored, by_dra = context.settings.ignored_resources, context.view[DEVICE_CLASSES].serving
    elsewhere = _not_on_nodes(ignored)
    return {
        name: size
        for name, size in requests.items()
        if not (ignored or "/" in name) or not (name in by_dra or elsewhere.match(name))
    }


@lru_cache(maxsize=8)
def _not_on_nodes(ignored: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, _NOT_ON_NODES + ignored)))


def device_tolerations(role: Role, context: Context) -> list[Object]:
    """What the ExtendedResourceToleration plugin adds to a pod, if it runs."""
    devices = filter(names.is_device, role.requests) if context.settings.extended_resource_toleration else ()
    return [{"key": name, "operator": "Exists", "effect": "NoSchedule"} for name in devices]


def on_nodes(gang: Gang, context: Context) -> list[Fit]:
    """The gang against all the nodes that any of its pods may use."""
    usable, index = 0, context.view[NODES]
    for role in gang.roles:
        usable |= allowed_nodes(role, context) if role.pods else 0
    needs = sought(sizing.total(gang.roles), context) if len(index) else {}
    nodes = "1 node" if usable.bit_count() == 1 else f"{usable.bit_count():,} nodes"
    return [Fit(needs[name], Ceiling(nodes, "", name, index.total(usable, name))) for name in sorted(needs)]


def allowed_nodes(role: Role, context: Context) -> int:
    placement = sizing.placement(role, context)
    # The ExtendedResourceToleration plugin, which GKE and others run, adds these to each pod.
    implied = [{"key": name, "operator": "Exists"} for name in role.requests if names.is_device(name)]
    if implied:
        placement = placement | {"tolerations": maps_in(placement.get("tolerations")) + implied}
    return context.view[NODES].allowing(placement)
