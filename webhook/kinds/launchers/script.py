"""Cuts a shell script into its simple commands, in one pass. `shlex` then splits the few that matter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webhook.pacing import count_work

# No part gives back what it has taken, and the script ends for us where one is left open. So it is linear.
_COMMAND = re.compile(
    r"""
    (?P<text>(?: [^'"\\`$;&|\n()\#<>]++ | '[^']*+' | "(?:[^"\\]++|\\.)*+" | \\. | `[^`]*+`
        | \$\((?:[^()]++|\([^()]*+\))*+\) | \$\{[^}]*+\} | \$(?![({]) | [<>]&? | &> | (?<=\S)\# )*+)
    (?:\#[^\n]*+)?
    (?P<end>[;&|()]++|\n|\Z)
    """,
    re.VERBOSE | re.DOTALL,
)
_KEYWORD = re.compile(r"\s*+(if|case|for|while|until|\{|fi|esac|done|\}|then|do|else|elif|!)(?!\S)")
_DEPTH = dict.fromkeys(("if", "case", "for", "while", "until", "{"), 1)
_DEPTH |= dict.fromkeys(("fi", "esac", "done", "}"), -1)
_HERE_DOCUMENT = re.compile(r"""(?<!<)<<-?[ \t]*+['"\\]?([A-Za-z_]\w*+)""")
_FUNCTION = re.compile(r"\s*+function\s++[\w-]++\s*+(?=\{)")
_TESTS = ("[", "test ", "grep ", "command ", "which ", "nvidia-smi")
_MOST_STATEMENTS = 150_000
# Linux starts no program with a longer argument. A search cannot be paused, so none looks further.
LONGEST_ARGUMENT = 128 * 1024


class Arm(NamedTuple):
    """Of an `if` that is itself in no branch."""

    # Which `if` of which script, and which of its arms.
    choice: int
    number: int = 0
    is_else: bool = False
    script: int = 0


class Statement(NamedTuple):
    text: str
    # It is in a branch, a loop, a function or a subshell, so it may never run or leave a trace.
    is_conditional: bool
    # It runs whenever this arm is taken.
    arm: Arm | None = None


def statements_in(script: str) -> Iterator[Statement]:
    position, depth, subshells, is_guarded, marks = 0, 0, 0, False, []
    arm = None
    for _ in range(_MOST_STATEMENTS):
        horizon = position + LONGEST_ARGUMENT
        match = _COMMAND.match(script, position, horizon)
        if match is None or position == len(script) or match.end() == horizon:
            return
        count_work(2 + len(match[0]) // 100)
        position, text = match.end(), match["text"].replace("\\\n", "")
        start = opening.end() if (opening := _FUNCTION.match(text)) else 0
        while keyword := _KEYWORD.match(text, start):
            count_work(1)
            start, depth = keyword.end(), max(depth + _DEPTH.get(keyword[1], 0), 0)
            arm = _arm_after(keyword[1], depth, arm, None if is_guarded else position)
        if text := text[start:].strip():
            is_apart = subshells > 0 or is_guarded
            yield Statement(text, depth > 0 or is_apart, arm if depth == 1 and not is_apart else None)
            is_test = text.startswith(_TESTS)
            is_guarded = "||" in match["end"] or ("&&" in match["end"] and (is_guarded or is_test))
            marks += _HERE_DOCUMENT.findall(text) if "<<" in text else []
        subshells = max(subshells + match["end"].count("(") - match["end"].count(")"), 0)
        if marks and match["end"] == "\n":
            for mark in marks:
                position = _after_line(script, position, mark)
            marks = []


def _arm_after(keyword: str, depth: int, arm: Arm | None, position: int | None) -> Arm | None:
    """`position` is None where an `if` may not be reached."""
    if depth == 1 and keyword == "if" and position is not None:
        return Arm(position)
    if depth == 1 and arm and keyword in ("elif", "else"):
        return Arm(arm.choice, arm.number + 1, keyword == "else")
    return arm if depth else None


def _after_line(script: str, position: int, wanted: str) -> int:
    while (end := script.find("\n", position)) >= 0:
        count_work(1)
        line, position = script[position:end], end + 1
        if line.strip() == wanted:
            return position
    return len(script)
