"""Both builds of muster beside OPA: all on one core, wrk on another, in runs that take turns.

A submission costs OPA one call. It costs muster two: /mutate, and /validate of the repaired object.
"""

import base64
import copy
import http.client
import json
import os
import shutil
import ssl
import statistics
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import jsonpatch

from benchmarks import objects
from benchmarks.measuring import musters_with_a_view, post, worker_of
from webhook.fields import Object
from webhook.resources import amounts
from webhook.sandbox import binaries
from webhook.sandbox.processes import Process, free_ports

_HERE = Path(__file__).parent
_ROUNDS, _SECONDS, _VARIANTS = 7, 2, 2000
# What to build, and with how many connections to send it.
_CASES: dict[str, tuple[Callable[[int], Object], tuple[int, ...]]] = {
    "Pod": (objects.pod, (1, 16, 64)),
    "RayCluster": (objects.ray_cluster, (1, 16, 64)),
    "RayCluster in a queue": (lambda n: objects.queued(objects.ray_cluster(n)), (16,)),
}


class _Server(NamedTuple):
    port: int
    path: str
    tls: Path

    def answers(self, variants: list[Object], path: str = "") -> list[Object]:
        context = ssl.create_default_context(cafile=self.tls / "ca.crt")
        connection = http.client.HTTPSConnection("127.0.0.1", self.port, timeout=30, context=context)
        with closing(connection):
            bodies = [post(connection, objects.review(obj), path or self.path)[1] for obj in variants]
        return [json.loads(body)["response"] for body in bodies]

    def repaired(self, variants: list[Object]) -> list[Object]:
        patches = [json.loads(base64.b64decode(answer["patch"])) for answer in self.answers(variants)]
        return list(map(jsonpatch.apply_patch, variants, patches))

    def is_up(self) -> bool:
        with suppress(OSError):
            return bool(self.answers([objects.pod(0)]))
        return False


class _Load(NamedTuple):
    port: int
    # Of requests, a line each: the path, a space and the body.
    file: Path
    # How many of them make a submission.
    calls: int


def run() -> None:
    cores = sorted(os.sched_getaffinity(0))
    if not shutil.which("wrk") or len(cores) < 2:
        raise SystemExit("this needs wrk and two cores")
    with musters_with_a_view() as musters, _opa(musters["compiled"].tls_dir, cores[0]) as opa:
        for muster in musters.values():
            for thread in os.listdir(f"/proc/{worker_of(muster)}/task"):
                os.sched_setaffinity(int(thread), {cores[0]})
        ours = [_Server(each.port, "/mutate", each.tls_dir) for each in musters.values()]
        print(f"| Object | Connections | Calls | {' | '.join(musters)} | OPA | p99 of each |")
        for name, (build, connections) in _CASES.items():
            variants = [build(n) for n in range(_VARIANTS)]
            size = statistics.mean(len(objects.review(obj)) for obj in variants) / 1000
            both, alone = zip(*(_loads_of(server, variants, opa) for server in ours), strict=True)
            peer = _load_of(opa, {opa.path: variants})
            for count in connections:
                *runs, theirs = _in_turns([*both, *alone, peer], count, cores[1])
                for calls, rows in (("Both", runs[: len(ours)]), ("`/mutate`", runs[len(ours) :])):
                    cells = _cells(rows, theirs)
                    print(f"| {name}, {size:.1f} KB | {count} | {calls} | {cells} |", flush=True)


def _loads_of(muster: _Server, variants: list[Object], opa: _Server) -> tuple[_Load, _Load]:
    """Whole submissions, and /mutate alone."""
    repaired = muster.repaired(variants)
    if list(map(_outcome, repaired)) != list(map(_outcome, opa.repaired(variants))):
        raise SystemExit(f"muster and OPA disagree about a {variants[0]['kind']}")
    if not all(answer["allowed"] for answer in muster.answers(repaired, "/validate")):
        raise SystemExit(f"muster denies a {variants[0]['kind']} that it has repaired")
    # Only a check that reads the cluster can find this, and the control plane has been stopped.
    stray = copy.deepcopy(repaired[0])
    _pod_specs(stray["spec"])[0]["nodeSelector"] = {"example.com/pool": "none"}
    if "[no-node-fits]" not in str(muster.answers([stray], "/validate")):
        raise SystemExit("muster does not have the cluster in view")
    alone = {"/mutate": variants}
    return _load_of(muster, alone | {"/validate": repaired}), _load_of(muster, alone)


