"""The cluster's objects as they were at the last `update`, arranged by owner, by namespace and by node.

Threads keep the mirrors current. Only the thread that calls `update` reads the rest, so it sees one state.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from webhook.catalog import kinds_known
from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.mirror import Mirror, State
from webhook.cluster.served import Served
from webhook.config import Settings
from webhook.fields import Object, get
from webhook.kinds.kind import Kind
from webhook.view.source import Key
from webhook.watch import entries
from webhook.watch.entries import Entry, Event
from webhook.watch.rights import LINKS, NODES, PODS, RECORDS
from webhook.watch.told import Told, read_told
from webhook.why.evidence import EVENTS, REPORTER, Listing
from webhook.why.pods import Owner, Pod

# A namespace and a uid. An owner reference or an event can name any uid, but reaches no other namespace.
Id = tuple[str, str]
_LONGEST_LINEAGE = 10


class Change(NamedTuple):
    listing: Listing
    namespace: str
    before: Any
    after: Any


class Store:
    def __init__(self, api: Api, settings: Settings) -> None:
        self._api, self._served, self._lock = api, Served(api), threading.Lock()
        self.kinds = {_listing_of(kind): kind for kind in kinds_known(settings) if kind.namespaced}
        keeps: dict[Listing, Callable[[Object], Any]] = {
            **{listing: partial(_of_kind, listing, kind) for listing, kind in self.kinds.items()},
            **dict.fromkeys(LINKS, entries.of_link),
            **dict.fromkeys(RECORDS, entries.of_record),
            **{PODS: entries.of_pod, NODES: entries.of_node, EVENTS: _of_event},
        }
        self.mirrors = {listing: self._mirror_of(listing, keep) for listing, keep in keeps.items()}
        # None stands for every key.
        self._changed: dict[Listing, set[Key | None]] = defaultdict(set)
        # By namespace and name.
        self.items: dict[Listing, dict[str, dict[str, Any]]] = {listing: {} for listing in keeps}
        self.by_id: dict[Id, Entry] = {}
        self._children: dict[Id, dict[str, Entry]] = {}
        self.pods_by_node: dict[str, dict[str, Pod]] = {}
        # By what they belong to, and by name.
        self.attached: dict[Listing, dict[Id, dict[str, Any]]] = defaultdict(dict)
        self.told: dict[Id, dict[str, Told]] = {}

    def start(self, stop: threading.Event) -> None:
        for mirror in self.mirrors.values():
            mirror.start(stop)

    def can_read(self, listing: Listing) -> bool:
        mirror = self.mirrors.get(listing)
        return mirror is not None and mirror.state is not State.FORBIDDEN and not mirror.is_broken

    @property
    def is_in_step(self) -> bool:
        """A kind that cannot be read is done without. Pods and events cannot be."""
        needed = [listing for listing in self.mirrors if self.can_read(listing) or listing in (PODS, EVENTS)]
        return all(self.mirrors[listing].is_in_step for listing in needed)

    def update(self) -> Iterator[Change]:
        with self._lock:
            changed, self._changed = self._changed, defaultdict(set)
        for listing, keys in changed.items():
            mirror, held = self.mirrors[listing], self.items[listing]
            latest = {} if mirror.is_refused else mirror.items
            if None in keys:
                keys = {
                    *latest.copy(),
                    *((namespace, name) for namespace in held for name in held[namespace]),
                }
            for namespace, name in filter(None, keys):
                before, after = held.get(namespace, {}).get(name), latest.get((namespace, name))
                if before != after:
                    _put(held, namespace, name, after)
                    self._index(listing, namespace, name, before, is_present=False)
                    self._index(listing, namespace, name, after, is_present=True)
                    yield Change(listing, namespace, before, after)

    def lineage(self, namespace: str, owner: Owner | None) -> list[Owner]:
        found: list[Owner] = []
        while owner and owner not in found and len(found) < _LONGEST_LINEAGE:
            found.append(owner)
            entry = self.by_id.get((namespace, owner.uid))
            owner = entry.owner if entry else None
        return found

    def family(self, namespace: str, uid: str) -> dict[str, Entry | None]:
        """An object and all that it owns, by uid."""
        found, waiting = {uid: self.by_id.get((namespace, uid))}, [uid]
        while waiting:
            for child, entry in self._children.get((namespace, waiting.pop()), {}).items():
                if child not in found:
                    found[child] = entry
                    waiting.append(child)
        return found

    def _index(self, listing: Listing, namespace: str, name: str, item: Any, is_present: bool) -> None:
        value = item if is_present else None
        if isinstance(item, Told):
            _put(self.told, (namespace, item.uid), name, value)
        elif isinstance(item, Event):
            _put(self.attached[listing], (namespace, item.about.uid), name, value)
        elif isinstance(item, Entry):
            if is_present:
                self.by_id[namespace, item.uid] = item
            else:
                self.by_id.pop((namespace, item.uid), None)
            if item.owner:
                _put(self._children, (namespace, item.owner.uid), item.uid, value)
            if item.pod and not item.pod.has_ended:
                _put(self.pods_by_node, item.pod.node, item.uid, item.pod if is_present else None)
            for uid in item.found_by:
                _put(self.attached[listing], (namespace, uid), name, value)

    def _mirror_of(self, listing: Listing, keep: Callable[[Object], Any]) -> Mirror:
        def locate() -> str:
            if version := self._served.first_served(listing.api_versions, listing.resource):
                return collection(version, listing.resource)
            raise ApiError(
                404, f"the server has no {listing.resource} at {' or '.join(listing.api_versions)}"
            )

        def note(key: Key | None) -> None:
            with self._lock:
                self._changed[listing].add(key)

        path = collection(listing.api_versions[0], listing.resource)
        return Mirror(self._api, path, keep, note, metadata_only=keep is entries.of_link, locate=locate)


def _listing_of(kind: Kind) -> Listing:
    return Listing(tuple(f"{kind.group}/{each}".lstrip("/") for each in kind.versions), kind.resource)


def _of_kind(listing: Listing, kind: Kind, obj: Object) -> Entry:
    return entries.of_workload({"apiVersion": listing.api_versions[0], "kind": kind.kind} | obj)


def _of_event(obj: Object) -> Event | Told | None:
    if not get(obj, ("involvedObject", "namespace")):
        return None
    return read_told(obj) if obj.get("reportingComponent") == REPORTER else entries.of_event(obj)


def _put(index: dict[Any, dict[str, Any]], key: object, name: str, value: object) -> None:
    """None takes it out, and leaves nothing empty behind."""
    if value is not None:
        index.setdefault(key, {})[name] = value
    elif key in index:
        index[key].pop(name, None)
        if not index[key]:
            del index[key]
