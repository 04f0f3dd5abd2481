"""The annotations that authors write for muster."""

from collections.abc import Iterator
from typing import Any

from webhook import annotations
from webhook.capacity.subject import Subject
from webhook.config import Mode
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.findings import UNFILLED
from webhook.faults.rules import Check, check
from webhook.fields import Object, Path, annotations_of, brief, looks_unfilled, quoted
from webhook.kinds.context import Context
from webhook.kinds.reader import whole_number
from webhook.rules.per_trial import resources_per_trial
from webhook.view.namespaces import NAMESPACES

_MODES = tuple(mode.value for mode in Mode)


def mistyped_mode(namespace: str, labels: Object) -> str:
    """What is wrong with a namespace's mode label. Empty if nothing is."""
    value = labels.get(annotations.MODE_LABEL)
    if value is None or value in _MODES:
        return ""
    problem = f"namespace {quoted(namespace)} has the label {annotations.MODE_LABEL}={brief(value)}"
    return f"{problem}, which is passed over; write enforce, warn or off"


def _mistyped_mode(subject: Subject) -> str:
    namespace = subject.context.namespace
    labels = subject.context.view[NAMESPACES].get(namespace)
    return mistyped_mode(namespace, labels) if labels else ""


def _has_inputs(subject: Subject) -> bool:
    workload = subject.workload
    if workload.annotations or workload.components or _mistyped_mode(subject):
        return True
    return any(annotations.MAIN_CONTAINER in annotations_of(each.template) for each in workload.pod_sets)


@check("invalid-annotation", Gate.SPEC, denies_services=True, when=_has_inputs)
def invalid_annotation(subject: Subject) -> Iterator[Fault]:
    """Denies one of [our input annotations](annotations.md) that is malformed or names no container. It
    warns of a minimum of `"0"`, where a check is skipped without permission, where our own annotations
    find no room, where a Pod's resize leaves them behind, and where the namespace's `muster.dev/mode` is
    mistyped.

    ```diff
     apiVersion: batch/v1
     kind: Job
     metadata:
    -  annotations: {muster.dev/gang: "yes"}
    +  annotations: {muster.dev/gang: "true"}
    ```
    """
    if mistake := _mistyped_mode(subject):
        yield Fault(Outlook.UNLESS, ("metadata", "namespace"), mistake)
    for workload in (subject.workload, *subject.workload.components.values()):
        yield from _faults(subject._replace(workload=workload))


def _faults(subject: Subject) -> Iterator[Fault]:
    workload = subject.workload
    for key, (value, path) in sorted(workload.annotations.items()):
        if problem := _problem(subject, key, value):
            yield _malformed(path, value, problem, key)
    for pod_set in workload.pod_sets:
        value = annotations_of(pod_set.template).get(annotations.MAIN_CONTAINER)
        if value is None or pod_set.path == workload.path or pod_set.component in workload.components:
            continue
        at = pod_set.path_of("metadata", "annotations", annotations.MAIN_CONTAINER)
        if at and (problem := _names_none_of(value, pod_set.container_names)):
            yield _malformed(at, value, problem, pod_set.name)
    if whole_number(workload.annotation(annotations.MIN_AVAILABLE)) == 0:
        message = '"0" is passed over, since a gang has at least one pod; write 1 or more'
        yield Fault(Outlook.UNLESS, workload.annotations[annotations.MIN_AVAILABLE][1], message)
    for rule in dict.fromkeys(workload.skipped):
        if reason := _why_not_skipped(rule, subject.context):
            yield Fault(Outlook.UNLESS, workload.annotations[annotations.SKIP][1], f"{reason}; remove it")


def _why_not_skipped(rule: str, context: Context) -> str:
    if rule in context.settings.rules and rule not in context.known.rules:
        return f"{rule} is a house rule, from which only the cluster's operator can let a job off"
    if isinstance(context.known.rules.get(rule), Check) and not context.settings.allow_skipping_checks:
        return f"{rule} is a check, and this cluster does not allow skipping checks"
    return ""


def _malformed(path: Path, value: Any, problem: str, owner: str) -> Fault:
    if looks_unfilled(value):
        problem = UNFILLED
    return Fault(Outlook.NEVER, path, f"{quoted(value)} {problem}", (owner, brief(value)))


def _problem(subject: Subject, key: str, value: Any) -> str | None:
    workload, rules = subject.workload, subject.context.settings.rules
    if not isinstance(value, str):
        return "is not text; put it in quotes"
    if workload.is_placeholder(value):
        return None
    match key:
        case annotations.GANG if value not in ("true", "false"):
            return 'must be "true" or "false"'
        case annotations.MIN_AVAILABLE if whole_number(value) is None:
            return 'must be a whole number of pods, like "4"'
        case annotations.MAIN_CONTAINER if workload.pod_sets:
            containers = [name for pod_set in workload.pod_sets for name in pod_set.container_names]
            return _names_none_of(value, containers)
        case annotations.SKIP if unknown := [rule for rule in workload.skipped if rule not in rules]:
            return f"names no rule called {quoted(unknown[0])}; write rule ids, like gpu-name,device-limit"
        case annotations.RESOURCES_PER_TRIAL:
            return _trial_problem(subject, value)
    return None


def _trial_problem(subject: Subject, value: str) -> str | None:
    workload, primary = subject.workload, subject.workload.trial.container
    if resources_per_trial(value, subject.context.settings.gpu_resource) is None:
        return 'must be JSON like {"cpu": 2, "gpu": 1}, or with "requests" and "limits"'
    containers = {container.name for pod_set in workload.repairable for container in pod_set.containers}
    if primary is not None and primary not in containers:
        return f"has nowhere to go: primaryContainerName {quoted(primary)} names no container"
    return None


def _names_none_of(value: Any, containers: list[str]) -> str | None:
    if value in containers:
        return None
    return f"names no container; write one of: {brief(', '.join(dict.fromkeys(containers)))}"
