"""A queue lets a gang in by its `minResources`, and would then find no room for it."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import brief
from webhook.gang import sizing
from webhook.resources import amounts


def _states_min_resources(subject: Subject) -> bool:
    return subject.gang is not None and subject.workload.policy.min_resources_path is not None


@check("min-resources-too-low", Gate.QUEUE, warns_by_default=True, when=_states_min_resources)
def min_resources_too_low(subject: Subject) -> Iterator[Fault]:
    """Warns where the author's `minResources` is below what the members need, or leaves a resource out.

    ```diff
     apiVersion: kubeflow.org/v1
     kind: JAXJob
     spec:
    -  runPolicy: {schedulingPolicy: {minResources: {cpu: 4}}}
    +  runPolicy: {schedulingPolicy: {minResources: {cpu: 8}}}
       jaxReplicaSpecs:
         Worker:
           replicas: 2
           template: {spec: {containers: [{name: jax, resources: {requests: {cpu: 4}}}]}}
    ```
    """
    gang, path = subject.gang, subject.workload.policy.min_resources_path
    assert gang and path
    needed = sizing.total(gang.roles, late_too=False)
    short = {name: size for name, size in needed.items() if gang.min_resources.get(name, 0) < size}
    if short:
        figures = ", ".join(f"{brief(name)}: {text}" for name, text in amounts.spell_all(short).items())
        message = f"is below what the {gang.min_member} members need; write {figures}, or leave it out"
        yield Fault(Outlook.UNLESS, path, message)
