"""Finding workloads in a live cluster: by what a user calls them, by what owns them, or all of them."""

from collections.abc import Iterator

from webhook.catalog import kind_for, kinds_known
from webhook.cluster import discovery
from webhook.cluster.api import Api, collection, suppress_status
from webhook.cluster.evidence import LiveEvidence
from webhook.cluster.served import Served
from webhook.config import Settings
from webhook.fields import Object, as_list, get, namespace_of
from webhook.kinds.kind import Kind
from webhook.why.ending import ending, makes_jobs
from webhook.why.pods import Owner, as_owner, owner_of


class Workloads:
    def __init__(self, api: Api, settings: Settings, evidence: LiveEvidence) -> None:
        self._api, self._served, self._settings, self._evidence = api, Served(api), settings, evidence

    def kinds_called(self, word: str) -> list[Kind]:
        """As kubectl has it: a kind, a plural or a short name, and then perhaps a version and a group."""
        name, _, rest = word.lower().partition(".")
        in_group = [
            kind
            for kind in kinds_known(self._settings)
            if rest in ("", kind.group, *(f"{version}.{kind.group}" for version in kind.versions))
        ]
        found = [kind for kind in in_group if name in (kind.kind.lower(), kind.resource)]
        return found or [kind for kind in in_group if name in self._short_names(kind)]

    def get(self, kind: Kind, namespace: str, name: str) -> Object | None:
        api_version = self._served.version_of_kind(kind)
        if api_version is None:
            return None
        path = collection(api_version, kind.resource, namespace if kind.namespaced else "")
        return self._api.find(f"{path}/{name}")

    def standing_for(self, obj: Object) -> Object:
        """What to explain in its place: a pod's workload, or the newest unfinished job of a template."""
        kind = kind_for(obj, self._settings)
        if kind and kind.is_pod:
            return self._workload_of(obj)
        if kind and kind.namespaced and makes_jobs(kind):
            made = [each for each in self.all_in(namespace_of(obj)) if self._was_made_by(each, obj)]
            under_way = [each for each in made if not ending(each)]
            return max(under_way, key=lambda each: get(each, ("metadata", "creationTimestamp")), default=obj)
        return obj

    def all_in(self, namespace: str) -> Iterator[Object]:
        """Those that are no part of another. Of pods, only those that neither run nor have succeeded."""
        namespaces = [namespace] if namespace else self._evidence.read_all_pods()
        for kind in kinds_known(self._settings):
            if not (makes_jobs(kind) or kind.is_pod):
                yield from (obj for obj in self._list(kind, namespace) if not self._owners(obj))
        for each in namespaces:
            for pod in self._evidence.pods(each) or []:
                if pod.object and not self._owners(pod.object):
                    yield pod.object | {"apiVersion": "v1", "kind": "Pod"}

    def _list(self, kind: Kind, namespace: str) -> Iterator[Object]:
        if api_version := self._served.version_of_kind(kind):
            with suppress_status(403):
                yield from discovery.objects(self._api, api_version, kind.kind, kind.resource, namespace)
                return
            self._evidence.unseen.append(f"{kind.resource}.{kind.group}")

    def _owners(self, obj: Object) -> list[tuple[Owner, Kind]]:
        """The workloads that it is a part of, from the nearest up."""
        found = []
        for owner in self._evidence.lineage(namespace_of(obj), owner_of(obj)):
            kind = kind_for({"apiVersion": owner.api_version, "kind": owner.kind}, self._settings)
            if kind and not makes_jobs(kind) and not kind.is_pod:
                found.append((owner, kind))
        return found

    def _was_made_by(self, obj: Object, template: Object) -> bool:
        lineage = self._evidence.lineage(namespace_of(obj), owner_of(obj))
        return as_owner(template).uid in [owner.uid for owner in lineage]

    def _workload_of(self, pod: Object) -> Object:
        for owner, kind in reversed(self._owners(pod)):
            with suppress_status(403):
                found = self.get(kind, namespace_of(pod), owner.name)
                if found and as_owner(found).uid == owner.uid:
                    return found
        return pod

    def _short_names(self, kind: Kind) -> list[str]:
        if api_version := self._served.version_of_kind(kind):
            return as_list(self._served.entries(api_version)[kind.resource].get("shortNames"))
        return []
