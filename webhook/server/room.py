"""Follows the watcher's summary of free room, and keeps it ready for a review."""

import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from webhook.cluster.api import Api, collection
from webhook.cluster.mirror import Mirror
from webhook.fields import Object, as_text, get
from webhook.view import View
from webhook.view.node_index import NodeIndex
from webhook.view.nodes import NODES
from webhook.when.dry_run import summary
from webhook.when.dry_run.free_room import FreeRoom
from webhook.why.stamps import seconds_at

log = logging.getLogger(__name__)

# Seconds between looks at the view's nodes. It rests this many times as long as it has worked.
_PERIOD, _REST = 1.0, 20


class _Written(NamedTuple):
    at: float
    packed: str


class FollowedRoom:
    def __init__(self, api: Api, namespace: str, name: str, view: Callable[[], View]) -> None:
        self._key, self._view, self._changed = (namespace, name), view, threading.Event()
        # A right to one name covers a list and a watch only if they select it.
        path = f"{collection('v1', 'configmaps', namespace)}?fieldSelector=metadata.name%3D{name}"
        self._mirror = Mirror(api, path, _written, lambda _key: self._changed.set())
        self._made_from: tuple[str, NodeIndex] | None = None
        self._latest: tuple[float, FreeRoom | None] = 0, None

    def current(self) -> FreeRoom | None:
        """None unless it is fresh. One from the future was written by a clock that is wrong."""
        at, room = self._latest
        return room if abs(time.time() - at) <= summary.STALE_AFTER else None

    def start(self, stop: threading.Event) -> None:
        self._mirror.start(stop)
        threading.Thread(target=self._run, args=(stop,), name="room", daemon=True).start()

    def _run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._changed.wait(_PERIOD)
            self._changed.clear()
            began = time.thread_time()
            self.take_in(self._mirror.items.get(self._key))
            stop.wait((time.thread_time() - began) * _REST)

    def take_in(self, written: _Written | None) -> None:
        if written is None:
            self._made_from, self._latest = None, (0, None)
            return
        room, nodes = self._latest[1], self._view()[NODES]
        if self._made_from != (written.packed, nodes):
            self._made_from = written.packed, nodes
            try:
                room = FreeRoom(summary.unpack(written.packed), nodes)
            except Exception as error:
                log.warning("the summary of free room cannot be read (%s)", type(error).__name__)
                room = None
        self._latest = written.at, room


def _written(config_map: Object) -> _Written | None:
    if get(config_map, ("data", "version")) != summary.VERSION:
        return None
    at, packed = get(config_map, ("data", "at")), get(config_map, ("binaryData", summary.KEY))
    return _Written(seconds_at(as_text(at)), as_text(packed))
