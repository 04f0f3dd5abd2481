"""Keeps the TLS Secret, this replica's copy of it, and the webhooks' `caBundle` right.

Every replica runs this and none leads. Each write names the version that it read, so of two that
race one gets a conflict, and follows the winner on its next round.
"""

import logging
import threading
import time
from base64 import b64decode, b64encode
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from certs import directory, rotation
from certs.rotation import Policy, Progress

log = logging.getLogger(__name__)

Object = dict[str, Any]

RENEW = "muster.dev/renew"
# Mutating webhooks run in the order of their configurations' names. This puts ours before Kueue's.
FIRST = "0-"
_MUTATING = "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations"
_VALIDATING = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"
_EMPTY_SECRET: Object = {"apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/tls"}
_FILES = (directory.CA, rotation.CA_KEY, directory.KEY, directory.CERTIFICATE)
# In rounds. The first allows for API servers that lag, the second for a replica that is cut off.
_ROUNDS_TO_TRUST = 3
_ROUNDS_TO_RETIRE = 120


class Cluster(Protocol):
    def find(self, path: str) -> Object | None:
        """The object, or None if there is none."""

    def try_write(self, method: str, path: str, body: Object) -> Object | None:
        """The stored object, or None if another writer came first."""


class SecretStore(NamedTuple):
    namespace: str
    name: str
    policy: Policy


class Keeper:
    """With no `store`, the certificates are someone else's and only `caBundle` is kept."""

    def __init__(
        self,
        cluster: Cluster,
        folder: Path,
        configuration: str | None,
        store: SecretStore | None,
        period: float,
    ) -> None:
        self._cluster, self._folder, self._store, self._period = cluster, folder, store, period
        paths = [f"{_MUTATING}/{FIRST}{configuration}", f"{_VALIDATING}/{configuration}"]
        self._paths = paths if configuration else []
        # A value, and since when this replica has seen it in place.
        self._published: tuple[bytes, float] = (b"", 0.0)
        self._serving: tuple[bytes, float] = (b"", 0.0)

    def start(self) -> None:
        threading.Thread(target=self._run, name="certificates", daemon=True).start()

    def _run(self) -> None:
        last_problem = ""
        while True:
            try:
                done, last_problem = self.reconcile(), ""
            except Exception as error:
                if str(error) != last_problem:
                    log.warning("cannot keep the certificates up to date: %s", error)
                done, last_problem = False, str(error)
            time.sleep(self._period if done else min(self._period, 1.0))

    def reconcile(self) -> bool:
        """One round. False if something is still to be done."""
        # Read before the Secret: a bundle that is stale by the time we write it then meets a conflict.
        configurations = {path: self._cluster.find(path) for path in self._paths}
        if self._store and not self._keep_secret(self._store):
            return False
        bundle = directory.read(self._folder, directory.CA)
        if not bundle:
            raise FileNotFoundError(f"{self._folder} has no {directory.CA} to put in caBundle")
        published = [self._publish(path, found, bundle) for path, found in configurations.items() if found]
        self._published = _seen(self._published, bundle if all(published) else b"")
        return all(published) and len(published) == len(self._paths)

    def _keep_secret(self, store: SecretStore) -> bool:
        secrets = f"/api/v1/namespaces/{store.namespace}/secrets"
        found = self._cluster.find(f"{secrets}/{store.name}")
        secret = found or _EMPTY_SECRET | {"metadata": {"name": store.name}}
        data = stored = {key: b64decode(value) for key, value in (secret.get("data") or {}).items()}
        if not any(stored.values()):
            # A Secret that was deleted or emptied is put back as it was, so that no client notices.
            data = {name: directory.read(self._folder, name) for name in _FILES}
        renew = (secret["metadata"].get("annotations") or {}).pop(RENEW, "")
        progress = Progress(
            self._has_settled(self._published, data.get(directory.CA), _ROUNDS_TO_TRUST),
            self._has_settled(self._serving, data.get(directory.CERTIFICATE), _ROUNDS_TO_RETIRE),
            renew,
        )
        wanted = stored | rotation.advance(data, store.policy, datetime.now(UTC), progress)
        if wanted != stored or renew:
            secret["data"] = {key: b64encode(value).decode() for key, value in wanted.items()}
            method, path = ("PUT", f"{secrets}/{store.name}") if found else ("POST", secrets)
            if self._cluster.try_write(method, path, secret) is None:
                return False
            changed = [name for name in _FILES if wanted[name] != stored.get(name)]
            log.info("wrote %s to Secret %s", ", ".join(changed), store.name)
        directory.write(self._folder, {name: wanted[name] for name in _FILES})
        self._serving = _seen(self._serving, wanted[directory.CERTIFICATE])
        return True

    def _publish(self, path: str, configuration: Object, bundle: bytes) -> bool:
        encoded = b64encode(bundle).decode()
        clients = [webhook["clientConfig"] for webhook in configuration.get("webhooks") or []]
        if all(client.get("caBundle") == encoded for client in clients):
            return True
        for client in clients:
            client["caBundle"] = encoded
        log.info("writing caBundle of %s", path.split("/", 4)[-1])
        return self._cluster.try_write("PUT", path, configuration) is not None

    def _has_settled(self, seen: tuple[bytes, float], value: bytes | None, rounds: int) -> bool:
        return bool(value) and seen[0] == value and time.monotonic() - seen[1] >= rounds * self._period


def _seen(before: tuple[bytes, float], value: bytes) -> tuple[bytes, float]:
    return before if before[0] == value else (value, time.monotonic())
