"""`muster why` on a full cluster, where some answers need one namespace and some need every pod."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import objects
from benchmarks.cli import REPORTING_MEMORY
from webhook.cluster.api import Api
from webhook.fields import Object, name_of
from webhook.sandbox import cluster, crds
from webhook.sandbox.control_plane import ControlPlane
from webhook.settings import DEFAULTS

_NODES, _PODS_EACH, _NAMESPACES = 1000, 20, 20
_TEAM = "namespaces/team-0"


def _status(phase: str, state: Object, **more: object) -> Object:
    is_ready = "running" in state
    main = {"name": "main", "image": "app", "imageID": "app", "ready": is_ready, "restartCount": 0}
    conditions = ("Initialized", "Ready", "ContainersReady") if is_ready else ("Initialized",)
    return {
        "phase": phase,
        "conditions": [{"type": each, "status": "True"} for each in conditions],
        "containerStatuses": [main | {"state": state} | more],
    }


RUNNING = _status("Running", {"running": {}})
_CRASHING = _status(
    "Running",
    {"waiting": {"reason": "CrashLoopBackOff"}},
    restartCount=6,
    lastState={"terminated": {"exitCode": 1, "reason": "Error"}},
)


class _Job(NamedTuple):
    # Words of the right answer.
    says: str
    limits: Object
    # What a kubelet would report of its pods.
    status: Object | None = None


_SMALL = {"cpu": "1"}
_JOBS = {
    "runs": _Job("is running", _SMALL, RUNNING),
    "finished": _Job("has finished", _SMALL, _status("Succeeded", {"terminated": {"exitCode": 0}})),
    "no-image": _Job("[image-pull]", _SMALL, _status("Pending", {"waiting": {"reason": "ImagePullBackOff"}})),
    "crashes": _Job("[crash]", _SMALL, _CRASHING),
    "suspended": _Job("[suspended]", _SMALL),
    "too-large": _Job("[no-node-fits]", {objects.GPU: "16"}),
    # These two need every pod. Half of the nodes have GPUs, and all are large enough for the other job.
    "gpus": _Job("4 pods need", {objects.GPU: "8"}),
    "cpus": _Job("4 pods need", {"cpu": "60"}),
}
QUESTIONS = {f"job/{name} -n team-0": job.says for name, job in _JOBS.items()} | {"-A": "4 pods need"}


def run() -> None:
    with full_cluster() as plane:
        print(f"With {_NODES:,} nodes and {_NODES * _PODS_EACH:,} pods in {_NAMESPACES} namespaces:")
        for words, says in QUESTIONS.items():
            seconds, megabytes, output = sorted(ask(plane.kubeconfig, words) for _ in range(3))[1]
            if says not in output:
                raise SystemExit(output)
            print(f"| `muster why {words}` | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)


@contextmanager
def full_cluster() -> Iterator[ControlPlane]:
    with cluster.control_plane("1.34", crds.with_stand_ins([], DEFAULTS)) as plane:
        for name in ("gpu-1", "gpu-2"):
            plane.api.request("DELETE", f"/api/v1/nodes/{name}")
        _fill(plane)
        _submit(plane.api)
        time.sleep(30)
        yield plane


def ask(kubeconfig: Path, words: str) -> tuple[float, float, str]:
    """The seconds, the megabytes and the answer."""
    command = [sys.executable, "-c", REPORTING_MEMORY, "why", *words.split()]
    started = time.perf_counter()
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"KUBECONFIG": str(kubeconfig)}
    )
    return time.perf_counter() - started, int(done.stderr) * 1024 / 1e6, done.stdout


def _submit(api: Api) -> None:
    for name, job in _JOBS.items():
        main = {"name": "main", "image": "app", "resources": {"limits": job.limits}}
        template = {"spec": {"restartPolicy": "OnFailure", "containers": [main]}}
        # With the usual limit of six restarts, the one that crashes would have failed.
        spec = {"parallelism": 4, "backoffLimit": 100, "suspend": name == "suspended", "template": template}
        api.request("POST", f"/apis/batch/v1/{_TEAM}/jobs", {"metadata": {"name": name}, "spec": spec})
        for pod in _placed_pods(api, name) if job.status else []:
            api.merge(f"/api/v1/{_TEAM}/pods/{name_of(pod)}/status", {"status": job.status})


def _placed_pods(api: Api, job: str) -> list[Object]:
    query = {"labelSelector": f"job-name={job}", "fieldSelector": "spec.nodeName!="}
    for _ in range(120):
        pods: list[Object] = api.request("GET", f"/api/v1/{_TEAM}/pods", query=query)["items"]
        if len(pods) == 4:
            return pods
        time.sleep(1)
    raise SystemExit(f"the pods of {job} got no nodes")


def _fill(plane: ControlPlane) -> None:
    for number in range(_NAMESPACES):
        plane.api.request("POST", "/api/v1/namespaces", {"metadata": {"name": f"team-{number}"}})
    time.sleep(2)

    def add(n: int) -> None:
        plane.api.request("POST", "/api/v1/nodes", objects.node(n))
        plane.api.merge(f"/api/v1/nodes/node-{n}", {"spec": {"taints": None}})
        for slot in range(_PODS_EACH):
            pods = f"/api/v1/namespaces/team-{slot % _NAMESPACES}/pods"
            plane.api.request("POST", pods, _pod(n, slot))
            plane.api.merge(f"{pods}/pod-{n}-{slot}/status", {"status": RUNNING})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(_NODES)))


def _pod(n: int, slot: int) -> Object:
    """Every other node has 8 GPUs, and its first 8 pods take one each."""
    limits = {"cpu": "1", "memory": "4Gi"} | ({objects.GPU: "1"} if n % 2 and slot < 8 else {})
    main = objects.container("main", n, 10) | {"resources": {"limits": limits}, "volumeMounts": []}
    metadata = {"name": f"pod-{n}-{slot}", "labels": {"app": f"app-{n % 50}"}}
    return {"metadata": metadata, "spec": {"nodeName": f"node-{n}", "containers": [main]}}
