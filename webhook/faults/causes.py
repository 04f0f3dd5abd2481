"""How a cause is declared, and what `muster why` has to say."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from webhook.faults.fault import Gate, Outlook
from webhook.faults.findings import Finding, RuleFailure
from webhook.faults.rules import Check, Stops


class Verdict(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    # It starts if others finish.
    WAITING = "waiting"
    # Someone must change something.
    BLOCKED = "blocked"
    UNKNOWN = "unknown"


class CauseKind(NamedTuple):
    """Declares a cause, which only a live cluster shows."""

    id: str
    gate: Gate
    # Its row in docs/why.md.
    meaning: str = ""
    # It is also found at other gates.
    is_at_any_gate: bool = False
    # It says only that the job is held, which a rule's own words make needless.
    is_vague: bool = False
    # With only such causes, a job waits for no other.
    is_under_way: bool = False
    # The cluster is at work on it, so what a check finds at its gate does not count.
    overrules_checks: bool = False
    # Its owner meant it not to run.
    is_meant: bool = False
    # For one that stands for a check.
    stops: Stops = Stops.IF_NEVER

    def at(self, gate: Gate) -> "CauseKind":
        return self._replace(gate=gate)


class Cause(NamedTuple):
    kind: CauseKind
    outlook: Outlook
    message: str
    details: tuple[str, ...] = ()
    # False if what can be seen does not tell whether waiting will help.
    is_sure: bool = True

    @property
    def rule(self) -> str:
        return self.kind.id

    @property
    def gate(self) -> Gate:
        return self.kind.gate

    @property
    def blocks(self) -> bool:
        return self.is_sure and self.outlook is not Outlook.WAITING

    @property
    def verdict(self) -> Verdict:
        if not self.is_sure:
            return Verdict.UNKNOWN
        return Verdict.BLOCKED if self.blocks else Verdict.WAITING


class Finder(NamedTuple):
    """Decorates a function that is given the `Case` of a workload that no queue holds and has not started."""

    find: Callable[[Any], Iterable[Cause]]


@dataclass(slots=True)
class Diagnosis:
    verdict: Verdict
    # Where it is held.
    gate: Gate | None = None
    causes: list[Cause] = field(default_factory=list)
    # The gates that it is through, each with what shows that.
    passed: dict[Gate, str] = field(default_factory=dict)
    failures: list[RuleFailure] = field(default_factory=list)
    # The house rules that it breaks. It is stored, so they hold nothing up.
    broken_rules: list[Finding] = field(default_factory=list)
    # When one that waits starts at the latest, in seconds since the epoch, if time limits tell that.
    by: float | None = None
    # It is not meant to run now: its owner has stopped it, or it is between runs or steps.
    is_at_rest: bool = False
    # A service that asks for no device, which is no batch or ML work.
    is_a_plain_service: bool = False
    # The queue that it names, and how many devices it needs.
    queue: str = ""
    devices: int = 0

    @property
    def deciding(self) -> Cause:
        """For one that has not started."""
        return min((each for each in self.causes if each.gate is self.gate), key=worst_first)


def worst_first(cause: Cause) -> tuple[bool, bool]:
    return not cause.blocks, cause.is_sure


def kind_of(check: Check) -> CauseKind:
    return CauseKind(check.id, check.gate, stops=check.stops)


def waiting(kind: CauseKind, message: str, *details: str) -> Cause:
    return Cause(kind, Outlook.WAITING, message, tuple(filter(None, details)))


def blocked(kind: CauseKind, message: str, *details: str) -> Cause:
    return Cause(kind, Outlook.UNLESS, message, tuple(filter(None, details)))


def unsure(kind: CauseKind, message: str, *details: str) -> Cause:
    return Cause(kind, Outlook.WAITING, message, tuple(filter(None, details)), is_sure=False)
