"""Lets a caller pause or stop a review, which a signal cannot do to compiled code.

The loops that an object can make long count their work here. Most do so through `fields.maps_in`.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Final, TypeVar

Outcome = TypeVar("Outcome")

# A step is one item of a list or a map, and takes microseconds.
_STEPS_BETWEEN_LOOKS: Final = 500


class Stop(BaseException):
    """No Exception, which the engine would take for the failure of one rule, and go on."""


class _Counter:
    def __init__(self) -> None:
        self.steps = 0


# Threads share it. That only moves the moment at which each of them looks.
_COUNTER: Final = _Counter()
_WATCHER: Final[ContextVar[Callable[[], None] | None]] = ContextVar("watcher", default=None)


def count_work(steps: int) -> None:
    _COUNTER.steps += steps
    if _COUNTER.steps > _STEPS_BETWEEN_LOOKS:
        _COUNTER.steps = 0
        if watcher := _WATCHER.get():
            watcher()


def watched(work: Callable[[], Outcome], watcher: Callable[[], None]) -> Outcome:
    """Calls `watcher` every few milliseconds of `work`, at most. It may wait, or raise a Stop."""
    token = _WATCHER.set(watcher)
    try:
        return work()
    finally:
        _WATCHER.reset(token)
