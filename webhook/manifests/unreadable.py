"""Quotas, queues and other objects of the view that are not written so that they can be read."""

import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from webhook.catalog import KNOWN
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, Path, as_map, as_text, brief, group_kind, quoted
from webhook.resources import quantity

RULE = "unreadable-object"

_FLAVORS = "spec.resourceGroups.[].flavors.[].resources.[]"
_KUEUES = [f"{_FLAVORS}.{each}" for each in ("nominalQuota", "borrowingLimit", "lendingLimit")]
_BOUNDS = ("min", "max", "default", "defaultRequest", "maxLimitRequestRatio")
# Where each has quantities. `[]` is each item of a list, and `*` each value of a map.
_QUANTITIES = {
    ("", "ResourceQuota"): ["spec.hard.*"],
    ("", "LimitRange"): [f"spec.limits.[].{each}.*" for each in _BOUNDS],
    ("", "Node"): ["status.allocatable.*", "status.capacity.*"],
    ("node.k8s.io", "RuntimeClass"): ["overhead.podFixed.*"],
    ("karpenter.sh", "NodePool"): ["spec.limits.*"],
    ("kueue.x-k8s.io", "ClusterQueue"): _KUEUES,
    ("kueue.x-k8s.io", "Cohort"): _KUEUES,
    ("scheduling.volcano.sh", "Queue"): ["spec.capability.*", "spec.deserved.*", "spec.guarantee.resource.*"],
    ("scheduling.run.ai", "Queue"): ["spec.resources.*.quota", "spec.resources.*.limit"],
}


def lacks_a_kind(obj: Object) -> bool:
    """Other files have an `apiVersion` too, such as a Chart.yaml, but no `metadata` and `spec` beside it."""
    has_the_rest = as_text(obj.get("apiVersion")) and as_map(obj.get("metadata")) and as_map(obj.get("spec"))
    return bool(has_the_rest) and not as_text(obj.get("kind"))


def findings(obj: Object) -> list[Finding]:
    if lacks_a_kind(obj):
        message = "this object has no kind, so it was not checked, and kubectl refuses it; write one"
        return [Finding(RULE, Severity.WARN, ("kind",), message)]
    name = group_kind(obj)
    if name in KNOWN.sources:
        found = (each for path in _QUANTITIES.get(name, ()) for each in _along(obj, path.split("."), ()))
        return list(dict.fromkeys(found))
    if as_text(obj.get("apiVersion")) and "metadata" in obj and (meant := _meant(*name)):
        field = "apiVersion" if meant[1] == name[1] else "kind"
        version = KNOWN.sources[meant].api_versions[0]
        message = f"{quoted(obj[field])} is not known here, so no job is held to this object; "
        return [
            Finding(RULE, Severity.WARN, (field,), f"{message}write apiVersion: {version}, kind: {meant[1]}")
        ]
    return []


def misleads(obj: Object) -> bool:
    """A queue would seem to have none of what cannot be read. A quota only loses that one limit."""
    return group_kind(obj)[1] in ("ClusterQueue", "Cohort", "Queue", "Node") and bool(findings(obj))


def _along(value: Any, steps: list[str], path: Path) -> Iterator[Finding]:
    if value is None:
        return
    if not steps:
        if quantity.nanos(value) is None:
            problem = f"{quoted(value)} is not a quantity, so the API server refuses this object"
            yield Finding(RULE, Severity.DENY, path, f"{problem}; write one like 2, 500m or 4Gi")
        return
    step, rest = steps[0], steps[1:]
    is_right = isinstance(value, list if step == "[]" else dict)
    if not is_right:
        wanted = "a list" if step == "[]" else "a map"
        yield Finding(
            RULE, Severity.WARN, path, f"this is {quoted(value)}, so it limits nothing; write {wanted}"
        )
    elif step in ("[]", "*"):
        for key, item in enumerate(value) if step == "[]" else value.items():
            yield from _along(item, rest, (*path, key))
    elif step in value:
        yield from _along(value[step], rest, (*path, step))
    elif step == "spec" and rest[0] in value:
        yield Finding(RULE, Severity.WARN, (rest[0],), "it limits nothing here; put it under spec")
    else:
        for key in value:
            if key not in _BOUNDS and _is_a_slip(key, step):
                message = f"{brief(key)} is no field of this kind, so it limits nothing; write {step}"
                yield Finding(RULE, Severity.WARN, (*path, key), message)


@lru_cache(maxsize=1024)
def _meant(group: str, kind: str) -> tuple[str, str] | None:
    for known_group, known_kind in KNOWN.sources:
        # Several schedulers have a PodGroup, in groups that differ by two letters.
        if known_kind == "PodGroup" or not (kind == known_kind or _is_a_slip(kind, known_kind)):
            continue
        # Only Kubernetes' own groups have no dot.
        is_wrong_built_in = "." not in group and (not group or kind in ("ResourceQuota", "LimitRange"))
        if group == known_group or is_wrong_built_in or _likeness(group, known_group) >= 0.9:
            return known_group, known_kind
    return None


def _is_a_slip(written: str, meant: str) -> bool:
    """Other capitals, swapped letters, or a letter more, less or wrong."""
    written, meant = unicodedata.normalize("NFKC", written).lower(), meant.lower()
    if abs(len(written) - len(meant)) > 1:
        return False
    return sorted(written) == sorted(meant) or _likeness(written, meant) >= 0.88


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:253], other).ratio()
