"""A workload's queue, priority classes and time limit, whichever way its kind states them."""

from webhook.capacity.subject import Subject
from webhook.fields import Object, annotations_of, as_int, as_text, get, labels_of
from webhook.gang.choice import scheduler_of
from webhook.gang.sizing import Role
from webhook.kinds.kind import DEADLINE, Family
from webhook.kinds.reader import whole_number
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
    for role in roles:
        if scheduler := context.known.schedulers.get(scheduler_of(role, workload, context) or ""):
            marks = labels_of(role.pod_set.template) | annotations_of(role.pod_set.template)
            stated = [marks.get(key) for key in scheduler.queue_keys]
            if workload.policy.queue_path and workload.policy.scheduler == scheduler.name and stated:
                stated.append(get(workload.root, workload.policy.queue_path))
            if name := next(filter(None, map(as_text, stated)), ""):
                return name
    return ""


def priority_classes_of(subject: Subject, roles: list[Role]) -> list[str]:
    """Each that any part of it names, or only ""."""
    workload, context, named = subject.workload, subject.context, set[str]()
    for owner in (workload, *workload.components.values()):
        named.add(owner.pod_defaults.priority_class)
        if owner.kind.priority_class:
            named.add(as_text(get(owner.root, (*owner.path, *owner.kind.priority_class))))
    named.update(_label(workload, queue.priority_label) for queue in context.known.queues)
    for role in roles:
        named.add(as_text(role.pod_set.spec.get("priorityClassName")))
        scheduler = context.known.schedulers.get(scheduler_of(role, workload, context) or "")
        if scheduler and scheduler.priority_label:
            for holder in (workload.at(workload.path), role.pod_set.template):
                named.add(as_text(labels_of(holder).get(scheduler.priority_label)))
    return sorted(named - {""}) or [""]


def time_limit_of(subject: Subject) -> int:
    workload, limits = subject.workload, [_stated_limit(subject.workload)]
    for queue in subject.context.known.queues:
        if (seconds := _label(workload, queue.time_limit_label)) and (
            subject.held or _label(workload, queue.label)
        ):
            limits.append(whole_number(seconds) or 0)
    return _shortest(limits)


def _stated_limit(workload: Workload) -> int:
    """Its own, or the longest of its parts' if each has one."""
    kind = workload.kind
    own = as_int(get(workload.root, (*workload.path, *kind.time_limit))) if kind.time_limit else 0
    of_parts = [_stated_limit(each) for each in workload.components.values()]
    # These make a pod again as often as it ends.
    remakes_pods = kind.is_service or kind.family in (Family.RAY, Family.LEADER_WORKER_SET)
    for pod_set in workload.pod_sets:
        if pod_set.component not in workload.components and pod_set.most:
            of_pod = 0 if remakes_pods else as_int(pod_set.spec.get(DEADLINE)) or 0
            of_parts.append(_shortest([pod_set.membership.deadline, of_pod]))
    return _shortest([own or 0, max(of_parts) if of_parts and min(of_parts) > 0 else 0])


def _shortest(limits: list[int]) -> int:
    return min([each for each in limits if each > 0], default=0)


def _label(workload: Workload, key: str) -> str:
    """A queue takes the pods of a service or a workflow one by one, so theirs does if all have it."""
    labels: Object = labels_of(workload.at(workload.path))
    if key not in labels and (workload.kind.is_service or workload.flow):
        of_pods = [as_text(labels_of(each.template).get(key)) for each in workload.pod_sets]
        return of_pods[0] if of_pods and all(of_pods) else ""
    return as_text(labels.get(key))
