"""A queue that is missing, or takes no job just now."""

from collections.abc import Collection, Iterator

from webhook.faults.declarations import Fault, Gate, Mode, Outlook, check
from webhook.fields import as_text, labels_of, looks_unfilled, quoted
from webhook.queues.kueue import KueueJob
from webhook.queues.kueue_state import stoppage
from webhook.queues.scheduler_job import MAY_NOT_BE_MOVED, SchedulerJob
from webhook.rules.queue.alternatives import SOURCES, has_a_queue, offer, offer_open_queues, usable_queues
from webhook.rules.subject import Subject
from webhook.rules.suggestions import did_you_mean
from webhook.view.kueue import LOCAL_QUEUES, WORKLOAD_PRIORITY_CLASSES
from webhook.view.priority_classes import PRIORITY_CLASSES

_PRIORITY = "kueue.x-k8s.io/priority-class"


@check("queue-unavailable", Gate.QUEUE, default=Mode.WARN, reads=SOURCES, when=has_a_queue)
def queue_unavailable(subject: Subject) -> Iterator[Fault]:
    """Warns where the job's [queue](queues.md), or something that it needs, is missing, held, closed or
    inactive. For Kueue that includes the job's priority class. It lists the namespace's other LocalQueues.
    Volcano's and KAI's queues are listed only by the command line, which reads with its user's rights.

    ```diff
     apiVersion: kueue.x-k8s.io/v1beta2
     kind: LocalQueue
     metadata: {name: training}
    -spec: {clusterQueue: shared, stopPolicy: Hold}
    +spec: {clusterQueue: shared}
     ---
     apiVersion: batch/v1
     kind: Job
     metadata: {labels: {kueue.x-k8s.io/queue-name: training}}
    ```

    It only warns, because the job starts once the queue is made or opened.
    """
    if subject.kueue and not subject.kueue.is_admitted:
        yield from _in_kueue(subject.kueue)
        yield from _priority(subject.kueue)
    for job in subject.scheduled:
        yield from _in_scheduler(job)


def _in_kueue(job: KueueJob) -> Iterator[Fault]:
    view, namespace = job.context.view, job.context.namespace
    cause = ""
    if job.local_queue:
        cause = stoppage(job.name, job.local_queue, view)
    elif view.shows_all(LOCAL_QUEUES, namespace):
        cause = f"there is no LocalQueue {quoted(job.name)} in namespace {quoted(namespace)}"
    if cause:
        message = cause + offer(job.name, usable_queues(job), is_missing=job.local_queue is None)
        yield Fault(Outlook.UNLESS, job.path, message, (job.name,), excuse=job.doubt)


def _priority(job: KueueJob) -> Iterator[Fault]:
    view, at = job.context.view, job.workload.path
    existing: Collection[str]
    if name := as_text(labels_of(job.workload.at(at)).get(_PRIORITY)):
        kind, path = WORKLOAD_PRIORITY_CLASSES.kind, (*at, "metadata", "labels", _PRIORITY)
        existing, is_known = view[WORKLOAD_PRIORITY_CLASSES], view.shows_all(WORKLOAD_PRIORITY_CLASSES)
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


def _in_scheduler(job: SchedulerJob) -> Iterator[Fault]:
    is_missing = job.name not in job.queues.by_name
    if not is_missing:
        cause = job.stoppage()
    elif job.always_exists() or not job.context.view.shows_all(job.source):
        return
    elif job.is_named:
        cause = f"there is no {job.kind} {quoted(job.name)}"
    elif job.queues.by_name:
        cause = f"it names no queue, and there is no {job.kind} {quoted(job.name)} to fall into"
    else:
        return
    if cause:
        message = cause + offer_open_queues(job, is_missing)
        excuse = job.doubt or (MAY_NOT_BE_MOVED if job.other_name else "")
        yield Fault(Outlook.UNLESS, job.path, message, (job.kind, job.name), excuse=excuse)
