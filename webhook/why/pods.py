"""A live pod, reduced to what tells why it waits and what it holds. A cluster has tens of thousands."""

import re
from sys import intern
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_map, as_text, controller_of, get, labels_of, maps_in
from webhook.resources import amounts, pod
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view.interning import interned

# Labels that name the workload, where a pod's controller is only a part of it.
_WORKLOAD_LABELS = {
    "jobset.sigs.k8s.io/jobset-name": "JobSet",
    "leaderworkerset.sigs.k8s.io/name": "LeaderWorkerSet",
}
_ANTI_AFFINITY = "affinity", "podAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution"
_INDEX = "batch.kubernetes.io/job-completion-index"
# How people keep a pod up, to work in it by hand.
_IDLING = re.compile(r"(?<!\|\| )(sleep inf(inity)?|tail -f /dev/null)[\s;]*$")
# A host port stands among a pod's requests, as a resource of which each node has one.
HOST_PORT = "host port "


class Owner(NamedTuple):
    api_version: str
    kind: str
    name: str
    uid: str


class Pod(NamedTuple):
    namespace: str
    name: str
    uid: str
    owner: Owner | None
    # Its workload, as a kind and a name, as far as the pod itself shows that.
    workload: tuple[str, str]
    # In an Indexed Job.
    job_index: str
    created: str
    # When the last of its running containers started.
    started: str
    # The end of its grace period, if it is being deleted.
    gone_by: str
    node: str
    phase: str
    # Each container is ready, or has done its work.
    is_up: bool
    # Its containers are restarted whatever they do, or only idle.
    is_endless: bool
    # Seconds. Its `activeDeadlineSeconds`, the time from which that counts, and its grace period.
    deadline: int
    admitted: str
    grace: int
    priority: int
    node_selector: tuple[tuple[str, str], ...]
    # The terms of its required anti-affinity, which keep other pods away too.
    repels: tuple[Object, ...]
    sizes: tuple[tuple[str, int], ...]
    # The whole object, unless it has succeeded or is plainly well.
    object: Object | None

    @property
    def requests(self) -> Amounts:
        return dict(self.sizes)

    @property
    def has_ended(self) -> bool:
        return self.phase in ("Succeeded", "Failed")

    @property
    def is_leaving(self) -> bool:
        return bool(self.gone_by)

    @property
    def title(self) -> tuple[str, str, str]:
        """Its workload's kind, namespace and name."""
        return self.workload[0], self.namespace, self.workload[1]

    @property
    def place(self) -> tuple[Owner | None, str]:
        """It is the same for a pod and for the one that replaces it."""
        has_random_names = self.owner is not None and self.owner.kind in ("Job", "ReplicaSet")
        return self.owner, self.job_index if has_random_names else self.name

    @property
    def spec(self) -> Object:
        return as_map((self.object or {}).get("spec"))

    @property
    def status(self) -> Object:
        return as_map((self.object or {}).get("status"))

    def takes(self, resource: str) -> int:
        return ONE if resource == "pods" else self.requests.get(resource, 0)

    def group(self, key: str) -> str:
        obj = self.object or {}
        return as_text(annotations_of(obj).get(key) or labels_of(obj).get(key))

    def container(self, name: str | None) -> Object:
        containers = maps_in(self.spec.get("containers")) + maps_in(self.spec.get("initContainers"))
        return next((each for each in containers if each.get("name") == name), {})


def owner_in(reference: Object) -> Owner:
    return Owner(*(intern(as_text(reference.get(key))) for key in ("apiVersion", "kind", "name", "uid")))


def owner_of(obj: Object) -> Owner | None:
    """Its controller, else its first owner: queues and schedulers do not always mark one."""
    owners = maps_in(as_map(obj.get("metadata")).get("ownerReferences"))
    return owner_in(controller_of(obj) or owners[0]) if owners else None


def as_owner(obj: Object) -> Owner:
    return owner_in(obj["metadata"] | {"apiVersion": obj["apiVersion"], "kind": obj["kind"]})


