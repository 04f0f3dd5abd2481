"""KServe's LLMInferenceService, whose bare pod specs are laid over presets that are not in view."""

from webhook.fields import Path, as_int, as_map, dotted, get
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.kserve import is_stopped
from webhook.kinds.layers import only
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader

_PRESETS = "what its LLMInferenceServiceConfigs add"


def _service(reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, "spec")
    workload.lifecycle.has_own_gang = workload.has_role_minimums = True
    workload.lifecycle.makes_pods_here = not is_stopped(reader)
    if reader.at(at).get("baseRefs") or not (reader.at((*at, "template")) or reader.at((*at, "worker"))):
        workload.unread.append(_PRESETS)
    _groups(reader, at, "")
    _groups(reader, (*at, "prefill"), "prefill ")
    # A config may also say how many there are.
    if _PRESETS in workload.unread and "replicas" in reader.at(at):
        workload.unread_bases = {id(pod_set.template): _PRESETS for pod_set in workload.pod_sets}


def _groups(reader: Reader, at: Path, prefix: str) -> None:
    fields = reader.at(at)
    replicas, size = reader.count(fields, at, "replicas", 1), 1
    has_leader = isinstance(fields.get("template"), dict)
    if isinstance(fields.get("worker"), dict):
        size = _size(reader, (*at, "parallelism"))
        reader.workload.strict |= size > 1
    metadata = only(fields, "labels", "annotations")
    origins: dict[Path, Path] = {("metadata", key): (*at, key) for key in metadata}
    for key, name, each in (("template", "main", 1), ("worker", "worker", size - has_leader)):
        if isinstance(fields.get(key), dict):
            template, written = {"metadata": metadata, "spec": fields[key]}, origins | {("spec",): (*at, key)}
            pod_set = PodSet(prefix + name, (*at, key), template, each * replicas, origins=written)
            pod_set.membership.minimum, pod_set.operator.main = each, "main"
            pod_set.membership.most = each * (as_int(get(fields, ("scaling", "maxReplicas"))) or 0)
            pod_set.operator.is_open = pod_set.operator.adds_main = True
            pod_set.places.wrong_places = ((*at, "resources"),) if key == "template" else ()
            reader.workload.pod_sets.append(pod_set)


def _size(reader: Reader, path: Path) -> int:
    """Of one group. Tensor parallelism stays within a pod."""
    given = {key: max(as_int(value) or 1, 1) for key, value in as_map(reader.at(path)).items()}
    if "data" in given or "dataLocal" in given:
        return max(given.get("data", 1) // given.get("dataLocal", 1), 1)
    if "pipeline" not in given:
        reader.workload.unread.append(dotted(path))
    return given.get("pipeline", 1)


LLM_INFERENCE_SERVICE = Kind(
    "serving.kserve.io",
    ("v1alpha2", "v1alpha1"),
    "LLMInferenceService",
    "llminferenceservices",
    _service,
    Docs(
        "`replicas` groups, as `parallelism` sizes them, and the same for `prefill`",
        "One group of each",
        "`main`",
    ),
    is_service=True,
    keeps_figures=True,
)
