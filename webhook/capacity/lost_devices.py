"""Nodes that have devices and offer none, as when their device plugin has stopped."""

from webhook.capacity.candidates import Candidates
from webhook.resources import names

# By vendor, the labels with which its operator, node feature discovery and the clouds mark its nodes.
_MARKS = {
    "nvidia.com": (
        "nvidia.com/gpu.present",
        "nvidia.com/gpu.product",
        "nvidia.com/gpu.count",
        "feature.node.kubernetes.io/pci-10de.present",
        "cloud.google.com/gke-accelerator",
        "k8s.amazonaws.com/accelerator",
        "kubernetes.azure.com/accelerator",
    ),
    "amd.com": ("feature.node.kubernetes.io/amd-gpu", "amd.com/gpu.product-name"),
    "google.com": ("cloud.google.com/gke-tpu-accelerator",),
}
PLUGIN_CURE = "See that the device plugin runs there, and finds the devices healthy"


def without_their_plugin(name: str, among: Candidates, by_labels_alone: bool = False) -> int:
    """The kubelet goes on listing a device whose plugin has gone, as 0."""
    index, vendor = among.known, name.partition("/")[0]
    if not names.is_device(name):
        return 0
    marked = 0 if by_labels_alone else index.having(name, 0)
    for key in _MARKS.get(vendor, ()) if names.is_accelerator(name) else ():
        for value, nodes in index.by_value(key).items():
            marked |= nodes if value not in ("false", "0") else 0
    # One that is split or shared offers its devices by another name.
    for other in index.resources():
        if other == name or (
            names.is_accelerator(name) and names.is_device(other) and _is_like(other, vendor)
        ):
            marked &= ~index.having(other, 1)
    return marked & among.nodes


def _is_like(name: str, vendor: str) -> bool:
    return name.startswith(vendor) or "gpu" in name
