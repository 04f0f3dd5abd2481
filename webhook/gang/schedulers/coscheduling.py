"""The Coscheduling plugin reads only a PodGroup, which pods join by a label."""

from webhook.gang.schedulers.plan import Order, Plan, everywhere, scheduling_policy
from webhook.kinds.model import Family

_GROUP = "scheduling.x-k8s.io/pod-group"


def plan(order: Order) -> Plan | None:
    match order.workload.family:
        case Family.JOB | Family.JOBSET:
            return Plan(labels=everywhere(order, {_GROUP: order.name}), pod_group={}, claims=(_GROUP,))
        case Family.KUBEFLOW:
            return scheduling_policy(order)
    return None
