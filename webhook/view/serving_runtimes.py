"""KServe's runtimes: what chooses one, and what it adds to a model's pods. Nothing of what they run."""

from functools import partial

from webhook.fields import Object, annotations_of, as_map, maps_in
from webhook.view.source import Source, by_name, by_namespace

BACKEND = "multinode/executor-backend"
POD_FIELDS = ("nodeSelector", "affinity", "tolerations", "schedulerName", "resourceClaims", "hostIPC")
_CHOOSING = ("supportedModelFormats", "protocolVersions", "disabled", "multiModel")


def _picked(fields: Object, *keys: str) -> Object:
    return {key: fields[key] for key in keys if key in fields}


def _container(fields: Object) -> Object:
    mounts = [{"mountPath": mount.get("mountPath")} for mount in maps_in(fields.get("volumeMounts"))]
    return _picked(fields, "name", "resources", "securityContext") | {"volumeMounts": mounts}


def _pod(spec: Object) -> Object:
    kept = _picked(spec, *POD_FIELDS, "tensorParallelSize", "pipelineParallelSize")
    return kept | {"containers": list(map(_container, maps_in(spec.get("containers"))))}


def _keep(runtime: Object) -> Object:
    spec = as_map(runtime.get("spec"))
    kept = _pod(spec) | _picked(spec, *_CHOOSING)
    if spec.get("workerSpec") is not None:
        kept["workerSpec"] = _pod(as_map(spec["workerSpec"]))
    notes = annotations_of(runtime) | as_map(spec.get("annotations"))
    return kept | {"annotations": _picked(notes, BACKEND)}


def _trim(runtime: Object) -> Object:
    metadata = {key: value for key, value in as_map(runtime.get("metadata")).items() if key != "annotations"}
    return runtime | {"metadata": metadata, "spec": _keep(runtime)}


_source = partial(
    Source,
    "serving.kserve.io",
    ("v1alpha1",),
    keep=_keep,
    fields=("metadata.annotations", "spec"),
    trim=_trim,
)
SERVING_RUNTIMES = _source("ServingRuntime", "servingruntimes", build=by_namespace, namespaced=True)
CLUSTER_SERVING_RUNTIMES = _source("ClusterServingRuntime", "clusterservingruntimes", build=by_name)
