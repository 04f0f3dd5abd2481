"""Volcano's queues."""

from functools import partial

from webhook.capacity.queue_tree import Queue, tree_of
from webhook.fields import Object, as_map, as_text, get, name_of
from webhook.resources import amounts
from webhook.view.release_marks import MARK_KEYS, marks_of
from webhook.view.source import Source

VOLCANO_ROOT = "root"


def _volcano_queue(obj: Object) -> Queue:
    spec, state = as_map(obj.get("spec")), as_text(get(obj, ("status", "state")))
    # A cpu or memory of 0 is no limit. Volcano does not count pods against a queue.
    limits = {
        name: size
        for name, size in amounts.read(spec.get("capability")).items()
        if name != "pods" and (size or name not in ("cpu", "memory"))
    }
    assured = amounts.read(get(spec, ("guarantee", "resource")))
    closed = "" if state == "Open" else state
    return Queue(name_of(obj), as_text(spec.get("parent")), limits, assured, marks_of(obj), closed)


VOLCANO_QUEUES = Source(
    "scheduling.volcano.sh",
    ("v1beta1",),
    "Queue",
    "queues",
    keep=_volcano_queue,
    build=partial(tree_of, root=VOLCANO_ROOT),
    fields=("spec.parent", "spec.capability", "spec.guarantee", "status.state"),
    metadata_keys=MARK_KEYS,
)