def read_pod(obj: Object) -> Pod:
    metadata, spec, status = obj["metadata"], as_map(obj.get("spec")), as_map(obj.get("status"))
    phase, controller, labels = as_text(status.get("phase")), controller_of(obj), labels_of(obj)
    owner = owner_in(controller) if controller else None
    containers, statuses = maps_in(spec.get("containers")), container_statuses(status)
    is_ready = not any(c.get("type") == "Ready" and c.get("status") != "True" for c in _conditions(status))
    is_plain = phase == "Running" and is_ready and all(map(_is_plainly_well, statuses))
    metadata.pop("managedFields", None)
    return Pod(
        intern(metadata["namespace"]),
        metadata["name"],
        metadata["uid"],
        owner,
        _workload(metadata["name"], labels, owner),
        labels.get(_INDEX, ""),
        as_text(metadata.get("creationTimestamp")),
        max([as_text(get(each, ("state", "running", "startedAt"))) for each in statuses], default=""),
        as_text(metadata.get("deletionTimestamp")),
        intern(as_text(spec.get("nodeName"))),
        intern(phase),
        is_plain or (phase == "Running" and _is_up(spec, status, is_ready)),
        spec.get("restartPolicy") == "Always" or any(map(_idles, containers)),
        spec.get("activeDeadlineSeconds") or 0,
        as_text(status.get("startTime")) if "activeDeadlineSeconds" in spec else "",
        spec.get("terminationGracePeriodSeconds", 30),
        spec.get("priority") or 0,
        interned(tuple(as_map(spec.get("nodeSelector")).items())),
        tuple(maps_in(get(spec, _ANTI_AFFINITY))) if "affinity" in spec else (),
        interned(_sizes(spec, containers)),
        None if is_plain or phase == "Succeeded" else obj,
    )


def container_statuses(status: Object) -> list[Object]:
    return maps_in(status.get("initContainerStatuses")) + maps_in(status.get("containerStatuses"))


def is_done(container_status: Object) -> bool:
    return bool(get(container_status, ("state", "terminated", "exitCode")) == 0)


def _conditions(status: Object) -> list[Object]:
    return maps_in(status.get("conditions"))


def _is_plainly_well(status: Object) -> bool:
    """An init container that has done its work counts as ready."""
    return status.get("ready") is True and status.get("restartCount", 0) < 2


def _is_up(spec: Object, status: Object, is_ready: bool) -> bool:
    """A pod is no longer Ready once one of its containers has finished, though the others work on."""
    main = maps_in(status.get("containerStatuses"))
    done = [each for each in main if is_done(each) and spec.get("restartPolicy") != "Always"]
    if main and len(done) == len(main):
        return True
    others = [each for each in container_statuses(status) if each not in done]
    return (is_ready or bool(done)) and all(each.get("ready") for each in others)


def _idles(container: Object) -> bool:
    words = container.get("args") or container.get("command")
    return bool(
        words and _IDLING.search(" ".join([*(container.get("command") or [])[-1:], *words[-3:]])[-40:])
    )


def _sizes(spec: Object, containers: list[Object]) -> tuple[tuple[str, int], ...]:
    around = pod.Surroundings({}, {}, amounts.read(spec.get("overhead")), honours_pod_level=True)
    sizes = pod.requests(spec, around)
    for port in [port for each in containers for port in each.get("ports") or []]:
        if port.get("hostPort") and port.get("hostIP") in (None, "0.0.0.0"):
            sizes = sizes | {f"{HOST_PORT}{port['hostPort']}/{port.get('protocol', 'TCP')}": ONE}
    return tuple(sizes.items())


def _workload(name: str, labels: Object, owner: Owner | None) -> tuple[str, str]:
    for label, kind in _WORKLOAD_LABELS.items():
        if label in labels:
            return kind, labels[label]
    if owner is None:
        return "Pod", name
    for kind, label in (("Deployment", "pod-template-hash"), ("Rollout", "rollouts-pod-template-hash")):
        if owner.kind == "ReplicaSet" and label in labels:
            return kind, owner.name.removesuffix(f"-{labels[label]}")
    return owner.kind, owner.name
