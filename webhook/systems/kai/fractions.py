"""The annotations with which a pod asks KAI for a part of a GPU."""

from collections.abc import Iterator

from webhook.faults.fault import Fault, Outlook
from webhook.fields import Object, annotations_of, brief, looks_unfilled
from webhook.gang.sizing import Role
from webhook.kinds.traits import Fraction
from webhook.resources import quantity
from webhook.resources.quantity import ONE
from webhook.resources.shared_gpus import whole_gpus

FRACTION, MEMORY, DEVICES = "gpu-fraction", "gpu-memory", "gpu-fraction-num-devices"


def fraction_in(template: Object) -> Fraction | None:
    notes = annotations_of(template)
    if FRACTION in notes:
        is_valid, part = 0 < (quantity.nanos(notes[FRACTION]) or 0) < ONE, brief(notes[FRACTION])
    elif MEMORY in notes:
        # People also write one like "80GB" as a mere description.
        is_valid, part = str(notes[MEMORY]).isdigit(), f"{brief(notes[MEMORY])} MiB"
    else:
        return None
    container = notes.get("gpu-fraction-container-name")
    return Fraction("KAI", part, fraction_devices(template), container) if is_valid else None


def fraction_devices(template: Object) -> int:
    return max((quantity.nanos(annotations_of(template).get(DEVICES)) or 0) // ONE, 1)


def fraction_faults(role: Role) -> Iterator[Fault]:
    notes = annotations_of(role.pod_set.template)
    given = [key for key in (FRACTION, MEMORY) if key in notes]
    key, cause = next(iter(given), DEVICES), ""
    size = quantity.nanos(notes.get(key)) or 0
    if key not in notes or looks_unfilled(notes[key]):
        return
    if not given:
        cause = f"without {FRACTION} or {MEMORY}. Add one"
    elif len(given) > 1:
        cause = f"beside {MEMORY}. Keep one of them"
    elif whole_gpus(role.pod_set.template):
        cause = "beside a whole GPU. Keep only the one that you mean"
    elif key == FRACTION and not 0 < size < ONE:
        cause = f"of {brief(notes[key])}. Write a number above 0 and below 1"
    elif key == MEMORY and not (str(notes[key]).isdigit() and size):
        cause = f"of {brief(notes[key])}. Write a plain number of MiB"
    if cause:
        path = role.pod_set.nearest_path("metadata", "annotations", key)
        yield Fault(Outlook.UNLESS, path, f"KAI refuses a pod with {key} {cause}", (key,))
