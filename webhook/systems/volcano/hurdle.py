"""Volcano's queues, as a workload that is submitted now would find them."""

from webhook.capacity.fit import Ceiling
from webhook.fields import as_text, get
from webhook.systems.volcano.members import POD_GROUPS, let_in, members_of
from webhook.systems.volcano.queues import VolcanoJob
from webhook.systems.volcano.usage import in_use, waiting_in
from webhook.view.nodes import NODES
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.when.scheduler_queues import InSchedulerQueue, Share
from webhook.why.holders import Tenure
from webhook.why.pods import Owner

# The group of one that has failed goes back to Inqueue, where it keeps its minimum.
_KEEP_THEIR_GROUPS = ("Job", "JobSet")


class InVolcano(InSchedulerQueue):
    job_type, pod_groups = VolcanoJob, POD_GROUPS

    def ceilings(self) -> list[Ceiling]:
        """What is kept for a group that has no nodes yet counts against the nodes' total too."""
        job, nodes = self.job, self.job.context.view[NODES]
        groups = [group for each in let_in(self.case).get(job.name, {}).values() for group in each]
        if not any(get(group, ("status", "phase")) == "Inqueue" for group in groups):
            return job.ceilings
        totals = {name: nodes.total(nodes.everything, name) for name in self.needs if name != "pods"}
        most = [Ceiling(job.kind, job.name, name, size) for name, size in totals.items()]
        return [*job.ceilings, *(each for each in most if each.most >= self.needs[each.resource])]

    def shares(self, ceiling: Ceiling) -> list[Share]:
        case, resource, priority = self.case, ceiling.resource, self._priority()
        below = [n for n in let_in(case) if any(q.name == ceiling.name for q in self.job.queues.lineage(n))]
        found = [
            # Whether Volcano preempts is in its configuration, which is out of sight.
            Share(
                each.namespace,
                each.owner,
                each.held.get(resource, 0),
                each.tenure,
                may_be_preempted=each.priority < priority,
                goes_with_its_pods=each.owner.kind not in _KEEP_THEIR_GROUPS,
            )
            for name in below
            for each in members_of(case, name)
        ]
        rest = in_use(case)[ceiling.name].get(resource, 0) - sum(each.size for each in found)
        unnamed = Owner(POD_GROUPS.api_versions[0], "Queue", ceiling.name, "")
        return [
            *found,
            Share(case.namespace, unnamed, max(rest, 0), Tenure.UNKNOWN, goes_with_its_pods=False),
        ]

    def waiting(self, queue: str) -> int:
        lineage = self.job.queues.lineage
        return sum(n for name, n in waiting_in(self.case).items() if queue in (q.name for q in lineage(name)))

    def doubt(self) -> str:
        others = {
            *waiting_in(self.case),
            *(each.job.name for each, has_passed in self.earlier if not has_passed),
        }
        return (
            "other queues wait too, so its share of the cluster could decide"
            if others - {self.job.name}
            else ""
        )

    def _priority(self) -> int:
        workload, values = self.job.workload, self.job.context.view[PRIORITY_CLASSES].values
        names = [role.pod_set.spec.get("priorityClassName") for role in self.job.roles]
        names.append(workload.pod_defaults.priority_class)
        if workload.policy.path:
            names.append(get(workload.root, (*workload.policy.path, "priorityClass")))
        return max((values.get(as_text(name), 0) for name in names if name), default=0)
