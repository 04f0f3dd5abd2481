"""Pods, or a strict gang, that no nodes could hold even when empty."""

from collections.abc import Iterator

from webhook.capacity.candidates import Candidates, all_nodes, union
from webhook.capacity.fit import amount
from webhook.capacity.late_pods import beside_the_first
from webhook.capacity.node_needs import sought
from webhook.capacity.subject import Subject
from webhook.capacity.usable_nodes import nodes_for
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import brief
from webhook.gang import sizing
from webhook.gang.sizing import Role, Stages
from webhook.resources import amounts
from webhook.rules.implied_gang import as_implied_gang
from webhook.rules.placement.anti_affinity import kept_apart
from webhook.rules.placement.mounts import mounts_of, reaching
from webhook.rules.proof import for_each_pod, weigh
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.karpenter import NODE_POOLS
from webhook.view.nodes import NODES


def _has_nodes_to_run_on(subject: Subject) -> bool:
    return bool(subject.pods) and len(subject.context.view[NODES]) > 0


@check(
    "no-node-fits",
    Gate.PLACEMENT,
    stops=Stops.IF_HELD_THERE,
    warns_by_default=True,
    needs=(NODES,),
    reads=(NODE_POOLS, DEVICE_CLASSES),
    asks_queues=True,
    when=_has_nodes_to_run_on,
)
def no_node_fits(subject: Subject) -> Iterator[Fault]:
    """Warns where no node could hold a pod even when empty, and names the label, resource or taint that
    rules out the last of them. It also warns where the nodes could not hold a strict gang all at once,
    or the only node has no room for a Spark executor beside its driver.

    ```diff
     apiVersion: v1
     kind: Node
     status: {allocatable: {cpu: 16}}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    -  containers: [{name: main, resources: {requests: {cpu: 32}}}]
    +  containers: [{name: main, resources: {requests: {cpu: 16}}}]
    ```

    [Placement](placement.md) has the filters, and how to tell muster of nodes that an autoscaler could add.
    It only warns, because there may be others. Set to `enforce`, it makes the same exceptions as
    `gang-over-quota`.
    """
    start = all_nodes(subject.context)
    yield from for_each_pod(subject, lambda role: _of_pod(subject, role, start))

    def of_stages(stages: Stages) -> list[Fault]:
        return [fault for roles in stages for fault in _of_gang(subject, roles, start)]

    if subject.gang and subject.workload.strict:
        yield from weigh(subject.gang, of_stages)
    yield from as_implied_gang(subject, of_stages)
    if roles := beside_the_first(subject):
        yield from _no_room_beside(subject, roles, start)


def _no_room_beside(subject: Subject, roles: list[Role], start: Candidates) -> list[Fault]:
    """With a second node for either, some placement may work."""
    places = [_nodes_with_its_volumes(subject, role, start) for role in roles]
    left, late = union(places), roles[-1]
    if left.pools or left.nodes.bit_count() != 1 or any(each.is_empty for each in places):
        return []
    held = sizing.total(roles[:-1])
    for name, size in sorted(sought(late.requests, subject.context).items()):
        room = left.most(name)
        if size + held.get(name, 0) > room:
            message = (
                f"one {brief(late.pod_set.name)} needs {amount(name, size)}, but the only node for it "
                f"has {amounts.spell(name, room)}, and the {brief(roles[0].pod_set.name)} holds "
                f"{amounts.spell(name, held.get(name, 0))} of that. Ask for less, or add a node"
            )
            sizes = ((name, size + held.get(name, 0)),)
            return [
                Fault(Outlook.UNLESS, late.pod_set.nearest_path("spec"), message, ("beside", name), sizes)
            ]
    return []


def _of_pod(subject: Subject, role: Role, start: Candidates) -> list[Fault]:
    fault = nodes_for(subject, role, start._replace(pools=()) if start.pools else start)[1]
    # Most pods fit the nodes that there are, and are spared a look at the pools.
    if fault and start.pools:
        fault = nodes_for(subject, role, start)[1]
    return [fault] if fault else []


def _of_gang(subject: Subject, stage: list[Role], start: Candidates) -> list[Fault]:
    if sum(role.pods for role in stage) < 2:
        return []
    # A pod that fits nowhere has a fault of its own.
    places = [(role, _nodes_with_its_volumes(subject, role, start)) for role in stage if role.pods]
    places = [(role, left) for role, left in places if not left.is_empty]
    faults = [fault for role, left in places for fault in _too_many(subject, role, left)]
    return faults or list(_too_much_together(subject, places)) or list(_too_few_nodes(subject, places))


def _nodes_with_its_volumes(subject: Subject, role: Role, start: Candidates) -> Candidates:
    left = nodes_for(subject, role, start)[0]
    for mount in mounts_of(subject, role.pod_set):
        left = reaching(mount.volume, left)
    return left


def _too_many(subject: Subject, role: Role, left: Candidates) -> Iterator[Fault]:
    requests = sought(role.requests, subject.context)
    if (room := left.room_for(requests, role.pods)) < role.pods:
        room_by = {name: left.room_for({name: size}, role.pods) for name, size in requests.items()}
        scarcest = min(requests, key=lambda name: (room_by[name], "/" not in name), default="")
        each = f", at {amount(scarcest, requests[scarcest])} each" if scarcest else ""
        message = (
            f"the gang needs {role.pods} of these pods at once, and the nodes that they may use could hold "
            f"{room}{each}. Ask for fewer, or add nodes"
        )
        path, sizes = role.pod_set.nearest_path("spec"), (("pods", role.pods - room),)
        yield Fault(Outlook.UNLESS, path, message, (role.pod_set.name, "pods"), sizes)


def _too_much_together(subject: Subject, places: list[tuple[Role, Candidates]]) -> Iterator[Fault]:
    if len(places) < 2:
        return
    asking: dict[str, list[Candidates]] = {}
    for role, left in places:
        for name in role.requests:
            asking.setdefault(name, []).append(left)
    for name, needed in sorted(sought(sizing.total([role for role, _ in places]), subject.context).items()):
        room = union(asking[name]).total(name)
        if room is not None and needed > room:
            message = (
                f"the gang needs {amount(name, needed)} at once, and the nodes that it may use have "
                f"{amounts.spell(name, room)} in all. Ask for less, or add nodes"
            )
            path = (*subject.workload.path, "spec")
            yield Fault(Outlook.UNLESS, path, message, ("", name), ((name, needed),))


def _too_few_nodes(subject: Subject, places: list[tuple[Role, Candidates]]) -> Iterator[Fault]:
    by_role = {id(role): left for role, left in places}
    for reason, roles in kept_apart(subject, [role for role, _ in places]).items():
        pods = sum(role.pods for role in roles)
        nodes = union([by_role[id(role)] for role in roles]).room_for({}, pods, one_a_node=True)
        if nodes < pods:
            message = (
                f"the gang needs {pods} nodes, because {brief(reason)} allows one pod on each, "
                f"and it may use {nodes}. Ask for fewer pods, or add nodes"
            )
            path = roles[-1].pod_set.nearest_path("spec")
            yield Fault(Outlook.UNLESS, path, message, ("", "nodes"), (("nodes", pods - nodes),))
            return
