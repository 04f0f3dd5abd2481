"""Trainer's runtimes: what sizes, admits and places their pods, and none of what they run."""

from functools import partial
from typing import Any

from webhook.fields import Object, as_map, maps_in
from webhook.view.source import Source, by_name

# Rules read the annotations of these. A site's sidecars may be turned on by any, with a word like "enabled".
_DOMAINS = ("kubernetes.io", "k8s.io", "volcano.sh", "koordinator.sh", "kai.scheduler", "muster.dev")
_LONGEST_ANNOTATION, _LONGEST_SWITCH = 256, 8

# The keys to keep of a map, or of each map in a list. None keeps the value whole.
_VOLUME_SOURCE = dict.fromkeys(("claimName", "secretName", "name", "optional"))
_CONTAINER = dict.fromkeys(("name", "resources", "restartPolicy", "securityContext", "ports"))
_MOUNTS = {"volumeMounts": dict.fromkeys(("name", "mountPath"))}
_POD = {
    "containers": _CONTAINER | _MOUNTS,
    "initContainers": _CONTAINER,
    "resourceClaims": None,
    "volumes": None,
    **dict.fromkeys(("resources", "overhead", "runtimeClassName", "priorityClassName", "schedulerName")),
    **dict.fromkeys(("nodeName", "nodeSelector", "affinity", "tolerations", "activeDeadlineSeconds")),
    **dict.fromkeys(("serviceAccountName", "securityContext", "os", "schedulingGates")),
    **dict.fromkeys(("hostNetwork", "hostPID", "hostIPC", "hostUsers", "dnsPolicy", "hostAliases")),
}
_METADATA = dict.fromkeys(("labels", "annotations"))
_JOB = {
    **dict.fromkeys(("parallelism", "completions", "activeDeadlineSeconds")),
    "template": {"metadata": _METADATA, "spec": _POD},
}
_REPLICATED_JOB = {
    **dict.fromkeys(("name", "replicas", "dependsOn")),
    "template": {"metadata": _METADATA, "spec": _JOB},
}
_RUNTIME = {
    "mlPolicy": {
        "numNodes": None,
        "torch": {"numProcPerNode": None},
        "mpi": {"runLauncherAsNode": None},
        **{framework: {} for framework in ("flux", "jax", "xgboost")},
    },
    "podGroupPolicy": {"volcano": {}, "coscheduling": {}},
    "template": {"metadata": _METADATA, "spec": {"startupPolicy": None, "replicatedJobs": _REPLICATED_JOB}},
}


def _keep(runtime: Object) -> Object:
    return {"mlPolicy": None, "template": None} | as_map(_trimmed(runtime.get("spec"), _RUNTIME))


def _trim(runtime: Object) -> Object:
    return runtime | {"spec": _trimmed(runtime.get("spec"), _RUNTIME)}


def _trimmed(value: Any, keys: Object | None) -> Any:
    if keys is None:
        return value
    if isinstance(value, list):
        return [_trimmed(item, keys) for item in maps_in(value)]
    if not isinstance(value, dict):
        return None
    kept = {key: _trimmed(value[key], inner) for key, inner in keys.items() if key in value}
    if "volumes" in kept:
        kept["volumes"] = [_volume(each) for each in maps_in(kept["volumes"])]
    if annotations := as_map(kept.get("annotations")):
        kept["annotations"] = {
            key: text if _is_read(key, str(text)) else "" for key, text in annotations.items()
        }
    return kept


def _volume(volume: Object) -> Object:
    """Its type and what it refers to. The rest may hold credentials."""
    return {key: value if key == "name" else _trimmed(value, _VOLUME_SOURCE) for key, value in volume.items()}


def _is_read(key: str, text: str) -> bool:
    """Another annotation may hold a script or a credential."""
    is_known = key.rpartition("/")[0].endswith(_DOMAINS) or key == "pod-group-name"
    return len(text) <= (_LONGEST_ANNOTATION if is_known else _LONGEST_SWITCH)


_source = partial(
    Source,
    "trainer.kubeflow.org",
    ("v1alpha1",),
    keep=_keep,
    fields=("spec",),
    trim=_trim,
    has_short_name=True,
)
TRAINING_RUNTIMES = _source("TrainingRuntime", "trainingruntimes", build=dict, namespaced=True)
CLUSTER_TRAINING_RUNTIMES = _source("ClusterTrainingRuntime", "clustertrainingruntimes", build=by_name)
