"""Whether the devices that one node reaches could meet all of a pod's claims. Where unsure, they could."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from webhook.pacing import count_work
from webhook.view.device_claims import MOST_DEVICES, Ask, DeviceClaim
from webhook.view.device_classes import DeviceClasses
from webhook.view.device_selectors import Selecting
from webhook.view.device_slices import Supply

# Every subset of this many requests is tried. Of more, only each alone and all together.
_FEW = 5
# For one review. Past it, everything fits.
_MOST_STEPS = 20_000


class Demand(NamedTuple):
    number: int
    sorts: frozenset[int]


class Allocating:
    def __init__(self, supply: Supply, classes: DeviceClasses) -> None:
        self._supply, self._classes, self._selecting = supply, classes, Selecting(supply)
        self._selected: dict[Ask, tuple[frozenset[int], bool]] = {}
        self._steps = 0

    def matching(self, ask: Ask, stock: Counter[int]) -> int:
        return self._held(self._sorts_for(ask)[0], stock)

    def can_meet(self, claims: list[DeviceClaim], stock: Counter[int]) -> bool:
        ways = [self._ways(claim, stock) for claim in claims]
        for choice in product(*ways):
            if self._is_spent(1) or self._can_share([each for way in choice for each in way], stock):
                return True
        return self._is_spent(0)

    def most_pods(self, claims: list[DeviceClaim], stock: Counter[int], wanted: int) -> int:
        """An upper bound on how many pods with these claims one such node could serve."""
        alone = [asks for claim in claims for asks in claim.requests if not any(ask.is_admin for ask in asks)]
        room = [sum(self.matching(ask, stock) // (ask.number or 1) for ask in asks) for asks in alone]
        return min([wanted, *room])

    def _is_spent(self, steps: int) -> bool:
        self._steps += steps
        return self._steps > _MOST_STEPS

    def _sorts_for(self, ask: Ask) -> tuple[frozenset[int], bool]:
        if ask not in self._selected:
            of_class = self._classes.selectors.get(ask.device_class)
            if self._is_spent(len(self._supply.sorts) * (1 + len(ask.selectors)) // 16):
                return frozenset(range(len(self._supply.sorts))), False
            sorts, is_exact = self._selecting.sorts_for((of_class or ()) + ask.selectors)
            self._selected[ask] = sorts, is_exact and of_class is not None
        return self._selected[ask]

    def _held(self, sorts: frozenset[int], stock: Counter[int]) -> int:
        count_work(1 + len(stock))
        return sum(2**31 if self._supply.sorts[n].is_shareable else stock[n] for n in stock if n in sorts)

    def _ways(self, claim: DeviceClaim, stock: Counter[int]) -> list[list[Demand]]:
        """One for each choice among its alternatives, and of a value for each attribute that must agree."""
        if self._is_spent(prod(map(len, claim.requests)) * len(claim.requests)):
            return []
        found = []
        for asks in product(*claim.requests):
            demands = [self._demand(ask, stock) for ask in asks]
            if sum(each.number for each in demands) > MOST_DEVICES:
                continue
            for narrowed in self._agreeing(claim, asks, demands, stock):
                # One that takes devices from no one need only find them.
                if all(self._held(each.sorts, stock) >= each.number for each in narrowed):
                    found.append([each for each, ask in zip(narrowed, asks, strict=True) if not ask.is_admin])
        return found

    def _demand(self, ask: Ask, stock: Counter[int]) -> Demand:
        sorts, is_exact = self._sorts_for(ask)
        if ask.number is not None:
            return Demand(ask.number, sorts)
        return Demand(max(sum(stock[n] for n in sorts), 1) if is_exact else 1, sorts)

    def _agreeing(
        self, claim: DeviceClaim, asks: tuple[Ask, ...], demands: list[Demand], stock: Counter[int]
    ) -> Iterator[list[Demand]]:
        known = [rule for rule in claim.alike if rule.attribute.split("/")[-1] not in self._supply.left_out]
        rules = [rule for rule in known if any(map(rule.binds, asks))]
        choices = [self._by_value(rule.attribute, stock) for rule in rules]
        if self._is_spent(prod(map(len, choices)) * len(asks)):
            return
        for choice in product(*choices):
            narrowed = []
            for ask, (count, sorts) in zip(asks, demands, strict=True):
                agreeing = [same for rule, same in zip(rules, choice, strict=True) if rule.binds(ask)]
                narrowed.append(Demand(count, sorts.intersection(*agreeing)))
            yield narrowed

    def _by_value(self, attribute: str, stock: Counter[int]) -> list[set[int]]:
        domain, _, name = attribute.rpartition("/")
        found: dict[object, set[int]] = {}
        for number in stock:
            for fact in self._supply.sorts[number].facts:
                if fact[:3] == ("attributes", domain, name):
                    found.setdefault(fact[3:], set()).add(number)
        return list(found.values())

    def _can_share(self, demands: list[Demand], stock: Counter[int]) -> bool:
        """By Hall's theorem they can, unless some of them need more than all that those may have."""
        sizes = range(2, len(demands) + 1) if len(demands) <= _FEW else [len(demands)]
        for some in (some for size in sizes for some in combinations(demands, size)):
            self._steps += len(some)
            sorts = frozenset[int]().union(*(each.sorts for each in some))
            if sum(each.number for each in some) > self._held(sorts, stock):
                return False
        return True
