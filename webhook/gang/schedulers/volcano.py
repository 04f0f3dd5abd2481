"""Volcano sizes a Job's group from an annotation on the Job. Anything larger needs a PodGroup."""

from webhook.fields import annotations_of
from webhook.gang.schedulers.plan import Order, Plan, everywhere, scheduling_policy
from webhook.kinds.model import Family

_GROUP = "scheduling.k8s.io/group-name"
_MIN_MEMBER = "scheduling.volcano.sh/group-min-member"
_QUEUE = "scheduling.volcano.sh/queue-name"


def plan(order: Order) -> Plan | None:
    match order.workload.family:
        case Family.JOB:
            return Plan(own={_MIN_MEMBER: str(order.gang.min_member)}, fixed=True, claims=(_GROUP,))
        case Family.JOBSET:
            # Volcano takes these two from the group, so the first pod's must be carried over.
            first = order.roles[0].pod_set
            stated = annotations_of(order.workload.root) | annotations_of(first.template)
            spec = {"queue": stated.get(_QUEUE), "priorityClassName": first.spec.get("priorityClassName")}
            return Plan(
                annotations=everywhere(order, {_GROUP: order.name}),
                pod_group={key: value for key, value in spec.items() if value and isinstance(value, str)},
                claims=(_GROUP,),
            )
        case Family.KUBEFLOW:
            return scheduling_policy(order)
    return None
