"""`muster watch` on a full cluster in which pods come and go, and on one of a tenth of its size.

It writes what the scheduler, the controllers and the kubelets would, since those would take both cores.
"""

import itertools
import re
import subprocess
import sys
import threading
import time
import urllib.request
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from benchmarks import objects
from benchmarks.why import RUNNING
from webhook.cluster.api import Api, collection
from webhook.fields import Object, name_of, namespace_of
from webhook.sandbox import cluster, crds
from webhook.sandbox.control_plane import ControlPlane
from webhook.settings import DEFAULTS

_NAMESPACES, _JOBS_A_NODE, _PODS_A_JOB, _WAITING_A_NODE = 20, 5, 4, 2
_NODES_A_CHANGE, _SECONDS = 20, 120
_SAID = "0/1000 nodes are available: 1000 Insufficient nvidia.com/gpu."
_NO_NODE = {
    "conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": _SAID}]
}


def run() -> None:
    print(
        "| Nodes, pods, waiting, changes a second | Ready | Memory | Cores | Writes a second | A new cause |"
    )
    with bare_cluster() as plane:
        for first, last in ((0, 100), (100, 1000)):
            fill(plane.api, range(first, last))
            measure(plane.api, plane.kubeconfig, last)


@contextmanager
def bare_cluster() -> Iterator[ControlPlane]:
    with cluster.control_plane("1.34", crds.with_stand_ins([], DEFAULTS)) as plane:
        for name in ("gpu-1", "gpu-2"):
            plane.api.request("DELETE", f"/api/v1/nodes/{name}")
        for number in range(_NAMESPACES):
            plane.api.request("POST", "/api/v1/namespaces", {"metadata": {"name": f"team-{number}"}})
        plane.api.request("POST", collection("v1", "configmaps", "default"), {"metadata": {"name": "room"}})
        time.sleep(3)
        for name in ("kube-scheduler", "kube-controller-manager"):
            plane.processes[name].kill()
        yield plane


def fill(api: Api, nodes: range) -> None:
    """Every other node has 8 GPUs, which two of its Jobs take. Of those that wait, one in four is a gang."""

    def add(n: int) -> None:
        api.request("POST", "/api/v1/nodes", objects.node(n))
        api.merge(f"/api/v1/nodes/node-{n}", {"spec": {"taints": None}})
        for slot in range(_JOBS_A_NODE):
            job = _add_job(api, f"run-{n}-{slot}", n + slot, _PODS_A_JOB, int(n % 2 and slot < 2))
            for index in range(_PODS_A_JOB):
                _add_pod(api, job, index, f"node-{n}")
        for number in range(n * _WAITING_A_NODE, (n + 1) * _WAITING_A_NODE):
            _add_waiting(api, f"wait-{number}", number, 2 + number % 7)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, nodes))


def _add_waiting(api: Api, name: str, number: int, gpus: int) -> Object:
    job = _add_job(api, name, number, 2, gpus, is_gang=number % 4 == 0)
    for index in range(2):
        _add_pod(api, job, index, "")
    return job


def _add_job(api: Api, name: str, number: int, pods: int, gpus: int, is_gang: bool = False) -> Object:
    limits = {"cpu": "1", "memory": "4Gi"} | ({objects.GPU: str(gpus)} if gpus else {})
    main = objects.container("main", number, 10) | {"resources": {"limits": limits}, "volumeMounts": []}
    main["command"] = ["torchrun", f"--nnodes={pods}", "train.py"] if is_gang else ["python", "score.py"]
    spec = {"parallelism": pods, "template": {"spec": {"restartPolicy": "Never", "containers": [main]}}}
    jobs = collection("batch/v1", "jobs", f"team-{number % _NAMESPACES}")
    return api.request("POST", jobs, {"metadata": {"name": name}, "spec": spec})


