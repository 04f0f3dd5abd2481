"""The view of a live cluster. Threads keep it current; a review only reads `LiveView.view`."""

import logging
import pickle
import queue
import threading
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from webhook.cluster import discovery
from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.mirror import Mirror, State
from webhook.view import EMPTY, View
from webhook.view.sources import SOURCES, Source

log = logging.getLogger(__name__)

_DISCOVERY_PERIOD = 5.0
# After a rebuild the publisher rests this many times as long, which bounds its share of the CPU.
_REST = 10


class LiveView:
    def __init__(self, api: Api, folder: Path, wants_pod_groups: bool = False) -> None:
        """`folder`, which must be private, holds the last view for a worker that replaces this one."""
        self._api, self._folder, self._wants_pod_groups = api, folder, wants_pod_groups
        self._changed: queue.SimpleQueue[Source] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._published: set[str] = set()
        self.view: View = replace(EMPTY, unreadable=frozenset(source.resource for source in SOURCES))
        self.mirrors = {
            source: Mirror(
                api, collection(source.api_version, source.resource), source.keep, partial(self._note, source)
            )
            for source in SOURCES
        }

    @property
    def synced(self) -> bool:
        """Whether the version and every source have been read, or found missing, at least once."""
        return len(self._published) > len(SOURCES)

    def start(self, stop: threading.Event) -> None:
        for source, mirror in self.mirrors.items():
            if (items := self._recall(source.resource)) is not None:
                mirror.items = items
                self._publish(source)
        if (facts := self._recall("server")) is not None:
            self._update("server", facts)
        for mirror in self.mirrors.values():
            mirror.start(stop)
        for task in (self._publish_changes, self._discover):
            threading.Thread(target=task, args=(stop,), daemon=True).start()

    def _note(self, source: Source, _key: object) -> None:
        self._changed.put(source)

    def _publish_changes(self, stop: threading.Event) -> None:
        while not stop.is_set():
            sources = {self._changed.get()}
            while not self._changed.empty():
                sources.add(self._changed.get())
            started = time.thread_time()
            for source in sources:
                self._remember(source.resource, self._publish(source))
            stop.wait((time.thread_time() - started) * _REST)

    def _publish(self, source: Source) -> object:
        mirror = self.mirrors[source]
        items = mirror.items.copy()
        self._update(source.resource, {source.field: source.build(items)}, mirror.state is State.FORBIDDEN)
        return items

    def _discover(self, stop: threading.Event) -> None:
        known = None
        while not stop.is_set():
            try:
                facts: dict[str, Any] = {"version": discovery.server_version(self._api)}
                if self._wants_pod_groups:
                    facts["pod_group_apis"] = discovery.pod_group_apis(self._api)
                if facts != known:
                    log.info("the cluster at %s runs Kubernetes %d.%d", self._api.host, *facts["version"])
                    self._update("server", facts)
                    self._remember("server", known := facts)
            except ApiError:
                pass  # The mirrors say that the API server is away.
            stop.wait(_DISCOVERY_PERIOD if known else 1.0)

    def _update(self, name: str, fields: dict[str, Any], forbidden: bool = False) -> None:
        with self._lock:
            unreadable = self.view.unreadable | {name} if forbidden else self.view.unreadable - {name}
            self.view = replace(self.view, unreadable=unreadable, **fields)
            self._published.add(name)

    def _remember(self, name: str, value: object) -> None:
        try:
            draft = self._folder / f"{name}.draft"
            with draft.open("wb") as file:
                pickle.dump(value, file)
            draft.replace(self._folder / f"{name}.view")
        except OSError as error:
            log.warning("cannot save the view of %s: %s", name, error)

    def _recall(self, name: str) -> Any:
        try:
            return pickle.loads((self._folder / f"{name}.view").read_bytes())
        except FileNotFoundError:
            return None
