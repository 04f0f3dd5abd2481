"""A ResourceQuota and a queue are one idea: a ceiling with a name."""

from typing import NamedTuple

from webhook.fields import brief, quoted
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

    def against(self, needs: str, gives: str = "can give at most {}") -> str:
        """`needs` opens the sentence, and `gives` has a place for the figure."""
        most = gives.format(amounts.spell(self.resource, self.most))
        origin = f" ({self.origin})" if self.origin else ""
        return f"{needs}, but {self.kind} {quoted(self.name)} {most}{origin}"


def amount(name: str, size: int) -> str:
    return f"{amounts.spell(name, size)} {brief(name)}"
