"""Kubernetes hands out devices whole."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import brief
from webhook.resources import names, quantity
from webhook.resources.quantity import ONE
from webhook.rules.spec.blocks import blocks_of, may_have_faulty_values


@check("fractional-device", Gate.SPEC, denies_services=True, when=may_have_faulty_values)
def fractional_device(subject: Subject) -> Iterator[Fault]:
    """Denies part of a device. To share a GPU, use MIG or time-slicing.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
    -      resources: {limits: {nvidia.com/gpu: "0.5"}}
    +      resources: {limits: {nvidia.com/mig-3g.20gb: 1}}
    ```
    """
    for block in blocks_of(subject):
        for section, name, value in block.values():
            size = quantity.nanos(value) or 0
            if size > 0 and size % ONE and names.is_device(name) and names.is_valid(name):
                problem = f"{brief(value)} is part of a device, which Kubernetes cannot hand out"
                cure = "Ask for a whole number; to share a GPU, use MIG or time-slicing"
                yield block.fault(Outlook.NEVER, (section, name), f"{problem}. {cure}")
