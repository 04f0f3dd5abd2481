"""A large cluster in view, large objects, and clients that misbehave."""

import json
import time
import timeit
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

from prometheus_client.parser import text_string_to_metric_families

from benchmarks import objects
from benchmarks.measuring import megabytes, milliseconds, post, proportional_megabytes, spread
from webhook import engine
from webhook.fields import Object
from webhook.sandbox import cluster
from webhook.sandbox.control_plane import ControlPlane
from webhook.sandbox.webhook import LocalWebhook

# Each comes with a namespace and a quota.
_NODES = 5000
# Claims, volumes and ServiceAccounts, for each namespace.
_EACH = 10
_RAY = objects.review(objects.ray_cluster(1))
_REFERRING = objects.review(objects.referring_ray_cluster())


def run() -> None:
    _growth()
    with cluster.control_plane("1.34") as plane:
        for name in ("kube-controller-manager", "kube-scheduler"):
            plane.processes[name].kill()
        server = LocalWebhook(plane.folder, env={"KUBECONFIG": str(plane.kubeconfig)})
        plane.processes["muster"] = server.process
        server.process.wait_until(server.is_ready)
        print(f"With 4 nodes: {megabytes(server):.0f} MB; {spread(_reviews(server, 2))}")
        _fill(plane)
        time.sleep(5)
        print(
            f"With {_NODES} nodes, namespaces and quotas, and {_EACH * _NODES} claims, volumes and accounts:"
        )
        print(f"{megabytes(server):.0f} MB")
        _ordinary(server, "A Job at /mutate", objects.review(objects.job(1)), "/mutate")
        _ordinary(server, "A RayCluster at /mutate", _RAY, "/mutate")
        _ordinary(server, "One with a claim and an account at /validate", _REFERRING, "/validate")
        for _ in range(2):
            # A restart makes every source list again.
            plane.processes["kube-apiserver"].kill()
            plane.start_api_server()
            times = _reviews(server, 60, pause=0.005)
            print(f"During a relist: {spread(times)}; at most {megabytes(server, 'VmHWM'):.0f} MB so far")
        print(f"Counting shared pages once: {proportional_megabytes(server):.0f} MB")
        _extremes(server)


def _fill(plane: ControlPlane) -> None:
    def add(n: int) -> None:
        plane.api.request("POST", "/api/v1/nodes", objects.node(n))
        plane.api.request("POST", "/api/v1/namespaces", {"metadata": {"name": f"team-{n}"}})
        plane.api.request("POST", f"/api/v1/namespaces/team-{n}/resourcequotas", objects.quota("team"))
        for number in range(n * _EACH, (n + 1) * _EACH):
            plane.api.request("POST", "/api/v1/persistentvolumes", objects.volume(number))
            plane.api.request(
                "POST", f"/api/v1/namespaces/team-{n}/persistentvolumeclaims", objects.claim(number)
            )
            plane.api.request(
                "POST",
                f"/api/v1/namespaces/team-{n}/serviceaccounts",
                {"metadata": {"name": f"trainer-{number}"}},
            )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(_NODES)))


def _reviews(
    server: LocalWebhook, seconds: float, pause: float = 0, body: bytes = _RAY, path: str = "/mutate"
) -> list[float]:
    times, deadline = [], time.monotonic() + seconds
    with closing(server.connection()) as connection:
        post(connection, body, path)
        while time.monotonic() < deadline:
            times.append(milliseconds(partial(post, connection, body, path)))
            time.sleep(pause)
    return times


def _ordinary(server: LocalWebhook, title: str, body: bytes, path: str) -> None:
    before = _time_spent(server)
    times = _reviews(server, 5, body=body, path=path)
    seconds, count = (now - then for now, then in zip(_time_spent(server), before, strict=True))
    print(f"{title}: {spread(times)}; a mean of {seconds / count * 1000:.2f} ms in the replica")


def _time_spent(server: LocalWebhook) -> list[float]:
    """The seconds and the number of reviews so far, by its own metric."""
    with closing(server.connection()) as connection:
        connection.request("GET", "/metrics")
        families = text_string_to_metric_families(connection.getresponse().read().decode())
    samples = [sample for family in families for sample in family.samples]
    names = [f"muster_review_duration_seconds_{part}" for part in ("sum", "count")]
    return [sum(sample.value for sample in samples if sample.name == name) for name in names]


def _annotated(factor: int) -> Object:
    obj = objects.ray_cluster(1, 2 * factor)
    obj["metadata"]["annotations"] = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(obj)}
    return obj


def _growth() -> None:
    cases: dict[str, Callable[[int], Object]] = {
        "Containers": lambda factor: objects.pod(1, 2 * factor),
        "Ray groups": lambda factor: objects.ray_cluster(1, 2 * factor),
        "Ray groups, with last-applied": _annotated,
    }
    print("| The engine alone | 2 | 20 | 200 |")
    for name, build in cases.items():
        cells = []
        for factor in (1, 10, 100):
            review = partial(engine.review, engine.Request(build(factor)))
            seconds = min(timeit.repeat(review, number=5, repeat=10)) / 5
            tracemalloc.start()
            review()
            cells.append(f"{seconds * 1000:.2f} ms, {tracemalloc.get_traced_memory()[1] / 1000:.0f} KB")
            tracemalloc.stop()
        print(f"| {name} | {' | '.join(cells)} |")


def _extremes(server: LocalWebhook) -> None:
    large, cpu = objects.ray_cluster(1, 700), b'"cpu":"510m"'
    bodies = {
        f"An UPDATE of {len(objects.review(large)) / 2**20:.1f} MiB, 700 groups": objects.review(
            large, large
        ),
        "A body of 8 MiB": b" " * 8 * 2**20,
        "Nesting 100,000 deep": _RAY.replace(cpu, b'"cpu":' + b"[" * 100_000 + b"]" * 100_000),
        "1e999999999": _RAY.replace(cpu, b'"cpu":"1e999999999"'),
        "100,000 digits": _RAY.replace(cpu, b'"cpu":"' + b"9" * 100_000 + b'"'),
    }
    for name, body in bodies.items():
        with closing(server.connection()) as connection:
            connection.connect()
            print(f"{name}: {milliseconds(partial(post, connection, body)):.1f} ms")
    with ExitStack() as stack:
        for _ in range(200):
            stalled = stack.enter_context(closing(server.connection()))
            stalled.connect()
            stalled.sock.sendall(b"POST /mutate HTTP/1.1\r\nContent-Length: 9000\r\n\r\n{")
        print(f"Beside 200 stalled connections: {spread(_reviews(server, 2))}")
    print(f"At most {megabytes(server, 'VmHWM'):.0f} MB through all of this")
