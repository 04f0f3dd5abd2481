"""`gpu` is no resource's name."""

from typing import Final

from webhook.faults.rules import repair
from webhook.fields import get
from webhook.records import Slot
from webhook.resources import quantity
from webhook.rules.draft import PodSetDraft
from webhook.rules.repairs.values import may_have_wrong_names_or_requests, sections_of

RULE: Final = "gpu-name"


def _needs_a_look(draft: PodSetDraft) -> bool:
    return draft.pod_set.places.named_device is not None or may_have_wrong_names_or_requests(draft)


@repair(RULE, when=_needs_a_look)
def gpu_name(draft: PodSetDraft) -> None:
    """Renames `gpu` to the `gpuResource` setting. If that device is there too with another count, the
    container is left for `invalid-resources` to deny. Spark's `gpu.name` is renamed too.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
    -      resources: {limits: {gpu: 1}}
    +      resources: {limits: {nvidia.com/gpu: 1}}
    ```
    """
    device, named = draft.context.settings.gpu_resource, draft.pod_set.places.named_device
    message = f'there is no resource called "gpu"; write {device}'
    # A stored object that has the name is left as it is, since a change would restart it.
    if named and draft.editor.get(named) == "gpu" and get(draft.stored_root, named) != "gpu":
        draft.editor.set(named, device)
        draft.report(RULE, named, message)
    for container, section, values in sections_of(draft):
        value, present = values.get("gpu"), values.get(device)
        if value is None:
            continue
        # A value that was moved here stays on the record of the rule that moved it.
        slot, path = Slot(container.name, section, "gpu"), (*container.path, section, "gpu")
        owner = draft.moved[slot].rule if slot in draft.moved else RULE
        agrees = present is None or quantity.same(present, value)
        if agrees or draft.gives_way(slot._replace(name=device), owner):
            draft.place(owner, container, section, device, value, path)
            draft.editor.remove(path)
            draft.moved.pop(slot, None)
            draft.report(RULE, path, message)
