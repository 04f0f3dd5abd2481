"""Values that an earlier repair put on a container, and that this request does not ask for again.

The file may have dropped such a value, or may now have it on the container, or the request may not show
that part of the file. It goes where it is known to be unwanted. Where that cannot be told it stays, with a
warning.
"""

from collections.abc import Callable, Iterator

from webhook import annotations
from webhook.faults.findings import Severity
from webhook.fields import as_map, brief, get, quoted
from webhook.kinds.pod_set import Container
from webhook.records import Moved, Placed, Slot
from webhook.resources import names, quantity
from webhook.rules.draft import POD_LEVEL, PodSetDraft
from webhook.rules.repairs.main_container import ask, main_container
from webhook.rules.repairs.misplaced_resources import RULE as MISPLACED
from webhook.rules.repairs.wrong_places import in_block
from webhook.updates.evidence import Evidence, is_in_a_list, sends_only_changes
from webhook.updates.history import History
from webhook.view.cached_property import cached_property

# The rules whose source can stand outside the list of containers.
_FROM_OUTSIDE = (POD_LEVEL, MISPLACED)

_KEPT = (
    "stays from an earlier repair, but your file may not ask for it. To drop it, write 0 here. "
    f"If the file has it here, remove annotation {annotations.MOVED}"
)
_FOREIGN = "was set by another client and stays, but your file may not ask for it. To drop it, write 0 here"
_FIXED = "stays, because stored pods cannot change; to drop it, delete the workload and create it again"
_LOST = "came from an earlier repair, and this update removes it. To keep it, write it here"


