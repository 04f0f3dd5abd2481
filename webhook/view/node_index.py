"""Which nodes could hold a pod, answered without visiting each node.

A set of nodes is an integer with one bit per node, so a selector costs a few bitwise operations.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from webhook.fields import Object, as_list, as_map, as_text, get, maps_in
from webhook.pacing import count_work
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view.node_sets import Ladder, ladder_of_texts, summands, whole_number_in
from webhook.view.tolerations import Taint, Tolerations, grouped

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
# Within a pod spec.
REQUIRED_AFFINITY = ("affinity", "nodeAffinity", _REQUIRED, "nodeSelectorTerms")
_NO_LADDER = Ladder({})
# For a node that does not say how many pods it takes.
_MOST_PODS = 2**31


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
        self._ladders = {name: Ladder(by_size) for name, by_size in sizes.items()}
        unstated = self.everything & ~self.having("pods", 0)
        slots = dict(sizes.get("pods", {}))
        slots[_MOST_PODS * ONE] = slots.get(_MOST_PODS * ONE, 0) | unstated
        self._slots = Ladder(slots)
        self._taint_groups = grouped(self._taints)
        # Reviews share these two. An entry is stored whole, and only for a name that some node has.
        self._label_ladders: dict[str, Ladder] = {}
        self._summands: dict[str, dict[int, int]] = {}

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
        return nodes & ~self.barred(Tolerations(maps_in(placement.get("tolerations"))))

    def barred(self, tolerations: Tolerations, effects: Collection[str] | None = None) -> int:
        """The nodes with a taint that is not tolerated, and that has one of these effects, or any."""
        nodes = 0
        for group in self._taint_groups:
            if effects is None or group.effect in effects:
                nodes |= group.nodes & ~tolerations.among(group)
        return nodes

    def has_taints(self, nodes: int) -> bool:
        return any(group.nodes & nodes for group in self._taint_groups)

    def label_keys(self) -> list[str]:
        return list(self._labels)

    def values_of(self, key: str, nodes: int) -> list[str]:
        """The values that `nodes` have for a label."""
        by_value = self._labels.get(key, {})
        count_work(len(by_value))
        return [value for value, having in by_value.items() if having & nodes]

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
        return self._ladders.get(name, _NO_LADDER).most(nodes)

    def having(self, name: str, size: int) -> int:
        """The nodes that have at least `size` of a resource."""
        return self._ladders.get(name, _NO_LADDER).at_least(size)

    def room_for(self, nodes: int, requests: Amounts, wanted: int) -> int:
        """How many such pods `nodes` could hold, up to `wanted`. Each node must hold at least one."""
        if nodes.bit_count() >= wanted:
            return wanted
        needs = [(self._ladders.get(name, _NO_LADDER), size) for name, size in requests.items()]
        needs.append((self._slots, ONE))
        # Every node that is left gets pods until one is full, so nodes that hold as many take one round.
        room = on_each = 0
        while room < wanted:
            count_work(len(needs))
            for ladder, size in needs:
                nodes &= ladder.at_least(size * (on_each + 1))
            if not nodes:
                return room
            filled = min([ladder.least(nodes) // size for ladder, size in needs])
            room, on_each = room + (filled - on_each) * nodes.bit_count(), filled
        return wanted

    def total(self, nodes: int, name: str) -> int:
        if name not in self._ladders:
            return 0
        if name not in self._summands:
            self._summands[name] = summands([has.get(name, 0) for has in self._allocatable])
        return sum([(having & nodes).bit_count() * size for having, size in self._summands[name].items()])

    def named(self, names: list[object]) -> int:
        nodes = 0
        for name in map(as_text, names):
            if name in self._position:
                nodes |= 1 << self._position[name]
        return nodes

    def labelled(self, key: str, values: Iterable[object]) -> int:
        by_value, nodes = self._labels.get(key, {}), 0
        for value in values:
            nodes |= by_value.get(as_text(value), 0)
        return nodes

    def matching(self, term: Object) -> int:
        count_work(1)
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
                ladder = self._ladder_of_label(key)
                return ladder.at_least(bound + 1) if operator == "Gt" else ladder.below(bound)
        return 0

    def _ladder_of_label(self, key: str) -> Ladder:
        if key in self._labels and key not in self._label_ladders:
            self._label_ladders[key] = ladder_of_texts(self._labels[key])
        return self._label_ladders.get(key, _NO_LADDER)
