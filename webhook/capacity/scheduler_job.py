"""A workload in a queue that its scheduler keeps, and heeds as it places pods."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from webhook.capacity.fit import Ceiling, Fit
from webhook.capacity.queue_tree import Queue, Queues
from webhook.fields import Path, annotations_of
from webhook.gang.sizing import Role, Stages
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.reader import whole_number
from webhook.kinds.workload import NO_GANG_ASKED_FOR, Workload
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.view.cached_property import cached_property
from webhook.view.source import Source

_MADE_OF_JOBS = (Family.JOB, Family.JOBSET, Family.TRAIN_JOB)


class Move(NamedTuple):
    """Something that may be turned off moves the job to its queue from another."""

    origin: str
    # Why a fault in the one queue, or in the other, may not apply.
    may_stay: str
    may_go: str


@dataclass
class SchedulerJob(ABC):
    # What its queues are called in a message.
    kind: ClassVar[str]
    source: ClassVar[Source[Queues]]
    # With this annotation, a Job's author makes a gang of it.
    minimum_key: ClassVar[str]

    workload: Workload
    # Those whose pods go to this scheduler.
    roles: list[Role]
    context: Context
    name: str
    path: Path
    # False if it falls into the default queue.
    is_named: bool
    # Why the job may not go to this queue after all.
    doubt: str
    move: Move | None = None

    @property
    def is_chosen(self) -> bool:
        """Whether it is in this queue by its author's wish."""
        return self.is_named

    @property
    def queues(self) -> Queues:
        return self.context.view[self.source]

    @property
    def lineage(self) -> list[Queue]:
        return self.queues.lineage(self.name)

    def together(self, role: Role) -> int:
        """How many of the role's pods wait for each other, where the workload is no strict gang."""
        return max(min(self._stated_minimum(role) or 1, role.pod_set.count), 1)

    def doubt_of_gang(self) -> str:
        """Why the scheduler may start fewer pods than the gang has."""
        workload = self.workload
        if workload.may_be_gang:
            return NO_GANG_ASKED_FOR
        has_own = workload.lifecycle.has_own_gang and workload.kind.family in _MADE_OF_JOBS
        if has_own or any(0 < (self._stated_minimum(role) or 0) < role.members for role in self.roles):
            return "the scheduler may be given a smaller minimum, and it does not read Kubernetes' own"
        return ""

    def _stated_minimum(self, role: Role) -> int | None:
        # A template is at `spec.template` of its Job.
        return whole_number(annotations_of(self.workload.at(role.pod_set.path[:-2])).get(self.minimum_key))

    @cached_property
    def ceilings(self) -> list[Ceiling]:
        return self.find_ceilings()

    def fits(self, needs: Amounts) -> list[Fit]:
        return [Fit(needs[each.resource], each) for each in self.ceilings if each.resource in needs]

    def total(self, stages: Stages) -> Amounts:
        """The most that any stage needs."""
        most = self.stated_needs()
        for roles in stages:
            together: Amounts = {}
            for role in roles:
                amounts.add_to(together, self.needs(role), role.pods)
            amounts.raise_to(most, together)
        return most

    @abstractmethod
    def stoppage(self) -> str:
        """Why the queue, which is in view, takes no job for now. Empty if it does."""

    def always_exists(self) -> bool:
        return False

    def takes_jobs(self, name: str) -> bool:
        """Whether that queue is a leaf."""
        return name not in self.queues.children

    def doubt_of_parents(self) -> str:
        """Why a queue that is no leaf may run the job all the same."""
        return ""

    @abstractmethod
    def needs(self, role: Role) -> Amounts:
        """Of one pod, under the names of the ceilings."""

    def stated_needs(self) -> Amounts:
        """What the author told the scheduler that the gang needs."""
        return {}

    @abstractmethod
    def find_ceilings(self) -> list[Ceiling]: ...
