"""Pods that the Pod Security level of their namespace would refuse."""

import re
from collections.abc import Iterator, Mapping

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import looks_unfilled
from webhook.gang.sizing import Role
from webhook.rules.admission import pod_security_baseline as baseline
from webhook.rules.admission import pod_security_restricted as restricted
from webhook.rules.admission.pod_security_message import message_of
from webhook.rules.admission.pod_security_pod import Pod, Version
from webhook.rules.proof import for_each_whole_pod, has_pods_to_make
from webhook.view.namespaces import NAMESPACES

_LEVEL = "pod-security.kubernetes.io/enforce"
_VERSION = "pod-security.kubernetes.io/enforce-version"
_PINNED = re.compile(r"v1\.(0|[1-9][0-9]{0,8})")


def _labels(subject: Subject) -> Mapping[str, str]:
    return subject.context.view[NAMESPACES].get(subject.context.namespace) or {}


def _has_a_level_to_meet(subject: Subject) -> bool:
    return _labels(subject).get(_LEVEL, "privileged") != "privileged" and has_pods_to_make(subject)


@check(
    "pod-security",
    Gate.ADMISSION,
    stops=Stops.ALWAYS,
    warns_by_default=True,
    needs=(NAMESPACES,),
    when=_has_a_level_to_meet,
)
def pod_security(subject: Subject) -> Iterator[Fault]:
    """Warns of pods that would be refused by the Pod Security level, `baseline` or `restricted`, in their
    namespace's label `pod-security.kubernetes.io/enforce`. The API server accepts such a workload, and
    then none of those pods.

    It knows every control up to Kubernetes 1.37, and applies those of the label `enforce-version`. If that
    is absent, `latest`, malformed or later than the cluster, the cluster's version counts. A malformed
    level counts as `restricted`, as it does for the API server.

    muster cannot see the API server's exemptions, nor what another webhook will add to a pod. Set the rule
    to `enforce` only if no job relies on either. It does not judge:

    - A namespace with no such label, though the API server may have a default level.
    - Containers and pods that an operator makes up itself, such as Katib's collector or Ray's submitter.
    - What is missing from a container that has no `image`, as in a patch.
    - The probes and lifecycle hooks in a TrainJob's runtime.

    ```diff
     apiVersion: v1
     kind: Namespace
     metadata:
       name: team
       labels: {pod-security.kubernetes.io/enforce: baseline}
     ---
     apiVersion: batch/v1
     kind: Job
     metadata: {name: train, namespace: team}
     spec:
       template:
         spec:
    -      hostIPC: true
           restartPolicy: Never
           containers: [{name: main, image: example.com/ml}]
    ```
    """
    labels = _labels(subject)
    # In a file, a label may be a variable that is yet to be filled in.
    if looks_unfilled(labels[_LEVEL]) or looks_unfilled(labels.get(_VERSION)):
        return
    level = "baseline" if labels[_LEVEL] == "baseline" else "restricted"
    version = subject.context.view.version
    if pinned := _PINNED.fullmatch(labels.get(_VERSION, "")):
        version = min(version, (1, int(pinned[1])))
    yield from for_each_whole_pod(subject, lambda role: _refusal(subject, role, level, version))


def _refusal(subject: Subject, role: Role, level: str, version: Version) -> Iterator[Fault]:
    pod = Pod(subject.workload, role.pod_set, version, subject.context.view.version)
    violations = list(baseline.violations(pod))
    if level == "restricted":
        violations += restricted.violations(pod)
    if not violations:
        return
    policy = level if version == pod.cluster else f"{level}:v1.{version[1]}"
    if pod.is_from_runtime:
        opening = f'Pod Security "{policy}" refuses its runtime\'s pod'
    else:
        opening = f'the namespace enforces Pod Security "{policy}"'
    # As sizes, so that an UPDATE may cure some of the violations, and may not add one.
    sizes = tuple({f"{violation.what} {violation.name}": 1 for violation in violations}.items())
    path = role.pod_set.nearest_path(*violations[0].path)
    yield Fault(Outlook.UNLESS, path, message_of(opening, violations), sizes=sizes)
