"""Namespaces, for their labels and for the few annotations that act on their workloads."""

from webhook.fields import Object, annotations_of, as_text
from webhook.view.interning import interned_labels
from webhook.view.source import Source, by_name

# An annotation is kept among the labels with this before its key, which no label or selector can have.
ANNOTATION = "@"
_ANNOTATIONS = (
    "scheduling.volcano.sh/queue-name",
    "kuma.io/sidecar-injection",
    "linkerd.io/inject",
    "openservicemesh.io/sidecar-injection",
    "sidecar.opentelemetry.io/inject",
)


def _keep(namespace: Object) -> dict[str, str]:
    written = annotations_of(namespace)
    marked = {ANNOTATION + key: as_text(written[key]) for key in _ANNOTATIONS if key in written}
    return interned_labels(namespace) | marked


NAMESPACES = Source(
    "",
    ("v1",),
    "Namespace",
    "namespaces",
    keep=_keep,
    build=by_name,
    fields=("metadata.labels",),
    metadata_keys=_ANNOTATIONS,
    applied=lambda stored, written: stored | written,
    built_in=True,
    has_short_name=True,
)
