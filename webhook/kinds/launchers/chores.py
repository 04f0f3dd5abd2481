"""Statements that set up, look or wait, and so use no GPU."""

import re

from webhook.kinds.launchers.commands import LONGEST_VALUE, unwrapped
from webhook.kinds.launchers.expansion import split

_CHORE = re.compile(
    r"sleep|wait|trap|true|false|:|exit|break|set|export|unset|source|\.|ulimit|cd|pwd|test|\[\[?|read"
    r"|echo|printf|printenv|date|hostname|uname|id|ls|cat|head|tail|tee|grep|awk|sed|wc|watch|which|df|free"
    r"|mkdir|touch|cp|mv|rm|ln|chmod|tar|unzip|curl|wget|git|pip3?|apt(?:-get)?|yum|dnf|activate|ldconfig"
    r"|[\w-]+-smi|nvcc|rocminfo|neuron-ls|lspci"
)


def is_chore(statement: str) -> bool:
    words = unwrapped(split(statement[:LONGEST_VALUE], {}, LONGEST_VALUE), {})
    # `in` is of the head of a loop, or of a `case`.
    return not words or words[1:2] == ["in"] or bool(_CHORE.fullmatch(words[0].rpartition("/")[2] or "/"))
