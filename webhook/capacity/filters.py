"""The scheduler's filters. Each gives the nodes that are left, and says why if there are none."""

from webhook.capacity.candidates import Candidates, has_label
from webhook.capacity.fit import amount
from webhook.capacity.held_job import Release
from webhook.capacity.lost_devices import PLUGIN_CURE, without_their_plugin
from webhook.capacity.node_needs import device_tolerations, sought
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.faults.suggestions import Names, did_you_mean, some_of
from webhook.fields import Object, Path, as_list, as_map, as_text, brief, get, maps_in, quoted
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.resources import amounts, names
from webhook.resources.amounts import Amounts
from webhook.view.node_index import REQUIRED_AFFINITY
from webhook.view.nodes import NODES
from webhook.view.tolerations import Tolerations

Filtered = tuple[Candidates, Fault | None]


def filtered(
    subject: Subject, role: Role, start: Candidates, release: Release, heeds_taints: bool
) -> Filtered:
    """Taints come last: if the nodes that are large enough are tainted, it is no help to ask for less."""
    spec = sizing.placement(role, subject.context)
    if subject.workload.has_unknown_placement(role.pod_set):
        return _by_size(role, sought(role.requests, subject.context), start, start)
    # Files may show only some of the nodes.
    node = spec.get("nodeName")
    if node and not start.known.named([node]) and not subject.context.view.shows_all(NODES):
        return start, None
    left, fault = _by_name(subject, role, spec, start)
    if fault is None:
        left, fault = _by_labels(subject, role, spec, release, left)
    if fault is None:
        left, fault = _by_size(role, sought(role.requests, subject.context), left, start)
    if fault is None and heeds_taints:
        left, fault = _by_taints(role, spec, release, left, subject.context)
    return left, fault


def with_release(
    subject: Subject, role: Role, left: Candidates, release: Release, heeds_taints: bool
) -> Candidates:
    """Those of `left` that a pod may still use once a flavor has been added to it."""
    for key, value in release.labels:
        left = left.labelled(key, value)
    if heeds_taints and left.has_taints and not subject.workload.has_unknown_placement(role.pod_set):
        spec = sizing.placement(role, subject.context)
        return left.tolerated(_tolerations(role, spec, release, subject.context), _effects(spec))
    return left


def _by_name(subject: Subject, role: Role, spec: Object, left: Candidates) -> Filtered:
    name = as_text(spec.get("nodeName"))
    if not name:
        return left, None
    left = Candidates(left.known, left.nodes & left.known.named([name]))
    if left.nodes:
        return left, None
    existing = subject.once("names of nodes", lambda: Names(left.known.names()))
    hint = existing.did_you_mean(name) or "; name one that there is"
    return left, _fault(role, ("nodeName",), f"there is no node called {quoted(name)}{hint}")


def _by_labels(subject: Subject, role: Role, spec: Object, release: Release, start: Candidates) -> Filtered:
    # A RuntimeClass's selector is added to the pod's own, and does not replace it.
    selected = _selected(role.pod_set.spec)
    if spec is not role.pod_set.spec:
        selected += _selected(spec)
    selected += [((), *each) for each in release.labels]
    left, met = start, 0
    if start.pools:
        left, met = start.meeting_first_of([has_label(key, value) for _, key, value in selected])
    for within, key, value in selected[met:]:
        before, left = left, left.labelled(key, value)
        if left.is_empty:
            message = _unmet(subject, has_label(key, value), before, is_alone=before == start)
            return left, _fault(role, within, message)
    terms = maps_in(get(spec, REQUIRED_AFFINITY))
    before, left = left, left.matching(terms) if terms else left
    if not left.is_empty:
        return left, None
    message = "no node has the name that its affinity asks for; loosen it, or add a node"
    expressions = maps_in(terms[0].get("matchExpressions"))
    before, met = before.meeting_first_of(expressions)
    if met < len(expressions):
        message = _unmet(subject, expressions[met], before, is_alone=before == start)
    if len(terms) > 1:
        message = f"none of its {len(terms)} terms holds. For the first, {message}"
    return left, _fault(role, REQUIRED_AFFINITY, message)


def _selected(spec: Object) -> list[tuple[Path, str, object]]:
    selector = as_map(spec.get("nodeSelector"))
    return [(("nodeSelector", key), key, value) for key, value in sorted(selector.items())]


