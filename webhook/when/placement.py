"""The placement gate, for a workload that is submitted now."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from webhook.capacity.node_needs import device_tolerations
from webhook.faults.fault import Gate
from webhook.fields import as_map, brief
from webhook.gang.sizing import Role
from webhook.view.nodes import NODES
from webhook.when import supposing
from webhook.when.clearing import room_by
from webhook.when.doubts import doubt_of
from webhook.when.shortage import shortage
from webhook.when.vacancy import Vacancy, Wants, rooms_given
from webhook.why.case import Case
from webhook.why.passage import Hurdle, Passage, Starts, held_by, worst_of
from webhook.why.pods import Pod
from webhook.why.room import Room, has_an_autoscaler, room_for
from webhook.why.wording import Title, named

# Of a role, only so many pods are supposed one by one.
_MOST_PODS = 20_000
_MOST_POOLS = 12


class Placement(Hurdle):
    def __init__(self, case: Case, roles: list[Role], pods: list[Pod], leaving: Collection[Title]) -> None:
        """`pods` has one of each role. `leaving` are those that its queue would evict for it."""
        self._case, self._roles, self._pods, self._leaving = case, roles, pods, leaving
        self._rooms = [room for pod in pods if (room := room_for(case, pod))]
        self._pod_for = dict(zip(self._rooms, pods, strict=False))
        self._vacancy = Vacancy(case, leaving)
        # Whether the nodes, and the pods on them, can be seen.
        self.can_tell = bool(self._rooms) and all(
            case.pods_on(room.sizes) is not None for room in self._rooms
        )

    def lets_in(self, role: Role | None, pods: int) -> bool:
        return self.can_tell and not self._doubt and self._is_sure(self._wants(role, pods))

    def passage(self) -> Passage:
        if not self.can_tell:
            return _unknown("the nodes, or the pods on them, cannot be seen")
        if self._is_sure(self._wants()):
            return _unknown(f"there is room, but {self._doubt}") if self._doubt else self._now()
        found = self._not_now()
        if found.starts is Starts.LATER and self._doubt:
            return found._replace(
                starts=Starts.UNKNOWN, message=f"{found.message}, and {self._doubt}", by=None
            )
        return found

    def submit(self, passage: Passage) -> None:
        if not self.can_tell:
            return
        case, starts = self._case, passage.starts is Starts.NOW
        # Without a gang scheduler, those of its pods that fit take their nodes.
        takes_nodes = starts or case.subject.context.scheduler_of(self._pods[0].spec) is None
        for room, alike in self._supposed().items():
            placed = [pod for pod in alike if pod.node and takes_nodes]
            rooms_given(case)[room] += len(alike) if starts else len(placed)
            # A limit that has not begun marks those that will end, with no need to read their workload.
            waiting = [
                pod._replace(deadline=int(not pod.is_endless), admitted="") for pod in alike if not pod.node
            ]
            case.supposed.extend(placed if starts else placed + waiting)

    def elsewhere(self) -> list[str]:
        """Other values of the labels that it selects."""
        selected = {
            pair for role in self._roles for pair in as_map(role.pod_set.spec.get("nodeSelector")).items()
        }
        found = []
        for key, own in sorted(selected):
            values = sorted(self._case.subject.context.view[NODES].by_value(key).keys() - {own})
            for value in values if len(values) <= _MOST_POOLS else ():
                moved = [supposing.selecting(pod, key, value) for pod in self._pods]
                if Placement(self._case, self._roles, moved, self._leaving).lets_in(None, 0):
                    found.append(f"on {brief(key)}={brief(value)}")
        return found

    def _wants(self, resized: Role | None = None, pods: int = 0) -> Wants:
        wants: Counter[Room] = Counter()
        for role, room in zip(self._roles, self._rooms, strict=True):
            wants[room] += pods if role is resized else role.pods
        return wants

    def _is_sure(self, wants: Wants) -> bool:
        if self._vacancy.is_sure(wants):
            return True
        return any(room.will_preempt for room in wants) and self._vacancy.is_sure(wants, by_preempting=True)

    @cached_property
    def _doubt(self) -> str:
        for role, room, pod in zip(self._roles, self._rooms, self._pods, strict=True):
            if doubt := doubt_of(self._case.subject, role):
                return doubt
            if other := self._vacancy.repelling(room, pod):
                return f"the anti-affinity of {named(other.title)} could keep its pods away"
        return ""

    def _now(self) -> Passage:
        wants, before = self._wants(), list(self._case.supposed)
        victims: dict[str, Title] = {}
        for room, count in () if self._vacancy.is_sure(wants) else wants.items():
            staying = [pod for pod in self._vacancy.placed(room) + before if pod.uid not in victims]
            pods = supposing.copies(self._pod_for[room], min(count, _MOST_PODS))
            own, gone = supposing.after_preempting(room, staying, pods)
            before += own
            victims |= {pod.uid: pod.title for pod in gone}
        return Passage(Starts.NOW, Gate.PLACEMENT, preempts=tuple(dict.fromkeys(victims.values())))

    def _supposed(self) -> dict[Room, list[Pod]]:
        """Those with the fewest nodes to choose from go first."""
        found, before = {}, list(self._case.supposed)
        for room, count in sorted(self._wants().items(), key=lambda pair: len(pair[0].sizes)):
            pods = supposing.copies(self._pod_for[room], min(count, _MOST_PODS))
            found[room] = supposing.spread(room, self._vacancy.placed(room) + before, pods)
            before += found[room]
        return found

    def _not_now(self) -> Passage:
        if tolerant := self._with_its_devices_tolerations():
            found = tolerant.passage()
            cure = (
                "it starts only if the cluster adds the toleration of its devices' taint; add that yourself"
            )
            return _unknown(cure) if found.starts is Starts.NOW else found
        for room in self._rooms:
            if cause := room.never():
                return self._unless_nodes_come(held_by(cause), [room])
        supposed = self._supposed()
        short = [room for room, alike in supposed.items() if not all(pod.node for pod in alike)]
        if not short:
            return _unknown("there may be room, but that turns on where the pods before it are put")
        wants = self._wants()
        found = worst_of(shortage(self._case, room, wants[room], supposed, self._pod_for) for room in short)
        if found.starts is Starts.LATER:
            found = found._replace(by=room_by(self._case, wants))
        return self._unless_nodes_come(found, short)

    def _with_its_devices_tolerations(self) -> "Placement | None":
        """Some clusters add them to each pod. None if they would open no more nodes."""
        context, pairs = self._case.subject.context, zip(self._roles, self._pods, strict=True)
        pods = [supposing.tolerating(pod, device_tolerations(role, context)) for role, pod in pairs]
        other = Placement(self._case, self._roles, pods, self._leaving)
        opens_more = any(
            len(ours.sizes) < len(its.sizes) for ours, its in zip(self._rooms, other._rooms, strict=True)
        )
        return other if opens_more else None

    def _unless_nodes_come(self, found: Passage, rooms: list[Room]) -> Passage:
        if all(room.can_grow for room in rooms):
            return found._replace(
                starts=Starts.LATER, message=f"{found.message}; an autoscaler could add nodes"
            )
        if found.starts is Starts.NEVER and has_an_autoscaler(self._case):
            return found._replace(starts=Starts.UNKNOWN, message=f"{found.message}, unless nodes are added")
        return found


def _unknown(message: str) -> Passage:
    return Passage(Starts.UNKNOWN, Gate.PLACEMENT, message)
