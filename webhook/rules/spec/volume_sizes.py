"""The size of a volume, in a unit that Kubernetes does not know."""

from collections.abc import Iterator

from webhook.faults.fault import Fault, Outlook
from webhook.fields import Path, as_list, get, quoted
from webhook.kinds.claim_templates import TEMPLATE_KEYS, templates_of
from webhook.kinds.workload import Workload
from webhook.resources import quantity, units

_STORAGE = ("spec", "resources", "requests", "storage")
_SIZES = (("emptyDir", "sizeLimit"), ("ephemeral", "volumeClaimTemplate", *_STORAGE))


def misspelt_sizes(workload: Workload) -> Iterator[Fault]:
    for path in _paths(workload):
        value = get(workload.root, path)
        if quantity.nanos(value) is None and (meant := units.respelt("memory", value)):
            yield Fault(Outlook.NEVER, path, f"{quoted(value)} is not a quantity; write {meant}", (value,))


def _paths(workload: Workload) -> Iterator[Path]:
    for pod_set in workload.pod_sets:
        for index, volume in enumerate(as_list(pod_set.spec.get("volumes"))):
            for within in _SIZES:
                if get(volume, within) and (path := pod_set.path_of("spec", "volumes", index, *within)):
                    yield path
    if not TEMPLATE_KEYS.isdisjoint(workload.at((*workload.path, "spec"))):
        yield from ((*path, *_STORAGE) for _, path in templates_of(workload).values())
