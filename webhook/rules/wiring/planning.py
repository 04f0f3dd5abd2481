"""Deciding what to write: the scheduler's plan, unless someone else has made the gang."""

from dataclasses import replace

from webhook import annotations
from webhook.fields import Object, annotations_of, as_map, brief, controller_of, get, group_kind, labels_of
from webhook.gang import choice
from webhook.gang.plan import Order, Plan, scheduling_policy
from webhook.kinds.kind import Family
from webhook.kinds.workload import NO_GANG_ASKED_FOR, Workload
from webhook.rules.systems import schedulers_in

# Stands for the scheduler where only the operator knows which one it is, if any.
OPERATOR = "operator"

# A pod names Kubernetes' own kind of group in one of these.
_NATIVE_GROUP = ("schedulingGroup", "workloadRef")
# The children of these are parts of one gang, which is the parent's to arrange.
_GANG_PARENTS = {
    ("jobset.x-k8s.io", "JobSet"),
    ("ray.io", "RayJob"),
    ("kubeflow.org", "MPIJob"),
    ("trainer.kubeflow.org", "TrainJob"),
}


def has_gang_parent(obj: Object) -> bool:
    return group_kind(controller_of(obj) or {}) in _GANG_PARENTS


def plan_for(order: Order) -> tuple[str, Plan | None]:
    """The scheduler and its plan. There is no plan where no gang is wanted, or someone else makes it."""
    workload, gang, context = order.workload, order.gang, order.context
    if not (workload.strict or workload.may_be_gang) or workload.lifecycle.has_own_gang:
        return "", None
    if choice.is_left_to_operator(workload, gang):
        # If it makes no PodGroup the figure is never read. If it does, its own would deadlock.
        waits = any(role.pod_set.membership.late for role in gang.roles) and not workload.is_queued
        return OPERATOR, scheduling_policy(order, with_resources=False) if waits else None
    schedulers = choice.schedulers_of(workload, gang, context)
    scheduler = min(filter(None, schedulers), default="")
    if not scheduler:
        return "", None
    roles = [role for role in gang.roles if choice.scheduler_of(role, workload, context) == scheduler]
    plan = schedulers_in(context)[scheduler].plan(order._replace(roles=roles))
    if len(schedulers) > 1:
        return scheduler, replace(plan or Plan(), obstacle="its pods name different schedulers")
    if plan and workload.queue and not plan.obstacle:
        if workload.kind.family is Family.KUBEFLOW and choice.have_pod_groups(schedulers, context):
            return scheduler, None
        plan.obstacle = workload.queue.against_wiring
    if plan and not workload.strict and not plan.obstacle:
        plan.obstacle = f'{NO_GANG_ASKED_FOR}, and otherwise with "false"'
    return scheduler, plan


def is_claimed(plan: Plan, workload: Workload, obj: Object) -> bool:
    """Whether the author has wired `obj`, which is the workload's object without any wiring of ours."""
    if not annotations_of(as_map(get(obj, workload.path))).keys().isdisjoint(plan.own_claims):
        return True
    for pod_set in workload.pod_sets:
        template = pod_set.template_in(obj)
        if any(key in labels_of(template) or key in annotations_of(template) for key in plan.claims):
            return True
        if any(pod_set.spec.get(key) for key in _NATIVE_GROUP):
            return True
    return False


def left_out(order: Order) -> str:
    """The workers that a gang does not hold. Outside a JobSet a late pod is only a launcher."""
    if order.workload.kind.family is Family.RAY:
        return _ray_workers_left_out(order.workload)
    if order.workload.kind.family is not Family.JOBSET:
        return ""
    late = next((p for p in order.workload.pod_sets if p.prompt < p.count), None)
    if late is None:
        return ""
    pods = sum(pod_set.count for pod_set in order.workload.pod_sets)
    cause = f"{brief(late.name)} {late.membership.late}"
    return f"holds only {order.gang.min_member} of the {pods} pods together, because {cause}"


def _ray_workers_left_out(workload: Workload) -> str:
    """An author who gives no `minReplicas` at all may still expect a gang."""
    workers = [pod_set for pod_set in workload.pod_sets if pod_set.membership.hosts and pod_set.count]
    if not workers or workload.has_role_minimums or any(pod_set.needed for pod_set in workers):
        return ""
    problem = "is told to wait for none of the workers, because minReplicas is 0"
    return f'{problem}. Raise that, or annotate it with {annotations.GANG}: "true"'
