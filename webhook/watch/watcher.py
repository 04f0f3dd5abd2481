"""The loop: take in what has changed, judge, and then write while resting."""

import logging
import threading
import time

from webhook.catalog import SOURCES
from webhook.cluster.api import Api, ApiError
from webhook.cluster.installed import USUALLY_COVERED
from webhook.cluster.live import LiveView
from webhook.cluster.mirror import State
from webhook.config import Settings
from webhook.fields import Object
from webhook.house import exceptions
from webhook.view import View
from webhook.view.namespaces import NAMESPACES
from webhook.view.source import Knowledge
from webhook.watch.agenda import Agenda
from webhook.watch.evidence import StoredEvidence
from webhook.watch.judge import Judge
from webhook.watch.makers import with_their_makers
from webhook.watch.metrics import Metrics
from webhook.watch.publisher import Publisher
from webhook.watch.standing import Phase, Standing
from webhook.watch.store import Id, Store
from webhook.watch.summary import Summary

log = logging.getLogger(__name__)

# Seconds. A round that has more to judge leaves it to the next, which first takes in what is new.
_LONGEST_ROUND = 6.0
# After a round it rests this many times as long as that took, which bounds its share of a core.
_REST, _SHORTEST_REST, _LONGEST_REST = 2.0, 1.0, 10.0
_LONGEST_SILENCE = 300
_CONFIG_MAPS_LAST = 300


class Watcher:
    def __init__(
        self, api: Api, settings: Settings, summary: Summary | None = None, covered: Object = USUALLY_COVERED
    ) -> None:
        self._api, self._settings, self._summary = api, settings, summary
        self._store = Store(api, settings)
        self._live = LiveView(api, None, [source for source in SOURCES if not source.command_line_only])
        self._publisher = Publisher(api, self._store.told)
        self.metrics = Metrics(self._publisher.outcomes)
        self._judge = Judge(self._store, settings, self.metrics.observe_start, time.time(), covered)
        self._house_basis: object = None
        self._agenda = Agenda(self._judge.top_of)
        self._standings: dict[Id, Standing] = {}
        self._view: View | None = None
        self._config_maps: dict[str, tuple[float, Object | None]] = {}
        self._failing: set[Id] = set()
        self._turned_at = time.monotonic()
        # It has judged every workload once.
        self.is_ready = False

    @property
    def is_alive(self) -> bool:
        return time.monotonic() - self._turned_at < _LONGEST_SILENCE

    def run(self, stop: threading.Event) -> None:
        self._store.start(stop)
        self._live.start(stop)
        while not stop.is_set():
            self._turned_at, spent = time.monotonic(), time.thread_time()
            if self._is_in_step():
                self._judge_a_round()
            rest = (time.thread_time() - spent) * _REST if self.is_ready else 0
            self._write_until(time.monotonic() + min(max(rest, _SHORTEST_REST), _LONGEST_REST), stop)

    def _is_in_step(self) -> bool:
        view, mirrors = self._live.as_built, self._live.mirrors
        is_in_step = (
            self._live.synced
            and self._store.is_in_step
            and all(
                mirror.state is State.FORBIDDEN
                or mirror.is_broken
                or (mirror.is_in_step and view.knowledge_of(source) is not Knowledge.STALE)
                for source, mirror in mirrors.items()
            )
        )
        self.metrics.stale.set(not (is_in_step and self.is_ready))
        return is_in_step

    def _judge_a_round(self) -> None:
        for change in list(self._store.update()):
            self._agenda.note(change)
        if (view := self._live.as_built) is not self._view:
            self._view = view
            self._agenda.note_a_new_view()
        # A house rule may read a namespace's labels, and an exception ends with its day.
        if (
            self._settings.house_rules
            and (basis := (view[NAMESPACES], exceptions.today())) != self._house_basis
        ):
            self._house_basis = basis
            self._agenda.note_all(self._standings)
        evidence, started = StoredEvidence(self._store, self._config_map), time.monotonic()
        for key in self._agenda.take(started):
            self._judge_one(key, evidence, view)
            # At the start all is new, and a pause would only mean working out the same again.
            if self.is_ready and time.monotonic() - started > _LONGEST_ROUND:
                break
        self.is_ready = True
        self.metrics.count(self._standings, time.time())
        if self._summary and self._publisher.may_write():
            try:
                self._summary.keep_current(evidence, self._settings, view)
            except ApiError as error:
                log.warning("cannot write the summary of free room: %s", error)
                self._publisher.pause_after(error)
        # What it remembers refers back to it, and would wait long for the collector.
        evidence.memory.clear()

    def _judge_one(self, key: Id, evidence: StoredEvidence, view: View) -> None:
        before = self._standings.pop(key, None)
        try:
            after = self._judge.standing_of(key, before, evidence, view)
            self._failing.discard(key)
        except Exception as error:
            after = None
            self.metrics.errors.inc()
            if key not in self._failing:
                # The exception's own text may quote the object.
                log.error("left out %s of namespace %s, after a %s", key[1], key[0], type(error).__name__)
            self._failing.add(key)
        if after:
            self._standings[key] = after
            self.metrics.judgements.inc()
        pods = evidence.pods_of(*key) if after and after.phase is Phase.STARTED else None
        may_turn = any(pod.object and not pod.has_ended for pod in pods or [])
        self._agenda.record(key, before, after, may_turn, time.monotonic())

    def _write_until(self, deadline: float, stop: threading.Event) -> None:
        """What is wanted is worked out each second, since time alone makes an Event due."""
        while time.monotonic() < deadline and not stop.is_set():
            writes = self._publisher.wanted(with_their_makers(self._standings), time.time())
            self.metrics.pending.set(len(writes))
            second_ends = min(time.monotonic() + 1, deadline)
            for write in writes:
                if time.monotonic() > second_ends or not (self._publisher.may_write() and self._is_in_step()):
                    break
                self._publisher.write(write)
            stop.wait(max(second_ends - time.monotonic(), 0))

    def _config_map(self, namespace: str, name: str) -> Object | None:
        path = f"/api/v1/namespaces/{namespace}/configmaps/{name}"
        if path not in self._config_maps or time.monotonic() > self._config_maps[path][0]:
            try:
                found = self._api.find(path) or {}
            except ApiError:
                found = None
            self._config_maps[path] = time.monotonic() + _CONFIG_MAPS_LAST, found
        return self._config_maps[path][1]
