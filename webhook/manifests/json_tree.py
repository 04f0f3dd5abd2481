"""The tree of `tree` for JSON. The YAML parser is slower, and refuses long keys and some characters."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from webhook.fields import Object
from webhook.manifests import json_text, scalars, tree
from webhook.manifests.tree import YamlNode

_COLLECTIONS = {dict, list}
# By the id of each map that has a key twice: all its entries, as they are written.
_Written = dict[int, list[tuple[str, Any]]]


def documents(text: str) -> list[YamlNode]:
    """Empty if the text is not JSON, or is too deep."""
    if not text.lstrip().startswith(("{", "[")):
        return []
    written: _Written = {}

    def as_map(entries: list[tuple[str, Any]]) -> Object:
        found = dict(entries)
        if len(found) < len(entries):
            written[id(found)] = entries
        return found

    decoder = json.JSONDecoder(
        object_pairs_hook=as_map, parse_int=scalars.resolve, parse_float=scalars.resolve, parse_constant=str
    )
    found = json_text.documents(json_text.without_surrogates(text), decoder)
    lost = [dict(enumerate(value for _, value in entries)) for entries in written.values()]
    if _is_too_deep([*found.values(), *lost]):
        return []
    roots = [_node(text, span, value, written) for span, value in found.items()]
    for root in roots:
        root.has_duplicates = bool(written)
    return roots


def _node(text: str, span: range, value: Any, written: _Written) -> YamlNode:
    if type(value) not in _COLLECTIONS:
        return YamlNode(span.start, span.stop, value)
    return YamlNode(span.start, span.stop, value, _children(text, span, value, written), True)


def _children(text: str, span: range, value: Any, written: _Written) -> Iterator[YamlNode]:
    values = list(chain(*written.get(id(value), value.items()))) if type(value) is dict else value
    members, member = json_text.members(text, span.start), span[:1]
    for number, item in enumerate(values, 1):
        is_last = number == len(values)
        member = json_text.last_member(text, member.stop, span.stop - 1) if is_last else next(members)
        yield _node(text, member, item, written)


def _is_too_deep(level: list[Any]) -> bool:
    for _ in range(tree.MAX_DEPTH):
        inside = (each.values() if type(each) is dict else each for each in level)
        if not (level := [item for items in inside for item in items if type(item) in _COLLECTIONS]):
            return False
    return True
