"""What kube-scheduler reserves, and ResourceQuota counts, for one pod."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from webhook.fields import Object, as_map, maps_in
from webhook.pacing import ENTRY_BYTES, count_memory
from webhook.resources import amounts, names
from webhook.resources.amounts import Amounts

_USUAL_RESOURCES: Final = 8


class Injected(NamedTuple):
    """A container that an operator or another webhook adds after the workload is admitted."""

    name: str
    requests: Amounts
    limits: Amounts
    init: bool = False


class Surroundings(NamedTuple):
    """What the cluster adds to a pod spec."""

    default_requests: Amounts
    default_limits: Amounts
    overhead: Amounts
    injected: Sequence[Injected] = ()
    honours_pod_level: bool = False
    # From Kubernetes 1.37 a pod's own requests and limits are filled in after admission, not before it.
    defaults_pod_level_last: bool = False


def stated_requests(container: Object) -> Amounts:
    """A container's requests, with a limit standing in for each one that is missing."""
    resources = container.get("resources")
    if type(resources) is not dict:
        return {}
    return amounts.read(resources.get("limits")) | amounts.read(resources.get("requests"))


def written_requests(container: Object) -> Amounts:
    return amounts.read(as_map(container.get("resources")).get("requests"))


def stated_limits(container: Object) -> Amounts:
    return amounts.read(as_map(container.get("resources")).get("limits"))


def is_sidecar(init_container: Object) -> bool:
    return init_container.get("restartPolicy") == "Always"


def container_total(
    spec: Object, defaults: Amounts, injected: Sequence[Injected] = (), *, limits: bool = False
) -> Amounts:
    """The larger of what the running containers need together and what any step of start-up needs."""
    stated = stated_limits if limits else stated_requests
    running: Amounts = {}
    starting: Amounts = {}
    for container in maps_in(spec.get("initContainers")):
        needs = defaults | stated(container)
        if is_sidecar(container):
            amounts.add_to(running, needs)
        else:
            _start(needs, running, starting)
    later: list[Amounts] = []
    for extra in injected:
        # A site's settings need not give a container's limits, so no default is assumed for them.
        needs = dict(extra.limits) if limits else defaults | extra.limits | extra.requests
        if len(needs) > _USUAL_RESOURCES:
            count_memory(len(needs) * ENTRY_BYTES)
        if extra.init:
            _start(needs, running, starting)
        else:
            later.append(needs)
    for container in maps_in(spec.get("containers")):
        amounts.add_to(running, defaults | stated(container))
    for needs in later:
        amounts.add_to(running, needs)
    amounts.raise_to(running, starting)
    return running


def _start(needs: Amounts, sidecars: Amounts, most: Amounts) -> None:
    """What only the sidecars ask for is left out, since the running pod needs at least as much of it."""
    for name, size in needs.items():
        most[name] = max(most.get(name, 0), size + sidecars.get(name, 0))


def pod_level_requests(spec: Object, around: Surroundings | None = None) -> Amounts:
    """The pod's own requests, after the API server has filled in those that its limits imply."""
    block = as_map(spec.get("resources"))
    found = amounts.read(block.get("limits"))
    if found:
        if around and around.defaults_pod_level_last:
            asked = container_total(spec, around.default_requests, around.injected)
        else:
            asked = container_total(spec, {})
        found |= {name: size for name, size in asked.items() if not names.is_hugepages(name)}
    found |= amounts.read(block.get("requests"))
    return {name: size for name, size in found.items() if names.is_pod_level(name)}


def requests(spec: Object, around: Surroundings) -> Amounts:
    total = container_total(spec, around.default_requests, around.injected)
    if around.honours_pod_level and "resources" in spec:
        total |= pod_level_requests(spec, around)
    amounts.add_to(total, around.overhead)
    return {name: size for name, size in total.items() if size}


def limits(spec: Object, around: Surroundings) -> Amounts:
    total = container_total(spec, around.default_limits, around.injected, limits=True)
    if around.honours_pod_level:
        total |= {name: size for name, size in stated_limits(spec).items() if names.is_pod_level(name)}
    amounts.add_to(total, {name: size for name, size in around.overhead.items() if total.get(name)})
    return total
