"""YuniKorn reserves room with placeholder pods, described by task groups on every pod."""

from webhook.fields import Object, annotations_of, as_text, labels_of
from webhook.gang.schedulers.plan import Order, Plan, dns_label, everywhere
from webhook.gang.sizing import Role, placement
from webhook.records import encode
from webhook.resources import amounts

_APP_ID = "yunikorn.apache.org/app-id"
_GROUPS = "yunikorn.apache.org/task-groups"
_GROUP_NAME = "yunikorn.apache.org/task-group-name"
_PLACEMENT = ("nodeSelector", "tolerations", "affinity", "topologySpreadConstraints")
# A placeholder's name holds the application id, the group's name and a suffix, in 63 characters.
_LONGEST_NAME = 16


def plan(order: Order) -> Plan | None:
    stated = {role.pod_set.name: _application_id(role.pod_set.template) for role in order.roles}
    ids = set(stated.values()) - {""}
    if len(ids) > 1:
        return None  # The author has made several applications of it.
    application = ids.pop() if ids else order.name
    groups: dict[str, Object] = {}
    taken: set[str] = set()
    for position, role in enumerate(order.roles):
        # One empty group would void the whole list.
        if role.pods:
            name = dns_label(role.pod_set.name, _LONGEST_NAME)
            while name in taken:
                name += f"-{position}"
            taken.add(name)
            groups[role.pod_set.name] = _task_group(name, role, order)
    annotations = everywhere(order, {_GROUPS: encode(list(groups.values()))})
    for pod_set, group in groups.items():
        annotations[pod_set][_GROUP_NAME] = group["name"]
    # A label, because YuniKorn's own webhook would add one that outranks an annotation.
    labels = {pod_set: {_APP_ID: application} for pod_set, own in stated.items() if not own}
    return Plan(labels=labels, annotations=annotations, fixed=True, claims=(_GROUPS, _GROUP_NAME))


def is_placeholder(pod: Object) -> bool:
    annotations = annotations_of(pod)
    # The flag's prefix differs between releases.
    return _GROUP_NAME in annotations and any(key.endswith("/placeholder") for key in annotations)


def _task_group(name: str, role: Role, order: Order) -> Object:
    spec = placement(role, order.context)
    group = {"name": name, "minMember": role.pods, "minResource": amounts.spell_all(role.requests)}
    return group | {key: spec[key] for key in _PLACEMENT if spec.get(key)}


def _application_id(template: Object) -> str:
    labels = labels_of(template)
    return as_text(
        labels.get(_APP_ID)
        or annotations_of(template).get(_APP_ID)
        or labels.get("applicationId")
        or labels.get("spark-app-selector")
    )
