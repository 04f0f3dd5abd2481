"""The queues of Volcano and of KAI. Each system has a tree of them."""

from collections.abc import Mapping
from typing import NamedTuple

from webhook.fields import Object, as_map, as_text, get, name_of
from webhook.resources import amounts, quantity
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import MILLI, ONE
from webhook.view.release_marks import MARK_KEYS, Marks, marks_of
from webhook.view.source import Items, Source, by_name

VOLCANO_ROOT = "root"
# What KAI's 1 stands for.
_KAI_UNITS = {"gpu": ONE, "cpu": MILLI, "memory": 10**6 * ONE}


class Queue(NamedTuple):
    name: str
    parent: str
    # What is not listed here is unlimited.
    limits: Amounts
    # What is kept for it: Volcano's guarantee, or KAI's quota.
    assured: Amounts
    marks: Marks
    # Its state, if it takes no jobs.
    closed: str = ""


class Queues(NamedTuple):
    by_name: Mapping[str, Queue]
    children: Mapping[str, list[str]]
    # The sum of what is assured to the queues at the top.
    assured: Amounts

    def lineage(self, name: str) -> list[Queue]:
        """The queue and those above it, as far as they are in view."""
        found: dict[str, Queue] = {}
        while name in self.by_name and name not in found:
            found[name] = self.by_name[name]
            name = found[name].parent
        return list(found.values())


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


def _kai_queue(obj: Object) -> Queue:
    spec = as_map(obj.get("spec"))
    limits, quotas = (_kai_amounts(as_map(spec.get("resources")), key) for key in ("limit", "quota"))
    return Queue(name_of(obj), as_text(spec.get("parentQueue")), limits, quotas, marks_of(obj))


def _kai_amounts(resources: Object, key: str) -> Amounts:
    """A figure that is not set is 0, and -1 is unlimited."""
    found = {name: quantity.nanos(get(resources, (name, key)) or 0) for name in _KAI_UNITS}
    return {
        name: size * _KAI_UNITS[name] // ONE for name, size in found.items() if size is not None and size >= 0
    }


def _queues(items: Items) -> Queues:
    children: dict[str, list[str]] = {}
    assured: Amounts = {}
    for queue in items.values():
        children.setdefault(queue.parent, []).append(queue.name)
        if queue.parent in ("", VOLCANO_ROOT) and queue.name != VOLCANO_ROOT:
            amounts.add_to(assured, queue.assured)
    return Queues(by_name(items), children, assured)


VOLCANO_QUEUES = Source(
    "scheduling.volcano.sh",
    ("v1beta1",),
    "Queue",
    "queues",
    keep=_volcano_queue,
    build=_queues,
    fields=("spec.parent", "spec.capability", "spec.guarantee", "status.state"),
    metadata_keys=MARK_KEYS,
)
KAI_QUEUES = Source(
    "scheduling.run.ai",
    ("v2",),
    "Queue",
    "queues",
    keep=_kai_queue,
    build=_queues,
    fields=("spec.parentQueue", "spec.resources"),
    metadata_keys=MARK_KEYS,
)
