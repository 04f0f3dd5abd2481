"""The flavors with which Kueue could let a pod go."""

from itertools import product
from math import prod

from webhook.capacity.held_job import Release
from webhook.fields import quoted
from webhook.gang.sizing import Role
from webhook.systems.kueue.charge import Charge
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.sources import ADMISSION_CHECKS, FLAVORS, PROVISIONING, ResourceGroup

_MOST_RELEASES = 64


def releases(job: KueueJob, role: Role) -> list[Release] | None:
    """One for each choice of flavors that the role's pods could get. None if those are not known."""
    if job.queue is None:
        return None
    charge = None if job.is_admitted else job.charge_of.get(role.pod_set.name)
    if id(charge) not in job.releases_of_charge:
        job.releases_of_charge[id(charge)] = _releases(job, charge)
    return job.releases_of_charge[id(charge)]


def _releases(job: KueueJob, charge: Charge | None) -> list[Release] | None:
    assert job.queue
    choices = [_choices(job, charge, group) for group in job.queue.groups] if charge else [[]]
    in_view = job.context.view[FLAVORS].keys() >= set(job.queue.flavors)
    # Any check may add tolerations, and only what Kueue's own do is known.
    checks = job.context.view[ADMISSION_CHECKS]
    in_view &= all(checks[name].controller == PROVISIONING for name in job.queue.checks if name in checks)
    if not in_view or not 0 < prod(map(len, choices)) <= _MOST_RELEASES:
        return [Release(brings_nodes=True)] if brings_nodes(job, job.queue.flavors) else None
    key = tuple(map(tuple, choices))
    if key not in job.releases_of_choices:
        found = [release_of(job, [name for name in names if name]) for names in product(*choices)]
        job.releases_of_choices[key] = [*found, Release()] if job.doubt else found
    return job.releases_of_choices[key]


def brings_nodes(job: KueueJob, flavors: list[str]) -> bool:
    """An admission check that is not in view might."""
    assert job.queue
    checks = job.context.view[ADMISSION_CHECKS]
    return any(
        (name not in checks or checks[name].controller == PROVISIONING)
        and (not only_for or not set(only_for).isdisjoint(flavors))
        for name, only_for in job.queue.checks.items()
    )


def _choices(job: KueueJob, charge: Charge, group: ResourceGroup) -> list[str]:
    """An empty name stands for taking no flavor of the group."""
    for allotment in job.allotments:
        if allotment.group is group and (claim := allotment.claim_of.get(id(charge))):
            return allotment.flavors_for(claim) or claim.flavors
    # A request of 0 gets a flavor too. So may a claim for devices, or a resource that Kueue renames.
    has_claims = any(role.pod_set.spec.get("resourceClaims") for role in charge.roles)
    if has_claims or not group.covered.isdisjoint(charge.amounts) or job.uncovered([charge]):
        return ["", *group.flavors]
    return [""]


def release_of(job: KueueJob, names: list[str]) -> Release:
    flavors = [job.context.view[FLAVORS][name] for name in names]
    return Release(
        f"Kueue's flavor {' and '.join(map(quoted, names))}" if names else "",
        tuple(label for flavor in flavors for label in flavor.labels.items()),
        tuple(toleration for flavor in flavors for toleration in flavor.tolerations),
        brings_nodes(job, names),
    )
