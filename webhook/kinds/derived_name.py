"""The names and labels that are made from a workload's name."""

from enum import IntEnum
from typing import NamedTuple

# Of a label's value, a hostname and a Service's name.
LONGEST_LABEL = 63
# Of any object's name. One that goes into the names of many pod sets is cut here, to bound their memory.
LONGEST_NAME = 253
# Stands for the characters that Kubernetes or an operator draws at random.
RANDOM = "xxxxx"


class Form(IntEnum):
    """Each asks for all that those before it do."""

    ANY = 0
    # DNS-1123, as for a hostname.
    NO_DOTS = 1
    # The same from Kubernetes 1.36, and DNS-1035 before.
    SERVICE = 2
    # DNS-1035, as an operator's own validation may ask for.
    LETTER_FIRST = 3


class DerivedName(NamedTuple):
    # As a message calls it, like "the Service".
    what: str
    # What follows the workload's name.
    suffix: str = ""
    form: Form = Form.ANY
    # None if it is cut to fit.
    limit: int | None = LONGEST_LABEL
    # How the workload may run although this name is invalid. Empty if it cannot.
    excuse: str = ""
    # The suffix was read from the view.
    is_from_view: bool = False

    def after(self, suffix: str) -> "DerivedName":
        """The same, for an embedded job that is given the outer object's name and this suffix."""
        return self._replace(suffix=suffix + self.suffix)


def last_index(count: object) -> int:
    """0, which is as short as any, if the count is absent or no count."""
    return count - 1 if type(count) is int and 0 < count < 2**31 else 0


def revision_labels(suffix: str) -> list[DerivedName]:
    """A StatefulSet labels its pods with its name and a hash, which has up to ten characters."""
    what = "the pods' controller-revision-hash label"
    return [
        DerivedName(what, f"{suffix}-{RANDOM * 2}", excuse="now and then the hash is shorter"),
        DerivedName(f"even with the shortest hash, {what}", f"{suffix}-x"),
    ]
