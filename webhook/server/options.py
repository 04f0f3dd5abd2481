"""How `muster serve` was asked to run."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from webhook.config import Settings


@dataclass(frozen=True, slots=True)
class Options:
    settings: Settings
    host: str
    port: int
    kubeconfig: str | None
    context: str | None
    # Private to this process and its worker, and gone when it exits.
    scratch: Path
    tls_dir: Path
    # To keep the certificates in a Secret: its namespace and name, and the Service that they are for.
    namespace: str | None
    tls_secret: str | None
    service: str | None
    ca_lifetime: timedelta
    certificate_lifetime: timedelta
    certificate_period: float
    # The name of the two webhook configurations whose caBundle we keep.
    webhook_configuration: str | None
    client_ca: Path | None
    client_names: tuple[str, ...]
    sync_timeout: float
    shutdown_delay: float
    stale_after: float
    # That of the webhook configurations: Ignore or Fail.
    failure_policy: str
    # The name of the two in which we keep a secret path, and a selector of the pods that do not know one.
    secret_path: str | None
    older_pods: str
    # The ConfigMap with the watcher's summary of free room, as NAMESPACE/NAME.
    summary: str | None
