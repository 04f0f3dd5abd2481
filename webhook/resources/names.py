"""What Kubernetes makes of a resource's name."""

import re
from functools import lru_cache
from typing import Final

from webhook.pacing import count_work

SECTIONS: Final = ("limits", "requests")

_LABEL: Final = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_QUALIFIED: Final = re.compile(rf"{_LABEL}(?:\.{_LABEL})*/[A-Za-z0-9](?:[-A-Za-z0-9_.]{{0,61}}[A-Za-z0-9])?")
_ACCELERATOR: Final = re.compile(r"gpu(\.shared)?|mig-.+|tpu")
_HUGEPAGES: Final = "hugepages-"
_LONGEST: Final = 253 + 1 + 63


def is_device(name: str) -> bool:
    """An extended resource: whole numbers only, and the request must equal the limit."""
    return "/" in name and "kubernetes.io/" not in name


def is_accelerator(name: str) -> bool:
    """A whole GPU or TPU, or a slice of one. A container asks for one kind of these, never two."""
    return is_device(name) and _ACCELERATOR.fullmatch(name.rpartition("/")[2]) is not None


def is_hugepages(name: str) -> bool:
    return name.startswith(_HUGEPAGES)


def is_bytes(name: str) -> bool:
    return name in ("memory", "ephemeral-storage") or name.startswith(_HUGEPAGES)


def is_pod_level(name: str) -> bool:
    """Whether a pod's own `resources` may name it."""
    return name in ("cpu", "memory") or is_hugepages(name)


def is_valid(name: str) -> bool:
    """Whether a container may ask for it."""
    return name in ("cpu", "memory") or (len(name) <= _LONGEST and _is_valid(name))


@lru_cache(maxsize=256)
def _is_valid(name: str) -> bool:
    count_work(1)
    return bool(_QUALIFIED.fullmatch(name)) if "/" in name else is_bytes(name)
