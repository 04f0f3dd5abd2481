"""CUDA_VISIBLE_DEVICES picks among a container's own GPUs, numbered from 0, and not among its node's."""

import re
from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import Object, brief, maps_in, quoted
from webhook.gang.containers import InPod, containers_of
from webhook.gang.gpus import Gpus
from webhook.gang.sizing import Role
from webhook.kinds.launchers.chores import is_chore
from webhook.kinds.launchers.entrypoints import words_of
from webhook.kinds.launchers.reading import Run, run_of
from webhook.kinds.launchers.script import statements_in
from webhook.kinds.launchers.shell import script_of
from webhook.resources.pod import stated_requests
from webhook.rules.launches import config_maps_of
from webhook.rules.proof import for_each_whole_pod
from webhook.view.names import CONFIG_MAPS

_CUDA, _HIP = "CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"
_IS_CHANGED = {name: re.compile(rf"{name}=|(?:unset|-u)\s++{name}") for name in (_CUDA, _HIP)}
_INCLUDES = re.compile(r"(?<![^\s;&|(])(?:source|\.|eval)\s")
_FOR_WHAT_FOLLOWS = re.compile(r"export\s|\S++$")
_FOR_ONE_PROGRAM = re.compile(r"(?:exec\s++)?(?:env\s++)?\w++=")
_INDEXES = re.compile(r"(?:[0-9]{1,3}(?:, ?[0-9]{1,3})*+)?")


def visibility_faults(subject: Subject) -> Iterator[Fault]:
    if subject.context.view[CONFIG_MAPS] or any(_names_it(role.pod_set.spec) for role in subject.pods):
        yield from for_each_whole_pod(subject, lambda role: _faults(subject, role))


def _names_it(spec: Object) -> bool:
    """A quick look, which few pods pass."""
    for container in maps_in(spec.get("containers")):
        if any(entry.get("name") in (_CUDA, _HIP) for entry in maps_in(container.get("env"))):
            return True
        if "_VISIBLE_DEVICES" in f"{container.get('command')}{container.get('args')}":
            return True
    return False


def _faults(subject: Subject, role: Role) -> Iterator[Fault]:
    counter, config_maps = Gpus(role, subject.context), config_maps_of(subject, role.pod_set)
    for container in containers_of(role.pod_set):
        if container.within[1] == "containers" and (has := counter.of(container.fields)):
            run = run_of(container.fields, {}, config_maps, any_program=True)
            # What is started over ssh does not get the container's variables.
            is_over_ssh = "sshd" in run.text or subject.workload.kind.kind == "MPIJob"
            is_hips = _HIP in run.environment or _HIP in run.text
            variable = _HIP if is_hips and "amd.com/gpu" in stated_requests(container.fields) else _CUDA
            if not is_over_ssh and (message := _problem(variable, run, container, has)):
                in_command = "args" if container.fields.get("args") else "command"
                key = in_command if _IS_CHANGED[variable].search(run.text) else "env"
                path = role.pod_set.nearest_path(*container.within, key)
                yield Fault(Outlook.UNLESS, path, message, (variable, container.fields.get("name")))


def _problem(variable: str, run: Run, container: InPod, has: int) -> str:
    changes = len(_IS_CHANGED[variable].findall(run.text))
    may_differ = changes or _INCLUDES.search(run.text)
    environments = (
        [each.environment for each in run.commands if not each.arm] if may_differ else [run.environment]
    )
    values = list(dict.fromkeys(each.get(variable, "all") for each in environments))
    # Programs that each get some of the GPUs may use them all.
    is_for_all = len(values) == 1 and (
        not changes or (changes == 1 and _covers_all(variable, run, container))
    )
    for value in values:
        indexes = _indexes(value)
        if indexes and max(indexes) >= has:
            return (
                f"{variable}={brief(value)} names GPU {max(indexes)}, and {container} has {has}, numbered "
                "from 0. Remove the variable, or ask for more"
            )
        if indexes is not None and len(indexes) < has and is_for_all:
            return (
                f"{variable}={quoted(value)} hides {has - len(indexes)} of the {has} GPUs that {container} "
                "holds. Remove the variable, or ask for fewer"
            )
    return ""


def _covers_all(variable: str, run: Run, container: InPod) -> bool:
    """Whether the script that sets it runs only chores without it."""
    for script in (script_of(words_of(container.fields)), *run.files):
        texts = [each.text for each in statements_in(script)]
        for at, text in enumerate(texts):
            if f"{variable}=" in text:
                if _FOR_WHAT_FOLLOWS.match(text):
                    return all(map(is_chore, texts[:at]))
                return bool(_FOR_ONE_PROGRAM.match(text)) and all(map(is_chore, texts[:at] + texts[at + 1 :]))
    return False


def _indexes(value: str) -> set[int] | None:
    """None for UUIDs, and for what is not known."""
    if value == "-1":
        return set()
    return {int(each) for each in value.split(",") if each} if _INDEXES.fullmatch(value) else None
