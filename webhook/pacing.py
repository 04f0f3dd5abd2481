"""Lets a caller pause or stop a review, which a signal cannot do to compiled code.

What a rule reads an object with, such as `fields.get` and `maps_in`, counts the work for it.
Only a long loop that goes through none of those counts its own work.
Where one part of an object is copied for each of many others, the copies' memory is counted too.

A forked child under the kernel's limits would need no counting. But a replica with a tenth of a core
then answers after the API server has given up, and a child can inherit a lock that is held.
"""

from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum
from typing import Final, TypeVar

Outcome = TypeVar("Outcome")

# A step is one item of a list or a map, and takes microseconds.
_STEPS_BETWEEN_LOOKS: Final = 500
# About what an entry of a copied map takes.
ENTRY_BYTES: Final = 40


class Stop(BaseException):
    """No Exception, which the engine would take for the failure of one rule, and go on."""


class OutOfRoom(Stop):
    pass


class OutOfTime(Stop):
    """The caller can wait no longer, and takes what is finished."""


class Stage(Enum):
    """A stage of a review takes effect whole or not at all. Its value names it and those after it."""

    REPAIRS = "the repairs, the gang's figures and wiring, and the checks"
    GANG = "the gang's figures and wiring, and the checks"
    CHECKS = "the checks"


class _Counter:
    def __init__(self) -> None:
        self.steps = 0


# Threads share it. That only moves the moment at which each of them looks.
_COUNTER: Final = _Counter()
_WATCHER: Final[ContextVar[Callable[[], None] | None]] = ContextVar("watcher", default=None)
_ROOM: Final[ContextVar[int | None]] = ContextVar("room", default=None)


def count_work(steps: int) -> None:
    _COUNTER.steps += steps
    if _COUNTER.steps > _STEPS_BETWEEN_LOOKS:
        _COUNTER.steps = 0
        if watcher := _WATCHER.get():
            watcher()


def look_now() -> None:
    """After a step that may have taken any time."""
    if watcher := _WATCHER.get():
        watcher()


def count_memory(size: int) -> None:
    """In bytes. The 2 s of a review would be enough to fill a gigabyte."""
    room = _ROOM.get()
    if room is not None:
        if size > room:
            raise OutOfRoom
        _ROOM.set(room - size)
    count_work(size // 400)


def watched(work: Callable[[], Outcome], watcher: Callable[[], None], room: int) -> Outcome:
    """Calls `watcher` every few milliseconds of `work`, at most. It may wait, or raise a Stop.

    Raises OutOfRoom if the copies that are counted would take more than `room` bytes.
    """
    watching, counting = _WATCHER.set(watcher), _ROOM.set(room)
    try:
        return work()
    finally:
        _WATCHER.reset(watching)
        _ROOM.reset(counting)


def without_pause(work: Callable[[], Outcome]) -> Outcome:
    """The watcher is not called during `work`. Its memory still counts."""
    watching = _WATCHER.set(None)
    try:
        return work()
    finally:
        _WATCHER.reset(watching)
