"""The summary of free room, and the series that tenants can add to."""

import gzip
import json
from base64 import b64decode
from types import SimpleNamespace

from tests.support import builders as b
from tests.support.evidence import NODE, RUNNING, SUCCEEDED, pod
from webhook.watch.summary import Summary


def test_the_summary_has_what_is_free_and_is_written_every_twenty_seconds(watch):
    cordoned = b.with_metadata(NODE, name="b") | {"spec": {"unschedulable": True}}
    cluster = watch(
        pod("runs", None, RUNNING, gpus=3), pod("done", None, SUCCEEDED, gpus=1), nodes=(NODE, cordoned)
    )
    written = []
    cluster.restart(Summary(SimpleNamespace(merge=lambda _, patch: written.append(patch)), "muster", "room"))
    cluster.run(100, step=5)
    nodes = json.loads(gzip.decompress(b64decode(written[0]["binaryData"]["room.json.gz"])))["nodes"]
    assert (nodes["a"]["free"][b.GPU], nodes["a"]["free"]["cpu"], len(written)) == ("5", "63", 100 / 20)
    assert [node.get("taints") for node in nodes.values()] == [
        None,
        [["node.kubernetes.io/unschedulable", "", "NoSchedule"]],
    ]


def test_tenants_queue_names_make_a_bounded_number_of_series(watch):
    cluster = watch()
    for number in range(250):
        cluster.watcher.metrics.observe_start(f"queue-{number}", 8, 1)
    counts = cluster.metric("start_delay_seconds_count")
    assert (len(counts), counts["(other)", "2-8"]) == (200 + 1, 50)
