"""torchrun starts one process for each GPU that it is told of, and never looks how many there are."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import Flags, Launch, Told, told

PROGRAMS = ("torchrun", "torch.distributed.run", "torch.distributed.launch")
_WAYS_TO_RUN = ("-m", "--module", "--no-python", "--run-path")
_SWITCHES = (*_WAYS_TO_RUN, "--standalone", "--use-env", "--virtual-local-rank")


def read(command: Command) -> Launch | None:
    flags = Flags(command.arguments, _SWITCHES, ends_at_script=True)
    if not flags.are_all_known:
        return None
    processes, by = flags.option("--nproc*-per-node", "PET_NPROC_PER_NODE", command.environment)
    gpus, nodes = told(processes, by), None
    if not flags.has("--standalone"):
        span, by = flags.option("--nnode*s", "PET_NNODES", command.environment)
        nodes = told(span.partition(":")[0], by)
    is_parallel = processes in ("auto", "gpu") or (gpus or Told(1, "")).number > 1
    return Launch("torchrun", is_parallel, gpus, nodes=nodes, needs_a_gpu=processes == "gpu")
