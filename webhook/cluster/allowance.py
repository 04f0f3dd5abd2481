"""A cap on what is kept of one namespace's objects, so that no tenant can fill a replica's memory."""

import logging
import pickle
from collections import Counter
from typing import Any

from webhook.view.source import Key

log = logging.getLogger(__name__)


class Allowance:
    def __init__(self, source: str, most_bytes: int | None) -> None:
        """With no `most_bytes`, everything is admitted."""
        self._source, self._most_bytes = source, most_bytes
        self._sizes: dict[Key, int] = {}
        self._used: Counter[str] = Counter()
        self._reported: set[str] = set()
        # The namespaces of which some objects have been left out since the last list.
        self.crowded: frozenset[str] = frozenset()

    def reset(self) -> None:
        self._sizes.clear()
        self._used.clear()
        self.crowded = frozenset()

    def admit(self, key: Key, item: Any) -> Any:
        """The item that now stands at `key`, or None if its namespace has no room for it."""
        if self._most_bytes is None:
            return item
        namespace, name = key
        self._used[namespace] -= self._sizes.pop(key, 0)
        if item is not None:
            size = len(name) + len(pickle.dumps(item))
            if self._used[namespace] + size <= self._most_bytes:
                self._sizes[key] = size
                self._used[namespace] += size
                return item
            self.crowded |= {namespace}
            if namespace not in self._reported:
                self._reported.add(namespace)
                log.warning("%s: namespace %s has too many, so some are left out", self._source, namespace)
        if not self._used[namespace]:
            del self._used[namespace]
        return None
