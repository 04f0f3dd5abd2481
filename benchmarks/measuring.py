"""A server to measure, and ways to read it."""

import http.client
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks import objects
from webhook.catalog import SOURCES
from webhook.cluster.api import Api, collection
from webhook.fields import Object
from webhook.sandbox import cluster, crds
from webhook.sandbox.webhook import LocalWebhook
from webhook.settings import DEFAULTS

_QUEUES = 100
# The environment that runs each build. `make bench` makes the compiled one.
BUILDS = {
    "compiled": {"PYTHONPATH": str(Path(__file__).parents[1] / "build/compiled"), "PYTHONSAFEPATH": "1"},
    "pure Python": {},
}


@contextmanager
def musters_with_a_view(more: Iterable[Object] = ()) -> Iterator[dict[str, LocalWebhook]]:
    """Each build, with nodes, a quota and queues in view. The control plane is stopped, and takes no CPU."""
    if not Path(BUILDS["compiled"]["PYTHONPATH"]).exists():
        raise SystemExit("this needs the compiled build: make build/compiled")
    with ExitStack() as stack:
        servers = {}
        with cluster.control_plane("1.34", crds.with_stand_ins([], DEFAULTS)) as plane:
            quota = {"apiVersion": "v1", "kind": "ResourceQuota"} | objects.quota("team")
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(partial(_create, plane.api), [quota, *objects.kueue_tree(_QUEUES), *more]))
            for build, env in BUILDS.items():
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                server = LocalWebhook(folder, env=env | {"KUBECONFIG": str(plane.kubeconfig)})
                stack.callback(server.process.kill)
                server.process.wait_until(server.is_ready)
                servers[build] = server
        yield servers


def _create(api: Api, obj: Object) -> None:
    [source] = [each for each in SOURCES if each.kind == obj["kind"]]
    namespace = "default" if source.namespaced else ""
    api.request("POST", collection(obj["apiVersion"], source.resource, namespace), obj)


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
