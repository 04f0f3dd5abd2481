"""Claims and their volumes: where each can be mounted, and by how many."""

import math
from functools import lru_cache
from sys import intern
from typing import Any, NamedTuple

import orjson

from webhook.fields import Object, as_map, as_text, get, labels_of, maps_in
from webhook.view.interning import interned
from webhook.view.source import Items, Key, Source, as_kept
from webhook.view.storage_classes import CLASS_ANNOTATION, Storage, storage_of

ZONE_LABELS = (
    "topology.kubernetes.io/zone",
    "topology.kubernetes.io/region",
    "failure-domain.beta.kubernetes.io/zone",
    "failure-domain.beta.kubernetes.io/region",
)
# Kubernetes keeps a ReadWriteOnce volume to one node by attaching it, and these are mounted without that.
_UNATTACHED_TYPES = ("nfs", "hostPath", "cephfs", "azureFile", "glusterfs")
# So are those of a CSI driver with one of these words in its name.
_FILE_SYSTEMS = ("nfs", "efs", "fsx", "file", "smb", "cephfs", "lustre", "juicefs", "weka")
_UNATTACHED_DRIVERS = (*_FILE_SYSTEMS, "fuse", "s3", "blob")


class Claim(NamedTuple):
    # Empty while it is not bound.
    volume: str
    need: Storage


class Volume(NamedTuple):
    # Node selector terms, of which one must hold. None at all is anywhere.
    terms: list[Object]
    # The older way to say the same: a label, and the values that a node may have for it.
    zones: tuple[tuple[str, tuple[str, ...]], ...]
    is_for_one_node: bool
    # None if no other claim will ever get it.
    offer: Storage | None
    # It has a claim, or is kept for one.
    is_spoken_for: bool
    # The claim that it is kept for, and is not yet bound to.
    awaited: Key | None


class Volumes:
    def __init__(self, items: Items) -> None:
        self.by_key = items
        self.awaited = {each.awaited for each in items.values() if each.awaited}
        self._awaiting = {namespace for namespace, _ in self.awaited}
        # By class, the largest of each sort.
        self.offers: dict[str, dict[object, Storage]] = {}
        offers = {each.offer for each in items.values() if each.offer}
        for offer in sorted(offers, key=lambda offer: offer.size or math.inf):
            self.offers.setdefault(offer.class_name or "", {})[offer.modes, offer.is_block] = offer

    def could_meet(self, class_name: str, need: Storage) -> bool:
        return any(offer.meets(need) for offer in self.offers.get(class_name, {}).values())

    def awaits_in(self, namespace: str) -> bool:
        return namespace in self._awaiting


def _claim(obj: Object) -> Claim | None:
    """The scheduler places no pod whose claim is being deleted."""
    if get(obj, ("metadata", "deletionTimestamp")) is not None:
        return None
    return Claim(intern(as_text(get(obj, ("spec", "volumeName")))), interned(storage_of(obj)))


def _still_bound(stored: Claim, written: Claim | None) -> Claim | None:
    if written is None:
        return None
    # The stored one may have been given the default class.
    need = stored.need if written.need.class_name is None else written.need
    return Claim(written.volume or stored.volume, need)


def _still_taken(stored: Volume, written: Volume) -> Volume:
    if not stored.is_spoken_for or written.is_spoken_for:
        return written
    return written._replace(offer=stored.offer, is_spoken_for=True, awaited=stored.awaited)


def _volume(obj: Object) -> Volume:
    spec, labels = as_map(obj.get("spec")), labels_of(obj)
    terms = maps_in(get(spec, ("nodeAffinity", "required", "nodeSelectorTerms")))
    zones = tuple((key, tuple(as_text(labels[key]).split("__"))) for key in ZONE_LABELS if key in labels)
    driver = as_text(get(spec, ("csi", "driver")))
    has_unattached_driver = any(word in driver for word in _UNATTACHED_DRIVERS)
    is_attached = spec.keys().isdisjoint(_UNATTACHED_TYPES) and not has_unattached_driver
    storage, claim = storage_of(obj), as_map(spec.get("claimRef"))
    is_for_one_node = is_attached and storage.modes.isdisjoint(("ReadWriteMany", "ReadOnlyMany"))
    # A local volume is wiped and offered again once its claim is gone.
    comes_back = not driver and spec.get("persistentVolumeReclaimPolicy") in ("Delete", "Recycle")
    offer = storage if comes_back or not claim else None
    is_awaiting = claim and not claim.get("uid")
    awaited = (as_text(claim.get("namespace")), as_text(claim.get("name"))) if is_awaiting else None
    return _one_copy(orjson.dumps(terms, default=str), zones, is_for_one_node, offer, bool(claim), awaited)


# Most of a cluster's volumes say the same: one of its few zones. A local volume names one of its nodes.
@lru_cache(maxsize=8192)
def _one_copy(terms: bytes, *others: Any) -> Volume:
    return Volume(orjson.loads(terms), *others)


def _without_addresses(volume: Object) -> Object:
    """Of an unattached type it matters only that it is there, and of a bound claim that there is one."""
    spec = as_map(volume.get("spec"))
    if get(spec, ("claimRef", "uid")):
        spec = spec | {"claimRef": {"uid": "bound"}}
    return volume | {"spec": {key: {} if key in _UNATTACHED_TYPES else spec[key] for key in spec}}


_OF_STORAGE = ("spec.accessModes", "spec.storageClassName", "spec.volumeMode")

CLAIMS = Source(
    "",
    ("v1",),
    "PersistentVolumeClaim",
    "persistentvolumeclaims",
    keep=_claim,
    applied=_still_bound,
    build=as_kept,
    fields=("metadata.deletionTimestamp", "spec.volumeName", "spec.resources.requests.storage", *_OF_STORAGE),
    metadata_keys=(CLASS_ANNOTATION,),
    namespaced=True,
    built_in=True,
)
VOLUMES = Source(
    "",
    ("v1",),
    "PersistentVolume",
    "persistentvolumes",
    keep=_volume,
    applied=_still_taken,
    build=Volumes,
    fields=(
        "metadata.labels",
        *(f"spec.{key}" for key in ("nodeAffinity", "csi.driver", *_UNATTACHED_TYPES)),
        *(f"spec.{key}" for key in ("capacity.storage", "claimRef", "persistentVolumeReclaimPolicy")),
        *_OF_STORAGE,
    ),
    metadata_keys=(CLASS_ANNOTATION,),
    trim=_without_addresses,
    built_in=True,
)