class Leftovers:
    def __init__(self, draft: PodSetDraft, history: History, is_off: Callable[[str], bool]) -> None:
        self._draft, self._history, self._sender, self._is_off = draft, history, history.sender, is_off
        self._file = Evidence(draft, history)
        self._containers = {container.name: container for container in draft.pod_set.containers}
        stored = draft.stored.containers if draft.stored else []
        self._stored = {container.name: container.resources for container in stored}
        self._stale: set[Slot] = set()
        self._told: set[tuple[str, str]] = set()
        self._new_accelerators: dict[str, list[str]] = {}

    def prepare(self) -> None:
        """Before the repairs: put back what Helm's patch has swept away, and note what others have set."""
        draft, history = self._draft, self._history
        # What a move has left in the block is not the block sent again.
        self._forget_adopted({POD_LEVEL} if in_block(draft.pod_set.spec.get("resources"), ()) else set())
        if sends_only_changes(history, draft.workload, draft.pod_set):
            for slot, placed in history.recorded(draft.pod_set).items():
                if _is_from_outside(slot, placed) and not (self._is_off(placed.rule) or slot in draft.moved):
                    self._restore(slot, placed)
        for slot, placed in draft.moved.items():
            is_renamed = placed.rule == "gpu-name" and draft.applied is not None
            if is_renamed and self._file.was_just_moved(self._container(slot), slot):
                draft.confirmed.add(slot)
        if draft.stored and history.stored_repairs and not (history.is_fixed or history.is_second_call):
            draft.foreign = set(filter(self._is_foreign, self._slots()))

    def settle(self) -> None:
        """After the moves: withdraw or keep each value that they did not ask for."""
        draft, kept = self._draft, []
        self._forget_adopted(draft.resent)
        self._stale = (draft.moved.keys() - draft.confirmed) | draft.foreign
        for slot in sorted(filter(self._needs_a_verdict, self._stale)):
            reason = self._reason_to_go(slot)
            if reason is None:
                if self._is_in_doubt(slot):
                    kept.append(slot)
            elif self._history.is_fixed:
                self._warn(slot, _FIXED)
            else:
                if reason and names.is_device(slot.name):
                    self._warn(slot, f"is removed, because {reason}")
                draft.remove(self._container(slot), slot)
        # One warning is enough for cpu and memory, and none is needed beside a device's.
        for slot in [slot for slot in kept if names.is_device(slot.name)] or kept[:1]:
            self._warn(slot, _KEPT if slot in draft.moved else _FOREIGN)
        self._warn_of_lost()

    def overridden(self) -> Moved:
        """Values that someone has changed on the container, and that Helm 3's next patch may sweep away.

        They stay on the record, since that patch will not show that the file still has their source.
        """
        draft, found = self._draft, {}
        is_patched = draft.workload.kind.custom and not is_in_a_list(draft.pod_set)
        if not (is_patched and self._sender.helm_3_has_written):
            return {}
        for slot, placed in self._history.sent(draft.pod_set).items():
            if slot in self._stale or slot.container not in self._containers:
                continue
            # For a file to have none of it, or 0, is the way to drop it.
            is_dropped = self._sender.is_helm and not quantity.nanos(self._value(slot))
            if _is_from_outside(slot, placed) and not is_dropped:
                found[slot] = placed
        return found

    def tell_only(self) -> None:
        """Where muster is off it changes nothing, but its earlier repairs are not lost in silence."""
        for slot in sorted(self._draft.moved):
            container = self._container(slot)
            is_ours = names.is_device(slot.name) and not self._file.is_in_file(container, slot)
            if is_ours and self._file.may_be_from_the_file(container, slot):
                self._warn(slot, _KEPT)
        self._warn_of_lost()

    @cached_property
    def _main(self) -> Container | None:
        """For what came from the pod's block. The container that had it may have been renamed."""
        draft = self._draft
        devices = [slot for slot, each in draft.recorded.items() if each.rule == POD_LEVEL and slot.is_device]
        main = main_container(draft, POD_LEVEL, bool(devices))
        if main is None and devices and not draft.pod_set.spec.get("resources"):
            ask(draft, POD_LEVEL, draft.pod_set.nearest_path("spec", "resources"), brief(devices[0].name))
        return main

    def _restore(self, slot: Slot, placed: Placed) -> None:
        draft = self._draft
        container = self._main if placed.rule == POD_LEVEL else self._containers.get(slot.container)
        if not container or not draft.can_place(container, slot.section):
            return
        if self._file.is_dropped(container, slot):
            return
        slot = slot._replace(container=container.name)
        if self._value(slot) is None:
            draft.place(placed.rule, container, slot.section, slot.name, placed.value, container.path)
            draft.confirmed.discard(slot)

    def _forget_adopted(self, resent: set[str]) -> None:
        """A value that comes with its whole container, when its source is edited, is the author's."""
        draft = self._draft
        if draft.stored is None or self._history.is_second_call:
            return
        for slot in draft.moved.keys() - draft.confirmed:
            container, is_resent = self._container(slot), draft.moved[slot].rule in resent
            if self._file.came_whole(container) and (is_resent or self._file.is_dropped(container, slot)):
                del draft.moved[slot]

    def _is_foreign(self, slot: Slot) -> bool:
        container = self._container(slot)
        if slot in self._draft.moved or not self._file.shows_the_file(container):
            return False
        path = (*container.path, slot.section, slot.name)
        return not self._file.is_in_file(container, slot) and self._sender.is_anothers(path)

    def _needs_a_verdict(self, slot: Slot) -> bool:
        placed = self._draft.moved.get(slot)
        if placed is None:
            return names.is_device(slot.name)
        if self._file.is_in_file(self._container(slot), slot):
            return False
        if placed.rule == "device-limit" and self._counterpart(slot) is not None:
            return False  # That rule keeps it equal to the request.
        return not self._history.is_second_call or placed.rule in self._draft.resent

    def _reason_to_go(self, slot: Slot) -> str | None:
        """None if it stays. Empty if its going is plainly what the file says, and needs no word."""
        draft, container, placed = self._draft, self._container(slot), self._draft.moved.get(slot)
        if self._sender.is_by_hand or (placed and self._is_off(placed.rule)):
            return None
        if placed and self._file.is_dropped(container, slot):
            return ""
        if self._file.may_be_from_the_file(container, slot):
            if _contradicts(slot, self._value(slot), self._counterpart(slot)):
                return ""
            if successor := self._successor(slot):
                return successor
        # Helm 3 does not show whether its file now has the device on the container.
        is_unseen = names.is_device(slot.name) and self._sender.is_helm_3
        may_be_adopted = is_unseen or self._may_be_corrected(slot)
        if placed and placed.rule in draft.resent and not (draft.partial or may_be_adopted):
            return "the place that it was moved from no longer has it"
        # A limit that was added for a request would by itself keep the device.
        request = slot._replace(section="requests")
        if placed and placed.rule == "device-limit" and slot != request and request in self._stale:
            return self._reason_to_go(request) if self._needs_a_verdict(request) else None
        return None

    def _may_be_corrected(self, slot: Slot) -> bool:
        """Whether a client that shows no file may have written, as we advise, the limit that we had added."""
        limit = self._draft.moved.get(slot._replace(section="limits"))
        if limit is None or limit.rule != "device-limit" or self._draft.partial:
            return False
        return not self._file.shows_the_file(self._container(slot))

    def _is_in_doubt(self, slot: Slot) -> bool:
        draft, container, placed = self._draft, self._container(slot), self._draft.moved.get(slot)
        if names.is_device(slot.name) and self._counterpart(slot) is not None:
            return False  # The container asks for the device in its other section.
        if placed and placed.rule in draft.resent and self._may_be_corrected(slot):
            return True
        if placed and self._sender.is_helm and draft.workload.kind.custom:
            # Had a source in a list changed, the list would have come whole, and without our value.
            is_in_the_container = container.fields is not None and placed.rule not in _FROM_OUTSIDE
            if is_in_the_container or is_in_a_list(draft.pod_set):
                # Helm 4 merges a list that has keys, so a value can outlive its source while muster is off.
                is_merged = not (self._sender.is_helm_3 or self._sender.applies_whole(container.path))
                return is_merged and not self._file.was_just_moved(container, slot)
        return self._file.may_be_from_the_file(container, slot)

    def _successor(self, slot: Slot) -> str:
        """What this request has brought in the value's place, if anything."""
        for container in self._new_holders.get(slot.name, ()):
            if container != slot.container:
                return f"it now goes to container {quoted(container)}"
        if not names.is_accelerator(slot.name):
            return ""
        if slot.container not in self._new_accelerators:
            self._new_accelerators[slot.container] = [
                other.name
                for other in self._slots_of(self._container(slot))
                if names.is_accelerator(other.name)
                and other not in self._stale
                and quantity.nanos(self._value(other))
                and self._is_new(other)
            ]
        for name in self._new_accelerators[slot.container]:
            if name != slot.name:
                return f"the container now asks for {brief(name)}"
        return ""

    @cached_property
    def _new_holders(self) -> dict[str, list[str]]:
        """For each resource, the containers to which the moves have brought it for the first time."""
        found: dict[str, list[str]] = {}
        for slot in sorted(filter(self._is_new, self._draft.confirmed)):
            found.setdefault(slot.name, []).append(slot.container)
        return found

    def _warn_of_lost(self) -> None:
        """Devices of ours that the request itself has removed, perhaps only by replacing their list."""
        draft, sender = self._draft, self._sender
        recorded = self._history.recorded(draft.pod_set)
        if sender.is_by_hand or all(self._has_value(slot) for slot in recorded):
            return
        is_the_files_doing = draft.applied is not None or sender.is_helm or sender.applies(("spec",))
        present = set(self._slots())
        asked = {slot.name for slot in present}
        for slot, placed in recorded.items():
            # One that is left over was there when the request came.
            if not names.is_device(slot.name) or slot in present or slot in self._stale or self._is_new(slot):
                continue
            if self._is_off(placed.rule) or not (is_the_files_doing or slot.name in asked):
                self._warn(slot, _LOST, placed.rule)

    def _warn(self, slot: Slot, message: str, rule: str = "") -> None:
        draft, container = self._draft, self._containers.get(slot.container)
        if (slot.container, slot.name) in self._told:
            return
        self._told.add((slot.container, slot.name))
        rule = rule or (draft.moved[slot].rule if slot in draft.moved else min(self._history.stored_repairs))
        path = (*container.path, slot.section) if container else draft.pod_set.path
        draft.report(rule, path, f"{brief(slot.name)} {message}", Severity.WARN)

    def _container(self, slot: Slot) -> Container:
        return self._containers[slot.container]

    def _value(self, slot: Slot) -> object:
        return get(self._draft.resources(self._container(slot)), slot[1:])

    def _has_value(self, slot: Slot) -> bool:
        return slot.container in self._containers and self._value(slot) is not None

    def _counterpart(self, slot: Slot) -> object:
        """The request beside a limit or the limit beside a request, unless that is left over too."""
        other = slot._replace(section="limits" if slot.section == "requests" else "requests")
        return None if other in self._stale else self._value(other)

    def _is_new(self, slot: Slot) -> bool:
        return get(self._stored.get(slot.container), slot[1:]) is None

    def _slots(self) -> Iterator[Slot]:
        for container in self._containers.values():
            yield from self._slots_of(container)

    def _slots_of(self, container: Container) -> Iterator[Slot]:
        for section in names.SECTIONS:
            for name in sorted(as_map(get(self._draft.resources(container), (section,)))):
                yield Slot(container.name, section, name)


def _is_from_outside(slot: Slot, placed: Placed) -> bool:
    return placed.rule in _FROM_OUTSIDE and slot.section in names.SECTIONS


def _contradicts(slot: Slot, value: object, counterpart: object) -> bool:
    size, other = quantity.nanos(value), quantity.nanos(counterpart)
    if size is None or other is None:
        return False
    if names.is_device(slot.name) or names.is_hugepages(slot.name):
        return size != other
    return size < other if slot.section == "limits" else size > other
