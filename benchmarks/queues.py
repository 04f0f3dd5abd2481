"""What a large tree of Kueue's cohorts adds to a review."""

import timeit
from functools import partial

from benchmarks import objects
from benchmarks.measuring import milliseconds
from webhook import engine
from webhook.catalog.snapshot import Snapshot, view_in
from webhook.view import View

_QUEUES = 2000


def run() -> None:
    nodes = [{"apiVersion": "v1", "kind": "Node", **objects.node(n)} for n in range(4)]
    without = view_in(Snapshot(objects=nodes))
    print("| Object | No Kueue | In the tree | Added | The first review after a change |")
    for obj in map(objects.queued, (objects.job(1), objects.ray_cluster(1))):
        request = engine.Request(engine.review(engine.Request(obj)).object, user="someone")
        view = view_in(Snapshot(objects=[*nodes, *objects.kueue_tree(_QUEUES)]))
        first = milliseconds(partial(engine.validate, request, view=view))
        result = engine.validate(request, view=view)
        assert result.subject and result.subject.held and not result.findings
        rounds = [(_time(request, without), _time(request, view)) for _ in range(15)]
        before, after = (min(column) for column in zip(*rounds, strict=True))
        print(
            f"| {obj['kind']} | {before:.2f} ms | {after:.2f} ms | {after - before:.2f} ms | {first:.1f} ms |"
        )


def _time(request: engine.Request, view: View) -> float:
    return timeit.timeit(partial(engine.validate, request, view=view), number=50) / 50 * 1000
