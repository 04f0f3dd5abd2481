"""LimitRanges, for the defaults and the bounds that they give to pods."""

from collections.abc import Mapping
from typing import NamedTuple

from webhook.fields import Object, get, maps_in, name_of
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.view.interning import interned_amounts
from webhook.view.release_marks import MARK_KEYS, Marks, marks_of
from webhook.view.source import Items, Source


class ContainerDefaults(NamedTuple):
    """What a namespace's LimitRanges give to a container that does not say."""

    requests: Amounts
    limits: Amounts


class Bounds(NamedTuple):
    """One entry of a LimitRange."""

    # Container or Pod.
    type: str
    least: Amounts
    most: Amounts
    # Of limit to request.
    ratio: Amounts


class LimitRange(NamedTuple):
    name: str
    defaults: ContainerDefaults
    bounds: tuple[Bounds, ...]
    marks: Marks


class NamespaceLimits(ContainerDefaults):
    """The defaults of all of a namespace's LimitRanges together, and each of those by itself."""

    ranges: list[LimitRange]


def _limit_range(obj: Object) -> LimitRange:
    defaults, bounds = ContainerDefaults({}, {}), []
    for item in maps_in(get(obj, ("spec", "limits"))):
        least, most = interned_amounts(item.get("min")), interned_amounts(item.get("max"))
        ratio = interned_amounts(item.get("maxLimitRequestRatio"))
        if item.get("type") in ("Container", "Pod") and (least or most or ratio):
            bounds.append(Bounds(item["type"], least, most, ratio))
        if item.get("type") == "Container":
            # The API server fills in a stored LimitRange like this; one from a file needs it done.
            limits = most | amounts.read(item.get("default"))
            defaults.limits.update(limits)
            defaults.requests.update(least | limits | amounts.read(item.get("defaultRequest")))
    return LimitRange(name_of(obj), defaults, tuple(bounds), marks_of(obj))


def _limit_ranges(items: Items) -> Mapping[str, ContainerDefaults]:
    merged: dict[str, NamespaceLimits] = {}
    # Where two disagree Kubernetes picks either. Here the first by name wins.
    for (namespace, _), limit_range in sorted(items.items(), reverse=True):
        if namespace not in merged:
            merged[namespace] = NamespaceLimits({}, {})
            merged[namespace].ranges = []
        merged[namespace].requests.update(limit_range.defaults.requests)
        merged[namespace].limits.update(limit_range.defaults.limits)
        merged[namespace].ranges.insert(0, limit_range)
    return merged


LIMIT_RANGES = Source(
    "",
    ("v1",),
    "LimitRange",
    "limitranges",
    keep=_limit_range,
    build=_limit_ranges,
    fields=("spec",),
    metadata_keys=MARK_KEYS,
    namespaced=True,
    built_in=True,
    has_short_name=True,
)
