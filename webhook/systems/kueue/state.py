"""What keeps one of Kueue's queues from admitting any job of a namespace, whatever its size."""

from webhook.fields import Object, as_map, as_text, maps_in, printable, quoted
from webhook.gang.selectors import selects
from webhook.kinds.context import Context
from webhook.systems.kueue.sources import (
    ADMISSION_CHECKS,
    CLUSTER_QUEUES,
    COHORTS,
    FLAVORS,
    MULTI_KUEUE,
    TOPOLOGIES,
    ClusterQueue,
    LocalQueue,
)
from webhook.view import View
from webhook.view.namespaces import NAMESPACES

_NAME_LABEL = "kubernetes.io/metadata.name"


def stoppage(name: str, local: LocalQueue, view: View) -> str:
    """Empty if nothing is known to stop the LocalQueue or its ClusterQueue."""
    if local.stop:
        return f"LocalQueue {quoted(name)} is held (stopPolicy: {local.stop})"
    queue = view[CLUSTER_QUEUES].by_name.get(local.cluster_queue)
    both = f"ClusterQueue {quoted(local.cluster_queue)}, behind LocalQueue {quoted(name)},"
    if queue is None:
        return f"{both} does not exist" if view.shows_all(CLUSTER_QUEUES) else ""
    if queue.stop:
        return f"{both} is held (stopPolicy: {queue.stop})"
    cause = _lack(queue, view) or printable(queue.inactive).rstrip(".")
    return f"{both} is inactive: {cause}" if cause else ""


def _lack(queue: ClusterQueue, view: View) -> str:
    """One missing object makes the whole queue inactive, even if no job would use it."""
    for name in queue.flavors:
        flavor = view[FLAVORS].get(name)
        if flavor is None and view.shows_all(FLAVORS):
            return f"its ResourceFlavor {quoted(name)} does not exist"
        lacks_topology = flavor and flavor.topology and flavor.topology not in view[TOPOLOGIES]
        if flavor and lacks_topology and view.shows_all(TOPOLOGIES) and not sends_away(queue, view):
            return f"Topology {quoted(flavor.topology)}, of its flavor {quoted(name)}, does not exist"
    if view.shows_all(ADMISSION_CHECKS):
        for name in queue.checks:
            if name not in view[ADMISSION_CHECKS]:
                return f"its AdmissionCheck {quoted(name)} does not exist"
            if not view[ADMISSION_CHECKS][name].is_active:
                return f"its AdmissionCheck {quoted(name)} is not active"
    if view[COHORTS].leads_to_a_cycle(queue.member.parent):
        return f"the parents of its cohort {quoted(queue.member.parent)} form a cycle"
    return ""


def sends_away(queue: ClusterQueue, view: View) -> bool:
    """Whether its jobs run on other clusters."""
    checks = view[ADMISSION_CHECKS]
    return any(name in checks and checks[name].controller == MULTI_KUEUE for name in queue.checks)


def selects_namespace(selector: Object | None, context: Context) -> bool | None:
    """None if that turns on labels that are not in view."""
    if selector is None:
        return False
    labels = context.view[NAMESPACES].get(context.namespace)
    if labels is None and keys_of(selector) - {_NAME_LABEL}:
        return None
    return selects(selector, {**(labels or {}), _NAME_LABEL: context.namespace})


def keys_of(selector: Object) -> set[str]:
    expressions = maps_in(selector.get("matchExpressions"))
    return {*as_map(selector.get("matchLabels")), *(as_text(each.get("key")) for each in expressions)}
