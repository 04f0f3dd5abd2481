"""Tells the API server from other callers by the path that it calls, and keeps changing that path.

Every replica runs this and none leads. The configurations say which paths count. A new path is also
signed with the serving key, so that a replica takes it before it has looked, or while it cannot.
"""

import hmac
import logging
import math
import re
import threading
import time
from collections.abc import Callable
from copy import deepcopy
from datetime import UTC, datetime
from functools import partial

from certs import directory
from certs.keeper import FIRST
from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.saved import Saved
from webhook.fields import Object
from webhook.server import twins
from webhook.server.options import Options

log = logging.getLogger(__name__)

_VERSION = "admissionregistration.k8s.io/v1"
_SIGNED = re.compile(r"/(mutate|validate)/([0-9]{1,12})-[0-9a-f]{32}")
# In rounds, of 5 s by default. A call that fails can show its path to the submitter.
_LIFETIME = 120
# For API servers that lag, and requests that began before the change.
_GRACE = 12
# In seconds. However often strangers call, rounds are this far apart.
_LEAST_PAUSE = 0.5


class SecretPath:
    def __init__(self, api: Api, options: Options) -> None:
        self._api, self._tls_dir, self._period = api, options.tls_dir, options.certificate_period
        self._pods, self._older_pods = collection("v1", "pods", options.namespace or ""), options.older_pods
        configuration, self._saved = options.secret_path, Saved(options.scratch)
        self._configurations = {
            "mutate": f"{collection(_VERSION, 'mutatingwebhookconfigurations')}/{FIRST}{configuration}",
            "validate": f"{collection(_VERSION, 'validatingwebhookconfigurations')}/{configuration}",
        }
        # For each verb, its paths and until when they count, on the monotonic clock.
        saved = self._saved.read("paths")
        self._known: dict[str, dict[str, float]] = saved or {verb: {} for verb in self._configurations}
        self._in_doubt = threading.Event()
        self.has_looked = saved is not None

    def start(self) -> None:
        threading.Thread(target=self._run, name="secret-path", daemon=True).start()

    def is_current(self, path: str) -> bool:
        """An unknown path has the configurations read again at once, in case they have just changed."""
        now = time.monotonic()
        for paths in self._known.values():
            if any(now < until and _is_same(path, known) for known, until in paths.items()):
                return True
        self._in_doubt.set()
        signed = _SIGNED.fullmatch(path)
        if not signed or self._age(path) >= _LIFETIME + _GRACE or not (key := self._key()):
            return False
        return _is_same(path, _signed_path(key, signed[1], int(signed[2])))

    def _run(self) -> None:
        last_problem, pause = "", min(self._period, _LEAST_PAUSE)
        while True:
            self._in_doubt.clear()
            try:
                done, last_problem = self.reconcile(), ""
            except Exception as error:
                # The API server may quote a path in its refusal.
                problem = _SIGNED.sub(r"/\1/...", str(error))
                if problem != last_problem:
                    log.warning("cannot keep the secret path up to date: %s", problem)
                done, last_problem = False, problem
            time.sleep(pause)
            self._in_doubt.wait(self._period - pause if done else pause)

    def reconcile(self) -> bool:
        """One round. False if something is still to be done."""
        outcomes = []
        try:
            outcomes.append(self._keep("mutate"))
        finally:
            outcomes.append(self._keep("validate"))
        self.has_looked |= all(outcomes)
        return all(outcomes)

    def _keep(self, verb: str) -> bool:
        stored, key = self._find(verb), self._key()
        if stored is None or not key:
            return False
        # A replica that is starting has had no calls, and need not take the path that it is about to close.
        if self.has_looked:
            self._note_before_writing(verb, twins.paths_in_use(stored))
        try:
            path = None if self._has_older_pods() else self._next_path(verb, stored, key)
            written = self._edit(verb, stored, partial(twins.direct_calls, path=path))
        except ApiError:
            self._note(verb, twins.paths_in_use(stored))
            raise
        if written is None:
            return False
        self._note(verb, twins.paths_in_use(written))
        # In a write of its own, since the one that adds a field always makes it the writer's.
        return self._edit(verb, written, twins.disown) is not None

    def _find(self, verb: str) -> Object | None:
        try:
            return self._api.find(self._configurations[verb])
        except ApiError as error:
            # One that is starting forbids everything, until it is ready.
            if error.status != 403 or not self._api.is_ready():
                raise
        try:
            return self._api.find(self._configurations[verb])
        except ApiError as error:
            # A rollback takes this right away under cert-manager, and moves the calls to the plain path.
            if error.status == 403:
                self._note(verb, {f"/{verb}", *self._in_use(verb)})
            raise

    def _has_older_pods(self) -> bool:
        pods = self._api.request("GET", self._pods, query={"labelSelector": self._older_pods})["items"]
        return any(map(_may_serve, pods))

    def _next_path(self, verb: str, configuration: Object, key: bytes) -> str:
        for path in sorted(twins.paths_in_use(configuration)):
            if self._age(path) < _LIFETIME:
                return path
        return _signed_path(key, verb, int(time.time()))

    def _edit(self, verb: str, stored: Object, change: Callable[[Object], None]) -> Object | None:
        """The configuration as it now is, or None if another writer came first."""
        change(wanted := deepcopy(stored))
        return stored if wanted == stored else self._api.try_write("PUT", self._configurations[verb], wanted)

    def _note_before_writing(self, verb: str, paths: set[str]) -> None:
        """A plain path that is new gets one round, since this one may close it, here or in another pod."""
        plain, now = f"/{verb}", time.monotonic()
        if plain not in paths:
            self._note(verb, paths)
        elif self._known[verb].get(plain, now) < now + self._period:
            self._known[verb] = self._known[verb] | {plain: now + self._period}

    def _note(self, verb: str, paths: set[str]) -> None:
        now = time.monotonic()
        if paths == self._in_use(verb):
            return
        who = "any caller, on the plain path" if f"/{verb}" in paths else "the caller of a new secret path"
        log.info("reviews at /%s have the cluster in view for %s", verb, who)
        ending = now + _GRACE * self._period
        earlier = {path: min(until, ending) for path, until in self._known[verb].items() if now < until}
        self._known[verb] = earlier | dict.fromkeys(paths, math.inf)
        # For a worker that replaces this one while the API server cannot be read.
        self._saved.write("paths", self._known)

    def _in_use(self, verb: str) -> set[str]:
        return {path for path, until in self._known[verb].items() if until == math.inf}

    def _age(self, path: str) -> float:
        """In rounds. Another replica's clock may be ahead."""
        signed = _SIGNED.fullmatch(path)
        return abs(time.time() - int(signed[2])) / self._period if signed else math.inf

    def _key(self) -> bytes:
        return directory.read(self._tls_dir, directory.KEY)


def _signed_path(key: bytes, verb: str, made: int) -> str:
    """Each segment of a Service's path must be a DNS name."""
    start = f"/{verb}/{made}"
    return f"{start}-{hmac.new(key, start.encode(), 'sha256').hexdigest()[:32]}"


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _may_serve(pod: Object) -> bool:
    """A pod is killed at its deletionTimestamp. On a node that is lost, it is listed for long after."""
    killed = pod["metadata"].get("deletionTimestamp")
    is_overdue = killed is not None and datetime.fromisoformat(killed) < datetime.now(UTC)
    return not is_overdue and pod["status"].get("phase") not in ("Succeeded", "Failed")
