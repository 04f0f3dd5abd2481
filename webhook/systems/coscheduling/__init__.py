"""The Coscheduling plugin reads only a PodGroup, which pods join by a label.

We give it no `minResources`: a gang that fails that check is not tried again for five minutes.
"""

from webhook.gang.plan import Order, Plan, everywhere, out_of_reach, scheduling_policy
from webhook.kinds.kind import Family
from webhook.kinds.marks import LABEL, of_pods
from webhook.rules.systems import GangScheduler
from webhook.why.witness import PodGroups, Witness

GROUP = "scheduling.x-k8s.io/pod-group"


def plan(order: Order) -> Plan | None:
    if obstacle := out_of_reach(order.workload, has_pod_groups=True):
        return Plan(obstacle=obstacle, claims=(GROUP,))
    match order.workload.kind.family:
        case Family.KUBEFLOW:
            return scheduling_policy(order, with_resources=False)
        case Family.RAY:
            obstacle = "KubeRay makes one only for a workload with the label ray.io/gang-scheduling-enabled"
            return Plan(obstacle=obstacle, claims=(GROUP,))
    return Plan(labels=everywhere(order, {GROUP: order.name}), pod_group={}, claims=(GROUP,))


COSCHEDULING = GangScheduler(
    name="coscheduling",
    title="Coscheduling",
    scheduler_name="scheduler-plugins-scheduler",
    plan=plan,
    group_key=GROUP,
    pod_group_api="scheduling.x-k8s.io/v1alpha1",
    reads_policy=True,
    waits_for_ray_replicas=lambda _workers, by_operator: by_operator,
    marks=(of_pods("coscheduling", GROUP, LABEL, "the pods do not join that PodGroup"),),
)
# It can be built into the default scheduler, and then that one's message names the group.
WITNESS = Witness(pod_groups=PodGroups(COSCHEDULING, is_heeded_by=lambda name: name != "default-scheduler"))
