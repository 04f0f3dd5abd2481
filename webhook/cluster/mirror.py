"""A copy of one collection, kept current by a list and then a watch."""

import logging
import math
import random
import threading
import time
from collections.abc import Callable
from enum import StrEnum
from sys import intern
from typing import Any

from webhook.cluster.allowance import Allowance
from webhook.cluster.api import WATCH_SECONDS, Api, ApiError
from webhook.fields import Object, name_of, namespace_of
from webhook.view.source import Key

log = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0
# A watch that ends sooner than this is not renewed at once.
_SHORTEST_WATCH = 1.0
# To open the first watch, or the next. An API server that is starting answers 429 for longer.
_OPENING_SECONDS = 2.0
# Events that follow one another this closely were waiting to be read.
_BACKLOG_GAP = 0.002
# An API server that is starting answers 403 until it has loaded RBAC, and 404 until it serves the CRDs.
REFUSAL_SECONDS = 30.0
# Not the global generator, which the program around these threads may have seeded.
_JITTER = random.Random()


class State(StrEnum):
    STARTING = "starting"
    CURRENT = "current"
    # The API server is away, or has only just begun to refuse.
    STALE = "stale"
    # The CRD is not installed.
    ABSENT = "absent"
    FORBIDDEN = "forbidden"


class Mirror:
    def __init__(
        self,
        api: Api,
        path: str,
        keep: Callable[[Object], Any],
        on_change: Callable[[Key | None], None],
        metadata_only: bool = False,
        allowance: int | None = None,
        locate: Callable[[], str] | None = None,
    ) -> None:
        """`keep` reduces an object to what is held of it, or to None.

        `on_change` gets the key of an item that changed, or None when any may have, seen or unseen.
        `allowance` is the bytes that one namespace's items may take. Those beyond it are left out.
        `locate` gives the path before each list, for a collection whose version may change.
        """
        self._api, self._path, self._keep, self._on_change = api, path, keep, on_change
        self._metadata_only, self._locate = metadata_only, locate
        self.allowance = Allowance(path, allowance)
        self._version = ""
        self._refused_since: float | None = None
        # As they were last seen, whatever the state.
        self.items: dict[Key, Any] = {}
        self.state = State.STARTING
        self.last_heard = time.monotonic()
        self._has_been_read = False
        self._last_event = -math.inf
        # When it falls out of step, unless a watch has opened by then.
        self._open_by = -math.inf
        # The API server is there, and failed at the last read, as it does while a conversion webhook is down.
        self.is_broken = False

    @property
    def is_refused(self) -> bool:
        return self.state in (State.FORBIDDEN, State.ABSENT)

    @property
    def is_in_step(self) -> bool:
        """Whether a change would be heard of at once. It would not while the list is being read again."""
        if self.state is State.ABSENT:
            return time.monotonic() - self.last_heard < REFUSAL_SECONDS
        return self.state is State.CURRENT and bool(self._version) and time.monotonic() < self._open_by

    @property
    def has_a_backlog(self) -> bool:
        return time.monotonic() - self._last_event < _BACKLOG_GAP

    def is_stale(self, after_seconds: float) -> bool:
        """Whether a change may have been missed. A watch with nothing to tell is silent until its renewal."""
        return not self.is_in_step or time.monotonic() - self.last_heard > after_seconds + WATCH_SECONDS

    def resume(self, items: dict[Key, Any], state: State, last_heard: float) -> None:
        """Go on from where the mirror of a worker that died had got to."""
        self.items, self.last_heard = items, last_heard
        self.state = State.STALE if state is State.CURRENT else state
        self._has_been_read = self.state is State.STALE

    def start(self, stop: threading.Event) -> None:
        threading.Thread(target=self._run, args=(stop,), name=self._path, daemon=True).start()

    def _run(self, stop: threading.Event) -> None:
        pause = _FIRST_PAUSE
        while not stop.is_set():
            started = time.monotonic()
            try:
                if not self._version:
                    self._list()
                watched_from = time.monotonic()
                self._watch()
                if time.monotonic() - watched_from > _SHORTEST_WATCH:
                    pause = _FIRST_PAUSE
                    continue  # A pause would hide a change from a review, or that the API server has gone.
            except Exception as error:
                if not stop.is_set():
                    self._fail(error)
            # Only a watch that lasted shows health. One that ends at once must not be retried at once.
            if time.monotonic() - started > _LONGEST_PAUSE:
                pause = _FIRST_PAUSE
            stop.wait(pause * _JITTER.uniform(0.5, 1))
            pause = min(pause * 2, _LONGEST_PAUSE)

    def _list(self) -> None:
        if self._locate:
            self._path = self._locate()
        items = {}
        self.allowance.reset()
        for page in self._api.pages(self._path, self._metadata_only):
            for obj in page.get("items") or []:
                key = _key(obj)
                if (kept := self.allowance.admit(key, self._reduce(obj))) is not None:
                    # Reusing what has not changed keeps a relist from doubling the memory.
                    items[key] = self.items[key] if self.items.get(key) == kept else kept
        self._open_by = -math.inf if self._has_been_read else time.monotonic() + _OPENING_SECONDS
        self.items, self._version = items, page["metadata"]["resourceVersion"]
        self._heard()
        self._on_change(None)

    def _watch(self) -> None:
        for event in self._api.events(self._path, self._version, self._metadata_only):
            if event["type"] == "OPENED":
                was_in_step, self._open_by = self.is_in_step, math.inf
                if self._has_been_read and not was_in_step:
                    self._heard()
                    self._on_change(None)
                continue
            obj, self._last_event = event["object"], time.monotonic()
            self._version = obj["metadata"]["resourceVersion"]
            self._heard()
            if event["type"] == "BOOKMARK":
                continue
            key = _key(obj)
            offered = None if event["type"] == "DELETED" else self._reduce(obj)
            kept = self.allowance.admit(key, offered)
            if kept != self.items.get(key):
                if kept is None:
                    del self.items[key]
                else:
                    self.items[key] = kept
                self._on_change(key)
            elif kept is None and offered is not None:
                self._on_change(key)  # Its namespace is now crowded.
        self._open_by = time.monotonic() + _OPENING_SECONDS
        self._heard()

    def _reduce(self, obj: Object) -> Any:
        try:
            return self._keep(obj)
        except Exception as error:
            # Raised, it would fail every list from now on. Its own text may quote the object.
            log.error("%s: %s/%s is left out, after a %s", self._path, *_key(obj), type(error).__name__)
            self.allowance.crowded |= {_key(obj)[0]}
            return None

    def _heard(self) -> None:
        if self.state not in (State.STARTING, State.CURRENT):
            log.info("reading %s", self._path)
        self.state, self.last_heard = State.CURRENT, time.monotonic()
        self._has_been_read, self._refused_since, self.is_broken = True, None, False

    def _fail(self, error: Exception) -> None:
        status = error.status if isinstance(error, ApiError) else 0
        self.is_broken = status == 500
        # But for a 429 the list is read again: the server may have been restored to an earlier state.
        if status != 429 and self._version:
            self._version = ""
            self._on_change(None)
        if status == 410:
            return
        state = {403: State.FORBIDDEN, 404: State.ABSENT}.get(status, State.STALE)
        if state is State.STALE:
            self._refused_since = None
            if self.is_refused:
                return
        elif self._has_been_read:
            self._refused_since = self._refused_since or time.monotonic()
            if time.monotonic() - self._refused_since < REFUSAL_SECONDS and state is not self.state:
                state = State.STALE
        if state is State.ABSENT:
            self.last_heard = time.monotonic()
        if state is self.state:
            return
        self.state = state
        if state is State.STALE:
            if self._version:
                self._on_change(None)
            log.warning("going on from the last view of %s: %s", self._path, error)
            return
        level = logging.WARNING if state is State.FORBIDDEN else logging.INFO
        log.log(level, "%s is %s, so what needs it stands down: %s", self._path, state, error)
        self._on_change(None)


def _key(obj: Object) -> Key:
    return intern(namespace_of(obj)), intern(name_of(obj))
