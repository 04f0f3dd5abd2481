"""What an API server says of itself, and a view of its cluster read once."""

import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

from webhook.catalog import SOURCES, WITH_POD_GROUPS
from webhook.catalog.snapshot import Snapshot, trimmed
from webhook.cluster.api import Api, collection, suppress_status
from webhook.cluster.served import Served
from webhook.fields import Object
from webhook.view import DEFAULT_VERSION
from webhook.view.source import Source

Trim = Callable[[Source[Any], Object], Object]

# Requests. Each takes a connection, and so a TLS handshake, of its own.
AT_ONCE = 4
POD_GROUP_APIS = {name: scheduler.pod_group_api for name, scheduler in WITH_POD_GROUPS.items()}


def server_version(api: Api) -> tuple[int, int]:
    """The version whose features are on, which is lower than the binary's while it emulates one."""
    info = api.request("GET", "/version")
    # Managed clusters write a minor version like "33+".
    minor = re.match(r"\d+", info.get("emulationMinor") or info.get("minor") or "")
    return (1, int(minor[0])) if minor else DEFAULT_VERSION


def pod_group_apis(api: Api) -> frozenset[str]:
    served = Served(api)
    return frozenset(name for name, version in POD_GROUP_APIS.items() if served.has(version, "podgroups"))


def objects(
    api: Api, api_version: str, kind: str, resource: str, namespace: str = "", metadata_only: bool = False
) -> Iterator[Object]:
    """Every object of a kind, a page at a time. None if the kind is not installed."""
    with suppress_status(404):
        for obj in api.items(collection(api_version, resource, namespace), metadata_only):
            yield {**obj, "apiVersion": api_version, "kind": kind}


def read_snapshot(api: Api, *namespaces: str, only_there: bool = False, trim: Trim = trimmed) -> Snapshot:
    """Someone who may not list across namespaces gets `namespaces` alone.

    `only_there` leaves out other namespaces' objects, but for the queues that they share with these.
    """
    # This comes first and alone, so that a server out of reach costs one timeout.
    snapshot, served = Snapshot(server_version(api)), Served(api)

    def read(source: Source[Any]) -> dict[str, list[Object]] | None:
        """By the namespace in which it may be listed, or "" for all. None if it is not installed."""
        api_version = served.version_of(source)
        if api_version is None:
            return None
        is_local = source.namespaced and only_there and not source.concerns_others
        found = {} if is_local else _read_source(api, source, api_version, [""], trim)
        return found or _read_source(api, source, api_version, namespaces if source.namespaced else [], trim)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        schedulers = pool.submit(pod_group_apis, api)
        for source, by_scope in zip(SOURCES, pool.map(read, SOURCES), strict=True):
            if not source.built_in:
                snapshot.installed[source.name] = by_scope is not None
            if by_scope:
                snapshot.objects += chain(*by_scope.values())
                if "" not in by_scope:
                    snapshot.only_in[source.name] = list(by_scope)
            elif by_scope is not None:
                snapshot.unreadable.append(source.name)
    snapshot.pod_group_apis = schedulers.result()
    return snapshot


def _read_source(
    api: Api, source: Source[Any], api_version: str, scopes: Iterable[str], trim: Trim
) -> dict[str, list[Object]]:
    by_scope = {}
    for scope in scopes:
        with suppress_status(403):
            found = objects(api, api_version, source.kind, source.resource, scope, source.is_metadata_only)
            wanted = (obj for obj in found if not source.is_sparse or source.keep(obj) is not None)
            by_scope[scope] = [trim(source, obj) for obj in wanted]
    return by_scope
