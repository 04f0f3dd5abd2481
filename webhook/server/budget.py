"""The time and memory that one review may take, and the turns in which long ones share the processor."""

import gc
import math
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from webhook.pacing import OutOfTime, Stop, watched

Outcome = TypeVar("Outcome")

# The chart's, in seconds.
DEFAULT_TIMEOUT = 5
# Of CPU.
SECONDS = 2.0
# For the copies that it counts. Nine reviews may be under way, and the chart's limit is 512 MiB.
MEBIBYTES = 24
# How far a review may get ahead of one that waits. It is enough for all of an ordinary one.
_TURN = 0.01
# A review that others have kept waiting still gets one turn, this share of the timeout past its deadline.
_GRACE = 0.2
# About what it costs to decode a byte of the body, which comes before the turns.
_SECONDS_A_BYTE = 1e-8


class Abandoned(Stop):
    """The work has had all of its time. Unlike after an OutOfTime, nothing of it is kept."""


class _OwnTime(threading.local):
    """A thread's CPU time, less that of its collections, which walk the view and others' objects too."""

    collecting = 0.0

    def now(self) -> float:
        return time.thread_time() - self.collecting


_OWN_TIME = _OwnTime()


def _time_a_collection(phase: str, _info: dict[str, int]) -> None:
    _OWN_TIME.collecting += time.thread_time() if phase == "stop" else -time.thread_time()


gc.callbacks.append(_time_a_collection)


class _Turns:
    """One review runs at a time: the one that has had least. So a costly one delays only its like."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._had: dict[int, float] = {}

    def wait(self, had: float, until: float) -> bool:
        """Whether this thread's turn came in time."""
        turn, me = had // _TURN, threading.get_ident()
        with self._changed:
            if self._had.get(me) != turn:
                self._had[me] = turn
                self._changed.notify_all()
            left = min(until - time.monotonic(), threading.TIMEOUT_MAX)
            return left > 0 and self._changed.wait_for(lambda: self._next() == me, left)

    def leave(self) -> None:
        with self._changed:
            self._had.pop(threading.get_ident(), None)
            self._changed.notify_all()

    def _next(self) -> int:
        return min(self._had, key=self._had.__getitem__)


_TURNS = _Turns()


def within_budget(
    body_size: int, work: Callable[[], Outcome], deadline: float = math.inf, timeout: int = DEFAULT_TIMEOUT
) -> Outcome:
    """Raises Abandoned or OutOfRoom for what `work` costs, and OutOfTime if others took its time.

    `deadline` is on the monotonic clock, and `timeout` is how long the caller waits in all.
    """
    started = _OWN_TIME.now()

    def take_turns() -> None:
        spent = _OWN_TIME.now() - started
        if spent > SECONDS:
            raise Abandoned
        if not _TURNS.wait(spent + body_size * _SECONDS_A_BYTE, deadline):
            # Those behind it must not wait for a thread that no longer takes turns.
            _TURNS.leave()
            if spent > _TURN or time.monotonic() > deadline + _GRACE * timeout:
                raise OutOfTime

    try:
        return watched(work, take_turns, MEBIBYTES * 2**20)
    finally:
        _TURNS.leave()


def before(deadline: float, work: Callable[[], Outcome]) -> Outcome:
    """Without waiting for turns. Raises Abandoned."""
    return watched(work, partial(_abandon_after, deadline, time.monotonic), MEBIBYTES * 2**20)


def in_one_turn(work: Callable[[], Outcome], room: int) -> Outcome:
    """Without waiting for it. Raises Abandoned, or OutOfRoom past `room` bytes."""
    return watched(work, partial(_abandon_after, _OWN_TIME.now() + _TURN, _OWN_TIME.now), room)


def _abandon_after(end: float, clock: Callable[[], float]) -> None:
    if clock() > end:
        raise Abandoned
