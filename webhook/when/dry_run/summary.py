"""The summary of free room, which the watcher writes and the webhook reads. docs/watch.md has its format."""

import zlib
from base64 import b64decode, b64encode
from typing import Annotated

import msgspec

from webhook.resources import amounts
from webhook.resources.amounts import Amounts

VERSION, KEY = "1", "room.json.gz"
# Seconds. It is written this often while nothing changes, and a reader allows for two late writes.
HEARTBEAT, STALE_AFTER = 20, 60
# 5,000 nodes take about two megabytes.
_MOST_BYTES = 32 * 2**20
_GZIP = 31

Figures = dict[str, str]
Count = Annotated[int, msgspec.Meta(ge=0)]


class NodeRoom(msgspec.Struct, omit_defaults=True, rename="camel"):
    free: Figures
    # What work that ends will give back.
    ending: Figures = {}
    # Those that it has for the time being, each as a key, a value and an effect.
    taints: list[tuple[str, str, str]] = []
    # Of its pods, and of those that hold a device.
    lowest_priority: int | None = None
    lowest_with_device: int | None = None
    # A pod that waits could be placed on it now.
    contested: bool = False
    # For its pods' anti-affinity: a namespace that it applies to, or "" for any, and a topology key.
    repels: list[tuple[str, str]] = []


class QuotaUse(msgspec.Struct, omit_defaults=True):
    free: Figures
    ending: Figures = {}


class QueueUse(msgspec.Struct, omit_defaults=True, rename="camel"):
    kind: str
    name: str
    part: str
    resource: str
    most: str
    free: str
    waiting: Count = 0
    is_strict: bool = False
    may_preempt: bool = True


class Contents(msgspec.Struct, rename="camel"):
    nodes: dict[str, NodeRoom]
    # How many waiting pods could be placed now, and the most that one of them needs.
    rivals: Count
    rivals_need: Figures
    # By namespace and name.
    quotas: dict[str, dict[str, QuotaUse]]
    queues: list[QueueUse]


def pack(contents: Contents) -> str:
    return b64encode(zlib.compress(msgspec.json.encode(contents), 6, _GZIP)).decode()


def unpack(packed: str) -> Contents:
    """Raises ValueError."""
    try:
        text = zlib.decompressobj(_GZIP).decompress(b64decode(packed), _MOST_BYTES)
        return msgspec.json.decode(text, type=Contents)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(error) from None


def read(figures: Figures) -> Amounts:
    """Raises ValueError, since a figure that was passed over would count as nothing free."""
    found = amounts.read(figures)
    if len(found) < len(figures):
        raise ValueError("a figure is no quantity")
    return found
