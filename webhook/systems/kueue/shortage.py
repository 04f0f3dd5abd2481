"""What a ClusterQueue is short of for a job, in words."""

from collections.abc import Iterator

from webhook.capacity.fit import Fit, amount
from webhook.faults.fault import Fault, Outlook
from webhook.fields import quoted
from webhook.resources import amounts
from webhook.rules.queue.alternatives import ASK_FOR_LESS
from webhook.systems.kueue.alternatives import another_queue
from webhook.systems.kueue.assignment import Allotment, Claim, total_of
from webhook.systems.kueue.job import KueueJob

_MOST_FLAVORS = 4


def size_faults(job: KueueJob) -> Iterator[Fault]:
    too_large = [allotment for allotment in job.allotments if allotment.is_too_large()]
    if not too_large:
        return
    cure, path = another_queue(job) or ASK_FOR_LESS, (*job.workload.path, "spec")
    doubt = job.doubt_of_size
    for allotment in too_large:
        for resource, lack in _explained(job, allotment).items():
            # With a doubt it is no fault yet, so an UPDATE that makes it one is denied.
            identity, sizes = () if doubt else (job.name, resource), ((resource, allotment.total[resource]),)
            message, excuse = lack + cure, job.doubt or doubt
            yield Fault(Outlook.NEVER, path, message, identity, sizes, excuse, limit_marks=job.limit_marks)


def fits(job: KueueJob) -> Iterator[Fit]:
    """Each flavor is held against all the pods that may take it."""
    for allotment in job.allotments:
        is_too_large = allotment.is_too_large()
        for flavor, room in allotment.room.items():
            needs = total_of([claim for claim in allotment.claims if flavor in claim.flavors])
            for name in sorted(needs.keys() & room.keys()):
                ceiling = job.ceiling(flavor, name, room[name])
                is_spared = needs[name] > room[name] and not is_too_large
                notes = [ceiling.origin, "another flavor can take the pods" if is_spared else ""]
                yield Fit(needs[name], ceiling._replace(origin="; ".join(filter(None, notes))))


def _explained(job: KueueJob, allotment: Allotment) -> dict[str, str]:
    """By resource. Never empty for one that is too large."""
    claims = [claim for claim in allotment.claims if claim.flavors]
    if len(allotment.room) == 1:
        return _in_one_flavor(job, allotment, claims)
    for claim in claims:
        if not allotment.flavors_for(claim):
            return _in_one_flavor(job, allotment, [claim])
    return _shared_out(job, allotment, claims)


def _in_one_flavor(job: KueueJob, allotment: Allotment, claims: list[Claim]) -> dict[str, str]:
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
    found = {}
    for name in sorted(allotment.short_of(flavor, needs)):
        ceiling = job.ceiling(flavor, name, allotment.room[flavor][name])
        found[name] = ceiling.against(f"{whose}needs {amount(name, needs[name])}") + tail
    return found


def _shared_out(job: KueueJob, allotment: Allotment, claims: list[Claim]) -> dict[str, str]:
    assert job.queue
    needs, rooms = total_of(claims), allotment.room
    met = {name: sum(room.get(name, size) for room in rooms.values()) / size for name, size in needs.items()}
    scarcest = min(met, key=met.__getitem__)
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
    return {scarcest: message}
