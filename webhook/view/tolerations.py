"""Which taints a pod tolerates, answered without comparing each toleration with each taint."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from sys import intern
from typing import NamedTuple

from webhook.fields import Object, as_text, brief
from webhook.view.node_sets import Ladder, ladder_of_texts, whole_number_in


class Taint(NamedTuple):
    key: str
    value: str
    effect: str

    @staticmethod
    def read(taint: Object) -> "Taint":
        return Taint(*(intern(as_text(taint.get(key))) for key in ("key", "value", "effect")))

    def __str__(self) -> str:
        return f"{brief(self.key)}{f'={brief(self.value)}' if self.value else ''}:{brief(self.effect)}"


class TaintGroup(NamedTuple):
    """Taints that differ only in value. No node has two of them."""

    key: str
    effect: str
    nodes: int
    by_value: dict[str, int]
    by_number: Ladder


def grouped(taints: Mapping[Taint, int]) -> list[TaintGroup]:
    values: dict[tuple[str, str, str | None], dict[str, int]] = defaultdict(dict)
    members: dict[tuple[str, str, str | None], int] = defaultdict(int)
    for (key, value, effect), nodes in taints.items():
        # A file may give a node two values, which the API server would refuse.
        group = key, effect, value if members[key, effect, None] & nodes else None
        values[group][value] = nodes
        members[group] |= nodes
    return [
        TaintGroup(*group[:2], members[group], each, ladder_of_texts(each)) for group, each in values.items()
    ]


class Tolerations:
    """A pod's, arranged so that each is read once, however many taints there are."""

    def __init__(self, tolerations: Iterable[Object]) -> None:
        # By key and effect, each of which is empty for any.
        self._any_value: set[tuple[str, str]] = set()
        self._values: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._above: dict[tuple[str, str], int] = {}
        self._below: dict[tuple[str, str], int] = {}
        for toleration in tolerations:
            self._add(toleration)

    def _add(self, toleration: Object) -> None:
        key, effect, operator = toleration.get("key"), toleration.get("effect"), toleration.get("operator")
        key = "" if key is None and operator == "Exists" else key
        if not isinstance(key, str) or not isinstance(effect, str | None):
            return
        scope = key, effect or ""
        if operator == "Exists":
            self._any_value.add(scope)
        elif operator not in ("Gt", "Lt"):
            self._values[scope].add(as_text(toleration.get("value")))
        elif (bound := whole_number_in(toleration.get("value"))) is not None:
            bounds, widest = (self._above, min) if operator == "Gt" else (self._below, max)
            bounds[scope] = widest(bound, bounds.get(scope, bound))

    def allow(self, taint: Taint) -> bool:
        if self._allow_any_value(taint.key, taint.effect):
            return True
        for scope in ((taint.key, taint.effect), (taint.key, "")):
            if taint.value in self._values.get(scope, ()):
                return True
            is_bounded = scope in self._above or scope in self._below
            number = whole_number_in(taint.value) if is_bounded else None
            if number is None:
                continue
            if number > self._above.get(scope, number) or number < self._below.get(scope, number):
                return True
        return False

    def among(self, group: TaintGroup) -> int:
        """The nodes whose taint of that group is tolerated."""
        if self._allow_any_value(group.key, group.effect):
            return group.nodes
        nodes = 0
        for scope in ((group.key, group.effect), (group.key, "")):
            for value in self._values.get(scope, ()):
                nodes |= group.by_value.get(value, 0)
            if scope in self._above:
                nodes |= group.by_number.at_least(self._above[scope] + 1)
            if scope in self._below:
                nodes |= group.by_number.below(self._below[scope])
        return nodes

    def _allow_any_value(self, key: str, effect: str) -> bool:
        return not self._any_value.isdisjoint(((key, effect), (key, ""), ("", effect), ("", "")))
