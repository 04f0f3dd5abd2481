"""The nodes that a pod may use. A real pod has all that queues and webhooks add, so nothing is assumed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from webhook.capacity.candidates import all_nodes
from webhook.capacity.filters import filtered
from webhook.capacity.free_nodes import FreeNodes, Rival
from webhook.capacity.held_job import Release
from webhook.capacity.lost_devices import without_their_plugin
from webhook.capacity.node_needs import sought
from webhook.capacity.subject import Subject
from webhook.faults.causes import Cause, CauseKind, blocked, kind_of
from webhook.faults.fault import Gate
from webhook.fields import Object, as_map, brief, get, labels_of, maps_in
from webhook.gang import sizing
from webhook.kinds.reading import read_workload
from webhook.resources.quantity import ONE
from webhook.rules.placement.anti_affinity import BY_ANTI_AFFINITY, kept_apart
from webhook.rules.placement.mounts import mounts_of, reaching
from webhook.rules.placement.no_node_fits import no_node_fits
from webhook.view.nodes import NODES
from webhook.view.tolerations import Taint, Tolerations
from webhook.why.case import Case
from webhook.why.pods import HOST_PORT, Pod
from webhook.why.wording import listed

NODES_UNAVAILABLE = CauseKind(
    "nodes-unavailable", Gate.PLACEMENT, "Every node that could hold it is cordoned or unwell"
)
UNSCHEDULABLE = CauseKind(
    "unschedulable", Gate.PLACEMENT, "The scheduler gives another reason", is_vague=True
)
NO_NODE_FITS = kind_of(no_node_fits)

_PLACING = ("schedulerName", "schedulingGates", "nodeSelector", "affinity", "tolerations", "preemptionPolicy")


def in_sorts(pods: Iterable[Pod]) -> list[list[Pod]]:
    """Those that a scheduler cannot tell apart."""
    sorts: dict[str, list[Pod]] = defaultdict(list)
    for pod in pods:
        sorts[_sort_of(pod)].append(pod)
    return list(sorts.values())


def _sort_of(pod: Pod) -> str:
    claims = [
        each["persistentVolumeClaim"]
        for each in maps_in(pod.spec.get("volumes"))
        if "persistentVolumeClaim" in each
    ]
    return repr((pod.sizes, pod.priority, claims and (pod.namespace, claims), *map(pod.spec.get, _PLACING)))


def has_an_autoscaler(case: Case) -> bool:
    """The Cluster Autoscaler keeps this. It may add nodes, also of a sort that there is none of now."""
    return bool(case.evidence.config_map("kube-system", "cluster-autoscaler-status"))


def room_for(case: Case, pod: Pod) -> "Room | None":
    """None if the nodes cannot be seen."""
    view = case.subject.context.view
    if not view.shows_all(NODES) or not len(view[NODES]):
        return None
    rooms: dict[str, Room] = case.evidence.memory.setdefault(Room, {})
    if (sort := _sort_of(pod)) not in rooms:
        rooms[sort] = Room(case, pod)
    return rooms[sort]


class Room:
    def __init__(self, case: Case, pod: Pod) -> None:
        context = case.subject.context._replace(namespace=pod.namespace)
        context = context._replace(settings=replace(context.settings, extended_resource_toleration=False))
        self._spec: Object = {key: value for key, value in pod.spec.items() if key != "nodeName"}
        metadata = {"labels": labels_of(pod.object or {})}
        workload = read_workload(
            {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": self._spec}, context
        )
        assert workload
        ports = {name: size for name, size in pod.sizes if name.startswith(HOST_PORT)}
        requests = {name: size for name, size in pod.sizes if size and name not in ports}
        role = replace(sizing.size(workload, context, stored=True).roles[0], requests=requests)
        subject, self._all = Subject(workload, None, context, {}), all_nodes(context)
        self._selected = filtered(subject, replace(role, requests={}), self._all, Release(), False)[0]
        self._large = self._selected.holding(sought(requests, context))
        self._usable, self._fault = filtered(subject, role, self._all, Release(), heeds_taints=True)
        self._near = self._usable
        for mount in mounts_of(subject, role.pod_set):
            self._near = reaching(mount.volume, self._near)
        sizes, tolerations = (
            self._all.known.allocatable_of(self._near.nodes),
            Tolerations(maps_in(pod.spec.get("tolerations"))),
        )
        self._barred = {
            name: taint
            for name in sizes
            for taint in map(Taint.read, case.evidence.passing_taints.get(name, ()))
            if not tolerations.allow(taint)
        }
        self.needs = sought(requests, context) | ports | {"pods": ONE}
        # Of those that are in service.
        self.sizes = {name: has | ports for name, has in sizes.items() if name not in self._barred}
        self.can_grow = bool(self._usable.pools)
        self.is_one_a_node = BY_ANTI_AFFINITY in kept_apart(subject, [role])
        self.priority, self.may_preempt = pod.priority, pod.spec.get("preemptionPolicy") != "Never"
        # Another scheduler preempts only if it is set up to.
        self.will_preempt = self.may_preempt and pod.spec.get("schedulerName") == "default-scheduler"

    def free_beside(self, pods: Iterable[Pod]) -> FreeNodes:
        return FreeNodes(self.sizes, ((pod.node, pod.sizes) for pod in pods))

    def rival(self, other: "Room", pods: int, free: FreeNodes) -> Rival:
        """Pods that want another room, as far as they could take what is free of this one."""
        ports = {name for name in other.needs if name.startswith(HOST_PORT)} - self.needs.keys()
        needs = {name: size for name, size in other.needs.items() if name not in ports}
        fitting = zip(self.sizes, free.slots(needs), strict=True)
        return Rival(needs, pods, [count if node in other.sizes else 0 for node, count in fitting])

    def preempts(self, priority: int) -> bool:
        return self.will_preempt and priority < self.priority

    def never(self) -> Cause | None:
        """What no pod's ending would cure."""
        if self._fault:
            return blocked(NO_NODE_FITS, self._fault.message, self.funnel())
        if not self.can_grow and self._barred and not self.sizes:
            nodes = listed([f"{brief(n)} ({t})" for n, t in sorted(self._barred.items())], len(self._barred))
            message = f"every node that could hold its pods is cordoned or unwell: {nodes}"
            return blocked(NODES_UNAVAILABLE, message, self.funnel())
        return None

    @property
    def nodes_out_of_service(self) -> list[str]:
        return sorted(self._barred)

    @cached_property
    def nodes_without_their_plugin(self) -> list[str]:
        """Unless no node offers the device, which `never` says."""
        nodes = 0
        for name in self.needs:
            nodes |= (
                without_their_plugin(name, self._selected, by_labels_alone=True)
                if self._all.known.most(self._selected.nodes, name)
                else 0
            )
        return sorted(self._all.known.allocatable_of(nodes)) if nodes else []

    def funnel(self, with_room: int | None = None) -> str:
        """The nodes that each filter leaves. One that takes none away is left out, but for size."""
        selector = sorted(as_map(self._spec.get("nodeSelector")).items())
        labels = ", ".join(f"{brief(key)}={brief(value)}" for key, value in selector)
        has_affinity = get(self._spec, ("affinity", "nodeAffinity")) is not None
        selects = ("matches", "match") if has_affinity or not labels else (f"has {labels}", f"have {labels}")
        stages = [
            (self._selected.nodes.bit_count(), selects, False),
            (self._large.nodes.bit_count(), ("is large enough", "are large enough"), True),
            (self._usable.nodes.bit_count(), ("has no taint in the way", "have no taint in the way"), False),
            (self._near.nodes.bit_count(), ("reaches its volumes", "reach its volumes"), False),
            (len(self.sizes), ("is in service", "are in service"), False),
        ]
        if with_room is not None:
            stages.append((with_room, ("has room now", "have room now"), True))
        left = len(self._all.known)
        steps = [f"{left:,} node{'' if left == 1 else 's'}"]
        for count, (one, many), is_always_told in stages:
            if left and (is_always_told or count < left):
                steps.append(f"{count:,} {one if count == 1 else many}")
            left = count
        return " > ".join(steps)
