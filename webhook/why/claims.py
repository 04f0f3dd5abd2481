"""The workloads that wait for nodes, and could keep for good what they are given."""

from collections import Counter, defaultdict
from typing import NamedTuple

from webhook.why.case import Case, once
from webhook.why.holders import Holder, Tenure, holders_in
from webhook.why.pods import Pod
from webhook.why.room import Room, in_sorts, room_for
from webhook.why.wording import Title


class Claim(NamedTuple):
    holder: Holder
    # How many of its pods want each room.
    wants: dict[Room, int]
    # How many of them it needs.
    lacks: int
    # The most that it could be given and never give back.
    keeps: int

    @property
    def has_its_pods(self) -> bool:
        return self.lacks <= sum(self.wants.values())

    def fewest_in(self, room: Room) -> int:
        return self.wants[room] - (sum(self.wants.values()) - self.lacks)


def claim_of(case: Case, holder: Holder, unplaced: list[Pod]) -> Claim:
    wants: dict[Room, int] = Counter({room: len(pods) for room, pods in _by_room(case, unplaced).items()})
    count = sum(wants.values())
    if not holder.lacks or holder.lacks > count:
        return Claim(holder, wants, holder.lacks or count, count)
    # A gang scheduler places all of a gang, or none.
    is_placed_whole = case.subject.context.scheduler_of(unplaced[0].spec) is not None
    return Claim(holder, wants, holder.lacks, 0 if is_placed_whole else holder.lacks - 1)


@once
def wanted_rooms(case: Case) -> dict[Room, list[Pod]]:
    return _by_room(case, case.pods_on([""]) or [])


@once
def claims_on(case: Case, room: Room) -> dict[Title, Claim]:
    """Of those with pods that want this very room."""
    holders, pods = dict[Title, Holder](), defaultdict(list)
    for pod in wanted_rooms(case)[room]:
        if (holder := holders_in(case).of_pod(pod)).tenure is not Tenure.ENDS:
            holders[holder.workload] = holder
            pods[holder.workload].append(pod)
    return {
        title: claim_of(case, holder, holder.case.unplaced if holder.case else pods[title])
        for title, holder in holders.items()
    }


@once
def overlap(_case: Case, one: Room, other: Room) -> bool:
    return not one.sizes.keys().isdisjoint(other.sizes)


def pods_lacking(case: Case) -> tuple[list[Pod], int]:
    """Its own pods that keep their nodes while it waits, and how many more it needs."""
    placed = [pod for pod in case.pods if pod.node]
    if case.subject.workload.kind.is_service:
        newest = {pod.owner for pod in case.unplaced}
        new = [pod for pod in placed if pod.owner in newest]
        # In a rollout an old pod goes each time that a new one becomes ready.
        rolls_on = any(not pod.is_up for pod in new)
        return new if rolls_on else placed, len(case.unplaced)
    if case.needs_all_at_once:
        return placed, min(max(case.needed + case.late - len(placed), 1), len(case.unplaced))
    held = placed if len(placed) < case.together else []
    return held, min(case.together - len(held), len(case.unplaced))


def _by_room(case: Case, pods: list[Pod]) -> dict[Room, list[Pod]]:
    in_play = [pod for pod in pods if not (pod.is_leaving or pod.spec.get("schedulingGates"))]
    return {room: alike for alike in in_sorts(in_play) if (room := room_for(case, alike[0]))}
