"""The commands that a container runs, with the values that the manifest gives filled in."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Final, NamedTuple

from webhook.fields import Object, as_list, as_text, maps_in
from webhook.kinds.launchers.script import LONGEST_ARGUMENT, statements_in
from webhook.pacing import count_work

# These stand for a value that cannot be known, and for one that probably holds more flags.
UNKNOWN, MORE_FLAGS = "\0", "\1"

# Past these a value is unknown, a command is passed over, and a script's variables are forgotten.
_LONGEST_VALUE, _LONGEST_COMMAND, _MOST_ASSIGNED = 256, 16 * 1024, 32 * 1024
_MOST_COMMANDS: Final = 8
_SHELLS: Final = ("sh", "bash", "dash", "ash", "zsh")
_WRAPPERS: Final = ("exec", "env", "time", "nohup", "uv", "run", "tini", "dumb-init", "--")
_ASSIGNMENT: Final = re.compile(r"([A-Za-z_]\w*+)(\+?)=(.*)", re.DOTALL)
_SETS_VARIABLES: Final = re.compile(r"(?:export|declare|readonly|local)\s|[A-Za-z_]\w*+\+?=")
_SETS_ANY_VARIABLE: Final = re.compile(r"(?:source|\.|eval|read|unset|getopts|let)\s|[A-Za-z_]\w*+\s++in\b")
_BY_KUBERNETES: Final = re.compile(r"\$\$|\$\(([A-Za-z_][\w.-]*+)\)")
_BY_THE_SHELL: Final = re.compile(
    r"""\\.|["']|`[^`]*+`|\$\((?:[^()]++|\([^()]*+\))*+\)|\$\{(\w{0,64}+)([^}]{0,64}+)\}|\$([A-Za-z_]\w*+|[\d@*])""",
    re.DOTALL,
)
_HOLDS_FLAGS: Final = re.compile(r"ARG|OPT|FLAG|PARAM|EXTRA|[@*]", re.IGNORECASE)


class Command(NamedTuple):
    # The base name of a program, or a module that Python runs.
    program: str
    arguments: list[str]
    environment: Mapping[str, str]
    # All of the container's command line.
    whole: str


def words_of(container: Object) -> list[str]:
    written = as_list(container.get("command")) + as_list(container.get("args"))
    words = [word if type(word) is str else str(word) for word in written]
    # The entry point of vLLM's own image is its server.
    if not container.get("command") and "vllm-openai" in as_text(container.get("image")) and words:
        words = words if words[0] in _SHELLS or words[0] == "vllm" else ["vllm", "serve", *words]
    return words


