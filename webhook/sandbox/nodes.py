"""Nodes that exist only as objects. The scheduler binds pods to them, and nothing ever runs."""

import threading
from contextlib import suppress

from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.mirror import Mirror
from webhook.fields import Object

_CPU = {"cpu": "32", "memory": "128Gi", "ephemeral-storage": "500Gi", "pods": "110"}
_GPU = _CPU | {"cpu": "96", "memory": "768Gi", "nvidia.com/gpu": "8"}
NODES = {"cpu-1": _CPU, "cpu-2": _CPU, "gpu-1": _GPU, "gpu-2": _GPU}


def add(api: Api) -> None:
    for name, allocatable in NODES.items():
        labels = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
        ready = [{"type": "Ready", "status": "True"}]
        status = {"allocatable": allocatable, "capacity": allocatable, "conditions": ready}
        api.request("POST", "/api/v1/nodes", {"metadata": {"name": name, "labels": labels}, "status": status})
        # Admission taints every new node as not ready.
        api.merge(f"/api/v1/nodes/{name}", {"spec": {"taints": None}})


def finish_deletions(api: Api, stop: threading.Event) -> None:
    """Do the one job of a kubelet that would be missed: without it, `kubectl delete pod` never returns."""

    def is_ending(pod: Object) -> bool | None:
        return bool(pod["metadata"].get("deletionGracePeriodSeconds")) or None

    def remove(_key: object) -> None:
        for namespace, name in list(pods.items):
            with suppress(ApiError):
                api.request(
                    "DELETE", f"{collection('v1', 'pods', namespace)}/{name}", {"gracePeriodSeconds": 0}
                )

    pods = Mirror(api, "/api/v1/pods", is_ending, remove, metadata_only=True)
    pods.start(stop)
