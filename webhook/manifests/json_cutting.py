"""Where a long JSON stream or list can be cut. It is only skimmed, so memory stays small."""

import re
from collections.abc import Iterator

from webhook.manifests import piece
from webhook.manifests.json_ends import end_of_value, skip_space
from webhook.manifests.piece import Piece

_SPACE = re.compile(r"[ \t\r\n]*")
_COMMA = re.compile(r"[ \t\r\n]*,[ \t\r\n]*")


def pieces(text: str) -> list[Piece]:
    """One for each value, or for each run of a long list's items. Empty if the text is not JSON."""
    found, start = [], skip_space(text, 0)
    try:
        while text.startswith(("{", "["), start):
            runs, end = _runs_in_list(text, start) if text[start] == "[" else _runs_in_map(text, start)
            found += piece.of_list(text, range(start, end), runs, is_yaml=False) or [Piece(start, end)]
            start = skip_space(text, end)
    except (ValueError, RecursionError):
        return []
    return found if start == len(text) else []


def _runs_in_map(text: str, opening: int) -> tuple[list[range], int]:
    """The runs of its `items`, and where the map ends."""
    runs, start = list[range](), _next(text, opening + 1)
    if text.startswith("}", start):
        return [], start + 1
    while text.startswith('"', start):
        key_end = end_of_value(text, start)
        value_start = _next(text, _past(text, key_end, ":"))
        if text[start:key_end] == '"items"' and text.startswith("[", value_start):
            runs, end = _runs_in_list(text, value_start)
        else:
            end = end_of_value(text, value_start)
        if not (comma := _COMMA.match(text, end)):
            return runs, _past(text, end, "}")
        start = comma.end()
    raise ValueError


def _runs_in_list(text: str, opening: int) -> tuple[list[range], int]:
    """The runs of its items, and where the list ends."""
    start = _next(text, opening + 1)
    if text.startswith("]", start):
        return [], start + 1
    runs = piece.runs_of(_items(text, start))
    return runs, _past(text, runs[-1].stop, "]")


def _items(text: str, start: int) -> Iterator[range]:
    while True:
        end = end_of_value(text, start)
        yield range(start, end)
        if not (comma := _COMMA.match(text, end)):
            return
        start = comma.end()


def _past(text: str, position: int, sign: str) -> int:
    position = _next(text, position)
    if not text.startswith(sign, position):
        raise ValueError
    return position + 1


def _next(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position
