"""Why Kueue would not give a flavor to a pod set."""

from webhook.fields import Object, annotations_of, as_map, as_text, brief, get, maps_in, quoted
from webhook.gang.selectors import holds
from webhook.gang.sizing import Role
from webhook.pacing import count_work
from webhook.systems.kueue.charge import PREFERRED_TOPOLOGY, REQUIRED_TOPOLOGY
from webhook.systems.kueue.sources import FLAVORS, TOPOLOGIES, ClusterQueue, Flavor, ResourceGroup
from webhook.view import View
from webhook.view.node_index import REQUIRED_AFFINITY
from webhook.view.tolerations import Tolerations

SLICE_TOPOLOGY = "kueue.x-k8s.io/podset-slice-required-topology"
SLICE_SIZE = "kueue.x-k8s.io/podset-slice-size"
_LEVELS = (REQUIRED_TOPOLOGY, PREFERRED_TOPOLOGY, SLICE_TOPOLOGY)
_ASKS_FOR_TOPOLOGY = (
    *_LEVELS,
    "kueue.x-k8s.io/podset-unconstrained-topology",
    "kueue.x-k8s.io/podset-slice-required-topology-constraints",
)


def objections(
    role: Role, spec: Object, group: ResourceGroup, queue: ClusterQueue, view: View
) -> dict[str, str]:
    """For each flavor that is known to be ruled out, why. That is to follow its name in a sentence."""
    flavors, found = view[FLAVORS], {}
    has_topology = asks_for_topology(role)
    selector, terms = as_map(spec.get("nodeSelector")), maps_in(get(spec, REQUIRED_AFFINITY))
    tolerations = None
    for name in filter(flavors.__contains__, group.flavors):
        flavor, why = flavors[name], ""
        if has_topology:
            why = _by_topology(flavor, role, group, view)
        elif flavor.topology and any(not flavors[f].topology for f in queue.flavors if f in flavors):
            why = f"is only for pods that ask for a topology, as with {PREFERRED_TOPOLOGY}"
        if flavor.taints and not why:
            tolerations = tolerations or Tolerations(maps_in(spec.get("tolerations")))
            why = _by_taints(flavor, tolerations)
        if why := why or _by_labels(flavor, selector, terms):
            found[name] = why
    return found


def asks_for_topology(role: Role) -> bool:
    return not annotations_of(role.pod_set.template).keys().isdisjoint(_ASKS_FOR_TOPOLOGY)


def _by_topology(flavor: Flavor, role: Role, group: ResourceGroup, view: View) -> str:
    if not flavor.topology:
        # A group may hold only the outputs of transformations, which no node has.
        is_on_nodes = not group.covered.isdisjoint(role.requests)
        return "has no topologyName, and the pods ask for a topology" if is_on_nodes else ""
    levels, notes = view[TOPOLOGIES].get(flavor.topology), annotations_of(role.pod_set.template)
    for key in _LEVELS:
        if levels is not None and key in notes and notes[key] not in levels:
            known = ", ".join(map(brief, levels))
            return f"has no level {quoted(notes[key])} in its Topology, only {known}"
    return ""


def _by_taints(flavor: Flavor, tolerations: Tolerations) -> str:
    added = Tolerations(flavor.tolerations)
    for taint in flavor.taints:
        if not (tolerations.allow(taint) or added.allow(taint)):
            return f"has the taint {taint}, for which the pods need a toleration"
    return ""


def _by_labels(flavor: Flavor, selector: Object, terms: list[Object]) -> str:
    """Only the keys that this flavor has are compared."""
    count_work(len(selector) // 10)
    for key, value in selector.items():
        if key in flavor.labels and isinstance(value, str) and flavor.labels[key] != value:
            return f"has {brief(key)}={brief(flavor.labels[key])}, and the pods select {brief(value)}"
    if terms and all(unmet := [_unmet_key(term, flavor) for term in terms]):
        return f"has {brief(unmet[0])}={brief(flavor.labels[unmet[0]])}, which the pods' affinity rules out"
    return ""


def _unmet_key(term: Object, flavor: Flavor) -> str:
    for expression in maps_in(term.get("matchExpressions")):
        key = as_text(expression.get("key"))
        if key in flavor.labels and not holds(expression, flavor.labels):
            return key
    return ""
