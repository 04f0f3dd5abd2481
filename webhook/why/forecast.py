"""Whether pods get their room once all that can end has ended.

A scheduler may take waiting pods in any order. So there are two questions: would they fit if all went
their way, and would they still if each rival first took what it could keep for good?
"""

from collections import Counter
from typing import NamedTuple

from webhook.capacity.free_nodes import Rival
from webhook.faults.causes import Verdict
from webhook.why.case import Case
from webhook.why.claims import Claim, claim_of, claims_on, overlap, pods_lacking, wanted_rooms
from webhook.why.holders import Holder, Tenure, holders_in
from webhook.why.occupants import Kept, kept_on
from webhook.why.pods import Pod
from webhook.why.room import Room
from webhook.why.wording import Title

# Each is weighed against each. Among more than this, none is taken to be sure of its start.
_MOST_GANGS = 24


class Forecast(NamedTuple):
    verdict: Verdict
    # Of the others that stay on its nodes, or may, those that hold what it is short of. The largest first.
    keepers: list[Holder]
    # Those that wait too, and could keep what they get, and the workload itself. Empty if there are none.
    rivals: list[Title]


def foresee(case: Case, alike: list[Pod], room: Room) -> Forecast:
    held, lacks = pods_lacking(case)
    is_service = case.subject.workload.kind.is_service
    holder = Holder(case.title, Tenure.STAYS) if is_service else Holder(case.title, Tenure.UNKNOWN, "", lacks)
    own = claim_of(case, holder, case.unplaced if case.needs_all_at_once else alike)
    # Thousands may wait alike. Those that hold nothing have the same future.
    as_rival, is_queued = holders_in(case).of_pod(alike[0]).tenure, case.subject.workload.is_queued
    sort = (*own.wants.items(), own.lacks, own.keeps, as_rival, is_queued)
    key = Forecast, len(case.supposed), room, sort if len(case.pods) == len(case.unplaced) else case.uid
    if key not in case.evidence.memory:
        case.evidence.memory[key] = _Future(case, own, held).of(room)
    found: Forecast = case.evidence.memory[key]
    return found


