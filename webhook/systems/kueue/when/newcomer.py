"""The Workloads that Kueue would make of a job that is not submitted yet."""

from dataclasses import replace
from itertools import count

from webhook.fields import as_int, as_text, get, labels_of
from webhook.gang.sizing import Role
from webhook.kinds.builtin import DEPLOYMENT
from webhook.kinds.kind import Family
from webhook.kinds.reader import whole_number
from webhook.systems.kueue.availability import PRIORITY_LABEL
from webhook.systems.kueue.charge import Charge
from webhook.systems.kueue.config import TIME_LIMIT_LABEL
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.sources import WORKLOAD_PRIORITIES
from webhook.systems.kueue.why.demand import Demand, Need
from webhook.systems.kueue.why.entry import Entry
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.why.case import Case
from webhook.why.ending import never_ends
from webhook.why.holders import Tenure
from webhook.why.pods import as_owner

_LOWEST = -(2**31)
_ARRIVALS = count()


class Newcomer(Entry):
    def __init__(self, case: Case, job: KueueJob, demand: Demand) -> None:
        self.case, self.kueue_job, self.demand = case, job, demand
        limit = whole_number(labels_of(case.object).get(TIME_LIMIT_LABEL))
        priority = priority_of(job)
        spec = {"queueName": job.name, "maximumExecutionTimeSeconds": limit}
        spec["priority"] = _LOWEST if priority is None else priority
        metadata = case.object["metadata"] | {"namespace": case.namespace, "ownerReferences": []}
        super().__init__(case.object | {"metadata": metadata, "spec": spec, "status": {}}, job.context.view)
        self.owner, self.job = as_owner(case.object), case.title
        # As text this follows every real time, and each newcomer before it.
        self.queued_at = f"~{next(_ARRIVALS):012}"
        self.tenure = Tenure.STAYS if never_ends(job.workload.kind) and not limit else Tenure.ENDS


def priority_of(job: KueueJob) -> int | None:
    """None if its class is not in view."""
    workload, view = job.workload, job.context.view
    if name := as_text(labels_of(workload.at(workload.path)).get(PRIORITY_LABEL)):
        return view[WORKLOAD_PRIORITIES].get(name)
    policy, classes = workload.policy.path, view[PRIORITY_CLASSES]
    names = [get(workload.root, (*policy, "priorityClass")) if policy else ""]
    names += [role.pod_set.spec.get("priorityClassName") for role in job.roles]
    if name := as_text(next(filter(None, names), classes.global_default)):
        return classes.values.get(name)
    return 0 if view.shows_all(PRIORITY_CLASSES) else None


def demand_in(job: KueueJob, charges: list[Charge]) -> Demand:
    """A request of 0 stays in, since it gets a flavor too."""
    assert job.queue
    found = []
    for charge in charges:
        objections = [job.objections_to(charge, group) for group in job.queue.groups]
        barred = frozenset(name for each in objections for name, why in each.items() if why)
        found.append(Need(frozenset(charge.amounts.items()), barred))
    return tuple(found)


def workloads_of(job: KueueJob) -> tuple[int, int]:
    """How many it needs to start, and how many there are."""
    workload = job.workload
    if workload.kind is DEPLOYMENT:
        return job.roles[0].pod_set.count, job.roles[0].pod_set.count
    is_of_groups = workload.kind.family is Family.LEADER_WORKER_SET
    return 1, (as_int(get(workload.root, ("spec", "replicas"))) or 1) if is_of_groups else 1


def resized(job: KueueJob, name: str, pods: int) -> KueueJob:
    """With so many pods in one pod set."""

    def changed(role: Role) -> Role:
        charged = 1 if job.workload.kind is DEPLOYMENT else None
        membership = replace(role.pod_set.membership, charged=charged)
        return replace(role, pod_set=replace(role.pod_set, count=pods, membership=membership))

    return replace(job, roles=[changed(role) if role.pod_set.name == name else role for role in job.roles])
