"""YuniKorn reserves room with placeholder pods, described by task groups on every pod."""

import re

from webhook.fields import (
    Object,
    annotations_of,
    as_map,
    as_text,
    brief,
    get,
    labels_of,
    looks_unfilled,
    name_of,
    quoted,
)
from webhook.gang.plan import Order, Plan, dns_label, everywhere, out_of_reach
from webhook.gang.selectors import Term, affinity_terms, spread_terms
from webhook.gang.sizing import Role, placement
from webhook.pacing import count_work
from webhook.records import encode
from webhook.resources import amounts, pod

_APP_ID = "yunikorn.apache.org/app-id"
_GROUPS = "yunikorn.apache.org/task-groups"
_GROUP_NAME = "yunikorn.apache.org/task-group-name"
_CLAIMS = (_GROUPS, _GROUP_NAME)
_PLACEMENT = ("nodeSelector", "tolerations", "affinity", "topologySpreadConstraints")
# A placeholder's name holds the application id, the group's name and a suffix, in 63 characters.
_LONGEST_NAME = 16
_LABEL_VALUE = re.compile(r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")


def plan(order: Order) -> Plan | None:
    stated = {role.pod_set.name: _application_id(role.pod_set.template) for role in order.roles}
    ids = set(stated.values()) - {""}
    if len(ids) > 1:
        return None  # The author has made several applications of it.
    specs = [role.pod_set.spec for role in order.roles]
    terms = [term for spec in specs for term in (*affinity_terms(spec), *spread_terms(spec))]
    own_labels = _OwnLabels(order.roles if terms else [])
    about_own_pods = [term for term in terms if _is_about_own_pods(term, order, own_labels)]
    application = ids.pop() if ids else ""
    if obstacle := out_of_reach(order.workload) or _obstacle(order, about_own_pods, application):
        return Plan(obstacle=obstacle, claims=_CLAIMS)
    # NotIn and DoesNotExist would select a placeholder for lacking a label that its pod has.
    about_bare_pods = [term for term in terms if term.selects({})]
    selected = {key for term in about_own_pods + about_bare_pods for key in term.keys}
    groups: dict[str, Object] = {}
    taken: set[str] = set()
    for position, role in enumerate(order.roles):
        if has_placeholders(role):
            name = dns_label(role.pod_set.name, _LONGEST_NAME)
            while name in taken:
                name += f"-{position}"
            taken.add(name)
            groups[role.pod_set.name] = _task_group(name, role, order, selected)
    annotations = everywhere(order, {_GROUPS: encode(list(groups.values()))})
    for pod_set, group in groups.items():
        annotations[pod_set][_GROUP_NAME] = group["name"]
    # A label, because YuniKorn's own webhook would add one that outranks an annotation.
    labels = {pod_set: {_APP_ID: application or order.name} for pod_set, own in stated.items() if not own}
    return Plan(
        labels=labels,
        annotations=annotations,
        fixed=True,
        claims=_CLAIMS,
        placeholders=list(filter(has_placeholders, order.gang.roles)),
        warning=_outdated_groups(order),
    )


def has_placeholders(role: Role) -> bool:
    # One empty group would void the whole list.
    # And a queue that could hold two roles in turn refuses an application that asks for both.
    return role.pods > 0 and not role.pod_set.membership.may_follow


def is_placeholder(pod: Object) -> bool:
    annotations = annotations_of(pod)
    # The flag's prefix differs between releases.
    return _GROUP_NAME in annotations and any(key.endswith("/placeholder") for key in annotations)


class _OwnLabels:
    """The labels of each role, so arranged that a term is tried only on those that have its `matchLabels`."""

    def __init__(self, roles: list[Role]) -> None:
        self._all = [labels_of(role.pod_set.template) for role in roles]
        self._having: dict[tuple[str, str], list[Object]] = {}
        for labels in self._all:
            count_work(len(labels))
            for key, value in labels.items():
                self._having.setdefault((key, as_text(value)), []).append(labels)

    def worth_trying(self, term: Term) -> list[Object]:
        wanted = as_map(get(term.term, ("labelSelector", "matchLabels")))
        having = [self._having.get((key, value), []) for key, value in wanted.items() if type(value) is str]
        return min(having, key=len, default=self._all)


def _is_about_own_pods(term: Term, order: Order, own_labels: _OwnLabels) -> bool:
    if term.reads_controllers_labels:
        return not term.names_another_workload(name_of(order.workload.root))
    return any(map(term.selects, own_labels.worth_trying(term)))


def _obstacle(order: Order, terms: list[Term], application: str) -> str:
    will_be_filled = order.workload.kind.is_template and looks_unfilled(application)
    if application and not will_be_filled and not _LABEL_VALUE.fullmatch(application):
        return f"its application id {quoted(application)} is no valid label value, as placeholders need"
    if order.workload.lifecycle.exclusive_placement:
        return "placeholders would not keep to its exclusive topology"
    for term in terms:
        # A pod must pass these filters on a node while its placeholder is still there.
        if term.required and not term.attracts:
            cause = "their required anti-affinity or spread"
            return f"by {cause}, placeholders would keep its pods off their nodes"
        if term.required and term.reads_controllers_labels:
            return "its pod affinity needs labels that placeholders cannot have"
    return ""


def _task_group(name: str, role: Role, order: Order, selected: set[str]) -> Object:
    spec = placement(role, order.context)
    group: Object = {"name": name, "minMember": role.pods, "minResource": amounts.spell_all(role.requests)}
    # Only the labels that affinity reads. With the rest, Services would send traffic to placeholders.
    if labels := {key: value for key, value in labels_of(role.pod_set.template).items() if key in selected}:
        group["labels"] = labels
    return group | {key: spec[key] for key in _PLACEMENT if spec.get(key)}


def _outdated_groups(order: Order) -> str:
    """The task groups are on every template, so following one role's edit would change all the others."""
    before = {pod_set.name: pod_set for pod_set in order.stored.pod_sets} if order.stored else {}
    for role in order.roles:
        stored = before.get(role.pod_set.name)
        if stored is None or _GROUP_NAME not in annotations_of(stored.template):
            continue
        spec = role.pod_set.spec
        moved = any((stored.spec.get(key) or None) != (spec.get(key) or None) for key in _PLACEMENT)
        if moved or pod.requests(stored.spec, role.surroundings) != role.requests:
            return (
                f"the task groups keep the earlier size and placement of {brief(stored.name)}, so YuniKorn "
                "will keep room for those; create the workload again to change them"
            )
    return ""


def _application_id(template: Object) -> str:
    labels = labels_of(template)
    own = labels.get(_APP_ID) or annotations_of(template).get(_APP_ID)
    return as_text(own or labels.get("applicationId") or labels.get("spark-app-selector"))
