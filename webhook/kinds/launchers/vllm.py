"""vLLM needs a GPU for each of its workers, and does not start without them."""

import re

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import SERVERS_SWITCHES, Flags, Launch, Told, on_each, product

PROGRAMS = ("vllm", "vllm.entrypoints.openai.api_server", "vllm.entrypoints.api_server", "dynamo.vllm")
_STARTS_RAY = re.compile(r"(?<![a-z])ray(?![a-z])|multi-node-serving|KUBERAY|run_cluster")
# With any of these, other pods may hold some of the data-parallel replicas.
_SPREAD = (
    *("--data-parallel-rank", "--data-parallel-start-rank"),
    *("--data-parallel-address", "--data-parallel-backend"),
    *("--data-parallel-hybrid-lb", "--data-parallel-external-lb", "--data-parallel-multi-port-external-lb"),
    *("-dpn", "-dpr", "-dpa", "-dpb", "-dph", "-dpe", "-dpm", "--headless"),
)


def read(command: Command) -> Launch | None:
    if command.program == "vllm" and command.arguments[:1] != ["serve"]:
        return None
    flags = Flags(command.arguments, SERVERS_SWITCHES)
    backend = flags.text("--distributed-executor-backend")
    if flags.has("--config") or backend not in ("", "mp", "ray"):
        return None
    one_replica = product(
        flags.count("--tensor-parallel*-size", "-tp", default=1),
        flags.count("--pipeline-parallel*-size", "-pp", default=1),
        flags.count("--prefill-context-parallel-size", "-pcp", default=1),
    )
    total, nodes = product(one_replica, _replicas_here(flags)), flags.count("--nnodes", "-n", default=1)
    is_parallel = one_replica is not None and one_replica.number > 1
    has_ray = "RAY_ADDRESS" in command.environment or _STARTS_RAY.search(command.whole)
    if backend == "ray" or (not backend and has_ray):
        return Launch("vLLM", is_parallel, all_gpus=total, reaches_out=True)
    needs_a_gpu = total is not None and flags.text("--device") in ("", "auto", "cuda")
    return Launch("vLLM", is_parallel, on_each(total, nodes), nodes=nodes, needs_a_gpu=needs_a_gpu)


def _replicas_here(flags: Flags) -> Told | None:
    if flags.has("--data-parallel-size-local", "-dpl"):
        return flags.count("--data-parallel-size-local", "-dpl")
    return Told(1, "") if flags.has(*_SPREAD) else flags.count("--data-parallel-size", "-dp", default=1)
