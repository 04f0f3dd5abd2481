"""A fault counts against a job only if the job could not run in any way that avoids it."""

from collections.abc import Callable, Iterable, Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.gang import sizing
from webhook.gang.sizing import Gang, Role, Stages
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Workload


def weigh(gang: Gang, find_in: Callable[[Stages], Iterable[Fault]], excuse: str = "") -> Iterator[Fault]:
    """The faults that `find_in` has against the gang, excused unless every leaner run has them too."""
    found = list(find_in(gang.stages))
    if not found:
        return
    leaner = [{fault.identity: fault for fault in find_in(stages)} for stages in sizing.leanest_runs(gang)]
    excuse = excuse or other_way(gang.stages)
    for fault in found:
        if all(fault.identity in faults for faults in leaner):
            yield fault._replace(sizes=leaner[0][fault.identity].sizes)
        else:
            # It is no fault yet, so an UPDATE that makes it one is denied.
            yield fault._replace(outlook=Outlook.UNLESS, excuse=excuse, identity=())


def has_pods_to_make(subject: Subject) -> bool:
    return bool(subject.pods) and not subject.workload.is_admitted_pod


def idle_pod_sets(workload: Workload) -> set[str]:
    """The names of those that have no pods while others do, and whose templates nothing validates."""
    kind, in_use = workload.kind, {pod_set.path for pod_set in workload.pod_sets if pod_set.count}
    if workload.unread or not in_use or not kind.custom or kind.is_laid_over:
        return set()
    return {each.name for each in workload.pod_sets if each.path not in in_use and _is_let_through(each)}


def _is_let_through(pod_set: PodSet) -> bool:
    # With `parallelism: 0` there is still a Job, whose template the API server validates.
    demands = pod_set.operator.demands
    return demands is not None and not demands.is_vital and pod_set.membership.in_one_part != 0


def while_idle(fault: Fault) -> Fault:
    """It is no fault yet, so an UPDATE that makes it one is denied."""
    return fault._replace(outlook=Outlook.UNLESS, excuse="there are no such pods yet", identity=())


def for_each_pod(subject: Subject, find_in: Callable[[Role], Iterable[Fault]]) -> Iterator[Fault]:
    """The faults that `find_in` has against each sort of pod, excused where the job can do without it.

    Pod sets that share a template get one fault between them, so no message should name the pod set.
    """
    told, roles = set(), subject.pods
    for role in sorted(roles, key=lambda role: not role.pod_set.editable) if len(roles) > 1 else roles:
        in_other_release = None
        for fault in find_in(role):
            without = "" if role.is_essential else "it can run without these pods"
            if not without and role.pod_set.operator.other_template:
                if in_other_release is None:
                    in_other_release = {each.identity for each in find_in(sizing.in_other_release(role))}
                if fault.identity not in in_other_release:
                    without = "some releases of its operator make the pod differently"
            if without:
                # It is no fault yet, so an UPDATE that makes it one is denied.
                fault = fault._replace(outlook=Outlook.UNLESS, excuse=fault.excuse or without, identity=())
            else:
                fault = fault._replace(identity=(role.pod_set.name, *fault.identity))
            if (key := (id(role.pod_set.template), fault.message, fault.excuse)) not in told:
                told.add(key)
                yield fault


def for_each_whole_pod(subject: Subject, find_in: Callable[[Role], Iterable[Fault]]) -> Iterator[Fault]:
    """For a check of what a pod lacks. It passes over those that something out of view completes."""
    return for_each_pod(subject, lambda role: () if role.pod_set.operator.is_open else find_in(role))


def other_way(stages: Stages) -> str:
    """How a gang could run that has a fault only at its full size."""
    pod_sets = [role.pod_set for roles in stages for role in roles]
    if any(pod_set.operator.other_template for pod_set in pod_sets):
        return "some releases of its operator ask for less"
    if any(pod_set.membership.may_follow for pod_set in pod_sets):
        return "its parts may run one after another"
    return "it can run with fewer pods"
