"""A copy of one collection, kept current by a list and then a watch."""

import logging
import random
import threading
import time
from collections.abc import Callable
from enum import StrEnum
from sys import intern
from typing import Any

from webhook.cluster.api import Api, ApiError
from webhook.fields import Object, name_of, namespace_of
from webhook.view.sources import Key

log = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0


class State(StrEnum):
    STARTING = "starting"
    CURRENT = "current"
    # The API server is away. The items are as they were last seen.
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
    ) -> None:
        """`keep` reduces an object to what is held of it, or to None.

        `on_change` gets the key of an item that changed, or None when any may have.
        """
        self._api, self._path, self._keep, self._on_change = api, path, keep, on_change
        self._metadata_only = metadata_only
        self._version = ""
        self.items: dict[Key, Any] = {}
        self.state = State.STARTING
        self.last_heard = time.monotonic()

    def start(self, stop: threading.Event) -> None:
        threading.Thread(target=self._run, args=(stop,), name=self._path, daemon=True).start()

    def _run(self, stop: threading.Event) -> None:
        pause = _FIRST_PAUSE
        while not stop.is_set():
            started = time.monotonic()
            try:
                if not self._version:
                    self._list()
                self._watch()
            except Exception as error:
                if not stop.is_set():
                    self._fail(error)
            # Only a watch that lasted shows health. One that ends at once must not be retried at once.
            if time.monotonic() - started > _LONGEST_PAUSE:
                pause = _FIRST_PAUSE
            stop.wait(pause * random.uniform(0.5, 1))
            pause = min(pause * 2, _LONGEST_PAUSE)

    def _list(self) -> None:
        items = {}
        for page in self._api.pages(self._path, self._metadata_only):
            for obj in page.get("items") or []:
                if (kept := self._keep(obj)) is not None:
                    key = _key(obj)
                    # Reusing what has not changed keeps a relist from doubling the memory.
                    items[key] = self.items[key] if self.items.get(key) == kept else kept
        self.items, self._version = items, page["metadata"]["resourceVersion"]
        self._heard()
        self._on_change(None)

    def _watch(self) -> None:
        for event in self._api.events(self._path, self._version, self._metadata_only):
            obj = event["object"]
            self._version = obj["metadata"]["resourceVersion"]
            self._heard()
            if event["type"] == "BOOKMARK":
                continue
            key = _key(obj)
            kept = None if event["type"] == "DELETED" else self._keep(obj)
            if kept != self.items.get(key):
                if kept is None:
                    del self.items[key]
                else:
                    self.items[key] = kept
                self._on_change(key)
        self._heard()

    def _heard(self) -> None:
        if self.state not in (State.STARTING, State.CURRENT):
            log.info("reading %s", self._path)
        self.state, self.last_heard = State.CURRENT, time.monotonic()

    def _fail(self, error: Exception) -> None:
        status = error.status if isinstance(error, ApiError) else 0
        # After any failure the list is read again: the server may have been restored to an earlier state.
        self._version = ""
        if status == 410:
            return
        state = {403: State.FORBIDDEN, 404: State.ABSENT}.get(status, State.STALE)
        if state is State.ABSENT:
            self.last_heard = time.monotonic()
        if state is self.state:
            return
        self.state = state
        if state is State.STALE:
            log.warning("going on from the last view of %s: %s", self._path, error)
            return
        level = logging.WARNING if state is State.FORBIDDEN else logging.INFO
        log.log(level, "%s is %s, so what needs it stands down: %s", self._path, state, error)
        self.items = {}
        self._on_change(None)


def _key(obj: Object) -> Key:
    return intern(namespace_of(obj)), intern(name_of(obj))
