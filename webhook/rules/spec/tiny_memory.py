"""Memory that was written with the wrong unit, or with none."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import brief
from webhook.resources import quantity
from webhook.resources.quantity import MILLI, ONE
from webhook.resources.soundness import SMALLEST_MEMORY
from webhook.rules.spec.blocks import blocks_of, may_have_faulty_values


@check("tiny-memory", Gate.SPEC, denies_services=True, when=may_have_faulty_values)
def tiny_memory(subject: Subject) -> Iterator[Fault]:
    """Denies a memory limit above 0 and under 1Mi, and warns of such a request. The size counts, not the
    suffix: `1.1Gi` reaches a webhook as `1181116006400m`, and is fine.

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
                # A container can use more than it requests.
                outlook = Outlook.NEVER if section == "limits" else Outlook.UNLESS
                yield block.fault(outlook, (section, name), f"{problem}; did you mean {digits}Mi?")
