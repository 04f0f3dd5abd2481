"""Follows a container's command through its shells and mounted scripts, to the programs that they run."""

import re
import shlex
from itertools import pairwise

from webhook.kinds.launchers.commands import LONGEST_VALUE, MORE_FLAGS, Command, command_of, fill, unwrapped
from webhook.kinds.launchers.expansion import SETS_VARIABLES, split
from webhook.kinds.launchers.script import Arm, statements_in
from webhook.kinds.launchers.variables import Variables
from webhook.pacing import count_work

SHELLS = ("sh", "bash", "dash", "ash", "zsh")
# Past these a command is passed over, a script's variables are forgotten, and no more is read.
_LONGEST_COMMAND, _MOST_ASSIGNED, _MOST_COMMANDS, _MOST_SCRIPTS = 16 * 1024, 32 * 1024, 16, 8
_SETS_NAMED_VARIABLES = re.compile(r"(?:read|unset|getopts|let|mapfile|printf -v)\s|[A-Za-z_]\w*+\s++in\b")
_SETS_ARGUMENTS = re.compile(r"shift\b|set\s++(?:--|[^-+])")
_RUNS_IN_THIS_SHELL = re.compile(r"(?:source|\.|eval)\s")
_CHANGES_FOLDER = re.compile(r"(?:cd|pushd|popd)\b")
_RUNS_A_VARIABLE = re.compile(r'(?:exec\s++)?"?\$[{A-Za-z_@]')
_FOR_ANOTHER_PROGRAM = re.compile(r"#!(?!.{0,80}\b(?:ba|da|a|z)?sh\b)")
_REDIRECTION = re.compile(r"[\d&]?[<>]++&?")
_FILE_NAME = re.compile(r"[\w.-]++")


