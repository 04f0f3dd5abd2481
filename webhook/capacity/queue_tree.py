"""The tree of queues that a gang scheduler keeps."""

from collections.abc import Mapping
from typing import NamedTuple

from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.view.release_marks import Marks
from webhook.view.source import Items, by_name


class Queue(NamedTuple):
    name: str
    parent: str
    # What is not listed here is unlimited.
    limits: Amounts
    # What is kept for it, whatever others want.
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


def tree_of(items: Items, root: str = "") -> Queues:
    """`root` is a queue that only stands for the whole cluster."""
    children: dict[str, list[str]] = {}
    assured: Amounts = {}
    for queue in items.values():
        children.setdefault(queue.parent, []).append(queue.name)
        if queue.parent in ("", root) and queue.name != root:
            amounts.add_to(assured, queue.assured)
    return Queues(by_name(items), children, assured)
