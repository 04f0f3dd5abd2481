"""PriorityClasses, which decide who the members of a partial gang are."""

from collections.abc import Mapping
from typing import NamedTuple

from webhook.fields import Object, as_int
from webhook.view.source import Items, Source


class PriorityClasses(NamedTuple):
    values: Mapping[str, int]
    global_default: str = ""
    never_preempting: frozenset[str] = frozenset()


def _priority_class(obj: Object) -> tuple[int, bool, bool]:
    return (
        as_int(obj.get("value")) or 0,
        obj.get("globalDefault") is True,
        obj.get("preemptionPolicy") == "Never",
    )


def _priority_classes(items: Items) -> PriorityClasses:
    defaults = [(value, name) for (_, name), (value, is_default, _) in items.items() if is_default]
    values = {name: value for (_, name), (value, _, _) in items.items()}
    meek = frozenset([name for (_, name), (_, _, never_preempts) in items.items() if never_preempts])
    return PriorityClasses(values, min(defaults)[1] if defaults else "", meek)


PRIORITY_CLASSES = Source(
    "scheduling.k8s.io",
    ("v1",),
    "PriorityClass",
    "priorityclasses",
    keep=_priority_class,
    build=_priority_classes,
    fields=("value", "globalDefault", "preemptionPolicy"),
    built_in=True,
    has_short_name=True,
)
