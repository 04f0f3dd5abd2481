"""A gang against what is free on the nodes: what surely does not fit, and what surely does."""

from bisect import bisect_left
from typing import NamedTuple

from webhook.capacity.candidates import Candidates
from webhook.capacity.fit import amount
from webhook.capacity.node_needs import device_tolerations, sought
from webhook.capacity.subject import Subject
from webhook.capacity.usable_nodes import nodes_for
from webhook.fields import maps_in
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.resources import names
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.rules.placement.mounts import mounts_of, reaching
from webhook.view.node_index import NodeIndex
from webhook.view.tolerations import Tolerations
from webhook.when.dry_run.free_room import FreeRoom
from webhook.why.wording import pods


class Group(NamedTuple):
    """Pods that are alike, and the nodes that they may use."""

    pods: int
    needs: Amounts
    nodes: int


def group_of(subject: Subject, role: Role, room: FreeRoom) -> Group:
    context = subject.context
    left = nodes_for(subject, role, Candidates(room.known, room.known.everything))[0]
    for mount in mounts_of(subject, role.pod_set):
        left = reaching(mount.volume, left)
    written = maps_in(sizing.placement(role, context).get("tolerations"))
    barred = room.now.barred(Tolerations([*written, *device_tolerations(role, context)]))
    needs = {name: size for name, size in sought(role.requests, context).items() if size}
    return Group(role.pods, needs | {"pods": ONE}, left.nodes & ~barred)


def in_doubt(subject: Subject, role: Role, room: FreeRoom) -> int:
    """The nodes that it may not get after all. Not every cluster adds the toleration of a device's taint."""
    written = Tolerations(maps_in(sizing.placement(role, subject.context).get("tolerations")))
    tainted = room.known.barred(written, ("NoSchedule", "NoExecute"))
    return tainted | room.unseen | room.repelled(subject.context.namespace)


def shortage(groups: list[Group], room: FreeRoom, priority: int | None) -> tuple[str, bool]:
    """Both figures, if they cannot all be placed, and whether pods of a lower priority may make way."""
    found = ""
    for group in groups:
        devices = {name: size for name, size in group.needs.items() if names.is_device(name)}
        # To preempt a pod that holds no device frees none.
        for needs, lowest in ((devices, room.lowest_with_device), (group.needs, room.lowest)):
            if needs and (figures := _too_many(group._replace(needs=needs), groups, room.now)):
                if priority is None or not lowest.below(priority) & group.nodes:
                    return figures, False
                found = found or figures
    return found, bool(found)


def _too_many(group: Group, groups: list[Group], free: NodeIndex) -> str:
    """A pod that needs no less, on no other nodes, takes the place of one of these."""
    alike = [
        each
        for each in groups
        if not each.nodes & ~group.nodes and all(each.needs.get(n, 0) >= group.needs[n] for n in group.needs)
    ]
    wanted = sum(each.pods for each in alike)
    places = _places(free, group.nodes, group.needs, wanted)
    if places >= wanted:
        return ""
    by_name = {name: _places(free, group.nodes, {name: size}, wanted) for name, size in group.needs.items()}
    name = min(by_name, key=lambda name: (by_name[name], not names.is_device(name), name))
    size = "a place on a node" if name == "pods" else amount(name, group.needs[name])
    or_more = " or more" if any(each.needs[name] > group.needs[name] for each in alike) else ""
    need = f"{pods(wanted, 'needs', 'need')} {size}{or_more}{' each' if wanted > 1 else ''}"
    return f"{need}, and there is room for {f'{places:,}' if places else 'none'}"


def most_placed(main: Group, others: list[Group], rivals: Group, free: NodeIndex) -> int:
    """How many of `main.pods` are placed with all the others, wherever the scheduler puts each."""

    def leaves_too_little(count: int) -> bool:
        rest = [*others, main._replace(pods=count), rivals]
        return any(_sure(each, rest[:n] + rest[n + 1 :], free) < each.pods for n, each in enumerate(others))

    most = _sure(main, [*others, rivals], free)
    if leaves_too_little(most):
        return bisect_left(range(1, most), True, key=leaves_too_little)
    return most


def _sure(group: Group, before: list[Group], free: NodeIndex) -> int:
    """How many of its pods find a place, if those others went first and chose as badly as they can."""
    nodes = _holding(free, group.nodes, group.needs)
    before = [each for each in before if each.pods and each.nodes & nodes]
    if not before:
        return _places(free, nodes, group.needs, group.pods)
    shared = 0
    for each in before:
        shared |= each.nodes & nodes
    on_one = min(free.most(shared, name) // size for name, size in group.needs.items())
    # What every node has to spare, beside all of these pods that it can hold, is free for the others to take.
    tight = [
        name
        for name, size in group.needs.items()
        if shared & ~free.having(name, on_one * size + sum(e.pods * e.needs.get(name, 0) for e in before))
    ]
    lost = 0
    for each in before:
        taken = max((-(-each.needs.get(name, 0) // group.needs[name]) for name in tight), default=0)
        lost += each.pods * min(taken, on_one)
    apart = _places(free, nodes & ~shared, group.needs, group.pods)
    if apart == group.pods:
        return apart
    return apart + max(_places(free, shared, group.needs, group.pods - apart + lost) - lost, 0)


def _holding(free: NodeIndex, nodes: int, needs: Amounts) -> int:
    for name, size in needs.items():
        nodes &= free.having(name, size)
    return nodes


def _places(free: NodeIndex, nodes: int, needs: Amounts, wanted: int) -> int:
    return free.room_for(_holding(free, nodes, needs), needs, wanted)
