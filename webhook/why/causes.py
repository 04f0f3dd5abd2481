"""What `muster why` has to say."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from webhook.faults.declarations import Gate, Outlook
from webhook.faults.findings import RuleFailure


class Verdict(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    # It starts if others finish.
    WAITING = "waiting"
    # Someone must change something.
    BLOCKED = "blocked"
    UNKNOWN = "unknown"


class Cause(NamedTuple):
    rule: str
    gate: Gate
    outlook: Outlook
    message: str
    details: tuple[str, ...] = ()
    # False if what can be seen does not tell whether waiting will help.
    is_sure: bool = True

    @property
    def blocks(self) -> bool:
        return self.is_sure and self.outlook is not Outlook.WAITING

    @property
    def verdict(self) -> Verdict:
        if not self.is_sure:
            return Verdict.UNKNOWN
        return Verdict.BLOCKED if self.blocks else Verdict.WAITING


@dataclass(slots=True)
class Diagnosis:
    verdict: Verdict
    # Where it is held.
    gate: Gate | None = None
    causes: list[Cause] = field(default_factory=list)
    # The gates that it is through, each with what shows that.
    passed: dict[Gate, str] = field(default_factory=dict)
    failures: list[RuleFailure] = field(default_factory=list)


def waiting(rule: str, gate: Gate, message: str, *details: str) -> Cause:
    return Cause(rule, gate, Outlook.WAITING, message, _present(details))


def blocked(rule: str, gate: Gate, message: str, *details: str) -> Cause:
    return Cause(rule, gate, Outlook.UNLESS, message, _present(details))


def unsure(rule: str, gate: Gate, message: str, *details: str) -> Cause:
    return Cause(rule, gate, Outlook.WAITING, message, _present(details), is_sure=False)


def _present(details: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in details if each)
