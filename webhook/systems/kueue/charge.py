"""What Kueue charges a queue for a workload. That is not the gang's minResources."""

from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_map, as_text, brief, maps_in
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.resources import amounts, names, pod
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.systems.kueue.config import config_in
from webhook.view.device_classes import DEVICE_CLASSES

REQUIRED_TOPOLOGY = "kueue.x-k8s.io/podset-required-topology"
PREFERRED_TOPOLOGY = "kueue.x-k8s.io/podset-preferred-topology"
_GROUP = "kueue.x-k8s.io/podset-group-name"
# Of the containers that operators add, Kueue knows only these.
_COUNTED_INJECTIONS = ("ray-autoscaler", "ray-submitter")


class Charge(NamedTuple):
    """For pods that must take the same flavors."""

    roles: list[Role]
    # With `pods`, and with the resources that are asked for at 0.
    amounts: Amounts

    @property
    def name(self) -> str:
        return " and ".join(brief(role.pod_set.name) for role in self.roles[:2])


def charges_of(workload: Workload, roles: list[Role], context: Context, lean: bool = False) -> list[Charge]:
    """`lean` takes the smaller figure wherever Kueue's releases differ, or it counts more than a pod has."""
    charges: dict[object, Charge] = {}
    for role in roles:
        if count := pods_charged(role, workload, lean):
            charge = charges.setdefault(_company(role), Charge([], {}))
            charge.roles.append(role)
            each = _as_configured(requests_charged(role, workload, lean), context)
            amounts.add_to(charge.amounts, each | {"pods": ONE}, count)
    return list(charges.values())


def pods_charged(role: Role, workload: Workload, lean: bool = False) -> int:
    count, charged = role.pod_set.count, role.pod_set.membership.charged
    if charged is None:
        return count
    return min(charged, count) if lean else charged


def _company(role: Role) -> object:
    notes = annotations_of(role.pod_set.template)
    if _GROUP in notes and (REQUIRED_TOPOLOGY in notes or PREFERRED_TOPOLOGY in notes):
        return as_text(notes[_GROUP])
    # We may have split what is one pod set to Kueue. A TrainJob's have a path in common, but no template.
    return role.pod_set.path, id(role.pod_set.template)


def is_charged_by_its_pods(workload: Workload) -> bool:
    """Then Kueue sees them after the API server has filled them in."""
    return workload.kind.is_pod or workload.kind.is_service


def requests_charged(role: Role, workload: Workload, lean: bool) -> Amounts:
    known = tuple(each for each in role.pod_set.operator.injected if each.name in _COUNTED_INJECTIONS)
    around = role.surroundings._replace(injected=() if lean else known)
    if workload.kind.has_placeholders:
        around = around._replace(default_requests={})
    spec = role.pod_set.spec
    if is_charged_by_its_pods(workload):
        return dict.fromkeys(pod.container_total(spec, {}), 0) | pod.requests(spec, around)
    found = _of_template(spec, around)
    if lean:
        for each in (spec, sizing.in_other_release(role).pod_set.spec):
            real = pod.requests(each, around)
            found = {name: min(size, real.get(name, 0)) for name, size in found.items()}
    return found


def _of_template(spec: Object, around: pod.Surroundings) -> Amounts:
    """Unlike Kubernetes, Kueue puts a default request before a limit, and a pod's limit before its parts."""
    defaults = around.default_requests
    if defaults:
        spec = spec | {
            key: [_without_limits(container, defaults) for container in maps_in(spec.get(key))]
            for key in ("containers", "initContainers")
        }
    total = pod.container_total(spec, defaults, around.injected)
    if around.honours_pod_level:
        total |= {name: size for name, size in pod.stated_requests(spec).items() if names.is_pod_level(name)}
    amounts.add_to(total, around.overhead)
    return total


def _without_limits(container: Object, dropped: Amounts) -> Object:
    resources = as_map(container.get("resources"))
    limits = {name: size for name, size in as_map(resources.get("limits")).items() if name not in dropped}
    return container | {"resources": resources | {"limits": limits}}


def _as_configured(requests: Amounts, context: Context) -> Amounts:
    counting = config_in(context.settings).counting
    if counting is None:
        return requests
    if counting.maps_device_classes:
        # What DRA serves is then charged under another name.
        by_dra = context.view[DEVICE_CLASSES].serving
        requests = {name: 0 if name in by_dra else size for name, size in requests.items()}
    return counting.charged_for(requests)
