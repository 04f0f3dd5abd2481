"""Reads what `muster why` asks for, once each, with the user's own rights. It only ever sends GETs."""

import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Any, TypeVar

from webhook.cluster.api import Api, collection, suppress_status
from webhook.cluster.logs import Logs
from webhook.cluster.pod_lists import all_pods, pods_in, pods_with_room_on
from webhook.cluster.served import Served
from webhook.fields import Object, as_map, get, name_of
from webhook.view.nodes import passing_taints
from webhook.why.evidence import Listing
from webhook.why.ownership import Ownership
from webhook.why.pods import Owner, Pod, owner_of

Item = TypeVar("Item")

_OTHERS_PODS = "pods of other namespaces"
_AT_ONCE = 4
_FEW_NODES = 8
# So many are fetched by name. Beyond that, lists cost less.
_FEW_OBJECTS = 64
# Anyone can write an owner reference.
_NAME = re.compile(r"[a-z0-9][-a-z0-9.]*")


class LiveEvidence(Ownership):
    def __init__(self, api: Api, nodes: Callable[[], list[Object]]) -> None:
        super().__init__()
        self._api, self._served = api, Served(api)
        self._all_nodes = nodes
        self._logs = Logs(api)
        self.now = datetime.now(UTC)
        self.memory: dict[object, Any] = {}
        # What the user may not list.
        self.unseen: list[str] = []
        self._objects: dict[tuple[Listing, str], list[Object] | None] = {}
        self._found: dict[str, Object | None] = {}
        self._by_uid: dict[tuple[Listing, str], dict[str, Object]] = {}
        self._pods: dict[str, list[Pod] | None] = {}
        self._pods_by_node: dict[str, list[Pod]] = {}
        # By namespace, API version and kind: each object's owner, by its uid.
        self._owners: dict[tuple[str, str, str], dict[str, Owner | None]] = {}

    @cached_property
    def _nodes(self) -> list[str]:
        return [name_of(node) for node in self._all_nodes()]

    @cached_property
    def passing_taints(self) -> dict[str, list[Object]]:
        return {name_of(node): taints for node in self._all_nodes() if (taints := passing_taints(node))}

    def node(self, name: str) -> Object | None:
        return self._find("nodes", "", name)

    def config_map(self, namespace: str, name: str) -> Object | None:
        return self._find("configmaps", namespace, name)

    def _find(self, resource: str, namespace: str, name: str, api_version: str = "v1") -> Object | None:
        path = f"{collection(api_version, resource, namespace)}/{name}"
        if path not in self._found:
            self._found[path] = None
            with suppress_status(403):
                self._found[path] = self._api.find(path) or {}
        return self._found[path]

    def log(self, pod: Pod, container: str, is_previous: bool) -> str | None:
        return self._unless_forbidden("pods/log", lambda: self._logs.end_of(pod, container, is_previous))

    def stored(self, namespace: str, owner: Owner) -> Object | None:
        resource = self._served.namespaced_resource_of(owner.api_version, owner.kind)
        if resource is None:
            return None
        key = Listing((owner.api_version,), resource), namespace
        is_one_of_few = key not in self._objects and len(self._found) < _FEW_OBJECTS
        if is_one_of_few and _NAME.fullmatch(owner.name):
            found = self._find(resource, namespace, owner.name, owner.api_version)
            found = found if get(found, ("metadata", "uid")) == owner.uid else None
        else:
            if key not in self._by_uid:
                self._by_uid[key] = {each["metadata"]["uid"]: each for each in self.objects(*key) or []}
            found = self._by_uid[key].get(owner.uid)
        return found and found | {"apiVersion": owner.api_version, "kind": owner.kind}

    def objects(self, listing: Listing, namespace: str) -> list[Object] | None:
        if (listing, namespace) not in self._objects:
            version = self._served.first_served(listing.api_versions, listing.resource)
            self._objects[listing, namespace] = (
                self._list(version, listing.resource, namespace, _without_bulk) if version else []
            )
        return self._objects[listing, namespace]

    def pods(self, namespace: str) -> list[Pod] | None:
        if namespace not in self._pods:
            self._pods[namespace] = self._unless_forbidden("pods", lambda: pods_in(self._api, namespace))
        return self._pods[namespace]

    def read_all_pods(self) -> list[str]:
        """At once, for a caller that will ask about every namespace. Gives those that have pods."""
        found = self._unless_forbidden(_OTHERS_PODS, lambda: all_pods(self._api))
        if found is None:
            return []
        by_namespace: dict[str, list[Pod]] = defaultdict(list)
        self._pods_by_node = {node: [] for node in ["", *self._nodes]}
        for pod in found:
            by_namespace[pod.namespace].append(pod)
            if not pod.has_ended:
                self._pods_by_node.setdefault(pod.node, []).append(pod)
        # One that was read before stays as it was, so that an answer rests on one state of it.
        self._pods = by_namespace | self._pods
        return sorted(by_namespace)

    def pods_on(self, nodes: list[str]) -> list[Pod] | None:
        unread = [node for node in nodes if node not in self._pods_by_node]
        if _OTHERS_PODS in self.unseen:
            return None
        # A list of all pods costs about as much as a list for each of a quarter of the nodes.
        if len(unread) > max(len(self._nodes) // 4, _FEW_NODES):
            self.read_all_pods()
        else:
            self._unless_forbidden(_OTHERS_PODS, lambda: self._read_nodes(unread))
        if _OTHERS_PODS in self.unseen:
            return None
        return [pod for node in nodes for pod in self._pods_by_node[node]]

    def unplaced(self) -> list[Pod] | None:
        return self.pods_on([""])

    def _read_nodes(self, nodes: list[str]) -> None:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            found = pool.map(partial(pods_with_room_on, self._api), nodes)
            self._pods_by_node |= zip(nodes, found, strict=True)

    def _owner_above(self, namespace: str, owner: Owner) -> Owner | None:
        # Once the nodes' pods have been read, their Jobs are about to be, so one read serves for both.
        if owner.kind == "Job" and self._pods_by_node:
            return owner_of(self.stored(namespace, owner) or {})
        key = namespace, owner.api_version, owner.kind
        if key not in self._owners:
            pairs = None
            if (owner.api_version, owner.kind) == ("v1", "Pod"):
                pairs = [(pod.uid, pod.owner) for pod in self.pods(namespace) or []]
            elif resource := self._served.namespaced_resource_of(owner.api_version, owner.kind):
                pairs = self._list(owner.api_version, resource, namespace, _uid_and_owner, metadata_only=True)
            self._owners[key] = dict(pairs or [])
        return self._owners[key].get(owner.uid)

    def _list(
        self,
        api_version: str,
        resource: str,
        namespace: str,
        keep: Callable[[Object], Item],
        metadata_only: bool = False,
    ) -> list[Item] | None:
        items = self._api.items(collection(api_version, resource, namespace), metadata_only, in_bulk=True)
        name = ".".join([resource, *api_version.split("/")[:-1]])
        name = name if namespace else f"{name} of other namespaces"
        return self._unless_forbidden(name, lambda: [keep(obj) for obj in items])

    def _unless_forbidden(self, what: str, read: Callable[[], Item]) -> Item | None:
        with suppress_status(403):
            return read()
        self.unseen.append(what)
        return None


def _uid_and_owner(obj: Object) -> tuple[str, Owner | None]:
    return obj["metadata"]["uid"], owner_of(obj)


def _without_bulk(obj: Object) -> Object:
    obj["metadata"].pop("managedFields", None)
    as_map(obj.get("spec")).pop("podSets", None)
    return obj
