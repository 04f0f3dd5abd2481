from webhook.capacity.pools_of_nodes import pools_in
from webhook.view.node_index import Node, NodeIndex


def test_a_node_is_in_the_pool_of_its_most_telling_label():
    labels = [
        {"pool": "a100", "nvidia.com/gpu.product": "A100"},
        {"nvidia.com/gpu.product": "A100", "node.kubernetes.io/instance-type": "p4d"},
        {"karpenter.sh/nodepool": "spot", "pool": "a100"},
        {"pool": "a100"},
        {"rack": "7"},
    ]
    index = NodeIndex(Node(f"n{n}", tuple(e), tuple(e.values()), (), {}) for n, e in enumerate(labels))
    assert pools_in(index) == {
        ("pool", "a100"): 0b01001,
        ("nvidia.com/gpu.product", "A100"): 0b00010,
        ("karpenter.sh/nodepool", "spot"): 0b00100,
    }
