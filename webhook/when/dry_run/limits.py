"""A gang against what its ResourceQuotas and its queues have left."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from webhook.capacity.fit import Fit, amount
from webhook.capacity.quotas import in_quotas
from webhook.capacity.subject import Subject
from webhook.faults.fault import Gate
from webhook.fields import quoted
from webhook.gang.sizing import Role
from webhook.resources import amounts
from webhook.when.dry_run.free_room import FreeRoom, QueueLeft
from webhook.why.passage import Passage, Starts

# More pods of one role than a cluster can have.
MOST_PODS = 200_000


class Left(NamedTuple):
    # If there is too little.
    shortage: Passage | None
    # The most pods of the largest role that there is enough for.
    most: int


def in_its_quotas(subject: Subject, roles: list[Role], main: Role, room: FreeRoom) -> list[Left] | None:
    """None if a quota is newer than the summary."""
    found, fits = [], in_quotas([roles], subject.workload, subject.context)
    larger = [replace(each, members=each.members + 1) if each is main else each for each in roles]
    for fit, one_more in zip(
        fits, fits and in_quotas([larger], subject.workload, subject.context), strict=True
    ):
        quota = fit.ceiling
        left, given_back = room.quotas.get((subject.context.namespace, quota.name), ({}, {}))
        if quota.key not in left:
            return None
        free, ending, shortage = left[quota.key], given_back.get(quota.key, 0), None
        if fit.needed > free:
            is_freed = fit.needed <= free + ending and not quota.doubt
            starts = Starts.LATER if is_freed else Starts.UNKNOWN
            shortage = Passage(starts, Gate.ADMISSION, _figures(fit, free))
        found.append(Left(shortage, _most(main, fit.needed - free, one_more.needed - fit.needed)))
    return found


def may_be_let_past(subject: Subject, room: FreeRoom) -> bool:
    """Whether a queue that holds it may preempt for it, or start it smaller or elsewhere."""
    if subject.held is None:
        return subject.workload.is_queued
    uses = [_use(fit, room) for fit in subject.held.fits()]
    is_known = bool(uses) and all(use and not use.may_preempt for use in uses)
    # A queue's webhook suspends each job that it manages.
    is_taken = subject.workload.is_held(subject.context) and not subject.held.reprieve
    return not (is_known and is_taken) or subject.may_be_sent_away or subject.workload.minimum is not None


def in_the_queue_that_holds_it(subject: Subject, roles: list[Role], room: FreeRoom) -> Passage | None:
    """The summary does not say whether what a queue has let in will end, so this is never LATER."""
    by_resource: dict[str, list[tuple[Fit, QueueLeft]]] = defaultdict(list)
    for fit in subject.held.fits() if subject.held else ():
        if use := _use(fit, room):
            by_resource[fit.ceiling.resource].append((fit, use))
    for resource, flavors in sorted(by_resource.items(), key=lambda pair: "/" not in pair[0]):
        fit, queue = max(flavors, key=lambda each: each[1].free - each[0].needed)
        # Each pod set takes one flavor, and two may take different ones.
        is_whole = sum(resource in role.requests for role in roles) == 1
        in_all = sum(each[1].free for each in flavors)
        if fit.needed > queue.free and (is_whole or in_all < max(each[0].needed for each in flavors)):
            ahead = queue.waiting if queue.is_strict else 0
            return Passage(Starts.UNKNOWN, Gate.QUEUE, _figures(fit, queue.free), ahead=ahead)
    return None


def behind_others(subject: Subject, room: FreeRoom) -> Passage | None:
    for fit in subject.held.fits() if subject.held else ():
        if (use := _use(fit, room)) and use.is_strict and (waiting := use.waiting):
            queue = f"{fit.ceiling.kind} {quoted(fit.ceiling.name)}"
            message = f"{queue} lets workloads in by turn, and has {waiting:,} waiting"
            return Passage(Starts.UNKNOWN, Gate.QUEUE, message, ahead=waiting)
    return None


def in_its_schedulers_queue(subject: Subject, roles: list[Role], room: FreeRoom) -> Passage | None:
    """Only its own queue's limit counts. What a parent has, it may take back from the other children."""
    for job in subject.scheduled:
        own = {id(role) for role in job.roles}
        for fit in job.fits(job.total([[role for role in roles if id(role) in own]])):
            is_sure = fit.ceiling.name == job.name and not (fit.ceiling.doubt or job.doubt or job.move)
            use = _use(fit, room)
            # A queue may have several ceilings for a resource, and the summary has one of them.
            if is_sure and use and use.most == fit.ceiling.most and fit.needed > use.free:
                return Passage(Starts.UNKNOWN, Gate.QUEUE, _figures(fit, use.free))
    return None


def _use(fit: Fit, room: FreeRoom) -> QueueLeft | None:
    return room.queues.get((fit.ceiling.kind, fit.ceiling.name, fit.ceiling.part, fit.ceiling.resource))


def _figures(fit: Fit, free: int) -> str:
    at = fit.ceiling
    left = f"{amounts.spell(at.resource, free)} of {amounts.spell(at.resource, at.most)} left"
    part = f" in {at.part}" if at.part else ""
    return f"it needs {amount(at.resource, fit.needed)}, and {at.kind} {quoted(at.name)} has {left}{part}"


def _most(main: Role, lack: int, each: int) -> int:
    """`lack` is negative where there is more than enough, and `each` is what one more pod would add."""
    if not each:
        return 0 if lack > 0 else MOST_PODS
    return max(main.pods + -lack // each, 0)
