"""KAI's queues, as a workload that is submitted now would find them."""

from webhook.capacity.fit import Ceiling
from webhook.fields import annotations_of
from webhook.resources.shared_gpus import WHOLE_GPUS
from webhook.systems.kai.fractions import MEMORY
from webhook.systems.kai.queues import KaiJob, priority_of
from webhook.systems.kai.reports import POD_GROUPS
from webhook.systems.kai.usage import groups_in
from webhook.when.scheduler_queues import InSchedulerQueue, Share


class InKai(InSchedulerQueue):
    job_type, pod_groups = KaiJob, POD_GROUPS
    job: KaiJob

    def shares(self, ceiling: Ceiling) -> list[Share]:
        job, key = self.job, "gpu" if ceiling.resource in WHOLE_GPUS else ceiling.resource
        own, found = priority_of(job.class_in_force, job.context), []
        for group in groups_in(self.case)[ceiling.name]:
            size = (group.held_firmly if _is_a_quota(ceiling) else group.held)[key]
            # KAI preempts within a queue by priority, and between queues by their fair shares.
            is_weaker = group.queue != job.name or priority_of(group.priority_class, job.context) < own
            may_go = is_weaker and not any(group.held_firmly.values())
            found.append(Share(group.namespace, group.owner, size, may_be_preempted=may_go))
        return found

    def counts_against(self, ceiling: Ceiling) -> bool:
        is_exempt = _is_a_quota(ceiling) and not self.job.why_not_preemptible()[0]
        return super().counts_against(ceiling) and not is_exempt

    def waiting(self, queue: str) -> int:
        return sum(group.is_waiting for group in groups_in(self.case)[queue])

    def doubt(self) -> str:
        if any(MEMORY in annotations_of(role.pod_set.template) for role in self.job.roles):
            return f"what KAI charges for {MEMORY} depends on the node"
        return ""


def _is_a_quota(ceiling: Ceiling) -> bool:
    """That binds only work that cannot be preempted."""
    return ceiling.origin.startswith("its quota")
