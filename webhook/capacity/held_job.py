"""A workload in a queue that holds it back whole, until there is room."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from webhook.capacity.fit import Fit
from webhook.faults.fault import Fault
from webhook.fields import Object
from webhook.gang.sizing import Role
from webhook.kinds.workload import Workload
from webhook.view.source import Source


class Release(NamedTuple):
    """What a queue adds to a pod when it lets it go."""

    # What a message calls this choice, if it is one.
    title: str = ""
    labels: tuple[tuple[str, str], ...] = ()
    tolerations: tuple[Object, ...] = ()
    # Nodes are made for it on demand.
    brings_nodes: bool = False


class HeldJob(ABC):
    # The queue runs it on another cluster, or may for all that is in view.
    is_sent_away = may_be_sent_away = False
    # Why no fault that rests on the cluster is final yet.
    reprieve = ""
    # The queue that it is sure to be put in, even if it names none.
    implied_queue = ""

    @abstractmethod
    def size_faults(self) -> Iterable[Fault]:
        """For `gang-over-queue`."""

    def availability_faults(self) -> Iterable[Fault]:
        """For `queue-unavailable`."""
        return ()

    def mismatch_faults(self) -> Iterable[Fault]:
        """For `queue-mismatch`."""
        return ()

    def fits(self) -> Iterable[Fit]:
        """Its charge against the most that the queue could have."""
        return ()

    def releases(self, role: Role) -> list[Release] | None:
        """Each way in which the role's pods could be let go. None if those are not known."""
        return None

    def limits(self, among: Callable[[Source[Any]], Iterable[str]]) -> Iterable[tuple[Source[Any], str]]:
        """The objects that decide what it may have. `among` names those of a source that are of interest."""
        return ()

    def note_past_webhooks(self, stored: Workload | None) -> None:  # noqa: B027
        """No webhook will change the workload any more, so it shows whether the queue has taken it."""
