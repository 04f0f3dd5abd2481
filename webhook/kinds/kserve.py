"""InferenceService. Each part has a pod spec inline, and the predictor's is laid over a serving runtime."""

from collections.abc import Iterator

from webhook.fields import Object, Path, annotations_of, as_int, as_map, as_text, brief, get, maps_in
from webhook.kinds.derived_name import DerivedName, Form
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.kserve_runtimes import Spread, runtime_for, spread_over_ray
from webhook.kinds.layers import add_as_made, as_written, mismatches, only, overlaid, with_resources
from webhook.kinds.pod_set import UNBOUNDED, PodSet
from webhook.kinds.reader import Reader
from webhook.kinds.workload import Flaw, Reference, Workload
from webhook.resources import amounts, names, pod
from webhook.resources.quantity import ONE
from webhook.view.serving_runtimes import BACKEND, CLUSTER_SERVING_RUNTIMES, POD_FIELDS, SERVING_RUNTIMES

_PARTS = ("predictor", "transformer", "explainer")
# KServe turns one of the others into `model`, over whatever is there. `art` is an explainer's.
_MODELS = (
    *("sklearn", "xgboost", "tensorflow", "pytorch", "triton", "onnx", "huggingface", "pmml", "lightgbm"),
    *("paddle", "art", "model"),
)
_MODE = "serving.kserve.io/deploymentMode"
_MAIN, _WORKER = "kserve-container", "worker-container"


def _service(reader: Reader) -> None:
    workload = reader.workload
    workload.lifecycle.has_own_gang = workload.has_role_minimums = True
    notes = annotations_of(reader.at(reader.path))
    is_on_a_mesh = notes.get(_MODE) == "ModelMesh"
    workload.lifecycle.makes_pods_here = not is_on_a_mesh and not is_stopped(reader)
    for name in _PARTS:
        if reader.at(path := (*reader.path, "spec", name)):
            _part(reader, name, path)
    if reader.at((*reader.path, "spec")).get("canary"):
        workload.unread.append("its canaries")


def is_stopped(reader: Reader) -> bool:
    return as_text(annotations_of(reader.at(reader.path)).get("serving.kserve.io/stop")).lower() == "true"


def _part(reader: Reader, name: str, path: Path) -> None:
    fields = reader.at(path)
    key = next((key for key in _MODELS if isinstance(fields.get(key), dict)), "")
    model, spans_nodes = as_map(fields.get(key)), isinstance(fields.get("workerSpec"), dict)
    model_format = as_text(get(model, ("modelFormat", "name"))) if key == "model" else key
    has_runtime = bool(key) and name == "predictor"
    runtime: Object | None = {}
    if has_runtime:
        runtime = runtime_for(model, model_format, spans_nodes, reader.context)
        if runtime is None:
            unread = _note_unknown_runtime(reader, (*path, key), model_format)
    # The predictor's model has only what its runtime gives it.
    defaults = {} if has_runtime else reader.context.settings.kserve_defaults
    if model_format == "huggingface" and not (spans_nodes or model.get("command")):
        model = model | {"command": ["vllm", "serve"]}
    first = [(model | {"name": _MAIN}, (*path, key))] if key else []
    head = _pods(reader, name, path, first, runtime, defaults)
    if has_runtime and runtime is not None:
        reader.workload.flaws += _above_the_defaults(reader, head.spec["containers"][0], (*path, key))
    # One replica is enough to serve, and one is made at first even with a minimum of 0.
    head.count, head.membership.minimum = max(reader.count(fields, path, "minReplicas", 1), 1), 1
    head.membership.most = _most_replicas(reader, fields)
    if spans_nodes:
        of_workers = as_map(runtime.get("workerSpec")) if runtime else None
        workers = _pods(reader, "worker", (*path, "workerSpec"), [], of_workers, defaults={})
        _spread(reader, head, workers, runtime)
    elif runtime is None:
        reader.workload.unread_bases[id(head.template)] = unread


def _most_replicas(reader: Reader, fields: Object) -> int:
    """Knative takes no maximum for no limit. KServe's webhook writes the mode, unless it is Knative."""
    mode = annotations_of(reader.at(reader.path)).get(_MODE)
    is_on_knative = mode not in ("RawDeployment", "Standard", "ModelMesh") and not fields.get("workerSpec")
    return as_int(fields.get("maxReplicas")) or (UNBOUNDED if is_on_knative else 0)


def _note_unknown_runtime(reader: Reader, path: Path, model_format: str) -> str:
    workload, context = reader.workload, reader.context
    name = as_text(reader.at(path).get("runtime"))
    workload.unread.append(f"the serving runtime {brief(name) or f'for {brief(model_format)}'}")
    if name and context.view.shows_all(SERVING_RUNTIMES, context.namespace):
        workload.missing.append(Reference(CLUSTER_SERVING_RUNTIMES, name, (*path, "runtime")))
    return workload.unread[-1]


