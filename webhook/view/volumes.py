"""Claims and their volumes: where each can be mounted, and by how many."""

from functools import lru_cache
from sys import intern
from typing import NamedTuple

import orjson

from webhook.fields import Object, as_list, as_map, as_text, get, labels_of, maps_in
from webhook.view.interning import interned
from webhook.view.source import Source, as_kept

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
    modes: frozenset[str]


class Volume(NamedTuple):
    # Node selector terms, of which one must hold. None at all is anywhere.
    terms: list[Object]
    # The older way to say the same: a label, and the values that a node may have for it.
    zones: tuple[tuple[str, tuple[str, ...]], ...]
    is_for_one_node: bool


def _modes(obj: Object) -> frozenset[str]:
    return frozenset(map(as_text, as_list(get(obj, ("spec", "accessModes")))))


def _claim(obj: Object) -> Claim | None:
    """The scheduler places no pod whose claim is being deleted."""
    if get(obj, ("metadata", "deletionTimestamp")) is not None:
        return None
    return Claim(intern(as_text(get(obj, ("spec", "volumeName")))), interned(_modes(obj)))


def _still_bound(stored: Claim, written: Claim | None) -> Claim | None:
    return written and written._replace(volume=written.volume or stored.volume)


def _volume(obj: Object) -> Volume:
    spec, labels = as_map(obj.get("spec")), labels_of(obj)
    terms = maps_in(get(spec, ("nodeAffinity", "required", "nodeSelectorTerms")))
    zones = tuple((key, tuple(as_text(labels[key]).split("__"))) for key in ZONE_LABELS if key in labels)
    driver = as_text(get(spec, ("csi", "driver")))
    has_unattached_driver = any(word in driver for word in _UNATTACHED_DRIVERS)
    is_attached = spec.keys().isdisjoint(_UNATTACHED_TYPES) and not has_unattached_driver
    is_for_one_node = is_attached and _modes(obj).isdisjoint(("ReadWriteMany", "ReadOnlyMany"))
    return _one_copy(orjson.dumps(terms, default=str), zones, is_for_one_node)


# Most of a cluster's volumes say the same: one of its few zones. A local volume names one of its nodes.
@lru_cache(maxsize=8192)
def _one_copy(terms: bytes, zones: tuple[tuple[str, tuple[str, ...]], ...], is_for_one_node: bool) -> Volume:
    return Volume(orjson.loads(terms), zones, is_for_one_node)


def _without_addresses(volume: Object) -> Object:
    """Of an unattached type it matters only that it is there."""
    spec = as_map(volume.get("spec"))
    return volume | {"spec": {key: {} if key in _UNATTACHED_TYPES else spec[key] for key in spec}}


CLAIMS = Source(
    "",
    ("v1",),
    "PersistentVolumeClaim",
    "persistentvolumeclaims",
    keep=_claim,
    applied=_still_bound,
    build=as_kept,
    fields=("metadata.deletionTimestamp", "spec.volumeName", "spec.accessModes"),
    namespaced=True,
    built_in=True,
)
VOLUMES = Source(
    "",
    ("v1",),
    "PersistentVolume",
    "persistentvolumes",
    keep=_volume,
    build=as_kept,
    fields=(
        "metadata.labels",
        *(f"spec.{key}" for key in ("nodeAffinity", "accessModes", "csi.driver", *_UNATTACHED_TYPES)),
    ),
    trim=_without_addresses,
    built_in=True,
)
