"""The pods that a workload would have, and where a scheduler would most likely put them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import heapify, heapreplace
from itertools import islice
from math import inf

from webhook.capacity.held_job import Release
from webhook.fields import Object, as_map, as_text, labels_of, maps_in
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.resources.quantity import ONE
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.when.doubts import scheduler_name
from webhook.when.time_limits import deadline_of
from webhook.why.case import Case
from webhook.why.ending import keeps_its_pods, never_ends
from webhook.why.pods import HOST_PORT, Pod, read_pod
from webhook.why.room import Room
from webhook.why.stamps import created_at


def pod_of(case: Case, role: Role, release: Release) -> Pod:
    """As the API server would store it, once its queue has let it go."""
    subject, kind = case.subject, case.subject.workload.kind
    spec, classes = dict(sizing.placement(role, subject.context)), subject.context.view[PRIORITY_CLASSES]
    named = as_text(spec.get("priorityClassName")) or subject.workload.pod_defaults.priority_class
    name = named or classes.global_default
    spec |= {
        "schedulerName": scheduler_name(subject, role),
        "priority": classes.values.get(name, 0),
        "preemptionPolicy": "Never" if name in classes.never_preempting else "PreemptLowerPriority",
        "nodeSelector": as_map(spec.get("nodeSelector")) | dict(release.labels),
        "tolerations": [*maps_in(spec.get("tolerations")), *release.tolerations],
        "containers": [_with_its_ports(each, spec) for each in maps_in(spec.get("containers"))],
        "schedulingGates": None,
    }
    spec = {key: value for key, value in spec.items() if value is not None}
    metadata = case.object["metadata"] | {"labels": labels_of(role.pod_set.template), "ownerReferences": []}
    pod = read_pod({"metadata": metadata, "spec": spec, "status": {"phase": "Pending"}})
    is_kept_up = kind.is_pod and (pod.is_endless or "restartPolicy" not in spec)
    return pod._replace(
        workload=(case.title[0], case.title[2]),
        sizes=(*role.requests.items(), *(each for each in pod.sizes if each[0].startswith(HOST_PORT))),
        is_endless=is_kept_up or never_ends(kind) or bool(keeps_its_pods(case.object)),
        deadline=pod.deadline if kind.is_pod else deadline_of(case.object),
        admitted=created_at(case.object),
    )


def _with_its_ports(container: Object, spec: Object) -> Object:
    """On the host's network each port is a host port."""
    ports = maps_in(container.get("ports"))
    if spec.get("hostNetwork") is True:
        ports = [{"hostPort": each.get("containerPort")} | each for each in ports]
    words = {
        key: list(map(str, value))
        for key in ("command", "args")
        if isinstance(value := container.get(key), list)
    }
    return container | {"ports": ports, "command": None, "args": None} | words


def selecting(pod: Pod, key: str, value: str) -> Pod:
    """With another value for a label, if it selects that label."""
    selector = pod.spec["nodeSelector"]
    return _changed(pod, nodeSelector=selector | {key: value}) if key in selector else pod


def tolerating(pod: Pod, more: list[Object]) -> Pod:
    return _changed(pod, tolerations=pod.spec["tolerations"] + more)


def _changed(pod: Pod, **spec: object) -> Pod:
    return pod._replace(object=(pod.object or {}) | {"spec": pod.spec | spec})


def copies(pod: Pod, count: int) -> list[Pod]:
    return [pod._replace(uid=f"{pod.uid}-{id(pod)}-{number}") for number in range(count)]


def spread(room: Room, placed: list[Pod], pods: list[Pod]) -> list[Pod]:
    """Each on the node that has most room for it, as kube-scheduler prefers. Some may get none."""
    nodes = [
        (-count, node)
        for node, count in zip(room.sizes, room.free_beside(placed).slots(room.needs), strict=True)
    ]
    heapify(nodes)
    found = []
    for pod in pods:
        count, node = nodes[0] if nodes else (0, "")
        found.append(pod._replace(node=node, object=None, is_up=True) if count else pod)
        if count:
            heapreplace(nodes, (count + 1, node))
    return found


def after_preempting(room: Room, placed: list[Pod], pods: list[Pod]) -> tuple[list[Pod], list[Pod]]:
    """Those pods with their nodes, and who goes for them.

    kube-scheduler takes the node whose victims have the lowest priority, and then the one with fewest.
    """
    on_node: dict[str, list[Pod]] = defaultdict(list)
    for pod in placed:
        on_node[pod.node].append(pod)
    options = [
        (node, gone) for node in room.sizes for gone in islice(_victims(room, node, on_node[node]), len(pods))
    ]
    options.sort(key=lambda each: (max((pod.priority for pod in each[1]), default=-inf), len(each[1])))
    chosen = list(zip(pods, options, strict=False))
    own = [pod._replace(node=node) for pod, (node, _) in chosen]
    return own, [pod for _, (_, gone) in chosen for pod in gone]


def _victims(room: Room, node: str, placed: list[Pod]) -> Iterator[list[Pod]]:
    """For one pod on that node, for two, and so on. Lower pods are taken off, and put back in turn."""
    spare = Counter(room.sizes[node])
    lower = [pod for pod in placed if room.preempts(pod.priority)]
    lower.sort(key=lambda pod: (-pod.priority, pod.started))
    for pod in placed:
        if not room.preempts(pod.priority):
            spare.subtract(pod.requests | {"pods": ONE})
    while all(spare[name] >= size for name, size in room.needs.items()):
        spare.subtract(room.needs)
        left, gone = spare.copy(), []
        for pod in lower:
            if all(left[name] >= pod.takes(name) for name in room.needs):
                left.subtract(pod.requests | {"pods": ONE})
            else:
                gone.append(pod)
        yield gone
