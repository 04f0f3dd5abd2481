"""A model server that is built for CUDA, in a container that asks for no GPU."""

import re
from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import Object, annotations_of, as_map, as_text, get, labels_of, maps_in
from webhook.gang.containers import InPod
from webhook.kinds.launchers.commands import environment_of
from webhook.kinds.launchers.config_maps import ConfigMaps
from webhook.kinds.launchers.entrypoints import image_name
from webhook.kinds.launchers.reading import launches_of
from webhook.kinds.pod_set import PodSet
from webhook.resources import names, quantity
from webhook.rules.launches import config_maps_of
from webhook.view.limit_ranges import LIMIT_RANGES

# The makers' own images, and those that say so in their name or tag.
_FOR_CUDA = re.compile(
    r"(?:vllm/vllm-openai|lmsysorg/sglang|huggingface/text-generation-inference)(?![\w/-])"
    r"|ai-dynamo/\w++-runtime|nvidia/(?:vllm|sglang|tensorrt-llm)|[-_.:](?:cuda|cu1\d\d)[^/]*+$"
)
_FOR_OTHER_DEVICES = re.compile(r"cpu|xeon|rocm|intel|[xtnh]pu|gaudi|neuron|cann|ascend")
_MAY_GIVE_A_GPU = re.compile(r"gpu|nvidia|cdi\.|/dev(?!/shm)", re.IGNORECASE)
_NETWORK = re.compile(r"rdma|roce|infiniband|mlnx|/efa$|networking\.gke\.io")
_CHOOSE_DEVICES = {
    "NVIDIA_VISIBLE_DEVICES",
    "CUDA_VISIBLE_DEVICES",
    "VLLM_TARGET_DEVICE",
    "VLLM_CPU_KVCACHE_SPACE",
}


def servers_without_gpus(subject: Subject) -> Iterator[Fault]:
    workload = subject.workload
    if workload.unread or workload.kind.is_laid_over:
        return
    by_template = {id(each.template): each for each in workload.pod_sets if each.count}
    for pod_set in by_template.values():
        containers = enumerate(maps_in(pod_set.spec.get("containers")))
        bare = [
            InPod(each, ("spec", "containers", at)) for at, each in containers if _is_bare_and_for_cuda(each)
        ]
        if bare and not (_may_get_one_otherwise(pod_set) or _has_a_default_device(subject)):
            yield from _faults(subject, pod_set, bare, config_maps_of(subject, pod_set))


def _faults(subject: Subject, pod_set: PodSet, bare: list[InPod], config_maps: ConfigMaps) -> Iterator[Fault]:
    for container in bare:
        launches = launches_of(container.fields, pod_set.operator.environment, config_maps)
        server = next((each for each in launches if each.needs_a_gpu), None)
        if server and _CHOOSE_DEVICES.isdisjoint(environment_of(container.fields, config_maps)):
            count = max(server.gpus.number, 1) if server.gpus else 1
            message = (
                f"{container} runs a CUDA build of {server.program} and asks for no GPU, so it may get a "
                f"node without one. Add {subject.context.settings.gpu_resource}: {count} to its limits"
            )
            path = pod_set.nearest_path(*container.within, "resources")
            yield Fault(Outlook.UNLESS, path, message, (pod_set.name, container.fields.get("name"), "no-gpu"))


def _is_bare_and_for_cuda(container: Object) -> bool:
    if not _FOR_CUDA.search(as_text(container.get("image"))[:512]):
        return False
    if _FOR_OTHER_DEVICES.search(image_name(container)) or get(container, ("securityContext", "privileged")):
        return False
    resources = as_map(container.get("resources"))
    asked = [each for section in names.SECTIONS for each in as_map(resources.get(section)).items()]
    return resources.keys() <= set(names.SECTIONS) and all(
        name == "cpu" or names.is_bytes(str(name)) or _NETWORK.search(str(name)) or quantity.nanos(size) == 0
        for name, size in asked
    )


def _has_a_default_device(subject: Subject) -> bool:
    defaults = subject.context.view[LIMIT_RANGES].get(subject.context.namespace)
    return any(
        size and names.is_device(name) for name, size in (defaults.requests if defaults else {}).items()
    )


def _may_get_one_otherwise(pod_set: PodSet) -> bool:
    """By a claim, a runtime, a scheduler's annotation, the host's /dev, or something out of view."""
    spec, operator = pod_set.spec, pod_set.operator
    if operator.is_open or operator.open_containers or operator.overwritten or operator.patched:
        return True
    if any(spec.get(key) for key in ("resourceClaims", "runtimeClassName", "resources")):
        return True
    host_paths = [get(volume, ("hostPath", "path")) for volume in maps_in(spec.get("volumes"))]
    signs = [*annotations_of(pod_set.template), *labels_of(pod_set.template), *host_paths]
    return any(_MAY_GIVE_A_GPU.search(as_text(sign)) for sign in signs)
