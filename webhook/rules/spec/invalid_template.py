"""What a CRD lets through in a pod template, and the operator or the API server then refuses."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import as_text, looks_unfilled, maps_in, quoted
from webhook.gang.containers import containers_of
from webhook.kinds.demands import Demands
from webhook.kinds.pod_set import PodSet
from webhook.rules.proof import for_each_pod, has_pods_to_make
from webhook.rules.spec.mounts import dangling_mounts, may_dangle
from webhook.rules.spec.restart_policy import has_wrong_restart_policy, wrong_restart_policy


def _needs_a_look(subject: Subject) -> bool:
    workload = subject.workload
    if workload.unfound:
        return True
    for pod_set in workload.pod_sets:
        if (demands := pod_set.operator.demands) is None:
            continue
        names = {container.name for container in pod_set.containers}
        if (
            pod_set.places.rival_resources
            or len(names) < len(pod_set.containers)
            or (demands.container and demands.container not in pod_set.container_names)
            or has_wrong_restart_policy(workload, pod_set, demands)
            or may_dangle(pod_set)
        ):
            return True
    return False


@check("invalid-template", Gate.SPEC, awaits_others=True, when=_needs_a_look)
def invalid_template(subject: Subject) -> Iterator[Fault]:
    """Denies a template that the operator or the API server would refuse: the container that the kind
    needs is missing, two containers share a name, a mount names no volume, the `restartPolicy` is not
    allowed, or a Ray group has `resources` beside `num-gpus`, `num-cpus`, `memory` or `resources` in its
    `rayStartParams`.

    A template with no containers, or with one that has no image, is taken for a patch and passed over. So are
    the mounts of a training runtime, and those of volumes that the operator or a well-known webhook adds.
    Any other mount is denied only in a template that is validated before a pod webhook could add the volume:
    a JobSet's, a Volcano Job's, or a Job's that has no labels or annotations. Elsewhere it gets a warning. So
    does a file's Job with no `restartPolicy`, which may be a patch too.

    It warns where the path of a [declared kind](settings.md#your-own-kinds) leads to no template.

    ```diff
     apiVersion: kubeflow.org/v1
     kind: TFJob
     spec:
       tfReplicaSpecs:
         Worker:
           template:
             spec:
    -          containers: [{name: trainer, image: example.com/train:1}]
    +          containers: [{name: tensorflow, image: example.com/train:1}]
    ```
    """
    workload = subject.workload
    for path in workload.unfound[:1]:
        problem = "there is no pod template here, so its pods are not checked"
        yield Fault(Outlook.UNLESS, path, f"{problem}; mend this, or the kind's podSets in muster's settings")
    # An operator that refuses one of these makes no pods at all, so it does not matter how many there are.
    for pod_set in workload.pod_sets:
        if pod_set.editable and (demands := pod_set.operator.demands):
            found = [*_rival_resources(pod_set), *_missing_container(pod_set, demands)]
            if demands.is_vital or workload.kind.is_laid_over:
                found += _in_pods(subject, pod_set, demands)
            yield from (fault._replace(identity=(pod_set.name, *fault.identity)) for fault in found)
    if has_pods_to_make(subject):
        yield from for_each_pod(subject, lambda role: _unless_vital(subject, role.pod_set))


def _unless_vital(subject: Subject, pod_set: PodSet) -> Iterator[Fault]:
    if pod_set.operator.demands and not pod_set.operator.demands.is_vital:
        yield from _in_pods(subject, pod_set, pod_set.operator.demands)


def _in_pods(subject: Subject, pod_set: PodSet, demands: Demands) -> Iterator[Fault]:
    # Each TrainJob may bring an image and volumes, but no other names or restart policy.
    is_laid_over = subject.workload.kind.is_laid_over
    if not (pod_set.containers if is_laid_over else is_whole(pod_set)):
        return
    yield from _shared_names(pod_set)
    if "restartPolicy" in pod_set.spec or is_whole(pod_set):
        yield from wrong_restart_policy(subject.workload, pod_set, demands)
    if not is_laid_over:
        yield from dangling_mounts(subject, pod_set, demands)


def is_whole(pod_set: PodSet) -> bool:
    containers = maps_in(pod_set.spec.get("containers"))
    others = maps_in(pod_set.spec.get("initContainers"))
    return bool(containers) and all(as_text(each.get("image")) for each in containers + others)


def _rival_resources(pod_set: PodSet) -> Iterator[Fault]:
    if rival := pod_set.places.rival_resources:
        problem = "the operator refuses this beside the group's resources"
        cure = f"state them all in resources, or all in {rival[-2]}"
        yield Fault(Outlook.NEVER, rival, f"{problem}; {cure}", ("rival",))


def _missing_container(pod_set: PodSet, demands: Demands) -> Iterator[Fault]:
    if not demands.container or demands.container in (names := pod_set.container_names):
        return
    if is_whole(pod_set) and not any(map(looks_unfilled, names)):
        message = f'the operator needs a container named "{demands.container}"; give the main one that name'
        yield Fault(Outlook.NEVER, pod_set.nearest_path("spec", "containers"), message, ("container",))


def _shared_names(pod_set: PodSet) -> Iterator[Fault]:
    seen: dict[str, int] = {}
    for container, within in containers_of(pod_set):
        name = as_text(container.get("name"))
        seen[name] = seen.get(name, 0) + 1
        if name and seen[name] == 2 and not looks_unfilled(name):
            message = f"another container is named {quoted(name)} too; rename one of them"
            yield Fault(Outlook.NEVER, pod_set.nearest_path(*within, "name"), message, ("shared", name))
