"""Whether a ClusterQueue could admit a demand while some Workloads keep their quota."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial

from webhook.systems.kueue.assignment import Allotment, Claim
from webhook.systems.kueue.charge import Charge
from webhook.systems.kueue.cohorts import Lending, Stock
from webhook.systems.kueue.job import room_in
from webhook.systems.kueue.sources import CLUSTER_QUEUES, ClusterQueue
from webhook.systems.kueue.why.demand import Demand
from webhook.systems.kueue.why.entry import Entry
from webhook.view import View
from webhook.why.queue import devices_first

# By ClusterQueue.
Usage = dict[str, Counter[Stock]]


def usage_of(holders: Iterable[Entry]) -> Usage:
    usage: Usage = defaultdict(Counter)
    for holder in holders:
        usage[holder.queue_name].update(holder.usage)
    return usage


def scarcest(stocks: Iterable[Stock]) -> str:
    """The resource to speak of."""
    return min((name for _, name in stocks), key=devices_first, default="")


class Quota:
    """What is left for one demand."""

    def __init__(self, demand: Demand, queue: ClusterQueue, usage: Usage, view: View) -> None:
        queues = view[CLUSTER_QUEUES].by_name.values() if queue.member.parent else ()
        lending = Lending(each.member.less(usage.get(each.name, {})) for each in queues)
        room = partial(room_in, queue.member.less(usage.get(queue.name, {})), lending, view)
        self._allotments = []
        for group in queue.groups:
            claims = []
            for need in demand:
                if sizes := {name: size for name, size in need.sizes if name in group.covered}:
                    objections = {
                        name: "is ruled out" if name in need.barred else "" for name in group.flavors
                    }
                    claims.append(Claim(Charge([], sizes), sizes, objections))
            self._allotments.append(Allotment(group, claims, room))

    @property
    def has_flavors(self) -> bool:
        return all(claim.flavors for each in self._allotments for claim in each.claims)

    @property
    def is_enough(self) -> bool:
        return not any(each.is_too_large() for each in self._allotments)

    @property
    def short(self) -> dict[Stock, tuple[int, int]]:
        """What is needed and what is left, of each stock that stands in the way."""
        return {
            (flavor, name): (each.total[name], room[name])
            for each in self._allotments
            if each.is_too_large()
            for flavor, room in each.room.items()
            for name in each.short_of(flavor, each.total)
        }

    @property
    def scarcest(self) -> tuple[str, int, int]:
        """A resource that is short, what is needed of it, and the most that is left in a flavor."""
        resource = scarcest(self.short)
        return resource, *max(pair for (_, name), pair in self.short.items() if name == resource)

    @property
    def taken(self) -> Counter[Stock]:
        """What it would hold, were it admitted to the first flavors that have room."""
        taken: Counter[Stock] = Counter()
        for each in self._allotments:
            for claim in each.claims:
                for flavor in each.flavors_for(claim)[:1]:
                    taken.update({(flavor, name): size for name, size in claim.needs.items()})
        return taken
