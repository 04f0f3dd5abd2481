"""Kubeconfig files, merged and checked as client-go's `clientcmd` does it.

The Python client's reader takes another context from a list of files, and passes over what it does not know.
"""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
import yaml
from msgspec import Struct, field


class KubeconfigError(Exception):
    pass


class Cluster(Struct, rename="kebab"):
    server: str = ""
    tls_server_name: str = ""
    insecure_skip_tls_verify: bool = False
    certificate_authority: str = ""
    certificate_authority_data: str = ""
    proxy_url: str = ""
    extensions: list[dict[str, Any]] = field(default_factory=list)


class Variable(Struct):
    name: str = ""
    value: str = ""


class Plugin(Struct, rename="camel"):
    command: str = ""
    api_version: str = ""
    args: list[str] = field(default_factory=list)
    env: list[Variable] = field(default_factory=list)
    install_hint: str = ""
    provide_cluster_info: bool = False
    interactive_mode: str = "IfAvailable"


class Provider(Struct):
    name: str = ""
    config: dict[str, str] = field(default_factory=dict)


class User(Struct, rename="kebab"):
    client_certificate: str = ""
    client_certificate_data: str = ""
    client_key: str = ""
    client_key_data: str = ""
    token: str = ""
    token_file: str = field(default="", name="tokenFile")
    username: str = ""
    password: str = ""
    exec: Plugin | None = None
    auth_provider: Provider | None = None
    as_user: str = field(default="", name="as")
    as_uid: str = ""
    as_groups: list[str] = field(default_factory=list)
    as_user_extra: dict[str, list[str]] = field(default_factory=dict)


class _Context(Struct):
    cluster: str = ""
    user: str = ""
    namespace: str = ""


class _Entry(Struct):
    """An item of any of a file's three lists."""

    name: str = ""
    cluster: Cluster = field(default_factory=Cluster)
    user: User = field(default_factory=User)
    context: _Context = field(default_factory=_Context)


class _File(Struct, rename="kebab"):
    current_context: str = ""
    clusters: list[_Entry] = field(default_factory=list)
    users: list[_Entry] = field(default_factory=list)
    contexts: list[_Entry] = field(default_factory=list)


class Choice(NamedTuple):
    # None if the context has no more than a namespace.
    cluster: Cluster | None
    user: User
    namespace: str


def choose(paths: Iterable[str], context: str | None) -> Choice | None:
    """What `context`, or the current one, stands for. None if neither is given."""
    files = [_read(path) for path in dict.fromkeys(paths)]
    name = context or next((file.current_context for file in files if file.current_context), "")
    if not name:
        return None
    chosen = _first("context", name, (file.contexts for file in files)).context
    # To kubectl, a user who is not listed is one with no credentials.
    user = _first("user", chosen.user, [*(file.users for file in files), [_Entry(chosen.user)]]).user
    if not chosen.cluster and user == User():
        return Choice(None, user, chosen.namespace)
    cluster = _first("cluster", chosen.cluster, (file.clusters for file in files)).cluster
    _check(cluster, user)
    return Choice(cluster, user, chosen.namespace)


def _first(noun: str, name: str, lists: Iterable[list[_Entry]]) -> _Entry:
    for entries in lists:
        found = [entry for entry in entries if entry.name == name]
        if len(found) > 1:
            raise KubeconfigError(f'more than one {noun} is called "{name}"')
        if found:
            return found[0]
    raise KubeconfigError(f'no {noun} is called "{name}"')


def _read(path: str) -> _File:
    with open(path, "rb") as stream:
        # This makes text again of a name that looks like a date.
        fields = msgspec.to_builtins(yaml.safe_load(stream) or {})
    file = msgspec.convert(_without_nulls(fields), _File)

    def beside(name: str) -> str:
        return name and os.path.join(os.path.dirname(os.path.abspath(path)), name)

    for cluster in (entry.cluster for entry in file.clusters):
        cluster.certificate_authority = beside(cluster.certificate_authority)
    for user in (entry.user for entry in file.users):
        user.client_certificate, user.client_key = beside(user.client_certificate), beside(user.client_key)
        user.token_file = beside(user.token_file)
        if user.exec and os.sep in user.exec.command:
            user.exec.command = beside(user.exec.command)
    return file


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _check(cluster: Cluster, user: User) -> None:
    """Where kubectl refuses to guess what was meant."""
    if not cluster.server:
        raise KubeconfigError("the cluster has no server")
    if (user.as_uid or user.as_groups or user.as_user_extra) and not user.as_user:
        raise KubeconfigError("as-uid, as-groups and as-user-extra need `as`, the user to impersonate")
    if user.exec and not (user.exec.command and user.exec.api_version):
        raise KubeconfigError("exec needs a command and an apiVersion")
    if user.exec and not all(variable.name for variable in user.exec.env):
        raise KubeconfigError("a variable of exec has no name")
    authority = cluster.certificate_authority or cluster.certificate_authority_data
    rivals = {
        "certificate-authority and its -data": cluster.certificate_authority
        and cluster.certificate_authority_data,
        "a certificate-authority and insecure-skip-tls-verify": authority
        and cluster.insecure_skip_tls_verify,
        "client-certificate and its -data": user.client_certificate and user.client_certificate_data,
        "client-key and its -data": user.client_key and user.client_key_data,
        "a token and a username": (user.token or user.token_file) and user.username,
        "exec and auth-provider": user.exec and user.auth_provider,
    }
    for pair, has_both in rivals.items():
        if has_both:
            raise KubeconfigError(f"it has both {pair}; remove one")
