"""A gang that waits for pods which are made only once it has started."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import brief, get
from webhook.gang import choice
from webhook.gang.sizing import Gang
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload


def _has_late_pods(subject: Subject) -> bool:
    return any(pod_set.membership.late for pod_set in subject.workload.pod_sets)


@check("gang-deadlock", Gate.PLACEMENT, stops=Stops.IF_HELD_THERE, when=_has_late_pods)
def gang_deadlock(subject: Subject) -> Iterator[Fault]:
    """On Volcano and Coscheduling, denies a minimum above the pods that start without waiting for others. A
    Volcano Job's default, the sum of its tasks, counts as written. An MPIJob's default only warns, since
    [wiring](schedulers.md) corrects it. So does a job that names no scheduler on a cluster with a
    PodGroup CRD, because its operator may choose one. Elsewhere it says nothing. If you run Volcano with
    its `gang` plugin off, set this rule to `off`.

    ```diff
     apiVersion: kubeflow.org/v2beta1
     kind: MPIJob
     spec:
       launcherCreationPolicy: WaitForWorkersReady
       mpiReplicaSpecs:
         Launcher: {replicas: 1}
         Worker: {replicas: 2, template: {spec: {schedulerName: volcano}}}
    -  runPolicy: {schedulingPolicy: {minAvailable: 3}}
    +  runPolicy: {schedulingPolicy: {minAvailable: 2}}
    ```
    """
    workload, gang = subject.workload, subject.gang
    late = next((r.pod_set for r in gang.roles if r.pod_set.prompt < r.pod_set.count), None) if gang else None
    if gang is None or late is None or workload.unread:
        return
    outlook = _outlook(workload, gang, subject.context)
    minimum = workload.minimum or workload.policy.default_minimum
    # A minimum in an annotation reaches no scheduler but through our wiring, which leaves late pods out.
    if outlook is None or minimum is None or "annotations" in minimum.path:
        return
    pods = sum(role.pod_set.count for role in gang.roles)
    early = sum(role.pod_set.prompt for role in gang.roles)
    if not early < minimum.value <= pods:
        return
    cause = f"only {early} start without waiting: {brief(late.name)} {late.membership.late}"
    if workload.minimum or workload.policy.path is None:
        by_default = "" if workload.minimum else "by default "
        message = f"{by_default}the gang waits for {minimum.value} pods, but {cause}. Write {early} or less"
        yield Fault(outlook, minimum.path, message, sizes=(("minimum", minimum.value),))
    else:
        written = get(workload.root, minimum.path)
        cure = f"Write {early}" if written in (None, 0) else f"muster has set it to {brief(written)}"
        message = f"by default a gang scheduler waits for {minimum.value} pods, but {cause}. {cure}"
        yield Fault(Outlook.UNLESS, minimum.path, message)


def _outlook(workload: Workload, gang: Gang, context: Context) -> Outlook | None:
    """A scheduler with no PodGroups leaves a waiting launcher out by itself, or never reads the minimum."""
    schedulers = choice.schedulers_of(workload, gang, context)
    if choice.have_pod_groups(schedulers, context):
        return Outlook.NEVER
    if context.view.pod_group_apis and choice.is_left_to_operator(workload, gang):
        return Outlook.UNLESS
    return None