class Shell:
    """Gathers `commands`: of a script's, those in which `wanted` is found."""

    def __init__(self, environment: dict[str, str], files: dict[str, str], wanted: re.Pattern[str]) -> None:
        self._environment, self._files, self._wanted = environment, files, wanted
        self._file_names = {path.rpartition("/")[2] for path in files}
        self._commands_left, self._scripts_left = _MOST_COMMANDS, _MOST_SCRIPTS
        self.commands: list[Command] = []
        self.files_read: list[str] = []

    def start(self, words: list[str], folder: str) -> None:
        """With the container's own words, which the kubelet fills in."""
        position, is_inline = _script_in(words)
        rest = words[position + 2 :] if is_inline else words
        is_too_long = sum(map(len, rest)) + len(rest) > _LONGEST_COMMAND
        rest = [MORE_FLAGS] if is_too_long else [fill(word, self._environment) for word in rest]
        count_work(sum(map(len, rest)) // 100)
        if is_inline:
            self._read(
                words[position], Variables(self._environment, folder, rest), None, is_the_containers=True
            )
        else:
            self._run(rest, dict(self._environment), folder, None)

    def _run(self, words: list[str], environment: dict[str, str], folder: str, arm: Arm | None) -> None:
        if not (words := unwrapped(words, environment)):
            return
        position, is_inline = _script_in(words)
        if is_inline:
            self._read(
                words[position], Variables(environment, folder, _arguments(words[position + 2 :])), arm
            )
            return
        # A bare name is looked up in the image's PATH.
        if self._files and (position or "/" in words[0]):
            variables = Variables(environment, folder, _arguments(words[position + 1 :]))
            script = self._files.get(variables.resolve(words[position]))
            if script is not None and (position or not _FOR_ANOTHER_PROGRAM.match(script)):
                self.files_read.append(script)
                self._read(script, variables, arm)
                return
        self.commands.append(command_of(words, environment)._replace(arm=arm))

    def _read(
        self, script: str, variables: Variables, arm: Arm | None, is_the_containers: bool = False
    ) -> None:
        """`arm` is the one that the whole script is run in."""
        if not self._scripts_left:
            variables.forget_all()
            return
        self._scripts_left -= 1
        # Variables can make a short script long.
        budget, number = min(4 * len(script) + 4 * LONGEST_VALUE, _MOST_ASSIGNED), self._scripts_left

        def words_in(text: str, longest: int) -> list[str]:
            if len(text) > (longest := min(longest, _LONGEST_COMMAND)):
                return []
            text = fill(text, self._environment, keeps_unknown=True) if is_the_containers else text
            return split(text, variables.values, longest)

        for statement in statements_in(script):
            text, is_conditional = statement.text, statement.is_conditional
            if SETS_VARIABLES.match(text):
                words = words_in(text, budget)
                budget -= max(len(text), sum(map(len, words))) + 32 if words else LONGEST_VALUE
                if not words:
                    variables.forget_all()
                # What ends in `=` opens an array.
                elif variables.assign(words, is_known=not (is_conditional or text.endswith("="))):
                    continue
            elif _SETS_NAMED_VARIABLES.match(text):
                variables.forget_those_in(text)
            elif _SETS_ARGUMENTS.match(text):
                variables.forget_arguments()
            elif _CHANGES_FOLDER.match(text) and self._files:
                words = [] if is_conditional else words_in(text, LONGEST_VALUE)
                variables.folder = variables.resolve(words[1]) if words[1:] and words[1] != "-" else ""
            elif _RUNS_IN_THIS_SHELL.match(text):
                may_read = self._scripts_left and not is_conditional
                self._include(words_in(text, _room_for(text)) if may_read else [], text, variables, arm)
                continue
            if (not is_conditional or (statement.arm and not arm)) and self._is_worth_reading(text):
                own = statement.arm and statement.arm._replace(script=number)
                self._commands_left -= 1
                self._run(
                    words_in(text, _room_for(text)), variables.environment(), variables.folder, arm or own
                )
            if not self._commands_left:
                return

    def _include(self, words: list[str], text: str, variables: Variables, arm: Arm | None) -> None:
        """`source` or `eval`. What is out of view may set anything, but for a Python environment's script."""
        if words[:1] == ["eval"] and self._wanted.search(script := " ".join(words[1:])):
            self._read(script, variables, arm)
        elif len(words) == 2 and words[0] != "eval" and (path := variables.resolve(words[1])) in self._files:
            self.files_read.append(self._files[path])
            self._read(self._files[path], variables, arm)
        elif not text.rstrip("\"'").endswith("bin/activate"):
            variables.forget_all()

    def _is_worth_reading(self, text: str) -> bool:
        if not self._commands_left or text.startswith(("echo ", "printf ", "pip ", "pip3 ", "chmod ")):
            return False
        if self._wanted.search(text) or _RUNS_A_VARIABLE.match(text):
            return True
        return bool(self._files) and not self._file_names.isdisjoint(_FILE_NAME.findall(text))


def script_of(words: list[str]) -> str:
    """The script that they give to a shell, else they themselves as one."""
    inner = words if any(word.endswith("timeout") for word in words) else unwrapped(words, {})
    position, is_inline = _script_in(inner)
    return inner[position] if is_inline else shlex.join(words)


def _arguments(words: list[str]) -> list[str]:
    """Without redirections, and the files that they name."""
    return [
        word
        for before, word in pairwise(["", *words])
        if not _REDIRECTION.match(word) and not _REDIRECTION.fullmatch(before)
    ]


def _room_for(text: str) -> int:
    return 2 * len(text) + 2 * LONGEST_VALUE


def _script_in(words: list[str]) -> tuple[int, bool]:
    """Where a shell's script is among its words, else 0, and whether that is the text and not a path."""
    if words and words[0].rpartition("/")[2] in SHELLS:
        is_inline = False
        for position, (before, word) in enumerate(pairwise(words), 1):
            if word.startswith("-"):
                is_inline |= not word.startswith("--") and "c" in word
            elif not (before.startswith("-") and before.endswith("o")):
                return position, is_inline
    return 0, False