def _add_pod(api: Api, job: Object, index: int, node: str) -> None:
    name, pods, template = (
        f"{name_of(job)}-{index}",
        collection("v1", "pods", namespace_of(job)),
        job["spec"]["template"],
    )
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": name_of(job), "uid": job["metadata"]["uid"]}
    metadata = template["metadata"] | {"name": name, "ownerReferences": [owner | {"controller": True}]}
    api.request("POST", pods, {"metadata": metadata, "spec": template["spec"] | {"nodeName": node}})
    api.merge(f"{pods}/{name}/status", {"status": RUNNING if node else _NO_NODE})


def _churn(api: Api, nodes: int, stop: threading.Event) -> None:
    """A pod is deleted, made again and started, which is three changes."""

    def replace_a_pod(turn: int) -> None:
        n, slot = turn % nodes, turn // 2 % _JOBS_A_NODE
        namespace, name = f"team-{(n + slot) % _NAMESPACES}", f"run-{n}-{slot}"
        job = api.request("GET", f"{collection('batch/v1', 'jobs', namespace)}/{name}")
        pod = f"{collection('v1', 'pods', namespace)}/{name}-0"
        api.request("DELETE", pod, query={"gracePeriodSeconds": "0"})
        _add_pod(api, job, 0, f"node-{n}")

    period, started, under_way = 3 * _NODES_A_CHANGE / nodes, time.monotonic(), deque[Future[None]]()
    with ThreadPoolExecutor(8) as pool:
        for turn in itertools.count():
            if stop.wait(started + turn * period - time.monotonic()):
                return
            under_way.append(pool.submit(replace_a_pod, turn))
            # It fails if the API server falls ten seconds behind.
            if len(under_way) > 10 / period:
                under_way.popleft().result(timeout=0)


def measure(api: Api, kubeconfig: Path, nodes: int) -> None:
    command = [
        sys.executable,
        "-m",
        "webhook",
        "watch",
        "--port=0",
        "--summary=default/room",
        f"--kubeconfig={kubeconfig}",
    ]
    stop, started = threading.Event(), time.monotonic()
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watcher,
        ThreadPoolExecutor(1) as pool,
    ):
        try:
            assert watcher.stderr
            port = int(re.findall(r"port (\d+)", watcher.stderr.readline())[0])
            churning = pool.submit(_churn, api, nodes, stop)
            while _read(port, "muster_watch_stale"):
                time.sleep(1)
            ready = time.monotonic() - started
            time.sleep(30)
            while _read(port, "muster_watch_pending_events") > 20:
                time.sleep(1)
            names = "process_cpu_seconds_total", "muster_watch_events_total"
            before = [_read(port, name) for name in names]
            time.sleep(_SECONDS)
            cores, writes = (
                (_read(port, name) - was) / _SECONDS for name, was in zip(names, before, strict=True)
            )
            delay = max(_seconds_to_tell(api) for _ in range(3))
            peak = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{watcher.pid}/status").read_text())[0])
            if _read(port, "muster_unstarted_workloads") < nodes * _WAITING_A_NODE or churning.done():
                raise SystemExit(f"it does not count all that wait, or the changes have stopped: {churning}")
        finally:
            stop.set()
            watcher.terminate()
    counts = nodes, nodes * _JOBS_A_NODE * _PODS_A_JOB, nodes * _WAITING_A_NODE, nodes // _NODES_A_CHANGE
    sizes, megabytes = "; ".join(f"{each:,}" for each in counts), peak * 1024 / 1e6
    figures = f"{ready:.0f} s | {megabytes:.0f} MB | {cores:.2f} | {writes:.1f} | {delay:.0f} s"
    print(f"| {sizes} | {figures} |", flush=True)


def _seconds_to_tell(api: Api) -> float:
    """From the submission of a Job that is too large to its Event."""
    started, job = time.monotonic(), _add_waiting(api, f"large-{time.time_ns()}", 1, 16)
    query = {"fieldSelector": f"involvedObject.name={name_of(job)}"}
    while not api.request("GET", collection("v1", "events", namespace_of(job)), query=query)["items"]:
        time.sleep(1)
    return time.monotonic() - started


def _read(port: int, metric: str) -> float:
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics") as response:
        return sum(map(float, re.findall(rf"(?m)^{metric}(?:{{.*}})? (\S+)$", response.read().decode())))
