"""What Kueue's `QuotaReserved` condition says of a Workload that it has not admitted."""

import re
from typing import NamedTuple

from webhook.fields import Object, as_text
from webhook.resources import quantity
from webhook.systems.kueue.cohorts import Stock

POD_SET = re.compile(r"couldn't assign flavors to pod set (\S+): ")
_FLAVOR = r"([\w.-]*\w)"
_IN_USE = re.compile(rf"insufficient unused quota for (\S+) in flavor {_FLAVOR}(?:, (\S+) more needed)?")
_TOO_SMALL = re.compile(rf"insufficient quota for \S+ in flavor {_FLAVOR}")
_BARRED = re.compile(
    rf"untolerated taint .{{0,800}}? in flavor {_FLAVOR}|flavor {_FLAVOR} (?:doesn't match|not found)"
    rf'|Flavor "{_FLAVOR}" (?:does not|supports only)'
)
# Kueue says the same of a topology that is full as of one that is too small, which a rule finds.
_NO_TOPOLOGY = re.compile("TopologyPlacementFailed|allows? to fit")
# Newer releases can give these reasons. Otherwise it is Pending or Inadmissible, and the message tells.
_LACKS_ROOM = re.compile("WaitingForQuota|no longer fits|overlapping preemption")
_UNDER_WAY = re.compile(
    "WaitingForPreemptedWorkloads|Pending the preemption|WaitingForPodsReady|in PodsReady condition"
)
_REFUSED = re.compile(
    "Inadmissible|NoMatchingFlavor|ExceedsMaxQuota|Misconfigured|Suspended|maximum capacity|not found"
    "|unavailable in ClusterQueue|doesn't match|validation failed|didn't satisfy LimitRange"
)
_STOPPED = re.compile(
    r"(Local|Cluster)Queue \S* ?(?:is (?:inactive|stopped|terminating)|doesn't exist|not found)"
)


class OfPodSet(NamedTuple):
    # How much more it needs of each stock that is in use, or 0 if that is not said.
    lacks: dict[Stock, int]
    # The flavors that it may not take, and those that could never hold it.
    barred: frozenset[str]
    too_small: frozenset[str]
    lacks_topology: bool

    @property
    def may_wait(self) -> bool:
        """Kueue goes through a flavor's resources in turn, so one may be in use and the next too small."""
        return self.lacks_topology or any(flavor not in self.too_small for flavor, _ in self.lacks)


class Words:
    def __init__(self, reserved: Object) -> None:
        self.text = as_text(reserved.get("message"))
        self._all = f"{as_text(reserved.get('reason'))} {self.text}"
        first, *rest = POD_SET.split(self._all)
        sections = dict(zip(rest[::2], rest[1::2], strict=True)) or {"": first}
        self.pod_sets = {name: _of_pod_set(text) for name, text in sections.items()}
        self.lacks = {stock: size for each in self.pod_sets.values() for stock, size in each.lacks.items()}

    @property
    def stopped(self) -> str:
        """The kind of the queue that is missing or takes no jobs."""
        found = _STOPPED.search(self.text)
        return f"{found[1]}Queue" if found else ""

    @property
    def is_under_way(self) -> bool:
        return bool(_UNDER_WAY.search(self._all))

    @property
    def lacks_room(self) -> bool:
        return any(each.may_wait for each in self.pod_sets.values()) or bool(_LACKS_ROOM.search(self._all))

    @property
    def refuses(self) -> bool:
        if self.is_under_way or self.stopped:
            return False
        if any((each.barred or each.too_small) and not each.may_wait for each in self.pod_sets.values()):
            return True
        return not self.lacks_room and bool(_REFUSED.search(self._all))

    @property
    def is_a_judgement(self) -> bool:
        """Otherwise they are left from an eviction or a stoppage, or Kueue has not tried the Workload."""
        return self.lacks_room or self.refuses or self.is_under_way

    def barred_for(self, pod_set: str) -> frozenset[str]:
        return self.pod_sets[pod_set].barred if pod_set in self.pod_sets else frozenset()


def _of_pod_set(text: str) -> OfPodSet:
    lacks = {(flavor, name): quantity.nanos(size) or 0 for name, flavor, size in _IN_USE.findall(text)}
    barred = frozenset(map("".join, _BARRED.findall(text)))
    return OfPodSet(lacks, barred, frozenset(_TOO_SMALL.findall(text)), bool(_NO_TOPOLOGY.search(text)))
