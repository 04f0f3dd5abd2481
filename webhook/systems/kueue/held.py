"""Kueue's answers to what the checks ask of any queue."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from webhook.fields import annotations_of, labels_of
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.systems.kueue import availability, mismatch, release, shortage
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.sources import CLUSTER_QUEUES, COHORTS
from webhook.view.source import Source

# Kueue writes one of these on the templates of a job that it has admitted, or whose pods it is to gate.
_ON_TEMPLATES = ("kueue.x-k8s.io/workload", "kueue.x-k8s.io/podset", "kueue.x-k8s.io/pod-suspending-parent")


class HeldByKueue(KueueJob):
    # The modules that answer these build on `KueueJob`, so it cannot have them itself.
    size_faults = shortage.size_faults
    availability_faults = availability.availability_faults
    mismatch_faults = mismatch.mismatch_faults
    fits = shortage.fits
    releases = release.releases

    def limits(self, among: Callable[[Source[Any]], Iterable[str]]) -> Iterator[tuple[Source[Any], str]]:
        """Its ClusterQueue, and all that could lend to that."""
        queue, view = self.queue, self.context.view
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
        is_taken = any(each and _shows_kueues_hand(each, self.context) for each in (self.workload, stored))
        if self.workload.is_queued and not is_taken:
            self.doubt = self.doubt or "Kueue has not suspended it, so may not manage it"


def _shows_kueues_hand(workload: Workload, context: Context) -> bool:
    """Kueue's webhook holds each job that it manages, whatever its configuration."""
    templates = [pod_set.template for pod_set in workload.pod_sets]
    return workload.is_held(context) or any(
        key in annotations_of(each) or key in labels_of(each) for each in templates for key in _ON_TEMPLATES
    )
