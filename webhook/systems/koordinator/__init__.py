"""Koordinator reads the gang from annotations on its pods, and forgets it whenever none of them is left."""

from webhook.gang.plan import Order, Plan, out_of_reach
from webhook.rules.systems import GangScheduler

_PREFIX = "gang.scheduling.koordinator.sh/"
# With one of these labels Koordinator ignores the annotations.
_POD_GROUP_LABELS = (
    "pod-group.scheduling.sigs.k8s.io",
    "pod-group.scheduling.sigs.k8s.io/name",
    "scheduling.x-k8s.io/pod-group",
)
_CLAIMS = (_PREFIX + "name", *_POD_GROUP_LABELS)
_TOO_FEW = "some pods have finished, and the rest would wait for a whole gang; create the workload again"


def plan(order: Order) -> Plan:
    lifecycle = order.workload.lifecycle
    obstacle = out_of_reach(order.workload)
    if not obstacle and lifecycle.stragglers and order.gang.min_member > 1:
        obstacle = f"{lifecycle.stragglers}, and Koordinator could wait for ever for a whole gang"
    # A late pod may come when the members have all finished, so it stays out of the gang.
    pod_sets = [r.pod_set for r in order.roles if r.pod_set.prompt or not r.pod_set.membership.late]
    # Any pod that has the gang's name counts towards its minimum, in the place of one that is needed.
    pod_sets = [pod_set for pod_set in pod_sets if pod_set.membership.fewest != 0]
    values = {
        _PREFIX + "name": order.name,
        _PREFIX + "min-available": str(order.gang.min_member),
        _PREFIX + "total-number": str(sum(pod_set.count for pod_set in pod_sets)),
    }
    annotations = {pod_set.name: dict(values) for pod_set in pod_sets}
    was_suspended = order.stored and order.stored.lifecycle.suspended
    warning = _TOO_FEW if was_suspended and lifecycle.has_finished_pods else ""
    return Plan(annotations=annotations, fixed=True, claims=_CLAIMS, obstacle=obstacle, warning=warning)


KOORDINATOR = GangScheduler(
    name="koordinator",
    title="Koordinator",
    scheduler_name="koord-scheduler",
    plan=plan,
    group_key=_PREFIX + "name",
    is_told_only_by_pods=True,
    queue_keys=("quota.scheduling.koordinator.sh/name",),
    # They are in hundredths of a GPU.
    own_gpu_prefixes=("koordinator.sh/",),
)
