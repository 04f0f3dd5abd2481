"""What `when` and `room` ask of a cluster, answered from files that stand for all of it."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from webhook.capacity.quotas import in_quotas
from webhook.catalog import KNOWN
from webhook.catalog.snapshot import Snapshot
from webhook.catalog.usage import PODS, name_of_listing
from webhook.fields import Object, get, group_kind, name_of, namespace_of
from webhook.gang import sizing
from webhook.kinds.context import Context
from webhook.kinds.reading import read_workload
from webhook.manifests.stored_pods import with_defaults
from webhook.manifests.usage import Usage, listing_name
from webhook.resources import amounts
from webhook.view.nodes import NODES, passing_taints
from webhook.why.evidence import EVENTS, QUOTAS, Listing
from webhook.why.ownership import Ownership
from webhook.why.pods import Owner, Pod, owner_of, read_pod
from webhook.why.stamps import condition, seconds_at

# The node controller sets these, and someone who writes a node by hand does not.
_TAINTS_BY_READINESS = {"False": "node.kubernetes.io/not-ready", "Unknown": "node.kubernetes.io/unreachable"}


class InputEvidence(Ownership):
    def __init__(self, usage: Usage, snapshot: Snapshot | None, context: Context) -> None:
        super().__init__()
        self._snapshot, self._context, self._has_mistakes = snapshot, context, bool(usage.errors)
        taken = seconds_at(snapshot.usage_at) if snapshot else 0
        self.now = datetime.fromtimestamp(taken, UTC) if taken else datetime.now(UTC)
        self.memory: dict[object, Any] = {}
        # What was asked for, and the input does not show.
        self.unseen: list[str] = []
        self._by_uid = {obj["metadata"]["uid"]: obj for obj in usage.objects}
        self._listed: dict[str, list[Object]] = defaultdict(list)
        for obj in self._by_uid.values():
            is_pod = group_kind(obj) == ("", "Pod")
            self._listed[listing_name(obj)].append(with_defaults(obj, context.view) if is_pod else obj)
        # By listing, namespace and name. One that is yet to be applied keeps the stored one's status.
        self._named: dict[tuple[str, str, str], Object] = {}
        for obj in usage.of_the_cluster:
            source = KNOWN.sources[group_kind(obj)]
            key = listing_name(obj), namespace_of(obj) if source.namespaced else "", name_of(obj)
            self._named[key] = self._named.get(key, {}) | obj
        for (name, _, _), obj in self._named.items():
            self._listed[name].append(obj)
        self._objects: dict[tuple[Listing, str], list[Object]] = {}

    def _shows(self, listing: Listing, namespace: str) -> bool:
        name, snapshot = name_of_listing(listing), self._snapshot
        if snapshot is None:
            is_shown = True
        elif name in snapshot.unreadable or namespace not in snapshot.only_in.get(name, [namespace]):
            is_shown = False
        elif snapshot.usage_at:
            is_shown = name in snapshot.sources
        else:
            # It says nothing of usage, though other files may.
            is_shown = bool(self._listed["pods" if name in snapshot.sources else name])
        is_shown &= not (listing == PODS and self._has_mistakes)
        what = (
            name
            if namespace or not (snapshot and name in snapshot.only_in)
            else f"{name} of other namespaces"
        )
        if not is_shown and what not in self.unseen:
            self.unseen.append(what)
        return is_shown

    @cached_property
    def passing_taints(self) -> dict[str, list[Object]]:
        found: dict[str, list[Object]] = {}
        for node in self._listed[NODES.name]:
            taints = passing_taints(node)
            key = _TAINTS_BY_READINESS.get(str(condition(node, "Ready").get("status")))
            if key and not any(each.get("key") == key for each in taints):
                taints.append({"key": key, "effect": "NoSchedule"})
            found |= {name_of(node): taints} if taints else {}
        return found

    def node(self, name: str) -> Object | None:
        return self._find("Node", "", name)

    def config_map(self, namespace: str, name: str) -> Object | None:
        return self._find("ConfigMap", namespace, name)

    def _find(self, kind: str, namespace: str, name: str) -> Object | None:
        source = KNOWN.sources["", kind]
        absent: Object | None = {} if self._context.view.shows_all(source, namespace) else None
        return self._named.get((source.resource, namespace, name), absent)

    def log(self, pod: Pod, container: str, is_previous: bool) -> str | None:
        return None

    def stored(self, namespace: str, owner: Owner) -> Object | None:
        return self._by_uid.get(owner.uid)

    def _owner_above(self, namespace: str, owner: Owner) -> Owner | None:
        return owner_of(self._by_uid.get(owner.uid, {}))

    def objects(self, listing: Listing, namespace: str) -> list[Object] | None:
        if listing == EVENTS:
            return []
        if not self._shows(listing, namespace):
            return None
        if (listing, namespace) not in self._objects:
            found = [o for o in self._listed[name_of_listing(listing)] if namespace in ("", namespace_of(o))]
            self._objects[listing, namespace] = (
                list(map(self._counted, found)) if listing == QUOTAS else found
            )
        return self._objects[listing, namespace]

    def _counted(self, quota: Object) -> Object:
        """With the status that its controller would have written, if it has none."""
        if get(quota, ("status", "used")) is not None or not self._shows(PODS, namespace_of(quota)):
            return quota
        context, used = self._context._replace(namespace=namespace_of(quota)), Counter[str]()
        for pod in self.objects(PODS, context.namespace) or []:
            is_live = pod["status"]["phase"] not in ("Succeeded", "Failed")
            if is_live and (workload := read_workload(pod | {"metadata": {}}, context)):
                for fit in in_quotas(sizing.size(workload, context, stored=True).stages, workload, context):
                    used[fit.ceiling.key] += fit.needed if fit.ceiling.name == name_of(quota) else 0
        hard = get(quota, ("spec", "hard"))
        return quota | {
            "status": {"hard": hard, "used": amounts.spell_all({k: used[k] for k in amounts.read(hard)})}
        }

    @cached_property
    def _pods(self) -> tuple[dict[str, list[Pod]], dict[str, list[Pod]]]:
        """By namespace, and those that have not ended by node."""
        by_namespace, by_node = defaultdict(list), defaultdict(list)
        for pod in map(read_pod, self._listed["pods"]):
            by_namespace[pod.namespace].append(pod)
            by_namespace[""].append(pod)
            if not pod.has_ended:
                by_node[pod.node].append(pod)
        return by_namespace, by_node

    def pods(self, namespace: str) -> list[Pod] | None:
        return self._pods[0][namespace] if self._shows(PODS, namespace) else None

    def pods_on(self, nodes: list[str]) -> list[Pod] | None:
        return [pod for node in nodes for pod in self._pods[1][node]] if self._shows(PODS, "") else None

    def unplaced(self) -> list[Pod] | None:
        return self.pods_on([""])
