"""The launchers in a workload's containers, read once for all the checks that look at them."""

from typing import NamedTuple

from webhook.capacity.subject import Subject
from webhook.gang.containers import InPod, containers_of
from webhook.gang.sizing import Role
from webhook.kinds.launchers.launch import Launch
from webhook.kinds.launchers.reading import launches_of


class Launching(NamedTuple):
    container: InPod
    launch: Launch


def launches_in(subject: Subject, role: Role) -> list[Launching]:
    memory, key = {} if subject.memory is None else subject.memory, ("launches", id(role.pod_set.template))
    if key not in memory:
        memory[key] = [
            Launching(container, launch)
            for container in containers_of(role.pod_set)
            for launch in launches_of(container.fields, role.pod_set.operator.environment)
        ]
    found: list[Launching] = memory[key]
    return found
