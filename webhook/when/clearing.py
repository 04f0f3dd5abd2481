"""When pods have their room at the latest, by the time limits of all that could be in their way."""

from bisect import bisect_left
from collections.abc import Collection
from math import inf

from webhook.when.time_limits import pod_gone_by
from webhook.when.vacancy import Wants
from webhook.why.case import Case
from webhook.why.claims import overlap, wanted_rooms
from webhook.why.occupants import MOST_READ
from webhook.why.passage import latest
from webhook.why.pods import Pod
from webhook.why.room import Room
from webhook.why.wording import holdings_of


def room_by(case: Case, wants: Wants) -> float | None:
    """None if that rests on work that has no time limit."""
    times = [_by(case, room, wants) for room in wants]
    return latest(times)


def rivals_of(case: Case, room: Room) -> dict[Room, list[Pod]]:
    """Others' pods that wait for the same nodes, and could be given what comes free."""
    own, empty = {pod.uid for pod in case.pods}, room.free_beside([])
    return {
        other: [pod for pod in pods if pod.uid not in own]
        for other, pods in wanted_rooms(case).items()
        if overlap(case, room, other)
        and not room.preempts(other.priority)
        and any(room.rival(other, 1, empty).slots)
    }


def _by(case: Case, room: Room, wants: Wants) -> float | None:
    placed = [pod for pod in case.pods_on(room.sizes) or [] if not room.preempts(pod.priority)]
    scarce = room.free_beside(placed).scarcest(room.needs)
    # To learn a pod's limit its workload is read, so those that hold what is scarce are asked about first.
    holding = [pod for pod in placed if pod.takes(scarce)]
    largest = {title for title, _ in holdings_of(holding, scarce).most_common(MOST_READ)}
    # Where none of the largest has one, limits are not the custom, and the rest are not worth reading.
    if not _limits(
        case, [pod for pod in holding if pod.title in largest or pod.owner is None or pod.is_leaving]
    ):
        return None
    limits = _limits(case, holding)
    rivals = rivals_of(case, room)
    limits |= _limits(case, [pod for pods in rivals.values() for pod in pods if pod.owner])

    def fits_at(time: float) -> bool:
        free = room.free_beside(pod for pod in placed if limits.get(pod.uid, inf) > time)
        counts = [
            (other, sum(limits.get(pod.uid, inf) > time for pod in pods)) for other, pods in rivals.items()
        ]
        counts += [(other, count) for other, count in wants.items() if other is not room]
        empty = room.free_beside([])
        return (
            free.fewest_slots(room.needs, [room.rival(*each, empty) for each in counts if each[1]])
            >= wants[room]
        )

    if not fits_at(max(limits.values())):
        limits |= _limits(case, placed)
    times = sorted({case.evidence.now.timestamp(), *limits.values()})
    position = bisect_left(times, True, key=fits_at)
    return times[position] if position < len(times) else None


def _limits(case: Case, pods: Collection[Pod]) -> dict[str, float]:
    """Its own limit is no help to it."""
    own = {pod.uid for pod in case.pods}
    return {pod.uid: at for pod in pods if pod.uid not in own and (at := pod_gone_by(case, pod)) is not None}
