"""What a snapshot keeps of all that runs and waits. Any text may be a password, so each is kept by name."""

import re
from typing import Any

from webhook import annotations
from webhook.catalog import SCHEDULERS, WITNESSES
from webhook.catalog.snapshot import USAGE_MARK, trimmed
from webhook.fields import Object, annotations_of, as_map, maps_in, only
from webhook.kinds.launchers.reading import launches_of
from webhook.view.nodes import NODES
from webhook.view.source import Source
from webhook.why.evidence import QUOTAS, Listing
from webhook.why.pods import read_pod

PODS = Listing(("v1",), "pods")
_OF_WITNESSES = [
    *(listing for witness in WITNESSES for listing in witness.listings),
    *(witness.pod_groups.listing for witness in WITNESSES if witness.pod_groups),
]

_WHOLE = re.compile(
    "resources|overhead|labels|ownerReferences|conditions|nodeSelector|affinity|tolerations|schedulingGates"
    "|topologySpreadConstraints|resourceClaims|persistentVolumeClaim|(run|scheduling)Policy|deletionStrategy"
)
_TEXTS = re.compile(
    r"apiVersion|kind|name|namespace|uid|type|phase|state|status|reason|queue|protocol|hostIP|completionMode"
    r"|(node|nominatedNode|scheduler|priorityClass|runtimeClass)Name|memory(Overhead)?|core(Request|Limit)"
    r"|job(Deployment)?Status|submissionMode|[a-z]\w*(Policy|Time|Timestamp|edAt)"
)
_UNREAD = {"managedFields", "env", "envFrom", "envVars", "sparkConf", "parameters", "imagePullSecrets"}
_UNREAD |= {"securityContext", "volumeMounts", "lifecycle", "lastProbeTime", "httpHeaders"}
# Most pods are plainly well, and these would be half of each.
_UNREAD_IF_WELL = _UNREAD | {"tolerations", "volumes", "startupProbe", "livenessProbe", "readinessProbe"}
_MARKS = [re.escape(mark) for witness in WITNESSES for mark in witness.marks]
_OF_QUEUES = re.compile("|".join([*_MARKS, r"scheduling\.(x-)?k8s\.io/", "^gpu-"]))
_ANNOTATIONS = {*annotations.INPUTS, annotations.WIRED, *(each.group_key for each in SCHEDULERS)}
# They show that the pods of a Job wait for each other.
_VARIABLES = ("WORLD_SIZE", "MASTER_ADDR", "JAX_COORDINATOR_ADDRESS", "TF_CONFIG")


def name_of_listing(listing: Listing) -> str:
    """As a source of the same objects is called."""
    return ".".join([listing.resource, *listing.api_versions[0].split("/")[:-1]])


LISTINGS = {name_of_listing(each): each for each in (PODS, QUOTAS, *_OF_WITNESSES)}


def trimmed_with_usage(source: Source[Any], obj: Object) -> Object:
    kept, status = trimmed(source, obj), as_map(obj.get("status"))
    if source is NODES:
        keys = ("type", "status", "lastTransitionTime")
        conditions = [only(each, keys) for each in maps_in(status.get("conditions"))]
        return kept | {"status": kept.get("status", {}) | {"conditions": conditions}}
    if source.name in LISTINGS or source.kind == "Queue":
        metadata = kept["metadata"] | only(obj["metadata"], ("uid", "creationTimestamp"))
        return kept | only(obj, ("spec", "status")) | {"metadata": metadata}
    return kept


def trimmed_record(obj: Object) -> Object:
    """Of a queue or a scheduler. Only its pod sets hold anything of a user's program."""
    spec = {key: value for key, value in as_map(obj.get("spec")).items() if key != "podSets"}
    return trimmed_workload(only(obj, ("apiVersion", "kind", "metadata"))) | {
        "spec": spec,
        **only(obj, ("status",)),
    }


def trimmed_workload(obj: Object, unread: set[str] = _UNREAD) -> Object:
    kept = _kept(obj, unread)
    kept["metadata"]["annotations"] = annotations_of(kept) | {USAGE_MARK: "true"}
    return kept


def trimmed_pod(obj: Object) -> Object:
    pod = read_pod(obj)
    if pod.object is None:
        status = only(obj["status"], ("phase", "startTime"))
        for key in obj["status"].keys() & {"containerStatuses", "initContainerStatuses"}:
            status[key] = [only(e, ("name", "ready", "restartCount", "state")) for e in obj["status"][key]]
        obj = obj | {"status": status}
    kept = trimmed_workload(obj, _UNREAD if pod.object else _UNREAD_IF_WELL)
    if pod.is_endless and obj["spec"].get("restartPolicy") != "Always":
        kept["spec"]["containers"][0]["command"] = ["sleep", "infinity"]
    return kept


def _kept(obj: Object, unread: set[str]) -> Object:
    kept: Object = {}
    for key, value in obj.items():
        if key in unread:
            continue
        if _WHOLE.fullmatch(key) or isinstance(value, int | float):
            kept[key] = value
        elif key == "annotations":
            kept[key] = {k: v for k, v in as_map(value).items() if k in _ANNOTATIONS or _OF_QUEUES.search(k)}
        elif isinstance(value, dict):
            kept[key] = _kept(value, unread)
        elif items := maps_in(value):
            kept[key] = [_kept(each, unread) for each in items]
        elif isinstance(value, str) and _TEXTS.fullmatch(key):
            kept[key] = value
    return kept | _signs_of_a_gang(obj) if "image" in obj else kept


def _signs_of_a_gang(container: Object) -> Object:
    """In the place of its command line, the shortest that waits for as many nodes."""
    variables = [each for each in maps_in(container.get("env")) if each.get("name") in _VARIABLES]
    signs: Object = {"env": [only(each, ("name", "value")) for each in variables]} if variables else {}
    for launch in launches_of(container, {}):
        if launch.nodes:
            signs["command"] = ["torchrun", f"--nnodes={launch.nodes.number}"]
    return signs
