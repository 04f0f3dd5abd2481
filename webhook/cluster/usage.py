"""A snapshot that also has all that runs and waits."""

from collections.abc import Iterator
from datetime import UTC, datetime

from webhook.catalog import KNOWN
from webhook.catalog.snapshot import Snapshot
from webhook.catalog.usage import (
    LISTINGS,
    PODS,
    trimmed_pod,
    trimmed_record,
    trimmed_with_usage,
    trimmed_workload,
)
from webhook.cluster import discovery
from webhook.cluster.api import Api, suppress_status
from webhook.cluster.evidence import LiveEvidence
from webhook.cluster.served import Served
from webhook.fields import Object, get, namespace_of
from webhook.why.evidence import Listing
from webhook.why.pods import owner_of
from webhook.why.stamps import holds


def snapshot_with_usage(api: Api, namespace: str) -> Snapshot:
    """Someone who may not list across namespaces gets `namespace` alone."""
    snapshot, served = discovery.read_snapshot(api, namespace, trim=trimmed_with_usage), Served(api)
    snapshot.usage_at = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    found: list[Object] = []
    for name in sorted(LISTINGS.keys() - snapshot.sources):
        snapshot.sources.append(name)
        for scope in ("", namespace):
            with suppress_status(403):
                found += list(_not_ended(api, served, LISTINGS[name], scope))
                snapshot.only_in |= {name: [scope]} if scope else {}
                break
        else:
            snapshot.unreadable.append(name)
    snapshot.objects += [*found, *_owners_of(found, LiveEvidence(api, snapshot.nodes))]
    return snapshot


def _not_ended(api: Api, served: Served, listing: Listing, namespace: str) -> Iterator[Object]:
    if version := served.first_served(listing.api_versions, listing.resource):
        kind = served.entries(version)[listing.resource]["kind"]
        for obj in discovery.objects(api, version, kind, listing.resource, namespace):
            if listing == PODS and get(obj, ("status", "phase")) not in ("Succeeded", "Failed"):
                yield trimmed_pod(obj)
            elif listing != PODS and not holds(obj, "Finished"):
                yield trimmed_record(obj)


def _owners_of(objects: list[Object], evidence: LiveEvidence) -> Iterator[Object]:
    seen = {obj["metadata"]["uid"] for obj in objects}
    for obj in objects:
        namespace = namespace_of(obj)
        for owner in evidence.lineage(namespace, owner_of(obj)):
            kind = owner.api_version.rpartition("/")[0], owner.kind
            # Anything may be named as an owner, such as a Node or a Secret. A pod that is not seen has ended.
            if owner.uid not in seen and kind not in KNOWN.sources and kind != ("", "Pod"):
                seen.add(owner.uid)
                if stored := evidence.stored(namespace, owner):
                    yield trimmed_workload(stored)
