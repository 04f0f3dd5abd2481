"""Mounts that name no volume, and who might yet add one."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.faults.suggestions import did_you_mean
from webhook.fields import Path, annotations_of, as_text, labels_of, looks_unfilled, maps_in, quoted
from webhook.gang.containers import added_volumes, containers_of
from webhook.kinds.demands import Demands
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import entries

# How the names start of the volumes that well-known webhooks and admission plugins give to a pod.
_INJECTED = (
    *("kube-api-access", "default-token"),
    *("vault-", "home-init", "home-sidecar", "extra-secrets"),
    *("gke-gcsfuse-", "gcsfuse-"),
    *("istio", "workload-socket", "workload-certs", "credential-socket", "linkerd-", "consul-", "dapr-"),
    *("aws-iam-token", "eks-pod-identity-token", "azure-identity-token", "gcp-iam-token"),
    *("opentelemetry-auto-instrumentation", "datadog"),
    # Katib's.
    "metrics-volume",
)
# Looking for a near name is slow.
_MOST_SUGGESTIONS = 3


def may_dangle(pod_set: PodSet) -> bool:
    """A quick look, which leaves whatever is malformed to `dangling_mounts`."""
    own = None
    try:
        for container in pod_set.containers:
            if mounts := container.fields and container.fields.get("volumeMounts"):
                own = own or {volume["name"] for volume in pod_set.spec["volumes"]}
                for mount in mounts:
                    if mount["name"] not in own:
                        return True
    except (KeyError, TypeError):
        return True
    return False


def dangling_mounts(subject: Subject, pod_set: PodSet, demands: Demands) -> Iterator[Fault]:
    own = [as_text(volume.get("name")) for volume in maps_in(pod_set.spec.get("volumes"))]
    known = added_volumes(pod_set) | {*own, *demands.volumes, ""}
    missing: dict[str, Path] = {}
    for container, within in containers_of(pod_set):
        for mount, at in entries(container.get("volumeMounts"), (*within, "volumeMounts")):
            if (name := as_text(mount.get("name"))) not in known:
                missing.setdefault(name, (*at, "name"))
    if not missing or any(map(looks_unfilled, own)):
        return
    # A built-in object is validated only after every webhook has seen it, and some may come after ours.
    is_final = demands.precedes_pod_webhooks and subject.workload.kind.custom
    # One for pods may take a whole namespace's, with no label on them.
    may_be_added = not demands.precedes_pod_webhooks or (not is_final and _may_opt_in(subject, pod_set))
    excuse = "a webhook may add the volume" if may_be_added else ""
    for number, (name, within) in enumerate(missing.items()):
        if not looks_unfilled(name) and (is_final or not name.startswith(_INJECTED)):
            near = did_you_mean(name, own) if number < _MOST_SUGGESTIONS else ""
            message = f"{quoted(name)} is none of the pod's volumes{near or '; add it, or remove the mount'}"
            outlook = Outlook.UNLESS if excuse else Outlook.NEVER
            yield Fault(outlook, pod_set.nearest_path(*within), message, ("mount", name), excuse=excuse)


def _may_opt_in(subject: Subject, pod_set: PodSet) -> bool:
    """A webhook for Jobs may select them by any label, and add volumes of any name."""
    template = pod_set.template
    return bool(labels_of(template) or annotations_of(template) or subject.context.settings.sidecars)
