"""Brings the Events up to date with the standings, at a rate that an API server does not notice."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webhook.cluster.api import Api, ApiError, collection
from webhook.watch.standing import Phase, Standing
from webhook.watch.store import Id
from webhook.watch.told import DEVICE_LOST, STARTED, Notice, Told, digest, new_event, read_told, renewal

log = logging.getLogger(__name__)

_WRITES_A_SECOND, _BURST = 20, 50
# Seconds. Kubernetes keeps an Event for an hour. Each is renewed at its own time in this span.
_EARLIEST_RENEWAL, _LATEST_RENEWAL = 1200, 2400
# A workload whose cause keeps changing gets a few Events at once, and then ever fewer.
_FREE_CHANGES, _FIRST_GAP, _LONGEST_GAP = 4, 10, 600
# After a refusal of one Event, a lost race for it, and a failure of the server.
_AFTER_A_REFUSAL, _AFTER_A_RACE, _AFTER_A_FAILURE = 120, 5, 5


class Write(NamedTuple):
    key: Id
    standing: Standing
    notice: Notice
    # The newest Event of its sort. It is renewed if it says the same.
    last: Told | None

    @property
    def renews(self) -> bool:
        return self.last is not None and (self.last.reason, self.last.gist) == (
            self.notice.reason,
            self.notice.gist,
        )


class Publisher:
    def __init__(self, api: Api, told: Mapping[Id, Mapping[str, Told]]) -> None:
        self._api, self._told = api, told
        # Those that the watch may not have brought back yet.
        self._written: dict[Id, dict[str, Told]] = {}
        self._not_before: dict[Id, float] = {}
        self._allowance, self._counted_at = float(_BURST), time.monotonic()
        self.paused_until = 0.0
        self.outcomes: Counter[str] = Counter(written=0, failed=0)

    def wanted(self, standings: Mapping[Id, Standing], now: float) -> list[Write]:
        """The most pressing first: a backlog must not hold up the job that was submitted a moment ago."""
        self._not_before = {key: at for key, at in self._not_before.items() if at > now}
        self._written = {
            key: events
            for key, events in self._written.items()
            if any(now - each.at < 60 for each in events.values())
        }
        writes = [
            write
            for key, standing in standings.items()
            if (standing.held or standing.lost or key in self._told or key in self._written)
            and key not in self._not_before
            for write in self._writes_for(key, standing, now)
        ]
        return sorted(writes, key=lambda each: (each.renews, each.last is None, -each.standing.since))

    def _writes_for(self, key: Id, standing: Standing, now: float) -> Iterator[Write]:
        stored = self._told.get(key, {})
        events = [*stored.values(), *self._written.get(key, {}).values()]
        events.sort(key=lambda each: (each.number, each.at))
        waits = [each for each in events if each.reason != DEVICE_LOST]
        losses = [each for each in events if each.reason == DEVICE_LOST]
        writes = []
        if standing.lost:
            notice = Notice(DEVICE_LOST, standing.lost, digest(standing.lost))
            writes.append(Write(key, standing, notice, losses[-1] if losses else None))
        if standing.held and standing.is_overdue(now):
            writes.append(Write(key, standing, standing.held.notice, waits[-1] if waits else None))
        if standing.phase is Phase.STARTED and waits and waits[-1].reason != STARTED:
            yield Write(key, standing, Notice(STARTED, "it has started"), waits[-1])
        extra = min(len(stored) - _FREE_CHANGES, 10)
        gap = min(_FIRST_GAP * 2**extra, _LONGEST_GAP) if extra >= 0 else 0
        for write in writes:
            if write.last is None or now - write.last.at >= (_renewal_after(key) if write.renews else gap):
                yield write

    def may_write(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted_at) * _WRITES_A_SECOND, _BURST)
        self._counted_at = now
        return self._allowance >= 1 and now >= self.paused_until

    def write(self, write: Write) -> None:
        (namespace, _), last, now = write.key, write.last, time.time()
        events, self._allowance = collection("v1", "events", namespace), self._allowance - 1
        try:
            if last and write.renews:
                event = self._api.merge(f"{events}/{last.name}", renewal(write.notice, last.times + 1, now))
            else:
                number, about = last.number + 1 if last else 1, write.standing.about
                event = self._api.request(
                    "POST",
                    events,
                    new_event(namespace, about, write.notice, number, write.standing.since, now),
                )
        except ApiError as error:
            self._give_way(write, error, now)
            return
        told = read_told(event)
        self._written.setdefault(write.key, {})[told.name] = told
        self.outcomes["written"] += 1

    def pause_after(self, error: ApiError) -> bool:
        """Whether the server as a whole is at fault."""
        if is_general := error.status in (0, 401, 429) or error.status >= 500:
            self.paused_until = time.monotonic() + (error.retry_after or _AFTER_A_FAILURE)
        return is_general

    def _give_way(self, write: Write, error: ApiError, now: float) -> None:
        # Another replica was first, or the Event has just expired. The watch will tell.
        if error.status == 409 or (error.status == 404 and write.renews):
            self._not_before[write.key] = now + _AFTER_A_RACE
            return
        self.outcomes["failed"] += 1
        log.warning("cannot write an Event in namespace %s: %s", write.key[0], error)
        is_general = self.pause_after(error)
        # A webhook that fails for one namespace must not hold up the others for ever.
        if not is_general or error.status == 500:
            self._not_before[write.key] = now + _AFTER_A_REFUSAL


def _renewal_after(key: Id) -> float:
    return _EARLIEST_RENEWAL + int(digest(key[1]), 16) % (_LATEST_RENEWAL - _EARLIEST_RENEWAL)
