"""SGLang spreads its tensor and pipeline ranks evenly over its nodes."""

from webhook.kinds.launchers.commands import Command
from webhook.kinds.launchers.launch import SERVERS_SWITCHES, Flags, Launch, Told, on_each, product

PROGRAMS = ("sglang", "sglang.launch_server", "dynamo.sglang")


def read(command: Command) -> Launch | None:
    if command.program == "sglang" and command.arguments[:1] != ["serve"]:
        return None
    flags = Flags(command.arguments, SERVERS_SWITCHES)
    if flags.has("--config", "--use-ray"):
        return None
    one_replica = product(
        flags.count("--tp*-size", "--tensor-parallel*-size", default=1),
        flags.count("--pp*-size", "--pipeline-parallel*-size", default=1),
    )
    # Data-parallel attention lives inside the tensor group.
    is_inside = flags.has(
        "--enable-dp-attention", "--attn-dp-size", "--dwdp-size", "--enable-nsa-prefill-context-parallel"
    )
    replicas = Told(1, "") if is_inside else flags.count("--dp*-size", "--data-parallel*-size", default=1)
    nodes = flags.count("--nnodes", default=1)
    is_parallel = one_replica is not None and one_replica.number > 1
    gpus = on_each(product(one_replica, replicas), nodes)
    needs_a_gpu = gpus is not None and flags.text("--device") in ("", "cuda")
    return Launch("SGLang", is_parallel, gpus, nodes=nodes, needs_a_gpu=needs_a_gpu)
