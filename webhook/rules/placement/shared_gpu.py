"""Parts of GPUs that cannot be had as they are asked for."""

from collections.abc import Iterator

from webhook.capacity.candidates import Candidates, all_nodes
from webhook.capacity.subject import Subject
from webhook.capacity.usable_nodes import nodes_for
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import annotations_of
from webhook.gang.choice import scheduler_of
from webhook.gang.containers import InPod, containers_of
from webhook.gang.sizing import Role
from webhook.resources import amounts, names, pod
from webhook.resources.quantity import ONE
from webhook.resources.shared_gpus import SHARINGS, Sharing, cards_of
from webhook.rules.proof import for_each_pod, has_pods_to_make
from webhook.rules.systems import schedulers_in
from webhook.view.nodes import NODES

_RENAMED = "nvidia.com/gpu.shared"
# No card has this many MiB, and a value with Mi or Gi after it has more.
_TOO_MANY_MIB = 10**6


def _may_share(subject: Subject) -> bool:
    return has_pods_to_make(subject) and any(
        any(map(names.is_device, role.requests)) or annotations_of(role.pod_set.template)
        for role in subject.pods
    )


@check(
    "shared-gpu",
    Gate.PLACEMENT,
    stops=Stops.IF_HELD_THERE,
    warns_by_default=True,
    awaits_others=True,
    when=_may_share,
)
def shared_gpu(subject: Subject) -> Iterator[Fault]:
    """Warns of [parts of a GPU](devices.md#shared-gpus) that cannot be had: more than one MPS unit, more
    vGPUs or memory than any node's cards have, memory with a unit that HAMi or Volcano misreads, and a KAI
    fraction that is invalid or stands beside a whole GPU.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
    -      resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 8Gi}}
    +      resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 8192}}
    ```
    """
    yield from for_each_pod(subject, lambda role: _faults(subject, role))


def _faults(subject: Subject, role: Role) -> Iterator[Fault]:
    if scheduler := scheduler_of(role, subject.workload, subject.context):
        yield from schedulers_in(subject.context)[scheduler].fraction_faults(role)
    index = subject.context.view[NODES]
    on_mps = index.labelled("nvidia.com/gpu.sharing-strategy", ["mps"])
    asks_for_part = any(each.memory in role.requests or each.percentage in role.requests for each in SHARINGS)
    if not (on_mps or asks_for_part or index.cards()):
        return
    left = all_nodes(subject.context)
    left = nodes_for(subject, role, left)[0] if len(index) else left
    for container in containers_of(role.pod_set):
        messages = [_of_units(container, each) or _of_cards(container, each, left) for each in SHARINGS]
        for number, message in enumerate([*messages, _of_mps(container, on_mps, left)]):
            if message:
                path = role.pod_set.nearest_path(*container.within, "resources")
                yield Fault(Outlook.UNLESS, path, message, (container.fields.get("name"), number))


def _of_units(container: InPod, sharing: Sharing) -> str:
    requests = pod.stated_requests(container.fields)
    memory, percentage = (requests.get(name, 0) // ONE for name in (sharing.memory, sharing.percentage))
    if memory >= _TOO_MANY_MIB:
        written, meant = amounts.spell("memory", memory * ONE), memory // 2**20 or 1
        problem = f"{sharing.name} reads {sharing.memory} as MiB, so {written} is {memory} MiB"
        return f"{problem}. Write {meant}, with no unit"
    if percentage > 100:
        return f"{sharing.percentage} is {percentage}, and {sharing.name} has at most 100 to give"
    return ""


def _of_cards(container: InPod, sharing: Sharing, left: Candidates) -> str:
    requests = pod.stated_requests(container.fields)
    wanted, memory = cards_of(requests, sharing), requests.get(sharing.memory, 0) // ONE
    if not wanted or left.pools:
        return ""
    others, usable = left.nodes & left.known.having(sharing.cards, ONE), []
    for (name, cards), nodes in left.known.cards().items():
        if name == sharing.name and nodes & left.nodes:
            usable.append(cards)
            others &= ~nodes
    most = max((sum(size >= memory for size in cards) for cards in usable), default=wanted)
    if others or most >= wanted:
        return ""
    if not most:
        largest = max(size for cards in usable for size in cards)
        problem = f"{container} asks {sharing.name} for {memory} MiB of a card, and the largest has {largest}"
        return f"{problem}. Ask for less"
    of_size = f" of {memory} MiB" if memory else ""
    return (
        f"{sharing.name} puts each of the {wanted} {sharing.cards} of {container} on a card of its own, "
        f"and no node has more than {most} that could give one{of_size}. Ask for fewer"
    )


def _of_mps(container: InPod, on_mps: int, left: Candidates) -> str:
    requests = pod.stated_requests(container.fields)
    # Where the shared units have a name of their own, the others are whole GPUs.
    shared_on = {_RENAMED: on_mps, "nvidia.com/gpu": on_mps & ~left.known.having(_RENAMED, ONE)}
    for name, nodes in shared_on.items():
        if requests.get(name, 0) > ONE and left.nodes and not left.pools and not left.nodes & ~nodes:
            return (
                f"{container} asks for {requests[name] // ONE} {name}, and its nodes have the sharing "
                "strategy mps, under which the kubelet refuses more than 1 by default. Ask for 1"
            )
    return ""
