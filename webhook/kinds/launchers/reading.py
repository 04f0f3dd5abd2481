"""The launchers that a container runs."""

import re
from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from webhook.fields import Object, as_text
from webhook.kinds.launchers import (
    accelerate,
    deepspeed,
    horovod,
    mpirun,
    ray,
    sglang,
    tgi,
    torchrun,
    trtllm,
    vllm,
)
from webhook.kinds.launchers.commands import Command, environment_of
from webhook.kinds.launchers.config_maps import NO_CONFIG_MAPS, ConfigMaps
from webhook.kinds.launchers.entrypoints import words_of
from webhook.kinds.launchers.launch import Launch, in_common
from webhook.kinds.launchers.script import Arm
from webhook.kinds.launchers.shell import Shell
from webhook.pacing import count_work

_READERS: dict[str, Callable[[Command], Launch | None]] = {
    program: module.read
    for module in (torchrun, accelerate, deepspeed, mpirun, horovod, vllm, sglang, tgi, trtllm, ray)
    for program in module.PROGRAMS
}
# Each program's name holds one of these.
_STEMS: Final = tuple(name for name in _READERS if not any(each in name for each in _READERS.keys() - {name}))
_NAMED: Final = re.compile(rf"""(?<![^\s/;&|("'])(?:{"|".join(map(re.escape, _READERS))})(?![^\s"'])""")
_MAY_COMPUTE: Final = re.compile(rf"{_NAMED.pattern}|\bpython|\.(?:sh|py)\b|^\.?/")


class Run(NamedTuple):
    """What a container is seen to do."""

    commands: list[Command]
    environment: dict[str, str]
    # Its command line, and the scripts that this was followed into.
    text: str
    files: list[str]


def run_of(
    container: Object, given: Mapping[str, str], config_maps: ConfigMaps, any_program: bool = False
) -> Run:
    """`given` is the environment that the operator adds. Of a script it has the launchers, by default."""
    words, environment = words_of(container), environment_of(container, config_maps) | dict(given)
    shell = Shell(environment, config_maps.files_of(container), _MAY_COMPUTE if any_program else _NAMED)
    shell.start(words, as_text(container.get("workingDir")))
    text = "\n".join([" ".join(words), *shell.files_read])
    count_work(len(text) // 100)
    return Run([each._replace(whole=text) for each in shell.commands], environment, text, shell.files_read)


def _only_prints(arguments: list[str]) -> bool:
    return arguments[-1:] in (["-h"], ["--version"]) or any(each.startswith("--help") for each in arguments)


def launches_of(
    container: Object, given: Mapping[str, str], config_maps: ConfigMaps = NO_CONFIG_MAPS
) -> list[Launch]:
    line = " ".join(words_of(container))
    count_work(len(line) // 100)
    # Most containers run none, which this finds in a fraction of the pattern's time.
    if not any(stem in line for stem in _STEMS) and not (line and config_maps.are_in_view):
        return []
    found: list[Launch] = []
    choices: dict[tuple[int, int], dict[Arm, Launch]] = {}
    for command in run_of(container, given, config_maps).commands:
        if _only_prints(command.arguments):
            continue
        if command.program in _READERS and (launch := _READERS[command.program](command)):
            if command.arm:
                choices.setdefault((command.arm.script, command.arm.choice), {})[command.arm] = launch
            else:
                found.append(launch)
    for arms in choices.values():
        # Whichever way an `if` goes, what all of its arms launch is launched.
        is_whole = any(arm.is_else and arm.number == len(arms) - 1 for arm in arms)
        if is_whole and (launch := in_common(list(arms.values()))):
            found.append(launch)
    return found
