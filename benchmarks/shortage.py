"""Valid jobs, for a replica with a tenth of a core or the costliest neighbours. None may be refused."""

import json
import os
import signal
import subprocess
import tempfile
import threading
import time
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import jsonpatch

from benchmarks import objects
from benchmarks.costly import COSTLY
from benchmarks.measuring import post, worker_of
from webhook.fields import Object
from webhook.sandbox import cluster
from webhook.sandbox.webhook import LocalWebhook

_ROOT, _CGROUPS = Path(__file__).parents[1], Path("/sys/fs/cgroup/cpu")
# The period is Linux's own for a CPU limit.
_PERIOD, _SHARE = 0.1, 0.1
# The chart's. An API server admits the object unchecked if it has no answer by then.
_TIMEOUT = 5
_OUTCOMES = ("reviewed in full", "admitted with a warning", "not answered in time", "refused")
_NEIGHBOURS = ("shared tolerations", "many groups", "densest body")
_CLIENTS_OF_A_NEIGHBOUR = 12
_ROUNDS = 2


def run() -> None:
    """With BASE, that commit is measured too."""
    with tempfile.TemporaryDirectory() as folder, cluster.control_plane("1.34") as plane:
        for name in ("kube-controller-manager", "kube-scheduler"):
            plane.processes[name].kill()
        if base := os.environ.get("BASE"):
            archive = subprocess.check_output(["git", "archive", base, "webhook", "certs"], cwd=_ROOT)
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
            _measure(base, Path(folder), plane.kubeconfig)
        refused = _measure("This checkout", _ROOT, plane.kubeconfig)
    if refused:
        raise SystemExit(f"{refused} valid jobs were refused")


def _measure(title: str, code: Path, kubeconfig: Path) -> int:
    workflows = [_workflow(n, 500) for n in range(16)]
    others = [
        *(build(n) for build in (objects.pod, objects.job, objects.ray_cluster) for n in range(4)),
        *(objects.ray_cluster(n, groups) for groups in (30, 200) for n in range(2)),
    ]
    refused = 0

    def report(situation: str, jobs: list[Object]) -> None:
        nonlocal refused
        bodies = [objects.review(job) for job in jobs]
        with ThreadPoolExecutor(len(bodies)) as pool:
            found = Counter(o for _ in range(_ROUNDS) for o in pool.map(lambda b: _submit(server, b), bodies))
        print(f"| {situation} | {' | '.join(str(found[outcome]) for outcome in _OUTCOMES)} |", flush=True)
        refused += found["refused"]

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        env = {"PYTHONPATH": str(code), "PYTHONSAFEPATH": "1", "KUBECONFIG": str(kubeconfig)}
        server = LocalWebhook(Path(folder), env=env)
        stack.callback(server.process.kill)
        server.process.wait_until(server.is_ready)
        print(f"| {title} | {' | '.join(_OUTCOMES)} |")
        report("Unhindered: Workflows", workflows)
        report("Unhindered: other jobs", others)
        throttle = _in_a_cgroup if os.access(_CGROUPS / "cgroup.procs", os.W_OK) else _stopped_in_turns
        with throttle(worker_of(server)) as how:
            report(f"A tenth of a core, by {how}: Workflows", workflows)
            report("The same: other jobs", others)
        for name in _NEIGHBOURS:
            with _beside(server, objects.review(COSTLY[name]())):
                report(f"Beside {name}", [*workflows[:4], *others])
    return refused


def _workflow(n: int, steps: int) -> Object:
    container = {"image": "example.com/app:1", "resources": {"limits": {"cpu": "1", "memory": "1Gi"}}}
    templates = [{"name": f"step-{i}", "container": container} for i in range(steps)]
    dag = {"tasks": [{"name": each["name"], "template": each["name"]} for each in templates]}
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Workflow",
        "metadata": {"name": f"run-{n}", "namespace": "default"},
        "spec": {"entrypoint": "all", "templates": [{"name": "all", "dag": dag}, *templates]},
    }


def _submit(server: LocalWebhook, body: bytes) -> str:
    """The worse outcome of the two webhooks. As an API server does, it hands the first's patch on."""
    outcomes = []
    with closing(server.connection(timeout=60)) as connection:
        connection.connect()
        for path in ("mutate", "validate"):
            started = time.monotonic()
            status, answer = post(connection, body, f"/{path}?timeout={_TIMEOUT}s")
            response = json.loads(answer)["response"] if status == 200 else None
            if response and not response["allowed"]:
                return "refused"
            if response is None or time.monotonic() - started > _TIMEOUT:
                outcomes.append("not answered in time")
                continue
            outcomes.append("admitted with a warning" if b"[unfinished]" in answer else "reviewed in full")
            if "patch" in response:
                patch = json.loads(b64decode(response["patch"]))
                body = objects.review(
                    jsonpatch.apply_patch(json.loads(body)["request"]["object"], patch, True)
                )
    return max(outcomes, key=_OUTCOMES.index)


@contextmanager
def _in_a_cgroup(pid: int) -> Iterator[str]:
    group = _CGROUPS / f"muster-bench-{pid}"
    group.mkdir()
    try:
        (group / "cpu.cfs_period_us").write_text(f"{_PERIOD * 1e6:.0f}")
        (group / "cpu.cfs_quota_us").write_text(f"{_PERIOD * _SHARE * 1e6:.0f}")
        (group / "cgroup.procs").write_text(str(pid))
        yield "a cgroup"
    finally:
        (_CGROUPS / "cgroup.procs").write_text(str(pid))
        group.rmdir()


@contextmanager
def _stopped_in_turns(pid: int) -> Iterator[str]:
    def pause_it(done: threading.Event) -> None:
        while not done.wait(_PERIOD * _SHARE):
            os.kill(pid, signal.SIGSTOP)
            time.sleep(_PERIOD * (1 - _SHARE))
            os.kill(pid, signal.SIGCONT)

    with _meanwhile(pause_it, 1):
        yield "SIGSTOP"


@contextmanager
def _beside(server: LocalWebhook, body: bytes) -> Iterator[None]:
    def send(done: threading.Event) -> None:
        with closing(server.connection()) as connection:
            while not done.is_set():
                post(connection, body, f"/mutate?timeout={_TIMEOUT}s")

    with _meanwhile(send, _CLIENTS_OF_A_NEIGHBOUR):
        time.sleep(1)
        yield


@contextmanager
def _meanwhile(work: Callable[[threading.Event], None], threads: int) -> Iterator[None]:
    done = threading.Event()
    with ThreadPoolExecutor(threads) as pool:
        started = [pool.submit(work, done) for _ in range(threads)]
        try:
            yield
        finally:
            done.set()
    for each in started:
        each.result()
