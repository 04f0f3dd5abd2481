"""One quick look that spares most containers from every rule that reads resource values.

It may call a faultless `resources` unsound, which only costs time. A property test holds it to
never calling one sound that a rule would repair or report.
"""

from functools import lru_cache
from typing import Any, Final

from webhook.resources import names, quantity
from webhook.resources.quantity import MAX_LENGTH, ONE
from webhook.resources.shared_gpus import gpu_unit

SMALLEST_MEMORY: Final = 2**20 * ONE
# A CUDA context alone takes more than this of the host's memory.
MEMORY_PER_DEVICE: Final = 2**27 * ONE
_MOST_DEVICES: Final = 16
_NEURON: Final = ("aws.amazon.com/neuron", "aws.amazon.com/neurondevice")
# Only a unit of memory, such as M for m, makes so many.
TOO_MANY_CORES: Final = 10**6 * ONE


def is_sound(resources: Any) -> bool:
    if type(resources) is not dict:
        return resources is None
    for section, values in resources.items():
        if section not in names.SECTIONS or type(values) is not dict:
            return False
        for name, value in values.items():
            # Only short entries may reach the cache.
            if type(value) is str:
                if len(name) + len(value) > MAX_LENGTH:
                    return False
            elif type(value) is not int or len(name) > MAX_LENGTH:
                return False
            if not _is_sound_value(name, value):
                return False
    limits = resources.get("limits", {})
    for name, request in resources.get("requests", {}).items():
        if (limit := limits.get(name)) != request:
            if name not in ("cpu", "memory", "ephemeral-storage"):
                return False
            if limit is not None and (quantity.nanos(request) or 0) > (quantity.nanos(limit) or 0):
                return False
    return not starved_devices(limits)


def starved_devices(limits: Any) -> int:
    """How many GPUs or TPUs these limits have, if their memory is too little to use them. Else 0."""
    memory = quantity.nanos(limits.get("memory"))
    if not memory or memory >= _MOST_DEVICES * MEMORY_PER_DEVICE:
        return 0
    devices = sum([_devices(name, limits[name]) for name in limits])
    return devices if 0 < memory < devices * MEMORY_PER_DEVICE else 0


def _devices(name: str, value: Any) -> int:
    if not (names.is_accelerator(name) or name in _NEURON):
        return 0
    count = (quantity.nanos(value) or 0) // ONE
    # No node has so many, so those too are parts of one.
    return -(-count // 100) if count > _MOST_DEVICES or gpu_unit(name) == "hundredth" else count


@lru_cache(maxsize=4096)
def _is_sound_value(name: str, value: str | int) -> bool:
    size = quantity.nanos(value)
    if size is None or not names.is_valid(name) or names.is_hugepages(name):
        return False
    if name == "cpu":
        return 0 <= size < TOO_MANY_CORES
    return size >= (SMALLEST_MEMORY if name == "memory" else 0) and not (size % ONE and names.is_device(name))
