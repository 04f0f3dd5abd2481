"""Passing over JSON text without keeping its values."""

import json
import re

# Each map and number is dropped as soon as it has been read.
_DECODER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len)

_SPACE = re.compile(r"\s*")
_SURROGATE_ESCAPE = re.compile(r"\\(?:\\|(u[dD][89a-fA-F][0-9a-fA-F]{2}))")


def end_of_value(text: str, start: int) -> int:
    """Raises ValueError or RecursionError."""
    return _DECODER.raw_decode(text, start)[1]


def skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def without_surrogates(text: str) -> str:
    """libyaml refuses the surrogate pairs of JSON. No rule reads such a character."""
    return _SURROGATE_ESCAPE.sub(lambda match: "\\ufffd" if match[1] else match[0], text)
