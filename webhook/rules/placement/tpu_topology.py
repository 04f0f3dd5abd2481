"""A Ray group whose replicas are not whole TPU slices."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import as_int, get
from webhook.rules.proof import while_idle
from webhook.rules.tpu_slices import slice_of


def _has_hosts(subject: Subject) -> bool:
    return any(pod_set.membership.hosts for pod_set in subject.workload.pod_sets)


@check("tpu-topology", Gate.PLACEMENT, when=_has_hosts)
def tpu_topology(subject: Subject) -> Iterator[Fault]:
    """Denies a `numOfHosts` that disagrees with the group's TPU slice, and gives the right number.

    ```diff
     apiVersion: ray.io/v1
     kind: RayCluster
     spec:
       workerGroupSpecs:
         - groupName: tpu
    -      numOfHosts: 2
    +      numOfHosts: 4
           template:
             spec:
               nodeSelector: {cloud.google.com/gke-tpu-topology: 2x2x4}
               containers: [{name: worker, resources: {limits: {google.com/tpu: 4}}}]
    ```
    """
    for pod_set in subject.workload.pod_sets:
        if pod_set.membership.hosts is None or (tpu := slice_of(pod_set.template)) is None:
            continue
        path, replicas = pod_set.membership.hosts
        written = get(subject.workload.root, path)
        hosts = 1 if written is None else as_int(written)
        if hosts is None or hosts == tpu.hosts:
            continue
        identity = (pod_set.name, hosts, tpu)
        if hosts == 1 and tpu.fits_replicas(replicas):
            problem = f"{tpu}, and replicas: {replicas} seems to count hosts"
            cure = f"For whole slices, write numOfHosts: {tpu.hosts} and replicas: {replicas // tpu.hosts}"
            yield Fault(Outlook.UNLESS, path, f"{problem}. {cure}", identity)
        else:
            message = f"{tpu}, not {hosts}; write numOfHosts: {tpu.hosts}"
            fault = Fault(Outlook.NEVER, path, message, identity)
            yield fault if pod_set.count or not hosts else while_idle(fault)
