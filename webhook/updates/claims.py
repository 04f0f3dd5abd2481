"""DRA claims that an earlier repair moved to a container. Like other devices, they follow the file."""

from bisect import bisect_left, insort

from webhook import annotations
from webhook.faults.findings import Severity
from webhook.fields import Object, get, maps_in, quoted
from webhook.kinds.pod_set import Container
from webhook.records import CLAIMS, Moved, Placed
from webhook.rules.draft import PodSetDraft
from webhook.updates.evidence import Evidence, claim_names, claim_sources, is_in_a_list, sends_only_changes
from webhook.updates.history import History
from webhook.view.cached_property import cached_property

_KEPT = (
    "stays from an earlier repair, but your file may not ask for it. To drop it, remove it from "
    f"resourceClaims. If the file has it here, remove annotation {annotations.MOVED}"
)


def follow_claims(draft: PodSetDraft, history: History) -> Moved:
    """Withdraw or put back each recorded claim, and return those that stay on the record."""
    containers = {container.name: container for container in draft.pod_set.containers}
    file, lists, staying = _File(draft, history), dict[str, _Claims](), {}
    for slot, placed in draft.earlier_claims.items():
        if slot.container in containers:
            if slot.container not in lists:
                lists[slot.container] = _Claims(draft, containers[slot.container])
            if _settle(draft, history, file, lists[slot.container], slot.name, placed):
                staying[slot] = placed
    for claims in lists.values():
        claims.write()
    return staying


class _Claims:
    """One container's, with edits that are written together."""

    def __init__(self, draft: PodSetDraft, container: Container) -> None:
        self.container, self.path, self._editor = container, (*container.path, CLAIMS), draft.editor
        self._present = maps_in(draft.editor.get(self.path))
        self.positions: dict[str, list[int]] = {}
        for position, name in enumerate(claim_names(self._present)):
            self.positions.setdefault(name, []).append(position)
        # Positions, in rising order.
        self._dropped: list[int] = []
        self.added: list[Object] = []

    def position_of(self, name: str) -> int:
        """Among those that are left."""
        first = self.positions[name][0]
        return first - bisect_left(self._dropped, first)

    def drop(self, name: str) -> None:
        for position in self.positions.get(name, ()):
            insort(self._dropped, position)

    def write(self) -> None:
        dropped = set(self._dropped)
        left = [claim for position, claim in enumerate(self._present) if position not in dropped]
        if self.added or (dropped and left):
            self._editor.set(self.path, left + self.added)
        elif dropped:
            self._editor.remove(self.path, up_to=self.container.path)


class _File:
    """What the request shows of the claims in the author's file."""

    def __init__(self, draft: PodSetDraft, history: History) -> None:
        self._draft, self._history, self._sender = draft, history, history.sender
        self._sources = claim_sources(draft.pod_set)

    def asks_for(self, name: str) -> bool:
        """Whether it still has the claim where a repair takes it from."""
        if name in self._at_sources:
            return True
        # On a second call only managedFields show that the file has claims there.
        absent = (path for path in self._sources if get(self._draft.workload.root, path) is None)
        return not self._draft.applied and any(map(self._sender.applies, absent))

    def has(self, claims: _Claims, name: str) -> bool:
        """Whether it has the claim on the container."""
        if self._draft.applied:
            return name in self._applied.get(claims.container.name, ())
        if self._sender.applies((*claims.path, claims.position_of(name))):
            return True
        return self.had_sources and self._evidence.came_whole(claims.container)

    @cached_property
    def had_sources(self) -> bool:
        return any(map(self._sender.applied_before, self._sources))

    @cached_property
    def no_longer_declared(self) -> set[str]:
        stored = self._draft.stored
        before = claim_names(stored.spec.get("resourceClaims")) if stored else []
        return set(before).difference(claim_names(self._draft.pod_set.spec.get("resourceClaims")))

    @cached_property
    def _at_sources(self) -> set[str]:
        draft = self._draft
        root = draft.applied_root if draft.applied else draft.workload.root
        sources = claim_sources(draft.applied or draft.pod_set)
        return {name for path in sources for name in claim_names(get(root, path))}

    @cached_property
    def _applied(self) -> dict[str, set[str]]:
        """By container. Of two with one name, the first counts."""
        containers = self._draft.applied.containers if self._draft.applied else []
        return {each.name: set(claim_names(get(each.resources, (CLAIMS,)))) for each in reversed(containers)}

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self._draft, self._history)


def _settle(
    draft: PodSetDraft, history: History, file: _File, claims: _Claims, name: str, placed: Placed
) -> bool:
    is_there = name in claims.positions
    if draft.stored is None or history.is_fixed or history.is_second_call or file.asks_for(name):
        return is_there
    if is_there and file.has(claims, name):
        return False
    if name in file.no_longer_declared or draft.applied or file.had_sources:
        claims.drop(name)
        return False
    if not is_there:
        if not sends_only_changes(history, draft.workload, draft.pod_set):
            return False
        claims.added.append({"name": name} | ({"request": placed.value} if placed.value else {}))
    if history.sender.is_helm and not is_in_a_list(draft.pod_set):
        draft.report(placed.rule, claims.path, f"{quoted(name)} {_KEPT}", Severity.WARN)
    return True
