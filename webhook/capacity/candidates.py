"""The nodes, present and to come, that are left for a pod."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from webhook.fields import Object, maps_in
from webhook.kinds.context import Context
from webhook.pacing import count_work
from webhook.resources import names
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view.karpenter import NODE_POOLS
from webhook.view.node_index import NodeIndex
from webhook.view.nodes import NODES
from webhook.view.pools import Pool
from webhook.view.tolerations import Taint, Tolerations

_INSTANCE_TYPE = "node.kubernetes.io/instance-type"
_GPU_COUNT = "karpenter.k8s.aws/instance-gpu-count"
# Within one of EC2's families a type grows with this number.
_EC2_TYPE = re.compile(r"([\w-]+)\.(\d{0,3})xlarge")
_EC2_WITHOUT_DEVICES = re.compile(r"[cimrt]\d[\w-]*\.")
# Each term of an affinity makes one part of a pool. Past this many, the whole pool is taken to match.
_MOST_PARTS = 16
_FEW_EXPRESSIONS = 16


class Candidates(NamedTuple):
    known: NodeIndex
    nodes: int
    # A pool stands here once for each part of it that matches.
    pools: tuple[Pool, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.nodes or self.pools)

    def meeting_first_of(self, expressions: list[Object]) -> tuple["Candidates", int]:
        """Those that meet as many of the first as any does, and how many that is."""
        # A step copies each pool's labels, so a long list is taken in a few steps.
        left, met, step = self, 0, len(expressions) if len(expressions) > _FEW_EXPRESSIONS else 1
        while step and met < len(expressions):
            some = expressions[met : met + step]
            after = left.matching([{"matchExpressions": some}])
            if after.is_empty:
                step //= 2
            else:
                left, met = after, met + len(some)
        return left, met

    def labelled(self, key: str, value: object) -> "Candidates":
        if self.pools:
            return self.matching([{"matchExpressions": [has_label(key, value)]}])
        return Candidates(self.known, self.nodes & self.known.labelled(key, (value,)))

    def holding(self, requests: Amounts) -> "Candidates":
        nodes, pools = self.nodes, Candidates(self.known, 0, self.pools)
        for name, size in requests.items():
            nodes &= self.known.having(name, size)
            pools = pools.having(name, size) if pools.pools else pools
        return Candidates(self.known, nodes, pools.pools)

    def matching(self, terms: list[Object]) -> "Candidates":
        """Those for which some node selector term holds."""
        nodes = 0
        for term in terms:
            nodes |= self.known.matching(term)
        if not self.pools:
            return Candidates(self.known, self.nodes & nodes)
        by_labels = [maps_in(term.get("matchExpressions")) for term in terms if not _names_a_node(term)]
        most = _MOST_PARTS * min(len(self.pools), _MOST_PARTS)
        parts = tuple(islice(_parts(self.pools, by_labels), most + 1))
        return Candidates(self.known, self.nodes & nodes, self.pools if len(parts) > most else parts)

    def having(self, name: str, size: int) -> "Candidates":
        count_work(1 + len(self.pools))
        pools = [pool for pool in self.pools if size <= min(self._sizes(pool, name), default=size)]
        return Candidates(self.known, self.nodes & self.known.having(name, size), tuple(pools))

    @property
    def has_taints(self) -> bool:
        return self.known.has_taints(self.nodes) or any(pool.taints for pool in self.pools)

    def tolerated(self, tolerations: Tolerations, effects: tuple[str, ...]) -> "Candidates":
        """Only taints with one of these effects count."""
        pools = [
            pool
            for pool in self.pools
            if all(taint.effect not in effects or tolerations.allow(taint) for taint in pool.taints)
        ]
        return Candidates(self.known, self.nodes & ~self.known.barred(tolerations, effects), tuple(pools))

    def taints(self) -> dict[Taint, int]:
        """With how many of the nodes and pools have each."""
        count_work(len(self.known.tainted()))
        on_nodes = self.known.tainted().items()
        found = {taint: count for taint, on in on_nodes if (count := (on & self.nodes).bit_count())}
        for pool in self.pools:
            for taint in pool.taints:
                found[taint] = found.get(taint, 0) + 1
        return found

    def values_of(self, key: str) -> set[str]:
        of_nodes = self.known.values_of(key, self.nodes)
        return {*of_nodes, *(value for pool in self.pools for value in pool.values_of(key).listed)}

    def most(self, name: str) -> int:
        """Of a resource, on one node. Only for one that no pool has without limit."""
        return max([self.known.most(self.nodes, name), *(min(self._sizes(p, name)) for p in self.pools)])

    def room_for(self, requests: Amounts, wanted: int, one_a_node: bool = False) -> int:
        """How many such pods they could hold, up to `wanted`. Each must be able to hold one."""

        def on(nodes: int) -> int:
            return nodes.bit_count() if one_a_node else self.known.room_for(nodes, requests, wanted)

        room, others = 0, self.nodes
        for pool in _whole(self.pools):
            bounds = [wanted, *_times_over(pool.limits, requests)]
            each = _times_over(pool.allocatable, requests)
            each += [pool.allocatable["pods"] // ONE] if "pods" in pool.allocatable else []
            if pool.max_nodes is not None and (one_a_node or each):
                bounds.append(pool.max_nodes * (1 if one_a_node else min(each)))
            members = others & self._members(pool)
            room, others = room + max(min(bounds), on(members)), others & ~members
        return min(room + on(others), wanted)

    def total(self, name: str) -> int | None:
        """None if a pool has no limit to it."""
        count_work(1 + len(self.pools))
        total, others = 0, self.nodes
        for pool in _whole(self.pools):
            bounds = [pool.limits[name]] if name in pool.limits else []
            if name in pool.allocatable and (pool.max_nodes is not None or not pool.allocatable[name]):
                bounds.append((pool.max_nodes or 0) * pool.allocatable[name])
            if not bounds:
                return None
            members = others & self._members(pool)
            total, others = total + max(min(bounds), self.known.total(members, name)), others & ~members
        return total + self.known.total(others, name)

    def _members(self, pool: Pool) -> int:
        nodes = self.known.everything if pool.members else 0
        for key, value in pool.members.items():
            nodes &= self.known.labelled(key, [value])
        return nodes

    def _sizes(self, pool: Pool, name: str) -> list[int]:
        """Every bound that is known on how much of a resource one node of the pool has."""
        sizes = [stated[name] for stated in (pool.allocatable, pool.limits) if name in stated]
        if name == "nvidia.com/gpu" and (count := _most_of(pool, _GPU_COUNT)) is not None:
            sizes.append(count * ONE)
        if name not in pool.allocatable and (seen := self._most_seen(pool, name)) is not None:
            sizes.append(seen)
        return sizes

    def _most_seen(self, pool: Pool, name: str) -> int | None:
        """A pool does not say how large its nodes are. Nodes of the largest types that it lists do."""
        if not (name in ("cpu", "memory") or names.is_accelerator(name)):
            return None
        if not (types := pool.values_of(_INSTANCE_TYPE).listed):
            return None
        seen = [each for each in types if self.known.labelled(_INSTANCE_TYPE, [each])]
        if not all(any(_is_no_larger(each, other) for other in seen) for each in types):
            return None
        most = self.known.most(self.known.labelled(_INSTANCE_TYPE, seen), name)
        # A new node lists no device until its plugin has started.
        return most if most or all(map(_EC2_WITHOUT_DEVICES.match, types)) else None


def has_label(key: str, value: object) -> Object:
    return {"key": key, "operator": "In", "values": [value]}


def all_nodes(context: Context) -> Candidates:
    index, pools = context.view[NODES], (*context.settings.node_pools, *context.view[NODE_POOLS])
    return Candidates(index, index.everything, tuple(pool for pool in pools if pool.max_nodes != 0))


def union(several: list[Candidates]) -> Candidates:
    nodes = 0
    for each in several:
        nodes |= each.nodes
    return Candidates(several[0].known, nodes, tuple(pool for each in several for pool in each.pools))


def _parts(pools: tuple[Pool, ...], alternatives: list[list[Object]]) -> Iterator[Pool]:
    for pool in pools:
        for expressions in alternatives:
            if (part := pool.narrowed(expressions)) is not None:
                yield part


def _names_a_node(term: Object) -> bool:
    """Or is empty, and so matches none."""
    fields = maps_in(term.get("matchFields"))
    is_empty = not (fields or term.get("matchExpressions"))
    return is_empty or any(each.get("operator") == "In" for each in fields)


def _times_over(room: Amounts, requests: Amounts) -> list[int]:
    """How often each request fits, of those for which the room is stated."""
    return [room[name] // size for name, size in requests.items() if name in room]


def _whole(parts: Iterable[Pool]) -> list[Pool]:
    """Each pool once. Its parts share all but their labels."""
    return list({id(part.members): part for part in parts}.values())


def _most_of(pool: Pool, key: str) -> int | None:
    values = pool.labels.get(key)
    if values is None or not values.listed or not all(each.isdecimal() for each in values.listed):
        return None
    return max(int(each[:9]) for each in values.listed)


def _is_no_larger(one: str, other: str) -> bool:
    first, second = _EC2_TYPE.fullmatch(one), _EC2_TYPE.fullmatch(other)
    if first and second and first[1] == second[1]:
        # Above that the order breaks: g5.12xlarge has four GPUs, and g5.16xlarge one.
        return one == other or int(first[2] or 1) <= min(int(second[2] or 1), 8)
    return one == other
