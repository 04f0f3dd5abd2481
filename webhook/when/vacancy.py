"""Whether pods are sure of a node now, wherever a scheduler puts those that come before or beside them."""

from collections import Counter
from collections.abc import Collection, Mapping

from webhook.capacity.free_nodes import FreeNodes
from webhook.fields import get, labels_of
from webhook.gang.selectors import Term
from webhook.when.doubts import DEFAULT_SCHEDULER
from webhook.why.case import Case
from webhook.why.claims import overlap, wanted_rooms
from webhook.why.pods import Pod
from webhook.why.room import Room
from webhook.why.wording import Title

# How many pods want each room.
Wants = Mapping[Room, int]


class Vacancy:
    def __init__(self, case: Case, leaving: Collection[Title]) -> None:
        """`leaving` are those that its queue would evict for it."""
        self._case, self._leaving = case, leaving
        self._free: dict[tuple[Room, bool], FreeNodes] = {}
        self._fewest: dict[object, int] = {}
        self._racing: dict[Room, Wants] = {}

    def placed(self, room: Room) -> list[Pod]:
        """A pod for which room is being made counts as having its node, unless ours outrank it."""
        pods = self._case.evidence.pods_on(list(room.sizes)) or []
        for pod in self._case.evidence.unplaced() or []:
            if (node := pod.status.get("nominatedNodeName")) and pod.priority >= room.priority:
                pods.append(pod._replace(node=node))
        return [pod for pod in pods if not self._is_leaving(pod)] if self._leaving else pods

    def _is_leaving(self, pod: Pod) -> bool:
        """A queue evicts a Deployment's pods one by one, and a RayCluster's with the RayJob above it."""
        if all(namespace != pod.namespace for _, namespace, _ in self._leaving):
            return False
        owners = self._case.evidence.lineage(pod.namespace, pod.owner)
        titles = [pod.title, ("Pod", pod.namespace, pod.name)]
        titles += [(each.kind, pod.namespace, each.name) for each in owners]
        return any(title in self._leaving for title in titles)

    def is_sure(self, wants: Wants, by_preempting: bool = False) -> bool:
        return all(self._slots(room, wants, by_preempting) >= count for room, count in wants.items() if count)

    def _slots(self, room: Room, wants: Wants, by_preempting: bool) -> int:
        if (room, by_preempting) not in self._free:
            staying = [
                pod for pod in self.placed(room) if not (by_preempting and room.preempts(pod.priority))
            ]
            self._free[room, by_preempting] = room.free_beside(staying)
        free, others = self._free[room, by_preempting], Counter(self._racers(room))
        if by_preempting:
            others = Counter(
                {other: count for other, count in others.items() if not room.preempts(other.priority)}
            )
        others.update({other: count for other, count in wants.items() if other is not room})
        key = room, by_preempting, *others.items()
        if key not in self._fewest:
            rivals = [room.rival(other, count, free) for other, count in others.items() if count]
            self._fewest[key] = free.fewest_slots(room.needs, [each for each in rivals if any(each.slots)])
        return self._fewest[key]

    def _racers(self, room: Room) -> Wants:
        """Those that may be given these nodes at any moment."""
        if room not in self._racing:
            case, found = self._case, Counter[Room]()
            for other, pods in wanted_rooms(case).items():
                found[other] += sum(map(self._is_in_play, pods)) if overlap(case, room, other) else 0
            found.update({other: n for other, n in rooms_given(case).items() if overlap(case, room, other)})
            self._racing[room] = +found
        return self._racing[room]

    def _is_in_play(self, pod: Pod) -> bool:
        """One that has waited beside free room is kept off it by something else."""
        if pod.status.get("nominatedNodeName"):
            return False
        spec = pod.spec
        has_other_needs = any(map(spec.get, ("topologySpreadConstraints", "resourceClaims"))) or bool(
            get(spec, ("affinity", "podAffinity")) or pod.repels
        )
        is_plain = spec.get("schedulerName") == DEFAULT_SCHEDULER and not has_other_needs
        return is_plain or not self._case.is_overdue(pod.created)

    def repelling(self, room: Room, pod: Pod) -> Pod | None:
        """One whose own anti-affinity may keep this pod away. It may do so from a node nearby."""
        labels = labels_of(pod.object or {})
        for other in [*(self._case.pods_on(room.sizes) or []), *self._case.neighbours()]:
            for term in other.repels if other.node else ():
                reaches = (
                    other.namespace == pod.namespace or "namespaces" in term or "namespaceSelector" in term
                )
                if reaches and Term(term, required=True, attracts=False).selects(labels):
                    return other
        return None


def rooms_given(case: Case) -> Counter[Room]:
    """How many pods of the workloads before this one would get each room."""
    found: Counter[Room] = case.evidence.memory.setdefault(rooms_given, Counter())
    return found
