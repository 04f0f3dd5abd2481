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
from webhook.why.case import Case
from webhook.why.forecast import Forecast, foresee, pods_lacking
from webhook.why.holders import Tenure, holders_in, what_they_do
from webhook.why.occupants import Kept, kept_on
from webhook.why.pods import HOST_PORT, Pod
from webhook.why.room import NO_NODE_FITS, Room
from webhook.why.wording import holdings_of, in_use_by, listed, named, pods

CLUSTER_FULL = CauseKind(
    "cluster-full", Gate.PLACEMENT, "Its nodes have too little free. It names who holds the rest"
)
CLUSTER_FRAGMENTED = CauseKind("cluster-fragmented", Gate.PLACEMENT, "Enough is free, but on no one node")
ROOM_HELD = CauseKind("room-held", Gate.PLACEMENT, "Work that does not end holds the room that it needs")
DEADLOCK = CauseKind("deadlock", Gate.PLACEMENT, "It needs the room of a gang that itself waits for room")

_INSUFFICIENT = re.compile(r"Insufficient ([\w./-]*\w)")


def shortage(case: Case, alike: list[Pod], room: Room) -> Cause | None:
    """None if they all fit, or if others' pods are out of sight."""
    placed = case.evidence.pods_on(list(room.sizes))
    if placed is None or not room.sizes:
        return None
    # The nodes' pods are listed later than its own, and one of those may have got a node meanwhile.
    unplaced, own = {pod.uid for pod in case.unplaced}, {pod.uid for pod in case.pods}
    placed = [pod for pod in placed if pod.uid not in unplaced]
    free = room.free_beside(placed)
    slots = free.slots(room.needs)
    if sum(slots) >= len(alike):
        return None
    scarce = free.scarcest(room.needs)
    asks = f"{pods(len(alike), 'needs', 'need')} {_amount(scarce, room)}{' each' if alike[1:] else ''}"
    funnel = room.funnel(sum(map(bool, slots)))
    holding = [pod for pod in placed if pod.takes(scarce)]
    is_alone = all(pod.uid in own for pod in holding)
    forecast = foresee(case, alike, room)
    if (
        is_alone
        and forecast.verdict is Verdict.BLOCKED
        and not _holding(forecast, list(room.needs.keys() - {"pods"}))
    ):
        return blocked(NO_NODE_FITS, f"{asks}, and no other workload holds any. {_cure_alone(room)}", funnel)
    if is_alone and holding and not pods_lacking(case)[0]:
        return waiting(OWN_PODS, f"{asks}, once its other pods have finished", funnel)
    kind, message = _lack(free, scarce, room.needs[scarce] * len(alike), asks)
    holders = in_use_by(holdings_of(holding, scarce), scarce)
    if forecast.verdict is Verdict.WAITING:
        leaving = [holders_in(case).of_pod(pod) for pod in holding if pod.is_leaving]
        return waiting(kind, message, funnel, holders, what_they_do(leaving))
    at_best = room.free_beside(each.pod for each in forecast.in_the_way)
    in_the_way = _holding(forecast, [at_best.scarcest(room.needs)]) or _holding(forecast, list(room.needs))
    largest = Counter({each.holder.workload: 0 for each in in_the_way})
    for each in in_the_way:
        largest[each.holder.workload] += each.pod.takes(scarce)
    keepers = sorted((each.holder for each in in_the_way), key=lambda each: -largest[each.workload])
    if forecast.verdict is Verdict.UNKNOWN:
        return unsure(kind, message, funnel, holders, what_they_do(keepers), _race(forecast))
    if any(each.lacks for each in keepers):
        cure = "Delete one of them, and use a queue or a gang scheduler so that each starts whole"
        return blocked(DEADLOCK, f"{message}; {what_they_do(keepers)}. {cure}", funnel, holders)
    cure = "Ask its owner to free the room, ask for less, or add a node"
    return blocked(ROOM_HELD, f"{message}; {what_they_do(keepers)}. {cure}", funnel, holders)


def _amount(name: str, room: Room) -> str:
    return name if name.startswith(HOST_PORT) else amount(name, room.needs[name])


def _holding(forecast: Forecast, resources: list[str]) -> list[Kept]:
    return [each for each in forecast.in_the_way if any(map(each.pod.takes, resources))]


def _cure_alone(room: Room) -> str:
    if barred := room.nodes_out_of_service:
        return f"Bring back {listed([brief(each) for each in barred], len(barred))}, or ask for less"
    return "Ask for less, or add a node"


def _lack(free: FreeNodes, scarce: str, needed: int, asks: str) -> tuple[CauseKind, str]:
    in_all = sum(free.of(scarce))
    spare = amounts.spell(scarce, in_all)
    if scarce.startswith(HOST_PORT):
        return CLUSTER_FULL, f"{asks}, and too few nodes have free ports"
    if in_all >= needed:
        most = amounts.spell(scarce, max(free.of(scarce)))
        return (
            CLUSTER_FRAGMENTED,
            f"{asks}; {spare} are free, but spread over nodes, with at most {most} on one",
        )
    return CLUSTER_FULL, f"{asks}, and the nodes have {spare if in_all else 'none'} free"


def _race(forecast: Forecast) -> str:
    rivals = [named(each.workload) for each in forecast.rivals]
    cure = "a queue, a gang scheduler or a higher priority would settle that"
    return f"{listed(rivals, len(rivals))} could take what comes free, and keep it; {cure}" if rivals else ""


def will_be_let_in(case: Case, alike: list[Pod], room: Room | None, words: str) -> bool:
    """Where only the scheduler says that pods are in the way: whether some are seen that will make way."""
    held, lacks = pods_lacking(case)
    wanted, own = min(lacks, len(alike)), {pod.uid for pod in held}
    if room and (placed := case.evidence.pods_on(list(room.sizes))) is not None:
        # A DaemonSet's pods are on every node, and other pods run beside them.
        kept = {each.pod.node for each in kept_on(case, room) if each.pod.workload[0] != "DaemonSet"}
        freed = {pod.node for pod in placed} - kept - {pod.node for pod in held}
        return len(freed) >= (wanted if room.is_one_a_node else 1)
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
