"""Volcano reads a PodGroup, which pods join by an annotation.

Volcano keeps a group's `minResources` free even while it has no pods, so ours have none. A Job could
name its size in an annotation instead, but Volcano would then make a group that has them.
"""

from webhook import records
from webhook.fields import Object, annotations_of, as_text, labels_of
from webhook.gang.plan import Carried, Order, Plan, everywhere, out_of_reach, scheduling_policy
from webhook.kinds.kind import Family
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import whole_number
from webhook.kinds.workload import Workload

GROUP = "scheduling.k8s.io/group-name"
MIN_MEMBER = "scheduling.volcano.sh/group-min-member"
ON_PODS = "scheduling.volcano.sh/queue-name"
_PREFIX = "volcano.sh/"
_TOPOLOGY_MODE, _HIGHEST_TIER = _PREFIX + "network-topology-mode", _PREFIX + "network-topology-highest-tier"
_POD_LABELS = (_PREFIX + "preemptable", _PREFIX + "cooldown-time")
_POD_ANNOTATIONS = (*_POD_LABELS, _PREFIX + "revocable-zone")
# Of these two, only the first that is there counts.
_DISRUPTION_BUDGETS = (_PREFIX + "jdb-min-available", _PREFIX + "jdb-max-unavailable")
# The reconciler holds this much at most for each workload.
_MOST_CARRIED_BYTES = 4096


def plan(order: Order) -> Plan | None:
    workload = order.workload
    if workload.kind.family is Family.LEADER_WORKER_SET:
        why = "only its controller can make a gang of each group, if gangSchedulingManagement is on there"
        return Plan(obstacle=why, claims=(GROUP,))
    if obstacle := out_of_reach(workload, has_pod_groups=True):
        return Plan(obstacle=obstacle, claims=(GROUP,))
    if workload.kind.family is Family.KUBEFLOW:
        return scheduling_policy(order)
    if workload.kind.family is Family.RAY:
        return None
    if order.wired and MIN_MEMBER in order.wired.own:
        # A Job that was stored with the annotation keeps it, since its template can name no group now.
        return Plan(own={MIN_MEMBER: str(order.gang.min_member)})
    groups = _of_each_pod_set(workload)
    return Plan(
        annotations=everywhere(order, {GROUP: order.name}),
        pod_group=groups[0].spec,
        claims=(GROUP,),
        own_claims=(MIN_MEMBER,) if workload.kind.family is Family.JOB else (),
        obstacle=_obstacle(workload, groups),
    )


def carried(workload: Workload) -> Carried:
    first = _of_each_pod_set(workload)[0]
    return Carried({}, {}, {}) if _is_too_large(first) else first


def _is_too_large(group: Carried) -> bool:
    return len(records.encode(list(group))) > _MOST_CARRIED_BYTES


def _of_each_pod_set(workload: Workload) -> list[Carried]:
    """For each pod set that has pods. Never empty."""
    found = [_carried(workload, pod_set) for pod_set in workload.pod_sets if pod_set.count]
    return found or [Carried({}, {}, {})]


def _obstacle(workload: Workload, groups: list[Carried]) -> str:
    first = groups[0]
    if any(group != first for group in groups):
        parts = "queue, priority class or volcano.sh annotations"
        return f"its Jobs differ in {parts}, and a group has one of each"
    if first.spec.get("networkTopology", {}).get("mode") == "hard" and workload.lifecycle.jobs > 1:
        return f"one group would hold all of its Jobs to one network domain. Give each Job {MIN_MEMBER}"
    if _is_too_large(first):
        return f"its volcano.sh annotations are over {_MOST_CARRIED_BYTES} bytes"
    return ""


def _carried(workload: Workload, pod_set: PodSet) -> Carried:
    on_pod, labels = annotations_of(pod_set.template), labels_of(pod_set.template)
    # The template is at `spec.template` of its Job.
    on_job = annotations_of(workload.at(pod_set.path[:-2]))
    budget = [key for key in _DISRUPTION_BUDGETS if key in on_pod][:1]
    spec = {
        "queue": as_text(on_pod.get(ON_PODS)),
        "priorityClassName": as_text(pod_set.spec.get("priorityClassName")),
        "networkTopology": _topology(on_pod),
    }
    return Carried(
        {key: value for key, value in spec.items() if value},
        {key: as_text(labels[key]) for key in _POD_LABELS if key in labels},
        {key: as_text(value) for key, value in on_job.items() if key.startswith(_PREFIX)}
        | {key: as_text(on_pod[key]) for key in (*_POD_ANNOTATIONS, *budget) if key in on_pod},
    )


def _topology(on_pod: Object) -> Object:
    if _TOPOLOGY_MODE not in on_pod and _HIGHEST_TIER not in on_pod:
        return {}
    topology: Object = {"mode": "soft" if as_text(on_pod.get(_TOPOLOGY_MODE)).lower() == "soft" else "hard"}
    if (tier := whole_number(on_pod.get(_HIGHEST_TIER))) is not None:
        topology["highestTierAllowed"] = tier
    return topology
