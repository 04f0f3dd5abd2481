"""Where a pod's own `resources` are too small for its containers, which the API server refuses."""

from collections.abc import Iterator

from webhook.fields import Object, Path, as_map, brief, maps_in, quoted
from webhook.resources import amounts, names, pod
from webhook.resources.pod import Surroundings


def budget_problems(spec: Object, around: Surroundings) -> Iterator[tuple[Path, str]]:
    """Each with its path within the pod's `resources`."""
    block = as_map(spec.get("resources"))
    if not (block and around.honours_pod_level):
        return
    written, limits = amounts.read(block.get("requests")), amounts.read(block.get("limits"))
    asked = pod.container_total(spec, around.default_requests)
    own = pod.pod_level_requests(spec, around._replace(injected=()))
    for name in sorted(filter(names.is_pod_level, asked)):
        total = f"the containers request {amounts.spell(name, asked[name])} {brief(name)} together"
        if name not in written and asked[name] > limits.get(name, asked[name]):
            yield ("limits", name), f"{total}, above the pod's limit {amounts.spell(name, limits[name])}"
        elif asked[name] > own.get(name, asked[name]):
            yield ("requests", name), f"{total}, above the pod's request {amounts.spell(name, own[name])}"
    for container in maps_in(spec.get("containers")):
        for name, size in sorted((around.default_limits | pod.stated_limits(container)).items()):
            if names.is_pod_level(name) and size > limits.get(name, size):
                whose = f"container {quoted(container.get('name'))}"
                figures = f"{amounts.spell(name, size)}, above the pod's {amounts.spell(name, limits[name])}"
                yield ("limits", name), f"{whose} has the {brief(name)} limit {figures}"
