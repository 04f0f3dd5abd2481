"""Kubernetes quantities, held exactly as whole numbers of nano-units."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Any, Final, NamedTuple

from webhook.pacing import count_work

ONE: Final = 10**9
MILLI: Final = 10**6

# Kubernetes bounds neither, and `1e999999999` would take gigabytes to write out.
MAX_LENGTH: Final = 100
MAX_EXPONENT: Final = 100

_DECIMAL: Final = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_DECIMAL_SUFFIX: Final = {exponent: suffix for suffix, exponent in _DECIMAL.items()}
_BINARY: Final = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")
_BINARY_CAP: Final = (2**63 - 1) * ONE
_GRAMMAR: Final = re.compile(
    r"([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:([KMGTPE]i)|[eE]([+-]?\d+)|([numkMGTPE]?))", re.ASCII
)


class QuantityError(ValueError):
    pass


class Format(StrEnum):
    BINARY = "BinarySI"
    DECIMAL = "DecimalSI"
    EXPONENT = "DecimalExponent"


class Quantity(NamedTuple):
    nanos: int
    format: Format = Format.DECIMAL

    def __str__(self) -> str:
        """The canonical spelling: a whole number with the largest suffix that loses nothing."""
        number = self.nanos
        if number == 0:
            return "0"
        if self.format is Format.BINARY and number % ONE == 0 and 1024 * ONE <= abs(number) <= _BINARY_CAP:
            number, power = number // ONE, 0
            while number % 1024 == 0:
                number, power = number // 1024, power + 1
            return f"{number}{_BINARY[power]}"
        exponent = -9
        while number % 1000 == 0:
            number, exponent = number // 1000, exponent + 3
        if exponent > 18 or (self.format is Format.EXPONENT and exponent != 0):
            return f"{number}e{exponent}"
        return f"{number}{_DECIMAL_SUFFIX[exponent]}"


def parse(text: str) -> Quantity:
    if len(text) > MAX_LENGTH:
        raise QuantityError(f"is longer than {MAX_LENGTH} characters")
    match = _GRAMMAR.fullmatch(text)
    if not match:
        raise QuantityError("is not a quantity")
    sign, whole, fraction, binary, exponent, decimal = match.groups()
    digits, scale = int(whole + fraction), 9 - len(fraction)
    if binary:
        digits, style = digits * 1024 ** _BINARY.index(binary), Format.BINARY
    elif exponent:
        if abs(int(exponent)) > MAX_EXPONENT:
            raise QuantityError(f"has an exponent beyond {MAX_EXPONENT}")
        scale, style = scale + int(exponent), Format.EXPONENT
    else:
        scale, style = scale + _DECIMAL[decimal], Format.DECIMAL
    size = digits * 10**scale if scale >= 0 else -(-digits // 10**-scale)  # rounds away from zero
    if binary:
        size = min(size, _BINARY_CAP)
        style = Format.DECIMAL if 0 < size < ONE else style
    return Quantity(-size if sign == "-" else size, style)


def from_json(value: Any) -> Quantity:
    """As Kubernetes decodes a JSON value: bare numbers pass, and spaces are trimmed."""
    if type(value) is str:
        return parse(value.strip())
    if type(value) is int and value.bit_length() > 4 * MAX_LENGTH:
        raise QuantityError(f"is longer than {MAX_LENGTH} characters")
    if type(value) in (int, float):
        return parse(repr(value))
    raise QuantityError("is not a quantity")


def nanos(value: Any) -> int | None:
    """The size of a JSON value, or None if it is not a quantity."""
    kind = type(value)
    if (kind is str and len(value) <= MAX_LENGTH) or kind is int or kind is float:
        return _nanos(value)
    return None


@lru_cache(maxsize=4096, typed=True)
def _nanos(value: str | float) -> int | None:
    count_work(1)
    try:
        return from_json(value).nanos
    except QuantityError:
        return None


def same(left: Any, right: Any) -> bool:
    """Whether two JSON values are equal, counting `1Gi` and `1024Mi` as equal."""
    size = nanos(left)
    return bool(left == right) if size is None else size == nanos(right)
