"""Resources for each trial of an Experiment, from one annotation."""

from webhook import annotations
from webhook.faults.rules import repair
from webhook.fields import Object, Path, quoted
from webhook.kinds.pod_set import Container
from webhook.rules.draft import PodSetDraft
from webhook.rules.per_trial import resources_per_trial

RULE = "trial-resources"


def _is_annotated_trial(draft: PodSetDraft) -> bool:
    workload = draft.workload
    return workload.trial.container is not None and annotations.RESOURCES_PER_TRIAL in workload.annotations


@repair(RULE, when=_is_annotated_trial)
def trial_resources(draft: PodSetDraft) -> None:
    """Gives a Katib trial's primary containers what `muster.dev/resources-per-trial` holds.

    ```diff
     apiVersion: kubeflow.org/v1beta1
     kind: Experiment
     metadata:
       annotations: {muster.dev/resources-per-trial: '{"cpu": 2}'}
     spec:
       trialTemplate:
         primaryContainerName: main
         trialSpec:
           apiVersion: batch/v1
           kind: Job
           spec:
             template:
               spec:
                 containers:
                   - name: main
    +                resources: {limits: {cpu: "2"}, requests: {cpu: "2"}}
    ```
    """
    text, origin = draft.workload.annotations[annotations.RESOURCES_PER_TRIAL]
    primary = [each for each in draft.pod_set.containers if each.name == draft.workload.trial.container]
    if not primary or not (sections := resources_per_trial(text, draft.context.settings.gpu_resource)):
        return
    for container in primary:
        before = draft.editor.checkpoint()
        for section, values in sections.items():
            if draft.can_place(container, section):
                _place(draft, container, section, values, origin)
        if draft.editor.checkpoint() > before:
            message = f"container {quoted(container.name)} lacks what {annotations.RESOURCES_PER_TRIAL} holds"
            draft.report(RULE, container.path, message)


def _place(draft: PodSetDraft, container: Container, section: str, values: Object, origin: Path) -> None:
    device = draft.context.settings.gpu_resource
    for name, value in values.items():
        # A `gpu` of the container's own is about to become this device, and it wins.
        if name != device or draft.editor.get((*container.path, section, "gpu")) is None:
            draft.place(RULE, container, section, name, value, origin)
