"""Arithmetic on lists of resources: name to nano-units."""

from functools import lru_cache
from typing import Any, Final

from webhook.pacing import count_work
from webhook.resources import names, quantity
from webhook.resources.quantity import MAX_LENGTH, MILLI, Format, Quantity

Amounts = dict[str, int]

# To count the work on fewer entries would cost as much as the work.
_USUAL: Final = 8


def read(resource_list: Any) -> Amounts:
    """The entries that are quantities and not negative, rounded up to milli-units as a Pod's are."""
    found: Amounts = {}
    if type(resource_list) is dict:
        if len(resource_list) > _USUAL:
            count_work(len(resource_list))
        for name, value in resource_list.items():
            is_short_text = type(value) is str and len(value) <= MAX_LENGTH
            size = _size_of_text(value) if is_short_text else _size_of(value)
            if size is not None:
                found[name] = size
    return found


def _size_of(value: Any) -> int | None:
    size = quantity.nanos(value)
    return None if size is None or size < 0 else size + -size % MILLI


_size_of_text = lru_cache(maxsize=4096)(_size_of)


def add_to(total: Amounts, more: Amounts, times: int = 1) -> None:
    if len(more) > _USUAL:
        count_work(len(more))
    if not total and times == 1:
        total.update(more)
        return
    for name, size in more.items():
        total[name] = total.get(name, 0) + size * times


def raise_to(total: Amounts, floor: Amounts) -> None:
    for name, size in floor.items():
        if size > total.get(name, -1):
            total[name] = size


def spell(name: str, size: int) -> str:
    """One spelling per value, whatever was added up to reach it: bytes take the shorter of Gi and G."""
    return _spell(size, names.is_bytes(name))


@lru_cache(maxsize=4096)
def _spell(size: int, is_bytes: bool) -> str:
    decimal = str(Quantity(size))
    return min(str(Quantity(size, Format.BINARY)), decimal, key=len) if is_bytes else decimal


def spell_all(amounts: Amounts) -> dict[str, str]:
    spelled = {}
    for name in sorted(amounts):
        count_work(1)
        spelled[name] = _spell(amounts[name], names.is_bytes(name))
    return spelled
