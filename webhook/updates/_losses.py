"""Devices that the author's file asks for and the stored object lacks, as after an apply that muster missed.

Where the mistake is still in the object, its rule repairs or reports it. These are the ones that the API
server pruned or that a patch swept away, which only last-applied or our record still shows.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from webhook import annotations
from webhook._pacing import count_work
from webhook.fields import Object, Path, as_map, as_text, brief, get, maps_in
from webhook.findings import Finding, Severity
from webhook.kinds._pod_set import Container, PodSet
from webhook.records import CLAIMS, Moved, Slot
from webhook.resources import names, quantity
from webhook.rules._draft import POD_LEVEL, PodSetDraft
from webhook.rules.repairs._gpu_name import RULE as GPU_NAME
from webhook.rules.repairs._main_container import main_container
from webhook.rules.repairs._misplaced_resources import RULE as MISPLACED
from webhook.rules.repairs._misplaced_resources import outer_places, within
from webhook.rules.repairs._wrong_places import Misplaced, in_block, in_sections, is_device
from webhook.updates._evidence import Evidence
from webhook.updates._history import History
from webhook.view._cached import cached_property

# The `fault` of these findings.
LOST = ("lost",)

_ONLY_IN_THE_FILE = (
    "is here in the file that was last applied, but was dropped and did not reach a container. "
    "Write it on the container, as `muster fix` does, and apply that"
)
_ONLY_ON_RECORD = (
    "came from an earlier repair, and has since been lost. Write it here. "
    f"If it is not wanted, remove annotation {annotations.MOVED}"
)
# A container asks for one sort of accelerator, so any takes the place of another.
_ACCELERATOR = "gpu"


def report_losses(draft: PodSetDraft, history: History, is_off: Callable[[str], bool]) -> Moved:
    """After the repairs of an UPDATE. Returns what must stay on the record for the loss to be told again."""
    if draft.applied is not None or history.is_second_call:
        return {}
    losses = _Losses(draft, lambda rule: is_off(rule) or draft.is_skipped(rule))
    root, in_file = history.last_applied(draft.pod_set)
    if root and in_file:
        losses.of_the_file(in_file, root)
        return {}
    lost = losses.on_record(history)
    # Helm has then sent all that it will, and its user has been told.
    return {} if history.sender.is_helm else lost


class _Losses:
    def __init__(self, draft: PodSetDraft, is_off: Callable[[str], bool]) -> None:
        self._draft, self._is_off = draft, is_off

    def of_the_file(self, in_file: PodSet, root: Object) -> None:
        draft = self._draft
        for rule, container, entries in _misplaced(in_file, root):
            devices = {each.name: each for each in entries if is_device(each) and quantity.nanos(each.value)}
            if not devices or self._is_off(rule):
                continue
            target = container or main_container(draft, rule, for_device=True)
            for entry in devices.values():
                if get(draft.workload.root, entry.path) is None and self._lacks(target, entry):
                    self._report(rule, entry.path[:-1], f"{brief(entry.name)} {_ONLY_IN_THE_FILE}")

    def on_record(self, history: History) -> Moved:
        draft, recorded = self._draft, history.recorded(self._draft.pod_set)
        if recorded.keys() <= draft.moved.keys():
            return {}
        containers = {container.name: container for container in draft.pod_set.containers}
        file, lost, told = Evidence(draft, history), {}, set()
        declared = {as_text(each.get("name")) for each in maps_in(draft.pod_set.spec.get("resourceClaims"))}
        for slot, placed in recorded.items():
            container = containers.get(slot.container)
            is_meant = slot.name in declared if slot.section == CLAIMS else slot.is_device
            if not is_meant or self._is_off(placed.rule) or self._holders(container, slot.name):
                continue
            if file.may_have_an_unseen_source(container, slot):
                lost[slot] = placed
                if slot.name not in told:
                    told.add(slot.name)
                    path = (*container.path, slot.section) if container else draft.pod_set.path
                    self._report(placed.rule, path, f"{brief(slot.name)} {_ONLY_ON_RECORD}")
        return lost

    def _lacks(self, container: Container | None, entry: Misplaced) -> bool:
        """Whether it has no such device, or only what an earlier file gave it."""
        name = self._draft.context.settings.gpu_resource if entry.name == "gpu" else entry.name
        return all(
            slot in self._draft.moved and not (slot.name == name and quantity.same(value, entry.value))
            for slot, value in self._holders(container, name)
        )

    def _holders(self, container: Container | None, name: str) -> list[tuple[Slot, Any]]:
        """Where the container has the device, or where any has it if it is not known which should."""
        return self._held.get((container.name if container else None, _sort_of(name)), [])

    @cached_property
    def _held(self) -> dict[tuple[str | None, str], list[tuple[Slot, Any]]]:
        """Before this request or after it. What the request itself removes is for `Leftovers` to tell."""
        draft, held = self._draft, defaultdict(list)
        before = [(each.name, each.resources) for each in draft.stored.containers] if draft.stored else []
        after = [(each.name, draft.resources(each)) for each in draft.pod_set.containers]
        for container, resources in before + after:
            for slot, value in _values(container, as_map(resources)):
                count_work(1)
                for whose in (container, None):
                    held[whose, _sort_of(slot.name)].append((slot, value))
        return held

    def _report(self, rule: str, path: Path, message: str) -> None:
        self._draft.findings.append(Finding(rule, Severity.WARN, path, message, LOST))


def _misplaced(pod_set: PodSet, root: Object) -> Iterator[tuple[str, Container | None, list[Misplaced]]]:
    """Each rule's sources, with the container that a source is in."""
    if block := pod_set.path_of("spec", "resources"):
        yield POD_LEVEL, None, in_block(pod_set.spec.get("resources"), block)
    for scan, path, value in outer_places(pod_set, root):
        yield MISPLACED, None, scan(value, path)
    for each in pod_set.containers:
        yield MISPLACED, each, within(each.resources, each.path) + in_sections(each.fields, each.path[:-1])
        yield (
            GPU_NAME,
            each,
            [e for e in in_sections(each.resources, each.path, names.SECTIONS) if e.name == "gpu"],
        )


def _values(container: str, resources: Object) -> Iterator[tuple[Slot, Any]]:
    for section in names.SECTIONS:
        for name, value in as_map(resources.get(section)).items():
            yield Slot(container, section, name), value
    for claim in maps_in(resources.get(CLAIMS)):
        yield Slot(container, CLAIMS, as_text(claim.get("name"))), None


def _sort_of(name: str) -> str:
    return _ACCELERATOR if names.is_accelerator(name) else name
