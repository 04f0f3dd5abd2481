"""For a kind whose pods are put together from what the author wrote and what its operator supplies."""

from collections.abc import Iterator, Mapping

from webhook.fields import Object, Path, as_list, as_map, as_text, maps_in
from webhook.kinds.pod_set import OperatorsPart, PodSet
from webhook.kinds.reader import Reader
from webhook.pacing import ENTRY_BYTES, count_memory
from webhook.resources import names, pod

# For each list of a pod spec, its containers, and where the author wrote each.
Parts = Mapping[str, list[tuple[Object, Path]]]


def as_written(name: str, path: Path, spec: Object, parts: Parts, origins: Mapping[Path, Path]) -> PodSet:
    """A pod set of no pods, on which the repairs work. `origins` has all but those of the containers."""
    found = dict(origins)
    for key, containers in parts.items():
        spec = spec | {key: [container for container, _ in containers]}
        found |= {("spec", key, index): at for index, (_, at) in enumerate(containers)}
    return PodSet(name, path, {"spec": spec}, 0, origins=found, operator=OperatorsPart(is_open=True))


def add_as_made(reader: Reader, written: PodSet, template: Object, count: int) -> PodSet:
    """Has `written` repaired, and the pods that are made of it checked."""
    made = PodSet(written.name, written.path, template, count, editable=False, origins=written.origins)
    written.name = f"{written.name}, as written"
    reader.workload.standalone.append(written)
    reader.workload.pod_sets.append(made)
    return made


def with_resources(container: Object, *layers: object) -> Object:
    """Each layer's requests and limits outrank those before it, name by name."""
    merged: Object = {}
    for layer in map(as_map, layers):
        merged |= {
            key: as_map(merged.get(key)) | value if isinstance(value, dict) else as_list(value)
            for key, value in layer.items()
            if key in ("requests", "limits", "claims")
        }
    return container | {"resources": merged}


def overlaid(below: object, above: object) -> Object:
    """A strategic merge of a securityContext or its like: two levels of maps, in which null removes a key."""
    merged = as_map(below) | as_map(above)
    count_memory(len(merged) * ENTRY_BYTES)
    for key, value in as_map(above).items():
        if isinstance(value, dict):
            merged[key] = as_map(as_map(below).get(key)) | value
            count_memory(len(merged[key]) * ENTRY_BYTES)
    return {key: value for key, value in merged.items() if value is not None}


def mismatches(container: Object) -> Iterator[tuple[str, int, int]]:
    """The name, request and limit of each pair that the API server would refuse."""
    requests, limits = pod.written_requests(container), pod.stated_limits(container)
    for name in sorted(requests.keys() & limits.keys()):
        request, limit = requests[name], limits[name]
        if request > limit or (request < limit and names.is_device(name)):
            yield name, request, limit


def by_name(*lists: object) -> dict[str, Object]:
    """Their entries. Of two with one name, the later takes the place of the earlier."""
    return {as_text(entry.get("name")): entry for each in lists for entry in maps_in(each)}


def only(fields: Object, *keys: str) -> Object:
    """Those of the keys that have a value."""
    return {key: fields[key] for key in keys if fields.get(key) not in (None, "", [], {})}
