"""Evaluates DRA's selectors, which are CEL. What cannot be decided, or would cost too much, may match."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from webhook.fields import Object
from webhook.pacing import count_work
from webhook.resources import quantity
from webhook.view.device_slices import Device, Supply

# What one review may spend. A selector costs its length, and a little more, for each sort of device.
MOST_COST, _BASE_COST = 200_000, 100
_LONGEST, _MOST_BINDINGS, _MOST_REMEMBERED = 2048, 3, 256
_TEXT = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)\"""")
_LOOP = re.compile(r"\.\s*(?:all|exists|exists_one|filter)\s*\(")
# The library bounds only loops. With none of these, no value can outgrow the selector's own text.
_GROWS = re.compile(
    r"""[+{/]|'''|\"\"\"|\b[rR]''|\.\s*(?:map|optMap|optFlatMap)\s*\(|(?<![\w\])'])\[[^\]]*[A-Za-z_\[]"""
)
_LISTS_DOMAINS = re.compile(r"device\s*\.\s*(?:attributes|capacity)\b(?!\s*\['')")
_VERSION = re.compile(r"(\d{1,18})\.(\d{1,18})\.(\d{1,18})")


class Selecting:
    """For one review."""

    def __init__(self, supply: Supply) -> None:
        self._supply, self._left = supply, MOST_COST
        self._found: dict[str, list[bool | None]] = {}

    def sorts_for(self, selectors: tuple[str, ...]) -> tuple[frozenset[int], bool]:
        """The sorts of device that may pass them all, and whether each of those is known to."""
        for selector in selectors:
            if selector not in self._found:
                self._found[selector] = self._verdicts(selector)
        columns = [self._found[selector] for selector in selectors]
        sorts = [n for n in range(len(self._supply.sorts)) if all(each[n] is not False for each in columns)]
        return frozenset(sorts), all(each[n] for each in columns for n in sorts)

    def _verdicts(self, selector: str) -> list[bool | None]:
        supply = self._supply
        # What is remembered costs the same, so that an answer does not depend on earlier reviews.
        cost = _cost(selector, supply.left_out)
        if cost is None or cost * len(supply.sorts) > self._left:
            return [None] * len(supply.sorts)
        self._left -= cost * len(supply.sorts)
        # Another review may clear it at any moment.
        verdicts = supply.remembered.get(selector)
        if verdicts is None:
            verdicts = _evaluate(selector, supply.sorts)
            if len(supply.remembered) > _MOST_REMEMBERED:
                supply.remembered.clear()
            supply.remembered[selector] = verdicts
        return verdicts


def _cost(selector: str, left_out: set[str]) -> int | None:
    """None if it is not to be evaluated."""
    if len(selector) > _LONGEST or not left_out.isdisjoint(re.findall(r"\w+", selector)):
        return None
    code, loops = _TEXT.sub("''", selector), len(_LOOP.findall(selector))
    if _GROWS.search(code) or loops > 1 or code.count("bind") > _MOST_BINDINGS:
        return None
    # We add empty domains to a device, and may have left attributes out, so its keys are not the real ones.
    if _LISTS_DOMAINS.search(code) or (left_out and (loops or "size" in code)):
        return None
    # A counted repetition in a pattern compiles to as many as a thousand steps.
    once = _BASE_COST + len(selector) + 1000 * selector.count("{")
    return once * max(code.count(",") + 1, 32) // 8 if loops else once


def _evaluate(selector: str, sorts: list[Device]) -> list[bool | None]:
    try:
        program = _environment().compile(selector) if sorts else None
    except (RuntimeError, TypeError):
        return [None] * len(sorts)
    # To Kubernetes, a domain that a device does not have is an empty map.
    domains = [single or double for single, double in _TEXT.findall(selector)]
    return [_verdict(program, _as_input(device, domains)) for device in sorts]


def _verdict(program: Any, device: Object) -> bool | None:
    count_work(50)
    try:
        result = program.eval(data={"device": device}).plain_value()
    except RuntimeError:
        return None
    if isinstance(result, bool):
        return result
    # Kubernetes allocates no device that lacks an attribute that is read. Any other error may be ours.
    missing = re.fullmatch(r'NOT_FOUND: Key not found in map : "(\w+)"', str(result))
    return False if missing else None


def _as_input(device: Device, domains: list[str]) -> Object:
    found: Object = {section: {domain: {} for domain in domains} for section in ("attributes", "capacity")}
    for fact in device.facts:
        value = {fact.type: fact.value} if fact.type else fact.value
        found[fact.section].setdefault(fact.domain, {})[fact.name] = value
    return found | {"driver": device.driver, "allowMultipleAllocations": device.is_shareable}


def _order(value: Object) -> tuple[int, ...]:
    """Raises for a version with a suffix, which leaves the selector undecided."""
    if "quantity" in value:
        return (int(value["quantity"]),)
    if match := _VERSION.fullmatch(value["version"]):
        return tuple(map(int, match.groups()))
    raise ValueError("not a plain version")


def _compare(one: Object, other: Object) -> int:
    if one.keys() != other.keys():
        raise ValueError("not of one type")
    return (_order(one) > _order(other)) - (_order(one) < _order(other))


@cache
def _environment() -> Any:
    # It takes a fifth of a second and 15 MB, which a cluster without DRA is spared.
    from cel_expr_python import cel
    from cel_expr_python.ext import ext_bindings, ext_optional

    text, number, flag, tagged = cel.Type.STRING, cel.Type.INT, cel.Type.BOOL, cel.Type.MAP

    def declare(name: str, takes: list[Any], gives: Any, run: Callable[..., Any]) -> Any:
        is_member = name not in ("quantity", "semver")
        overload = cel.Overload(name, return_type=gives, parameters=takes, is_member=is_member, impl=run)
        return cel.FunctionDecl(name, [overload])

    functions = [
        declare("quantity", [text], tagged, lambda s: {"quantity": str(quantity.parse(s).nanos)}),
        declare("semver", [text], tagged, lambda s: {"version": s}),
        declare("compareTo", [tagged, tagged], number, _compare),
        declare("isGreaterThan", [tagged, tagged], flag, lambda one, other: _compare(one, other) > 0),
        declare("isLessThan", [tagged, tagged], flag, lambda one, other: _compare(one, other) < 0),
        declare("major", [tagged], number, lambda version: _order(version)[0]),
        declare("minor", [tagged], number, lambda version: _order(version)[1]),
        declare("patch", [tagged], number, lambda version: _order(version)[2]),
        declare("lowerAscii", [text], text, lambda s: s.encode().lower().decode()),
        declare("upperAscii", [text], text, lambda s: s.encode().upper().decode()),
    ]
    extensions = [ext_bindings.ExtBindings(), ext_optional.ExtOptional()]
    return cel.NewEnv(variables={"device": cel.Type.DYN}, extensions=extensions, functions=functions)
