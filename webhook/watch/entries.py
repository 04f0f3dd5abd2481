"""What is kept of each object. It leaves out `resourceVersion`, so that an idle write changes nothing."""

import zlib
from functools import lru_cache
from sys import intern
from typing import Any, NamedTuple

import orjson

from webhook.annotations import LAST_APPLIED
from webhook.fields import Object, annotations_of, as_map, as_text, get, maps_in, only
from webhook.why.pods import Owner, Pod, owner_in, owner_of, read_pod
from webhook.why.stamps import condition, holds, time_of

_METADATA = (
    "name",
    "namespace",
    "uid",
    "labels",
    "ownerReferences",
    "creationTimestamp",
    "deletionTimestamp",
)
_CONTAINER = (
    "name",
    "resources",
    "ports",
    "restartPolicy",
    "startupProbe",
    "livenessProbe",
    "readinessProbe",
)
_CONTAINER_STATUS = ("name", "image", "ready", "started", "restartCount", "state", "lastState")
_POD_STATUS = ("phase", "reason", "message", "conditions", "nominatedNodeName")
_UNREAD_IN_A_SPEC = ("securityContext", "imagePullSecrets", "dnsConfig", "hostAliases", "ephemeralContainers")
# Each pod has these, and their words tell nothing.
_ROUTINE = ("Scheduled", "Pulled", "Created", "Started")
_LONGEST_MESSAGE = 1024


class Entry(NamedTuple):
    uid: str
    owner: Owner | None
    # The uids by which it is found: of all its owners, or for an event, of what it is about.
    found_by: tuple[str, ...] = ()
    pod: Pod | None = None
    # A workload, compressed: most of them run or have ended, and are not looked at again.
    packed: bytes = b""
    # A queue's record, a quota or a node.
    record: Object | None = None

    @property
    def workload(self) -> Object:
        return as_map(orjson.loads(zlib.decompress(self.packed)))


class Event(NamedTuple):
    about: Owner
    field_path: str
    type: str
    reason: str
    message: str
    component: str
    first: str
    last: str
    times: int

    def as_object(self) -> Object:
        about = {"apiVersion": self.about.api_version, "kind": self.about.kind, "name": self.about.name}
        return {
            "involvedObject": about | {"uid": self.about.uid, "fieldPath": self.field_path},
            "type": self.type,
            "reason": self.reason,
            "message": self.message,
            "reportingComponent": self.component,
            "source": {"component": self.component},
            "firstTimestamp": self.first,
            "lastTimestamp": self.last,
            "count": self.times,
        }


def of_event(obj: Object) -> Event:
    about, reason = as_map(obj.get("involvedObject")), intern(as_text(obj.get("reason")))
    return Event(
        _shared_owner(owner_in(about)),
        intern(as_text(about.get("fieldPath"))),
        intern(as_text(obj.get("type"))),
        reason,
        "" if reason in _ROUTINE else intern(as_text(obj.get("message"))[:_LONGEST_MESSAGE]),
        intern(as_text(obj.get("reportingComponent") or get(obj, ("source", "component")))),
        intern(as_text(obj.get("firstTimestamp") or obj.get("eventTime"))[:19]),
        intern(time_of(obj)),
        get(obj, ("series", "count")) or obj.get("count") or 1,
    )


def of_link(obj: Object) -> Entry:
    return Entry(obj["metadata"]["uid"], owner_of(obj))


def of_workload(obj: Object) -> Entry:
    metadata = {key: value for key, value in obj["metadata"].items() if key != "managedFields"}
    stored = obj | {"metadata": metadata | {"resourceVersion": "1"}}
    return of_link(obj)._replace(packed=zlib.compress(orjson.dumps(stored, option=orjson.OPT_SORT_KEYS), 1))


def of_record(obj: Object) -> Entry:
    references = maps_in(obj["metadata"].get("ownerReferences"))
    link = of_link(obj)._replace(found_by=tuple(as_text(each.get("uid")) for each in references))
    if holds(obj, "Finished"):
        return link
    spec = {key: value for key, value in as_map(obj.get("spec")).items() if key != "podSets"}
    # A built-in kind's items do not say what they are.
    kept = only(obj, ("apiVersion", "kind", "status")) | {"spec": spec}
    return link._replace(record=kept | {"metadata": only(obj["metadata"], _METADATA)})


def of_node(obj: Object) -> Entry:
    ready = only(condition(obj, "Ready"), ("type", "status", "lastTransitionTime"))
    spec = only(as_map(obj.get("spec")), ("taints", "unschedulable"))
    kept = {"metadata": only(obj["metadata"], ("name",)), "spec": spec, "status": {"conditions": [ready]}}
    return Entry(obj["metadata"]["uid"], None, record=kept)


def of_pod(obj: Object) -> Entry:
    pod = read_pod(obj)
    # Only the file that it was made from can show a device that it has lost.
    is_from_a_file = LAST_APPLIED in annotations_of(obj) and pod.owner is None and not pod.has_ended
    packed = of_workload(obj | {"apiVersion": "v1", "kind": "Pod"}).packed if is_from_a_file else b""
    owner = pod.owner and _shared_owner(pod.owner)
    return Entry(
        pod.uid, owner, pod=pod._replace(owner=owner, object=pod.object and _trimmed(obj)), packed=packed
    )


def _trimmed(pod: Object) -> Object:
    annotations = {key: value for key, value in annotations_of(pod).items() if len(value) < 256}
    metadata = only(pod["metadata"], _METADATA) | {"annotations": annotations}
    spec = {key: value for key, value in pod["spec"].items() if key not in _UNREAD_IN_A_SPEC}
    spec["volumes"] = [
        e for e in maps_in(spec.get("volumes")) if "persistentVolumeClaim" in e or "ephemeral" in e
    ]
    for key in {"containers", "initContainers"} & spec.keys():
        spec[key] = [only(each, _CONTAINER) for each in spec[key]]
    status = only(pod["status"], _POD_STATUS)
    for key in {"containerStatuses", "initContainerStatuses"} & pod["status"].keys():
        status[key] = [only(each, _CONTAINER_STATUS) for each in pod["status"][key]]
    return {"metadata": _with_shared_parts(metadata), "spec": _with_shared_parts(spec), "status": status}


def _with_shared_parts(obj: Object) -> Object:
    """The pods of a workload are much alike."""
    return {
        intern(key): _decoded(orjson.dumps(value)) if isinstance(value, dict | list) else value
        for key, value in obj.items()
    }


@lru_cache(maxsize=2048)
def _decoded(text: bytes) -> Any:
    return orjson.loads(text)


@lru_cache(maxsize=2048)
def _shared_owner(owner: Owner) -> Owner:
    return owner
