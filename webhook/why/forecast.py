"""Whether pods get their room once all that can end has ended.

A scheduler may take waiting pods in any order. So there are two questions: would they fit if all went
their way, and would they still if each rival first took what it could keep for good?
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from webhook.capacity.free_nodes import Rival
from webhook.faults.causes import Verdict
from webhook.why.case import Case
from webhook.why.holders import Holder, Tenure, holders_in
from webhook.why.occupants import Kept, kept_on
from webhook.why.pods import HOST_PORT, Pod
from webhook.why.room import Room, in_sorts, room_for

Title = tuple[str, str, str]
# Each is weighed against each. Beyond this many, none is taken to be sure of its start.
_MOST_GANGS = 24


class Forecast(NamedTuple):
    verdict: Verdict
    # Others' pods that stay on its nodes, or may.
    in_the_way: list[Kept]
    # Those that wait too, and could keep what they get.
    rivals: list[Holder]


class Claim(NamedTuple):
    """A workload with pods that have no node."""

    holder: Holder
    # How many want each room.
    wants: dict[Room, int]
    # How many of them it needs.
    lacks: int
    # The most that it could be given and never give back.
    keeps: int

    def fewest_in(self, room: Room) -> int:
        return self.wants[room] - (sum(self.wants.values()) - self.lacks)


def foresee(case: Case, alike: list[Pod], room: Room) -> Forecast:
    return _Future(case, alike).of(room)


def pods_lacking(case: Case) -> tuple[list[Pod], int]:
    """Its own pods that keep their nodes while it waits, and how many more it needs."""
    placed = [pod for pod in case.pods if pod.node]
    if case.subject.workload.kind.is_service:
        new = [pod for pod in placed if pod.owner in {each.owner for each in case.unplaced}]
        # In a rollout an old pod goes each time that a new one becomes ready.
        rolls_on = any(not pod.is_up for pod in new) and len(new) < len(placed)
        return new if rolls_on else placed, len(case.unplaced)
    if case.needs_all_at_once:
        return placed, min(max(case.needed + case.late - len(placed), 1), len(case.unplaced))
    held = placed if len(placed) < case.together else []
    return held, min(case.together - len(held), len(case.unplaced))


class _Future:
    def __init__(self, case: Case, alike: list[Pod]) -> None:
        self._case, self._holders = case, holders_in(case)
        self._own_uids = {pod.uid for pod in case.pods}
        held, lacks = pods_lacking(case)
        is_service = case.subject.workload.kind.is_service
        own = Holder(
            case.title,
            Tenure.STAYS if is_service else Tenure.UNKNOWN,
            lacks=0 if is_service else lacks,
            case=case,
        )
        self._own_kept = [Kept(pod, own) for pod in held]
        self._own = self._claim(own, case.unplaced if case.needs_all_at_once else alike)
        self._kept: dict[Room, list[Kept]] = {}
        self._claims: dict[Title, Claim] = {}
        self._preemptors = [room for room in self._own.wants if room.may_preempt]

    def of(self, room: Room) -> Forecast:
        self._gather(room)
        gangs = [claim for claim in self._claims.values() if claim.holder.lacks]
        stuck = {claim.holder.workload for claim in gangs if _can_deadlock(claim)}
        while freed := {
            each.holder.workload
            for each in gangs
            if each.holder.workload in stuck and self._may_start(each, stuck)
        }:
            stuck -= freed
        if not self._may_fit(self._own, room, stuck):
            kept = [each for each in self._held_at_best(room, stuck) if each.pod.uid not in self._own_uids]
            # A queue may evict a job that does not get all of its pods, which lets the others through.
            is_broken_up = self._case.subject.workload.is_queued and any(each.holder.lacks for each in kept)
            return Forecast(Verdict.UNKNOWN if is_broken_up else Verdict.BLOCKED, kept, [])
        ended: set[Title] = set()
        while not self._is_sure(self._own, room, ended):
            left = [claim for claim in gangs[:_MOST_GANGS] if claim.holder.workload not in ended]
            sure = [c for c in left if all(self._is_sure(c, each, ended) for each in c.wants)]
            if not sure:
                kept = [
                    each for each in self._held_at_worst(room, ended) if each.pod.uid not in self._own_uids
                ]
                return Forecast(
                    Verdict.UNKNOWN, kept, [each.holder for each in self._rivals(self._own, room, ended)]
                )
            ended |= {claim.holder.workload for claim in sure}
        return Forecast(Verdict.WAITING, [], [])

    def _gather(self, room: Room) -> None:
        """The claims of all that wait for these nodes, or hold a part of them, and of what those wait for."""
        rooms, waiting = [room], self._case.shared(_waiting_by_room)
        for each in rooms:
            holders = [kept.holder for kept in self._kept_on(each) if kept.holder.lacks]
            for other, pods in waiting.items():
                if not other.sizes.keys().isdisjoint(each.sizes):
                    self._preemptors += [other] if other.may_preempt else []
                    holders += [self._holders.of_pod(pod) for pod in pods if pod.uid not in self._own_uids]
            for holder in holders:
                if (
                    holder.workload not in self._claims
                    and holder.workload != self._case.title
                    and holder.tenure is not Tenure.ENDS
                ):
                    claim = self._claims[holder.workload] = self._claim(holder, self._pods_of(holder))
                    rooms += [more for more in claim.wants if holder.lacks and more not in rooms]

    def _pods_of(self, holder: Holder) -> list[Pod]:
        if holder.case:
            return holder.case.unplaced
        waiting = self._case.evidence.unplaced() or []
        return [
            pod
            for pod in waiting
            if pod.namespace == holder.workload[1] and self._holders.of_pod(pod).workload == holder.workload
        ]

    def _claim(self, holder: Holder, unplaced: list[Pod]) -> Claim:
        wants: dict[Room, int] = Counter()
        for alike in in_sorts(pod for pod in unplaced if not pod.spec.get("schedulingGates")):
            if room := room_for(self._case, alike[0]):
                wants[room] += len(alike)
        count = sum(wants.values())
        if not holder.lacks or holder.lacks > count:
            return Claim(holder, wants, holder.lacks or count, count)
        # A gang scheduler places all of a gang, or none.
        is_placed_whole = self._case.subject.context.scheduler_of(unplaced[0].spec) is not None
        return Claim(holder, wants, holder.lacks, 0 if is_placed_whole else holder.lacks - 1)

    def _kept_on(self, room: Room) -> list[Kept]:
        if room not in self._kept:
            others = [each for each in kept_on(self._case, room) if each.pod.uid not in self._own_uids]
            self._kept[room] = others + self._own_kept
        return self._kept[room]

    def _held_at_best(self, room: Room, stuck: set[Title]) -> list[Kept]:
        highest = max((each.priority for each in self._preemptors), default=None)
        return [
            each
            for each in self._kept_on(room)
            if (
                each.holder.tenure is Tenure.STAYS
                or each.holder.workload in stuck
                or each.holder is self._own.holder
            )
            and (highest is None or each.pod.priority >= highest or not self._is_exposed(each.pod))
        ]

    def _is_exposed(self, pod: Pod) -> bool:
        return any(each.priority > pod.priority and pod.node in each.sizes for each in self._preemptors)

    def _may_start(self, claim: Claim, stuck: set[Title]) -> bool:
        return all(self._may_fit(claim, room, stuck) for room in claim.wants)

    def _may_fit(self, claim: Claim, room: Room, stuck: set[Title]) -> bool:
        held = self._held_at_best(room, stuck)
        slots = room.free_beside(each.pod for each in held).slots(room.needs)
        return _usable(claim, room, slots, held) >= claim.fewest_in(room)

    def _held_at_worst(self, room: Room, ended: set[Title]) -> list[Kept]:
        return [
            each
            for each in self._kept_on(room)
            if each.holder.workload not in ended
            and not (room.will_preempt and each.pod.priority < room.priority)
        ]

    def _rivals(self, claim: Claim, room: Room, ended: set[Title]) -> list[Claim]:
        others = [each for each in (self._own, *self._claims.values()) if each is not claim and each.keeps]
        return [
            each
            for each in others
            if each.holder.workload not in ended and any(_threatens(other, room) for other in each.wants)
        ]

    def _is_sure(self, claim: Claim, room: Room, ended: set[Title]) -> bool:
        if claim.lacks > sum(claim.wants.values()):
            return False
        counts: dict[Room, int] = Counter({other: n for other, n in claim.wants.items() if other is not room})
        for rival in self._rivals(claim, room, ended):
            for other, count in rival.wants.items():
                counts[other] += min(count, rival.keeps) if _threatens(other, room) else 0
        held, wanted = self._held_at_worst(room, ended), min(claim.wants[room], claim.lacks)
        free = room.free_beside(each.pod for each in held)
        slots = free.slots(room.needs)
        at_best = room.free_beside(each.pod for each in self._held_at_best(room, set()))
        rivals = []
        for other, count in counts.items():
            needs = {
                name: size
                for name, size in other.needs.items()
                if name in room.needs or not name.startswith(HOST_PORT)
            }
            fitting = zip(room.sizes, at_best.slots(needs), strict=True)
            rivals.append(Rival(needs, count, [n if node in other.sizes else 0 for node, n in fitting]))
        lost = sum(slots) - free.fewest_slots(room.needs, rivals) if rivals else 0
        return _usable(claim, room, slots, held) - lost >= wanted


def _waiting_by_room(case: Case) -> dict[Room, list[Pod]]:
    found: dict[Room, list[Pod]] = defaultdict(list)
    waiting = [
        pod
        for pod in case.evidence.unplaced() or []
        if not (pod.is_leaving or pod.spec.get("schedulingGates"))
    ]
    for alike in in_sorts(waiting):
        if room := room_for(case, alike[0]):
            found[room] += alike
    return found


def _can_deadlock(claim: Claim) -> bool:
    case = claim.holder.case
    return (
        case is not None and claim.lacks <= sum(claim.wants.values()) and not case.subject.workload.is_queued
    )


def _threatens(other: Room, room: Room) -> bool:
    is_preempted = room.will_preempt and other.priority < room.priority
    return not is_preempted and not other.sizes.keys().isdisjoint(room.sizes)


def _usable(claim: Claim, room: Room, slots: list[int], held: list[Kept]) -> int:
    if not room.is_one_a_node:
        return sum(slots)
    taken = {each.pod.node for each in held if each.holder.workload == claim.holder.workload}
    return sum(count > 0 and node not in taken for node, count in zip(room.sizes, slots, strict=True))
