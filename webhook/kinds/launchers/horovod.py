"""horovodrun is told the total of its processes, each of which takes a GPU."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import Flags, Launch

PROGRAMS = ("horovodrun",)
_SWITCHES = ("--gloo", "--mpi", "--verbose", "--autotune", "--disable-cache", "--no-")


def read(command: Command) -> Launch | None:
    flags = Flags(command.arguments, _SWITCHES, ends_at_script=True)
    total = flags.count("-np", "--num-proc")
    is_parallel = total is not None and total.number > 1
    is_elastic = flags.has("--min-np", "--min-num-proc", "--host-discovery-script")
    names_hosts = flags.has("-H", "--hosts", "-hostfile", "--hostfile")
    return Launch("horovodrun", is_parallel, all_gpus=None if is_elastic else total, reaches_out=names_hosts)
