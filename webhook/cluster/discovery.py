"""What an API server says of itself, and a view of its cluster read once."""

import re
from collections.abc import Iterator
from typing import Any

from webhook.catalog import SOURCES, WITH_POD_GROUPS
from webhook.catalog.snapshot import Snapshot, trimmed
from webhook.cluster.api import Api, collection, suppress_status
from webhook.cluster.served import Served
from webhook.fields import Object
from webhook.view import DEFAULT_VERSION
from webhook.view.source import Source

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


def read_snapshot(api: Api, namespace: str, only_there: bool = False) -> Snapshot:
    """Someone who may not list across namespaces gets `namespace` alone.

    `only_there` leaves out other namespaces' objects, but for the queues that they share with this one.
    """
    snapshot, served = Snapshot(server_version(api), pod_group_apis(api)), Served(api)
    for source in SOURCES:
        api_version = served.version_of(source)
        if not source.built_in:
            snapshot.installed[source.name] = api_version is not None
        scopes = ["", namespace] if source.namespaced else [""]
        if only_there and not source.concerns_others:
            scopes = scopes[-1:]
        if api_version and not _read_source(api, source, api_version, scopes, snapshot):
            snapshot.unreadable.append(source.name)
    return snapshot


def _read_source(api: Api, source: Source[Any], api_version: str, scopes: list[str], into: Snapshot) -> bool:
    """False if it may not be listed in any of the scopes, which are tried in turn."""
    for scope in scopes:
        with suppress_status(403):
            found = objects(api, api_version, source.kind, source.resource, scope, source.is_metadata_only)
            into.objects += [trimmed(source, obj) for obj in found]
            if scope:
                into.only_in[source.name] = scope
            return True
    return False
