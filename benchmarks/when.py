"""`muster when` on the watcher's large cluster, whose GPUs are all held by Jobs, with and without a line."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import objects, watch
from benchmarks.cli import REPORTING_MEMORY
from webhook.cluster.api import Api, collection
from webhook.fields import name_of

# What each asks for, and words of the right answer.
_JOBS = {
    "A job for which there is room": ({"cpu": "4"}, "would start now"),
    "A job that would wait for GPUs": ({objects.GPU: "8"}, "there is room for none"),
}


def run() -> None:
    with watch.bare_cluster() as plane:
        watch.fill(plane.api, range(1000))
        measure(plane.api, plane.kubeconfig)


def measure(api: Api, kubeconfig: Path) -> None:
    _print_times(kubeconfig, "2,000")
    for namespace in api.items("/api/v1/namespaces"):
        pods = collection("v1", "pods", name_of(namespace))
        api.request("DELETE", pods, query={"fieldSelector": "spec.nodeName="})
    _print_times(kubeconfig, "None")


def _print_times(kubeconfig: Path, waiting: str) -> None:
    for title, (limits, says) in _JOBS.items():
        seconds, megabytes, output = sorted(_ask(kubeconfig, limits) for _ in range(3))[1]
        if says not in output:
            raise SystemExit(output)
        print(f"| {title} | {waiting} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


def _ask(kubeconfig: Path, limits: dict[str, str]) -> tuple[float, float, str]:
    main = {"name": "main", "image": "app", "resources": {"limits": limits}}
    spec = {"parallelism": 4, "template": {"spec": {"restartPolicy": "Never", "containers": [main]}}}
    job = json.dumps({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "new"}, "spec": spec})
    command = [sys.executable, "-c", REPORTING_MEMORY, "when", "-n", "team-0", "-"]
    started, env = time.perf_counter(), os.environ | {"KUBECONFIG": str(kubeconfig)}
    done = subprocess.run(command, input=job, capture_output=True, text=True, env=env)
    return time.perf_counter() - started, int(done.stderr) * 1024 / 1e6, done.stdout
