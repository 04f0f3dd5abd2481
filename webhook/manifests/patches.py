"""kustomize's patches: which objects are one, and what an object becomes under one."""

from typing import Any, cast

from webhook.fields import Object, as_map, as_text, maps_in
from webhook.manifests.inputs import maps_below

_DIRECTIVES = ("$patch", "$retainKeys", "$setElementOrder/", "$deleteFromPrimitiveList/")
# What Kubernetes merges the items of each list by. Other lists are replaced.
_MERGE_KEYS = {
    **dict.fromkeys(
        ("containers", "initContainers", "env", "volumes", "imagePullSecrets", "resourceClaims", "claims"),
        "name",
    ),
    "volumeMounts": "mountPath",
    "ports": "containerPort",
}


def is_directive(key: object) -> bool:
    return isinstance(key, str) and key.startswith(_DIRECTIVES)


def may_be_in(text: str) -> bool:
    return any(each in text for each in _DIRECTIVES)


def has_directives(obj: Object) -> bool:
    return any(is_directive(key) for each in maps_below(obj) for key in each)


def lacks_an_image(obj: Object) -> bool:
    containers = [found for each in maps_below(obj) for found in maps_in(each.get("containers"))]
    return not containers or not all(each.get("image") for each in containers)


def merged(base: Any, patch: Any, by_keys: bool, field: str = "") -> Any:
    """A strategic merge, or None if it deletes. Without `by_keys`, as for a CRD, lists are replaced."""
    if isinstance(patch, dict):
        if patch.get("$patch") == "delete":
            return None
        found = {} if patch.get("$patch") == "replace" else dict(as_map(base))
        for key, value in patch.items():
            if not is_directive(key):
                found[key] = merged(found.get(key), value, by_keys, key)
        return {key: value for key, value in found.items() if value is not None}
    if not isinstance(patch, list):
        return patch
    items = [item for item in patch if item != {"$patch": "replace"}]
    if not by_keys or field not in _MERGE_KEYS or len(items) < len(patch):
        return items
    named = {str(item.get(_MERGE_KEYS[field])): item for item in maps_in(base)}
    for item in maps_in(items):
        name = str(item.get(_MERGE_KEYS[field]))
        named[name] = merged(named.get(name), item, by_keys)
    return [item for item in named.values() if item is not None]


def with_operations(obj: Object, operations: list[Any]) -> Object:
    """A JSON patch. An operation that leads nowhere is left out."""
    for each in maps_in(operations):
        op, path, value = each.get("op"), _steps(each.get("path")), each.get("value")
        try:
            if op in ("move", "copy"):
                origin = _steps(each.get("from"))
                value = cast(Any, obj)
                for step in origin:
                    value = value[int(step) if isinstance(value, list) else step]
                obj = _edited(obj, origin, "remove", None) if op == "move" else obj
            if op != "test":
                obj = _edited(obj, path, op, value)
        except (LookupError, TypeError, ValueError):
            continue
    return obj


def _steps(pointer: Any) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in as_text(pointer).split("/")[1:]]


def _edited(within: Any, path: list[str], op: Any, value: Any) -> Any:
    if not isinstance(within, dict | list):
        raise TypeError
    copy: Any = within.copy()
    is_list = isinstance(within, list)
    step = (len(within) if path[0] == "-" else int(path[0])) if is_list else path[0]
    if path[1:]:
        copy[step] = _edited(copy[step], path[1:], op, value)
    elif op == "remove":
        del copy[step]
    elif is_list and op != "replace":
        copy.insert(step, value)
    else:
        copy[step] = value
    return copy


def with_field(within: Any, steps: list[str], value: Any) -> Any:
    """Sets what a replacement's field path leads to. A list's step is an index, `*` or `[name=main]`."""
    if not steps:
        return value
    step, rest = steps[0].strip("[]"), steps[1:]
    if not isinstance(within, list):
        return as_map(within) | {step: with_field(as_map(within).get(step), rest, value)}
    key, _, wanted = step.partition("=")
    return [
        with_field(item, rest, value)
        if step in ("*", str(index)) or as_map(item).get(key) == wanted
        else item
        for index, item in enumerate(within)
    ]
