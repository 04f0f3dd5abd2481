"""GPU pods that the nodes' default container runtime would start without their GPUs."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import brief, quoted
from webhook.gang.sizing import Role
from webhook.rules.proof import for_each_whole_pod, has_pods_to_make
from webhook.view.device_plugins import DEVICE_PLUGINS, NeededRuntime


def _needs_a_class(subject: Subject) -> bool:
    return subject.context.view[DEVICE_PLUGINS] is not None and has_pods_to_make(subject)


@check(
    "gpu-runtime",
    Gate.STARTUP,
    stops=Stops.PERHAPS,
    warns_by_default=True,
    needs=(DEVICE_PLUGINS,),
    when=_needs_a_class,
)
def gpu_runtime(subject: Subject) -> Iterator[Fault]:
    """Warns of a pod that asks for an NVIDIA GPU and names no RuntimeClass, where the device plugin's own
    DaemonSet has to name one. The default runtime is then another, as on k3s and k0s, and the pod starts
    without its GPU. Only the command line reads DaemonSets.

    ```diff
     apiVersion: apps/v1
     kind: DaemonSet
     metadata: {name: nvidia-device-plugin}
     spec: {template: {spec: {runtimeClassName: nvidia, containers: [{name: plugin}]}}}
     ---
     apiVersion: node.k8s.io/v1
     kind: RuntimeClass
     metadata: {name: nvidia}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    +  runtimeClassName: nvidia
       containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
    ```

    It says nothing if the plugin may use CDI, if another NVIDIA plugin names no class, or of KAI's pods,
    which KAI gives the class. The GPU Operator's plugin always names one, so it counts only where the
    operator's toolkit is told not to set the default runtime.
    """
    if needed := subject.context.view[DEVICE_PLUGINS]:
        yield from for_each_whole_pod(subject, lambda role: _without_it(subject, role, needed))


def _without_it(subject: Subject, role: Role, needed: NeededRuntime) -> Iterator[Fault]:
    spec = role.pod_set.spec
    has_gpu = any(n.startswith(("nvidia.com/gpu", "nvidia.com/mig-")) and s for n, s in role.requests.items())
    scheduler = subject.context.scheduler_of(spec)
    # One that shares out GPUs has a webhook that sets up their pods.
    if has_gpu and not spec.get("runtimeClassName") and not (scheduler and scheduler.fraction_in):
        message = (
            f"the pod may start without its GPU: DaemonSet {quoted(needed.plugin)} names a RuntimeClass, "
            f"so the default runtime seems to be another. "
            f"Write runtimeClassName: {brief(needed.runtime_class)}"
        )
        yield Fault(Outlook.UNLESS, role.pod_set.nearest_path("spec", "runtimeClassName"), message)
