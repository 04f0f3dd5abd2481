"""Which resources an API server has, and at which versions."""

import re
import time
from collections.abc import Iterable
from typing import Any

from webhook.cluster.api import Api, ApiError, collection
from webhook.fields import Object
from webhook.kinds.kind import Kind
from webhook.view.source import Source

# The sources of one group ask at about the same time, and share an answer for this long.
_FRESH_SECONDS = 2.0
_API_VERSION = re.compile(r"v1|[a-z0-9][-a-z0-9.]*/[a-z0-9]+")


class Served:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._listings: dict[str, tuple[float, dict[str, Object]]] = {}

    def has(self, api_version: str, resource: str) -> bool:
        return resource in self.entries(api_version)

    def first_served(self, api_versions: Iterable[str], resource: str) -> str | None:
        return next((each for each in api_versions if self.has(each, resource)), None)

    def version_of_kind(self, kind: Kind) -> str | None:
        """Two versions of one kind hold the same objects, so the first that is served will do."""
        api_versions = [f"{kind.group}/{each}".lstrip("/") for each in kind.versions]
        return self.first_served(api_versions, kind.resource)

    def namespaced_resource_of(self, api_version: str, kind: str) -> str | None:
        """For a reference that anyone may have written."""
        try:
            entries = self.entries(api_version) if _API_VERSION.fullmatch(api_version) else {}
        except ApiError:
            return None  # An aggregated API may be down.
        of_kind = [name for name, entry in entries.items() if entry["kind"] == kind and entry["namespaced"]]
        return next((name for name in of_kind if "/" not in name and "list" in entries[name]["verbs"]), None)

    def entries(self, api_version: str) -> dict[str, Object]:
        """What discovery says of each resource, by its name."""
        listing = self._listings.get(api_version)
        if listing is None or time.monotonic() - listing[0] > _FRESH_SECONDS:
            try:
                found = self._api.find(collection(api_version, "").rstrip("/")) or {}
            except ApiError as error:
                # Of an aggregated API that is down, the server says only "service unavailable".
                raise ApiError(error.status, f"the discovery of {api_version} failed: {error}") from error
            listing = time.monotonic(), {entry["name"]: entry for entry in found.get("resources") or []}
            self._listings[api_version] = listing
        return listing[1]

    def version_of(self, source: Source[Any]) -> str | None:
        """The first of its versions that is served, with its group. None if its CRD is not installed."""
        if source.built_in:
            return source.api_versions[0]
        return self.first_served(source.api_versions, source.resource)

    def path_of(self, source: Source[Any]) -> str:
        """Raises a 404 if it is not served, as a request for it would."""
        api_version = self.version_of(source)
        if api_version is None:
            raise ApiError(404, f"the server has no {source.kind} at {' or '.join(source.api_versions)}")
        return collection(api_version, source.resource)