def _pods(
    reader: Reader,
    name: str,
    path: Path,
    model: list[tuple[Object, Path]],
    runtime: Object | None,
    defaults: Object,
) -> PodSet:
    """`runtime` is None if there is one that is not known. `defaults` are for the first container."""
    fields = reader.at(path)
    parts = {key: reader.entries((*path, key)) for key in ("containers", "initContainers")}
    parts["containers"][:0] = model
    written = as_written(name, path, fields, parts, {("spec",): path})
    own = [container for container, _ in parts["containers"]] or [{"name": _WORKER}]
    main = next((each for each in own if each.get("name") in (_MAIN, _WORKER)), own[0])
    written.operator.main = as_text(main.get("name"))

    stock = maps_in((runtime or {}).get("containers"))
    under = next((each for each in stock if each.get("name") in (_MAIN, _WORKER)), {})
    # The workers get only that one. The predictor gets the runtime's other containers too.
    others = {as_text(each.get("name")): each for each in stock if each is not under and name != "worker"}
    containers = []
    for index, container in enumerate(own):
        below = under if container is main else others.pop(as_text(container.get("name")), {})
        containers.append(_laid_over(below, container, {} if index else defaults))
    for (container, at), merged in zip(parts["containers"], containers, strict=False):
        reader.workload.flaws += _clashes(container, merged, (*at, "resources"))
    spec = only(runtime or {}, *POD_FIELDS) | written.spec
    spec["nodeSelector"] = as_map(get(runtime, ("nodeSelector",))) | as_map(fields.get("nodeSelector"))
    spec["containers"] = [*containers, *others.values()]
    made = add_as_made(reader, written, {"metadata": only(fields, "labels", "annotations"), "spec": spec}, 0)
    made.operator.is_open = runtime is None
    return made


def _laid_over(below: Object, own: Object, defaults: Object) -> Object:
    merged = with_resources(below | own, defaults, below.get("resources"), own.get("resources"))
    merged["volumeMounts"] = maps_in(below.get("volumeMounts")) + maps_in(own.get("volumeMounts"))
    merged["securityContext"] = overlaid(below.get("securityContext"), own.get("securityContext"))
    return merged


def _clashes(own: Object, merged: Object, path: Path) -> Iterator[Flaw]:
    """Between a figure of the author's and one that is filled in beside it."""
    requests, limits = pod.written_requests(own), pod.stated_limits(own)
    for name, request, limit in mismatches(merged):
        has_request, has_limit = name in requests, name in limits
        if has_request != has_limit:
            given, filled = ("request", "limit") if has_request else ("limit", "request")
            size = amounts.spell(name, limit if has_request else request)
            message = (
                f"KServe or the runtime fills in a {brief(name)} {filled} of {size}, with which this {given} "
                f"makes an invalid pod; write the {filled} too"
            )
            yield Flaw((*path, f"{given}s", name), message, is_certain=False)


def _above_the_defaults(reader: Reader, merged: Object, path: Path) -> Iterator[Flaw]:
    """KServe's source gives a model no defaults, but such a service has been seen to fail (kserve#3947)."""
    limits = amounts.read(reader.context.settings.kserve_defaults.get("limits"))
    stated = pod.stated_limits(merged)
    for name, size in pod.written_requests(reader.at(path)).items():
        if name not in stated and size > limits.get(name, size):
            message = (
                f"this request has no limit, and where KServe fills in its default {brief(name)} limit of "
                f"{amounts.spell(name, limits[name])} the pod is invalid; write the limit too"
            )
            yield Flaw((*path, "resources", "requests", name), message, is_certain=False)


def _spread(reader: Reader, head: PodSet, workers: PodSet, runtime: Object | None) -> None:
    """The controller, and not the manifest, decides the pods and their GPUs."""
    if runtime is None:
        return
    sizes = as_map(runtime.get("workerSpec")) | reader.at(workers.path)
    tensor = max(as_int(sizes.get("tensorParallelSize")) or 1, 1)
    pipeline = max(as_int(sizes.get("pipelineParallelSize")) or 1, 1)
    spread = Spread(pipeline, tensor, tensor)
    asked = [_gpus_requested(head), _gpus_requested(workers)]
    if get(runtime, ("annotations", BACKEND)) != "mp":
        spread = spread_over_ray(tensor * pipeline, *(sum(each.values()) for each in asked))
    for pod_set, own, gpus in zip((head, workers), asked, spread[1:], strict=True):
        figure = {next(iter(own), "nvidia.com/gpu"): gpus}
        first, *others = pod_set.spec["containers"]
        first = with_resources(first, first.get("resources"), dict.fromkeys(names.SECTIONS, figure))
        pod_set.spec["containers"] = [first, *others]
    workers.count, workers.membership.minimum = (spread.pods - 1) * head.count, spread.pods - 1
    workers.membership.most = (spread.pods - 1) * head.most
    reader.workload.strict = spread.pods > 1


def _gpus_requested(pod_set: PodSet) -> dict[str, int]:
    requests = pod.written_requests(pod_set.spec["containers"][0])
    return {name: size // ONE for name, size in requests.items() if names.is_accelerator(name)}


def _names(workload: Workload) -> Iterator[DerivedName]:
    for part in _PARTS:
        if workload.at((*workload.path, "spec", part)):
            yield DerivedName("the Service", f"-{part}", Form.LETTER_FIRST)


INFERENCE_SERVICE = Kind(
    "serving.kserve.io",
    ("v1beta1",),
    "InferenceService",
    "inferenceservices",
    _service,
    Docs(
        "Each part's `minReplicas`, with the predictor's workers",
        "One replica of each",
        "`model`, else `kserve-container`",
    ),
    is_service=True,
    keeps_figures=True,
    is_rewritten=True,
    reads=(SERVING_RUNTIMES, CLUSTER_SERVING_RUNTIMES),
    derived_names=_names,
)
