"""Both builds of muster beside OPA: all on one core, wrk on another, in runs that take turns."""

import base64
import http.client
import json
import os
import shutil
import ssl
import statistics
import subprocess
from collections.abc import Callable, Iterator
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

    def connection(self) -> http.client.HTTPSConnection:
        context = ssl.create_default_context(cafile=self.tls / "ca.crt")
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=30, context=context)

    def outcomes(self, variants: list[Object]) -> list[object]:
        with closing(self.connection()) as connection:
            return [_outcome(obj, post(connection, objects.review(obj), self.path)[1]) for obj in variants]

    def is_up(self) -> bool:
        with suppress(OSError):
            return bool(self.outcomes([objects.pod(0)]))
        return False


def run() -> None:
    cores = sorted(os.sched_getaffinity(0))
    if not shutil.which("wrk") or len(cores) < 2:
        raise SystemExit("this needs wrk and two cores")
    with musters_with_a_view() as musters, _opa(musters["compiled"].tls_dir, cores[0]) as opa:
        for muster in musters.values():
            for thread in os.listdir(f"/proc/{worker_of(muster)}/task"):
                os.sched_setaffinity(int(thread), {cores[0]})
        servers = [*(_Server(each.port, "/mutate", each.tls_dir) for each in musters.values()), opa]
        print(f"| Object | Connections | {' | '.join(musters)} | OPA | p99 of each |")
        for name, (build, connections) in _CASES.items():
            variants = [build(n) for n in range(_VARIANTS)]
            *ours, theirs = (server.outcomes(variants) for server in servers)
            if any(each != theirs for each in ours):
                raise SystemExit(f"muster and OPA disagree about a {name}")
            bodies = opa.tls.parent / "bodies"
            bodies.write_bytes(b"\n".join(map(objects.review, variants)))
            for count in connections:
                cells = _compare(servers, bodies, count, cores[1])
                size = bodies.stat().st_size / _VARIANTS / 1000
                print(f"| {name}, {size:.1f} KB | {count} | {cells} |", flush=True)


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


def _outcome(obj: Object, answer: bytes) -> tuple[list[object], str, amounts.Amounts]:
    """Where the GPUs end up, and the totals. OPA's move is spared the work of keeping a container's own."""
    patched = jsonpatch.apply_patch(
        obj, json.loads(base64.b64decode(json.loads(answer)["response"]["patch"]))
    )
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


def _compare(servers: list[_Server], bodies: Path, connections: int, core: int) -> str:
    """The last server is the peer. A ratio is the median of those of each round."""
    urls = [f"https://127.0.0.1:{server.port}{server.path}" for server in servers]
    runs = list(
        zip(*([_load(url, bodies, connections, core) for url in urls] for _ in range(_ROUNDS)), strict=True)
    )
    cells = [f"{statistics.median(rate for rate, _ in each):,.0f}" for each in runs]
    for position, each in enumerate(runs[:-1]):
        ratios = [ours[0] / theirs[0] for ours, theirs in zip(each, runs[-1], strict=True)]
        cells[position] += f" ({statistics.median(ratios):.2f})"
    slowest = ", ".join(f"{statistics.median(p99 for _, p99 in each) / 1000:.1f}" for each in runs)
    return " | ".join([*cells, f"{slowest} ms"])


def _load(url: str, bodies: Path, connections: int, core: int) -> list[float]:
    """Answers a second, and the p99 in microseconds."""
    flags = [
        "--threads=1",
        "--timeout=10s",
        f"--connections={connections}",
        f"--duration={_SECONDS}s",
        f"--script={_HERE}/load.lua",
    ]
    output = subprocess.check_output(
        ["taskset", "-c", str(core), "wrk", *flags, url, "--", str(bodies)], text=True
    )
    *figures, failed = map(float, output.rpartition("result")[2].split())
    if failed:
        raise SystemExit(f"{failed:.0f} wrong answers from {url}")
    return figures