def _load_of(server: _Server, by_path: dict[str, list[Object]]) -> _Load:
    lines = [[f"{path} ".encode() + objects.review(obj) for obj in sent] for path, sent in by_path.items()]
    file = server.tls.parent / f"requests-{server.port}-{len(by_path)}"
    file.write_bytes(b"\n".join(line for submission in zip(*lines, strict=True) for line in submission))
    return _Load(server.port, file, len(by_path))


@contextmanager
def _opa(tls: Path, core: int) -> Iterator[_Server]:
    [port] = free_ports(1)
    command: list[str | Path] = ["taskset", "-c", str(core), binaries.install(["opa 1.*"]) / "opa", "run"]
    command += ["--server", f"--addr=127.0.0.1:{port}", "--skip-version-check", _HERE / "policy.rego"]
    # OPA runs with its request log off, which favours it. muster's is on.
    command += [
        "--log-level=error",
        f"--tls-cert-file={tls}/tls.crt",
        f"--tls-private-key-file={tls}/tls.key",
    ]
    process, server = Process(command, tls.parent / "opa.log"), _Server(port, "/", tls)
    try:
        process.wait_until(server.is_up)
        yield server
    finally:
        process.kill()


def _outcome(patched: Object) -> tuple[list[object], str, amounts.Amounts]:
    """Where the GPUs end up, and the totals. OPA's move is spared the work of keeping a container's own."""
    written = patched["metadata"]["annotations"]
    totals = json.loads(written["muster.dev/min-resources"], parse_float=lambda text: f"{float(text):.3f}")
    gpus: list[object] = [
        (spec.get("resources"), spec["containers"][0]["resources"]["limits"].get(objects.GPU))
        for spec in _pod_specs(patched["spec"])
    ]
    return gpus, written["muster.dev/min-member"], amounts.read(totals)


def _pod_specs(spec: Object) -> list[Object]:
    if "containers" in spec:
        return [spec]
    return [group["template"]["spec"] for group in (spec["headGroupSpec"], *spec["workerGroupSpecs"])]


def _in_turns(loads: list[_Load], connections: int, core: int) -> list[Sequence[list[float]]]:
    """For each load, its figures in each round."""
    rounds = [[_run(load, connections, core) for load in loads] for _ in range(_ROUNDS)]
    return list(zip(*rounds, strict=True))


def _cells(ours: list[Sequence[list[float]]], theirs: Sequence[list[float]]) -> str:
    """A ratio is the median of those of each round."""
    runs = [*ours, theirs]
    cells = [f"{statistics.median(rate for rate, _ in each):,.0f}" for each in runs]
    for position, each in enumerate(ours):
        ratios = [rate / peers for (rate, _), (peers, _) in zip(each, theirs, strict=True)]
        cells[position] += f" ({statistics.median(ratios):.2f})"
    slowest = ", ".join(f"{statistics.median(p99 for _, p99 in each) / 1000:.1f}" for each in runs)
    return " | ".join([*cells, f"{slowest} ms"])


def _run(load: _Load, connections: int, core: int) -> list[float]:
    """Submissions a second, and the p99 of a call in microseconds."""
    url = f"https://127.0.0.1:{load.port}"
    flags = [
        "--threads=1",
        "--timeout=10s",
        f"--connections={connections}",
        f"--duration={_SECONDS}s",
        f"--script={_HERE}/load.lua",
    ]
    output = subprocess.check_output(
        ["taskset", "-c", str(core), "wrk", *flags, url, "--", str(load.file), str(connections)], text=True
    )
    rate, slowest, failed = map(float, output.rpartition("result")[2].split())
    if failed:
        raise SystemExit(f"{failed:.0f} wrong answers from {url}")
    return [rate / load.calls, slowest]
