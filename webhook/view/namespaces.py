"""Namespaces, for their labels and annotations."""

from webhook import records
from webhook.annotations import LAST_APPLIED
from webhook.fields import Object, annotations_of, as_text
from webhook.view.interning import interned_labels
from webhook.view.source import Source, by_name

# An annotation is kept among the labels with this before its key, which no label or selector can have.
ANNOTATION = "@"
# All of them as JSON, for house rules.
ALL_ANNOTATIONS = ANNOTATION
_ACTING = (
    "scheduling.volcano.sh/queue-name",
    "kuma.io/sidecar-injection",
    "linkerd.io/inject",
    "openservicemesh.io/sidecar-injection",
    "sidecar.opentelemetry.io/inject",
)


def _keep(namespace: Object) -> dict[str, str]:
    written = {key: as_text(text) for key, text in annotations_of(namespace).items() if key != LAST_APPLIED}
    marked = {ANNOTATION + key: written[key] for key in _ACTING if key in written}
    if written:
        marked[ALL_ANNOTATIONS] = records.encode(written)
    return interned_labels(namespace) | marked


def to_print(namespace: Object, settings: str) -> Object:
    """An annotation may hold anything, so a snapshot has only those that muster or its settings name."""
    written, metadata = annotations_of(namespace), dict(namespace["metadata"])
    metadata.pop("annotations", None)
    if kept := {key: text for key, text in written.items() if key in _ACTING or key in settings}:
        metadata["annotations"] = kept
    return namespace | {"metadata": metadata}


NAMESPACES = Source(
    "",
    ("v1",),
    "Namespace",
    "namespaces",
    keep=_keep,
    build=by_name,
    fields=("metadata.labels", "metadata.annotations"),
    applied=lambda stored, written: stored | written,
    built_in=True,
    has_short_name=True,
)
