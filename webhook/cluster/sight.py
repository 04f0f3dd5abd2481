"""Lists workloads as widely as the user may, and remembers what was left out."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress

from webhook.cluster import discovery
from webhook.cluster.api import Api, collection, suppress_status
from webhook.cluster.served import Served
from webhook.fields import Object, maps_in, name_of
from webhook.kinds.kind import Kind


class Sight:
    def __init__(self, api: Api, namespace: str) -> None:
        """A `namespace` of "" is all of them."""
        self._api, self._served, self.namespace = api, Served(api), namespace
        self.is_narrowed = not namespace and not _may_look(api, "")
        # Where to look for what may not be listed across namespaces.
        self.namespaces = (self.is_narrowed and _open_namespaces(api)) or [namespace or api.namespace]
        # The kinds that may not be listed in some or all of the namespaces that the answer is of.
        self.hidden: list[str] = []
        self._listed: set[tuple[str, str]] = set()

    @property
    def saw_nothing(self) -> bool:
        return not self._listed

    def has_listed(self, kind: Kind, namespace: str) -> bool:
        return any((label_of(kind), scope) in self._listed for scope in ("", namespace))

    def objects(self, kind: Kind) -> Iterator[Object]:
        api_version = self._served.version_of_kind(kind)
        if api_version and (kind.namespaced or not (self.namespace or self.is_narrowed)):
            read = partial(discovery.objects, self._api, api_version, kind.kind, kind.resource)
            yield from self._wherever_allowed(kind, read)

    def look_for(self, kind: Kind) -> None:
        """Only finds out where it may be listed, for a caller that reads it in another way."""
        if api_version := self._served.version_of_kind(kind):
            list(self._wherever_allowed(kind, partial(_first, self._api, api_version, kind.resource)))

    def _wherever_allowed(self, kind: Kind, read: Callable[[str], Iterable[Object]]) -> Iterator[Object]:
        for scope in ([] if self.namespace else [""]) + (self.namespaces if kind.namespaced else []):
            if not self.has_listed(kind, scope):
                with suppress_status(403):
                    yield from read(scope)
                    self._listed.add((label_of(kind), scope))
        wanted = self.namespaces if self.is_narrowed else [self.namespace]
        if not all(self.has_listed(kind, scope) for scope in wanted):
            self.hidden.append(label_of(kind))


def label_of(kind: Kind) -> str:
    return f"{kind.resource}.{kind.group}".rstrip(".")


def _open_namespaces(api: Api) -> list[str]:
    """Kubernetes tells nobody where they have rights, so each namespace that can be named is tried."""
    names = []
    with suppress_status(403):
        names = [name_of(each) for each in api.items(collection("v1", "namespaces"), metadata_only=True)]
    with ThreadPoolExecutor(discovery.AT_ONCE) as pool:
        return list(compress(names, pool.map(partial(_may_look, api), names)))


def _may_look(api: Api, namespace: str) -> bool:
    for api_version, resource in (("v1", "pods"), ("batch/v1", "jobs")):
        with suppress_status(403):
            _first(api, api_version, resource, namespace)
            return True
    return False


def _first(api: Api, api_version: str, resource: str, namespace: str) -> list[Object]:
    page = api.request("GET", collection(api_version, resource, namespace), query={"limit": "1"})
    return maps_in(page.get("items"))
