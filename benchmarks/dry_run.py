"""What the `[would-wait]` warning adds to a dry run, and what a new summary costs the webhook."""

import os
import random
import time
import timeit
from contextlib import redirect_stdout
from functools import partial

from benchmarks import objects
from benchmarks.measuring import milliseconds
from webhook import engine
from webhook.catalog.snapshot import Snapshot, view_in
from webhook.engine.dry_run import warning_of_its_start
from webhook.fields import Object
from webhook.server.reviewer import Reviewer, Sent
from webhook.server.signals import Signals
from webhook.settings import DEFAULTS
from webhook.view import View
from webhook.view.nodes import NODES
from webhook.when.dry_run import summary
from webhook.when.dry_run.free_room import FreeRoom
from webhook.when.dry_run.reply import ASK


def run() -> None:
    for count in (1000, 5000):
        nodes = [{"apiVersion": "v1", "kind": "Node", **objects.node(n)} for n in range(count)]
        view, packed = view_in(Snapshot(objects=nodes)), summary.pack(_busy(count))
        take_in = partial(_room, packed, view)
        room, took = take_in(), milliseconds(take_in)
        print(f"{count:,} nodes: a summary of {len(packed) * 3 // 4096} KiB is read in {took:.0f} ms")
        print("| A launcher, and workers of 4 GPUs | Added to a dry run | With `muster.dev/when` |")
        for workers in (4, count // 4):
            times = []
            for annotations in ({}, {ASK: "true"}):
                request = engine.Request(_job(workers, annotations), user="someone")
                work = partial(warning_of_its_start, engine.validate(request, view=view), room)
                assert ("there is room for" in work()) == (workers > 4), work()
                times.append(min(timeit.repeat(work, number=20, repeat=10)) / 20 * 1000)
            title = f"{workers:,} workers, which {'wait' if workers > 4 else 'fit'}"
            print(f"| {title} | {times[0]:.2f} ms | {times[1]:.2f} ms |")
        print(
            "A real submission, without a summary and with one: {:.3f} and {:.3f} ms".format(
                *_real(view, room)
            )
        )


def _real(view: View, room: FreeRoom) -> list[float]:
    """The least time of /validate, taken in turns."""
    sent = Sent("/validate", objects.review(objects.job(1)), time.monotonic())
    reviewers = [
        Reviewer(DEFAULTS, lambda: view, Signals(["Job"]), room=each) for each in (None, lambda: room)
    ]
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        rounds = [
            [timeit.timeit(partial(each.reply, sent), number=50) for each in reviewers] for _ in range(20)
        ]
    return [min(times) / 50 * 1000 for times in zip(*rounds, strict=True)]


def _room(packed: str, view: View) -> FreeRoom:
    return FreeRoom(summary.unpack(packed), view[NODES])


def _busy(count: int) -> summary.Contents:
    """No two nodes have the same free. Every other has GPUs, and a third of those have four of them free."""
    draw, nodes = random.Random(0).randrange, {}
    for n in range(count):
        cpu, memory, gpus = draw(64_000), draw(2**18), draw(6) * (n % 2)
        free = {"cpu": f"{cpu}m", "memory": f"{memory}Mi", "pods": str(draw(110)), objects.GPU: str(gpus)}
        ending = {"cpu": f"{64_000 - cpu}m", "memory": f"{2**18 - memory}Mi"}
        ending[objects.GPU] = str(8 * (n % 2) - gpus)
        nodes[f"node-{n}"] = summary.NodeRoom(free, ending, [], 0, 0, contested=n % 10 == 1)
    return summary.Contents(nodes, 5, {"cpu": "2", "pods": "1"}, {}, [])


def _job(workers: int, annotations: Object) -> Object:
    def role(count: int, limits: Object) -> Object:
        container = {"name": "main", "image": "train", "resources": {"limits": limits}}
        return {"replicas": count, "template": {"spec": {"containers": [container]}}}

    roles = {
        "Launcher": role(1, {"cpu": "100m", "memory": "128Mi"}),
        "Worker": role(workers, {"cpu": "4", "memory": "16Gi", objects.GPU: "4"}),
    }
    return {
        "apiVersion": "kubeflow.org/v2beta1",
        "kind": "MPIJob",
        "metadata": {"name": "train", "annotations": annotations},
        "spec": {"slotsPerWorker": 4, "mpiReplicaSpecs": roles},
    }
