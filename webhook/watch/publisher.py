"""Brings the Events up to date with the standings, at a rate that an API server does not notice."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webhook.cluster.api import Api, ApiError, collection
from webhook.watch.standing import Phase, Standing
from webhook.watch.store import Id
from webhook.watch.told import ASIDES, STARTED, Notice, Told, digest, new_event, read_told, renewal

log = logging.getLogger(__name__)

_WRITES_A_SECOND, _BURST = 20, 50
# Seconds. Kubernetes keeps an Event for an hour. Each is renewed at its own time in this span.
_EARLIEST_RENEWAL, _LATEST_RENEWAL = 1200, 2400
# A workload whose cause keeps changing gets a few Events at once, and then ever fewer.
_FREE_CHANGES, _FIRST_GAP, _LONGEST_GAP = 4, 10, 600
# After a refusal of one Event, a lost race for it, a refusal in its namespace, and a failure of the server.
_AFTER_A_REFUSAL, _AFTER_A_RACE, _AFTER_A_BAR, _AFTER_A_FAILURE = 120, 30, 30, 5


class Write(NamedTuple):
    key: Id
    standing: Standing
    notice: Notice
    # The newest Event of its sort. It is renewed if it says the same.
    last: Told | None

    @property
    def renews(self) -> bool:
        last, notice = self.last, self.notice
        return last is not None and (last.reason, last.gist) == (notice.reason, notice.gist)


class Publisher:
    def __init__(self, api: Api, told: Mapping[Id, Mapping[str, Told]]) -> None:
        self._api, self._told = api, told
        # Those that the watch may not have brought back yet.
        self._written: dict[Id, dict[str, Told]] = {}
        # By workload, or by namespace.
        self._not_before: dict[Id | str, float] = {}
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
            if (
                standing.held or standing.lost or standing.broken or key in self._told or key in self._written
            )
            and not self._is_put_off(key, now)
            for write in self._writes_for(key, standing, now)
        ]
        return sorted(writes, key=lambda each: (each.renews, each.last is None, -each.standing.since))

    def _is_put_off(self, key: Id, now: float) -> bool:
        return now < max(self._not_before.get(key, 0), self._not_before.get(key[0], 0))

    def _writes_for(self, key: Id, standing: Standing, now: float) -> Iterator[Write]:
        events = [*self._told.get(key, {}).values(), *self._written.get(key, {}).values()]
        events.sort(key=lambda each: (each.number, each.at), reverse=True)
        last_wait = next((each for each in events if each.reason not in ASIDES), None)
        writes = [
            Write(
                key, standing, notice, next((each for each in events if each.reason == notice.reason), None)
            )
            for notice in standing.asides
        ]
        if standing.held and standing.is_overdue(now):
            writes.append(Write(key, standing, standing.held.notice, last_wait))
        yield from (write for write in writes if self._is_due(write, now))
        # A CronJob's job that ran before the wait began is no end to it.
        is_open = last_wait and last_wait.reason != STARTED and last_wait.since <= standing.since
        if standing.phase is Phase.STARTED and is_open:
            yield Write(key, standing, Notice(STARTED, "it has started"), last_wait)

    def _is_due(self, write: Write, now: float) -> bool:
        key, last = write.key, write.last
        if last is None:
            return True
        if write.renews:
            return now - last.at >= _renewal_after(key)
        # Another replica may have judged since we did. An Event's time is rounded down to the second.
        if last.name not in self._written.get(key, {}) and write.standing.judged_at < last.at + 1:
            return False
        extra = min(len(self._told.get(key, {})) - _FREE_CHANGES, 10)
        return extra < 0 or now - last.at >= min(_FIRST_GAP * 2**extra, _LONGEST_GAP)

    def may_write(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted_at) * _WRITES_A_SECOND, _BURST)
        self._counted_at = now
        return self._allowance >= 1 and now >= self.paused_until

    def write(self, write: Write) -> None:
        (namespace, _), last, now = write.key, write.last, time.time()
        if self._is_put_off(write.key, now):
            return
        events = collection("v1", "events", namespace)
        self._allowance -= 1
        try:
            if last and write.renews:
                event = self._api.merge(f"{events}/{last.name}", renewal(write.notice, last.times + 1, now))
            else:
                number, about = last.number + 1 if last else 1, write.standing.about
                new = new_event(namespace, about, write.notice, number, write.standing.since, now)
                event = self._api.request("POST", events, new)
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
        # A policy or a failing webhook bars a whole namespace, and that must not hold up the others.
        if error.status in (403, 500):
            self._not_before[write.key[0]] = now + _AFTER_A_BAR
        elif not self.pause_after(error):
            self._not_before[write.key] = now + _AFTER_A_REFUSAL


def _renewal_after(key: Id) -> float:
    return _EARLIEST_RENEWAL + int(digest(key[1]), 16) % (_LATEST_RENEWAL - _EARLIEST_RENEWAL)
