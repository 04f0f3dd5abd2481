"""Devices that will not reach the pods that they seem to be meant for."""

import re
from collections.abc import Iterator
from typing import Final

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import as_text, brief, get, maps_in, quoted
from webhook.gang.containers import containers_of
from webhook.gang.gpus import gpus_of_pod
from webhook.gang.sizing import Role
from webhook.resources import names, pod
from webhook.rules.proof import for_each_whole_pod, has_pods_to_make
from webhook.rules.startup.fabrics import fabric_faults

# A network's driver acts on the whole pod, so no container need name its claim.
_OF_A_NETWORK: Final = re.compile(
    r"net|nic|rdma|sriov|roce|efa|cni|vlan|infiniband|mlx|\b(ib|vf|eth|dpu)\d*\b"
)
_MAY_USE_A_GPU: Final = re.compile(
    r"python|torch|accelerate|deepspeed|mpirun|llm|train|serve|cuda|nvidia|\.py|\.sh"
)


def _has_devices(subject: Subject) -> bool:
    asks = any(role.claims or any(map(names.is_device, role.requests)) for role in subject.pods)
    return asks or bool(subject.workload.unused_devices)


@check("device-unused", Gate.STARTUP, warns_by_default=True, when=_has_devices)
def device_unused(subject: Subject) -> Iterator[Fault]:
    """Warns of a device that will not reach the program that it seems to be meant for:

    - A claim that no container names, unless its name or class is a network's.
    - A GPU that only an init container asks for, unless the main command is plainly not for one.
    - Pods with `FI_PROVIDER=efa` or `NCCL_NET=IB` that ask for no network device.
    - A TrainJob's. Trainer before 2.3 puts `resourcesPerNode` in place of the runtime's resources, so a
      device that it leaves out is lost. And an MPI runtime without `runLauncherAsNode` gives
      `resourcesPerNode` to the launcher alone.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
       containers:
         - name: main
    +      resources: {claims: [{name: gpu}]}
    ```
    """
    for path, message in subject.workload.unused_devices:
        yield Fault(Outlook.UNLESS, path, message, identity=(message,), rests_on=subject.workload.kind.reads)
    if has_pods_to_make(subject) and not subject.workload.kind.is_laid_over:
        if any(role.claims or "initContainers" in role.pod_set.spec for role in subject.pods):
            yield from for_each_whole_pod(
                subject, lambda role: [*_unnamed_claims(role), *_only_at_first(subject, role)]
            )
        yield from fabric_faults(subject)


def _unnamed_claims(role: Role) -> Iterator[Fault]:
    containers = containers_of(role.pod_set) if role.claims else ()
    claims = [claim for each in containers for claim in maps_in(get(each.fields, ("resources", "claims")))]
    named = {as_text(claim.get("name")) for claim in claims}
    for entry in role.claims:
        classes = [ask.device_class for asks in entry.claim.requests for ask in asks] if entry.claim else []
        words = " ".join(classes or [entry.name, entry.target])
        if entry.name not in named and not _OF_A_NETWORK.search(words):
            problem = f"no container names the claim {quoted(entry.name)}, so none will see its devices"
            cure = f"Add claims: [{{name: {brief(entry.name)}}}] to a container's resources"
            path = role.pod_set.nearest_path("spec", "resourceClaims", entry.position)
            yield Fault(Outlook.UNLESS, path, f"{problem}. {cure}", (entry.name,))


def _only_at_first(subject: Subject, role: Role) -> Iterator[Fault]:
    spec = role.pod_set.spec
    if not spec.get("initContainers") or gpus_of_pod(role, subject.context) != 0:
        return
    # An init container may do the work, for a main one that only uploads the result.
    programs = [str(c.get("command") or c.get("args") or "") for c in maps_in(spec.get("containers"))]
    if all(program and not _MAY_USE_A_GPU.search(program) for program in programs):
        return
    asking = [
        (container, name)
        for container in containers_of(role.pod_set)
        for name, size in pod.stated_requests(container.fields).items()
        if size and names.is_accelerator(name)
    ]
    are_brief = [each.within[1] == "initContainers" and not pod.is_sidecar(each.fields) for each, _ in asking]
    if asking and all(are_brief):
        container, name = asking[0]
        message = (
            f"only the init {container} asks for {brief(name)}, so the pod holds it and its program will not "
            "see it. Ask for it on the main container"
        )
        path = role.pod_set.nearest_path(*container.within, "resources")
        yield Fault(Outlook.UNLESS, path, message, (name,))
