"""Devices that a stored workload's file asks for in the wrong place, and that its containers do not have."""

from collections.abc import Iterator

from webhook.catalog import KNOWN
from webhook.config import Settings
from webhook.engine.stored import lost_on_record
from webhook.fields import Object, Path, as_map, brief, dotted, get, namespace_of
from webhook.kinds.context import Context
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reading import read_workload
from webhook.records import CLAIMS
from webhook.resources import names, quantity
from webhook.rules.repairs.gpu_name import RULE as GPU_NAME
from webhook.updates.evidence import claim_names, claim_sources
from webhook.updates.history import History
from webhook.updates.losses import is_removed, misplaced_in, values_in
from webhook.view import View

_GPU = "gpu"
_LOST = "it does not get the devices that its file asked for"


def lost_devices(obj: Object, settings: Settings, view: View) -> str:
    """In words. Empty if it has lost none."""
    context = Context(KNOWN, settings, view, namespace_of(obj))
    workload, history = read_workload(obj, context), History(obj, None, "", context)
    for pod_set in workload.repairable if workload else []:
        # A share of a GPU is asked for in an annotation.
        if KNOWN.fraction_in(pod_set.template):
            continue
        file, in_file = history.last_applied(pod_set)
        asked = [*_asked(pod_set, obj), *(_asked(in_file, file) if file and in_file else ())]
        removed = {_sort_of(slot.name) for slot, to in history.sent(pod_set).items() if is_removed(slot, to)}
        for name, container, path in asked:
            if _sort_of(name) not in removed | _sorts_held(pod_set, container):
                where = f"{brief(name)} is at {dotted(path)}, where no container gets it"
                return f"{_LOST}: {where}. Write it on the container, as `muster fix` does, and submit that"
    on_record = lost_on_record(obj, [], settings, view)
    return f"{_LOST}: {on_record[0]}" if on_record else ""


def _asked(pod_set: PodSet, root: Object) -> Iterator[tuple[str, str | None, Path]]:
    """Each device or claim in a wrong place, the container that it is written in if any, and that place."""
    for rule, container, entries in misplaced_in(pod_set, root):
        for each in entries:
            is_device = names.is_device(each.name) or _sort_of(each.name) == _GPU
            # A pod with a wrong name in the right place is refused, and so does not run without it.
            if is_device and quantity.nanos(each.value) and rule != GPU_NAME:
                yield each.name, container.name if container else None, each.path[:-1]
    for path in claim_sources(pod_set):
        for name in claim_names(get(root, path)):
            yield name, None, path


def _sorts_held(pod_set: PodSet, container: str | None) -> set[str]:
    """By that container, or by any."""
    return {
        _sort_of(slot.name)
        for each in pod_set.containers
        if container in (None, each.name)
        for slot, value in values_in(each.name, as_map(each.resources))
        if slot.section == CLAIMS or quantity.nanos(value)
    }


def _sort_of(name: str) -> str:
    """Any accelerator takes the place of another, however that was spelt."""
    is_gpu = names.is_accelerator(name) or name.rpartition("/")[2].lower() in ("gpu", "gpus")
    return _GPU if is_gpu else name
