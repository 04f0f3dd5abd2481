"""Pods whose nodes have too little free: who holds the rest, and whether they will give it up."""

import re
from collections import Counter

from webhook.capacity.fit import amount
from webhook.capacity.free_nodes import FreeNodes
from webhook.faults.causes import Cause, CauseKind, Verdict, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import brief
from webhook.resources import amounts
from webhook.why.any_gate import OWN_PODS
from webhook.why.case import Case, once
from webhook.why.claims import pods_lacking
from webhook.why.forecast import Forecast, foresee
from webhook.why.holders import Tenure, holders_in, what_they_do
from webhook.why.occupants import kept_on
from webhook.why.pods import HOST_PORT, Pod
from webhook.why.room import NO_NODE_FITS, Room
from webhook.why.wording import MOST_NAMED, holdings_of, in_use_by, listed, named, pods

CLUSTER_FULL = CauseKind(
    "cluster-full", Gate.PLACEMENT, "Its nodes have too little free. It names who holds the rest"
)
CLUSTER_FRAGMENTED = CauseKind("cluster-fragmented", Gate.PLACEMENT, "Enough is free, but on no one node")
ROOM_HELD = CauseKind("room-held", Gate.PLACEMENT, "Work that does not end holds the room that it needs")
DEADLOCK = CauseKind("deadlock", Gate.PLACEMENT, "It needs the room of a gang that itself waits for room")

_INSUFFICIENT = re.compile(r"Insufficient ([\w./-]*\w)")


class _Crowd:
    """What is on a room's nodes now."""

    def __init__(self, case: Case, room: Room, placed: list[Pod]) -> None:
        self.uids = {pod.uid for pod in placed}
        free = room.free_beside(placed)
        slots = free.slots(room.needs)
        self.slots, self.funnel = sum(slots), room.funnel(sum(map(bool, slots)))
        self.scarce = free.scarcest(room.needs)
        self.free_in_all, self.most_free = sum(free.of(self.scarce)), max(free.of(self.scarce))
        self.holding = [pod for pod in placed if pod.takes(self.scarce)]
        self.in_use = in_use_by(holdings_of(self.holding, self.scarce), self.scarce)
        self.leaving = what_they_do([holders_in(case).of_pod(pod) for pod in self.holding if pod.is_leaving])


@once
def _crowd_in(case: Case, room: Room, but: frozenset[str]) -> _Crowd | None:
    placed = case.pods_on(room.sizes)
    return (
        _Crowd(case, room, [pod for pod in placed if pod.uid not in but])
        if placed is not None and room.sizes
        else None
    )


def shortage(case: Case, alike: list[Pod], room: Room) -> Cause | None:
    """None if they all fit, or if others' pods are out of sight."""
    crowd = _crowd_in(case, room, frozenset())
    # The nodes' pods are listed later than its own, and one of those may have got a node meanwhile.
    crowd = crowd and _crowd_in(
        case, room, frozenset(pod.uid for pod in case.unplaced if pod.uid in crowd.uids)
    )
    if crowd is None or crowd.slots >= len(alike):
        return None
    asks = f"{pods(len(alike), 'needs', 'need')} {_amount(crowd.scarce, room)}{' each' if alike[1:] else ''}"
    own = {pod.uid for pod in case.pods}
    is_alone, forecast = all(pod.uid in own for pod in crowd.holding), foresee(case, alike, room)
    if forecast.verdict is Verdict.BLOCKED and not forecast.keepers:
        lack = "no other workload holds any" if is_alone else "its nodes could not hold them when empty"
        return blocked(NO_NODE_FITS, f"{asks}, and {lack}. {_cure_alone(room)}", crowd.funnel)
    if is_alone and crowd.holding and not pods_lacking(case)[0]:
        return waiting(OWN_PODS, f"{asks}, once its other pods have finished", crowd.funnel)
    kind, message = _lack(crowd, room.needs[crowd.scarce] * len(alike), asks)
    details, keepers = (crowd.funnel, crowd.in_use), what_they_do(forecast.keepers)
    if forecast.verdict is Verdict.WAITING:
        return waiting(kind, message, *details, crowd.leaving)
    if forecast.verdict is Verdict.UNKNOWN:
        return unsure(kind, message, *details, keepers, _race(case, forecast))
    if any(each.lacks for each in forecast.keepers):
        cure = "Delete one of them, and use a queue or a gang scheduler so that each starts whole"
        return blocked(DEADLOCK, f"{message}; {keepers}. {cure}", *details)
    cure = "Ask its owner to free the room, ask for less, or add a node"
    return blocked(ROOM_HELD, f"{message}; {keepers}. {cure}", *details)


