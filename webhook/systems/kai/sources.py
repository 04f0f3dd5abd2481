"""KAI's queues."""

from webhook.capacity.queue_tree import Queue, tree_of
from webhook.fields import Object, as_map, as_text, get, name_of
from webhook.resources import quantity
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import MILLI, ONE
from webhook.view.release_marks import MARK_KEYS, marks_of
from webhook.view.source import Source

# What KAI's 1 stands for.
_UNITS = {"gpu": ONE, "cpu": MILLI, "memory": 10**6 * ONE}


def _kai_queue(obj: Object) -> Queue:
    spec = as_map(obj.get("spec"))
    limits, quotas = (_kai_amounts(as_map(spec.get("resources")), key) for key in ("limit", "quota"))
    return Queue(name_of(obj), as_text(spec.get("parentQueue")), limits, quotas, marks_of(obj))


def _kai_amounts(resources: Object, key: str) -> Amounts:
    """A figure that is not set is 0, and -1 is unlimited."""
    found = {name: quantity.nanos(get(resources, (name, key)) or 0) for name in _UNITS}
    return {name: n * _UNITS[name] // ONE for name, n in found.items() if n is not None and n >= 0}


KAI_QUEUES = Source(
    "scheduling.run.ai",
    ("v2",),
    "Queue",
    "queues",
    keep=_kai_queue,
    build=tree_of,
    fields=("spec.parentQueue", "spec.resources"),
    metadata_keys=MARK_KEYS,
)
