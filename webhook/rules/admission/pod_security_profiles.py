"""The baseline controls on seccomp and AppArmor, whose profiles are named by fields or by annotations."""

from collections.abc import Iterator

from webhook.fields import Path
from webhook.rules.admission.pod_security_pod import POD_CONTEXT, Action, Pod, Violation

_APPARMOR_PREFIX = "container.apparmor.security.beta.kubernetes.io/"
_SECCOMP_OF_POD = "seccomp.security.alpha.kubernetes.io/pod"
_SECCOMP_PREFIX = "container.seccomp.security.alpha.kubernetes.io/"


def violations(pod: Pod) -> Iterator[Violation]:
    if pod.version >= (1, 19):
        yield from _unconfined(pod, "seccompProfile")
    else:
        yield from _seccomp_annotations(pod)
    # An older API server has no such field, and drops it.
    if pod.cluster >= (1, 30):
        yield from _unconfined(pod, "appArmorProfile")
    yield from _apparmor_annotations(pod)


def needs_default(context: Path, profile: str) -> Violation:
    action = Action.SET_ON_POD if context == POD_CONTEXT else Action.SET_ON_CONTAINERS
    return Violation((*context, profile, "type"), action, f"{profile}.type: RuntimeDefault")


def _unconfined(pod: Pod, profile: str) -> Iterator[Violation]:
    for context in pod.contexts:
        if pod.text((*context, profile, "type")) not in ("", "RuntimeDefault", "Localhost"):
            yield needs_default(context, profile)


def _seccomp_annotations(pod: Pod) -> Iterator[Violation]:
    keys = {_SECCOMP_OF_POD} | {_SECCOMP_PREFIX + pod.text((*path, "name")) for path in pod.containers}
    for path, key, value in pod.annotations():
        if key in keys and not _confines(value) and value != "docker/default":
            yield Violation(path, Action.REMOVE, "seccomp annotations", value)


def _apparmor_annotations(pod: Pod) -> Iterator[Violation]:
    for path, key, value in pod.annotations():
        if key.startswith(_APPARMOR_PREFIX) and not _confines(value):
            yield Violation(path, Action.REMOVE, "AppArmor annotations", value)


def _confines(annotation: str) -> bool:
    return annotation == "runtime/default" or annotation.startswith("localhost/")
