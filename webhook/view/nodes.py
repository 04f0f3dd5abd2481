"""Nodes: their labels, lasting taints and sizes."""

from sys import intern

from webhook.fields import Object, annotations_of, as_map, as_text, get, maps_in, name_of
from webhook.resources.shared_gpus import SHARINGS
from webhook.view.cards import cards_in
from webhook.view.interning import interned, interned_amounts, interned_labels
from webhook.view.node_index import Node, NodeIndex
from webhook.view.pools import lasting_taints
from webhook.view.source import Source

# These are set while a node is new, unwell, cordoned or leaving, and say nothing of what it could hold.
_PASSING_TAINTS = (
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "karpenter.sh/disrupted",
    "karpenter.sh/unregistered",
    "ToBeDeletedByClusterAutoscaler",
    "startup-taint.cluster-autoscaler.kubernetes.io/",
    "node.cilium.io/agent-not-ready",
)


def _node(obj: Object) -> Node:
    taints = lasting_taints(maps_in(get(obj, ("spec", "taints"))))
    status, labels = as_map(obj.get("status")), interned_labels(obj)
    return Node(
        intern(name_of(obj)),
        interned(tuple(labels)),
        tuple(labels.values()),
        tuple(taint for taint in taints if not taint.key.startswith(_PASSING_TAINTS)),
        interned_amounts(status.get("allocatable") or status.get("capacity")),
        interned(cards_in(annotations_of(obj))),
    )


def passing_taints(node: Object) -> list[Object]:
    """Those that keep pods off it for now, which the view leaves out."""
    taints = maps_in(get(node, ("spec", "taints")))
    if get(node, ("spec", "unschedulable")):
        taints = [*taints, {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}]
    passing = [taint for taint in taints if as_text(taint.get("key")).startswith(_PASSING_TAINTS)]
    return [taint for taint in passing if taint.get("effect") != "PreferNoSchedule"]


def _with_only_its_cards(node: Object) -> Object:
    registers = {each.register for each in SHARINGS}
    kept = {key: value for key, value in annotations_of(node).items() if key in registers}
    metadata = {key: value for key, value in node["metadata"].items() if key != "annotations"}
    return node | {"metadata": metadata | ({"annotations": kept} if kept else {})}


NODES = Source(
    "",
    ("v1",),
    "Node",
    "nodes",
    keep=_node,
    build=lambda items: NodeIndex(items.values()),
    fields=(
        "metadata.labels",
        "metadata.annotations",
        "spec.taints",
        "spec.unschedulable",
        "status.allocatable",
        "status.capacity",
    ),
    trim=_with_only_its_cards,
    built_in=True,
    has_short_name=True,
)
