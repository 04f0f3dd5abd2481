"""ResourceSlices: the devices that each node can reach."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from sys import intern
from typing import Any, NamedTuple

import orjson

from webhook.fields import Object, as_int, as_map, as_text, get, maps_in
from webhook.resources import quantity
from webhook.view.device_classes import DRA_VERSIONS
from webhook.view.interning import interned
from webhook.view.node_index import NodeIndex
from webhook.view.source import Source

# An attribute with more values than this, such as a UUID, is left out, so that alike devices are one sort.
_MOST_VALUES = 32
# Past this many node selectors, the devices behind the others are taken to be on every node.
_MOST_SELECTORS = 32

# A node's name, or node selector terms as JSON. No terms is every node.
Reach = str | bytes
_EVERY_NODE = b"[]"


class Fact(NamedTuple):
    # "attributes" or "capacity".
    section: str
    domain: str
    name: str
    # "version" or "quantity" for those, whose values are text. Empty for the rest.
    type: str
    # None is a type that we do not know.
    value: str | int | bool | None


class Device(NamedTuple):
    driver: str
    facts: tuple[Fact, ...]
    # Any number of requests can have it at once.
    is_shareable: bool


class Slice(NamedTuple):
    pool: tuple[str, str]
    generation: int
    slices_in_pool: int
    reach: Reach
    devices: tuple[tuple[Reach, Device], ...]


class Supply:
    def __init__(self, slices: list[Slice]) -> None:
        current, self._unsure = _current(slices)
        devices = [entry for each in current for entry in each.devices]
        varied = _varied({fact for _, device in devices for fact in device.facts})
        # The names of the attributes that the sorts lack.
        self.left_out = {name for _, _, name in varied}
        numbers: dict[Device, int] = {}
        self._stocks: dict[Reach, Counter[int]] = defaultdict(Counter)
        for reach, device in devices:
            sort = device._replace(facts=tuple(fact for fact in device.facts if fact[:3] not in varied))
            self._stocks[reach][numbers.setdefault(sort, len(numbers))] += 1
        self.sorts = list(numbers)
        # For each selector, which sorts it selects.
        self.remembered: dict[str, list[bool | None]] = {}
        self._groups: tuple[NodeIndex | None, list[tuple[int, Counter[int]]]] = None, []

    def unsure_nodes(self, index: NodeIndex) -> int:
        """Those with a pool of which some slices have yet to be seen."""
        nodes = 0
        for reach in self._unsure:
            nodes |= _nodes_in(reach, index)
        return nodes

    def groups(self, index: NodeIndex) -> list[tuple[int, Counter[int]]]:
        """The sets of nodes that reach the same, each with how many devices of each sort."""
        # A review in another thread may have a newer index.
        last_index, groups = self._groups
        if last_index is not index:
            groups = self._group(index)
            self._groups = index, groups
        return groups

    def _group(self, index: NodeIndex) -> list[tuple[int, Counter[int]]]:
        alike: dict[frozenset[tuple[int, int]], int] = defaultdict(int)
        bare = index.everything
        for reach, stock in self._stocks.items():
            if isinstance(reach, str):
                nodes = _nodes_in(reach, index)
                alike[frozenset(stock.items())] |= nodes
                bare &= ~nodes
        groups = [(nodes, Counter(dict(stock))) for stock, nodes in [*alike.items(), (frozenset(), bare)]]
        selectors = [reach for reach in self._stocks if isinstance(reach, bytes)]
        for number, reach in enumerate(selectors):
            near = _nodes_in(reach if number < _MOST_SELECTORS else _EVERY_NODE, index)
            shared = self._stocks[reach]
            reaching = [(nodes & near, stock + shared) for nodes, stock in groups if nodes & near]
            groups = reaching + [(nodes & ~near, stock) for nodes, stock in groups if nodes & ~near]
        return [group for group in groups if group[0]]


def _nodes_in(reach: Reach, index: NodeIndex) -> int:
    if isinstance(reach, str):
        return index.named([reach])
    terms = orjson.loads(reach)
    nodes = 0 if terms else index.everything
    for term in terms:
        nodes |= index.matching(term)
    return nodes


def _current(slices: list[Slice]) -> tuple[list[Slice], set[Reach]]:
    """Those of each pool's newest generation, and what is in reach of a pool that lacks some."""
    pools: dict[tuple[str, str], list[Slice]] = defaultdict(list)
    for each in slices:
        pools[each.pool].append(each)
    current, unsure = [], set()
    for members in pools.values():
        newest = max(each.generation for each in members)
        members = [each for each in members if each.generation == newest]
        current += members
        if len(members) < members[0].slices_in_pool:
            unsure.add(members[0].reach)
    return current, unsure


def _varied(facts: set[Fact]) -> set[tuple[str, str, str]]:
    values = Counter(fact[:3] for fact in facts)
    return {key for key in values if values[key] > _MOST_VALUES} | {f[:3] for f in facts if f.value is None}


def _reach(fields: Object) -> Reach:
    terms = maps_in(get(fields, ("nodeSelector", "nodeSelectorTerms")))
    return intern(as_text(fields.get("nodeName"))) or orjson.dumps(terms, default=str)


def _facts(fields: Object, driver: str) -> Iterator[Fact]:
    for section in ("attributes", "capacity"):
        for key, given in as_map(fields.get(section)).items():
            domain, _, name = str(key).rpartition("/")
            yield interned(Fact(section, intern(domain or driver), intern(name), *_value(as_map(given))))


def _value(given: Object) -> tuple[str, Any]:
    if "value" in given:
        size = quantity.nanos(given["value"])
        return "quantity", None if size is None else str(size)
    if "version" in given:
        return "version", str(given["version"])
    found = (given.get(key) for key in ("string", "int", "bool"))
    return "", next((value for value in found if isinstance(value, str | int)), None)


def _slice(obj: Object) -> Slice:
    spec = as_map(obj.get("spec"))
    driver, pool, reach = intern(as_text(spec.get("driver"))), as_map(spec.get("pool")), _reach(spec)
    devices = []
    for entry in maps_in(spec.get("devices")):
        # In v1beta1 all but the name is under `basic`.
        fields = as_map(entry.get("basic")) or entry
        device = Device(driver, tuple(_facts(fields, driver)), fields.get("allowMultipleAllocations") is True)
        devices.append((_reach(fields) if spec.get("perDeviceNodeSelection") else reach, device))
    generation, count = (as_int(pool.get(key)) or 0 for key in ("generation", "resourceSliceCount"))
    return Slice((driver, as_text(pool.get("name"))), generation, count, reach, tuple(devices))


DEVICE_SLICES = Source(
    "resource.k8s.io",
    DRA_VERSIONS,
    "ResourceSlice",
    "resourceslices",
    keep=_slice,
    build=lambda items: Supply(list(items.values())),
    fields=("spec",),
)
