"""Where a review runs. A short one is done on the event loop, and any other in a thread beside it."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from webhook.pacing import OutOfRoom
from webhook.server import budget

Outcome = TypeVar("Outcome")

# An ordinary review takes under a millisecond, and its body is a few kilobytes.
_SMALL_BODY = 64 * 1024
_QUICK_ROOM = 2**20
# Decoded, a body can take thirty times its size, so only one that is larger is decoded at a time.
MEDIUM_BODY = 512 * 1024
_MEDIUM_AT_ONCE = 8


class Lanes:
    def __init__(self) -> None:
        self._medium = ThreadPoolExecutor(_MEDIUM_AT_ONCE, "review")
        self._large = ThreadPoolExecutor(1, "large-review")

    def run(
        self, body_size: int, quickly: Callable[[], Outcome], patiently: Callable[[], Outcome]
    ) -> Outcome | Future[Outcome]:
        """`quickly` may be stopped half-way, and `patiently` then starts afresh."""
        if body_size <= _SMALL_BODY:
            try:
                return budget.in_one_turn(quickly, _QUICK_ROOM)
            except (budget.Abandoned, OutOfRoom):
                pass
        if body_size <= MEDIUM_BODY:
            return self._medium.submit(patiently)
        return self._large.submit(_without_collections, patiently)


def _without_collections(work: Callable[[], Outcome]) -> Outcome:
    """A collection stops every thread, and would walk a large body again and again. One runs at a time."""
    gc.disable()
    try:
        return work()
    finally:
        gc.enable()
