"""Splits one command of a script into words, with the variables that are known filled in."""

import re
import shlex
from collections.abc import Mapping

from webhook.kinds.launchers.commands import MORE_FLAGS, UNKNOWN, unknown
from webhook.pacing import count_work

SETS_VARIABLES = re.compile(r"(?:export|declare|readonly|local)\s|[A-Za-z_]\w*+\+?=")
_ALL_ARGUMENTS = '"$@"'
_BY_THE_SHELL = re.compile(
    r"""\\.|"\$@"|["']|`[^`]*+`|\$\((?:[^()]++|\([^()]*+\))*+\)"""
    r"|\$\{(\w{0,64}+)([^}]{0,64}+)\}|\$([A-Za-z_]\w*+|[\d@*])",
    re.DOTALL,
)
_PLAIN_DEFAULT = re.compile(r":[-=]([\w.,/-]*+)")


def split(text: str, variables: Mapping[str, str], longest: int) -> list[str]:
    """Nothing, if it cannot be read. The variable `@` holds a script's arguments, each quoted."""
    text = _expand(text[: longest + 1], variables)
    if len(text) > longest:
        return []
    count_work(len(text) // 4)
    try:
        return shlex.split(text)
    except ValueError:
        return []


def _expand(text: str, variables: Mapping[str, str]) -> str:
    quote, is_assignment = "", bool(SETS_VARIABLES.match(text))

    def value(match: re.Match[str]) -> str:
        nonlocal quote
        count_work(1)
        if match[0] == _ALL_ARGUMENTS and quote != "'":
            return MORE_FLAGS if quote or is_assignment else variables.get("@", MORE_FLAGS)
        if match[0] in ("'", '"'):
            quote = "" if quote == match[0] else quote or match[0]
        if quote == "'" or match[0][0] not in "$`":
            return match[0]
        name, modifier = match[1] or match[3] or "", match[2] or ""
        found = _modified(variables.get(name, UNKNOWN), modifier)
        if found == UNKNOWN or (name == "@" and quote):
            return unknown(name + modifier)
        # The shell would take no quote in a value for one, nor split a value that is being assigned.
        is_plain = not re.search(r"""['"\\]""", found) and not (is_assignment and not quote and " " in found)
        return found if is_plain else MORE_FLAGS

    return _BY_THE_SHELL.sub(value, text)


def _modified(value: str, modifier: str) -> str:
    """A variable that is not in the manifest may be in the image, so its default settles nothing."""
    if not modifier or (value and modifier.removeprefix(":").startswith(("-", "=", "?"))):
        return value
    default = None if value else _PLAIN_DEFAULT.fullmatch(modifier)
    return default[1] if default else UNKNOWN
