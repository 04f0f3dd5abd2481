"""The Coscheduling plugin reads only a PodGroup, which pods join by a label.

We give it no `minResources`: a gang that fails that check is not tried again for five minutes.
"""

from webhook.gang.schedulers.plan import Order, Plan, everywhere, out_of_reach, scheduling_policy
from webhook.kinds.kind import Family

GROUP = "scheduling.x-k8s.io/pod-group"


def plan(order: Order) -> Plan | None:
    if obstacle := out_of_reach(order.workload, "coscheduling"):
        return Plan(obstacle=obstacle, claims=(GROUP,))
    match order.workload.kind.family:
        case Family.KUBEFLOW:
            return scheduling_policy(order, with_resources=False)
        case Family.RAY:
            obstacle = "KubeRay makes one only for a workload with the label ray.io/gang-scheduling-enabled"
            return Plan(obstacle=obstacle, claims=(GROUP,))
    return Plan(labels=everywhere(order, {GROUP: order.name}), pod_group={}, claims=(GROUP,))
