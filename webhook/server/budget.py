"""The time and memory that one review may take, and the turns in which long ones share the processor."""

import math
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from webhook._pacing import OutOfRoom, Stop, watched

Outcome = TypeVar("Outcome")

# Of CPU. The chart's timeout is 5 s.
SECONDS = 2.0
# For the copies that it counts. Nine reviews may be under way, and the chart's limit is 512 MiB.
MEBIBYTES = 24
# How far a review may get ahead of one that waits.
_TURN = 0.01
# About what it costs to decode a byte of the body, which comes before the turns.
_SECONDS_A_BYTE = 1e-8


class ReviewTooSlow(Exception):
    pass


class ReviewTooLarge(Exception):
    pass


class ReviewTooLate(Exception):
    """Others took the time that it had."""


class _OutOfTime(Stop):
    pass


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


def within_budget(body_size: int, work: Callable[[], Outcome], deadline: float = math.inf) -> Outcome:
    """Raises one of the three errors above out of `work`. `deadline` is on the monotonic clock."""
    started = time.thread_time()

    def take_turns() -> None:
        spent = time.thread_time() - started
        if spent > SECONDS or not _TURNS.wait(spent + body_size * _SECONDS_A_BYTE, deadline):
            raise _OutOfTime

    try:
        return watched(work, take_turns, MEBIBYTES * 2**20)
    except OutOfRoom:
        raise ReviewTooLarge from None
    except _OutOfTime:
        raise (ReviewTooSlow if time.thread_time() - started > SECONDS else ReviewTooLate) from None
    finally:
        _TURNS.leave()


def before(deadline: float, work: Callable[[], Outcome], room: int = MEBIBYTES * 2**20) -> Outcome:
    """Without waiting for turns. Raises ReviewTooLate out of `work`, or OutOfRoom past `room` bytes."""

    def look_at_the_clock() -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    try:
        return watched(work, look_at_the_clock, room)
    except _OutOfTime:
        raise ReviewTooLate from None
