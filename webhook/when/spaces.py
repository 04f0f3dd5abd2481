"""What each pool of nodes, each queue and each quota has free now. None stands for what cannot be seen."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from webhook.capacity.free_nodes import FreeNodes
from webhook.capacity.node_needs import sought
from webhook.capacity.pools_of_nodes import pools_in
from webhook.fields import Object, get, name_of, quoted
from webhook.resources import amounts, names
from webhook.resources.amounts import Amounts
from webhook.view.nodes import NODES
from webhook.view.quotas import QUOTAS as STATED_QUOTAS
from webhook.why.case import Case
from webhook.why.evidence import QUOTAS
from webhook.why.passage import QueueRoom
from webhook.why.room import room_for

POOL = "Pool"
_ANY_TAINT = [{"operator": "Exists"}]


class Space(NamedTuple):
    kind: str
    name: str
    total: Amounts
    free: Amounts | None
    largest_pod: Amounts | None
    waiting: int | None = None
    part: str = ""
    asked_as: tuple[str, ...] = ()
    nodes: int | None = None
    nodes_in_service: int | None = None


def any_job(namespace: str, labels: Object, resources: list[str]) -> Object:
    """It stands for whichever job the namespace may submit."""
    containers = [{"name": "main", "resources": {"limits": dict.fromkeys(resources, "1")}}]
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": "any", "namespace": namespace, "labels": labels},
        "spec": {"template": {"spec": {"containers": containers, "tolerations": _ANY_TAINT}}},
    }


class Spaces:
    def __init__(self, case: Case) -> None:
        self._case, self._view, self._index = (
            case,
            case.subject.context.view,
            case.subject.context.view[NODES],
        )

    def all(self) -> list[Space]:
        return [*self._of_pools(), *self._of_queues(), *self._of_quotas()]

    @cached_property
    def out_of_service(self) -> int:
        return self._index.named(list(self._case.evidence.passing_taints))

    @cached_property
    def _left(self) -> dict[str, Amounts] | None:
        """Of each node that can take another pod."""
        sizes = self._index.allocatable_of(self._index.everything & ~self.out_of_service)
        placed = self._case.evidence.pods_on(list(sizes)) if self._view.shows_all(NODES) else None
        if placed is None:
            return None
        left = FreeNodes(sizes, ((pod.node, pod.sizes) for pod in placed)).by_node
        return {name: has for name, has in left.items() if has.get("pods") != 0}

    def free_on(self, nodes: int) -> list[Amounts] | None:
        left = self._left
        return (
            None
            if left is None
            else [left[name] for name in self._index.allocatable_of(nodes) if name in left]
        )

    def used_of(self, quota: str) -> Amounts | None:
        for stored in self._case.evidence.objects(QUOTAS, self._case.namespace) or []:
            if name_of(stored) == quota and (used := get(stored, ("status", "used"))) is not None:
                return amounts.read(used)
        return None

    @cached_property
    def queue_rooms(self) -> list[QueueRoom]:
        case = self._case
        return [room for witness in case.witnesses for room in witness.queue_rooms(case, case.namespace)]

    def _of_pools(self) -> Iterator[Space]:
        index = self._index
        pools = {f"{label}={value}": nodes for (label, value), nodes in pools_in(index).items()}
        if others := index.everything - sum(pools.values()):
            pools["other nodes" if pools else "all nodes"] = others
        wanted = self._nodes_waited_for() if pools else None
        for name, nodes in pools.items():
            total = {
                each: size
                for each in index.resources()
                if _is_told(each) and (size := index.total(nodes, each))
            }
            left = self.free_on(nodes)
            yield Space(
                POOL,
                name,
                total,
                None if left is None else {each: sum(has.get(each, 0) for has in left) for each in total},
                self._largest_on(nodes, total),
                None if wanted is None else sum(bool(each & nodes) for each in wanted),
                nodes=nodes.bit_count(),
                nodes_in_service=(nodes & ~self.out_of_service).bit_count(),
            )

    def _nodes_waited_for(self) -> list[int] | None:
        """For each workload with pods that the scheduler has yet to place, the nodes that could hold one."""
        unplaced = self._case.evidence.unplaced()
        if unplaced is None:
            return None
        wanted: dict[object, int] = defaultdict(int)
        rooms = {
            (pod.title, room_for(self._case, pod))
            for pod in unplaced
            if not (pod.is_leaving or pod.spec.get("schedulingGates"))
        }
        usable = {
            room: self._index.named([*room.sizes, *room.nodes_out_of_service])
            for room in {room for _, room in rooms}
            if room
        }
        for title, room in rooms:
            wanted[title] |= usable[room] if room else 0
        return list(wanted.values())

    def _largest_on(self, nodes: int, most: Amounts) -> Amounts | None:
        """What the node with the most accelerators free has left, up to `most`."""
        left = self.free_on(nodes)
        if left is None:
            return None
        order = sorted(sought(most, self._case.subject.context), key=by_interest)
        best = max(left, key=lambda has: [has.get(name, 0) for name in order], default={})
        return {name: min(best.get(name, 0), most[name]) for name in order}

    def _of_queues(self) -> Iterator[Space]:
        parts: dict[tuple[str, str, str], list[QueueRoom]] = defaultdict(list)
        for room in self.queue_rooms:
            if room.asked_as:
                parts[room.ceiling.kind, room.ceiling.name, room.ceiling.part].append(room)
        for (kind, name, part), rooms in parts.items():
            total = {each.ceiling.resource: each.ceiling.most for each in rooms}
            free, line = {each.ceiling.resource: each.free for each in rooms}, rooms[0]
            given = {
                key: 0 if line.is_strict and line.waiting else size
                for key, size in free.items()
                if _is_told(key)
            }
            nodes = self._nodes_of(line, list(given)) if part else self._index.everything
            largest = None if nodes is None else self._largest_on(nodes, given)
            yield Space(kind, name, total, free, largest, line.waiting, part, line.asked_as)

    def _nodes_of(self, flavor: QueueRoom, resources: list[str]) -> int | None:
        """Those to which the queue would send a pod that it charges to this part of it."""
        labels = {queue.label: flavor.asked_as[0] for queue in self._case.subject.context.known.queues}
        case = self._case.beside(any_job(self._case.namespace, labels, resources))
        held = case and case.subject.held
        for release in (held.releases(case.subject.pods[0]) if case and held else None) or []:
            if quoted(flavor.ceiling.part.partition(" ")[2]) in release.title:
                return self._index.allowing({"nodeSelector": dict(release.labels), "tolerations": _ANY_TAINT})
        return None

    def _of_quotas(self) -> Iterator[Space]:
        for quota in self._view[STATED_QUOTAS].get(self._case.namespace, ()):
            used, total, free = self.used_of(quota.name), Amounts(), Amounts()
            for key, most in sorted(quota.hard.items()):
                name = key.removeprefix("requests.").removeprefix("limits.")
                left = max(most - (used or {}).get(key, 0), 0)
                is_asked_for = name in ("cpu", "memory", "pods") or (
                    key.startswith("requests.") and _is_told(name)
                )
                if is_asked_for and left < free.get(name, left + 1):
                    total[name], free[name] = most, left
            given = {
                name: 0 if free.get("pods") == 0 else size for name, size in free.items() if name != "pods"
            }
            largest = None if used is None else self._largest_on(self._index.everything, given)
            if total:
                part = "for some pods" if quota.scopes else ""
                yield Space(
                    "ResourceQuota", quota.name, total, None if used is None else free, largest, part=part
                )


def by_interest(resource: str) -> tuple[bool, bool, str]:
    return not names.is_accelerator(resource), not names.is_device(resource), resource


def _is_told(resource: str) -> bool:
    return resource in ("cpu", "memory") or names.is_device(resource)
