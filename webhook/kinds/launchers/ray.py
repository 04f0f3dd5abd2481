"""Ray believes whatever number of GPUs it is told, and its tasks then fail."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import Flags, Launch

PROGRAMS = ("ray",)


def read(command: Command) -> Launch | None:
    if command.arguments[:1] != ["start"]:
        return None
    return Launch("Ray", is_parallel=False, gpus=Flags(command.arguments).count("--num-gpus"))
