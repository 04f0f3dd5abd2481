"""Nodes that exist only as objects. The scheduler binds pods to them, and nothing ever runs."""

import threading
from contextlib import suppress
from datetime import UTC, datetime

from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.mirror import Mirror
from webhook.fields import Object
from webhook.resources.pod import is_sidecar
from webhook.view.source import Key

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
    """As a kubelet would. Without it, `kubectl delete pod` never returns."""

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


def report_pods_running(api: Api, stop: threading.Event) -> None:
    """As a kubelet would. Without it, every job that has nodes would be stuck, with its GPUs idle."""

    def if_starting(pod: Object) -> Object | None:
        return pod if pod["spec"].get("nodeName") and pod["status"]["phase"] == "Pending" else None

    def report(changed: Key | None) -> None:
        for namespace, name in [changed] if changed else list(pods.items):
            if pod := pods.items.get((namespace, name)):
                with suppress(ApiError):
                    path = f"{collection('v1', 'pods', namespace)}/{name}/status"
                    api.merge(path, {"status": _running(pod)})

    pods = Mirror(api, "/api/v1/pods", if_starting, report)
    pods.start(stop)


def _running(pod: Object) -> Object:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    running = {"running": {"startedAt": now}}
    done = {"terminated": {"exitCode": 0, "reason": "Completed", "startedAt": now, "finishedAt": now}}

    def status(container: Object, state: Object) -> Object:
        named = {"name": container["name"], "image": container["image"]}
        return named | {"ready": True, "started": state is running, "state": state}

    return {
        "phase": "Running",
        "startTime": now,
        "conditions": [
            {"type": condition, "status": "True", "lastTransitionTime": now}
            for condition in ("PodScheduled", "Initialized", "ContainersReady", "Ready")
        ],
        "containerStatuses": [status(each, running) for each in pod["spec"]["containers"]],
        "initContainerStatuses": [
            status(each, running if is_sidecar(each) else done)
            for each in pod["spec"].get("initContainers", [])
        ],
    }
