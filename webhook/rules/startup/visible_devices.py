"""CUDA_VISIBLE_DEVICES picks among a container's own GPUs, numbered from 0, and not among its node's."""

import re
from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import Object, brief, maps_in, quoted
from webhook.gang.containers import InPod, containers_of
from webhook.gang.gpus import Gpus
from webhook.gang.sizing import Role
from webhook.kinds.launchers.reading import Run, run_of
from webhook.rules.launches import config_maps_of
from webhook.rules.proof import for_each_whole_pod
from webhook.view.names import CONFIG_MAPS

_VARIABLE = "CUDA_VISIBLE_DEVICES"
_IS_CHANGED = re.compile(rf"{_VARIABLE}=|(?:unset|-u)\s++{_VARIABLE}")
_BRANCHES = re.compile(r"[;\n][ \t]*+(?:do|then)\s|\(\)|\|\|")
_INDEXES = re.compile(r"(?:[0-9]{1,3}(?:, ?[0-9]{1,3})*+)?")


def visibility_faults(subject: Subject) -> Iterator[Fault]:
    if subject.context.view[CONFIG_MAPS] or any(_names_it(role.pod_set.spec) for role in subject.pods):
        yield from for_each_whole_pod(subject, lambda role: _faults(subject, role))


def _names_it(spec: Object) -> bool:
    """A quick look, which few pods pass."""
    for container in maps_in(spec.get("containers")):
        if any(entry.get("name") == _VARIABLE for entry in maps_in(container.get("env"))):
            return True
        if _VARIABLE in f"{container.get('command')}{container.get('args')}":
            return True
    return False


def _faults(subject: Subject, role: Role) -> Iterator[Fault]:
    counter, config_maps = Gpus(role, subject.context), config_maps_of(subject, role.pod_set)
    for container in containers_of(role.pod_set):
        if container.within[1] == "containers" and (has := counter.of(container.fields)):
            run = run_of(container.fields, {}, config_maps, any_program=True)
            # What is started over ssh does not get the container's variables.
            is_over_ssh = "sshd" in run.text or subject.workload.kind.kind == "MPIJob"
            if not is_over_ssh and (message := _problem(run, container, has)):
                in_command = "args" if container.fields.get("args") else "command"
                key = in_command if _IS_CHANGED.search(run.text) else "env"
                path = role.pod_set.nearest_path(*container.within, key)
                yield Fault(Outlook.UNLESS, path, message, (_VARIABLE, container.fields.get("name")))


def _problem(run: Run, container: InPod, has: int) -> str:
    changes = len(_IS_CHANGED.findall(run.text))
    environments = (
        [each.environment for each in run.commands if not each.arm] if changes else [run.environment]
    )
    values = list(dict.fromkeys(each.get(_VARIABLE, "all") for each in environments))
    # Programs that each get some of the GPUs may use them all, and those in a branch or loop are not seen.
    is_for_all = not changes or (changes == len(values) == 1 and not _BRANCHES.search(run.text))
    for value in values:
        indexes = _indexes(value)
        if indexes and max(indexes) >= has:
            return (
                f"{_VARIABLE}={brief(value)} names GPU {max(indexes)}, and {container} has {has}, numbered "
                "from 0. Remove the variable, or ask for more"
            )
        if indexes is not None and len(indexes) < has and is_for_all:
            return (
                f"{_VARIABLE}={quoted(value)} hides {has - len(indexes)} of the {has} GPUs that {container} "
                "holds. Remove the variable, or ask for fewer"
            )
    return ""


def _indexes(value: str) -> set[int] | None:
    """None for UUIDs, and for what is not known."""
    if value == "-1":
        return set()
    return {int(each) for each in value.split(",") if each} if _INDEXES.fullmatch(value) else None
