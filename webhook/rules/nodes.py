"""`no-node-fits`: pods, or a strict gang, that the cluster's nodes could not hold even when empty."""

from collections.abc import Iterator

from webhook.fields import brief, maps_in
from webhook.findings import Finding, Severity
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.kinds.model import Context
from webhook.resources import amounts, names
from webhook.rules.subject import Subject
from webhook.view.nodes import NodeIndex

RULE = "no-node-fits"


def check(subject: Subject) -> Iterator[Finding]:
    index = subject.context.view.nodes
    if subject.gang is None or not len(index):
        return
    for stage in subject.gang.stages:
        roles, usable, faults = [role for role in stage if role.pods], 0, []
        for role in roles:
            nodes, problem = _fit(role, index, allowed_nodes(role, subject.context), subject.workload.strict)
            usable |= nodes
            if problem:
                path = (*role.pod_set.path, "spec") if role.pod_set.editable else role.pod_set.path
                faults.append(Finding(RULE, Severity.DENY, path, problem, (role.pod_set.name,)))
        yield from faults
        if subject.workload.strict and len(roles) > 1 and not faults:
            for name, needed in sorted(sizing.total(roles).items()):
                if needed > (room := index.total(usable, name)):
                    message = (
                        f"the gang needs {_amount(name, needed)} at once, and the nodes that it may use have "
                        f"{amounts.spell(name, room)} in all. Ask for less, or add nodes"
                    )
                    yield Finding(RULE, Severity.DENY, (*subject.workload.path, "spec"), message, ("", name))


def allowed_nodes(role: Role, context: Context) -> int:
    placement = sizing.placement(role, context)
    # The ExtendedResourceToleration plugin, which GKE and others run, adds these to each pod.
    implied = [{"key": name, "operator": "Exists"} for name in role.requests if names.is_device(name)]
    if implied:
        placement = placement | {"tolerations": maps_in(placement.get("tolerations")) + implied}
    return context.view.nodes.allowing(placement)


def _fit(role: Role, index: NodeIndex, allowed: int, strict: bool) -> tuple[int, str | None]:
    """The nodes that could hold one pod of the role, and what is wrong if they are too few."""
    if not allowed:
        return 0, "no node matches this pod's selector, affinity and tolerations. Loosen them, or add a node"
    nodes = allowed
    for name, size in role.requests.items():
        nodes &= index.having(name, size)
    if not nodes:
        asked = sorted(role.requests.items())
        scarce = [(name, size) for name, size in asked if not allowed & index.having(name, size)] or asked
        figures = " and ".join(_amount(name, size) for name, size in scarce)
        return 0, f"no node that this pod may use has {figures}. Ask for less, or add a node"
    if strict and (room := index.room_for(nodes, role.requests, role.pods)) < role.pods:
        return nodes, (
            f"the gang needs {role.pods} of these pods at once, and the nodes that they may use could hold "
            f"{room}. Ask for fewer, or add nodes"
        )
    return nodes, None


def _amount(name: str, size: int) -> str:
    return f"{amounts.spell(name, size)} {brief(name)}"
