"""Whether the target of a kustomize patch or replacement selects an object."""

import re
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_text, group_kind, labels_of

_REQUIREMENT = re.compile(r"\s*(!?)([\w./-]+)\s*(?:(!?)==?\s*([\w.-]*)|(not)?in\s*\(([^)]*)\))?\s*(?:,|$)")


class Built(NamedTuple):
    object: Object
    # Each that it has had. A patch may use any of them.
    names: tuple[str, ...]
    namespaces: tuple[str, ...]


def is_selected(built: Built, target: Object) -> bool:
    obj = built.object
    group, kind = group_kind(obj)
    has = {"kind": [kind], "group": [group], "name": built.names, "namespace": built.namespaces}
    for key, values in has.items():
        if (pattern := as_text(target.get(key))) and not any(_matches(pattern, each) for each in values):
            return False
    annotations = annotations_of(obj)
    selectors = (target.get("labelSelector"), labels_of(obj)), (target.get("annotationSelector"), annotations)
    return all(_holds(as_text(selector), values) for selector, values in selectors if selector)


def _matches(pattern: str, value: str) -> bool:
    """kustomize takes a regular expression."""
    try:
        return pattern == value or re.fullmatch(pattern, value[:253]) is not None
    except re.error:
        return False


def _holds(selector: str, labels: Object) -> bool:
    for absent, key, unequal, value, outside, values in _REQUIREMENT.findall(selector[:1000]):
        wanted = [each.strip() for each in (values or value).split(",") if each.strip()]
        if (str(labels.get(key)) in wanted if wanted else key in labels) == bool(
            absent or unequal or outside
        ):
            return False
    return True
