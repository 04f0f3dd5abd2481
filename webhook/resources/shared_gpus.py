"""The ways to ask for a part of a GPU."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from webhook.fields import Object, as_map, brief, maps_in
from webhook.resources import amounts, names, pod
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE

WHOLE_GPUS: Final = ("nvidia.com/gpu", "amd.com/gpu")
# NVIDIA's plugins can name the resource for the card's model, and AMD's for its partition.
_CARDS = re.compile(
    r"(.+/)?([pv]?gpus?|gpu[-.](count|number|shared)|vgpu-number)"
    r"|nvidia\.com/(mig-|gpu[-.]|([ahltvpb]|g[abhv]|tu|ad)\d{1,4}|rtx|gtx|tesla|geforce|grid|nvidia).*"
    r"|amd\.com/[sdtqc]px_nps\d|gpu\.intel\.com/(i915|xe)|hygon\.com/dcu(num)?",
    re.IGNORECASE,
)
_HUNDREDTHS = re.compile(r"koordinator\.sh/gpu(-core|-memory-ratio)?|tencent\.com/vcuda-core")
# Whoever asks for only these gets them of one card.
_PARTS = re.compile(r".+/v?gpu-?(mem|core).*")
_LONGEST_NAME: Final = 320


class Sharing(NamedTuple):
    """A scheduler that hands out parts of cards. All but `cards` are for each card."""

    name: str
    cards: str
    memory: str
    percentage: str
    cores: str
    # The annotation in which a node describes its cards.
    register: str


HAMI: Final = Sharing(
    "HAMi",
    "nvidia.com/gpu",
    "nvidia.com/gpumem",
    "nvidia.com/gpumem-percentage",
    "nvidia.com/gpucores",
    "hami.io/node-nvidia-register",
)
VOLCANO: Final = Sharing(
    "Volcano",
    "volcano.sh/vgpu-number",
    "volcano.sh/vgpu-memory",
    "volcano.sh/vgpu-memory-percentage",
    "volcano.sh/vgpu-cores",
    "volcano.sh/node-vgpu-register",
)
SHARINGS: Final = (HAMI, VOLCANO)


def gpu_unit(resource: str) -> str:
    """What a resource counts of a GPU: "card", "hundredth" or "part". Empty if it is of no GPU."""
    return _gpu_unit(resource[:_LONGEST_NAME])


@lru_cache(maxsize=256)
def _gpu_unit(resource: str) -> str:
    units = (("hundredth", _HUNDREDTHS), ("part", _PARTS), ("card", _CARDS))
    return next((unit for unit, pattern in units if pattern.fullmatch(resource)), "")


def whole_gpus(template: Object) -> int:
    asked = pod.container_total(as_map(template.get("spec")), {})
    return sum(asked.get(name, 0) for name in WHOLE_GPUS)


def cards_of(requests: Amounts, sharing: Sharing) -> int:
    """HAMi gives one to a container that asks only for memory or cores."""
    asks_for_part = any(requests.get(name) for name in (sharing.memory, sharing.percentage, sharing.cores))
    return requests.get(sharing.cards, ONE if asks_for_part and sharing is HAMI else 0) // ONE


def shares_in_words(template: Object) -> list[str]:
    found = []
    for container in maps_in(as_map(template.get("spec")).get("containers")):
        requests = pod.stated_requests(container)
        found += [text for sharing in SHARINGS if (text := _parts(requests, sharing))]
        for name, size in requests.items():
            if size and names.is_accelerator(name) and "/mig-" in name:
                profile = brief(name.partition("/mig-")[2])
                found.append(f"{amounts.spell(name, size)} of the MIG slice {profile}")
            elif size and name.endswith("/gpu.shared"):
                found.append(f"{amounts.spell(name, size)} of a GPU's replicas, by time-slicing or MPS")
    return found


def _parts(requests: Amounts, sharing: Sharing) -> str:
    units = {sharing.memory: " MiB", sharing.percentage: "% of the memory", sharing.cores: "% of the cores"}
    parts = [f"{requests[name] // ONE}{unit}" for name, unit in units.items() if requests.get(name)]
    cards = cards_of(requests, sharing)
    if not cards or (not parts and sharing is HAMI):
        return ""
    return f"{' and '.join(parts) or 'all'} of {gpus_in_words(cards)} ({sharing.name})"


def gpus_in_words(count: int) -> str:
    return "one GPU" if count == 1 else f"each of {count} GPUs"