def _unmet(subject: Subject, expression: Object, among: Candidates, is_alone: bool) -> str:
    key, given = as_text(expression.get("key")), [brief(each) for each in as_list(expression.get("values"))]
    operator, others = expression.get("operator"), _values(subject, key, among)
    if operator == "In" and len(given) == 1:
        wanted = f"{brief(key)}={given[0]}"
    else:
        wanted = f"{brief(key)} {brief(operator)} {some_of(given)}".rstrip()
    nodes = "no node" if is_alone else "no node that meets its other selectors"
    if others:
        near = others.nearest(given[0]) if given else None
        return f"{nodes} has the label {wanted}; they have {others.some(first=near)}"
    left_out = key if among.known.by_value(key) else None
    keys = subject.once(
        ("label keys", left_out), lambda: Names(each for each in among.known.label_keys() if each != key)
    )
    hint = keys.did_you_mean(key)
    return f"{nodes} has a label {brief(key)}{hint or '; remove it here, or add a node that has it'}"


def _values(subject: Subject, key: str, among: Candidates) -> Names:
    """A label may have a value for each node, so only the last answer about it is kept."""
    last: dict[str, tuple[Candidates, Names]] = subject.once("values of labels", dict)
    if key not in last or last[key][0] != among:
        last[key] = among, Names(among.values_of(key))
    return last[key][1]


def _by_size(role: Role, requests: Amounts, allowed: Candidates, everything: Candidates) -> Filtered:
    left, met = allowed.holding(requests), ""
    if not left.is_empty:
        return left, None
    left = allowed
    # Devices first, since they are what narrows the choice.
    for name in sorted(requests, key=lambda name: ("/" not in name, name)):
        before, left = left, left.having(name, requests[name])
        if left.is_empty:
            if allowed.having(name, requests[name]).is_empty:
                before, met = allowed, ""
            lacking = met + amount(name, requests[name])
            message = f"no node that this pod may use has {lacking}{_most(name, before, everything)}"
            return left, _fault(role, (), message)._replace(sizes=((name, requests[name]),))
        if left != before:
            met = f"{amount(name, requests[name])} and "
    return left, None


def _most(name: str, among: Candidates, everything: Candidates) -> str:
    if most := among.most(name):
        return f"; the most is {amounts.spell(name, most)}. Ask for less, or add a node"
    if lost := without_their_plugin(name, among).bit_count():
        return f", though {lost:,} {'is' if lost == 1 else 'are'} marked as having some. {PLUGIN_CURE}"
    if not everything.having(name, 1).is_empty:
        return ", though others have some. Change its selector or affinity"
    devices = [each for each in among.known.resources() if names.is_device(each)]
    if devices and names.is_device(name):
        return did_you_mean(name, devices) or f". The nodes have {some_of(devices)}"
    return did_you_mean(name, devices) or ". Add a node that has it"


def _by_taints(role: Role, spec: Object, release: Release, start: Candidates, context: Context) -> Filtered:
    if not start.has_taints:
        return start, None
    tolerations, effects = _tolerations(role, spec, release, context), _effects(spec)
    left = start.tolerated(tolerations, effects)
    if not left.is_empty:
        return left, None
    present = start.taints()
    barring = [taint for taint in present if taint.effect in effects and not tolerations.allow(taint)]
    taint = max(sorted(barring), key=present.__getitem__)
    which = "has the taint" if len(barring) == 1 else "has a taint that it does not tolerate, such as"
    message = f"every node that could hold this pod {which} {taint}. Add a toleration"
    return left, _fault(role, ("tolerations",), message)


def _tolerations(role: Role, spec: Object, release: Release, context: Context) -> Tolerations:
    written = maps_in(spec.get("tolerations"))
    return Tolerations([*written, *release.tolerations, *device_tolerations(role, context)])


def _effects(spec: Object) -> tuple[str, ...]:
    """Of the taints that count. A pod that names its node does not pass the scheduler."""
    return ("NoExecute",) if spec.get("nodeName") else ("NoSchedule", "NoExecute")


def _fault(role: Role, within: Path, message: str) -> Fault:
    return Fault(Outlook.UNLESS, role.pod_set.nearest_path("spec", *within), message)
