"""On the host network a pod uses the node's DNS, which knows no Service."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.gang.sizing import Role
from webhook.rules.proof import for_each_pod


def _is_on_host_network(subject: Subject) -> bool:
    return any(role.pod_set.spec.get("hostNetwork") is True for role in subject.pods)


@check("host-network-dns", Gate.STARTUP, warns_by_default=True, when=_is_on_host_network)
def host_network_dns(subject: Subject) -> Iterator[Fault]:
    """Warns where pods that find each other by Service name are on the host network without
    `dnsPolicy: ClusterFirstWithHostNet`. Those are Ray's workers, the Training Operator's and a TrainJob's.
    A JobSet's or a LeaderWorkerSet's count if their containers use such a name. MPIJob's operator and
    Volcano set the policy themselves.

    ```diff
     apiVersion: ray.io/v1
     kind: RayCluster
     spec:
       workerGroupSpecs:
         - groupName: gpu
           replicas: 2
           template:
             spec:
               hostNetwork: true
    +          dnsPolicy: ClusterFirstWithHostNet
    ```
    """
    yield from for_each_pod(subject, _faults)


def _faults(role: Role) -> Iterator[Fault]:
    spec, words = role.pod_set.spec, role.pod_set.operator.lookups
    if words is None or spec.get("hostNetwork") is not True:
        return
    # With `None` or `hostAliases`, the author has seen to names in another way.
    if spec.get("dnsPolicy") not in (None, "", "ClusterFirst", "Default") or spec.get("hostAliases"):
        return
    containers = str([spec.get("containers"), spec.get("initContainers")])
    if not words or any(word in containers for word in words):
        problem = "on the host network these pods cannot look up the Service by which they find the others"
        path = role.pod_set.nearest_path("spec", "dnsPolicy")
        yield Fault(Outlook.UNLESS, path, f"{problem}; write dnsPolicy: ClusterFirstWithHostNet")
