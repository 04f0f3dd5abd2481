"""A launcher that is told of more than the pods have."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import Path, brief, get
from webhook.gang.containers import InPod, containers_of
from webhook.gang.gpus import Gpus, gpus_of_pod
from webhook.gang.sizing import Role
from webhook.kinds.kind import Family
from webhook.kinds.launchers.launch import Launch, Told, told
from webhook.rules.launches import is_dynamos, launches_in
from webhook.rules.proof import for_each_pod, has_pods_to_make
from webhook.rules.startup.cuda_servers import servers_without_gpus
from webhook.rules.startup.ray_entrypoint import entrypoint_faults
from webhook.rules.startup.visible_devices import visibility_faults
from webhook.view.cached_property import cached_property


def _may_start_pods(subject: Subject) -> bool:
    """A service that asks for no device has no `pods`, and may yet need one."""
    workload = subject.workload
    return has_pods_to_make(subject) or (workload.kind.is_service and workload.lifecycle.makes_pods_here)


@check("launcher-mismatch", Gate.STARTUP, warns_by_default=True, when=_may_start_pods)
def launcher_mismatch(subject: Subject) -> Iterator[Fault]:
    """Warns where a [launcher or a model server](devices.md#launchers) is told of more GPUs, slots or nodes
    than the pods have. Also where:

    - `CUDA_VISIBLE_DEVICES` names a GPU that the container does not have, or hides one that it has.
    - A server's build for CUDA asks for no GPU.
    - A RayJob's entrypoint needs more than any one node of its cluster offers.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       hostIPC: true
       containers:
         - name: main
    -      command: [vllm, serve, /models/chat, --tensor-parallel-size, "4"]
    +      command: [vllm, serve, /models/chat, --tensor-parallel-size, "2"]
           resources: {limits: {nvidia.com/gpu: 2}}
    ```
    """
    if any(launches_in(subject, role) or role.pod_set.places.told_gpus for role in subject.pods):
        yield from for_each_pod(subject, _Pods(subject).faults_of)
    yield from visibility_faults(subject)
    yield from servers_without_gpus(subject)
    yield from entrypoint_faults(subject)


class _Pods:
    """All that the workload has."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        workload, kind = subject.workload, subject.workload.kind
        self._count = sum(role.pod_set.count for role in subject.pods)
        can_grow = any(role.pod_set.membership.can_grow for role in subject.pods)
        self._is_known = not workload.unread and not can_grow
        # Pods of these kinds often work with those of another object, such as a leader's.
        self._may_have_peers = kind.family is Family.JOB or not (kind.family or kind.strict)

    @cached_property
    def _gpus(self) -> int | None:
        roles = self._subject.pods
        each = [gpus_of_pod(role, self._subject.context) for role in roles]
        if None in each or not self._is_known:
            return None
        return sum((gpus or 0) * role.pod_set.count for gpus, role in zip(each, roles, strict=True))

    def faults_of(self, role: Role) -> Iterator[Fault]:
        for container, launch in launches_in(self._subject, role):
            key = "args" if container.fields.get("args") else "command"
            path = role.pod_set.nearest_path(*container.within, key)
            for fault in (self._in_container, self._in_all, self._of_nodes):
                if message := fault(role, container, launch):
                    yield _fault(path, launch, message, fault.__name__)
        first = next(containers_of(role.pod_set), None)
        if first and (path := role.pod_set.places.told_gpus or ()):
            value = str(get(self._subject.workload.root, path))
            launch = Launch("Ray", is_parallel=False, gpus=told(value, f"num-gpus: {value}"))
            if message := self._in_container(role, first, launch):
                yield _fault(path, launch, message, "num-gpus")

    def _in_container(self, role: Role, container: InPod, launch: Launch) -> str:
        has = self._of_role(role).of(container.fields) if launch.gpus else None
        if not (launch.gpus and has):
            return ""
        # The operator may spread it over the pods, as may a command that is out of view.
        is_unseen = role.pod_set.operator.is_open and not container.fields.get("command")
        pods = self._count if is_unseen else role.pod_set.count if is_dynamos(self._subject) else 1
        if launch.gpus.number <= has * pods:
            return ""
        return f"{_of(launch.gpus, 'GPUs')}, and {container} has {has}. Lower that, or ask for more"

    def _of_role(self, role: Role) -> Gpus:
        key = "gpus", role.pod_set.name, id(role.pod_set.template)
        return self._subject.once(key, lambda: Gpus(role, self._subject.context))

    def _in_all(self, role: Role, _: InPod, launch: Launch) -> str:
        slots, wanted = role.pod_set.operator.slots, launch.all_gpus
        if launch.slots and slots is not None and self._is_known and launch.slots.number > slots:
            problem = f"{_of(launch.slots, 'ranks')}, and the workers have slots for {slots}"
            return f"{problem}. Set slotsPerWorker, or lower that"
        may_use_peers = launch.reaches_out and self._may_have_peers
        if wanted and not may_use_peers and 0 < (self._gpus or 0) < wanted.number:
            problem = f"{_of(wanted, 'processes')}, and all the pods have {self._gpus} GPUs"
            return f"{problem}. Lower that, or ask for more"
        return ""

    def _of_nodes(self, role: Role, _: InPod, launch: Launch) -> str:
        if not (launch.nodes and self._is_known and launch.nodes.number > self._count):
            return ""
        workload = self._subject.workload
        # The pods of an Indexed Job take their ranks from it. Others may have a leader elsewhere.
        is_indexed = get(workload.root, (*role.pod_set.path[:-1], "completionMode")) == "Indexed"
        could_be_joined = self._count == 1 or launch.nodes.number == self._count + 1
        is_job = workload.kind.family is Family.JOB
        if self._may_have_peers and not (is_job and (is_indexed or not could_be_joined)):
            return ""
        pods = "1 pod" if self._count == 1 else f"{self._count} pods"
        return f"{_of(launch.nodes, 'nodes')}, and will wait for ever with {pods} at once. Make the two agree"


def _of(told: Told, things: str) -> str:
    return f"{told.number} {things} ({brief(told.by)})"


def _fault(path: Path, launch: Launch, message: str, sort: str) -> Fault:
    return Fault(Outlook.UNLESS, path, f"{launch.program} is told of {message}", (launch.program, sort))
