"""A summary, arranged so that a review need not visit each node."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.view.node_index import Node, NodeIndex
from webhook.view.node_sets import Ladder
from webhook.view.tolerations import Taint
from webhook.when.dry_run.summary import Contents, read


class QueueLeft(NamedTuple):
    most: int
    free: int
    waiting: int
    is_strict: bool
    may_preempt: bool


class FreeRoom:
    def __init__(self, contents: Contents, known: NodeIndex) -> None:
        """Its sets of nodes have the bits of `known`. Raises ValueError."""
        self.known, self.contested = known, 0
        now, at_best = [], []
        lowest: dict[int, int] = defaultdict(int)
        lowest_with_device: dict[int, int] = defaultdict(int)
        repelling: dict[tuple[str, str], int] = defaultdict(int)
        # A node that is newer than the summary may be empty, or may not.
        self.unseen = known.everything & ~known.named(list(contents.nodes))
        for position, (name, size) in enumerate(known.allocatable_of(known.everything).items()):
            bit, node = 1 << position, contents.nodes.get(name)
            free = read(node.free) if node else size
            freed = dict(free)
            taints = tuple(Taint(*each) for each in node.taints) if node else ()
            if node:
                amounts.add_to(freed, read(node.ending))
                self.contested |= bit if node.contested else 0
                if node.lowest_priority is not None:
                    lowest[node.lowest_priority] |= bit
                if node.lowest_with_device is not None:
                    lowest_with_device[node.lowest_with_device] |= bit
                for term in node.repels:
                    repelling[term] |= bit
            now.append(Node(name, (), (), taints, free))
            at_best.append(Node(name, (), (), (), freed))
        # What is free, and what will be once all work that ends has ended.
        self.now, self.at_best = NodeIndex(now), NodeIndex(at_best)
        self.lowest, self.lowest_with_device = Ladder(lowest), Ladder(lowest_with_device)
        self._repelled = _by_namespace(repelling, known)
        self.rivals, self.rivals_need = contents.rivals, read(contents.rivals_need)
        # What is free, and what will be given back.
        self.quotas: dict[tuple[str, str], tuple[Amounts, Amounts]] = {
            (namespace, name): (read(use.free), read(use.ending))
            for namespace, quotas in contents.quotas.items()
            for name, use in quotas.items()
        }
        self.queues: dict[tuple[str, str, str, str], QueueLeft] = {}
        for each in contents.queues:
            most, spare = read({"most": each.most, "free": each.free}).values()
            left = QueueLeft(most, spare, each.waiting, each.is_strict, each.may_preempt)
            self.queues[each.kind, each.name, each.part, each.resource] = left

    def repelled(self, namespace: str) -> int:
        """The nodes from which other pods' anti-affinity may keep a pod of this namespace."""
        return self._repelled.get(namespace, 0) | self._repelled.get("", 0)


def _by_namespace(repelling: Mapping[tuple[str, str], int], known: NodeIndex) -> dict[str, int]:
    found: dict[str, int] = defaultdict(int)
    for (namespace, key), nodes in repelling.items():
        for domain in known.by_value(key).values():
            if domain & nodes:
                found[namespace] |= domain
    return found
