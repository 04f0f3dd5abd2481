"""Finding resource values that stand in the wrong place, in the object or only in last-applied."""

from collections.abc import Callable, Iterable
from typing import Any, Final, NamedTuple

from webhook.fields import Path, as_list, as_map, as_text, brief, maps_in
from webhook.kinds.pod_set import Container
from webhook.records import CLAIMS, Placed, Slot
from webhook.resources import names
from webhook.rules.draft import POD_LEVEL, PodSetDraft

SECTION_KEYS: Final = {"limits": "limits", "limit": "limits", "requests": "requests", "request": "requests"}
_NAMED_IN_A_MESSAGE: Final = 3


class Misplaced(NamedTuple):
    section: str
    name: str
    value: Any
    path: Path
    # The API server pruned it, and it was read from last-applied.
    recovered: bool = False


Scan = Callable[[Any, Path], list[Misplaced]]


def in_sections(parent: Any, path: Path, keys: Iterable[str] = SECTION_KEYS) -> list[Misplaced]:
    """The values under `limits` and `requests`, or their singulars."""
    if type(parent) is not dict or parent.keys().isdisjoint(keys):
        return []
    found = []
    for key in keys:
        if type(values := parent.get(key)) is dict:
            for name in sorted(values):
                found.append(Misplaced(SECTION_KEYS[key], name, values[name], (*path, key, name)))
    return found


def bare_names(resources: Any, path: Path) -> list[Misplaced]:
    """Resource names that stand directly under `resources`. They become limits."""
    found = []
    for name, value in as_map(resources).items():
        if type(value) in (str, int, float) and (name == "gpu" or names.is_valid(name)):
            found.append(Misplaced("limits", name, value, (*path, name)))
    return sorted(found)


def in_block(resources: Any, path: Path) -> list[Misplaced]:
    return in_sections(resources, path) + bare_names(resources, path) if resources else []


def find(scan: Scan, path: Path, present: Any, applied: Any) -> list[Misplaced]:
    """What `scan` finds in the object, and what more it finds at the same place in last-applied."""
    misplaced = scan(present, path)
    if applied is not None:
        seen = {entry.path for entry in misplaced}
        misplaced += [each._replace(recovered=True) for each in scan(applied, path) if each.path not in seen]
    return misplaced


def holds_a_device(draft: PodSetDraft, block: Path, misplaced: list[Misplaced]) -> bool:
    return any(map(is_device, misplaced)) or bool(maps_in(draft.editor.get((*block, CLAIMS))))


def is_device(entry: Misplaced) -> bool:
    return entry.name == "gpu" or names.is_device(entry.name)


def move(
    draft: PodSetDraft, rule: str, misplaced: list[Misplaced], container: Container, up_to: Path
) -> None:
    """Move the values to a container, and remove the maps below `up_to` that this leaves empty."""
    for entry in misplaced:
        if entry.value is not None:
            draft.place(rule, container, entry.section, entry.name, entry.value, entry.path)
        draft.editor.remove(entry.path, up_to)


def move_claims(draft: PodSetDraft, block: Path, container: Container, rule: str = POD_LEVEL) -> None:
    """A block's `claims` go with the rest of it."""
    claims, target = draft.editor.get((*block, "claims")), (*container.path, "claims")
    if claims is None:
        return
    present = draft.editor.get(target)
    if type(claims) is list and (present is None or type(present) is list):
        there = {_identity(claim) for claim in as_list(present)}
        if missing := [claim for claim in claims if not there or _identity(claim) not in there]:
            draft.editor.set(target, as_list(present) + missing, (*block, "claims"))
            for claim in maps_in(missing):
                slot = Slot(container.name, CLAIMS, as_text(claim.get("name")))
                draft.moved[slot] = Placed(rule, as_text(claim.get("request")))
                draft.confirmed.add(slot)
        draft.editor.remove((*block, "claims"), up_to=block[:-1])


def _identity(claim: Any) -> str:
    return repr(sorted(claim.items())) if type(claim) is dict else f"not a map: {claim!r}"


def listing(misplaced: list[Misplaced]) -> str:
    """The names of the values, for a message."""
    found = list(dict.fromkeys(entry.name for entry in misplaced))
    text = ", ".join(map(brief, found[:_NAMED_IN_A_MESSAGE]))
    more = len(found) - _NAMED_IN_A_MESSAGE
    text = f"{text} and {more} more" if more > 0 else text
    return f"{text} (dropped by the API server, found in last-applied)" if misplaced[-1].recovered else text
