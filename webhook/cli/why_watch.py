"""`muster why --watch`

A look at the cluster can take seconds of the API server's time, and a look at the workload itself next to
none. So the workload is polled, and the cluster is read when that has changed or a longer pause is over.
"""

import json
import os
import re
import select
import signal
import stat
import time
from collections.abc import Callable

from webhook.cli import why_report
from webhook.cli.terminal import Failure, say
from webhook.cli.why_inquiry import STARTED, Answer, Inquiry
from webhook.cluster.api import Api, ApiError
from webhook.cluster.workloads import Workloads
from webhook.faults.causes import Verdict
from webhook.fields import Object, get, printable

# All in seconds.
_POLL = 2.0
_SHORTEST_PAUSE, _LONGEST_PAUSE = 5.0, 60.0
# A control plane restarts within this long.
_LONGEST_OUTAGE = 120.0
_DURATION = re.compile(r"\b\d[\d,]* (second|minute|hour|day)s?\b")
_LAST = (*STARTED, Verdict.BLOCKED)
_STDOUT = 1


def watch(api: Api, inquire: Callable[[], Inquiry], wanted: tuple[str, str], as_json: bool) -> Answer:
    """Prints the answer and each change of it, and gives the last."""
    # click would exit with 1, which says that the workload is blocked, after waiting for any thread.
    signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    try:
        looks = _Looks(api, inquire, wanted)
        _show(looks.answer, as_json)
        while looks.answer.found[0][1].verdict not in _LAST and not looks.answer.failures:
            if looks.next_differs():
                _show(looks.answer, as_json, gap="\n")
        return looks.answer
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)


class _Looks:
    def __init__(self, api: Api, inquire: Callable[[], Inquiry], wanted: tuple[str, str]) -> None:
        self._api, self._inquire, self._changed_at = api, inquire, time.monotonic()
        self._look(lambda workloads: workloads.named(*wanted))

    def next_differs(self) -> bool:
        earlier = _gist(self.answer)
        _sleep(_POLL)
        try:
            self._poll()
        except ApiError as error:
            if 400 <= error.status < 500 and error.status != 429:
                raise
            say(f"Cannot read the cluster, and will keep trying: {printable(str(error))}", err=True)
            self._wait_for_the_server()
        if _gist(self.answer) == earlier:
            return False
        self._changed_at = time.monotonic()
        return True

    def _wait_for_the_server(self) -> None:
        """Even a refusal may pass: a server that has just started has yet to read its roles."""
        deadline = time.monotonic() + _LONGEST_OUTAGE
        while True:
            _sleep(max(_POLL, self._cost))
            try:
                return self._poll()
            except ApiError:
                if time.monotonic() > deadline:
                    raise

    def _poll(self) -> None:
        known, obj = self.answer.found[0][0], self._api.find(self._path)
        if not obj or _meta(obj, "uid") != _meta(known, "uid") or _meta(obj, "deletionTimestamp"):
            raise Failure(f"{why_report.title(known)} was deleted.")
        # The looks take at most a quarter of the time, and grow rare while nothing happens.
        now, pause = time.monotonic(), 3 * self._cost
        if _meta(obj, "resourceVersion") == _meta(known, "resourceVersion"):
            pause = max(_SHORTEST_PAUSE, 20 * self._cost, (now - self._changed_at) / 4)
        if now - self._looked_at >= min(pause, _LONGEST_PAUSE):
            self._look(lambda _: obj)

    def _look(self, find: Callable[[Workloads], Object]) -> None:
        began, inquiry = time.monotonic(), self._inquire()
        self.answer = inquiry.about(find(inquiry.workloads))
        # From now on it is the workload that is followed, since the pod that was named may be replaced.
        self._path = inquiry.workloads.path_of(self.answer.found[0][0])
        self._looked_at = time.monotonic()
        self._cost = self._looked_at - began


def _meta(obj: Object, key: str) -> object:
    return get(obj, ("metadata", key))


def _show(answer: Answer, as_json: bool, gap: str = "") -> None:
    if as_json:
        say(json.dumps(why_report.as_json(*answer.found[0], answer.unseen)))
    else:
        say(f"{gap}{time.strftime('%H:%M:%S')} {why_report.as_text(*answer.found[0])}{answer.footnote}")


def _gist(answer: Answer) -> str:
    """What must differ for it to be news."""
    return _DURATION.sub("", json.dumps(why_report.as_json(*answer.found[0], [])))


def _sleep(seconds: float) -> None:
    """Ends the command if the reader of a pipe goes, since the next write could be hours away."""
    reader = select.poll()
    if stat.S_ISFIFO(os.fstat(_STDOUT).st_mode):
        reader.register(_STDOUT, select.POLLERR)
    if reader.poll(seconds * 1000):
        raise BrokenPipeError
