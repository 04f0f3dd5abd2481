"""What an UPDATE shows of the author's file, for one pod set.

A client-side apply carries the file in last-applied, and a server-side apply lists its fields in
managedFields. Helm 3 shows neither.
"""

from functools import partial
from typing import Any

from webhook import annotations
from webhook.fields import Path, as_text, get, maps_in
from webhook.kinds.pod_set import Container, PodSet
from webhook.kinds.workload import Workload
from webhook.records import CLAIMS, Slot
from webhook.rules.draft import POD_LEVEL, PodSetDraft
from webhook.rules.repairs.misplaced_resources import sources_outside
from webhook.rules.repairs.wrong_places import SECTION_KEYS
from webhook.updates.history import History
from webhook.view.cached_property import cached_property

_RECORD = ("metadata", "annotations", annotations.MOVED)


def sends_only_changes(history: History, workload: Workload, pod_set: PodSet) -> bool:
    """For a custom kind, Helm 3 sends the difference between two files. A list that differs goes whole."""
    return history.sender.is_helm_3 and workload.kind.custom and not is_in_a_list(pod_set)


def is_in_a_list(pod_set: PodSet) -> bool:
    return any(isinstance(step, int) for step in pod_set.path)


def claim_sources(pod_set: PodSet) -> list[Path]:
    """Every list from which a repair could have brought a claim."""
    return [(*block, CLAIMS) for block in sources_outside(pod_set)]


def claim_names(claims: Any) -> list[str]:
    return [as_text(claim.get("name")) for claim in maps_in(claims)]


