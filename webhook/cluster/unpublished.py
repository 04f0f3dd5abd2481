"""The changes that a watch has heard of and the view does not yet show, by whom they concern."""

import math
import threading
import time
from typing import Any

from webhook.view.node_index import Node, NodeIndex
from webhook.view.source import Source

# In place of a namespace.
EVERYONE = ""
# A label with more values than this, and than half the nodes, names a node and not a kind of node.
_MOST_KINDS = 100


class Unpublished:
    def __init__(self) -> None:
        # For each source and namespace, when its first change is overdue. A build takes over all that wait.
        self._waiting: dict[Source[Any], dict[str, float]] = {}
        self._being_built: dict[Source[Any], dict[str, float]] = {}
        self._lock = threading.Lock()

    def add(self, source: Source[Any], namespace: str, patience: float) -> None:
        with self._lock:
            due = self._waiting.setdefault(source, {})
            due[namespace] = min(due.get(namespace, math.inf), time.monotonic() + patience)

    def begin_build(self, source: Source[Any]) -> None:
        with self._lock:
            self._being_built[source] = self._waiting.pop(source, {})

    def end_build(self, source: Source[Any]) -> None:
        with self._lock:
            del self._being_built[source]

    def overdue(self) -> dict[Source[Any], set[str]]:
        found: dict[Source[Any], set[str]] = {}
        with self._lock:
            now = time.monotonic()
            for source, due in (*self._waiting.items(), *self._being_built.items()):
                if namespaces := {namespace for namespace, at in due.items() if at <= now}:
                    found.setdefault(source, set()).update(namespaces)
        return found


def is_routine(node: Node | None, known: NodeIndex) -> bool:
    """Whether a node has gone, or could hold no pod that one of those in view could not."""
    if node is None:
        return True
    alike = known.cards().get(node.cards, 0) if node.cards else known.everything
    for key, value in zip(node.label_keys, node.label_values, strict=True):
        if len(known.by_value(key)) <= max(_MOST_KINDS, len(known) // 2):
            alike &= known.labelled(key, [value])
    for name, size in node.allocatable.items():
        if size:
            alike &= known.having(name, size)
    for taint, tainted in known.tainted().items():
        if taint not in node.taints:
            alike &= ~tainted
    return bool(alike)
