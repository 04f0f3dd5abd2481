"""The view of a live cluster. Threads keep it current; a review only reads `LiveView.view`."""

import logging
import math
import threading
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from webhook.catalog import SOURCES
from webhook.cluster import discovery
from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.lag import Lag
from webhook.cluster.mirror import REFUSAL_SECONDS, Mirror, State
from webhook.cluster.saved import Saved
from webhook.cluster.served import Served
from webhook.cluster.unpublished import EVERYONE, Unpublished, is_routine
from webhook.view import EMPTY, STALE_AFTER, View
from webhook.view.namespaces import NAMESPACES
from webhook.view.nodes import NODES
from webhook.view.source import Coverage, Key, Knowledge, Source

log = logging.getLogger(__name__)

_DISCOVERY_PERIOD = 5.0
# After a rebuild a source's publisher rests this many times as long, which bounds its share of the CPU.
_REST = 10
# Nodes come and go all the time. To rebuild 5,000 and rest takes about a second.
_ROUTINE_LAG = 5.0
# Of each source, for each namespace: about a hundred training runtimes, or five hundred quotas.
_ALLOWANCE = 128 * 1024
# Saving is slower than a rebuild, and nobody waits for it.
_SAVING_REST = 50


class LiveView:
    def __init__(
        self, api: Api, folder: Path | None, sources: Iterable[Source[Any]], stale_after: float = STALE_AFTER
    ) -> None:
        """`folder`, which must be private, holds the last view for a worker that replaces this one."""
        self._api, self._served, self._saved = api, Served(api), Saved(folder)
        self._stale_after = stale_after
        self._changed = {source: threading.Event() for source in sources}
        self._unsaved: dict[str, object] = {}
        self._has_unsaved = threading.Event()
        self._lock = threading.Lock()
        self._published: set[str] = set()
        self._unpublished = Unpublished()
        self._first_read = math.inf
        self._view: View = replace(EMPTY, unreadable=frozenset(s.name for s in (*SOURCES, *self._changed)))
        self.mirrors = {source: self._mirror_of(source) for source in self._changed}
        self._lag = Lag(self.mirrors, self._is_pending)

    @property
    def view(self) -> View:
        """A source that is behind is stale in it, though no thread may have had the time to publish that."""
        # In the order in which a change passes through them, so that none slips by.
        behind, overdue, view = self._lag.behind(), self._unpublished.overdue(), self._view
        if overdue:
            behind += [source for source, namespaces in overdue.items() if EVERYONE in namespaces]
            view = view.behind_in({source.name: namespaces for source, namespaces in overdue.items()})
        if not behind:
            return view
        # Checks do without a source that has not been read, though it may hold what would excuse the job.
        if any(source.name in view.unreadable for source in behind):
            behind = list(self.mirrors)
        for source in behind:
            if view.knowledge_of(source) is Knowledge.COMPLETE:
                view = view.with_knowledge(source, Knowledge.STALE)
        return view

    @property
    def as_built(self) -> View:
        """For a reader that can wait for a change that is on its way."""
        return self._view

    @property
    def synced(self) -> bool:
        """Whether the version and every source have been read, or found missing, at least once."""
        return len(self._published) > len(self.mirrors)

    def start(self, stop: threading.Event) -> None:
        self._resume()
        for source, mirror in self.mirrors.items():
            mirror.start(stop)
            # A thread each, so that a source that is slow to rebuild holds up no other.
            threading.Thread(target=self._publish_changes, args=(source, stop), daemon=True).start()
        for task in (self._discover, self._keep_time, self._lag.follow, self._save_changes):
            threading.Thread(target=task, args=(stop,), daemon=True).start()

    def _mirror_of(self, source: Source[Any]) -> Mirror:
        return Mirror(
            self._api,
            collection(source.api_versions[0], source.resource),
            source.keep,
            partial(self._note_change, source),
            metadata_only=source.is_metadata_only,
            allowance=_ALLOWANCE if source.namespaced else None,
            locate=partial(self._served.path_of, source),
        )

    def _note_change(self, source: Source[Any], key: Key | None) -> None:
        mirror = self.mirrors[source]
        if key is None:
            self._unpublished.add(source, EVERYONE, 0)
            self._lag.doubt(source)
            if mirror.state is State.CURRENT:
                self._first_read = min(self._first_read, time.monotonic())
        elif source.namespaced or source is NAMESPACES:
            self._unpublished.add(source, key[0] or key[1], 0)
        elif source is NODES and is_routine(mirror.items.get(key), self._view[NODES]):
            self._unpublished.add(source, EVERYONE, _ROUTINE_LAG)
        else:
            self._unpublished.add(source, EVERYONE, self._lag.patience(source))
        self._changed[source].set()

    def _is_pending(self, source: Source[Any]) -> bool:
        mirror = self.mirrors[source]
        if source.name in self._published:
            return mirror.has_a_backlog
        # One that keeps failing while others can be read is done without, as one that is forbidden is.
        is_given_up = mirror.state is State.STALE and time.monotonic() - self._first_read > REFUSAL_SECONDS
        return not (mirror.is_broken or is_given_up)

    def _resume(self) -> None:
        states = self._saved.read("states") or {}
        for source, mirror in self.mirrors.items():
            if (items := self._saved.read(source.name)) is not None:
                mirror.resume(items, *states.get(source.name, (State.CURRENT, time.monotonic())))
                self._publish(source)
        if (facts := self._saved.read("server")) is not None:
            self._publish_facts(facts)

    def _publish_changes(self, source: Source[Any], stop: threading.Event) -> None:
        changed = self._changed[source]
        while changed.wait() and not stop.is_set():
            changed.clear()
            started = time.thread_time()
            self._unsaved[source.name] = self._publish(source)
            self._has_unsaved.set()
            stop.wait((time.thread_time() - started) * _REST)

    def _save_changes(self, stop: threading.Event) -> None:
        while self._has_unsaved.wait() and not stop.is_set():
            self._has_unsaved.clear()
            started = time.thread_time()
            for name in list(self._unsaved):
                self._saved.write(name, self._unsaved.pop(name))
            stop.wait((time.thread_time() - started) * _SAVING_REST)

    def _publish(self, source: Source[Any]) -> object:
        mirror = self.mirrors[source]
        self._unpublished.begin_build(source)
        is_unreadable = mirror.state is State.FORBIDDEN
        # Before the items, so that those are never older than this says.
        is_stale = mirror.is_stale(self._stale_after)
        items = mirror.items.copy()
        try:
            # Forgetting the namespaces' labels would enforce rules where they were turned off.
            contents = source.build({} if mirror.is_refused and source is not NAMESPACES else items)
        except Exception as error:
            # Raised, it would freeze this source for good. Its own text may quote an object.
            log.error("what needs %s stands down, after a %s", source.name, type(error).__name__)
            contents, is_unreadable = source.empty, True
        with self._lock:
            view = self._view.with_contents(source, contents)
            view = view.with_installed({source.name: mirror.state is not State.ABSENT})
            if is_unreadable:
                view = replace(view, unreadable=view.unreadable | {source.name})
            else:
                view = replace(view, unreadable=view.unreadable - {source.name})
            coverage = Coverage(but=mirror.allowance.crowded)
            self._view = view.with_knowledge(source, _knowledge_of(source, view, is_stale), coverage)
            self._unpublished.end_build(source)
            self._published.add(source.name)
        return items

    def _publish_facts(self, facts: dict[str, Any]) -> None:
        with self._lock:
            self._view = replace(self._view, **facts)
            self._published.add("server")

    def _keep_time(self, stop: threading.Event) -> None:
        saved = None
        while not stop.wait(1.0):
            # Time alone can make a source stale, and a watch can come back with nothing new.
            for source, mirror in self.mirrors.items():
                view, is_stale = self._view, mirror.is_stale(self._stale_after)
                if _knowledge_of(source, view, is_stale) is not view.knowledge_of(source):
                    self._changed[source].set()
            # The monotonic clock is the machine's, so a later worker can read these times.
            states = {
                source.name: (mirror.state, mirror.last_heard)
                for source, mirror in self.mirrors.items()
                if mirror.state is not State.STARTING
            }
            if states != saved:
                self._saved.write("states", saved := states)

    def _discover(self, stop: threading.Event) -> None:
        known = None
        last_served = dict.fromkeys(self._view.pod_group_apis, time.monotonic())
        while not stop.is_set():
            try:
                facts: dict[str, Any] = {"version": discovery.server_version(self._api)}
                last_served |= dict.fromkeys(discovery.pod_group_apis(self._api), time.monotonic())
                since = time.monotonic() - REFUSAL_SECONDS
                facts["pod_group_apis"] = frozenset(name for name, at in last_served.items() if at > since)
                if facts != known:
                    log.info("the cluster at %s runs Kubernetes %d.%d", self._api.host, *facts["version"])
                    self._publish_facts(facts)
                    self._saved.write("server", known := facts)
            except ApiError:
                # The mirrors say that the API server is away. That time does not count against a CRD.
                last_served = dict.fromkeys(self._view.pod_group_apis, time.monotonic())
            stop.wait(_DISCOVERY_PERIOD if known else 1.0)


def _knowledge_of(source: Source[Any], view: View, is_stale: bool) -> Knowledge:
    if source.name in view.unreadable:
        return Knowledge.UNKNOWN
    return Knowledge.STALE if is_stale else Knowledge.COMPLETE
