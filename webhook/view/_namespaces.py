"""Namespaces, for their labels and their Volcano queue."""

from webhook.fields import Object, annotations_of, as_text
from webhook.view._interning import interned_labels
from webhook.view._source import Source, by_name

_QUEUE_ANNOTATION = "scheduling.volcano.sh/queue-name"
# It is kept among the labels, under a key that no label can have.
VOLCANO_QUEUE = f"annotation {_QUEUE_ANNOTATION}"


def _namespace(obj: Object) -> dict[str, str]:
    queue = as_text(annotations_of(obj).get(_QUEUE_ANNOTATION))
    return interned_labels(obj) | ({VOLCANO_QUEUE: queue} if queue else {})


NAMESPACES = Source(
    "",
    ("v1",),
    "Namespace",
    "namespaces",
    keep=_namespace,
    build=by_name,
    fields=("metadata.labels",),
    metadata_keys=(_QUEUE_ANNOTATION,),
    applied=lambda stored, written: stored | written,
    built_in=True,
    field="namespace_labels",
)
