"""Open MPI's mpirun exits if it is told of more ranks than its hosts have slots."""

import re
from itertools import pairwise

from webhook.kinds.launchers.commands import MORE_FLAGS, Command
from webhook.kinds.launchers.launch import Launch, told

PROGRAMS = ("mpirun", "mpiexec")
_COUNTS = ("-np", "--np", "-n", "--n", "-c")
_SWITCHES = (
    "allow-",
    "tag-",
    "timestamp-",
    "report-",
    "display-",
    "oversubscribe",
    "use-",
    "no",
    "q",
    "v",
    "merge-",
)
_HOSTS = ("h", "host", "hosts", "hostfile", "machinefile", "f", "rankfile", "rf", "default-hostfile")
# Other programs may put many ranks on a GPU, and do with a few MiB of shared memory.
_MAY_USE_NCCL = re.compile(r"python|\.py\b|sh\b|nccl|horovod")


def read(command: Command) -> Launch | None:
    names_hosts = False
    words = _own_words(command.arguments)
    count = next(((flag, value) for flag, value in pairwise(words) if flag in _COUNTS), None)
    ranks = told(count[1], " ".join(count)) if count else None
    for flag in words:
        names_hosts |= flag.startswith("-") and flag.lstrip("-").partition("=")[0].lower() in _HOSTS
    if MORE_FLAGS in words:
        return None
    settings = " ".join([*command.arguments, *command.environment, *command.environment.values()]).lower()
    names_hosts |= "hostfile" in settings
    is_parallel = (ranks is None or ranks.number > 1) and _MAY_USE_NCCL.search(settings) is not None
    if "oversubscribe" in settings:
        return Launch("mpirun", is_parallel)
    return Launch(
        "mpirun",
        is_parallel,
        all_gpus=ranks if is_parallel else None,
        slots=None if names_hosts else ranks,
        reaches_out=names_hosts,
    )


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
