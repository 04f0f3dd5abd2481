"""A queue that is there, and is not for this job."""

from collections.abc import Iterator

from webhook.capacity.scheduler_job import SchedulerJob
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.faults.rules import Stops
from webhook.faults.suggestions import some_of
from webhook.fields import quoted
from webhook.rules.queue.alternatives import queue_check


@queue_check("queue-mismatch", stops=Stops.IF_HELD_THERE)
def queue_mismatch(subject: Subject) -> Iterator[Fault]:
    """Denies a job whose [queue](queues.md) does not select its namespace, is no leaf, or has no flavor for
    its selectors, tolerations or topology.

    ```diff
     apiVersion: scheduling.volcano.sh/v1beta1
     kind: Queue
     metadata: {name: science}
     ---
     apiVersion: scheduling.volcano.sh/v1beta1
     kind: Queue
     metadata: {name: vision}
     spec: {parent: science}
     ---
     apiVersion: batch.volcano.sh/v1alpha1
     kind: Job
     spec:
    -  queue: science
    +  queue: vision
       tasks: [{replicas: 1, template: {spec: {containers: [{name: main}]}}}]
    ```

    It only warns of a resource that a ClusterQueue does not cover, unless the `kueue` setting has
    `resources`, and of nodes that lack a topology's labels or have no domain that is large enough.
    """
    if subject.held:
        yield from subject.held.mismatch_faults()
    for scheduled in subject.scheduled:
        yield from _by_children(scheduled)


def _by_children(job: SchedulerJob) -> Iterator[Fault]:
    if job.name in job.queues.by_name and not job.takes_jobs(job.name):
        children = job.queues.children.get(job.name)
        cure = "Name one under it" if children else "Name another"
        if children and not job.context.is_for_a_submitter:
            cure += f": {some_of(children)}"
        message = f"{job.kind} {quoted(job.name)} is no leaf, and only leaves run jobs. {cure}"
        excuse = job.doubt or job.doubt_of_parents() or (job.move.may_stay if job.move else "")
        marks = job.queues.by_name[job.name].marks
        yield Fault(Outlook.NEVER, job.path, message, (job.kind, job.name), excuse=excuse, limit_marks=marks)
