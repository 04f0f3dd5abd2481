"""Finding workloads in a live cluster: by what a user calls them, by what owns them, or all of them."""

from webhook.catalog import kind_for, kinds_known
from webhook.cluster.api import Api, ApiError, collection, suppress_status
from webhook.cluster.evidence import LiveEvidence
from webhook.cluster.served import Served
from webhook.cluster.sight import Sight, label_of
from webhook.config import Settings
from webhook.fields import Object, as_list, brief, get, group_kind, name_of, namespace_of, quoted
from webhook.kinds.kind import Kind
from webhook.why.ending import ending, makes_jobs
from webhook.why.pods import Owner, as_owner, owner_of


class NotFound(Exception):
    pass


class Workloads:
    def __init__(self, api: Api, settings: Settings, evidence: LiveEvidence, sight: Sight) -> None:
        self._api, self._served, self._settings = api, Served(api), settings
        self._evidence, self._sight = evidence, sight

    def named(self, word: str, name: str) -> Object:
        """Several groups have a Job. kubectl would take the first, so a refusal of that one is an error."""
        kinds, namespace, refused = self._kinds_called(word), self._sight.namespace, []
        if not kinds:
            raise NotFound(f"muster knows no kind called {quoted(word)} in this cluster")
        for kind in kinds:
            try:
                if obj := self.get(kind, namespace, name):
                    return obj
            except ApiError as error:
                if error.status != 403:
                    raise
                refused.append((label_of(kind), error))
        if refused and refused[0][0] == label_of(kinds[0]):
            raise refused[0][1]
        absent = f"there is no {brief(kinds[0].kind)} called {quoted(name)} in namespace {namespace}"
        raise NotFound(absent + "".join(f" (you may not get {label})" for label, _ in refused))

    def _kinds_called(self, word: str) -> list[Kind]:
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

    def path_of(self, obj: Object) -> str:
        [kind] = [each for each in kinds_known(self._settings) if (each.group, each.kind) == group_kind(obj)]
        return f"{collection(obj['apiVersion'], kind.resource, namespace_of(obj))}/{name_of(obj)}"

    def standing_for(self, obj: Object) -> Object:
        """What to explain in its place: a pod's workload, or the newest unfinished job of a template."""
        kind = kind_for(obj, self._settings)
        if kind and kind.is_pod:
            return self._workload_of(obj)
        if kind and kind.namespaced and makes_jobs(kind):
            made = [each for each in self.all() if self._was_made_by(each, obj)]
            under_way = [each for each in made if not ending(each)]
            # What a template makes is of its own group.
            hidden = [label for label in self._sight.hidden if label.partition(".")[2] == kind.group]
            if hidden and not under_way:
                raise NotFound(f"you may not list {hidden[0]}, so its jobs cannot be found; name one of them")
            return max(under_way, key=lambda each: get(each, ("metadata", "creationTimestamp")), default=obj)
        return obj

    def all(self) -> list[Object]:
        """Those that are no part of another that is listed. Of pods, those that may be in trouble."""
        sight, found = self._sight, list[Object]()
        is_everywhere = not (sight.namespace or sight.is_narrowed)
        for namespace in (is_everywhere and self._evidence.read_all_pods()) or sight.namespaces:
            pods = self._evidence.pods(namespace)
            found += [pod.object | {"apiVersion": "v1", "kind": "Pod"} for pod in pods or [] if pod.object]
        for kind in kinds_known(self._settings):
            if kind.is_pod:
                sight.look_for(kind)
            elif not makes_jobs(kind):
                found += sight.objects(kind)
        return [
            obj
            for obj in found
            if not any(sight.has_listed(kind, namespace_of(obj)) for _, kind in self._owners(obj))
        ]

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
