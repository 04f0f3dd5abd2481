"""KServe's runtimes: what chooses one, and what it adds to a model's pods. Nothing of what they run."""

from webhook.fields import Object, annotations_of, as_map, maps_in
from webhook.view.source import Source, by_name, by_namespace

BACKEND = "multinode/executor-backend"
_OF_A_POD = ("nodeSelector", "affinity", "tolerations", "schedulerName", "resourceClaims", "hostIPC")
_CHOOSING = ("supportedModelFormats", "protocolVersions", "disabled", "multiModel")


def _pod(spec: Object) -> Object:
    containers = [
        {key: each[key] for key in ("name", "resources", "securityContext") if key in each}
        | {
            "volumeMounts": [
                {"mountPath": mount.get("mountPath")} for mount in maps_in(each.get("volumeMounts"))
            ]
        }
        for each in maps_in(spec.get("containers"))
    ]
    kept = (*_OF_A_POD, "tensorParallelSize", "pipelineParallelSize")
    return {key: spec[key] for key in kept if key in spec} | {"containers": containers}


def _trim(runtime: Object) -> Object:
    spec, metadata = as_map(runtime.get("spec")), as_map(runtime.get("metadata"))
    kept = _pod(spec) | {key: spec[key] for key in _CHOOSING if key in spec}
    if spec.get("workerSpec") is not None:
        kept["workerSpec"] = _pod(as_map(spec["workerSpec"]))
    notes = annotations_of(runtime) | as_map(spec.get("annotations"))
    kept["annotations"] = {BACKEND: notes[BACKEND]} if BACKEND in notes else {}
    return runtime | {
        "metadata": {key: metadata[key] for key in metadata if key != "annotations"},
        "spec": kept,
    }


def _keep(runtime: Object) -> Object:
    return as_map(_trim(runtime)["spec"])


SERVING_RUNTIMES = Source(
    "serving.kserve.io",
    ("v1alpha1",),
    "ServingRuntime",
    "servingruntimes",
    keep=_keep,
    build=by_namespace,
    fields=("metadata.annotations", "spec"),
    trim=_trim,
    namespaced=True,
)
CLUSTER_SERVING_RUNTIMES = Source(
    "serving.kserve.io",
    ("v1alpha1",),
    "ClusterServingRuntime",
    "clusterservingruntimes",
    keep=_keep,
    build=by_name,
    fields=("metadata.annotations", "spec"),
    trim=_trim,
)
