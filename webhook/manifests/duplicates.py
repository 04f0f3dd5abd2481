"""Keys that are written twice in one map. kubectl keeps the last value, and says nothing."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, Path, as_map, brief, quoted
from webhook.manifests import scalars
from webhook.manifests.inputs import InputFile
from webhook.manifests.tree import Shape, YamlNode

RULE = "duplicate-key"
_LONGEST_VALUE = 80


class Duplicate(NamedTuple):
    path: Path
    # Where the earlier key starts.
    start: int
    lost: Any
    kept: Any


def in_document(root: YamlNode) -> list[Duplicate]:
    return list(_below(root, ())) if root.has_duplicates else []


def lost_values(root: YamlNode) -> list[Any]:
    return [each.lost for each in in_document(root)]


def _below(node: YamlNode, path: Path) -> Iterator[Duplicate]:
    if node.shape is Shape.LIST:
        for index, item in enumerate(node.children):
            yield from _below(item, (*path, index))
    elif node.shape is Shape.MAP:
        overridden = node.overridden()
        for key, value in node.entries:
            name = scalars.as_key(key.value)
            if key in overridden:
                yield Duplicate((*path, name), key.start, value.value, node.value[name])
            else:
                for part in value.merged() if key.is_merge_key else [value]:
                    yield from _below(part, path if key.is_merge_key else (*path, name))


def by_object(root: YamlNode, objects: Mapping[Path, Object], source: InputFile) -> dict[Path, list[Finding]]:
    """The warnings, by the path of their object. Those of a list itself are under the empty path."""
    found: dict[Path, list[Duplicate]] = {}
    for each in in_document(root) if objects else ():
        at = next((each.path[:n] for n in range(len(each.path)) if each.path[:n] in objects), ())
        obj = objects.get(at, as_map(root.value))
        if "apiVersion" in obj and obj.get("kind") not in ("Kustomization", "Component"):
            if (
                obj.get("kind") == "Secret"
                and {"data", "stringData"} & {*each.path}
                and each.lost != each.kept
            ):
                each = each._replace(lost=...)
            found.setdefault(at, []).append(each._replace(path=each.path[len(at) :]))
    return {at: warnings for at, some in found.items() if (warnings := _warnings(some, source))}


def _warnings(found: list[Duplicate], source: InputFile) -> list[Finding]:
    """For one object, from which the paths start. A value that is only repeated is not lost."""
    at_the_top = {each.path[0]: each for each in found if len(each.path) == 1}
    if {"kind", "metadata"} <= at_the_top.keys() and at_the_top["metadata"].lost != at_the_top[
        "metadata"
    ].kept:
        kind, name = at_the_top["kind"], as_map(at_the_top["metadata"].lost).get("name", "")
        message = (
            f"kind and metadata are written twice, so {brief(kind.lost)} {quoted(name)} on line "
            f"{source.line_of(kind.start)} is lost; put --- between the two objects"
        )
        return [Finding(RULE, Severity.WARN, ("kind",), message)]
    return [
        Finding(
            RULE,
            Severity.WARN,
            each.path,
            f"{quoted(each.path[-1])} is written twice, so {_spelt(each.lost)} on line "
            f"{source.line_of(each.start)} is lost; merge the two, or remove one",
        )
        for each in found
        if each.lost != each.kept and each.lost not in (None, {}, [])
    ]


def _spelt(value: Any) -> str:
    if value is ...:
        return "the value"  # It is a Secret's, and findings end up in logs.
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
