"""Objects that must exist before a pod can be made."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.faults.suggestions import Suggestions
from webhook.fields import as_text, quoted
from webhook.gang.sizing import Role
from webhook.kinds.workload import Reference
from webhook.rules.proof import for_each_pod, has_pods_to_make
from webhook.view.names import SERVICE_ACCOUNTS
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.view.runtime_classes import RUNTIME_CLASSES
from webhook.view.source import Source

# Every cluster has these, whatever a file shows of it.
_BUILT_IN = {
    SERVICE_ACCOUNTS: ("default",),
    PRIORITY_CLASSES: ("system-cluster-critical", "system-node-critical"),
}


@check(
    "missing-reference",
    Gate.ADMISSION,
    stops=Stops.ALWAYS,
    warns_by_default=True,
    reads=(SERVICE_ACCOUNTS, PRIORITY_CLASSES, RUNTIME_CLASSES),
    when=has_pods_to_make,
)
def missing_reference(subject: Subject) -> Iterator[Fault]:
    """Warns of a PriorityClass, RuntimeClass, ServiceAccount or training runtime that does not exist, and
    offers a close name. It only warns, because the next document of the same apply may supply it. It speaks
    only where [absence is known](cli.md#the-cluster).

    ```diff
     apiVersion: v1
     kind: ServiceAccount
     metadata: {name: trainer}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    -  serviceAccountName: trainier
    +  serviceAccountName: trainer
       containers: [{name: main}]
    ```
    """
    hints = Suggestions()

    def absences(references: Iterable[Reference]) -> list[Fault]:
        return [fault for reference in references for fault in _absence(subject, hints, reference)]

    yield from absences(subject.workload.missing)
    yield from for_each_pod(subject, lambda role: absences(_references(subject, role)))


def _references(subject: Subject, role: Role) -> Iterator[Reference]:
    pod_set, spec = role.pod_set, role.pod_set.spec
    keys: dict[str, Source[Any]] = {
        "priorityClassName": PRIORITY_CLASSES,
        "runtimeClassName": RUNTIME_CLASSES,
    }
    if not pod_set.operator.makes_its_account:
        keys["serviceAccountName" if spec.get("serviceAccountName") else "serviceAccount"] = SERVICE_ACCOUNTS
    for key, source in keys.items():
        if name := as_text(spec.get(key)):
            yield Reference(source, name, pod_set.nearest_path("spec", key))
    if not spec.get("priorityClassName") and (name := subject.workload.pod_defaults.priority_class):
        yield Reference(PRIORITY_CLASSES, name, (*subject.workload.path, "spec", "priorityClassName"))


def _absence(subject: Subject, hints: Suggestions, reference: Reference) -> Iterator[Fault]:
    source, name, path = reference
    view, namespace = subject.context.view, subject.context.namespace
    scope = namespace if source.namespaced else ""
    if not view.shows_all(source, scope) or subject.workload.is_placeholder(name):
        return
    existing: Collection[Any] = view[source].values if source is PRIORITY_CLASSES else view[source]
    if ((scope, name) if scope else name) in existing or name in _BUILT_IN.get(source, ()):
        return
    # Other namespaces' names, and the system's classes, are not the submitter's to use.
    others = (each for place, each in existing if place == scope) if scope else iter(existing)
    hint = hints.did_you_mean(name, (each for each in others if not each.startswith("system-")))
    where = f" in namespace {quoted(scope)}" if scope else ""
    message = f"there is no {source.kind} {quoted(name)}{where}, so no pod can be made until there is"
    yield Fault(Outlook.UNLESS, path, message + (hint or "; create it, or name another"), (source.kind, name))
