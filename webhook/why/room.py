"""Whether the nodes that a pod may use have room for it now, and who holds the rest."""

from dataclasses import replace

from webhook.capacity.candidates import all_nodes
from webhook.capacity.filters import filtered
from webhook.capacity.fit import amount
from webhook.capacity.free_nodes import FreeNodes
from webhook.capacity.held_job import Release
from webhook.capacity.node_needs import sought
from webhook.capacity.subject import Subject
from webhook.faults.causes import Cause, CauseKind, blocked, kind_of, waiting
from webhook.faults.fault import Gate
from webhook.fields import as_map, brief, maps_in
from webhook.gang import sizing
from webhook.kinds.reading import read_workload
from webhook.resources import amounts
from webhook.resources.quantity import ONE
from webhook.rules.placement.no_node_fits import no_node_fits
from webhook.view.tolerations import Taint, Tolerations
from webhook.why.any_gate import OWN_PODS
from webhook.why.case import Case
from webhook.why.pods import Pod
from webhook.why.wording import holdings_of, in_use_by, listed, pods

CLUSTER_FULL = CauseKind(
    "cluster-full", Gate.PLACEMENT, "Its nodes have too little free. It names who holds the rest"
)
CLUSTER_FRAGMENTED = CauseKind("cluster-fragmented", Gate.PLACEMENT, "Enough is free, but on no one node")
NODES_UNAVAILABLE = CauseKind(
    "nodes-unavailable", Gate.PLACEMENT, "Every node that could hold it is cordoned or unwell"
)
NO_NODE_FITS = kind_of(no_node_fits)


class Room:
    """For pods that are alike. A real pod has all that queues and webhooks add, so nothing is assumed."""

    def __init__(self, case: Case, alike: list[Pod]) -> None:
        self._case, self._pods = case, alike
        context = case.subject.context
        context = context._replace(settings=replace(context.settings, extended_resource_toleration=False))
        workload = read_workload({"apiVersion": "v1", "kind": "Pod", "spec": alike[0].spec}, context)
        assert workload
        role = replace(sizing.size(workload, context, stored=True).roles[0], requests=alike[0].requests)
        subject, self._all = Subject(workload, None, context, {}), all_nodes(context)
        self._requests = sought(role.requests, context)
        self._selected = filtered(subject, replace(role, requests={}), self._all, Release(), False)[0]
        self._large = self._selected.holding(self._requests)
        self._usable, self._fault = filtered(subject, role, self._all, Release(), heeds_taints=True)
        tolerations = Tolerations(maps_in(alike[0].spec.get("tolerations")))
        self._sizes = self._all.known.allocatable_of(self._usable.nodes)
        self._barred = {
            name: taint
            for name in self._sizes
            for taint in map(Taint.read, case.evidence.passing_taints.get(name, ()))
            if not tolerations.allow(taint)
        }

    @property
    def can_grow(self) -> bool:
        return bool(self._usable.pools)

    @property
    def has_own_pod_on_each_node(self) -> bool:
        return not self.can_grow and self._sizes.keys() <= {pod.node for pod in self._case.pods}

    def never(self) -> Cause | None:
        """What no pod's ending would cure."""
        if self._fault:
            return blocked(NO_NODE_FITS, self._fault.message, self._funnel())
        if not self.can_grow and len(self._barred) == len(self._sizes):
            nodes = listed([f"{brief(n)} ({t})" for n, t in sorted(self._barred.items())], len(self._barred))
            message = f"every node that could hold its pods is cordoned or unwell: {nodes}"
            return blocked(NODES_UNAVAILABLE, message, self._funnel())
        return None

    def shortage(self) -> Cause | None:
        """None if they all fit, or if others' pods are out of sight."""
        in_service = {node: has for node, has in self._sizes.items() if node not in self._barred}
        placed = self._case.evidence.pods_on(list(in_service))
        if placed is None or not self._sizes:
            return None
        # The nodes' pods are listed later than its own, and one of those may have got a node meanwhile.
        unplaced = {pod.uid for pod in self._case.unplaced}
        placed = [pod for pod in placed if pod.uid not in unplaced]
        needs = self._requests | {"pods": ONE}
        free = FreeNodes(in_service, ((pod.node, pod.requests) for pod in placed))
        slots = free.slots(needs)
        if sum(slots) >= len(self._pods):
            return None
        scarce = free.scarcest(needs)
        in_all = sum(free.of(scarce))
        asks = f"{pods(len(self._pods), 'needs', 'need')} {amount(scarce, needs[scarce])}"
        asks += " each" if len(self._pods) > 1 else ""
        funnel = self._funnel(sum(map(bool, slots)))
        holders, own = in_use_by(holdings_of(placed, scarce), scarce), {pod.uid for pod in self._case.pods}
        is_alone = all(pod.uid in own for pod in placed if scarce == "pods" or scarce in pod.requests)
        if is_alone and not self.can_grow and self._case.needs_all_at_once:
            message = f"{asks}, and no other workload holds any. Ask for less, or add a node"
            return blocked(NO_NODE_FITS, message, funnel)
        if is_alone and any(pod.uid in own for pod in placed) and not self._case.needs_all_at_once:
            return waiting(OWN_PODS, f"{asks}, once its other pods have finished", funnel)
        spare = amounts.spell(scarce, in_all)
        if in_all >= needs[scarce] * len(self._pods):
            most = amounts.spell(scarce, max(free.of(scarce)))
            message = f"{asks}; {spare} are free, but spread over nodes, with at most {most} on one"
            return waiting(CLUSTER_FRAGMENTED, message, funnel, holders)
        message = f"{asks}, and the nodes have {spare if in_all else 'none'} free"
        return waiting(CLUSTER_FULL, message, funnel, holders)

    def _funnel(self, with_room: int | None = None) -> str:
        """The nodes that each filter leaves. One that takes none away is left out, but for size."""
        selector = sorted(as_map(self._pods[0].spec.get("nodeSelector")).items())
        labels = ", ".join(f"{brief(key)}={brief(value)}" for key, value in selector)
        has_affinity = "nodeAffinity" in as_map(self._pods[0].spec.get("affinity"))
        selects = ("matches", "match") if has_affinity or not labels else (f"has {labels}", f"have {labels}")
        stages = [
            (self._selected.nodes.bit_count(), selects, False),
            (self._large.nodes.bit_count(), ("is large enough", "are large enough"), True),
            (self._usable.nodes.bit_count(), ("has no taint in the way", "have no taint in the way"), False),
            (len(self._sizes) - len(self._barred), ("is in service", "are in service"), False),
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
