"""What is left of some nodes, beside the pods that are on them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from webhook.resources import names
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE

Requests = tuple[tuple[str, int], ...]


class FreeNodes:
    def __init__(self, sizes: Mapping[str, Amounts], placed: Iterable[tuple[str, Requests]]) -> None:
        """`placed` has the node and the requests of each pod."""
        self.by_node = {node: dict(has) for node, has in sizes.items()}
        for (node, requests), count in Counter(placed).items():
            has = self.by_node.get(node, {})
            for name, size in (*requests, ("pods", ONE)):
                if name in has:
                    has[name] = max(has[name] - count * size, 0)

    def slots(self, needs: Amounts) -> list[int]:
        """How many such pods each node could take."""
        return [
            min(has.get(name, 0) // size for name, size in needs.items()) for has in self.by_node.values()
        ]

    def of(self, name: str) -> list[int]:
        return [has.get(name, 0) for has in self.by_node.values()]

    def scarcest(self, needs: Amounts) -> str:
        room = {name: sum(self.slots({name: size})) for name, size in needs.items()}
        return min(needs, key=lambda name: (room[name], not names.is_device(name), name))

    def fewest_slots(self, needs: Amounts, rivals: list["Rival"]) -> int:
        """How many such pods they could still take, wherever the rivals went first. It errs low."""
        slots = self.slots(needs)
        worst, exposed = [0] * len(rivals), 0
        for at, has in enumerate(self.by_node.values()):
            here = [(n, rival) for n, rival in enumerate(rivals) if slots[at] and rival.slots[at]]
            # What would be left over beside these pods is free for the rivals to take.
            tight = [
                name
                for name, size in needs.items()
                if has.get(name, 0) - slots[at] * size
                < sum(min(rival.pods, rival.slots[at]) * rival.needs.get(name, 0) for _, rival in here)
            ]
            exposed += slots[at] if tight else 0
            for n, rival in here:
                taken = max((-(-rival.needs.get(name, 0) // needs[name]) for name in tight), default=0)
                worst[n] = max(worst[n], min(taken, slots[at]))
        lost = sum(
            each * min(rival.pods, sum(rival.slots)) for each, rival in zip(worst, rivals, strict=True)
        )
        return sum(slots) - min(lost, exposed)


class Rival(NamedTuple):
    """Pods that want the same nodes."""

    needs: Amounts
    pods: int
    # How many of them each node could take at most.
    slots: list[int]
