"""A server to measure, and ways to read it."""

import http.client
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks import objects
from webhook.sandbox import cluster
from webhook.sandbox.webhook import LocalWebhook


@contextmanager
def muster_with_a_view() -> Iterator[LocalWebhook]:
    """muster with nodes and a quota in view. The control plane is stopped, so that it takes no CPU."""
    with tempfile.TemporaryDirectory() as folder:
        with cluster.control_plane("1.34") as plane:
            plane.api.request("POST", "/api/v1/namespaces/default/resourcequotas", objects.quota("team"))
            server = LocalWebhook(Path(folder), env={"KUBECONFIG": str(plane.kubeconfig)})
            server.process.wait_until(server.is_ready)
        try:
            yield server
        finally:
            server.process.kill()


def worker_of(server: LocalWebhook) -> int:
    return int(Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text())


def megabytes(server: LocalWebhook, field: str = "VmRSS") -> float:
    """The arbiter's and the worker's memory together. Pages that they share count twice."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in (server.process.pid, worker_of(server)))
    return sum(int(re.findall(rf"{field}:\s+(\d+)", status)[0]) for status in statuses) * 1024 / 1e6


def proportional_megabytes(server: LocalWebhook) -> float:
    """The same with each shared page counted once, which is nearer to what a container is charged."""
    rollups = (
        Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (server.process.pid, worker_of(server))
    )
    return sum(int(re.findall(r"Pss:\s+(\d+)", rollup)[0]) for rollup in rollups) * 1024 / 1e6


def post(connection: http.client.HTTPSConnection, body: bytes, path: str = "/mutate") -> tuple[int, bytes]:
    connection.request("POST", path, body)
    response = connection.getresponse()
    return response.status, response.read()


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def spread(times: Sequence[float]) -> str:
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"median {statistics.median(times):.2f} ms, p99 {p99:.2f} ms, slowest {max(times):.1f} ms"
