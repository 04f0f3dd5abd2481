"""DeviceClasses: which devices are theirs, and the extended resources that they serve."""

from collections.abc import Mapping
from sys import intern
from typing import NamedTuple

from webhook.fields import Object, as_map, as_text, get, maps_in
from webhook.view.source import Items, Source

DRA_VERSIONS = ("v1", "v1beta2", "v1beta1")
# Every class answers to its name after this.
IMPLICIT_PREFIX = "deviceclass.resource.kubernetes.io/"


class DeviceClasses(NamedTuple):
    selectors: Mapping[str, tuple[str, ...]]
    # For each extended resource, the classes that serve it. No node need list such a resource.
    serving: Mapping[str, list[str]]


def selectors_of(fields: Object) -> tuple[str, ...]:
    selectors = maps_in(fields.get("selectors"))
    return tuple(intern(as_text(get(each, ("cel", "expression")))) for each in selectors)


def _device_class(obj: Object) -> tuple[tuple[str, ...], str]:
    spec = as_map(obj.get("spec"))
    return selectors_of(spec), as_text(spec.get("extendedResourceName"))


def _device_classes(items: Items) -> DeviceClasses:
    serving: dict[str, list[str]] = {}
    for (_, name), (_, resource) in items.items():
        for served in filter(None, (resource, IMPLICIT_PREFIX + name)):
            serving.setdefault(served, []).append(name)
    return DeviceClasses({name: selectors for (_, name), (selectors, _) in items.items()}, serving)


DEVICE_CLASSES = Source(
    "resource.k8s.io",
    DRA_VERSIONS,
    "DeviceClass",
    "deviceclasses",
    keep=_device_class,
    build=_device_classes,
    fields=("spec.extendedResourceName", "spec.selectors"),
)
