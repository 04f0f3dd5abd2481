"""A workload's queue, priority classes and time limit, whichever way its kind states them."""

from webhook.capacity.subject import Subject
from webhook.fields import Object, annotations_of, as_text, get, labels_of
from webhook.gang.choice import scheduler_name, scheduler_of
from webhook.gang.sizing import Role
from webhook.kinds.kind import DEADLINE, Family
from webhook.kinds.reader import whole_number
from webhook.kinds.traits import SchedulerTraits
from webhook.kinds.workload import Workload
from webhook.rules.systems import scheduler_jobs


def queue_of(subject: Subject, roles: list[Role]) -> str:
    """Only a name that stands where its queue reads it."""
    workload, context = subject.workload, subject.context
    for queue in context.known.queues:
        if name := _label(workload, queue.label):
            return name
    if subject.held and subject.held.implied_queue:
        return subject.held.implied_queue
    for job in scheduler_jobs(workload, roles, context):
        if job.is_chosen:
            return job.name
    # KubeRay gives its scheduler to the pods, and the queue in its own labels.
    if workload.kind.family is Family.RAY and not any(scheduler_name(role, workload) for role in roles):
        keys = [key for each in context.known.schedulers.values() for key in each.queue_keys if "/" in key]
        return next(filter(None, (_label(workload, key) for key in keys)), "")
    for role in roles:
        if scheduler := _scheduler(role, subject):
            marks = labels_of(workload.root) if workload.kind.family is Family.RAY else {}
            marks = marks | labels_of(role.pod_set.template) | annotations_of(role.pod_set.template)
            stated = [marks.get(key) for key in scheduler.queue_keys]
            if workload.policy.queue_path and workload.policy.scheduler == scheduler.name and stated:
                stated.append(get(workload.root, workload.policy.queue_path))
            if name := next(filter(None, map(as_text, stated)), ""):
                return name
    return ""


def priority_classes_of(subject: Subject, roles: list[Role]) -> list[str]:
    """Each that any part of it names, or only ""."""
    workload, context = subject.workload, subject.context
    named = [role.pod_set.spec.get("priorityClassName") for role in roles]
    for owner in (workload, *workload.components.values()):
        named.append(owner.pod_defaults.priority_class)
        if owner.kind.priority_class:
            named.append(get(owner.root, (*owner.path, *owner.kind.priority_class)))
    for queue in context.known.queues:
        named.append(_label(workload, queue.priority_label))
    for role in roles:
        scheduler = _scheduler(role, subject)
        if scheduler and scheduler.priority_label:
            holders = workload.at(workload.path), role.pod_set.template
            named += [labels_of(holder).get(scheduler.priority_label) for holder in holders]
    return sorted({name for name in named if name and type(name) is str}) or [""]


def _scheduler(role: Role, subject: Subject) -> SchedulerTraits | None:
    name = scheduler_of(role, subject.workload, subject.context)
    return subject.context.known.schedulers[name] if name else None


def time_limit_of(subject: Subject) -> int:
    workload, limit = subject.workload, _stated_limit(subject.workload)
    for queue in subject.context.known.queues:
        seconds = _label(workload, queue.time_limit_label)
        if seconds and (subject.held or _label(workload, queue.label)):
            limit = _shorter(limit, whole_number(seconds))
    return limit


def _stated_limit(workload: Workload) -> int:
    """Its own, or the longest of its parts' if each has one."""
    kind = workload.kind
    own = get(workload.root, (*workload.path, *kind.time_limit)) if kind.time_limit else 0
    of_parts = [_stated_limit(each) for each in workload.components.values()]
    # These make a pod again as often as it ends.
    remakes_pods = kind.is_service or kind.family in (Family.RAY, Family.LEADER_WORKER_SET)
    for pod_set in workload.pod_sets:
        if pod_set.component not in workload.components and pod_set.most:
            of_pod = None if remakes_pods else pod_set.spec.get(DEADLINE)
            of_parts.append(_shorter(pod_set.membership.deadline, of_pod))
    return _shorter(0 if 0 in of_parts else max(of_parts, default=0), own)


def _shorter(limit: int, other: object) -> int:
    """0 is no limit, and so is anything but a positive number."""
    if type(other) is not int or other <= 0:
        return max(limit, 0)
    return min(limit, other) if limit > 0 else other


def _label(workload: Workload, key: str) -> str:
    """A queue takes the pods of a service or a workflow one by one, so theirs does if all have it."""
    labels: Object = labels_of(workload.at(workload.path) if workload.path else workload.root)
    if key not in labels and (workload.kind.is_service or workload.flow):
        of_pods = [as_text(labels_of(each.template).get(key)) for each in workload.pod_sets]
        return of_pods[0] if of_pods and all(of_pods) else ""
    return as_text(labels.get(key))
