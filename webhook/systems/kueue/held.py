"""Kueue's answers to what the checks ask of any queue."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final

from webhook.capacity.fit import Fit
from webhook.capacity.held_job import HeldJob, Release
from webhook.faults.fault import Fault
from webhook.fields import annotations_of, labels_of
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.systems.kueue.availability import availability_faults
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.managed import kueue_job
from webhook.systems.kueue.mismatch import mismatch_faults
from webhook.systems.kueue.release import releases
from webhook.systems.kueue.shortage import fits, size_faults
from webhook.systems.kueue.sources import CLUSTER_QUEUES, COHORTS
from webhook.view.source import Source

# Kueue writes one of these on the templates of a job that it has admitted, or whose pods it is to gate.
_ON_TEMPLATES: Final = (
    "kueue.x-k8s.io/workload",
    "kueue.x-k8s.io/podset",
    "kueue.x-k8s.io/pod-suspending-parent",
)


_ADMISSION_GATED_BY: Final = "kueue.x-k8s.io/admission-gated-by"


class HeldByKueue(HeldJob):
    def __init__(self, job: KueueJob) -> None:
        self._job = job
        self.is_sent_away, self.may_be_sent_away = job.is_sent_away, job.may_be_sent_away
        # Kueue does not look at it until that controller, which may resize it, takes its name off.
        if annotations_of(job.workload.at(job.workload.path)).get(_ADMISSION_GATED_BY):
            self.reprieve = "a controller may change it before Kueue considers it"

    def size_faults(self) -> Iterable[Fault]:
        return size_faults(self._job)

    def availability_faults(self) -> Iterable[Fault]:
        return availability_faults(self._job)

    def mismatch_faults(self) -> Iterable[Fault]:
        return mismatch_faults(self._job)

    def fits(self) -> Iterable[Fit]:
        return fits(self._job)

    def releases(self, role: Role) -> list[Release] | None:
        return releases(self._job, role)

    def limits(self, among: Callable[[Source[Any]], Iterable[str]]) -> Iterator[tuple[Source[Any], str]]:
        """Its ClusterQueue, and all that could lend to that."""
        queue, view = self._job.queue, self._job.context.view
        if queue:
            yield CLUSTER_QUEUES, queue.name
        if queue and queue.member.parent:
            queues, root_of = view[CLUSTER_QUEUES].by_name, view[COHORTS].root_of
            root = root_of(queue.member.parent)
            yield from ((COHORTS, name) for name in among(COHORTS) if root_of(name) == root)
            for name in among(CLUSTER_QUEUES):
                if root_of(queues[name].member.parent) == root:
                    yield CLUSTER_QUEUES, name

    def note_past_webhooks(self, stored: Workload | None) -> None:
        job = self._job
        is_taken = any(each and _shows_kueues_hand(each, job.context) for each in (job.workload, stored))
        if job.workload.is_queued and not is_taken:
            job.doubt = job.doubt or "Kueue has not suspended it, so may not manage it"


def held_by_kueue(workload: Workload, gang: Gang | None, context: Context) -> HeldJob | None:
    job = kueue_job(workload, gang, context)
    return HeldByKueue(job) if job else None


def _shows_kueues_hand(workload: Workload, context: Context) -> bool:
    """Kueue's webhook holds each job that it manages, whatever its configuration."""
    templates = [pod_set.template for pod_set in workload.pod_sets]
    return workload.is_held(context) or any(
        key in annotations_of(each) or key in labels_of(each) for each in templates for key in _ON_TEMPLATES
    )
