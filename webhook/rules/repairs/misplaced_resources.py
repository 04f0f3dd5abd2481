"""Values that an indent or a misspelling has put where nothing reads them."""

from collections.abc import Iterator
from typing import Any, Final

from webhook.faults.rules import repair
from webhook.fields import Path, as_map, get, quoted
from webhook.kinds.pod_set import Container, PodSet
from webhook.rules.draft import PodSetDraft
from webhook.rules.repairs import wrong_places
from webhook.rules.repairs.main_container import ask, doubt, main_container
from webhook.rules.repairs.wrong_places import SECTION_KEYS, Misplaced, Scan, find, in_block, in_sections

RULE: Final = "misplaced-resources"

_SECTIONS: Final = {"limits", "requests"}


@repair(RULE)
def misplaced_resources(draft: PodSetDraft) -> None:
    """Moves `resources` that stand beside `template`, on the template or on a Job's spec; `limits` and
    `requests` that stand beside `resources`; the singulars `limit` and `request`; and a resource named
    directly under `resources`, which becomes a limit. A Ray group's own `resources`, Ray's logical
    resources, stay.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       containers:
         - name: main
           resources:
    -      limits: {cpu: 2}
    +        limits: {cpu: 2}
    ```

    The API server drops most of these before any webhook is called; see [what a webhook can
    see](updates.md).
    """
    applied = {container.name: container for container in draft.applied.containers} if draft.applied else {}
    for container in draft.pod_set.containers:
        in_file = applied.get(container.name)
        if in_file is None and _has_only_known_keys(container):
            continue
        found = find(within, container.path, container.resources, in_file and in_file.resources)
        found += find(in_sections, container.path[:-1], container.fields, in_file and in_file.fields)
        if found:
            _move(draft, found, container, container.path[:-1])

    outer_in_file = list(outer_places(draft.applied, draft.applied_root)) if draft.applied else []
    for index, (scan, path, value) in enumerate(outer_places(draft.pod_set, draft.workload.root)):
        value_in_file = outer_in_file[index][2] if index < len(outer_in_file) else None
        found = find(scan, path, value, value_in_file) if value or value_in_file else []
        if not found:
            continue
        has_device = wrong_places.holds_a_device(draft, path, found)
        # The record also has what was moved within a container, and does not say which is which.
        is_new = draft.stored is None or get(draft.stored_root, found[0].path) is not None
        if (main := main_container(draft, RULE, has_device, is_new)) is None:
            ask(draft, RULE, path, wrong_places.listing(found), found)
        elif _move(draft, found, main, path[:-1]):
            wrong_places.move_claims(draft, path, main, RULE)
            if has_device:
                doubt(draft, RULE, path, wrong_places.listing(found), main)
    if draft.confirmed:
        draft.resent.add(RULE)


def outer_places(pod_set: PodSet, root: Any) -> Iterator[tuple[Scan, Path, Any]]:
    """The places outside the containers where their resources end up, and what stands at each."""
    if spec := pod_set.path_of("spec"):
        yield in_sections, spec, pod_set.spec
    if beside_spec := pod_set.path_of("resources"):
        yield in_block, beside_spec, pod_set.template.get("resources")
    if pod_set.places.logical_resources:
        yield in_sections, pod_set.places.logical_resources, get(root, pod_set.places.logical_resources)
    for path in pod_set.places.wrong_places:
        yield in_block, path, get(root, path)


def sources_outside(pod_set: PodSet) -> list[Path]:
    """Those places, and the pod's own `resources`."""
    block = pod_set.path_of("spec", "resources")
    places = [path for _, path, _ in outer_places(pod_set, None)]
    return [block, *places] if block else places


def _has_only_known_keys(container: Container) -> bool:
    is_right_within = as_map(container.resources).keys() <= _SECTIONS
    return is_right_within and SECTION_KEYS.keys().isdisjoint(container.fields or {})


def within(resources: Any, path: Path) -> list[Misplaced]:
    if as_map(resources).keys() <= _SECTIONS:
        return []
    return in_sections(resources, path, ("limit", "request")) + wrong_places.bare_names(resources, path)


def _move(draft: PodSetDraft, found: list[Misplaced], container: Container, up_to: Path) -> bool:
    if not all(draft.can_place(container, entry.section) for entry in found):
        return False
    wrong_places.move(draft, RULE, found, container, up_to)
    by_key: dict[Path, list[Misplaced]] = {}
    for entry in found:
        in_section = entry.path[-2] in SECTION_KEYS
        by_key.setdefault(entry.path[:-1] if in_section else entry.path, []).append(entry)
    for path, group in by_key.items():
        target = f"container {quoted(container.name)}" if container.fields else str(container.path[-1])
        section = f"resources.{group[0].section}" if container.fields else group[0].section
        draft.report(RULE, path, f"{wrong_places.listing(group)} must be under {section} of {target}")
    return True