def commands_of(
    container: Object, words: list[str], given: Mapping[str, str], wanted: re.Pattern[str]
) -> Iterable[Command]:
    """Those in which `wanted` is found. `given` is the environment that the operator adds."""
    whole = " ".join(words)
    count_work(len(whole) // 100)
    if not wanted.search(whole, 0, _LONGEST_COMMAND + LONGEST_ARGUMENT):
        return ()
    environment = environment_of(container) | dict(given)
    script = _script_in(words)
    if script is not None:
        return _in_script(script, environment, wanted, whole)
    if len(whole) > _LONGEST_COMMAND:
        return ()
    return _command([_fill(word, environment) for word in words], environment, whole)


def environment_of(container: Object) -> dict[str, str]:
    found: dict[str, str] = {}
    for entry in maps_in(container.get("env")):
        count_work(1)
        value = UNKNOWN if "valueFrom" in entry else str(entry.get("value", ""))
        found[as_text(entry.get("name"))] = _short(_fill(_short(value), found))
    return found


def _short(value: str) -> str:
    return value if len(value) <= _LONGEST_VALUE else MORE_FLAGS


def _fill(text: str, environment: Mapping[str, str], keeps_unknown: bool = False) -> str:
    """As the kubelet does. In a script, a `$(name)` that it does not know is left for the shell."""

    def value(match: re.Match[str]) -> str:
        if match[1] is None:
            return "$"
        found = environment.get(match[1], match[0] if keeps_unknown else UNKNOWN)
        return _unknown(match[1]) if found == UNKNOWN else found

    return _BY_KUBERNETES.sub(value, text) if "$" in text else text


def _unknown(name: str) -> str:
    return MORE_FLAGS if _HOLDS_FLAGS.search(name) else UNKNOWN


def _script_in(words: list[str]) -> str | None:
    if words[0].rpartition("/")[2] not in _SHELLS:
        return None
    has_script = False
    for before, word in pairwise(words):
        if word.startswith("-"):
            has_script |= not word.startswith("--") and "c" in word
        elif not (before.startswith("-") and before.endswith("o")):
            return word if has_script else None
    return None


def _in_script(
    script: str, environment: dict[str, str], wanted: re.Pattern[str], whole: str
) -> Iterator[Command]:
    variables, commands = dict(environment), 0
    # Variables can make a short script long.
    budget = min(4 * len(script) + 1024, _MOST_ASSIGNED)
    for text, is_conditional in statements_in(script):
        if _SETS_VARIABLES.match(text):
            words = _split(text, environment, variables, longest=min(budget, _LONGEST_COMMAND))
            budget -= max(len(text), sum(map(len, words))) + 32 if words else _LONGEST_VALUE
            if not words:
                variables.clear()
            elif _assign(words, variables, is_conditional):
                continue
        elif _SETS_ANY_VARIABLE.match(text):
            variables.clear()
        if not is_conditional and wanted.search(text):
            longest = min(2 * len(text) + _LONGEST_VALUE, _LONGEST_COMMAND)
            yield from _command(_split(text, environment, variables, longest), variables, whole)
            commands += 1
            if commands == _MOST_COMMANDS:
                return


def _assign(words: list[str], variables: dict[str, str], is_conditional: bool) -> bool:
    """False if a command follows, for which alone they are set."""
    matches = [_ASSIGNMENT.fullmatch(word) for word in words]
    if matches[0] and not all(matches):
        return False
    for name, adds, value in (match.groups() for match in matches if match):
        variables[name] = UNKNOWN if is_conditional or adds or not value else _short(value)
    return True


def _split(text: str, environment: dict[str, str], variables: dict[str, str], longest: int) -> list[str]:
    """Nothing, if it cannot be read."""
    if len(text) > longest:
        return []
    count_work(len(text) // 4)
    text = _expand(_fill(text, environment, keeps_unknown=True)[: longest + 1], variables)
    try:
        return shlex.split(text) if len(text) <= longest else []
    except ValueError:
        return []


def _expand(text: str, variables: Mapping[str, str]) -> str:
    quote, is_assignment = "", bool(_SETS_VARIABLES.match(text))

    def value(match: re.Match[str]) -> str:
        nonlocal quote
        if match[0] in ("'", '"'):
            quote = "" if quote == match[0] else quote or match[0]
        if quote == "'" or match[0][0] not in "$`":
            return match[0]
        name = match[1] or match[3] or ""
        found = variables.get(name, UNKNOWN)
        # A variable that is not in the manifest may be in the image, so a default settles nothing.
        if found == UNKNOWN or (match[2] and not (found and match[2].startswith((":-", "-")))):
            return _unknown(name + (match[2] or ""))
        # The shell would take no quote in a value for one, nor split a value that is being assigned.
        is_plain = not re.search(r"""['"\\]""", found) and not (is_assignment and not quote and " " in found)
        return found if is_plain else MORE_FLAGS

    return _BY_THE_SHELL.sub(value, text)


def _command(words: list[str], environment: Mapping[str, str], whole: str) -> Iterator[Command]:
    environment = dict(environment)
    for position, word in enumerate(words):
        program, rest = word.rpartition("/")[2], position + 1
        if assignment := _ASSIGNMENT.fullmatch(word):
            environment[assignment[1]] = assignment[3]
        elif program.startswith("python") and "-m" in words[rest : rest + 2]:
            rest = words.index("-m", rest) + 2
            yield Command("".join(words[rest - 1 : rest]), words[rest:], environment, whole)
            return
        elif program not in _WRAPPERS:
            yield Command(program, words[rest:], environment, whole)
            return
