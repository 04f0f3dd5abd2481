"""The tree that `tree` would give, by way of the JSON decoder, which saves a quarter of a check."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from webhook.fields import Object
from webhook.manifests import json_text, scalars, tree
from webhook.manifests.tree import YamlNode

_COLLECTIONS = {dict, list}
# The YAML parser refuses or folds these characters. It also wants each colon on the line of its key
# and within 1,024 characters of the key's start, and an escape takes six.
_ODD_CHARACTER = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_FAR_COLON = re.compile(r":(?:(?<=\s\s:)|(?<=[\r\n]:))")
_LONGEST_KEY = 1020 // 6


def documents(text: str) -> list[YamlNode]:
    """Empty if the text is not JSON, or if `tree` may have something to say about it."""
    if not text.lstrip().startswith(("{", "[")) or _ODD_CHARACTER.search(text) or _FAR_COLON.search(text):
        return []
    found = json_text.documents(json_text.without_surrogates(text), _DECODER)
    return [] if _is_too_deep([*found.values()]) else [_node(text, *each) for each in found.items()]


def _node(text: str, span: range, value: Any) -> YamlNode:
    if type(value) not in _COLLECTIONS:
        return YamlNode(span.start, span.stop, value)
    return YamlNode(span.start, span.stop, value, _children(text, span, value), True)


def _children(text: str, span: range, value: Any) -> Iterator[YamlNode]:
    values = list(chain(*value.items())) if type(value) is dict else value
    members, member = json_text.members(text, span.start), span[:1]
    for number, item in enumerate(values, 1):
        is_last = number == len(values)
        member = json_text.last_member(text, member.stop, span.stop - 1) if is_last else next(members)
        yield _node(text, member, item)


def _map(entries: list[tuple[str, Any]]) -> Object:
    found = dict(entries)
    if len(found) < len(entries) or (found and max(map(len, found)) > _LONGEST_KEY):
        raise ValueError
    return found


_DECODER = json.JSONDecoder(
    object_pairs_hook=_map, parse_int=scalars.resolve, parse_float=scalars.resolve, parse_constant=str
)


def _is_too_deep(level: list[Any]) -> bool:
    for _ in range(tree.MAX_DEPTH):
        inside = (each.values() if type(each) is dict else each for each in level)
        if not (level := [item for items in inside for item in items if type(item) in _COLLECTIONS]):
            return False
    return True
