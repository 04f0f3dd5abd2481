"""The nodes that a cluster has, in the groups by which people ask for them."""

from webhook.view.node_index import NodeIndex

# A node goes by the first of these that it has.
_LABELS = (
    "karpenter.sh/nodepool",
    "cloud.google.com/gke-nodepool",
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    "pool",
    "nvidia.com/gpu.product",
    "amd.com/gpu.product-name",
    "node.kubernetes.io/instance-type",
)


def pools_in(index: NodeIndex) -> dict[tuple[str, str], int]:
    """Sets of nodes, by a label and its value. A node is in one at most, and in none without such a label."""
    pools, left = {}, index.everything
    for label in _LABELS:
        for value, nodes in sorted(index.by_value(label).items()):
            if nodes & left:
                pools[label, value] = nodes & left
                left &= ~nodes
    return pools
