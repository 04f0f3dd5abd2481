"""What is left of some nodes, beside the pods that are on them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from webhook.resources import names
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE


class FreeNodes:
    def __init__(self, sizes: Mapping[str, Amounts], placed: Iterable[tuple[str, Amounts]]) -> None:
        """`placed` has the node and the requests of each pod."""
        used: dict[str, Counter[str]] = defaultdict(Counter)
        for node, requests in placed:
            used[node].update(requests, pods=ONE)
        self._free = [
            {name: max(size - used[node][name], 0) for name, size in has.items()}
            for node, has in sizes.items()
        ]

    def slots(self, needs: Amounts) -> list[int]:
        """How many such pods each node could take."""
        return [min(has.get(name, 0) // size for name, size in needs.items()) for has in self._free]

    def of(self, name: str) -> list[int]:
        return [has.get(name, 0) for has in self._free]

    def scarcest(self, needs: Amounts) -> str:
        room = {name: sum(self.slots({name: size})) for name, size in needs.items()}
        return min(needs, key=lambda name: (room[name], not names.is_device(name), name))
