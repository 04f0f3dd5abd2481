"""A command that a container runs, and the variables that the manifest gives it."""

import re
from collections.abc import Mapping
from typing import Final, NamedTuple

from webhook.fields import Object, as_map, as_text, get, maps_in
from webhook.kinds.launchers.config_maps import NO_CONFIG_MAPS, ConfigMaps
from webhook.kinds.launchers.script import Arm
from webhook.pacing import count_work

# These stand for a value that cannot be known, and for one that probably holds more flags.
UNKNOWN, MORE_FLAGS = "\0", "\1"
# A longer one is unknown.
LONGEST_VALUE: Final = 1024
ASSIGNMENT: Final = re.compile(r"([A-Za-z_]\w*+)(\+?)=(.*)", re.DOTALL)

# Programs that run the rest of their line, each with those of its flags that take a value.
_WRAPPERS: Final[dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(("exec", "env", "time", "nohup", "setsid", "tini", "dumb-init", "stdbuf", "numactl"), ()),
    **dict.fromkeys(("conda", "mamba", "micromamba"), ("-n", "--name", "-p", "--prefix")),
    **dict.fromkeys(("poetry", "nvidia_entrypoint.sh"), ()),
    "uv": ("--with", "--extra", "--group", "--python", "--project", "--directory"),
    "timeout": ("-s", "--signal", "-k", "--kill-after"),
    "nice": ("-n",),
}
_OF_A_WRAPPER: Final = re.compile(r"run|-.*|[\d.]++[smhd]?")
_BY_KUBERNETES: Final = re.compile(r"\$\$|\$\(([A-Za-z_][\w.-]*+)\)")
_HOLDS_FLAGS: Final = re.compile(r"ARG|OPT|FLAG|PARAM|EXTRA|[@*]", re.IGNORECASE)


class Command(NamedTuple):
    # The base name of a program, or a module that Python runs.
    program: str
    arguments: list[str]
    environment: Mapping[str, str]
    # All of the container's command line, and the scripts that it was followed into.
    whole: str = ""
    arm: Arm | None = None


def environment_of(container: Object, config_maps: ConfigMaps = NO_CONFIG_MAPS) -> dict[str, str]:
    found = _from_blocks(container, config_maps) if config_maps.are_in_view else {}
    for entry in maps_in(container.get("env")):
        count_work(1)
        if "valueFrom" in entry:
            selector = as_map(get(entry, ("valueFrom", "configMapKeyRef")))
            value = config_maps.data_of(selector).get(as_text(selector.get("key")), UNKNOWN)
        else:
            value = fill(short(str(entry.get("value", ""))), found)
        found[as_text(entry.get("name"))] = short(value)
    return found


def _from_blocks(container: Object, config_maps: ConfigMaps) -> dict[str, str]:
    found: dict[str, str] = {}
    for block in maps_in(container.get("envFrom")):
        prefix, data = as_text(block.get("prefix")), config_maps.data_of(block.get("configMapRef"))
        count_work(len(data or found))
        if data:
            found.update({prefix + key: short(value) for key, value in data.items()})
        else:
            # The later block wins, and a Secret or a ConfigMap out of view may have any key.
            found.update({name: UNKNOWN for name in found if name.startswith(prefix)})
    return found


def short(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else MORE_FLAGS


def fill(text: str, environment: Mapping[str, str], keeps_unknown: bool = False) -> str:
    """As the kubelet does. In a script, a `$(name)` that it does not know is left for the shell."""

    def value(match: re.Match[str]) -> str:
        if match[1] is None:
            return "$"
        found = environment.get(match[1], match[0] if keeps_unknown else UNKNOWN)
        return unknown(match[1]) if found == UNKNOWN else found

    return _BY_KUBERNETES.sub(value, text) if "$" in text else text


def unknown(name: str) -> str:
    return MORE_FLAGS if _HOLDS_FLAGS.search(name) else UNKNOWN


def unwrapped(words: list[str], environment: dict[str, str]) -> list[str]:
    """From the program on. What is assigned before it goes into `environment`."""
    wrapper, before = "", ""
    for position, word in enumerate(words):
        if assignment := ASSIGNMENT.fullmatch(word):
            environment[assignment[1]] = UNKNOWN if assignment[2] else assignment[3]
        elif (program := word.rpartition("/")[2]) in _WRAPPERS:
            wrapper = program
        elif wrapper == "env" and word in ("-", "-i", "--ignore-environment"):
            environment.clear()
        elif word != "--" and not (
            wrapper and (before in _WRAPPERS[wrapper] or _OF_A_WRAPPER.fullmatch(word))
        ):
            return words[position:]
        before = word
    return []


def command_of(words: list[str], environment: Mapping[str, str]) -> Command:
    program = words[0].rpartition("/")[2]
    if program.startswith("python"):
        for position, word in enumerate(words[1:-1], 1):
            if word in ("-m", "-um"):
                return Command(words[position + 1], words[position + 2 :], environment)
            if word == "-c" or not (word.startswith("-") or words[position - 1] in ("-W", "-X")):
                break
    return Command(program, words[1:], environment)
