"""What an unquoted YAML scalar means to kubectl, whose go-yaml v2 is neither YAML 1.1 nor 1.2."""

import json
import math
import re
from typing import Any

_WORDS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"), False),
}
# Most scalars can be told to be text by their first character. "<" is for the merge key.
FIRST_OF_OTHER_TYPES = frozenset([*"+-.0123456789<", *(word[:1] for word in _WORDS)])
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(0[0-7]*)|[1-9][0-9]*)")
_SMALL_DECIMAL = re.compile(r"0|[1-9][0-9]{0,17}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_SAFE_UNQUOTED = re.compile(r"[A-Za-z0-9][A-Za-z0-9_./-]*")
# Go's JSON encoder writes a whole float below this without a point or an exponent.
_PLAIN_BELOW = 1e21


def resolve(text: str) -> Any:
    """Raises ValueError for infinity and NaN, which JSON cannot carry."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "+-.0123456789":
        return text
    if _SMALL_DECIMAL.fullmatch(text):
        return int(text)
    if _NOT_FINITE.fullmatch(text):
        raise ValueError(f"{text} is not a number that Kubernetes can hold; put it in quotes")
    digits = text.replace("_", "")
    if len(digits) <= 70 and (integer := _INTEGER.fullmatch(digits)):
        value = int(digits, 8 if integer[2] else 0)
        if -(2**63) <= value < 2**64:
            return value
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        return int(number) if number.is_integer() and abs(number) < _PLAIN_BELOW else number
    return text


def as_key(value: Any) -> str:
    """JSON keys are text, so `on: x` has the key "true"."""
    return value if isinstance(value, str) else json.dumps(value)


def spell(value: Any, quote: bool = False) -> str:
    """The text that reads back as `value`."""
    if not quote and isinstance(value, str) and _SAFE_UNQUOTED.fullmatch(value) and resolve(value) is value:
        return value
    return json.dumps(value, ensure_ascii=not isinstance(value, str) or not value.isprintable())
