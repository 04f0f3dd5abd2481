"""A dry run that shows whether the API server calls muster."""

from webhook import annotations
from webhook.cluster.api import Api, ApiError, collection
from webhook.fields import Object, annotations_of, labels_of
from webhook.rules.spec.invalid_annotation import mistyped_mode

EXPECTED = {annotations.MIN_MEMBER: "2"}

_CONTAINER = {
    "name": "main",
    "image": "never-pulled",
    "resources": {"limits": {"cpu": "10m", "memory": "16Mi"}},
}
_JOB = {
    "apiVersion": "batch/v1",
    "kind": "Job",
    "metadata": {"generateName": annotations.PROBE_NAME},
    "spec": {"parallelism": 2, "template": {"spec": {"restartPolicy": "Never", "containers": [_CONTAINER]}}},
}
# Each of two rules denies this, in case one of them is turned down. Kubernetes itself accepts it.
_TINY = _CONTAINER | {"resources": {"limits": {"memory": "1m"}}}
_FAULTY_JOB = _JOB | {
    "metadata": {"generateName": annotations.PROBE_NAME, "annotations": {annotations.GANG: "perhaps"}},
    "spec": {"template": {"spec": {"restartPolicy": "Never", "containers": [_TINY]}}},
}


def denies_a_fault(api: Api, namespace: str) -> bool:
    try:
        dry_run(api, namespace, _FAULTY_JOB)
    except ApiError as error:
        if 'muster.dev" denied the request' not in str(error):
            raise
        return True
    return False


def note_on_label(api: Api, namespace: str) -> str:
    """Empty if the namespace's mode label is in order, or may not be read."""
    try:
        labels = labels_of(api.find(f"/api/v1/namespaces/{namespace}") or {})
    except ApiError:
        return ""
    if labels.get(annotations.MODE_LABEL) == "off":
        return f"Mode: off, by the namespace's label {annotations.MODE_LABEL}."
    mistake = mistyped_mode(namespace, labels)
    return f"The {mistake}." if mistake else ""


def dry_run(api: Api, namespace: str, job: Object = _JOB) -> Object:
    """The annotations that a Job, by default one of two pods, would be stored with."""
    stored = api.request("POST", collection("batch/v1", "jobs", namespace), job, {"dryRun": "All"})
    return annotations_of(stored)
