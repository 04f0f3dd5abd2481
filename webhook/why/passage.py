"""How a gate answers "would it start now?", for `muster when` and `muster room`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from webhook.capacity.fit import Ceiling
from webhook.capacity.held_job import Release
from webhook.faults.causes import Cause, Verdict
from webhook.faults.fault import Gate
from webhook.gang.sizing import Role
from webhook.why.wording import Title


class Starts(StrEnum):
    """From the best to the worst."""

    NOW = "now"
    # When others finish, or nodes are added.
    LATER = "later"
    UNKNOWN = "unknown"
    # Someone must change something.
    NEVER = "never"


class Passage(NamedTuple):
    starts: Starts
    gate: Gate
    # Both figures, or the reason why it is not known. Empty for NOW.
    message: str = ""
    in_the_way: tuple[str, ...] = ()
    # Seconds since the epoch. It comes only from time limits that something enforces.
    by: float | None = None
    # How many waiting workloads would go first.
    ahead: int = 0
    # With NOW, those that would have to go.
    preempts: tuple[Title, ...] = ()
    # Where this gate would let it through now, each to follow "starts now", as in 'in queue "spot"'.
    elsewhere: tuple[str, ...] = ()
    # What a queue would add to the pods, by the name of their pod set.
    releases: Mapping[str, Release] = MappingProxyType({})


_BY_VERDICT = {Verdict.WAITING: Starts.LATER, Verdict.BLOCKED: Starts.NEVER}


def held_by(cause: Cause) -> Passage:
    return Passage(_BY_VERDICT.get(cause.verdict, Starts.UNKNOWN), cause.gate, cause.message, cause.details)


def worst_of(passages: Iterable[Passage]) -> Passage:
    """The first of those that are equally bad."""
    return max(passages, key=lambda each: list(Starts).index(each.starts))


def latest(times: Collection[float | None]) -> float | None:
    """None unless each is known."""
    return None if None in times else max(filter(None, times), default=None)


class Hurdle(ABC):
    """One gate, as a workload that is submitted now would find it."""

    @abstractmethod
    def passage(self) -> Passage: ...

    @abstractmethod
    def lets_in(self, role: Role, pods: int) -> bool:
        """Whether it would pass now with so many of that role's pods. It is asked about twenty times."""

    @abstractmethod
    def submit(self, passage: Passage) -> None:
        """Note in the evidence's memory what it takes, or that it waits, for the workloads that follow."""


class QueueRoom(NamedTuple):
    """One resource of a queue, or of one of its flavors."""

    ceiling: Ceiling
    # What a job could be given now, borrowing included.
    free: int
    waiting: int
    # A new job of the usual priority goes behind those that wait, whatever is free.
    is_strict: bool = False
    # The names by which the namespace's jobs ask for it.
    asked_as: tuple[str, ...] = ()
