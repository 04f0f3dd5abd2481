"""The ends of containers' logs, within bounds: a program may write without end, and a node may not answer."""

from webhook.cluster.api import Api, ApiError, collection
from webhook.why.pods import Pod

# The cause of a distributed job's failure can stand far above its launcher's summary.
_LINES = 300
# The server cuts off the end, which is the part that matters, so this is far more than is kept.
_MOST_BYTES_SENT = 2**22
_BYTES_KEPT = 2**16
_MOST_LOGS = 24
_SECONDS = 3


class Logs:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._read: dict[tuple[str, str, bool], str | None] = {}
        self._is_slow = False

    def end_of(self, pod: Pod, container: str, is_previous: bool) -> str | None:
        """None if it is gone, or if enough has been read. Raises a 403 if the user may not read it."""
        key = pod.uid, container, is_previous
        if key not in self._read and len(self._read) < _MOST_LOGS and not self._is_slow:
            self._read[key] = None
            self._read[key] = self._fetch(pod, container, is_previous)
        return self._read.get(key)

    def _fetch(self, pod: Pod, container: str, is_previous: bool) -> str | None:
        query = {
            "container": container,
            "previous": str(is_previous).lower(),
            "timestamps": "true",
            "tailLines": str(_LINES),
            "limitBytes": str(_MOST_BYTES_SENT),
        }
        path, kept = f"{collection('v1', 'pods', pod.namespace)}/{pod.name}/log", b""
        try:
            for piece in self._api.stream(path, query, _SECONDS):
                kept = (kept + piece)[-_BYTES_KEPT:]
        except ApiError as error:
            if error.status == 403:
                raise
            self._is_slow = error.status == 0
            return None
        return kept.decode(errors="replace")
