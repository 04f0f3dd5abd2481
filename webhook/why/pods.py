"""A live pod, reduced to what tells why it waits and what it holds. A cluster has tens of thousands."""

from sys import intern
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_map, as_text, controller_of, labels_of, maps_in
from webhook.resources import amounts, pod
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view.interning import interned

# Labels that name the workload, where a pod's controller is only a part of it.
_WORKLOAD_LABELS = {
    "jobset.sigs.k8s.io/jobset-name": "JobSet",
    "leaderworkerset.sigs.k8s.io/name": "LeaderWorkerSet",
}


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
    created: str
    node: str
    phase: str
    is_leaving: bool
    sizes: tuple[tuple[str, int], ...]
    # The whole object, unless it runs or has succeeded.
    object: Object | None

    @property
    def requests(self) -> Amounts:
        return dict(self.sizes)

    @property
    def has_ended(self) -> bool:
        return self.phase in ("Succeeded", "Failed")

    @property
    def is_running(self) -> bool:
        return self.phase == "Running" and self.object is None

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
    phase, controller = as_text(status.get("phase")), controller_of(obj)
    owner = owner_in(controller) if controller else None
    around = pod.Surroundings({}, {}, amounts.read(spec.get("overhead")), honours_pod_level=True)
    is_well = phase == "Succeeded" or (phase == "Running" and not _is_troubled(status))
    metadata.pop("managedFields", None)
    return Pod(
        intern(metadata["namespace"]),
        metadata["name"],
        metadata["uid"],
        owner,
        _workload(obj, owner),
        as_text(metadata.get("creationTimestamp")),
        intern(as_text(spec.get("nodeName"))),
        intern(phase),
        "deletionTimestamp" in metadata,
        interned(tuple(pod.requests(spec, around).items())),
        None if is_well else obj,
    )


def container_statuses(status: Object) -> list[Object]:
    return maps_in(status.get("initContainerStatuses")) + maps_in(status.get("containerStatuses"))


def _is_troubled(status: Object) -> bool:
    """A pod's phase is Running while one container runs, or is about to be started again."""
    states = [as_map(each.get("state")) for each in maps_in(status.get("containerStatuses"))]
    return any("waiting" in state or as_map(state.get("terminated")).get("exitCode") for state in states)


def _workload(obj: Object, owner: Owner | None) -> tuple[str, str]:
    labels = labels_of(obj)
    for label, kind in _WORKLOAD_LABELS.items():
        if label in labels:
            return kind, labels[label]
    if owner is None:
        return "Pod", obj["metadata"]["name"]
    if owner.kind == "ReplicaSet" and "pod-template-hash" in labels:
        return "Deployment", owner.name.removesuffix(f"-{labels['pod-template-hash']}")
    return owner.kind, owner.name
