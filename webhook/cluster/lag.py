"""Which watches have been slow to read what has arrived for them."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

Part = TypeVar("Part")

# Any watch is a little behind. This is less than a container with a CPU limit is paused for, of each 100 ms.
_USUAL_LAG = 0.075
_TICK = 0.025
# After a pause, the watches get this share of its length to begin on what has piled up.
_YIELD, _LONGEST_YIELD = 0.05, 0.05


class Lag(Generic[Part]):
    def __init__(self, parts: Iterable[Part], is_pending: Callable[[Part], bool]) -> None:
        self._is_pending = is_pending
        # For each, a time up to which all that had arrived is known to have been read.
        self._read_until = dict.fromkeys(parts, -math.inf)
        self._oldest = self._looked = -math.inf
        self._lock = threading.Lock()

    def follow(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._look(_TICK)

    def doubt(self, part: Part) -> None:
        """It is behind from now, however briefly that lasts."""
        with self._lock:
            self._read_until[part] = self._oldest = -math.inf

    def patience(self, part: Part) -> float:
        """How long a change that is read now may wait to be shown. After a pause, it has waited already."""
        return _USUAL_LAG if time.monotonic() - self._read_until[part] < _USUAL_LAG else 0.0

    def behind(self) -> list[Part]:
        if time.monotonic() - self._oldest < _USUAL_LAG:
            return []
        # After the process was paused or starved, a review may run before the watches have read their events.
        if (paused := time.monotonic() - self._looked) > _USUAL_LAG:
            self._look(min(paused * _YIELD, _LONGEST_YIELD))
            self._looked = time.monotonic()
        since = time.monotonic() - _USUAL_LAG
        return [part for part, until in self._read_until.items() if until < since and self._is_pending(part)]

    def _look(self, pause: float) -> None:
        """What had arrived before the pause has been noticed by its end."""
        started = time.monotonic()
        time.sleep(pause)
        with self._lock:
            for part, until in self._read_until.items():
                if not self._is_pending(part):
                    self._read_until[part] = max(until, started)
            self._oldest = min(self._read_until.values(), default=started)
            self._looked = max(self._looked, started)
