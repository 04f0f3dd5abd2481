"""What a check gets to look at."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from webhook.capacity.held_job import HeldJob
from webhook.capacity.scheduler_job import SchedulerJob
from webhook.fields import Path
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload

Answer = TypeVar("Answer")


class Subject(NamedTuple):
    workload: Workload
    # None for a kind that is not sized.
    gang: Gang | None
    context: Context
    # For each value that a repair moved, where the author wrote it.
    origins: Mapping[Path, Path]
    # Each sort of pod that it will make here. Of a Deployment and its like, only one that asks for a device.
    pods: Sequence[Role] = ()
    # The queues that it must pass: one that holds it back whole, and its schedulers' own.
    held: HeldJob | None = None
    scheduled: Sequence[SchedulerJob] = ()
    # Where checks keep what more than one of them works out.
    memory: dict[object, Any] | None = None

    @property
    def may_be_sent_away(self) -> bool:
        """Whether a queue may yet hand it to another cluster, for all that is in view."""
        return self.workload.is_queued and (self.held is None or self.held.may_be_sent_away)

    def once(self, key: object, work: Callable[[], Answer]) -> Answer:
        """What `work` gave when this review first asked for `key`."""
        if self.memory is None:
            return work()
        if key not in self.memory:
            self.memory[key] = work()
        found: Answer = self.memory[key]
        return found
