"""What a check gets to look at."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from webhook.faults.declarations import Rule
from webhook.fields import Path
from webhook.gang.pods import pods_of
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.queues.kueue import KueueJob
from webhook.queues.kueue_managed import kueue_job
from webhook.queues.scheduler_job import SchedulerJob
from webhook.queues.schedulers import scheduler_jobs

Answer = TypeVar("Answer")


class Subject(NamedTuple):
    workload: Workload
    # None for a kind that is not sized.
    gang: Gang | None
    context: Context
    # For each value that a repair moved, where the author wrote it.
    origins: Mapping[Path, Path]
    # Every rule, by id.
    rules: Mapping[str, Rule] = MappingProxyType({})
    # Each sort of pod that it will make here. Of a Deployment and its like, only one that asks for a device.
    pods: Sequence[Role] = ()
    # The queues that it must pass: Kueue's, and its schedulers' own.
    kueue: KueueJob | None = None
    scheduled: Sequence[SchedulerJob] = ()
    # Where checks keep what more than one of them works out.
    memory: dict[object, Any] | None = None

    @property
    def may_be_sent_away(self) -> bool:
        """Whether Kueue may yet hand it to another cluster, for all that is in view."""
        return self.workload.is_queued and (self.kueue is None or self.kueue.may_be_sent_away)

    def once(self, key: object, work: Callable[[], Answer]) -> Answer:
        """What `work` gave when this review first asked for `key`."""
        if self.memory is None:
            return work()
        if key not in self.memory:
            self.memory[key] = work()
        found: Answer = self.memory[key]
        return found

    def with_pods(self, is_passed_over: bool = False) -> "Subject":
        """With its pods and its queues filled in. `is_passed_over` says that Kueue's webhook let it by."""
        context = self.context.expecting(self.workload.supplies)
        kueue = kueue_job(self.workload, self.gang, context)
        if kueue and is_passed_over:
            kueue.doubt = kueue.doubt or "Kueue has not suspended it, so may not manage it"
        if kueue and kueue.is_sent_away:
            self.workload.lifecycle.makes_pods_here, self.workload.lifecycle.is_sent_away = False, True
        pods = pods_of(self.workload, self.gang, context)
        scheduled = scheduler_jobs(self.workload, pods, context)
        return Subject(
            self.workload, self.gang, context, self.origins, self.rules, pods, kueue, scheduled, {}
        )
