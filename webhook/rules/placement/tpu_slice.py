"""Pods that are not the hosts of a whole TPU slice."""

from collections import Counter
from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import brief
from webhook.gang.sizing import Role
from webhook.kinds.kind import Family
from webhook.resources.quantity import ONE
from webhook.rules.tpu_slices import GENERATIONS, TOPOLOGY, TPU, Slice, slice_of, uses_hosts_singly


def _has_tpus(subject: Subject) -> bool:
    return any(TPU in role.requests for role in subject.pods)


@check("tpu-slice", Gate.PLACEMENT, warns_by_default=True, when=_has_tpus)
def tpu_slice(subject: Subject) -> Iterator[Fault]:
    """Warns of a pod that names a topology which its [TPU](devices.md#tpus) lacks, or takes part of a host.
    It also warns where a Job, a Job of a JobSet or a LeaderWorkerSet's group has more or fewer pods than its
    slice has hosts.

    ```diff
     apiVersion: batch/v1
     kind: Job
     spec:
    -  parallelism: 2
    +  parallelism: 4
       template:
         spec:
           restartPolicy: Never
           nodeSelector: {cloud.google.com/gke-tpu-topology: 4x4}
           containers: [{name: main, resources: {limits: {google.com/tpu: 4}}}]
    ```
    """
    slices = [(role, tpu) for role in subject.pods if (tpu := slice_of(role.pod_set.template))]
    pods_on: Counter[Slice] = Counter()
    for role, tpu in slices:
        pods_on[tpu] += role.pod_set.count
    told = set()
    for role, tpu in sorted(slices, key=lambda pair: not pair[0].pod_set.editable):
        fault = _of_pod(role, tpu) or _of_count(subject, role, tpu, pods_on[tpu])
        if fault and fault.message not in told:
            told.add(fault.message)
            yield fault._replace(identity=(role.pod_set.name, *fault.identity))


def _of_pod(role: Role, tpu: Slice) -> Fault | None:
    selector = role.pod_set.spec.get("nodeSelector")
    # A slice that is cut to order is named in an annotation, and need not be one that a node pool can have.
    if not isinstance(selector, dict) or selector.get(TOPOLOGY) != tpu.topology:
        return None
    name = str(selector.get("cloud.google.com/gke-tpu-accelerator"))
    if name not in GENERATIONS:
        return None
    per_host = GENERATIONS[name].chips_per_host(tpu.topology)
    if not per_host:
        message = f"{name} has no topology {brief(tpu.topology)}; it has {GENERATIONS[name]}"
        path = role.pod_set.nearest_path("spec", "nodeSelector", TOPOLOGY)
        return Fault(Outlook.UNLESS, path, message, ("topology",))
    if (chips := role.requests[TPU] // ONE) not in per_host:
        right = " or ".join(map(str, per_host))
        problem = f"a pod takes all of its host, which in a {tpu.topology} slice of {name} has {right} chips"
        message = f"{problem}, not {chips}; ask for {right} {TPU}"
        return Fault(Outlook.UNLESS, role.pod_set.nearest_path("spec"), message, ("chips",))
    return None


def _of_count(subject: Subject, role: Role, tpu: Slice, pods_on_it: int) -> Fault | None:
    workload, pod_set = subject.workload, role.pod_set
    if tpu.hosts == 1 or workload.unread or uses_hosts_singly(pod_set.spec):
        return None
    if workload.kind.family is Family.LEADER_WORKER_SET:
        pods, whose, cure = pods_on_it, "a group", "size"
        is_whole = pods == tpu.hosts or (pod_set.membership.in_one_part is not None and pods % tpu.hosts == 0)
    elif workload.kind.family in (Family.JOB, Family.JOBSET):
        pods = pod_set.membership.in_one_part or pod_set.count
        whose, cure = "the Job", "parallelism and completions"
        # Several Jobs may make up a slice between them, unless each has a node pool to itself.
        may_be_part = workload.lifecycle.jobs > 1 and not workload.lifecycle.exclusive_placement
        is_whole = pods == tpu.hosts or (may_be_part and pods < tpu.hosts and pods_on_it % tpu.hosts == 0)
    else:
        return None
    problem = f"{tpu}, and {whose} has {pods} such pod{'s' if pods > 1 else ''}, so it will hang or crash"
    message = f"{problem}. Set {cure} to have {tpu.hosts}"
    return None if is_whole else Fault(Outlook.UNLESS, pod_set.path[:-1], message, ("hosts",))
