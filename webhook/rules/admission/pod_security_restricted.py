"""The controls that the restricted level adds to the baseline."""

from collections.abc import Iterator

from webhook.fields import Path, as_int
from webhook.rules.admission import pod_security_baseline as baseline
from webhook.rules.admission.pod_security_pod import POD_CONTEXT, Action, Pod, Violation, to_set

# Not the allowed ones: the API server drops a key that it does not know, and the volume is then an emptyDir.
_VOLUME_TYPES = (
    *("awsElasticBlockStore", "azureDisk", "azureFile", "cephfs", "cinder", "fc", "flexVolume", "flocker"),
    *("gcePersistentDisk", "gitRepo", "glusterfs", "iscsi", "nfs", "photonPersistentDisk", "portworxVolume"),
    *("quobyte", "rbd", "scaleIO", "storageos", "vsphereVolume"),
)


def violations(pod: Pod) -> Iterator[Violation]:
    yield from baseline.volumes_of_type(pod, _VOLUME_TYPES)
    yield from baseline.proc_mounts(pod)
    if not pod.may_have_own_users:
        if pod.version >= (1, 23):
            yield from _root_users(pod)
        yield from _non_root(pod)
    if pod.may_be_windows:
        return
    if pod.version >= (1, 19):
        for context in _left_without(pod, "seccompProfile"):
            yield to_set(context, "seccompProfile.type", "RuntimeDefault")
    if pod.version >= (1, 8):
        yield from _escalation(pod)
    if pod.version >= (1, 22):
        yield from baseline.capabilities_beyond(pod, ("NET_BIND_SERVICE",))
        yield from _kept_capabilities(pod)


def _left_without(pod: Pod, key: str) -> list[Path]:
    """The containers' contexts that neither have this setting nor inherit it from the pod's."""
    if not pod.is_unset((*POD_CONTEXT, key)):
        return []
    return [context for context in pod.whole_contexts if pod.is_unset((*context, key))]


def _root_users(pod: Pod) -> Iterator[Violation]:
    for context in pod.contexts:
        if as_int(pod.at((*context, "runAsUser"))) == 0:
            yield Violation((*context, "runAsUser"), Action.REMOVE, "runAsUser: 0")


def _non_root(pod: Pod) -> Iterator[Violation]:
    # The pod's `false` is refused even where every container overrides it.
    refusing = [context for context in pod.contexts if pod.at((*context, "runAsNonRoot")) is False]
    for context in refusing + _left_without(pod, "runAsNonRoot"):
        yield to_set(context, "runAsNonRoot", "true")


def _escalation(pod: Pod) -> Iterator[Violation]:
    key = "allowPrivilegeEscalation"
    allowing = [context for context in pod.container_contexts if pod.at((*context, key)) is True]
    silent = [context for context in pod.whole_contexts if pod.is_unset((*context, key))]
    for context in allowing + silent:
        yield to_set(context, key, "false")


def _kept_capabilities(pod: Pod) -> Iterator[Violation]:
    for context in pod.whole_contexts:
        path = (*context, "capabilities", "drop")
        is_known = pod.is_unset(path) or isinstance(pod.at(path), list)
        if is_known and not any(pod.may_be(item, "ALL") for item in pod.items(path)):
            yield to_set(context, "capabilities.drop", "[ALL]")
