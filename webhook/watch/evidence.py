"""What `why` asks for, answered from the store. It holds for one round, while the store stands still."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from webhook.fields import Object
from webhook.view.nodes import passing_taints
from webhook.watch.entries import Event
from webhook.watch.rights import NODES, PODS
from webhook.watch.store import Store
from webhook.why.evidence import EVENTS, Listing
from webhook.why.pods import Owner, Pod


class StoredEvidence:
    def __init__(self, store: Store, config_map: Callable[[str, str], Object | None]) -> None:
        self._store, self._config_map = store, config_map
        self.now = datetime.now(UTC)
        self.memory: dict[object, Any] = {}
        self._objects: dict[tuple[Listing, str], list[Object]] = {}

    @cached_property
    def passing_taints(self) -> dict[str, list[Object]]:
        nodes = self._store.items[NODES].get("", {})
        return {name: taints for name, entry in nodes.items() if (taints := passing_taints(entry.record))}

    def node(self, name: str) -> Object | None:
        entry = self._store.items[NODES].get("", {}).get(name)
        return (entry.record if entry else {}) if self._store.can_read(NODES) else None

    def config_map(self, namespace: str, name: str) -> Object | None:
        return self._config_map(namespace, name)

    def log(self, pod: Pod, container: str, is_previous: bool) -> str | None:
        return None

    def lineage(self, namespace: str, owner: Owner | None) -> list[Owner]:
        return self._store.lineage(namespace, owner)

    def stored(self, namespace: str, owner: Owner) -> Object | None:
        entry = self._store.by_id.get((namespace, owner.uid))
        return entry.workload if entry and entry.packed else None

    def objects(self, listing: Listing, namespace: str) -> list[Object] | None:
        if not self._store.can_read(listing):
            return None
        if (listing, namespace) not in self._objects:
            held = self._store.items[listing]
            parts = [held.get(namespace, {})] if namespace else list(held.values())
            self._objects[listing, namespace] = _as_objects(
                [item for part in parts for item in part.values()]
            )
        return self._objects[listing, namespace]

    def objects_of(self, listing: Listing, namespace: str, uid: str) -> list[Object] | None:
        if not self._store.can_read(listing):
            return None
        attached, found = self._store.attached[listing], dict[str, Any]()
        for each in self._store.family(namespace, uid) if attached else ():
            found |= attached.get((namespace, each), {})
        return _as_objects(list(found.values()))

    def events_of(self, namespace: str, uid: str) -> list[Object] | None:
        return self.objects_of(EVENTS, namespace, uid)

    def pods(self, namespace: str) -> list[Pod] | None:
        return [entry.pod for entry in self._store.items[PODS].get(namespace, {}).values()]

    def pods_of(self, namespace: str, uid: str) -> list[Pod] | None:
        return [entry.pod for entry in self._store.family(namespace, uid).values() if entry and entry.pod]

    def pods_on(self, nodes: list[str]) -> list[Pod] | None:
        return [pod for node in nodes for pod in self._store.pods_by_node.get(node, {}).values()]

    def unplaced(self) -> list[Pod] | None:
        return self.pods_on([""])


def _as_objects(items: list[Any]) -> list[Object]:
    found = [item.as_object() if isinstance(item, Event) else getattr(item, "record", None) for item in items]
    return [each for each in found if each]
