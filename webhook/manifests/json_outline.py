"""JSON as its values, read by the JSON decoder and not by the YAML parser."""

import json
import re
from collections.abc import Iterator
from typing import Any

from webhook.fields import Object, Path
from webhook.manifests import json_ends, scalars, tree
from webhook.manifests.json_ends import end_of_value
from webhook.manifests.outline import NotPlain, Outline, has
from webhook.manifests.tree import YamlNode

# What stands between two JSON values, or between a key and its value.
_BETWEEN = re.compile(r"[\s,:]*")
# The YAML parser, which a rewrite needs, refuses or folds these characters. It also wants each colon
# on the line of its key and within 1,024 characters of the key's start, and an escape takes six.
_ODD_CHARACTER = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_FAR_COLON = re.compile(r":(?:(?<=\s\s:)|(?<=[\r\n]:))")
_LONGEST_KEY = 1020 // 6


class _JsonOutline(Outline):
    """Its places are found when they are asked for, since the JSON decoder tells of none."""

    def __init__(self, text: str, start: int, end: int, value: Any) -> None:
        super().__init__(text, start, end, value)
        # For each map and list, by its start, where its keys and values start.
        self._places: dict[int, dict[str | int, tuple[int, int]]] = {}

    def start_of(self, path: Path) -> int:
        key_start, start, value = self.start, self.start, self.value
        for step in path:
            if not has(value, step):
                break
            if start not in self._places:
                self._places[start] = dict(self._places_in(value, start))
            (key_start, start), value = self._places[start][step], value[step]
        return key_start

    def with_children(self) -> YamlNode:
        return next(tree.documents(self._text[self.start : self.end], self.start))

    def _places_in(self, value: Any, start: int) -> Iterator[tuple[str | int, tuple[int, int]]]:
        for number, step in enumerate(value if type(value) is dict else range(len(value))):
            # The last value need not be passed, and is often the largest.
            key_start = start = _next(self._text, end_of_value(self._text, start) if number else start + 1)
            if type(value) is dict:
                start = _next(self._text, end_of_value(self._text, key_start))
            yield step, (key_start, start)


def read(text: str) -> list[YamlNode]:
    """Empty if the text is not JSON."""
    found: list[YamlNode] = []
    start = json_ends.skip_space(text, 0)
    if not text.startswith(("{", "["), start):
        return []
    if _ODD_CHARACTER.search(text) or _FAR_COLON.search(text):
        raise NotPlain
    text = json_ends.without_surrogates(text)
    while text.startswith(("{", "["), start):
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError):
            return []
        _check_depth(value)
        found.append(_JsonOutline(text, start, end, value))
        start = json_ends.skip_space(text, end)
    return found if start == len(text) else []


def _json_map(entries: list[tuple[str, Any]]) -> Object:
    found = dict(entries)
    if len(found) < len(entries) or (found and max(map(len, found)) > _LONGEST_KEY):
        raise NotPlain
    return found


_DECODER = json.JSONDecoder(
    object_pairs_hook=_json_map, parse_int=scalars.resolve, parse_float=scalars.resolve, parse_constant=str
)


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(tree.MAX_DEPTH):
        inside = (each.values() if type(each) is dict else each for each in level)
        level = [item for items in inside for item in items if type(item) is dict or type(item) is list]
        if not level:
            return
    raise NotPlain


def _next(text: str, index: int) -> int:
    """Where the next JSON key or value starts."""
    match = _BETWEEN.match(text, index)
    return match.end() if match else index
