"""The placement gate, for a workload that is submitted now."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from webhook.capacity.held_job import Release
from webhook.capacity.node_needs import device_tolerations
from webhook.faults.fault import Gate
from webhook.fields import as_map, brief
from webhook.gang.sizing import Role
from webhook.view.nodes import NODES
from webhook.when import supposing
from webhook.when.clearing import room_by
from webhook.when.doubts import doubt_of
from webhook.when.shortage import shortage
from webhook.when.vacancy import SUPPOSED_ROOMS, Vacancy, Wants
from webhook.why.case import Case
from webhook.why.passage import Hurdle, Passage, Starts, held_by
from webhook.why.pods import Pod
from webhook.why.room import Room, has_an_autoscaler, room_for
from webhook.why.wording import Title, named

# Of a role, only so many pods are supposed one by one.
_MOST_PODS = 20_000
_MOST_POOLS = 12


class Placement(Hurdle):
    def __init__(
        self, case: Case, roles: list[Role], releases: Mapping[str, Release], leaving: Collection[Title] = ()
    ) -> None:
        self._case, self._roles, self._releases, self._leaving = case, roles, releases, leaving
        self._pods = [
            supposing.pod_of(case, role, releases.get(role.pod_set.name, Release())) for role in roles
        ]
        self._rooms = [room for pod in self._pods if (room := room_for(case, pod))]
        self._vacancy = Vacancy(case, leaving)
        # Whether the nodes, and the pods on them, can be seen.
        self.can_tell = len(self._rooms) == len(roles) and all(
            case.pods_on(room.sizes) is not None for room in self._rooms
        )

    def lets_in(self, role: Role, pods: int) -> bool:
        return self.can_tell and not self._doubt and self._is_sure(self._wants({id(role): pods}))

    def passage(self) -> Passage:
        if not self.can_tell:
            return _unknown("the nodes, or the pods on them, cannot be seen")
        if self._is_sure(self._wants()):
            return _unknown(f"there is room, but {doubt}") if (doubt := self._doubt) else self._now()
        found = self._not_now()
        if found.starts is not Starts.UNKNOWN and (doubt := self._doubt):
            return found._replace(
                starts=Starts.UNKNOWN if found.starts is Starts.LATER else found.starts,
                message=f"{found.message}, and {doubt}",
                by=None,
            )
        return found

    def submit(self, passage: Passage) -> None:
        if not self.can_tell:
            return
        case, supposed = self._case, self._supposed()
        # Without a gang scheduler, those of its pods that fit take their nodes.
        is_whole = passage.starts is Starts.NOW or not case.subject.context.scheduler_of(self._pods[0].spec)
        for room, alike in supposed.items():
            placed = [pod for pod in alike if pod.node and is_whole]
            case.evidence.memory.setdefault(SUPPOSED_ROOMS, Counter())[room] += (
                len(alike) if passage.starts is Starts.NOW else len(placed)
            )
            waiting = [] if passage.starts is Starts.NOW else [pod for pod in alike if not pod.node]
            # Those that wait are taken to end, so that they are ahead of the next and are no threat to it.
            case.supposed.extend(
                [*placed, *(pod._replace(deadline=not pod.is_endless, admitted="") for pod in waiting)]
            )

    def elsewhere(self) -> list[str]:
        """Other values of the labels that it selects."""
        index, found = self._case.subject.context.view[NODES], []
        for key, own in (
            as_map(self._roles[-1].pod_set.spec.get("nodeSelector")).items() if self.can_tell else ()
        ):
            values = [value for value in index.by_value(key) if value != own]
            for value in sorted(values) if len(values) <= _MOST_POOLS else ():
                other = self._with(
                    lambda role, release, pair=(key, value): (
                        release._replace(labels=(*release.labels, pair))
                        if pair[0] in as_map(role.pod_set.spec.get("nodeSelector"))
                        else release
                    )
                )
                found += (
                    [f"on {brief(key)}={brief(value)}"]
                    if other.lets_in(self._roles[0], self._roles[0].pods)
                    else []
                )
        return found

    def _with(self, change: Callable[..., Release]) -> "Placement":
        releases = {
            role.pod_set.name: change(role, self._releases.get(role.pod_set.name, Release()))
            for role in self._roles
        }
        return Placement(self._case, self._roles, releases, self._leaving)

    def _wants(self, counts: Mapping[int, int] | None = None) -> Wants:
        wants: Counter[Room] = Counter()
        for role, room in zip(self._roles, self._rooms, strict=True):
            wants[room] += (counts or {}).get(id(role), role.pods)
        return wants

    def _is_sure(self, wants: Wants) -> bool:
        may_preempt = any(room.will_preempt for room in wants)
        return self._vacancy.is_sure(wants) or (
            may_preempt and self._vacancy.is_sure(wants, by_preempting=True)
        )

    @cached_property
    def _doubt(self) -> str:
        for role, room, pod in zip(self._roles, self._rooms, self._pods, strict=True):
            if doubt := doubt_of(self._case.subject, role):
                return doubt
            if other := self._vacancy.repelling(room, pod):
                return f"the anti-affinity of {named(other.title)} could keep its pods away"
        return ""

    def _now(self) -> Passage:
        if self._vacancy.is_sure(wants := self._wants()):
            return Passage(Starts.NOW, Gate.PLACEMENT)
        each_room = [
            supposing.victims(room, [*self._vacancy.placed(room), *self._case.supposed], count)
            for room, count in wants.items()
        ]
        return Passage(
            Starts.NOW,
            Gate.PLACEMENT,
            preempts=tuple(dict.fromkeys(t for titles in each_room for t in titles)),
        )

    def _supposed(self) -> dict[Room, list[Pod]]:
        """The largest first, each beside those before it."""
        found: dict[Room, list[Pod]] = {}
        pod_for = dict(zip(self._rooms, self._pods, strict=True))
        for room, count in sorted(self._wants().items(), key=lambda pair: len(pair[0].sizes)):
            placed = [
                *self._vacancy.placed(room),
                *self._case.supposed,
                *(pod for each in found.values() for pod in each),
            ]
            found[room] = supposing.spread(
                room, placed, supposing.copies(pod_for[room], min(count, _MOST_PODS))
            )
        return found

    def _not_now(self) -> Passage:
        tolerant = self._with(
            lambda role, release: release._replace(
                tolerations=(*release.tolerations, *device_tolerations(role, self._case.subject.context))
            )
        )
        if any(
            len(ours.sizes) < len(its.sizes) for ours, its in zip(self._rooms, tolerant._rooms, strict=True)
        ):
            found = tolerant.passage()
            cure = (
                "it starts only if the cluster adds the toleration of its devices' taint; add that yourself"
            )
            return _unknown(cure) if found.starts is Starts.NOW else found
        if cause := next(filter(None, (room.never() for room in self._rooms)), None):
            return self._unless_nodes_come(held_by(cause), self._rooms)
        supposed = self._supposed()
        short = [
            shortage(self._case, room, supposed, dict(zip(self._rooms, self._pods, strict=True)))
            for room, alike in supposed.items()
            if not all(pod.node for pod in alike)
        ]
        if not short:
            return _unknown(
                "there may be room, but that turns on where the scheduler puts the pods that come first"
            )
        found = max(short, key=lambda each: list(Starts).index(each.starts))
        by = room_by(self._case, self._wants()) if found.starts is Starts.LATER else None
        return self._unless_nodes_come(
            found._replace(by=by),
            [room for room, alike in supposed.items() if not all(pod.node for pod in alike)],
        )

    def _unless_nodes_come(self, found: Passage, rooms: list[Room]) -> Passage:
        if all(room.can_grow for room in rooms):
            return found._replace(
                starts=Starts.LATER, message=f"{found.message}; an autoscaler could add nodes"
            )
        if found.starts is Starts.NEVER and has_an_autoscaler(self._case):
            return found._replace(
                starts=Starts.UNKNOWN, message=f"{found.message}, unless the autoscaler adds nodes"
            )
        return found


def _unknown(message: str) -> Passage:
    return Passage(Starts.UNKNOWN, Gate.PLACEMENT, message)
