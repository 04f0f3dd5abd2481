"""The annotations in which muster remembers what it did to an object. docs/annotations.md has the formats.

Anyone can edit them, so whatever cannot be understood reads as no record.
"""

import json
from typing import Any, Final, NamedTuple

import orjson

from webhook import annotations
from webhook.fields import Object, annotations_of, as_int, as_list, as_map, as_text
from webhook.pacing import count_work

# Stands for a section in the record of a moved claim, whose value is the claim's `request`, if any.
CLAIMS: Final = "claims"


class Slot(NamedTuple):
    """One value in a pod set: `resources.<section>.<name>` of a container."""

    container: str
    section: str
    name: str

    @property
    def is_device(self) -> bool:
        return self.section == CLAIMS or "/" in self.name


class Placed(NamedTuple):
    rule: str
    value: str


Moved = dict[Slot, Placed]


class Wired(NamedTuple):
    scheduler: str
    gang: str
    # Tells the request that was wired from a later copy of its result.
    request: str
    # Keys that we wrote on the templates.
    labels: list[str]
    annotations: list[str]
    # Values that we wrote on the workload: its annotations and its scheduling policy.
    own: Object
    policy: Object
    # Pods per role, where the scheduler reads that only once.
    fixed: dict[str, int]
    # Extra fields for the spec of the PodGroup, if `muster podgroups` is to keep one.
    pod_group: Object | None


def encode(value: Any) -> str:
    try:
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()
    except orjson.JSONEncodeError:  # A count of pods beyond 64 bits.
        return json.dumps(value, sort_keys=True, separators=(",", ":"))


def decode(text: Any) -> Object:
    """The JSON object in an annotation, or an empty one. Kubernetes would not store a longer text."""
    if not isinstance(text, str) or len(text) > annotations.SIZE_LIMIT:
        return {}
    count_work(len(text) // 100)
    try:
        return as_map(orjson.loads(text))
    except orjson.JSONDecodeError:
        return {}


def encode_moved(moved: dict[str, Moved]) -> str | None:
    tree: Object = {}
    for pod_set, slots in moved.items():
        for (container, section, name), (rule, value) in slots.items():
            rules = tree.setdefault(pod_set, {}).setdefault(container, {})
            rules.setdefault(rule, {}).setdefault(section, {})[name] = value
    return encode(tree) if tree else None


def read_wired(obj: Object) -> Wired | None:
    if (text := annotations_of(obj).get(annotations.WIRED)) is None:
        return None
    record = decode(text)
    if not as_text(record.get("scheduler")):
        return None
    return Wired(
        scheduler=record["scheduler"],
        gang=as_text(record.get("gang")),
        request=as_text(record.get("request")),
        labels=[as_text(key) for key in as_list(record.get("labels"))],
        annotations=[as_text(key) for key in as_list(record.get("annotations"))],
        own=as_map(record.get("own")),
        policy=as_map(record.get("policy")),
        fixed={role: as_int(count) or 0 for role, count in as_map(record.get("fixed")).items()},
        pod_group=as_map(record["podGroup"]) if "podGroup" in record else None,
    )


def encode_wired(wired: Wired) -> str:
    record = {key: value for key, value in wired._asdict().items() if value and key != "pod_group"}
    return encode(record if wired.pod_group is None else record | {"podGroup": wired.pod_group})
