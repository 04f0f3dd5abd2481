"""deepspeed uses every GPU that it sees, or as many on each node as it is told."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import Flags, Launch

PROGRAMS = ("deepspeed",)
_SWITCHES = ("--module", "--no-python", "--no-local-rank", "--no-ssh", "--no-ssh-check", "--force-multi")


def read(command: Command) -> Launch | None:
    flags = Flags(command.arguments, _SWITCHES, ends_at_script=True)
    gpus = flags.count("--num-gpus", "--num-accelerators")
    is_narrowed = flags.has("--num-gpus", "--num-accelerators", "--include", "-i", "--exclude", "-e")
    is_parallel = gpus.number > 1 if gpus else flags.are_all_known and not is_narrowed
    return Launch("deepspeed", is_parallel, gpus, nodes=flags.count("--num-nodes"))