def _amount(name: str, room: Room) -> str:
    return name if name.startswith(HOST_PORT) else amount(name, room.needs[name])


def _cure_alone(room: Room) -> str:
    if barred := room.nodes_out_of_service:
        return f"Bring back {listed([brief(each) for each in barred], len(barred))}, or ask for less"
    return "Ask for less, or add a node"


def _lack(crowd: _Crowd, needed: int, asks: str) -> tuple[CauseKind, str]:
    if crowd.scarce.startswith(HOST_PORT):
        return CLUSTER_FULL, f"{asks}, and too few nodes have free ports"
    spare, most = (amounts.spell(crowd.scarce, each) for each in (crowd.free_in_all, crowd.most_free))
    if crowd.free_in_all >= needed:
        spread = f"{spare} are free, but spread over nodes, with at most {most} on one"
        return CLUSTER_FRAGMENTED, f"{asks}; {spread}"
    return CLUSTER_FULL, f"{asks}, and the nodes have {spare if crowd.free_in_all else 'none'} free"


def _race(case: Case, forecast: Forecast) -> str:
    own = case.title, case.unplaced[0].title
    rivals = [named(each) for each in forecast.rivals[: MOST_NAMED + 1] if each not in own]
    could = f"{listed(rivals, len(forecast.rivals) - 1)} could take what comes free, and keep it"
    return f"{could}; a queue, a gang scheduler or a higher priority would settle that" if rivals else ""


@once
def _nodes_to_be_freed(case: Case, room: Room) -> set[str] | None:
    """Those on which there are pods, and all will end. A DaemonSet's are everywhere, and in nobody's way."""
    placed = case.pods_on(room.sizes)
    if placed is None:
        return None
    kept = {each.pod.node for each in kept_on(case, room) if each.pod.workload[0] != "DaemonSet"}
    return {pod.node for pod in placed} - kept


def will_be_let_in(case: Case, alike: list[Pod], room: Room | None, words: str) -> bool:
    """Where only the scheduler says that pods are in the way: whether some are seen that will make way."""
    held, lacks = pods_lacking(case)
    wanted, own = min(lacks, len(alike)), {pod.uid for pod in held}
    if room and (freed := _nodes_to_be_freed(case, room)) is not None:
        return len(freed - {pod.node for pod in held}) >= (wanted if room.is_one_a_node else 1)
    holders, selector = holders_in(case), set(alike[0].node_selector)
    waiting_too = {pod.uid for pod in case.unplaced}
    others = [pod for pod in case.neighbours() if pod.uid not in own and pod.uid not in waiting_too]
    if any(holders.of_pod(pod).tenure is not Tenure.ENDS for pod in others if not pod.node and pod.sizes):
        return False
    short = [
        name
        for name in alike[0].requests
        if name in _INSUFFICIENT.findall(words) or name.startswith(HOST_PORT)
    ]
    given_up: dict[str, Counter[str]] = {}
    for pod in others:
        is_in_the_way = pod.node and selector <= set(pod.node_selector) and any(map(pod.takes, short))
        if is_in_the_way and holders.of_pod(pod).tenure is Tenure.ENDS:
            given_up.setdefault(pod.node, Counter()).update(pod.requests)
    needs = {name: alike[0].takes(name) for name in short if alike[0].takes(name)}
    return bool(needs) and sum(FreeNodes(given_up, ()).slots(needs)) >= wanted
