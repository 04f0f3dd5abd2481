"""The other LocalQueues that a job could go to."""

from dataclasses import replace
from itertools import islice

from webhook.fields import quoted
from webhook.kinds.context import Context
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.sources import CLUSTER_QUEUES, LOCAL_QUEUES
from webhook.systems.kueue.state import selects_namespace, stoppage

# Each costs as much as the check itself.
_MOST_TRIED, _MOST_POD_SETS = 10, 32


def usable_queues(job: KueueJob) -> list[str]:
    """The other LocalQueues that take jobs of this namespace."""
    return [name for name in open_queues(job.context) if name != job.name]


def open_queues(context: Context) -> list[str]:
    view, found = context.view, []
    for name, local in view[LOCAL_QUEUES].get(context.namespace, {}).items():
        queue = view[CLUSTER_QUEUES].by_name.get(local.cluster_queue)
        if queue and not stoppage(name, local, view) and selects_namespace(queue.selector, context):
            found.append(name)
    return sorted(found)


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
