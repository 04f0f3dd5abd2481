"""RuntimeClasses, for the overhead and the placement that they add to a pod."""

from typing import NamedTuple

from webhook.fields import Object, as_map, get, maps_in
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.view.source import Source, by_name


class RuntimeClass(NamedTuple):
    overhead: Amounts
    node_selector: Object
    tolerations: list[Object]


def _runtime_class(obj: Object) -> RuntimeClass:
    scheduling = as_map(obj.get("scheduling"))
    return RuntimeClass(
        amounts.read(get(obj, ("overhead", "podFixed"))),
        as_map(scheduling.get("nodeSelector")),
        maps_in(scheduling.get("tolerations")),
    )


RUNTIME_CLASSES: Source[dict[str, RuntimeClass]] = Source(
    "node.k8s.io",
    ("v1",),
    "RuntimeClass",
    "runtimeclasses",
    keep=_runtime_class,
    build=by_name,
    fields=("overhead", "scheduling"),
    built_in=True,
    has_short_name=True,
)
