"""A quota, a queue and a set of nodes are one idea: a ceiling with a name, which a need fits or does not."""

from typing import NamedTuple

from webhook.faults.fault import Fault, Outlook
from webhook.fields import Path, brief, quoted
from webhook.resources import amounts
from webhook.view.release_marks import NO_MARKS, Marks


class Ceiling(NamedTuple):
    kind: str
    name: str
    resource: str
    most: int
    # Where the figure comes from.
    origin: str = ""
    # Why a job that is above it may run all the same.
    doubt: str = ""
    marks: Marks = NO_MARKS
    # Which of its figures this is, where the resource does not tell: a quota's key, or a part of a queue.
    key: str = ""
    part: str = ""

    def against(self, needs: str, gives: str = "can give at most {}") -> str:
        """`needs` opens the sentence, and `gives` has a place for the figure."""
        most = gives.format(amounts.spell(self.resource, self.most))
        origin = f" ({self.origin or brief(self.key)})" if self.origin or self.key else ""
        return f"{needs}, but {self.kind} {quoted(self.name)} {most}{origin}"


class Fit(NamedTuple):
    needed: int
    ceiling: Ceiling
    # By others. The checks judge an empty cluster.
    in_use: int = 0

    @property
    def is_too_large(self) -> bool:
        """No waiting would help."""
        return self.needed > self.ceiling.most

    @property
    def is_used_up(self) -> bool:
        return 0 < self.ceiling.most <= self.in_use

    def fault(self, path: Path, message: str, identity: tuple[object, ...]) -> Fault:
        ceiling = self.ceiling
        sizes = ((ceiling.resource, self.needed),)
        return Fault(Outlook.NEVER, path, message, identity, sizes, ceiling.doubt, limit_marks=ceiling.marks)


def amount(name: str, size: int) -> str:
    return f"{amounts.spell(name, size)} {brief(name)}"
