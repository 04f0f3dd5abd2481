"""`accelerate launch` is told the total of its processes, and shares them out over its machines."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import Flags, Launch, on_each

PROGRAMS = ("accelerate", "accelerate-launch", "accelerate.commands.launch")
_SWITCHES = ("--multi-gpu", "--debug", "--quiet", "-q", "-m", "--module", "--no-python", "--same-network")


def read(command: Command) -> Launch | None:
    words = command.arguments
    if command.program == "accelerate":
        if words[:1] != ["launch"]:
            return None
        words = words[1:]
    flags = Flags(words, _SWITCHES, ends_at_script=True)
    if flags.has("--cpu", "--tpu"):
        return None
    total, machines = flags.count("--num-processes"), flags.count("--num-machines")
    if flags.has("--num-machines"):
        each = on_each(total, machines)
        return Launch("accelerate", each is not None and each.number > 1, each, nodes=machines)
    # A file may give the number of machines.
    has_peers = flags.has("--config-file", "--machine-rank", "--main-process-ip")
    is_parallel = flags.has("--multi-gpu") or (total is not None and total.number > 1)
    return Launch("accelerate", is_parallel, all_gpus=total, reaches_out=has_peers)
