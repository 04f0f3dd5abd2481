"""Memory that was written with the wrong unit, or with none."""

import re
from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import Object, as_map, as_text, brief, get
from webhook.kinds.launchers.chores import is_chore
from webhook.kinds.launchers.entrypoints import written_words
from webhook.kinds.launchers.script import statements_in
from webhook.kinds.launchers.shell import script_of
from webhook.resources import quantity
from webhook.resources.quantity import MILLI, ONE
from webhook.resources.soundness import SMALLEST_MEMORY, starved_devices
from webhook.rules.spec.blocks import Block, blocks_of, may_have_faulty_values

# These hold a device without using it, as tests and placeholders do.
_IDLE_IMAGE = re.compile(r"pause|busybox|alpine|agnhost|sleep|nginx|device-plugin|exporter")
_LEADING_NUMBER = re.compile(r"\d+(?=Mi?$)")


@check("tiny-memory", Gate.SPEC, denies_services=True, when=may_have_faulty_values)
def tiny_memory(subject: Subject) -> Iterator[Fault]:
    """Denies a memory limit above 0 and under 1Mi, and warns of such a request. The size counts, not the
    suffix: `1.1Gi` reaches a webhook as `1181116006400m`, and is fine.

    It warns of a limit under 128Mi for each of the container's GPUs, TPUs or Neuron devices, unless the
    container only holds them: all that it runs is of the like of `sleep`, `echo` and `nvidia-smi`.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
    -      resources: {limits: {memory: 512m}}
    +      resources: {limits: {memory: 512Mi}}
    ```
    """
    for block in blocks_of(subject):
        for section, name, value in block.values():
            size = quantity.nanos(value) or 0
            if name == "memory" and 0 < size < SMALLEST_MEMORY:
                digits = size // ONE if size % ONE == 0 else -(-size // MILLI)
                problem = f"memory {brief(value)} is less than 1Mi (m is a thousandth of a byte)"
                unit = "Gi" if starved_devices(_limits(block) | {name: f"{digits}Mi"}) else "Mi"
                # A container can use more than it requests.
                outlook = Outlook.NEVER if section == "limits" else Outlook.UNLESS
                yield block.fault(outlook, (section, name), f"{problem}; did you mean {digits}{unit}?")
        yield from _too_little_for_devices(block)


def _too_little_for_devices(block: Block) -> Iterator[Fault]:
    limits = _limits(block)
    devices = starved_devices(limits)
    if devices and (quantity.nanos(limits["memory"]) or 0) >= SMALLEST_MEMORY and not _only_holds(block):
        memory, what = brief(limits["memory"]), "a device" if devices == 1 else f"{devices} devices"
        number = _LEADING_NUMBER.match(memory)
        cure = f"did you mean {number[0]}Gi?" if number else "raise it"
        problem = (
            f"memory {memory} is too little for a program that uses {what}, which is killed as it starts"
        )
        yield block.fault(Outlook.UNLESS, ("limits", "memory"), f"{problem}; {cure}")


def _limits(block: Block) -> Object:
    return as_map(get(block.resources, ("limits",)))


def _only_holds(block: Block) -> bool:
    fields = as_map(block.fields)
    words = written_words(fields)
    is_idle = words and all(is_chore(each.text) for each in statements_in(script_of(words)))
    return bool(is_idle or _IDLE_IMAGE.search(as_text(fields.get("image"))))
