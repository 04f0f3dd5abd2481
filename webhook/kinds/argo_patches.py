"""Argo's `podSpecPatch`, which is JSON or YAML in a string."""

import orjson
import yaml

from webhook.fields import Object, as_text, maps_in
from webhook.kinds.layers import by_name, overlaid, with_resources

# Real ones are a few lines. These bound the time, and the depth, of parsing all of a workflow's.
_LONGEST, _MOST_NESTING, _MOST_IN_ALL = 4096, 100, 64 * 1024


class Patches:
    def __init__(self) -> None:
        self._read: dict[str, Object | None] = {"": {}}
        self._left = _MOST_IN_ALL

    def read(self, text: str) -> Object | None:
        """None if it has parameters, or is more than we would parse."""
        if text not in self._read:
            self._left -= len(text)
            self._read[text] = _parse(text) if self._left >= 0 else None
        return self._read[text]


def _parse(text: str) -> Object | None:
    nesting = sum(map(text.count, ("[", "{", "- ", "? ", ": ")))
    # `$` starts a directive of a strategic merge, and `&` an anchor.
    if len(text) > _LONGEST or nesting > _MOST_NESTING or any(mark in text for mark in ("{{", "$patch", "&")):
        return None
    try:
        found = orjson.loads(orjson.dumps(yaml.load(text, yaml.CSafeLoader)))
    # For a value that does not suit its tag, like `!!bool x`, PyYAML lets out whatever went wrong.
    except Exception:
        return None
    return found if isinstance(found, dict) else None


def patched(spec: Object, patch: Object, main: str) -> Object:
    """A strategic merge, as far as the checks read a pod. A patch knows container `main` as "main"."""
    merged = spec | patch
    for key in ("nodeSelector", "securityContext", "affinity"):
        merged[key] = overlaid(spec.get(key), patch.get(key))
    merged["volumes"] = list(by_name(spec.get("volumes"), patch.get("volumes")).values())
    for key in ("containers", "initContainers"):
        changes = by_name(patch.get(key))
        if key == "containers":
            changes[main] = changes.get("main", {}) | {"name": main}
        merged[key] = [
            _container(each, changes.get(as_text(each.get("name")), {})) for each in maps_in(spec.get(key))
        ]
    return merged


def _container(container: Object, change: Object) -> Object:
    lists = {key: maps_in(container.get(key)) + maps_in(change.get(key)) for key in ("env", "volumeMounts")}
    merged = container | change | lists
    merged["securityContext"] = overlaid(container.get("securityContext"), change.get("securityContext"))
    return with_resources(merged, container.get("resources"), change.get("resources"))
