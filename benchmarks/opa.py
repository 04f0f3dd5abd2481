"""muster beside OPA: both on one core, wrk on another, in runs that take turns."""

import base64
import http.client
import json
import os
import shutil
import ssl
import statistics
import subprocess
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import jsonpatch

from benchmarks import objects
from benchmarks.measuring import muster_with_a_view, post, worker_of
from webhook.fields import Object
from webhook.resources import amounts
from webhook.sandbox import binaries
from webhook.sandbox.processes import Process, free_ports

_HERE = Path(__file__).parent
_ROUNDS, _SECONDS, _VARIANTS = 7, 2, 200


def run() -> None:
    cores = sorted(os.sched_getaffinity(0))
    if not shutil.which("wrk") or len(cores) < 2:
        raise SystemExit("this needs wrk and two cores")
    with muster_with_a_view() as muster:
        tls, [port] = muster.tls_dir, free_ports(1)
        for thread in os.listdir(f"/proc/{worker_of(muster)}/task"):
            os.sched_setaffinity(int(thread), {cores[0]})
        command: list[str | Path] = [
            "taskset",
            "-c",
            str(cores[0]),
            binaries.install(["opa 1.*"]) / "opa",
            "run",
        ]
        command += ["--server", f"--addr=127.0.0.1:{port}", "--skip-version-check", _HERE / "policy.rego"]
        # OPA runs with its request log off, which favours it. muster's is on.
        command += [
            "--log-level=error",
            f"--tls-cert-file={tls}/tls.crt",
            f"--tls-private-key-file={tls}/tls.key",
        ]
        opa, context = (
            Process(command, tls.parent / "opa.log"),
            ssl.create_default_context(cafile=tls / "ca.crt"),
        )

        def ask(to: int, obj: Object) -> tuple[Object, str, amounts.Amounts]:
            with closing(
                http.client.HTTPSConnection("127.0.0.1", to, timeout=30, context=context)
            ) as connection:
                return _outcome(
                    obj, post(connection, objects.review(obj), "/" if to == port else "/mutate")[1]
                )

        def is_up() -> bool:
            with suppress(OSError):
                return bool(ask(port, objects.pod(0)))
            return False

        try:
            opa.wait_until(is_up)
            print("| Object | Connections | muster, /s | OPA, /s | Ratio | muster p50, p99 | OPA p50, p99 |")
            builders: list[Callable[[int], Object]] = [objects.pod, objects.ray_cluster]
            for build in builders:
                variants = [build(n) for n in range(_VARIANTS)]
                for obj in variants:
                    if ask(muster.port, obj) != ask(port, obj):
                        raise SystemExit(
                            f"the two disagree: {ask(muster.port, obj)[1:]}, {ask(port, obj)[1:]}"
                        )
                bodies = tls.parent / "bodies"
                bodies.write_bytes(b"\n".join(map(objects.review, variants)))
                label = f"{variants[0]['kind']}, {bodies.stat().st_size / _VARIANTS / 1000:.1f} KB"
                _compare(label, [f"{muster.url}/mutate", f"https://127.0.0.1:{port}/"], bodies, cores[1])
        finally:
            opa.kill()


def _outcome(obj: Object, answer: bytes) -> tuple[Object, str, amounts.Amounts]:
    patched = jsonpatch.apply_patch(
        obj, json.loads(base64.b64decode(json.loads(answer)["response"]["patch"]))
    )
    written = patched["metadata"]["annotations"]
    totals = json.loads(written["muster.dev/min-resources"], parse_float=lambda text: f"{float(text):.3f}")
    return patched["spec"], written["muster.dev/min-member"], amounts.read(totals)


def _compare(label: str, urls: list[str], bodies: Path, core: int) -> None:
    for connections in (1, 16, 64):
        rounds = [[_load(url, bodies, connections, core) for url in urls] for _ in range(_ROUNDS)]
        ours, theirs = (
            [statistics.median(values) for values in zip(*runs, strict=True)]
            for runs in zip(*rounds, strict=True)
        )
        latencies = " | ".join(
            f"{median / 1000:.2f}, {p99 / 1000:.2f} ms" for _, median, p99 in (ours, theirs)
        )
        rates = f"{ours[0]:,.0f} | {theirs[0]:,.0f} | {ours[0] / theirs[0]:.2f}"
        print(f"| {label} | {connections} | {rates} | {latencies} |", flush=True)


def _load(url: str, bodies: Path, connections: int, core: int) -> list[float]:
    """Answers a second, and the median and p99 in microseconds."""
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
