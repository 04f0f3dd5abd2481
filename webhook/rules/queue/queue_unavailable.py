"""A queue that is missing, or takes no job just now."""

from collections.abc import Iterator

from webhook.capacity.scheduler_job import SchedulerJob
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.faults.rules import Stops
from webhook.fields import quoted
from webhook.rules.queue.alternatives import offer_open_queues, queue_check


@queue_check("queue-unavailable", stops=Stops.ALWAYS, warns_by_default=True)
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
    if subject.held:
        yield from subject.held.availability_faults()
    for job in subject.scheduled:
        yield from _in_scheduler(job)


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
        excuse = job.doubt or (job.move.may_stay if job.move else "")
        yield Fault(Outlook.UNLESS, job.path, message, (job.kind, job.name), excuse=excuse)
