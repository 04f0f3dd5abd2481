"""What the checks of queues share: how they are declared, and the other queues that a job could go to."""

from functools import partial

from webhook.capacity.scheduler_job import SchedulerJob
from webhook.faults.fault import Gate
from webhook.faults.rules import check
from webhook.faults.suggestions import did_you_mean, some_of
from webhook.view.device_classes import DEVICE_CLASSES

ASK_FOR_LESS = ". Ask for less, or have the queue given more"

queue_check = partial(
    check,
    gate=Gate.QUEUE,
    # Nodes bring only warnings at this gate, and are too large to watch for those alone.
    reads=(DEVICE_CLASSES,),
    asks_queues=True,
    asks_schedulers=True,
    when=lambda subject: subject.held is not None or bool(subject.scheduled),
)


def offer_open_queues(job: SchedulerJob, is_missing: bool) -> str:
    """The end of a sentence. These queues belong to no namespace, so most are other tenants'."""
    if job.context.is_for_a_submitter:
        return f". Name another, or have an administrator {'create it' if is_missing else 'change that'}"
    queues = job.queues.by_name.values()
    names = [each.name for each in queues if not each.closed and job.takes_jobs(each.name)]
    return offer(job.name, [name for name in names if name != job.name], is_missing)


def offer(name: str, usable: list[str], is_missing: bool) -> str:
    """The end of a sentence."""
    if not usable:
        return ". The job will wait until an administrator changes that"
    hint = did_you_mean(name, usable) if is_missing else ""
    return f"{hint or '.'} These could be used: {some_of(usable)}"
