"""The queues that a workload must pass in its scheduler."""

from webhook.fields import Path, as_text, looks_unfilled
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.queues.kai import kai_job
from webhook.queues.scheduler_job import SchedulerJob
from webhook.queues.volcano import volcano_job


def scheduler_jobs(workload: Workload, pods: list[Role], context: Context) -> list[SchedulerJob]:
    may_name_a_queue = workload.policy.queue_path or workload.components
    if not may_name_a_queue and not any(_may_have_queues(role, context) for role in pods):
        return []
    # A pod that has a node has no need of a scheduler.
    roles = [role for role in pods if not role.pod_set.spec.get("nodeName")]
    # Each component of a wrapper gets a PodGroup of its own from Volcano. KAI goes by the owner at the top.
    groups: dict[Path | None, list[Role]] = {}
    for role in roles:
        groups.setdefault(role.pod_set.component, []).append(role)
    found = (
        *(volcano_job(workload.owner_of(group[0].pod_set), group, context) for group in groups.values()),
        kai_job(workload, roles, context),
    )
    return [
        job
        for job in found
        if job and context.view.is_installed(job.source) is not False and not looks_unfilled(job.name)
    ]


def _may_have_queues(role: Role, context: Context) -> bool:
    """An API server writes `default-scheduler` into most templates, and that one has none."""
    name = role.pod_set.spec.get("schedulerName")
    return name is not None and (name == "" or as_text(name) in context.settings.schedulers)
