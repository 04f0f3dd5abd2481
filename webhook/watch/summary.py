"""The summary of free room, which has figures and no tenant's names. docs/watch.md has its format."""

import gzip
from base64 import b64encode

import orjson

from webhook.capacity.free_nodes import FreeNodes
from webhook.cluster.api import Api, collection
from webhook.resources import amounts
from webhook.view import View
from webhook.view.nodes import NODES
from webhook.watch.evidence import StoredEvidence
from webhook.watch.told import as_time

# Seconds between looks, and between writes while nothing changes, so that a reader can tell its age.
_PERIOD, _HEARTBEAT = 15, 60


class Summary:
    def __init__(self, api: Api, namespace: str, name: str) -> None:
        self._api, self._path = api, f"{collection('v1', 'configmaps', namespace)}/{name}"
        self._last, self._looked_at, self._written_at = b"", 0.0, 0.0

    def keep_current(self, evidence: StoredEvidence, view: View) -> None:
        now = evidence.now.timestamp()
        if now - self._looked_at < _PERIOD or not view.shows_all(NODES):
            return
        self._looked_at, index = now, view[NODES]
        sizes = index.allocatable_of(index.everything)
        in_service = {name: has for name, has in sizes.items() if name not in evidence.passing_taints}
        placed = evidence.pods_on(list(in_service)) or []
        free = FreeNodes(in_service, ((pod.node, pod.sizes) for pod in placed)).by_node
        text = orjson.dumps(
            {name: amounts.spell_all(has) for name, has in free.items()}, option=orjson.OPT_SORT_KEYS
        )
        if text != self._last or now - self._written_at >= _HEARTBEAT:
            packed = b64encode(gzip.compress(text, 6, mtime=0)).decode()
            self._api.merge(
                self._path,
                {"data": {"version": "1", "at": as_time(now)}, "binaryData": {"free.json.gz": packed}},
            )
            self._last, self._written_at = text, now
