"""Where values stand in JSON text, which no JSON library tells."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

# Each map and number is dropped as soon as it has been read, so memory stays small.
_SKIMMER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len)
_PAST_SPACE = re.compile(r"\S")
_PAST_SEPARATORS = re.compile(r"[^\s,:]")
_SURROGATE_ESCAPE = re.compile(r"\\(?:\\|(u[dD][89a-fA-F][0-9a-fA-F]{2}))")


def documents(text: str, decoder: json.JSONDecoder = _SKIMMER) -> dict[range, Any]:
    """The maps and lists that stand back to back. Empty if the text is not all JSON."""
    found, start = {}, _find(_PAST_SPACE, text, 0)
    with suppress(ValueError, RecursionError):
        while text.startswith(("{", "["), start):
            value, end = decoder.raw_decode(text, start)
            found[range(start, end)] = value
            start = _find(_PAST_SPACE, text, end)
    return found if start == len(text) else {}


def members(text: str, opening: int) -> Iterator[range]:
    """A list's items, or a map's keys and values in turn. Its syntax must be sound."""
    end = opening + 1
    while text[start := _find(_PAST_SEPARATORS, text, end)] not in "]}":
        end = _SKIMMER.raw_decode(text, start)[1]
        yield range(start, end)


def items(text: str, document: range) -> Iterator[range]:
    """Those of the document's own list, or of the one under its `items`."""
    keys = (each for each in members(text, document.start) if text.startswith('"items"', each.start))
    starts = chain([document.start], (_find(_PAST_SEPARATORS, text, key.stop) for key in keys))
    return next((members(text, start) for start in starts if text[start] == "["), iter(()))


def last_member(text: str, after: int, closing: int) -> range:
    """It is often the largest, and need not be read."""
    start = _find(_PAST_SEPARATORS, text, after)
    return range(start, start + len(text[start:closing].rstrip()))


def without_surrogates(text: str) -> str:
    """libyaml refuses the surrogate pairs of JSON. No rule reads such a character."""
    return _SURROGATE_ESCAPE.sub(lambda match: "\\ufffd" if match[1] else match[0], text)


def _find(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.search(text, start)
    return match.start() if match else len(text)
