"""Keeps the ConfigMap with the summary of free room current."""

import logging
import time

from webhook.cluster.api import Api, collection
from webhook.config import Settings
from webhook.view import View
from webhook.view.nodes import NODES
from webhook.watch.evidence import StoredEvidence
from webhook.watch.survey import survey
from webhook.watch.told import as_time
from webhook.when.dry_run.summary import HEARTBEAT, KEY, VERSION, pack

log = logging.getLogger(__name__)

# After a look it waits this many times as long as that took, within these seconds.
_REST, _SHORTEST_REST, _LONGEST_REST = 100, 2, 15
# A ConfigMap holds a mebibyte. This is that, less a kibibyte, in base64.
_MOST_PACKED = (2**20 - 2**10) * 4 // 3


class Summary:
    def __init__(self, api: Api, namespace: str, name: str) -> None:
        self._api, self._path = api, f"{collection('v1', 'configmaps', namespace)}/{name}"
        self._last, self._next_look, self._written_at = "", 0.0, 0.0

    def keep_current(self, evidence: StoredEvidence, settings: Settings, view: View) -> None:
        now, began = evidence.now.timestamp(), time.thread_time()
        if now < self._next_look or not view.shows_all(NODES):
            return
        self._next_look = now + _LONGEST_REST
        try:
            packed = pack(survey(evidence, settings, view))
        except Exception as error:
            # The Events go on. The exception's own text may quote an object.
            log.error("the summary of free room is left to go stale, after a %s", type(error).__name__)
            return
        self._next_look = now + min(max((time.thread_time() - began) * _REST, _SHORTEST_REST), _LONGEST_REST)
        if len(packed) > _MOST_PACKED:
            log.error("the summary of free room is left to go stale, since no ConfigMap could hold it")
        elif packed != self._last or now - self._written_at >= HEARTBEAT:
            data = {"version": VERSION, "at": as_time(now)}
            self._api.merge(self._path, {"data": data, "binaryData": {KEY: packed}})
            self._last, self._written_at = packed, now
