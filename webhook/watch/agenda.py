"""Which workloads to judge again: those that a change can affect, and those that time alone can."""

import math
from collections.abc import Callable, Iterable, Iterator

from webhook.faults.fault import Gate
from webhook.watch.entries import Entry, Event
from webhook.watch.rights import NODES, PODS, RECORDS
from webhook.watch.standing import Standing
from webhook.watch.store import Change, Id
from webhook.why.evidence import QUOTAS
from webhook.why.pods import Owner, Pod

# Seconds. A verdict turns on the time since a change, so the looks grow further apart as that gets older.
_SOONEST, _LATEST = 5.0, 120.0
# A container's probes and restarts have limits of minutes, which should not be missed by much.
_LATEST_AT_STARTUP = 20.0
# On a busy cluster the room changes all the time, and with it the outlook of all that wait for room.
_BETWEEN_SWEEPS = 12.0


class Agenda:
    def __init__(self, top_of: Callable[[str, str, Owner | None], Id]) -> None:
        self._top_of = top_of
        # In the order in which they came. What has changed goes before what another's change may move.
        self._own: dict[Id, None] = {}
        self._moved: dict[Id, None] = {}
        self._held_at: dict[str, set[Id]] = {gate: set() for gate in Gate}
        # For those that time can move: when each last changed, and when it is next due.
        self._changed_at: dict[Id, float] = {}
        self._due: dict[Id, float] = {}
        # The gates, each with a namespace or "", at which something has changed for others.
        self._stirred: set[tuple[Gate, str]] = set()
        self._swept_at = -math.inf

    def note(self, change: Change) -> None:
        namespace = change.namespace
        for item in (change.before, change.after):
            if isinstance(item, Event):
                self._own[self._top_of(namespace, item.about.uid, item.about)] = None
            elif isinstance(item, Entry) and namespace:
                # It may have stood for itself until its owner was seen.
                self._own[namespace, item.uid] = self._own[self._top_of(namespace, item.uid, item.owner)] = (
                    None
                )
        if change.listing == PODS and _as_others_see(change.before) != _as_others_see(change.after):
            self._stirred |= {(Gate.PLACEMENT, ""), (Gate.ADMISSION, namespace)}
        elif change.listing == NODES:
            self._stirred |= {(Gate.PLACEMENT, ""), (Gate.STARTUP, "")}
        elif change.listing == QUOTAS:
            self._stirred.add((Gate.ADMISSION, namespace))
        elif change.listing in RECORDS:
            self._stirred |= {(Gate.QUEUE, ""), (Gate.PLACEMENT, "")}

    def note_a_new_view(self) -> None:
        self._stirred |= {(gate, "") for gate in Gate}

    def note_all(self, keys: Iterable[Id]) -> None:
        self._moved |= dict.fromkeys(keys)

    def take(self, now: float) -> Iterator[Id]:
        """The caller may stop at any point, and gets the rest next time."""
        if self._stirred and now - self._swept_at >= _BETWEEN_SWEEPS:
            for gate, namespace in self._stirred:
                self._moved |= dict.fromkeys(key for key in self._held_at[gate] if namespace in ("", key[0]))
            self._stirred, self._swept_at = set(), now
        self._moved |= dict.fromkeys(key for key, due in self._due.items() if due <= now)
        for key in list(self._own):
            del self._own[key]
            self._moved.pop(key, None)
            self._changed_at[key] = now
            yield key
        for key in list(self._moved):
            del self._moved[key]
            yield key

    def record(
        self, key: Id, before: Standing | None, after: Standing | None, may_turn: bool, now: float
    ) -> None:
        """`may_turn` says that time alone can change one that is not held."""
        was, held = before and before.held, after and after.held
        if was:
            self._held_at[was.gate].discard(key)
        if held:
            self._held_at[held.gate].add(key)
        # One that is stuck keeps what it holds.
        if after and after.idle and (was and was.verdict) != (held and held.verdict):
            self._stirred |= {(Gate.QUEUE, ""), (Gate.PLACEMENT, ""), (Gate.ADMISSION, key[0])}
        if not (held or may_turn):
            self._changed_at.pop(key, None)
            self._due.pop(key, None)
            return
        latest = _LATEST if held and held.gate != Gate.STARTUP else _LATEST_AT_STARTUP
        age = now - self._changed_at.setdefault(key, now)
        self._due[key] = now + min(max(age / 6, _SOONEST), latest)


def _as_others_see(entry: Entry | None) -> tuple[object, ...] | None:
    pod: Pod | None = entry.pod if entry else None
    return None if pod is None or pod.has_ended else (pod.node, pod.sizes, pod.is_leaving, pod.is_up)
