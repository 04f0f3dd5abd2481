"""StorageClasses, and what a claim asks of a volume."""

from sys import intern
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_list, as_map, as_text, get
from webhook.resources import quantity
from webhook.view.interning import interned
from webhook.view.source import Items, Source, by_name

# On a claim or a volume it outranks `storageClassName`.
CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class"
_DEFAULT_MARKS = (
    "storageclass.kubernetes.io/is-default-class",
    "storageclass.beta.kubernetes.io/is-default-class",
)


class Storage(NamedTuple):
    """What a claim asks for, or a volume offers."""

    # None if it states none, which for a claim is not the same as "".
    class_name: str | None
    # 0 if it cannot be read.
    size: int
    modes: frozenset[str]
    is_block: bool

    def meets(self, need: "Storage") -> bool:
        """Their classes apart."""
        is_large_enough = not 0 < self.size < need.size
        return is_large_enough and need.modes <= self.modes and need.is_block == self.is_block


def storage_of(obj: Object) -> Storage:
    spec = as_map(obj.get("spec"))
    name = annotations_of(obj).get(CLASS_ANNOTATION, spec.get("storageClassName"))
    size = get(spec, ("capacity", "storage")) or get(spec, ("resources", "requests", "storage"))
    return Storage(
        None if name is None else intern(as_text(name)),
        quantity.nanos(size) or 0,
        interned(frozenset(map(as_text, as_list(spec.get("accessModes"))))),
        spec.get("volumeMode") == "Block",
    )


class StorageClasses(NamedTuple):
    provisioners: dict[str, str]
    defaults: tuple[str, ...]


def _storage_class(obj: Object) -> tuple[str, bool]:
    is_default = any(annotations_of(obj).get(key) == "true" for key in _DEFAULT_MARKS)
    return as_text(obj.get("provisioner")), is_default


def _arranged(items: Items) -> StorageClasses:
    named = by_name(items)
    return StorageClasses(
        {name: provisioner for name, (provisioner, _) in named.items()},
        tuple(sorted(name for name, (_, is_default) in named.items() if is_default)),
    )


STORAGE_CLASSES = Source(
    "storage.k8s.io",
    ("v1",),
    "StorageClass",
    "storageclasses",
    keep=_storage_class,
    build=_arranged,
    fields=("provisioner",),
    metadata_keys=_DEFAULT_MARKS,
    built_in=True,
)
