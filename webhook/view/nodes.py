"""Which nodes could hold a pod, answered without visiting each node.

A set of nodes is an integer with one bit per node, so a selector costs a few bitwise operations.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from sys import intern
from typing import NamedTuple

from webhook._pacing import count_work
from webhook.fields import Object, as_list, as_map, as_text, brief, get, maps_in
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE

# Within a pod spec.
REQUIRED_AFFINITY = (
    "affinity",
    "nodeAffinity",
    "requiredDuringSchedulingIgnoredDuringExecution",
    "nodeSelectorTerms",
)
_REMEMBERED_ANSWERS = 512


class Taint(NamedTuple):
    key: str
    value: str
    effect: str

    @staticmethod
    def read(taint: Object) -> "Taint":
        return Taint(*(intern(as_text(taint.get(key))) for key in ("key", "value", "effect")))

    def __str__(self) -> str:
        return f"{brief(self.key)}{f'={brief(self.value)}' if self.value else ''}:{brief(self.effect)}"


class Node(NamedTuple):
    name: str
    # Keys and values apart, since most nodes have the same keys and can share one tuple of them.
    label_keys: tuple[str, ...]
    label_values: tuple[str, ...]
    taints: tuple[Taint, ...]
    allocatable: Amounts
    # The scheduler that shares out its cards, and the MiB of each.
    cards: tuple[str, tuple[int, ...]] | None = None


class NodeIndex:
    def __init__(self, nodes: Iterable[Node]) -> None:
        self._allocatable: list[Amounts] = []
        self._position: dict[str, int] = {}
        self._labels: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        self._with_label: dict[str, int] = defaultdict(int)
        self._taints: dict[Taint, int] = defaultdict(int)
        self._cards: dict[tuple[str, tuple[int, ...]], int] = defaultdict(int)
        sizes: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for position, node in enumerate(nodes):
            bit = 1 << position
            self._allocatable.append(node.allocatable)
            self._position[node.name] = position
            for key, value in zip(node.label_keys, node.label_values, strict=True):
                self._labels[key][value] |= bit
                self._with_label[key] |= bit
            if node.cards:
                self._cards[node.cards] |= bit
            for taint in node.taints:
                self._taints[taint] |= bit
            for name, size in node.allocatable.items():
                sizes[name][size] |= bit
        self.everything = (1 << len(self._allocatable)) - 1
        self._ladders = {name: _ladder(by_size) for name, by_size in sizes.items()}
        self._answers: dict[object, int] = {}

    def __len__(self) -> int:
        return len(self._allocatable)

    def allowing(self, placement: Object) -> int:
        """The nodes that a pod spec's name, selector, required affinity and tolerations allow."""
        nodes = self.everything
        if name := as_text(placement.get("nodeName")):
            nodes &= self.named([name])
        for key, value in as_map(placement.get("nodeSelector")).items():
            nodes &= self.labelled(key, [value])
        if terms := maps_in(get(placement, REQUIRED_AFFINITY)):
            matching = 0
            for term in terms:
                matching |= self.matching(term)
            nodes &= matching
        tolerations = maps_in(placement.get("tolerations"))
        for taint, tainted in self._taints.items():
            if tainted & nodes and not any(tolerates(toleration, taint) for toleration in tolerations):
                nodes &= ~tainted
        return nodes

    def label_keys(self) -> list[str]:
        return list(self._labels)

    def values_of(self, key: str, nodes: int) -> list[str]:
        """The values that `nodes` have for a label."""
        return [value for value, having in self._labels.get(key, {}).items() if having & nodes]

    def by_value(self, key: str) -> Mapping[str, int]:
        return self._labels.get(key, {})

    def names(self) -> list[str]:
        return list(self._position)

    def allocatable_of(self, nodes: int) -> dict[str, Amounts]:
        """By name. This visits each node, so it is not for a review."""
        return {name: self._allocatable[at] for name, at in self._position.items() if nodes >> at & 1}

    def resources(self) -> list[str]:
        return [name for name in self._ladders if self.having(name, 1)]

    def tainted(self) -> Mapping[Taint, int]:
        return self._taints

    def cards(self) -> Mapping[tuple[str, tuple[int, ...]], int]:
        return self._cards

    def most(self, nodes: int, name: str) -> int:
        """The most of a resource that any of `nodes` has."""
        sizes, at_least = self._ladders.get(name) or ([], [0])
        reached = bisect_left(range(len(sizes)), True, key=lambda step: not at_least[step] & nodes)
        return sizes[reached - 1] if reached else 0

    def having(self, name: str, size: int) -> int:
        """The nodes that have at least `size` of a resource."""
        sizes, nodes = self._ladders.get(name) or ([], [0])
        return nodes[bisect_left(sizes, size)]

    def room_for(self, nodes: int, requests: Amounts, wanted: int) -> int:
        """How many such pods `nodes` could hold, up to `wanted`. Each node must hold at least one."""
        if nodes.bit_count() >= wanted:
            return wanted
        return min(wanted, self._remembered(nodes, tuple(sorted(requests.items()))))

    def total(self, nodes: int, name: str) -> int:
        return self._remembered(nodes, name)

    def _remembered(self, nodes: int, question: str | tuple[tuple[str, int], ...]) -> int:
        """The two sums that do visit nodes, worked out once for each set of nodes and question."""
        answer = self._answers.get((nodes, question))
        if answer is None:
            count_work(len(self))
            if len(self._answers) >= _REMEMBERED_ANSWERS:
                self._answers.clear()
            if isinstance(question, str):
                answer = sum(has.get(question, 0) for has in self._each(nodes))
            else:
                answer = sum(_pods_on(has, question) for has in self._each(nodes))
            self._answers[nodes, question] = answer
        return answer

    def _each(self, nodes: int) -> Iterator[Amounts]:
        return (has for has, bit in zip(self._allocatable, f"{nodes:b}"[::-1], strict=False) if bit == "1")

    def named(self, names: list[object]) -> int:
        return sum({1 << self._position[name] for name in map(as_text, names) if name in self._position})

    def labelled(self, key: str, values: Iterable[object]) -> int:
        by_value, nodes = self._labels.get(key, {}), 0
        for value in values:
            nodes |= by_value.get(as_text(value), 0)
        return nodes

    def matching(self, term: Object) -> int:
        expressions, fields = maps_in(term.get("matchExpressions")), maps_in(term.get("matchFields"))
        nodes = self.everything if expressions or fields else 0
        for expression in expressions:
            nodes &= self.satisfying(expression)
        for expression in fields:
            named = self.named(as_list(expression.get("values")))
            nodes &= ~named if expression.get("operator") == "NotIn" else named
        return nodes

    def satisfying(self, expression: Object) -> int:
        key, values = as_text(expression.get("key")), as_list(expression.get("values"))
        match expression.get("operator"):
            case "In":
                return self.labelled(key, values)
            case "NotIn":
                return ~self.labelled(key, values)
            case "Exists":
                return self._with_label.get(key, 0)
            case "DoesNotExist":
                return ~self._with_label.get(key, 0)
            case "Gt" | "Lt" as operator if values and (bound := whole_number_in(values[0])) is not None:
                sign = 1 if operator == "Gt" else -1
                numbers = ((text, whole_number_in(text)) for text in self._labels.get(key, {}))
                return self.labelled(key, [t for t, n in numbers if n is not None and (n - bound) * sign > 0])
        return 0