class Evidence:
    def __init__(self, draft: PodSetDraft, history: History) -> None:
        self._draft, self._history, self._sender = draft, history, history.sender
        self._applied = _by_name(draft.applied)
        earlier = history.applied_earlier(draft.pod_set) if draft.applied else (None, None)
        self._earlier_root, self._earlier = earlier
        self._applied_earlier = _by_name(self._earlier)
        self._in_anothers_file: dict[Path, bool] = {}

    def shows_the_file(self, container: Container) -> bool:
        """Whether the request is an apply or an upgrade that covers the container."""
        if self._draft.applied is not None or self._sender.is_helm:
            return True
        if not self._sender.applies(container.path[:-1]):
            return False
        if container.path not in self._in_anothers_file:
            self._in_anothers_file[container.path] = self._is_anothers_file(container)
        return not self._in_anothers_file[container.path]

    def came_whole(self, container: Container) -> bool:
        """Whether a request that edits the container's sources has replaced the container too."""
        # Last-applied says more, and an edit by hand starts from what is stored.
        if self._draft.applied is not None or self._sender.is_by_hand:
            return False
        if self._history.is_replaced or self._sender.applies_whole(container.path):
            return True
        return is_in_a_list(self._draft.pod_set) and not self._sender.applies(container.path[:-1])

    def is_in_file(self, container: Container, slot: Slot) -> bool:
        """Whether the file is known to have the value on the container."""
        applied = self._applied.get(container.name)
        if applied and get(applied.resources, slot[1:]) is not None:
            return True
        return self._sender.applies((*container.path, slot.section, slot.name))

    def is_dropped(self, container: Container, slot: Slot) -> bool:
        """Whether the file had the value's source before this request, and is known to lack it now."""
        sender, earlier = self._sender, self._applied_earlier.get(container.name)
        if self._earlier and earlier:
            sources = self._sources(self._earlier, earlier, slot)
            if any(get(self._earlier_root, path) is not None for path in sources):
                return not self.was_just_moved(container, slot)
        if not sender.applied_before(("spec",)):
            return False
        sources = self._sources(self._draft.pod_set, container, slot)
        is_given_up = any(sender.applied_before(path) and not sender.applies(path) for path in sources)
        return is_given_up and not self.was_just_moved(container, slot)

    def was_just_moved(self, container: Container, slot: Slot) -> bool:
        """Whether the file has a source that the request lacks, as it does when we are called again."""
        draft, applied = self._draft, self._applied.get(container.name)
        # A repair recovers from last-applied all that it moves. What it renames, it does not.
        if applied and slot.name == draft.context.settings.gpu_resource:
            short = (slot.section, "gpu")
            if get(applied.resources, short) is not None and get(container.resources, short) is None:
                return True
        if not self._sender.applies(("spec",)):
            return False
        return any(map(self._sender.applies, self._absent_sources(container, slot)))

    def may_be_from_the_file(self, container: Container, slot: Slot) -> bool:
        """Whether the request is from a client that could be bringing an edit of the value's source."""
        sender = self._sender
        if self._draft.stored is None or sender.is_by_hand:
            return False
        if self.shows_the_file(container):
            # Helm 3 leaves Helm 4's list of fields as it was, so for Helm that list proves nothing.
            return sender.is_helm or not self.was_just_moved(container, slot)
        # A patch that removes a source shows no change at all, unless it edits the template too.
        if self._has_stored_template and self._history.changes_anything:
            return False
        if not sender.has_written(("spec",)):
            return False
        return any(map(sender.has_written, self._absent_sources(container, slot)))

    def may_have_an_unseen_source(self, container: Container | None, slot: Slot) -> bool:
        """Whether the file may ask for a value that is gone. A server-side apply lists its fields."""
        is_applied = partial(self._sender.is_in_an_applied_file, but_without=_RECORD)
        pod_set = self._draft.pod_set
        if not is_applied(pod_set.path[:2]):
            return True
        return container is not None and any(map(is_applied, self._sources(pod_set, container, slot)))

    def may_outlive_last_applied(self, container: Container | None, slot: Slot, rule: str) -> bool:
        """Whether a value that last-applied lacks may be another client's, and not one the file dropped."""
        draft = self._draft
        if rule == POD_LEVEL and draft.workload.kind.prunes_pod_level:
            return False  # Only last-applied can have brought it.
        is_claim = slot.section == CLAIMS
        sources = claim_sources(draft.pod_set) if is_claim else self._sources(draft.pod_set, container, slot)
        return any(map(self._sender.may_bypass_last_applied, sources))

    @cached_property
    def _has_stored_template(self) -> bool:
        return self._draft.stored is not None and self._draft.pod_set.template == self._draft.stored.template

    @cached_property
    def _recorded_by_container(self) -> dict[str, list[Slot]]:
        found: dict[str, list[Slot]] = {}
        for slot in self._history.recorded(self._draft.pod_set):
            found.setdefault(slot.container, []).append(slot)
        return found

    def _is_anothers_file(self, container: Container) -> bool:
        """Whether the mistakes that were repaired are another client's, and this one applies only a part."""
        slots = self._recorded_by_container.get(container.name, [])
        sources = [path for slot in slots for path in self._absent_sources(container, slot)]
        if any(self._sender.applies(path) or self._sender.applied_before(path) for path in sources):
            return False
        return any(map(self._sender.is_anothers, sources))

    def _absent_sources(self, container: Container, slot: Slot) -> list[Path]:
        sources = self._sources(self._draft.pod_set, container, slot)
        return [path for path in sources if get(self._draft.workload.root, path) is None]

    def _sources(self, pod_set: PodSet, container: Container | None, slot: Slot) -> list[Path]:
        """Every path from which a repair could have brought the value."""
        places = ([container.path, container.path[:-1]] if container else []) + sources_outside(pod_set)
        is_gpu = slot.name == self._draft.context.settings.gpu_resource
        spellings = [slot.name, "gpu"] if is_gpu else [slot.name]
        below: list[Path] = [(), *((key,) for key in SECTION_KEYS)]
        return [(*place, *section, name) for place in places for section in below for name in spellings]


def _by_name(pod_set: PodSet | None) -> dict[str, Container]:
    return {container.name: container for container in pod_set.containers} if pod_set else {}
