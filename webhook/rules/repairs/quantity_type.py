"""A CRD takes a quantity as text or as a whole number."""

from typing import Final

from webhook.faults.rules import repair
from webhook.resources import quantity
from webhook.rules.draft import PodSetDraft
from webhook.rules.repairs.values import sections_of

RULE: Final = "quantity-type"


def _needs_a_look(draft: PodSetDraft) -> bool:
    return not draft.workload.kind.takes_fractions and (draft.is_edited or not draft.pod_set.looks_plain)


@repair(RULE, when=_needs_a_look)
def quantity_type(draft: PodSetDraft) -> None:
    """Writes a fractional number as text in a custom resource, whose schema would refuse it.

    ```diff
     apiVersion: trainer.kubeflow.org/v1alpha1
     kind: TrainJob
     spec:
       trainer:
    -    resourcesPerNode: {requests: {cpu: 0.5}}
    +    resourcesPerNode: {requests: {cpu: 500m}}
    ```
    """
    for container, section, values in sections_of(draft):
        for name in sorted(name for name, value in values.items() if type(value) is float):
            size = quantity.nanos(values[name])
            if size is not None and not values[name].is_integer():
                path, text = (*container.path, section, name), str(quantity.Quantity(size))
                draft.report(RULE, path, f'the schema refuses the number {values[name]}; write "{text}"')
                draft.editor.set(path, text)
