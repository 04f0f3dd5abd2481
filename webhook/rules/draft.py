"""One pod set under repair: where its values may go, and which of those there must give way."""

import re
from dataclasses import dataclass, field
from typing import Any, Final

from webhook.editor import Editor
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, Path, annotations_of, as_text, brief, dotted, get, quoted
from webhook.kinds.context import Context
from webhook.kinds.pod_set import Container, PodSet
from webhook.kinds.workload import Workload
from webhook.records import Moved, Placed, Slot
from webhook.resources import amounts, quantity

POD_LEVEL: Final = "pod-level-resources"

_LIMIT_RANGER: Final = "kubernetes.io/limit-ranger"
_LIMIT_RANGER_ENTRY: Final = re.compile(r"(.+) (request|limit) for container (\S+)")


def recorded_form(name: str, value: Any) -> str:
    """A value as `muster.dev/moved` holds it, which the API server's respelling does not change."""
    size = amounts.read({name: value}).get(name)
    return brief(value) if size is None else amounts.spell(name, size)


@dataclass(slots=True)
class PodSetDraft:
    editor: Editor
    workload: Workload
    pod_set: PodSet
    context: Context
    # The values that we put on its containers, in this request or an earlier one.
    moved: Moved
    # The same pod set in last-applied, if that may be used, and in the stored object.
    applied: PodSet | None = None
    applied_root: Object | None = None
    stored: PodSet | None = None
    stored_root: Object | None = None
    # The object is a file or is being audited, so a default that changes nothing is not worth writing.
    offline: bool = False
    # The request holds only what has changed, so a block in it need not be the whole block.
    partial: bool = False
    findings: list[Finding] = field(default_factory=list)
    # The slots of `moved` that this request has asked for.
    confirmed: set[Slot] = field(default_factory=set)
    # The rules whose source this request has sent again.
    resent: set[str] = field(default_factory=set)
    # Values that are not in the file that is being applied, because another client set them.
    foreign: set[Slot] = field(default_factory=set)
    # The claims that we put on its containers before this call.
    earlier_claims: Moved = field(default_factory=dict)
    # The stored object's record, whether or not this request still has those values.
    recorded: Moved = field(default_factory=dict)
    # What only the author can settle. It is said even if the repairs are undone.
    questions: list[Finding] = field(default_factory=list)
    # The object is new, and no earlier call has put a value on its containers.
    is_first_visit: bool = field(init=False)
    _first_edit: int = field(init=False)
    _filled_in: set[Slot] | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        self.is_first_visit = self.stored_root is None and not self.moved
        self._first_edit = self.editor.checkpoint()

    @property
    def is_edited(self) -> bool:
        return self.editor.checkpoint() > self._first_edit

    def is_skipped(self, rule: str) -> bool:
        """Whether the component that has the pod set skips the rule. The whole workload's are in `Modes`."""
        is_wrapped = self.pod_set.component is not None
        return is_wrapped and rule in self.workload.owner_of(self.pod_set).skipped

    def report(self, rule: str, path: Path, message: str, severity: Severity = Severity.REPAIR) -> None:
        origin = self.editor.origins.get(path, path)
        self.findings.append(Finding(rule, severity, origin, message, pod_set=self.pod_set.name))

    def resources(self, container: Container) -> Any:
        """The container's `resources` with the edits so far."""
        return get(self.editor.object, container.path)

    def can_place(self, container: Container, section: str) -> bool:
        return self.editor.can_set((*container.path, section, ""))

    def place(
        self, rule: str, container: Container, section: str, name: str, value: Any, origin: Path
    ) -> None:
        """Put a value on a container. What the container's author wrote there wins."""
        slot, path = Slot(container.name, section, name), (*container.path, section, name)
        present = get(self.editor.object, path)
        differs = present is None or not quantity.same(present, value)
        if present is None or self.gives_way(slot, rule):
            if differs:
                self.editor.set(path, value, origin)
            self.moved[slot] = Placed(rule, recorded_form(name, value))
            self.confirmed.add(slot)
            self.foreign.discard(slot)
        elif differs:
            message = (
                f"{brief(value)} is dropped, because container {quoted(container.name)} has "
                f"{dotted((section, name))}: {brief(present)}. Keep only the one that you mean"
            )
            self.report(rule, origin, message, Severity.WARN)

    def gives_way(self, slot: Slot, rule: str) -> bool:
        """Whether the value in `slot` may be overwritten with one that `rule` brings."""
        is_left_over = slot in self.moved and slot not in self.confirmed
        return is_left_over or slot in self.foreign or self.yields(slot, rule)

    def yields(self, slot: Slot, rule: str) -> bool:
        """Whether the value in `slot` is ours or a default, and ranks below one that `rule` brings."""
        if slot not in self.moved:
            return slot in self._noted_defaults()
        # What came from the pod-level block ranks below what was written on or beside the container.
        from_block = self.moved[slot].rule == POD_LEVEL
        if from_block != (rule == POD_LEVEL):
            return from_block
        return slot not in self.confirmed

    def remove(self, container: Container, slot: Slot) -> None:
        """Take a value off its container."""
        self.editor.remove((*container.path, slot.section, slot.name), up_to=container.path)
        self.moved.pop(slot, None)
        self.foreign.discard(slot)

    def limit_range_defaults(self) -> set[Slot]:
        """The values that the LimitRanger plugin says it has put into a Pod, and that are still its own."""
        return {slot for slot in self._noted_defaults() if slot not in self.moved}

    def _noted_defaults(self) -> set[Slot]:
        if self._filled_in is None:
            self._filled_in = self._read_note()
        return self._filled_in

    def _read_note(self) -> set[Slot]:
        note = as_text(annotations_of(self.pod_set.template).get(_LIMIT_RANGER))
        if not (note and self.workload.kind.is_pod):
            return set()
        # A real note is short.
        entries = note[:4096].removeprefix("LimitRanger plugin set: ").split("; ")
        return {
            Slot(match[3], match[2] + "s", name)
            for entry in entries
            if (match := _LIMIT_RANGER_ENTRY.fullmatch(entry))
            for name in match[1].split(", ")
        }
