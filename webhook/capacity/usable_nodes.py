"""The nodes that a pod may use, as its queue will release it."""

from webhook.capacity.candidates import Candidates, union
from webhook.capacity.filters import Filtered, filtered, with_release
from webhook.capacity.held_job import Release
from webhook.capacity.subject import Subject
from webhook.fields import as_text, labels_of, maps_in
from webhook.gang.sizing import Role
from webhook.view.pools import Pool

# Stands for the nodes that an admission check has made to order.
_ON_DEMAND = Pool({}, (), {}, {}, None, {})


def nodes_for(subject: Subject, role: Role, start: Candidates) -> Filtered:
    """Several checks ask this, so a review works it out once."""
    if subject.memory is None:
        return _with_any_flavor(subject, role, start)
    key = "nodes", role.pod_set.name, *role.requests.items(), start.nodes, *map(id, start.pools)
    if key not in subject.memory:
        # With the pools, so that their ids stay theirs.
        subject.memory[key] = _with_any_flavor(subject, role, start), start
    found: Filtered = subject.memory[key][0]
    return found


def _with_any_flavor(subject: Subject, role: Role, start: Candidates) -> Filtered:
    gates = [as_text(gate.get("name")) for gate in maps_in(role.pod_set.spec.get("schedulingGates"))]
    known, possible = subject.context.known, subject.held.releases(role) if subject.held else None
    if possible is None:
        # Whoever holds a pod back, as a queue does, may give it tolerations when it lets it go.
        has_queue_label = not known.queue_labels.isdisjoint(labels_of(role.pod_set.template))
        is_held_back = subject.workload.is_queued or has_queue_label or subject.held or gates
        return filtered(subject, role, start, Release(), heeds_taints=not is_held_back)
    if any(release.brings_nodes for release in possible):
        return start._replace(pools=(*start.pools, _ON_DEMAND)), None
    heeds_taints = known.queue_gates.issuperset(gates)
    left, fault = filtered(subject, role, start, Release(), heeds_taints=False)
    if fault:
        return left, fault
    left = union([with_release(subject, role, left, release, heeds_taints) for release in possible])
    if not left.is_empty:
        return left, None
    fault = filtered(subject, role, start, possible[0], heeds_taints)[1]
    if fault and possible[0].title:
        others = ", as with any other" if len(possible) > 1 else ""
        fault = fault._replace(message=f"with {possible[0].title}{others}, {fault.message}")
    return left, fault
