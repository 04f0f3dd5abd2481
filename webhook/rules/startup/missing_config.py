"""Secrets and ConfigMaps without which the kubelet starts no container."""

from collections.abc import Iterator
from typing import Any

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.faults.suggestions import Suggestions
from webhook.fields import Object, Path, as_map, as_text, get, looks_unfilled, name_of, quoted
from webhook.gang.containers import containers_of
from webhook.gang.sizing import Role
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import entries
from webhook.kinds.workload import Reference
from webhook.rules.proof import for_each_pod, has_pods_to_make
from webhook.view.names import CONFIG_MAPS, SECRETS
from webhook.view.source import Source

# Kubernetes or OpenShift puts these into every namespace.
_EVERYWHERE = ("kube-root-ca.crt", "openshift-service-ca.crt")
_SOURCES: dict[str, Source[Any]] = {"secret": SECRETS, "configMap": CONFIG_MAPS}
# Where each type of inline volume names the Secret that it is mounted with.
_LOGINS: dict[str, Path] = {"csi": ("nodePublishSecretRef",), "azureFile": ()} | dict.fromkeys(
    ("cephfs", "cinder", "flexVolume", "iscsi", "rbd", "scaleIO", "storageos"), ("secretRef",)
)


def _sees_config(subject: Subject) -> bool:
    view, namespace = subject.context.view, subject.context.namespace
    sees_either = view.shows_all(SECRETS, namespace) or view.shows_all(CONFIG_MAPS, namespace)
    return sees_either and has_pods_to_make(subject)


@check(
    "missing-config",
    Gate.STARTUP,
    stops=Stops.ALWAYS,
    warns_by_default=True,
    reads=(SECRETS, CONFIG_MAPS),
    when=_sees_config,
)
def missing_config(subject: Subject) -> Iterator[Fault]:
    """Warns of a Secret or ConfigMap that does not exist, and that a variable or a mounted volume needs and
    does not call `optional`. That includes init containers, projected volumes, the login of a CSI or other
    inline volume, and what Spark's fields and `sparkConf` name. The webhook reads neither kind, so only the
    command line says this, and only where [absence is known](cli.md#the-cluster). There it also warns of a
    key that such an object in the input lacks, unless an annotation has a controller fill the Secret in. No
    key is read from a cluster.

    ```diff
     apiVersion: v1
     kind: Secret
     metadata: {name: hub-login}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    -  containers: [{name: main, envFrom: [{secretRef: {name: hub-logon}}]}]
    +  containers: [{name: main, envFrom: [{secretRef: {name: hub-login}}]}]
    ```
    """
    hints = Suggestions()
    yield from for_each_pod(
        subject, lambda role: [*_absences(subject, hints, role), *_absent_keys(subject, hints, role)]
    )


def _absences(subject: Subject, hints: Suggestions, role: Role) -> Iterator[Fault]:
    workload, view, namespace = subject.workload, subject.context.view, subject.context.namespace
    # Operators make some of their own, such as an MPIJob's hostfile, and name them after the workload.
    ends = ("config", "ssh", "svc", "mpi-") if workload.kind.custom else ()
    made = tuple(f"{name_of(workload.root)}-{end}" for end in ends)
    for source, name, path in _references(role.pod_set):
        is_there = (namespace, name) in view[source] or name in _EVERYWHERE or name.startswith(made)
        if view.shows_all(source, namespace) and not is_there and not workload.is_placeholder(name):
            hint = hints.did_you_mean(name, (each for place, each in view[source] if place == namespace))
            message = (
                f"there is no {source.kind} {quoted(name)} in namespace {quoted(namespace)}, "
                f"so the pod cannot start until there is{hint or '; create it, or mark it optional'}"
            )
            yield Fault(Outlook.UNLESS, path, message, (source.kind, name))


def _absent_keys(subject: Subject, hints: Suggestions, role: Role) -> Iterator[Fault]:
    view, namespace = subject.context.view, subject.context.namespace
    for source, selector, within in _selectors(role.pod_set):
        name = as_text(selector.get("secretName") or selector.get("name"))
        # One with no keys is a cluster's, or is there for a controller to fill.
        keys = as_map(view[source].get((namespace, name)))
        if not (keys and view.shows_all(source, namespace)) or selector.get("optional") is True:
            continue
        for item, at in [(selector, within), *entries(selector.get("items"), (*within, "items"))]:
            key = as_text(item.get("key"))
            if (
                key
                and key not in keys
                and not looks_unfilled(key)
                and not subject.workload.is_placeholder(key)
            ):
                hint = hints.did_you_mean(key, keys) or "; add it, or mark it optional"
                message = (
                    f"{source.kind} {quoted(name)} has no key {quoted(key)}, so the pod cannot start{hint}"
                )
                yield Fault(
                    Outlook.UNLESS, role.pod_set.nearest_path(*at, "key"), message, (source.kind, name, key)
                )


def _references(pod_set: PodSet) -> Iterator[Reference]:
    for source, selector, within in _selectors(pod_set):
        key = "secretName" if "secretName" in selector else "name"
        if (name := as_text(selector.get(key))) and selector.get("optional") is not True:
            yield Reference(source, name, pod_set.nearest_path(*within, key))


def _selectors(pod_set: PodSet) -> Iterator[tuple[Source[Any], Object, Path]]:
    """Each place that could name one, with what stands there."""
    mounted = set()
    for container, within in containers_of(pod_set):
        for uses in ("volumeMounts", "volumeDevices"):
            mounted |= {as_text(mount.get("name")) for mount, _ in entries(container.get(uses), ())}
        for key, source in _SOURCES.items():
            for variable, at in entries(container.get("env"), (*within, "env")):
                inner = ("valueFrom", f"{key}KeyRef")
                yield source, as_map(get(variable, inner)), (*at, *inner)
            for block, at in entries(container.get("envFrom"), (*within, "envFrom")):
                yield source, as_map(block.get(f"{key}Ref")), (*at, f"{key}Ref")
    for volume, at in entries(pod_set.spec.get("volumes"), ("spec", "volumes")):
        # The kubelet does not set up a volume that no container mounts.
        if as_text(volume.get("name")) in mounted:
            for kind in (each for each in volume if each in _LOGINS):
                yield SECRETS, as_map(get(volume, (kind, *_LOGINS[kind]))), (*at, kind, *_LOGINS[kind])
            projected = entries(get(volume, ("projected", "sources")), (*at, "projected", "sources"))
            for part, where in [(volume, at), *projected]:
                for key, source in _SOURCES.items():
                    yield source, as_map(part.get(key)), (*where, key)
