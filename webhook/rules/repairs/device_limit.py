"""Kubernetes refuses a request for a device that has no limit."""

from typing import Final

from webhook.faults.rules import repair
from webhook.fields import as_map, brief
from webhook.records import Slot
from webhook.resources import names, quantity
from webhook.rules.draft import PodSetDraft
from webhook.rules.repairs.values import may_have_wrong_names_or_requests, sections_of

RULE: Final = "device-limit"


@repair(RULE, when=may_have_wrong_names_or_requests)
def device_limit(draft: PodSetDraft) -> None:
    """Copies a device's request to its missing limit.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
           resources:
             requests: {amd.com/gpu: 2}
    +        limits: {amd.com/gpu: 2}
    ```
    """
    for container, _, requests in sections_of(draft, ("requests",)):
        for name in sorted(filter(names.is_device, requests)):
            value, limit = requests[name], as_map(draft.resources(container).get("limits")).get(name)
            earlier = draft.moved.get(Slot(container.name, "limits", name))
            outdated = earlier is not None and earlier.rule == RULE and not quantity.same(limit, value)
            if value is not None and (limit is None or outdated) and draft.can_place(container, "limits"):
                path = (*container.path, "requests", name)
                draft.place(RULE, container, "limits", name, value, path)
                message = f"a device needs an equal limit; add {brief(name)}: {brief(value)} to limits"
                draft.report(RULE, path, message)
