"""Pods for which there is no room now: what is in their way, and whether it will go."""

from webhook.capacity.fit import amount
from webhook.faults.causes import Verdict
from webhook.faults.fault import Gate
from webhook.resources import amounts
from webhook.when.clearing import rivals_of
from webhook.when.time_limits import pod_gone_by
from webhook.why.case import Case
from webhook.why.forecast import foresee
from webhook.why.holders import what_they_do
from webhook.why.passage import Passage, Starts
from webhook.why.pods import HOST_PORT, Pod
from webhook.why.room import Room
from webhook.why.wording import MOST_NAMED, as_time, holdings_of, named, pods

_BY_VERDICT = {Verdict.WAITING: Starts.LATER, Verdict.BLOCKED: Starts.NEVER, Verdict.UNKNOWN: Starts.UNKNOWN}


def shortage(
    case: Case, room: Room, wanted: int, supposed: dict[Room, list[Pod]], originals: dict[Room, Pod]
) -> Passage:
    """`supposed` has its pods, of which those that would fit now have a node."""
    alike, placed = supposed[room], case.pods_on(room.sizes) or []
    scarce, fitting = room.free_beside(placed).scarcest(room.needs), sum(bool(pod.node) for pod in alike)
    size = scarce if scarce.startswith(HOST_PORT) else amount(scarce, room.needs[scarce])
    asks = f"{pods(wanted, 'needs', 'need')} {size}{' each' if alike[1:] else ''}"
    message = f"{asks}, and there is room for {fitting or 'none'}"
    unplaced = {each: [originals[each]._replace(uid=pod.uid) for pod in supposed[each]] for each in supposed}
    waiting = case.with_pods([pod for each in unplaced.values() for pod in each])
    forecast = foresee(waiting, unplaced[room], room)
    if fitting >= case.together and not case.needs_all_at_once:
        message += "; those would start now, and the rest as others end"
        forecast = forecast._replace(verdict=Verdict.WAITING)
    elif forecast.keepers:
        message += f"; {what_they_do(forecast.keepers)}"
    elif forecast.rivals:
        message += "; others that wait could take what comes free, and keep it"
    rivals = [pod for other, each in rivals_of(case, room).items() if scarce in other.needs for pod in each]
    ahead = len({pod.title for pod in rivals if pod.priority >= room.priority})
    in_the_way = holders_of(case, [pod for pod in placed if pod.takes(scarce)], scarce)
    return Passage(_BY_VERDICT[forecast.verdict], Gate.PLACEMENT, message, in_the_way, ahead=ahead)


def holders_of(case: Case, holding: list[Pod], resource: str) -> tuple[str, ...]:
    """The largest, each with its time limit."""
    holdings, lines = holdings_of(holding, resource), []
    for title, size in sorted(holdings.items(), key=lambda pair: (-pair[1], pair[0]))[:MOST_NAMED]:
        times = [pod_gone_by(case, pod) for pod in holding if pod.title == title]
        ends = "" if None in times else f", which ends by {as_time(max(filter(None, times)))} at the latest"
        lines.append(f"{named(title)} ({amounts.spell(resource, size)}){ends}")
    return (
        (*lines, f"and {len(holdings) - len(lines):,} more") if len(holdings) > len(lines) else tuple(lines)
    )
