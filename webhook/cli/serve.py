"""`muster serve`"""

import logging
import re
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import click

from webhook.cli import options
from webhook.cli.terminal import Failure
from webhook.view import STALE_AFTER

log = logging.getLogger(__name__)

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}
_with_default = partial(click.option, show_default=True)


def _lifetime(name: str, default: str, help: str) -> Callable[[Any], Any]:
    def parse(_context: click.Context, _option: click.Parameter, text: str) -> timedelta:
        if not (match := re.fullmatch(r"([1-9]\d{0,4})([smhd])", text)):
            raise click.BadParameter(f"{text!r} is not a duration such as 90d, 12h or 30m")
        return timedelta(**{_UNITS[match[2]]: int(match[1])})

    return _with_default(name, default=default, callback=parse, metavar="DURATION", help=help)


def _seconds(name: str, default: float, help: str, least: float = 0) -> Callable[[Any], Any]:
    kind = click.FloatRange(least, 3600)
    return _with_default(name, type=kind, default=default, metavar="SECONDS", help=help)


@click.command("serve")
@_with_default("--host", default="127.0.0.1", help="The address to listen on.")
@_with_default("--port", type=click.IntRange(0, 65535), default=8443, metavar="PORT")
@options.config
@options.cluster
@click.option(
    "--tls-dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Holds tls.crt and tls.key, which are made if missing. [default: a temporary folder]",
)
@click.option("--tls-secret", metavar="NAME", help="Make, keep and renew the certificates in this Secret.")
@options.namespace("The namespace of the Secret, the Service and the pods.")
@click.option("--service", metavar="NAME", help="The Service that the Secret's certificate is for.")
@click.option("--webhook-configuration", metavar="NAME", help="Keep caBundle right in NAME and in 0-NAME.")
@click.option(
    "--secret-path",
    metavar="NAME",
    help="Keep a secret path in NAME and in 0-NAME, and show the cluster only to those who call it.",
)
@click.option(
    "--older-pods", default="", metavar="SELECTOR", help="Keep to the plain paths while such a pod exists."
)
@_with_default(
    "--failure-policy",
    type=click.Choice(["Ignore", "Fail"]),
    default="Ignore",
    help="That of the webhook configurations.",
)
@_lifetime("--ca-lifetime", "1825d", "Of the CA in the Secret.")
@_lifetime("--certificate-lifetime", "90d", "Of the certificate in the Secret.")
@_seconds("--certificate-period", 5, "Between looks at the Secret, caBundle and the path.", least=0.05)
@click.option(
    "--client-ca",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Answer reviews only for a client certificate from this CA.",
)
@_with_default(
    "--client-name",
    "client_names",
    multiple=True,
    default=["kube-apiserver"],
    metavar="CN",
    help="A common name that the client certificate may have.",
)
@click.option(
    "--summary", metavar="NAMESPACE/NAME", help="Tell a dry run that would wait, by `muster watch`'s summary."
)
@_seconds("--sync-timeout", 20, "The longest that readiness waits for the cluster view.")
@_seconds("--stale-after", STALE_AFTER, "How long a silent watch may still deny, past its renewal.")
@_seconds("--shutdown-delay", 5, "How long to keep serving after SIGTERM.")
def command(config: Path | None, tls_dir: Path | None, **flags: Any) -> None:
    """Serve the admission webhook over HTTPS.

    The cluster is that of --kubeconfig, $KUBECONFIG, ~/.kube/config or the pod's ServiceAccount.
    Without one, the rules that need a view of it stand down.

    \b
    Examples:
      muster serve
      muster serve --host 0.0.0.0 --tls-dir /etc/muster/tls --config muster.yaml
    """
    from webhook.server.logs import log_as_json
    from webhook.server.options import Options
    from webhook.server.runner import Server
    from webhook.server.scratch import scratch_folder

    if flags["tls_secret"] and (tls_dir or not (flags["namespace"] and flags["service"])):
        raise click.UsageError("--tls-secret needs --namespace and --service, and takes no --tls-dir")
    if flags["secret_path"] and not (flags["namespace"] and flags["older_pods"]):
        raise click.UsageError("--secret-path needs --namespace and --older-pods")
    options.check_summary(flags["summary"])
    settings = options.load_settings(config)
    if flags["kubeconfig"] or flags["context"]:
        # The server can do without a cluster, but not without one that was named.
        options.connect(flags["kubeconfig"], flags["context"]).close()
    log_as_json()
    with scratch_folder() as scratch:
        tls_dir = tls_dir or scratch / "tls"
        if not flags["tls_secret"]:
            _prepare(tls_dir, flags["client_ca"])
        Server(Options(settings=settings, scratch=scratch, tls_dir=tls_dir, **flags)).run()


def _prepare(tls_dir: Path, client_ca: Path | None) -> None:
    from certs import directory, serving

    try:
        directory.ensure(tls_dir)
        serving.load_context(tls_dir, client_ca)
    except OSError as error:
        files = f"{directory.CERTIFICATE} and {directory.KEY}"
        raise Failure(f"cannot serve with {files} in {tls_dir}: {error}") from None
    log.info("serving HTTPS with the certificates in %s", tls_dir)
