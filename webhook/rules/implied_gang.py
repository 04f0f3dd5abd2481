"""A Job or JobSet that cannot work in part, though it does not say so."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from webhook import annotations
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import brief
from webhook.gang.sizing import Role, Stages
from webhook.kinds.kind import Family
from webhook.kinds.workload import NO_GANG_ASKED_FOR
from webhook.rules.launches import launches_in
from webhook.rules.tpu_slices import TPU, slice_of, uses_hosts_singly

_MOST_GANGS = 8


def may_be_implied_gang(subject: Subject) -> bool:
    workload = subject.workload
    is_said = workload.strict or workload.annotation(annotations.GANG) is not None
    return not is_said and workload.kind.family in (Family.JOB, Family.JOBSET) and bool(subject.pods)


def as_implied_gang(subject: Subject, find_in: Callable[[Stages], Iterable[Fault]]) -> Iterator[Fault]:
    """The faults that `find_in` would have against it as a gang. They only ever warn."""
    if not may_be_implied_gang(subject):
        return
    cure = f'but it is not marked as a gang. Annotate it with {annotations.GANG}: "true"'
    implied = list(implied_gangs(subject).items())[:_MOST_GANGS]
    gangs = {f"{reason}, {cure}": [roles] for reason, roles in implied}
    if subject.workload.may_be_gang and subject.gang:
        gangs[NO_GANG_ASKED_FOR] = subject.gang.stages
    told: set[object] = set()
    for excuse, stages in gangs.items():
        faults = [fault for fault in find_in(stages) if fault.identity not in told]
        # A pod that is too large alone has a fault of its own.
        if not faults or any(_is_at_fault_alone(role, find_in) for roles in stages for role in roles):
            continue
        told.update(fault.identity for fault in faults)
        yield from (fault._replace(outlook=Outlook.UNLESS, excuse=excuse, identity=()) for fault in faults)


def _is_at_fault_alone(role: Role, find_in: Callable[[Stages], Iterable[Fault]]) -> bool:
    return role.pods > 0 and bool(list(find_in([[replace(role, members=1, reserved=0)]])))


def implied_gangs(subject: Subject) -> dict[str, list[Role]]:
    """By the reason for which the pods need each other."""
    alike: dict[tuple[str, int], list[Role]] = {}
    for role in subject.pods:
        if need := _need(subject, role):
            alike.setdefault(need, []).append(role)
    found = {}
    for (reason, pods), roles in alike.items():
        if whole := [role for role in roles if role.pod_set.count >= pods]:
            found[reason] = [replace(whole[0], members=pods, reserved=0)]
        elif sum(role.pod_set.count for role in roles) == pods:
            found[reason] = [replace(role, members=role.pod_set.count, reserved=0) for role in roles]
    return found


def _need(subject: Subject, role: Role) -> tuple[str, int] | None:
    """Why these pods need others, and how many they must be."""
    tpu = slice_of(role.pod_set.template) if TPU in role.requests else None
    if tpu and tpu.hosts > 1 and not uses_hosts_singly(role.pod_set.spec):
        return f"it needs all of a {tpu.topology} TPU slice", tpu.hosts
    for _, launch in launches_in(subject, role):
        if launch.nodes and launch.nodes.number > 1:
            return f"{launch.program} waits for {brief(launch.nodes.by)}", launch.nodes.number
    return None
