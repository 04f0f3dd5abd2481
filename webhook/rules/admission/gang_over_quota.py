"""A strict gang that a ResourceQuota could never hold whole."""

from collections.abc import Iterator

from webhook.capacity.fit import amount
from webhook.capacity.late_pods import beside_the_first
from webhook.capacity.quotas import in_quotas
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import brief
from webhook.gang.sizing import Role, Stages
from webhook.rules.implied_gang import as_implied_gang, may_be_implied_gang
from webhook.rules.proof import weigh
from webhook.view.quotas import QUOTAS


def _is_a_gang_with_quotas(subject: Subject) -> bool:
    workload, context = subject.workload, subject.context
    has_quotas = workload.lifecycle.makes_pods_here and context.namespace in context.view[QUOTAS]
    return has_quotas and (workload.strict or may_be_implied_gang(subject) or bool(beside_the_first(subject)))


@check("gang-over-quota", Gate.ADMISSION, needs=(QUOTAS,), when=_is_a_gang_with_quotas)
def gang_over_quota(subject: Subject) -> Iterator[Fault]:
    """Denies a [strict gang](kinds.md#strict-gangs) that needs more than the `hard` figure of a
    ResourceQuota whose scopes cover it. Requests, limits, pod counts and claimed devices are compared.
    Having to wait for room is no fault.

    It only warns where the job could still run:

    - A RayCluster or RayService with no gang scheduler, whose head and `minReplicas` fit.
    - A JobSet's or Volcano Job's parts that wait for others, and fit one after another.
    - A Job or JobSet that [is a gang without saying so](devices.md#gangs-that-do-not-say-so).
    - A TrainJob that fits under one release of Trainer and not another.
    - A Spark driver that leaves no room for one executor.

    It says nothing of a job whose `managedBy` is MultiKueue, of a LeaderWorkerSet with no replicas, or of
    a quota whose scope depends on LimitRanges or PriorityClasses that muster cannot read.

    ```diff
     apiVersion: v1
     kind: ResourceQuota
     metadata: {name: small}
     spec: {hard: {pods: 6}}
     ---
     apiVersion: kubeflow.org/v1
     kind: PyTorchJob
    -spec: {pytorchReplicaSpecs: {Worker: {replicas: 8}}}
    +spec: {pytorchReplicaSpecs: {Worker: {replicas: 6}}}
    ```
    """
    yield from as_implied_gang(subject, lambda stages: _excesses(subject, stages))
    # Without the priorities, which pods are members is a guess.
    if subject.gang and subject.workload.strict and "PriorityClasses" not in subject.gang.incomplete:
        yield from weigh(subject.gang, lambda stages: _excesses(subject, stages))
    if roles := beside_the_first(subject):
        yield from _no_room_beside(subject, roles)


def _no_room_beside(subject: Subject, roles: list[Role]) -> Iterator[Fault]:
    workload, context, late = subject.workload, subject.context, roles[-1].pod_set
    # A pod that is too large by itself has a fault of its own.
    if not in_quotas([[role] for role in roles], workload, context, too_large=True):
        for fit in in_quotas([roles], workload, context, too_large=True):
            quota, pods = fit.ceiling, f"the {brief(roles[0].pod_set.name)} and one {brief(late.name)}"
            needs = f"{pods} need {amount(quota.resource, fit.needed)} at once"
            message = quota.against(needs, "allows {}") + ". Ask for less, or have the quota raised"
            fault = fit.fault(late.nearest_path("spec"), message, (quota.name, quota.key))
            yield fault._replace(outlook=Outlook.UNLESS)


def _excesses(subject: Subject, stages: Stages) -> Iterator[Fault]:
    for fit in in_quotas(stages, subject.workload, subject.context, too_large=True):
        quota = fit.ceiling
        needs = f"the gang needs {amount(quota.resource, fit.needed)} at once"
        message = quota.against(needs, "allows {}") + ". Ask for less, or have the quota raised"
        yield fit.fault((*subject.workload.path, "spec"), message, (quota.name, quota.key))
