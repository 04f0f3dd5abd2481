"""The other queues that a job could go to."""

from dataclasses import replace
from itertools import islice

from webhook.fields import quoted
from webhook.pacing import count_work
from webhook.queues.kueue import KueueJob
from webhook.queues.kueue_state import selects_namespace, stoppage
from webhook.queues.scheduler_job import SchedulerJob
from webhook.rules.subject import Subject
from webhook.rules.suggestions import did_you_mean, some_of
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.kueue import CLUSTER_QUEUES, KUEUE_SOURCES, LOCAL_QUEUES
from webhook.view.scheduler_queues import KAI_QUEUES, VOLCANO_QUEUES

# Nodes bring only warnings at this gate, and are too large to watch for those alone.
SOURCES = (*KUEUE_SOURCES, DEVICE_CLASSES, VOLCANO_QUEUES, KAI_QUEUES)
# Each costs as much as the check itself.
_MOST_TRIED, _MOST_POD_SETS = 10, 32


def has_a_queue(subject: Subject) -> bool:
    return subject.kueue is not None or bool(subject.scheduled)


def usable_queues(job: KueueJob) -> list[str]:
    """The other LocalQueues that take jobs of this namespace."""
    view, found = job.context.view, []
    for name, local in view[LOCAL_QUEUES].get(job.context.namespace, {}).items():
        queue = view[CLUSTER_QUEUES].by_name.get(local.cluster_queue)
        is_open = name != job.name and not stoppage(name, local, view)
        if queue and is_open and selects_namespace(queue.selector, job.context):
            found.append(name)
    return sorted(found)


def offer_open_queues(job: SchedulerJob, is_missing: bool) -> str:
    """The end of a sentence. These queues belong to no namespace, so most are other tenants'."""
    if job.context.is_for_a_submitter:
        return f". Name another, or have an administrator {'create it' if is_missing else 'change that'}"
    queues = job.queues.by_name.values()
    count_work(len(queues))
    names = [each.name for each in queues if not each.closed and job.takes_jobs(each.name)]
    return offer(job.name, [name for name in names if name != job.name], is_missing)


def offer(name: str, usable: list[str], is_missing: bool) -> str:
    """The end of a sentence."""
    if not usable:
        return ". The job will wait until an administrator changes that"
    hint = did_you_mean(name, usable) if is_missing else ""
    return f"{hint or '.'} These could be used: {some_of(usable)}"


def another_queue(job: KueueJob) -> str:
    """A sentence that names a LocalQueue which could take the job, or nothing."""
    if len(job.roles) <= _MOST_POD_SETS:
        for name in islice(usable_queues(job), _MOST_TRIED):
            if _could_take(replace(job, name=name)):
                return f". LocalQueue {quoted(name)} could take it"
    return ""


def _could_take(job: KueueJob) -> bool:
    return not job.uncovered(job.charges) and all(
        all(claim.flavors for claim in allotment.claims) and not allotment.is_too_large()
        for allotment in job.allotments
    )
