"""How a queue and a gang scheduler are declared, and how a workload finds its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from webhook.capacity.held_job import HeldJob
from webhook.capacity.scheduler_job import SchedulerJob
from webhook.capacity.subject import Subject
from webhook.config import Settings
from webhook.faults.fault import Fault, Sources
from webhook.fields import Object, as_text, looks_unfilled
from webhook.gang.plan import Carried, Order, Plan
from webhook.gang.pods import pods_of
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.kind import Family, Kind
from webhook.kinds.marks import Mark
from webhook.kinds.traits import QueueTraits, SchedulerTraits
from webhook.kinds.workload import Workload


@dataclass(frozen=True, kw_only=True, eq=False)
class QueueSystem(QueueTraits):
    """It holds a workload back whole, before any scheduler sees its pods."""

    # None if it is not known to be there, or is known to leave this workload alone.
    job_of: Callable[[Workload, Gang | None, Context], HeldJob | None]
    # All that it reads, and those of them that set limits.
    sources: Sources = ()
    limits: Sources = ()
    # Whether a request is its own. Such an update is never denied.
    is_its_user: Callable[[str, Settings], bool] = lambda _user, _settings: False
    # The schema of its key in the settings, and what makes `Settings.queues` of that and the site's kinds.
    setting: Object = field(default_factory=dict)
    parse_setting: Callable[[Object, list[str]], Any] = lambda given, _kinds: given
    # For `misplaced-queue`.
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class GangScheduler(SchedulerTraits):
    # None where the operator or the scheduler needs no help.
    plan: Callable[[Order], Plan | None]
    # Its queues, and those that these pods would go to.
    sources: Sources = ()
    jobs_of: Callable[[Workload, list[Role], Context], Iterable[SchedulerJob | None]] = lambda *_: ()
    # Kinds of its own.
    kinds: tuple[Kind, ...] = ()
    # For `muster podgroups`: where in a pod's metadata `group_key` is, and what else the group must hold.
    group_section: str = "labels"
    carried: Callable[[Workload], Carried] = lambda _workload: Carried({}, {}, {})
    # For `shared-gpu`.
    fraction_faults: Callable[[Role], Iterable[Fault]] = lambda _role: ()
    # For `misplaced-queue`.
    marks: tuple[Mark, ...] = ()


def schedulers_in(context: Context) -> Mapping[str, GangScheduler]:
    """The catalog holds only these, though `kinds` sees no more than their traits."""
    return cast("Mapping[str, GangScheduler]", context.known.schedulers)


def with_pods(subject: Subject) -> Subject:
    """With its pods and its queues filled in."""
    workload, gang, held = subject.workload, subject.gang, None
    context = subject.context.expecting(workload.supplies)
    for queue in cast("Sequence[QueueSystem]", context.known.queues):
        if held := queue.job_of(workload, gang, context):
            if held.is_sent_away:
                workload.lifecycle.makes_pods_here = False
                workload.lifecycle.sent_away_by = queue.remote_title
            break
    pods = pods_of(workload, gang, context)
    jobs = scheduler_jobs(workload, pods, context)
    scheduled = [
        job
        for job in jobs
        if context.view.is_installed(job.source) is not False and not looks_unfilled(job.name)
    ]
    return Subject(workload, gang, context, subject.origins, pods, held, scheduled, {})


def scheduler_jobs(workload: Workload, pods: list[Role], context: Context) -> list[SchedulerJob]:
    may_name_a_queue = workload.policy.queue_path or workload.components or workload.kind.family is Family.RAY
    if not may_name_a_queue and not any(_may_have_queues(role, context) for role in pods):
        return []
    # A pod that has a node has no need of a scheduler.
    roles = [role for role in pods if not role.pod_set.spec.get("nodeName")]
    return [
        job
        for scheduler in schedulers_in(context).values()
        for job in scheduler.jobs_of(workload, roles, context)
        if job
    ]


def _may_have_queues(role: Role, context: Context) -> bool:
    """An API server writes `default-scheduler` into most templates, and that one has none."""
    name = role.pod_set.spec.get("schedulerName")
    return name is not None and (name == "" or as_text(name) in context.settings.schedulers)
