"""A LocalQueue that is missing or takes no job just now, and a priority class that Kueue cannot find."""

from collections.abc import Collection, Iterator

from webhook.faults.fault import Fault, Outlook
from webhook.faults.suggestions import did_you_mean
from webhook.fields import as_text, labels_of, looks_unfilled, quoted
from webhook.rules.queue.alternatives import offer
from webhook.systems.kueue.alternatives import usable_queues
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.sources import LOCAL_QUEUES, WORKLOAD_PRIORITIES
from webhook.systems.kueue.state import stoppage
from webhook.view.priority_classes import PRIORITY_CLASSES

PRIORITY_LABEL = "kueue.x-k8s.io/priority-class"


def availability_faults(job: KueueJob) -> Iterator[Fault]:
    if not job.is_admitted:
        yield from _of_queue(job)
        yield from priority_faults(job)


def _of_queue(job: KueueJob) -> Iterator[Fault]:
    view, namespace = job.context.view, job.context.namespace
    cause = ""
    if job.local_queue:
        cause = stoppage(job.name, job.local_queue, view)
    elif view.shows_all(LOCAL_QUEUES, namespace):
        cause = f"there is no LocalQueue {quoted(job.name)} in namespace {quoted(namespace)}"
    if cause:
        message = cause + offer(job.name, usable_queues(job), is_missing=job.local_queue is None)
        yield Fault(Outlook.UNLESS, job.path, message, (job.name,), excuse=job.doubt)


def priority_faults(job: KueueJob) -> Iterator[Fault]:
    view, at = job.context.view, job.workload.path
    existing: Collection[str]
    if name := as_text(labels_of(job.workload.at(at)).get(PRIORITY_LABEL)):
        kind, path = WORKLOAD_PRIORITIES.kind, (*at, "metadata", "labels", PRIORITY_LABEL)
        existing, is_known = view[WORKLOAD_PRIORITIES], view.shows_all(WORKLOAD_PRIORITIES)
    else:
        # The first pod set that names a class gives it to the whole job.
        pod_sets = [role.pod_set for role in job.roles if role.pod_set.spec.get("priorityClassName")]
        if not pod_sets:
            return
        name = as_text(pod_sets[0].spec["priorityClassName"])
        kind, path = PRIORITY_CLASSES.kind, pod_sets[0].nearest_path("spec", "priorityClassName")
        existing = view[PRIORITY_CLASSES].values
        is_known = view.shows_all(PRIORITY_CLASSES) and not name.startswith("system-")
    if is_known and name not in existing and not looks_unfilled(name):
        hint = did_you_mean(name, existing) or ". Create it, or leave it out"
        message = f"there is no {kind} {quoted(name)}, so Kueue will not queue the job{hint}"
        yield Fault(Outlook.UNLESS, path, message, (kind, name), excuse=job.doubt)
