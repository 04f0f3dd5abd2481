"""The launchers in a workload's containers, read once for all the checks that look at them."""

from typing import NamedTuple

from webhook.capacity.subject import Subject
from webhook.gang.containers import InPod, containers_of
from webhook.gang.sizing import Role
from webhook.kinds.launchers.config_maps import NO_CONFIG_MAPS, ConfigMaps
from webhook.kinds.launchers.launch import Launch
from webhook.kinds.launchers.reading import launches_of
from webhook.kinds.pod_set import PodSet
from webhook.view.names import CONFIG_MAPS


class Launching(NamedTuple):
    container: InPod
    launch: Launch


def is_dynamos(subject: Subject) -> bool:
    """Dynamo's operator spreads a server over its component's nodes, and mounts /dev/shm."""
    kind = subject.workload.kind
    return kind.group == "nvidia.com" and kind.kind.startswith("Dynamo")


def config_maps_of(subject: Subject, pod_set: PodSet) -> ConfigMaps:
    in_view = subject.context.view[CONFIG_MAPS]
    return ConfigMaps(in_view, subject.context.namespace, pod_set.spec) if in_view else NO_CONFIG_MAPS


def launches_in(subject: Subject, role: Role) -> list[Launching]:
    memory, key = {} if subject.memory is None else subject.memory, ("launches", id(role.pod_set.template))
    if key not in memory:
        config_maps = config_maps_of(subject, role.pod_set)
        memory[key] = [
            Launching(container, launch)
            for container in containers_of(role.pod_set)
            for launch in launches_of(container.fields, role.pod_set.operator.environment, config_maps)
        ]
    found: list[Launching] = memory[key]
    return found
