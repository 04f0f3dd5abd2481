"""The processes of one container talk through /dev/shm, which is 64 MiB unless something is mounted there."""

import re
from collections.abc import Iterator
from typing import Final

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import Object, as_text, maps_in
from webhook.gang.containers import containers_of
from webhook.gang.gpus import Gpus
from webhook.gang.sizing import Role
from webhook.kinds.kind import Family
from webhook.kinds.launchers.config_maps import ConfigMaps
from webhook.kinds.launchers.reading import run_of
from webhook.resources import names
from webhook.rules.launches import config_maps_of, is_dynamos, launches_in
from webhook.rules.proof import for_each_whole_pod, has_pods_to_make

_DISABLED: Final = re.compile(r"""NCCL_SHM_DISABLE=["']?1""")


def _may_have_gpus(subject: Subject) -> bool:
    # KubeRay mounts one itself.
    if not has_pods_to_make(subject) or subject.workload.kind.family is Family.RAY or subject.workload.unread:
        return False
    return any(role.claims or any(map(names.is_device, role.requests)) for role in subject.pods)


@check("shared-memory", Gate.STARTUP, warns_by_default=True, awaits_others=True, when=_may_have_gpus)
def shared_memory(subject: Subject) -> Iterator[Fault]:
    """Warns where a [known launcher](devices.md#launchers) or a training operator runs several GPUs in a
    container with the default `/dev/shm` of 64 MiB, which NCCL and PyTorch's data loaders outgrow. Any mount
    there will do, and so will `hostIPC` or `NCCL_SHM_DISABLE=1`.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
           command: [torchrun, --nproc-per-node=8, train.py]
           resources: {limits: {nvidia.com/gpu: 8}}
    +      volumeMounts: [{name: shm, mountPath: /dev/shm}]
    +  volumes: [{name: shm, emptyDir: {medium: Memory}}]
    ```
    """
    is_training = _is_training(subject)
    yield from for_each_whole_pod(subject, lambda role: _faults(subject, role, is_training))


def _faults(subject: Subject, role: Role, is_training: bool) -> Iterator[Fault]:
    if role.pod_set.spec.get("hostIPC") is True or is_dynamos(subject):
        return
    parallel = {each.container.within for each in launches_in(subject, role) if each.launch.is_parallel}
    if not (parallel or is_training):
        return
    counter, config_maps = Gpus(role, subject.context), config_maps_of(subject, role.pod_set)
    for container in containers_of(role.pod_set):
        gpus = counter.of(container.fields) or 0
        if gpus < 2 or _has_seen_to_it(container.fields, config_maps):
            continue
        if container.within in parallel or (is_training and container.within[1] == "containers"):
            message = (
                f"{container} has {gpus} GPUs and only the default 64 MiB of /dev/shm, which NCCL and data "
                "loaders outgrow. Mount an emptyDir with medium: Memory there"
            )
            path = role.pod_set.nearest_path(*container.within, "volumeMounts")
            yield Fault(Outlook.UNLESS, path, message, (container.fields.get("name"),))


def _is_training(subject: Subject) -> bool:
    """MPI's launcher says what its workers run."""
    if subject.workload.kind.family not in (Family.KUBEFLOW, Family.TRAIN_JOB):
        return False
    launches = [each.launch for role in subject.pods for each in launches_in(subject, role)]
    by_mpi = [launch.is_parallel for launch in launches if launch.program == "mpirun"]
    return all(by_mpi) if by_mpi else subject.workload.kind.kind != "MPIJob"


def _has_seen_to_it(container: Object, config_maps: ConfigMaps) -> bool:
    mounted = [as_text(each.get("mountPath")).rstrip("/") for each in maps_in(container.get("volumeMounts"))]
    if "/dev/shm" in mounted or "/dev" in mounted:
        return True
    run = run_of(container, {}, config_maps)
    return run.environment.get("NCCL_SHM_DISABLE", "0") != "0" or _DISABLED.search(run.text) is not None