def _ladder(by_size: dict[int, int]) -> tuple[list[int], list[int]]:
    """Sizes in rising order, and for each the nodes that have at least that much."""
    sizes, at_least = sorted(by_size), [0]
    for size in reversed(sizes):
        at_least.append(at_least[-1] | by_size[size])
    return sizes, at_least[::-1]


def _pods_on(allocatable: Amounts, requests: tuple[tuple[str, int], ...]) -> int:
    slots = allocatable.get("pods", 2**31 * ONE) // ONE
    return min([slots, *(allocatable.get(name, 0) // size for name, size in requests)])


def whole_number_in(text: object) -> int | None:
    try:
        return int(as_text(text))
    except ValueError:
        return None


def tolerates(toleration: Object, taint: Taint) -> bool:
    if toleration.get("effect") not in (None, "", taint.effect):
        return False
    if toleration.get("operator") == "Exists":
        return toleration.get("key") in (None, "", taint.key)
    if toleration.get("key") != taint.key:
        return False
    if toleration.get("operator") in ("Gt", "Lt"):
        number, bound = whole_number_in(taint.value), whole_number_in(toleration.get("value"))
        if number is None or bound is None:
            return False
        return number > bound if toleration["operator"] == "Gt" else number < bound
    return as_text(toleration.get("value")) == taint.value
