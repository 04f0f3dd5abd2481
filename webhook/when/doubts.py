"""What could keep a pod off a node that has room, and is not modelled."""

from webhook.capacity.node_needs import sought
from webhook.capacity.subject import Subject
from webhook.fields import Object, as_int, as_map, as_text, brief, maps_in, quoted
from webhook.gang.selectors import affinity_terms, spread_terms
from webhook.gang.sizing import Role
from webhook.resources.shared_gpus import shares_in_words
from webhook.rules.placement.mounts import mounts_of
from webhook.rules.systems import schedulers_in

DEFAULT_SCHEDULER = "default-scheduler"
# Their operators give each pod a port. That of an MPIJob does not.
_ADD_PORTS = ("kubeflow.org", "trainer.kubeflow.org", "ray.io", "sparkoperator.k8s.io")


def doubt_of(subject: Subject, role: Role) -> str:
    """Empty if sizes, labels, taints and ports are all that decide."""
    workload, spec, context = subject.workload, role.pod_set.spec, subject.context
    if workload.has_unknown_placement(role.pod_set) or workload.lifecycle.exclusive_placement:
        return "its operator has a say in where its pods go"
    if any(term.required for term in affinity_terms(spec)):
        return "its pods' affinity to other pods could decide it"
    if any(term.required for term in spread_terms(spec)):
        return "its topology spread constraints could decide it"
    if spec.get("resourceClaims"):
        return "the devices behind its claims could decide it"
    is_shared = context.known.fraction_in(role.pod_set.template) or list(
        shares_in_words(role.pod_set.template)
    )
    if is_shared or sought(role.requests, context).keys() != role.requests.keys():
        return "it asks for a share of a device, or for a resource that nodes do not count"
    if spec.get("nodeName"):
        return "it names its node, and so passes no scheduler"
    return _of_its_scheduler(subject, role) or _of_its_ports(subject, role) or _of_its_volumes(subject, role)


def mistyped(spec: Object) -> str:
    """A field of a pod that its start is worked out from, and that no API server would take."""
    for key in ("activeDeadlineSeconds", "terminationGracePeriodSeconds"):
        if spec.get(key) is not None and as_int(spec[key]) is None:
            return key
    values = as_map(spec.get("nodeSelector")).values()
    return "" if all(isinstance(each, str | None) for each in values) else "nodeSelector"


def scheduler_name(subject: Subject, role: Role) -> str:
    named = as_text(role.pod_set.spec.get("schedulerName"))
    return named or subject.workload.pod_defaults.scheduler_name or DEFAULT_SCHEDULER


def _of_its_scheduler(subject: Subject, role: Role) -> str:
    gates = {as_text(gate.get("name")) for gate in maps_in(role.pod_set.spec.get("schedulingGates"))}
    if others := sorted(gates - subject.context.known.queue_gates):
        return f"the scheduling gate {quoted(others[0])} holds its pods"
    name = scheduler_name(subject, role)
    known = subject.context.scheduler_of({"schedulerName": name})
    # Where it has queues, and none of them would take these pods, it may not be installed.
    has_no_queues = known and known.pod_group_api and not schedulers_in(subject.context)[known.name].sources
    if name == DEFAULT_SCHEDULER or subject.scheduled or has_no_queues:
        return ""
    return f"what scheduler {quoted(name)} would do is not known"


def _of_its_ports(subject: Subject, role: Role) -> str:
    """Only those that a main container opens on every address are counted."""
    kind, spec = subject.workload.kind, role.pod_set.spec
    on_the_host = spec.get("hostNetwork") is True
    if on_the_host and kind.group in _ADD_PORTS and kind.kind != "MPIJob":
        return "the ports that its operator adds are host ports with hostNetwork, and could decide it"
    for key in ("containers", "initContainers"):
        for port in (port for each in maps_in(spec.get(key)) for port in maps_in(each.get("ports"))):
            is_counted = key == "containers" and port.get("hostIP") in (None, "0.0.0.0")
            if (on_the_host or port.get("hostPort")) and not is_counted:
                return "its host ports could decide it"
    return ""


def _of_its_volumes(subject: Subject, role: Role) -> str:
    is_made = any("ephemeral" in volume for volume in maps_in(role.pod_set.spec.get("volumes")))
    is_made = is_made or any(made for _, made, _ in role.pod_set.operator.claims)
    if is_made or subject.workload.at(("spec",)).get("volumeClaimTemplates"):
        return "a volume has to be made for each pod"
    for mount in mounts_of(subject, role.pod_set):
        if mount.volume is None:
            return f"claim {brief(mount.name)} has no volume that can be seen"
        if mount.volume.is_for_one_node:
            return f"claim {brief(mount.name)} serves one node at a time, and may be in use"
    return ""
