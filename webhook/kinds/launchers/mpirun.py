"""Open MPI's mpirun exits if it is told of more ranks than its hosts have slots."""

import re
from itertools import pairwise

from webhook.kinds.launchers.commands import MORE_FLAGS, Command
from webhook.kinds.launchers.launch import Launch, told

PROGRAMS = ("mpirun", "mpiexec")
_COUNTS = ("-np", "--np", "-n", "--n", "-c")
# How the flags start that take no value.
_SWITCH_FAMILIES = ("allow-", "tag-", "timestamp-", "report-", "display-", "use-", "merge-", "no")
_SWITCHES = (*_SWITCH_FAMILIES, "oversubscribe", "q", "v")
_HOSTS = ("h", "host", "hosts", "hostfile", "machinefile", "f", "rankfile", "rf", "default-hostfile")
# Other programs may put many ranks on a GPU, and do with a few MiB of shared memory.
_MAY_USE_NCCL = re.compile(r"python|\.py\b|sh\b|nccl|horovod")


def read(command: Command) -> Launch | None:
    words = _own_words(command.arguments)
    if MORE_FLAGS in words:
        return None
    count = next(((flag, value) for flag, value in pairwise(words) if flag in _COUNTS), None)
    ranks = told(count[1], " ".join(count)) if count else None
    flags = {word.lstrip("-").partition("=")[0].lower() for word in words if word.startswith("-")}
    settings = " ".join([*command.arguments, *command.environment, *command.environment.values()]).lower()
    names_hosts = not flags.isdisjoint(_HOSTS) or "hostfile" in settings
    is_parallel = (ranks is None or ranks.number > 1) and _MAY_USE_NCCL.search(settings) is not None
    if "oversubscribe" in settings:
        return Launch("mpirun", is_parallel)
    all_gpus, slots = ranks if is_parallel else None, None if names_hosts else ranks
    return Launch("mpirun", is_parallel, all_gpus=all_gpus, slots=slots, reaches_out=names_hosts)


def _own_words(words: list[str]) -> list[str]:
    """Those before the program."""
    awaited = 0
    for position, word in enumerate(words):
        if word.startswith("-"):
            name = word.lstrip("-")
            awaited = 0 if "=" in name or name.startswith(_SWITCHES) else 2 if name.endswith("mca") else 1
        elif awaited and not word.startswith("python"):
            awaited -= 1
        elif word != MORE_FLAGS:
            return words[:position]
    return words
