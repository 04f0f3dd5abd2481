"""What a ClusterQueue is short of for a job, in words."""

from typing import NamedTuple

from webhook.fields import quoted
from webhook.gang.ceilings import amount
from webhook.queues.kueue import KueueJob
from webhook.queues.kueue_assignment import Allotment, Claim, total_of
from webhook.resources import amounts

_MOST_FLAVORS = 4


class Shortage(NamedTuple):
    resource: str
    # What the whole job needs of it.
    total: int
    message: str


def shortages(job: KueueJob) -> list[Shortage]:
    too_large = [allotment for allotment in job.allotments if allotment.is_too_large()]
    return [shortage for allotment in too_large for shortage in _explained(job, allotment)]


def _explained(job: KueueJob, allotment: Allotment) -> list[Shortage]:
    claims = [claim for claim in allotment.claims if claim.flavors]
    if len(allotment.room) == 1:
        return _in_one_flavor(job, allotment, claims)
    for claim in claims:
        if not allotment.flavors_for(claim):
            return _in_one_flavor(job, allotment, [claim])
    return [_shared_out(job, allotment, claims)]


def _in_one_flavor(job: KueueJob, allotment: Allotment, claims: list[Claim]) -> list[Shortage]:
    """Against the flavor that comes nearest."""
    needs, flavors = total_of(claims), claims[0].flavors

    def share_met(flavor: str) -> float:
        return min(allotment.room[flavor][name] / needs[name] for name in allotment.short_of(flavor, needs))

    flavor = max(flavors, key=share_met)
    whose = f"{claims[0].charge.name} " if len(claims) < len(allotment.claims) else ""
    tail = ""
    if len(flavors) > 1:
        tail = f" in flavor {quoted(flavor)}. Pods that are alike take one flavor, and no other holds them"
    elif ruled_out := [f"{quoted(name)} {why}" for name, why in claims[0].objections.items() if why]:
        tail = f" in flavor {quoted(flavor)}. Flavor {ruled_out[0]}"
    return [
        Shortage(
            name,
            allotment.total[name],
            job.ceiling(flavor, name, allotment.room[flavor][name]).against(
                f"{whose}needs {amount(name, needs[name])}"
            )
            + tail,
        )
        for name in sorted(allotment.short_of(flavor, needs))
    ]


def _shared_out(job: KueueJob, allotment: Allotment, claims: list[Claim]) -> Shortage:
    assert job.queue
    needs, rooms = total_of(claims), allotment.room
    scarcest = min(
        needs, key=lambda name: sum(r.get(name, needs[name]) for r in rooms.values()) / needs[name]
    )
    figures = [
        f"{amounts.spell(scarcest, room[scarcest])} in {quoted(flavor)}"
        for flavor, room in rooms.items()
        if scarcest in room
    ]
    message = (
        f"needs {amount(scarcest, needs[scarcest])} for {len(claims)} sets of pods, which take one flavor "
        f"each, and ClusterQueue {quoted(job.queue.name)} cannot share them out: it can give at most "
        f"{', '.join(figures[:_MOST_FLAVORS])}{' and so on' if len(figures) > _MOST_FLAVORS else ''}"
    )
    return Shortage(scarcest, allotment.total[scarcest], message)
