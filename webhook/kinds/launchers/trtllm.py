"""TensorRT-LLM, alone or under Dynamo, starts a rank on a GPU for each part of the model."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import SERVERS_SWITCHES, Flags, Launch, Told, product, told

PROGRAMS = ("dynamo.trtllm", "trtllm-serve")
# What these give takes the place of the flags.
_OVERRIDES = ("--extra-engine-args", "--override-engine-args", "--extra-llm-api-options", "--config")
_OVERRIDING_VARIABLES = ("DYN_TRTLLM_EXTRA_ENGINE_ARGS", "DYN_TRTLLM_OVERRIDE_ENGINE_ARGS")


def read(command: Command) -> Launch | None:
    flags = Flags(command.arguments, SERVERS_SWITCHES)
    if "".join(command.arguments[:1]).startswith("disaggregated") or not flags.are_all_known:
        return None
    if flags.has(*_OVERRIDES) or any(name in command.environment for name in _OVERRIDING_VARIABLES):
        return None
    ranks = product(
        _size(command, flags, "tensor", "--tp-size"), _size(command, flags, "pipeline", "--pp-size")
    )
    return Launch("TensorRT-LLM", ranks is not None and ranks.number > 1, ranks, needs_a_gpu=True)


def _size(command: Command, flags: Flags, way: str, short_flag: str) -> Told | None:
    flag, variable = f"--{way}-parallel-size", f"DYN_TRTLLM_{way.upper()}_PARALLEL_SIZE"
    if command.program == "dynamo.trtllm" and variable in command.environment:
        return told(*flags.option(flag, variable, command.environment))
    return flags.count(flag, short_flag, default=1)
