"""Text Generation Inference gives each shard a GPU. Each of its flags can be a variable instead."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import Flags, Launch, Told, told

PROGRAMS = ("text-generation-launcher",)


def read(command: Command) -> Launch | None:
    flags = Flags(command.arguments, ("--trust-remote-code", "--json-output", "--disable-", "--enable-"))
    if not flags.are_all_known:
        return None
    shards, by = flags.option("--num-shard", "NUM_SHARD", command.environment)
    gpus = told(shards, by)
    is_sharded, by = flags.option("--sharded", "SHARDED", command.environment)
    if is_sharded == "true" and not shards:
        # It then takes every GPU, and exits if there is only one.
        gpus = Told(2, f"the least for {by}")
    is_parallel = gpus is not None and gpus.number > 1
    # A single shard falls back on the CPU.
    return Launch("TGI", is_parallel, gpus, needs_a_gpu=is_parallel)
