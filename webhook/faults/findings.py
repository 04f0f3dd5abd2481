"""What a rule has to say about an object."""

import builtins
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Final, NamedTuple

from webhook.fields import Path, dotted
from webhook.pacing import count_work

WARN_MODE: Final = "the rule only warns here"
UNFILLED: Final = "looks like a variable that was not filled in; replace it before you submit the file"


class Severity(StrEnum):
    REPAIR = "repair"
    DENY = "deny"
    WARN = "warn"


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    path: Path
    message: str
    # Identifies the fault across an UPDATE, in which list positions and figures may change.
    fault: tuple[object, ...] = ()
    # It is a warning only because its rule or namespace is in `warn` mode.
    would_deny: bool = field(default=False, compare=False)
    # The name of the pod set that a repair was looking at.
    pod_set: str = field(default="", compare=False)
    # It is a warning only because the repair would be a guess. Its values are on no container.
    needs_an_answer: bool = field(default=False, compare=False)
    # The entry of `exceptions` that keeps it from being a denial.
    exception: Any = field(default=None, compare=False)

    @property
    def is_fault(self) -> bool:
        """Whether the command line fails for it."""
        return self.severity is not Severity.WARN or self.needs_an_answer

    def as_warning(self, reason: str) -> "Finding":
        """The same finding without its effect, and why."""
        if self.severity is Severity.WARN:
            return self
        count_work(2)
        verb = "repaired" if self.severity is Severity.REPAIR else "denied"
        message = f"{self.message} (not {verb}: {reason})"
        would_deny = self.severity is Severity.DENY and reason == WARN_MODE
        return replace(self, severity=Severity.WARN, message=message, would_deny=would_deny)

    def __str__(self) -> str:
        return f"[{self.rule}] {dotted(self.path)}: {self.message}"


class Explained(Exception):
    """Why a house rule failed, in words that quote nothing of the object."""


class RuleFailure(NamedTuple):
    """A rule that raised, which is our bug or its site's. The review goes on without it."""

    rule: str
    # mypyc looks for a named tuple's types among the module's own names.
    error: builtins.Exception

    def __str__(self) -> str:
        # The exception's own text may quote the object.
        cause = str(self.error) if isinstance(self.error, Explained) else type(self.error).__name__
        return f"[{self.rule}] failed on this object ({cause}), so it was skipped"