class _Future:
    def __init__(self, case: Case, own: Claim, held: list[Pod]) -> None:
        self._case, self._own = case, own
        self._own_uids = {pod.uid for pod in case.pods}
        self._own_titles = {case.title, *(pod.title for pod in case.unplaced)}
        self._own_kept = [Kept(pod, own.holder) for pod in held]
        self._kept: dict[Room, list[Kept]] = {}
        self._claims: dict[Title, Claim] = {}
        # The gangs that hold some of their pods.
        self._partial: set[Title] = set()
        self._preemptors = {room for room in own.wants if room.may_preempt}

    def of(self, room: Room) -> Forecast:
        self._gather(room)
        stuck = self._deadlocked()
        if not self._may_fit(self._own, room, stuck):
            keepers = self._keepers(room, self._held_at_best(room, stuck))
            # A queue may evict a job that does not get all of its pods, which lets the others through.
            is_broken_up = self._case.subject.workload.is_queued and any(each.lacks for each in keepers)
            return Forecast(Verdict.UNKNOWN if is_broken_up else Verdict.BLOCKED, keepers, [])
        gangs = [claim for claim in self._claims.values() if claim.holder.lacks]
        ended: set[Title] = set()
        while not self._is_sure(self._own, room, ended):
            left = [] if len(gangs) > _MOST_GANGS else [c for c in gangs if c.holder.workload not in ended]
            sure = [claim for claim in left if claim.has_its_pods and self._is_sure_of_all(claim, ended)]
            if not sure:
                rivals = [each.holder.workload for each in self._rivals(self._own, room, ended)]
                keepers = self._keepers(room, self._held_at_worst(room, ended))
                return Forecast(Verdict.UNKNOWN, keepers, rivals and [*rivals, self._case.title])
            ended |= {claim.holder.workload for claim in sure}
        return Forecast(Verdict.WAITING, [], [])

    def _gather(self, room: Room) -> None:
        """The claims of all that wait for these nodes, or hold a part of them, and of what those wait for."""
        rooms, wanted = [room], wanted_rooms(self._case)
        for each in rooms:
            for other in [other for other in wanted if overlap(self._case, each, other)]:
                self._preemptors |= {other} if other.may_preempt else set()
                self._claims |= claims_on(self._case, other)
            for _, holder in self._kept_on(each):
                if holder.lacks and holder.case and holder.workload not in self._partial:
                    self._partial.add(holder.workload)
                    self._claims[holder.workload] = claim_of(self._case, holder, holder.case.unplaced)
            for title in self._own_titles:
                self._claims.pop(title, None)
            rooms += {more for c in self._claims.values() if c.holder.lacks for more in c.wants} - set(rooms)

    def _deadlocked(self) -> set[Title]:
        """The gangs that hold some room and cannot get the rest, even once the others have ended."""
        stuck = {title for title in self._partial if _can_deadlock(self._claims[title])}
        while freed := {title for title in stuck if self._may_start(self._claims[title], stuck)}:
            stuck -= freed
        return stuck

    def _keepers(self, room: Room, held: list[Kept]) -> list[Holder]:
        scarce = room.free_beside(each.pod for each in held).scarcest(room.needs)
        others = [each for each in held if each.pod.uid not in self._own_uids]
        sizes: Counter[Holder] = Counter()
        for pod, holder in others:
            sizes[holder] += pod.takes(scarce)
        return [holder for holder, _ in (+sizes).most_common()]

    def _kept_on(self, room: Room) -> list[Kept]:
        if room not in self._kept:
            others = [each for each in kept_on(self._case, room) if each.pod.uid not in self._own_uids]
            self._kept[room] = others + self._own_kept
        return self._kept[room]

    def _held_at_best(self, room: Room, stuck: set[Title]) -> list[Kept]:
        highest = max((each.priority for each in self._preemptors), default=None)

        def stays(pod: Pod, holder: Holder) -> bool:
            if holder.tenure is not Tenure.STAYS and holder.workload not in stuck:
                return holder is self._own.holder
            if highest is None or pod.priority >= highest:
                return True
            return not any(
                each.priority > pod.priority and pod.node in each.sizes for each in self._preemptors
            )

        return [each for each in self._kept_on(room) if stays(*each)]

    def _may_start(self, claim: Claim, stuck: set[Title]) -> bool:
        return all(self._may_fit(claim, room, stuck) for room in claim.wants)

    def _may_fit(self, claim: Claim, room: Room, stuck: set[Title]) -> bool:
        held = self._held_at_best(room, stuck)
        slots = room.free_beside(each.pod for each in held).slots(room.needs)
        return _usable(claim, room, slots, held) >= claim.fewest_in(room)

    def _held_at_worst(self, room: Room, ended: set[Title]) -> list[Kept]:
        kept = [each for each in self._kept_on(room) if each.holder.workload not in ended]
        return [each for each in kept if not room.preempts(each.pod.priority)]

    def _rivals(self, claim: Claim, room: Room, ended: set[Title]) -> list[Claim]:
        others = [each for each in (self._own, *self._claims.values()) if each is not claim and each.keeps]
        left = [each for each in others if each.holder.workload not in ended]
        return [each for each in left if any(self._threatens(other, room) for other in each.wants)]

    def _threatens(self, other: Room, room: Room) -> bool:
        return not room.preempts(other.priority) and overlap(self._case, other, room)

    def _is_sure_of_all(self, claim: Claim, ended: set[Title]) -> bool:
        return all(self._is_sure(claim, room, ended) for room in claim.wants)

    def _is_sure(self, claim: Claim, room: Room, ended: set[Title]) -> bool:
        counts: dict[Room, int] = Counter({other: n for other, n in claim.wants.items() if other is not room})
        for rival in self._rivals(claim, room, ended):
            for other, count in rival.wants.items():
                counts[other] += min(count, rival.keeps) if self._threatens(other, room) else 0
        held = self._held_at_worst(room, ended)
        free = room.free_beside(each.pod for each in held)
        slots = free.slots(room.needs)
        lost = sum(slots) - free.fewest_slots(room.needs, self._on_its_nodes(room, counts)) if counts else 0
        return _usable(claim, room, slots, held) - lost >= min(claim.wants[room], claim.lacks)

    def _on_its_nodes(self, room: Room, counts: dict[Room, int]) -> list[Rival]:
        at_best = room.free_beside(each.pod for each in self._held_at_best(room, set()))
        return [room.rival(other, count, at_best) for other, count in counts.items()]


def _can_deadlock(claim: Claim) -> bool:
    """A queue may evict it."""
    return claim.has_its_pods and not (claim.holder.case and claim.holder.case.subject.workload.is_queued)


def _usable(claim: Claim, room: Room, slots: list[int], held: list[Kept]) -> int:
    if not room.is_one_a_node:
        return sum(slots)
    taken = {each.pod.node for each in held if each.holder.workload == claim.holder.workload}
    return sum(count > 0 and node not in taken for node, count in zip(room.sizes, slots, strict=True))
