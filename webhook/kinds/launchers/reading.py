"""The launchers that a container runs."""

import re
from collections.abc import Callable, Mapping
from typing import Final

from webhook.fields import Object
from webhook.kinds.launchers import accelerate, deepspeed, mpirun, ray, sglang, torchrun, vllm
from webhook.kinds.launchers.commands import Command, commands_of, words_of
from webhook.kinds.launchers.launch import Launch

_READERS: dict[str, Callable[[Command], Launch | None]] = {
    program: module.read
    for module in (torchrun, accelerate, deepspeed, mpirun, vllm, sglang, ray)
    for program in module.PROGRAMS
}
# Each program's name starts with one of these.
_STEMS: Final = tuple(name for name in _READERS if not name.startswith(tuple(_READERS.keys() - {name})))
_NAMED: Final = re.compile(rf"(?<![^\s/;&|(])(?:{'|'.join(map(re.escape, _READERS))})(?!\S)")


def launches_of(container: Object, given: Mapping[str, str]) -> list[Launch]:
    """`given` is the environment that the operator adds."""
    words = words_of(container)
    line = " ".join(words)
    # Most containers run none, which this finds in a fraction of the pattern's time.
    if not any(stem in line for stem in _STEMS):
        return []
    found = []
    for command in commands_of(container, words, given, _NAMED):
        if command.program in _READERS and (launch := _READERS[command.program](command)):
            found.append(launch)
    return found
