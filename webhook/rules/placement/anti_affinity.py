"""Pods of which no two can share a node: by a host port, or by required anti-affinity."""

from collections import defaultdict
from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.fields import Object, as_int, as_text, brief, labels_of, maps_in, name_of
from webhook.gang.selectors import affinity_terms
from webhook.gang.sizing import Role
from webhook.kinds.kind import Family
from webhook.resources.pod import is_sidecar

BY_ANTI_AFFINITY = "their anti-affinity"
_HOSTNAME = "kubernetes.io/hostname"
# The labels in which a controller gives each pod the workload's name.
_NAME_LABELS: dict[Family | None, tuple[str, ...]] = {
    Family.JOB: ("job-name", "batch.kubernetes.io/job-name"),
    Family.JOBSET: ("jobset.sigs.k8s.io/jobset-name",),
    Family.KUBEFLOW: ("training.kubeflow.org/job-name",),
}
# These can turn a term away from the pod's own namespace, or its own like.
_REDIRECTING = ("namespaces", "namespaceSelector", "matchLabelKeys", "mismatchLabelKeys")
# An object may have hundreds, and each is compared with every role.
_MOST_TERMS = 16


def kept_apart(subject: Subject, roles: list[Role]) -> dict[str, list[Role]]:
    """By what keeps them so, the roles among whose pods each needs a node to itself."""
    found: dict[str, list[Role]] = defaultdict(list)
    by_term: dict[str, list[Role]] = defaultdict(list)
    for role in roles:
        for port in sorted(set(_host_ports(role.pod_set.spec))):
            found[f"host port {port}"].append(role)
        for selector in sorted(set(_repelling(subject, role))):
            by_term[selector].append(role)
    if by_term:
        found[BY_ANTI_AFFINITY] = max(by_term.values(), key=lambda same: sum(role.pods for role in same))
    return found


def _host_ports(spec: Object) -> Iterator[str]:
    sidecars = [each for each in maps_in(spec.get("initContainers")) if is_sidecar(each)]
    for container in maps_in(spec.get("containers")) + sidecars:
        for port in maps_in(container.get("ports")):
            number = as_int(port.get("hostPort"))
            if spec.get("hostNetwork") is True:
                number = number or as_int(port.get("containerPort"))
            if number and port.get("hostIP") in (None, "", "0.0.0.0"):
                protocol = as_text(port.get("protocol")) or "TCP"
                yield str(number) if protocol == "TCP" else f"{number}/{brief(protocol)}"


def _repelling(subject: Subject, role: Role) -> Iterator[str]:
    """The selectors of its terms that select its own pods, as text."""
    labels = labels_of(role.pod_set.template) | role.pod_set.operator.labels
    if not subject.workload.kind.is_template and (name := name_of(subject.workload.root)):
        labels = dict.fromkeys(_NAME_LABELS.get(subject.workload.kind.family, ()), name) | labels
    terms = [each for each in affinity_terms(role.pod_set.spec) if each.required and not each.attracts]
    for each in terms[:_MOST_TERMS]:
        is_plain = not any(map(each.term.get, _REDIRECTING))
        # A label that its controller adds, and that we do not know, could exempt the pod.
        is_known = each.keys <= labels.keys()
        if each.term.get("topologyKey") == _HOSTNAME and is_plain and is_known and each.selects(labels):
            yield str(each.term.get("labelSelector"))
