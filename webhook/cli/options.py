"""Options that several commands share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from webhook.catalog.snapshot import Snapshot
from webhook.cli.terminal import Failure, say
from webhook.config import Settings
from webhook.fields import printable
from webhook.manifests.inputs import InputError, InputFile, read_settings, settings_in
from webhook.view import DEFAULT_VERSION

if TYPE_CHECKING:
    from webhook.cluster.api import Api
    from webhook.cluster.installed import Installed

NAMESPACE = re.compile(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")


def _version(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"v?1\.(\d{1,3})(\.\d+\S*)?", text)):
        raise click.BadParameter(f"{text!r} is not a Kubernetes version such as 1.34")
    return 1, int(match[1])


def _namespace(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not NAMESPACE.fullmatch(text):
        raise click.BadParameter(f"{text!r} is not the name of a namespace")
    return text


config = click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file.")
kube_version = click.option(
    "--kube-version",
    callback=_version,
    metavar="1.N",
    help="The cluster's version. [default: {}.{}]".format(*DEFAULT_VERSION),
)


def cluster(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameters of `connect`."""
    kubeconfig = click.option(
        "--kubeconfig",
        type=click.Path(readable=False),
        metavar="FILE",
        help="The kubeconfig. [default: $KUBECONFIG, else ~/.kube/config]",
    )
    context = click.option(
        "--context", metavar="NAME", help="The kubeconfig's context. [default: its current one]"
    )
    return kubeconfig(context(command))


def namespace(help: str) -> Callable[[Any], Any]:
    return click.option("-n", "--namespace", callback=_namespace, metavar="NAME", help=help)


def output(*formats: str) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=click.Choice(formats), default=formats[0], help="The format.")


def load_settings(path: Path | None) -> Settings:
    try:
        return read_settings(path)
    except InputError as error:
        raise Failure(str(error)) from None


def check_summary(summary: str | None) -> None:
    if summary is not None and not re.fullmatch(r"[a-z0-9][-a-z0-9]*/[a-z0-9][-a-z0-9.]*", summary):
        raise click.BadParameter(f"{summary!r} is not NAMESPACE/NAME", param_hint="--summary")


def connect(kubeconfig: str | None, context: str | None) -> "Api":
    from webhook.cluster import api

    try:
        found = api.connect(kubeconfig, context)
    except api.ApiError as error:
        raise Failure(str(error)) from None
    if found is None:
        cure = "set KUBECONFIG, or write ~/.kube/config, with a current-context"
        if kubeconfig:
            cure = f"{kubeconfig} names none; choose one of its contexts with --context"
        raise Failure(f"there is no cluster to talk to: {cure}")
    return found


def _say_defaults() -> None:
    say("You may not read muster's installed settings, so the defaults are used. See --config.", err=True)


def in_cluster(api: "Api", config: Path | None) -> tuple[Settings, "Installed | None"]:
    with reading():
        return settings_for(api, config, _say_defaults)


def settings_for(
    api: "Api", config: Path | None, on_unseen: Callable[[], None]
) -> tuple[Settings, "Installed | None"]:
    """The settings in `config`, else those of the muster that is installed, else the defaults."""
    given, (installed, is_hidden) = load_settings(config), _installed(api)
    if config is not None:
        return given, installed
    if installed and installed.settings is not None:
        return carried_settings(f"ConfigMap {installed.place}", installed.settings), installed
    if is_hidden:
        on_unseen()
    return given, installed


def carried_settings(name: str, text: str) -> Settings:
    try:
        return settings_in(InputFile(name, text))
    except InputError as error:
        raise Failure(f"{error}. Use the command line of the installed release, or --config") from None


def installed_settings(api: "Api") -> str:
    """As they are written. Empty if there are none to be seen."""
    installed, is_hidden = _installed(api)
    if is_hidden:
        say("You may not read muster's installed settings, so the snapshot has none.", err=True)
    return (installed.settings or "") if installed else ""


def _installed(api: "Api") -> tuple["Installed | None", bool]:
    """And whether there may be settings that the user cannot read."""
    from webhook.cluster.api import ApiError
    from webhook.cluster.installed import find

    try:
        installed = find(api)
    except ApiError as error:
        if error.status != 403:
            raise
        return None, True
    return installed, bool(installed and installed.place and installed.settings is None)


@contextmanager
def reading() -> Iterator[None]:
    """Ends the command if a request fails."""
    from webhook.cluster.api import ApiError

    try:
        yield
    except ApiError as error:
        raise Failure(f"cannot read the cluster: {printable(str(error))}") from None


def cluster_snapshot(api: "Api", *namespaces: str) -> Snapshot:
    from webhook.cluster import discovery

    with reading():
        return discovery.read_snapshot(api, *namespaces)
