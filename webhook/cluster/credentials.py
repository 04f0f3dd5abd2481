"""Who a kubeconfig's user is to the server: the credentials that kubectl would send, and whom it acts as."""

import base64
import os
import ssl
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from webhook.cluster.kubeconfig import Cluster, KubeconfigError, Plugin, Provider, User

# Gives the Authorization header of the next request, or "" for none.
Authorization = Callable[[], str]

_PLUGIN_EXTENSION = "client.authentication.k8s.io/exec"


def impersonation(user: User) -> list[tuple[str, str]]:
    """A header for each value, since the server does not split one at its commas."""
    pairs = [(name, value) for name, value in (("User", user.as_user), ("Uid", user.as_uid)) if value]
    pairs += [("Group", group) for group in user.as_groups]
    for key, values in user.as_user_extra.items():
        pairs += [(f"Extra-{quote(key, safe='')}", value) for value in values]
    return [(f"Impersonate-{name}", _header(value)) for name, value in pairs]


def log_in(cluster: Cluster, user: User, tls: ssl.SSLContext) -> Authorization:
    """A client certificate goes into `tls`. What is written in the kubeconfig outranks a plugin."""
    if user.auth_provider and user.auth_provider.name != "oidc":
        raise KubeconfigError(f'the auth-provider "{user.auth_provider.name}" is not supported; use exec')
    if certificate := pem(user.client_certificate, user.client_certificate_data):
        _load_certificate(tls, certificate, pem(user.client_key, user.client_key_data))
    if user.token_file:
        return _from_file(Path(user.token_file), user.token)
    if user.token:
        return lambda: _bearer(user.token)
    if user.username:
        return lambda: "Basic " + base64.b64encode(f"{user.username}:{user.password}".encode()).decode()
    if user.auth_provider:
        return _from_oidc(user.auth_provider)
    if user.exec and not certificate:
        return _FromPlugin(user.exec, cluster, tls)
    return lambda: ""


def of_the_pod() -> tuple[Cluster, Authorization]:
    """By its ServiceAccount, whose token is read again each minute."""
    # It takes a fifth of a second to import.
    from kubernetes import client, config

    settings = client.Configuration()

    def authorization() -> str:
        try:
            return str(settings.get_api_key_with_prefix("BearerToken"))
        except (config.ConfigException, FileNotFoundError) as error:
            raise KubeconfigError(str(error)) from error

    try:
        config.load_incluster_config(settings)
    except config.ConfigException as error:
        raise KubeconfigError(str(error)) from error
    return Cluster(settings.host, certificate_authority=settings.ssl_ca_cert), authorization


def pem(path: str, data: str) -> bytes:
    return Path(path).read_bytes() if path else base64.b64decode(data)


def _header(value: str) -> str:
    """http.client writes Latin-1, and the server reads UTF-8."""
    if any(character < " " for character in value):
        raise KubeconfigError("a token, or a name to impersonate, has a line break or a control character")
    return value.encode().decode("latin-1")


def _bearer(token: str) -> str:
    return token and f"Bearer {_header(token)}"


def _load_certificate(tls: ssl.SSLContext, certificate: bytes, key: bytes) -> None:
    """`ssl` reads only files. These have no name, so no key stays on the disk if the process is killed."""
    with tempfile.TemporaryFile() as certificate_file, tempfile.TemporaryFile() as key_file:
        for file, data in ((certificate_file, certificate), (key_file, key)):
            file.write(data)
            file.seek(0)
        try:
            tls.load_cert_chain(f"/dev/fd/{certificate_file.fileno()}", f"/dev/fd/{key_file.fileno()}", "")
        except ssl.SSLError:
            raise KubeconfigError("the client certificate and key are not a pair in PEM") from None


def _from_file(path: Path, token: str) -> Authorization:
    """The file may be rotated. While it cannot be read, the last token stands."""

    def authorization() -> str:
        nonlocal token
        with suppress(OSError):
            token = path.read_text().strip() or token
        if not token:
            raise KubeconfigError(f"the tokenFile {path} is empty or cannot be read")
        return _bearer(token)

    return authorization


class _Claims(msgspec.Struct):
    exp: float


def _from_oidc(provider: Provider) -> Authorization:
    """Renewing it is left to kubectl: that can use up the refresh-token, and muster writes no kubeconfig."""
    token, expiry = provider.config.get("id-token", ""), 0.0
    with suppress(IndexError, ValueError, msgspec.DecodeError):
        expiry = msgspec.json.decode(base64.urlsafe_b64decode(token.split(".")[1] + "=="), type=_Claims).exp
    if expiry <= time.time():
        raise KubeconfigError("its oidc id-token is missing or has expired; `kubectl version` renews it")
    return lambda: _bearer(token)


class _Status(msgspec.Struct, rename="camel"):
    token: str | None = None
    client_certificate_data: str | None = None
    client_key_data: str | None = None
    expiration_timestamp: datetime | None = None


class _Credential(msgspec.Struct):
    status: _Status


class _FromPlugin:
    """The Python client's own goes on as nobody when a plugin fails, and lets it read piped manifests."""

    def __init__(self, plugin: Plugin, cluster: Cluster, tls: ssl.SSLContext) -> None:
        self._plugin, self._cluster, self._tls = plugin, cluster, tls
        self._lock = threading.Lock()
        self._status = self._run()

    def __call__(self) -> str:
        with self._lock:
            expiry = self._status.expiration_timestamp
            if expiry and expiry.astimezone(UTC) <= datetime.now(UTC):
                self._status = self._run()
            return _bearer(self._status.token or "")

    def _run(self) -> _Status:
        plugin = self._plugin
        is_interactive = plugin.interactive_mode != "Never" and os.isatty(0)
        spec: dict[str, Any] = {"interactive": is_interactive}
        if plugin.provide_cluster_info:
            spec["cluster"] = _as_told_to_plugins(self._cluster)
        request = {"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": spec}
        env = os.environ | {variable.name: variable.value for variable in plugin.env}
        env["KUBERNETES_EXEC_INFO"] = msgspec.json.encode(request).decode()
        stdin, title = None if is_interactive else subprocess.DEVNULL, f"the exec plugin {plugin.command}"
        try:
            output = subprocess.check_output([plugin.command, *plugin.args], stdin=stdin, env=env)
            status = msgspec.json.decode(output, type=_Credential).status
        except OSError as error:
            raise KubeconfigError(f"cannot run {title}: {error.strerror}. {plugin.install_hint}") from None
        except subprocess.CalledProcessError as error:
            raise KubeconfigError(f"{title} failed with status {error.returncode}") from None
        except msgspec.DecodeError as error:
            raise KubeconfigError(f"{title} printed no ExecCredential: {error}") from None
        if status.client_certificate_data:
            key = status.client_key_data or ""
            _load_certificate(self._tls, status.client_certificate_data.encode(), key.encode())
        elif not status.token:
            raise KubeconfigError(f"{title} gave neither a token nor a certificate")
        return status


def _as_told_to_plugins(cluster: Cluster) -> dict[str, Any]:
    extensions = {each.get("name"): each.get("extension") for each in cluster.extensions}
    told = {
        "server": cluster.server,
        "tls-server-name": cluster.tls_server_name,
        "insecure-skip-tls-verify": cluster.insecure_skip_tls_verify,
        # msgspec writes bytes in base64.
        "certificate-authority-data": pem(cluster.certificate_authority, cluster.certificate_authority_data),
        "proxy-url": cluster.proxy_url,
        "config": extensions.get(_PLUGIN_EXTENSION),
    }
    return {key: value for key, value in told.items() if value}
