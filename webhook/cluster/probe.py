"""A dry run that shows whether the API server calls muster."""

from webhook import annotations
from webhook.cluster.api import Api, collection
from webhook.fields import Object, annotations_of

EXPECTED = {annotations.MIN_MEMBER: "2"}

_CONTAINER = {
    "name": "main",
    "image": "never-pulled",
    "resources": {"limits": {"cpu": "10m", "memory": "16Mi"}},
}
_JOB = {
    "apiVersion": "batch/v1",
    "kind": "Job",
    "metadata": {"generateName": "muster-probe-"},
    "spec": {"parallelism": 2, "template": {"spec": {"restartPolicy": "Never", "containers": [_CONTAINER]}}},
}


def dry_run(api: Api, namespace: str) -> Object:
    """The annotations that a Job of two pods would be stored with."""
    return annotations_of(
        api.request("POST", collection("batch/v1", "jobs", namespace), _JOB, {"dryRun": "All"})
    )
