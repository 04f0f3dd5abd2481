"""Devices that the author's file asks for and the stored object lacks, as after an apply that muster missed.

Where the mistake is still in the object, its rule repairs or reports it. These are the ones that the API
server pruned or that a patch swept away, which only last-applied or our record still shows.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from webhook import annotations
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, Path, as_map, brief, get
from webhook.kinds.pod_set import Container, PodSet
from webhook.records import CLAIMS, Moved, Placed, Slot
from webhook.resources import names, quantity
from webhook.rules.draft import POD_LEVEL, PodSetDraft
from webhook.rules.repairs.gpu_name import RULE as GPU_NAME
from webhook.rules.repairs.main_container import main_container
from webhook.rules.repairs.misplaced_resources import RULE as MISPLACED
from webhook.rules.repairs.misplaced_resources import outer_places, within
from webhook.rules.repairs.wrong_places import Misplaced, in_block, in_sections, is_device
from webhook.updates.evidence import Evidence, claim_names, claim_sources
from webhook.updates.history import History
from webhook.view.cached_property import cached_property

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
# On the record, for a device that last-applied asks for and that someone took off its container on purpose.
_REMOVED = "0"


def report_losses(draft: PodSetDraft, history: History, is_off: Callable[[str], bool]) -> Moved:
    """After the repairs of an UPDATE. Returns what must stay on the record for the next one."""
    if draft.applied is not None:
        return {}
    if history.is_second_call:
        return {slot: each for slot, each in history.sent(draft.pod_set).items() if is_removed(slot, each)}
    losses = _Losses(draft, history, lambda rule: is_off(rule) or draft.is_skipped(rule))
    root, in_file = history.last_applied(draft.pod_set)
    removed = losses.of_the_file(in_file, root) if root and in_file else {}
    lost = losses.on_record(in_file, root)
    # Helm has then sent all that it will, and its user has been told.
    return {} if history.sender.is_helm else removed | lost


class _Losses:
    def __init__(self, draft: PodSetDraft, history: History, is_off: Callable[[str], bool]) -> None:
        self._draft, self._history, self._is_off = draft, history, is_off
        self._containers = {container.name: container for container in draft.pod_set.containers}
        # The sorts of device that last-applied speaks for.
        self._in_the_file: set[str] = set()

    def of_the_file(self, in_file: PodSet, root: Object) -> Moved:
        """Returns the devices that were removed on purpose."""
        draft, rules = self._draft, dict[tuple[str | None, str], str]()
        for rule, container, entries in misplaced_in(in_file, root):
            devices = {each.name: each for each in entries if is_device(each) and quantity.nanos(each.value)}
            self._in_the_file.update(map(_sort_of, devices))
            if not devices or self._is_off(rule):
                continue
            target = container or main_container(draft, rule, for_device=True)
            for entry in devices.values():
                if get(draft.workload.root, entry.path) is not None:
                    continue
                name = draft.context.settings.gpu_resource if entry.name == "gpu" else entry.name
                if (sort := (container.name if container else None, _sort_of(name))) in self._removed:
                    rules[sort] = rule
                elif self._lacks(target, name, entry.value):
                    self._report(rule, entry.path[:-1], entry.name, _ONLY_IN_THE_FILE)
        return {slot: Placed(rule, _REMOVED) for sort, rule in rules.items() for slot in self._removed[sort]}

    def on_record(self, in_file: PodSet | None, root: Object | None) -> Moved:
        draft, recorded = self._draft, self._history.recorded(self._draft.pod_set)
        if recorded.keys() <= draft.moved.keys():
            return {}
        file, lost, told = Evidence(draft, self._history), {}, set()
        declared = set(claim_names(draft.pod_set.spec.get("resourceClaims")))
        sources = claim_sources(in_file) if in_file else []
        claimed = {name for path in sources for name in claim_names(get(root, path))}
        for slot, placed in recorded.items():
            container, is_claim = self._containers.get(slot.container), slot.section == CLAIMS
            is_meant = slot.name in declared if is_claim else slot.is_device and placed.value != _REMOVED
            if not is_meant or self._is_off(placed.rule) or self._holders(container, slot.name):
                continue
            if in_file is None:
                is_lost = file.may_have_an_unseen_source(container, slot)
            else:
                is_lost = slot.name in claimed or file.may_outlive_last_applied(container, slot, placed.rule)
            if is_lost and _sort_of(slot.name) not in self._in_the_file:
                lost[slot] = placed
                if slot.name not in told:
                    told.add(slot.name)
                    path = (*container.path, slot.section) if container else draft.pod_set.path
                    self._report(placed.rule, path, slot.name, _ONLY_ON_RECORD)
        return lost

    @cached_property
    def _removed(self) -> dict[tuple[str | None, str], list[Slot]]:
        """What an edit by hand has taken off the containers, in this request or an earlier one."""
        draft, found = self._draft, defaultdict(list)
        slots = [slot for slot, placed in draft.recorded.items() if is_removed(slot, placed)]
        if draft.stored and self._history.sender.is_by_hand:
            for each in draft.stored.containers:
                slots += [slot for slot, _ in values_in(each.name, as_map(each.resources))]
        for slot in slots:
            container = self._containers.get(slot.container)
            if container is None or get(draft.resources(container), slot[1:]) is None:
                for whose in (slot.container, None):
                    found[whose, _sort_of(slot.name)].append(slot)
        return found

    def _lacks(self, container: Container | None, name: str, wanted: Any) -> bool:
        """Whether it has no such device, or only what an earlier file gave it."""
        return all(
            slot in self._draft.moved and not (slot.name == name and quantity.same(value, wanted))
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
            for slot, value in values_in(container, as_map(resources)):
                for whose in (container, None):
                    held[whose, _sort_of(slot.name)].append((slot, value))
        return held

    def _report(self, rule: str, path: Path, name: str, message: str) -> None:
        text, whose = f"{brief(name)} {message}", self._draft.pod_set.name
        self._draft.findings.append(Finding(rule, Severity.WARN, path, text, LOST, pod_set=whose))


def is_removed(slot: Slot, placed: Placed) -> bool:
    return (slot.is_device or slot.name == "gpu") and slot.section != CLAIMS and placed.value == _REMOVED


def misplaced_in(pod_set: PodSet, root: Object) -> Iterator[tuple[str, Container | None, list[Misplaced]]]:
    """Each rule's sources, with the container that a source is in."""
    if block := pod_set.path_of("spec", "resources"):
        yield POD_LEVEL, None, in_block(pod_set.spec.get("resources"), block)
    for scan, path, value in outer_places(pod_set, root):
        yield MISPLACED, None, scan(value, path)
    for each in pod_set.containers:
        yield MISPLACED, each, within(each.resources, each.path) + in_sections(each.fields, each.path[:-1])
        named = in_sections(each.resources, each.path, names.SECTIONS)
        yield GPU_NAME, each, [entry for entry in named if entry.name == "gpu"]


def values_in(container: str, resources: Object) -> Iterator[tuple[Slot, Any]]:
    for section in names.SECTIONS:
        for name, value in as_map(resources.get(section)).items():
            yield Slot(container, section, name), value
    for name in claim_names(resources.get(CLAIMS)):
        yield Slot(container, CLAIMS, name), None


def _sort_of(name: str) -> str:
    return _ACCELERATOR if name == "gpu" or names.is_accelerator(name) else name
