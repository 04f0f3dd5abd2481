"""`muster watch`"""

import gc
import logging
import signal
import threading
from pathlib import Path

import click

from webhook import records
from webhook.cli import options
from webhook.cli.terminal import Failure

log = logging.getLogger(__name__)


@click.command("watch")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, metavar="PORT")
@click.option("--summary", metavar="NAMESPACE/NAME", help="Keep the summary of free room in this ConfigMap.")
@click.option(
    "--covered",
    metavar="JSON",
    help="The label selector of the namespaces that house rules hold in. [default: all but kube-system]",
)
@options.cluster
@options.config
def command(
    host: str,
    port: int,
    summary: str | None,
    covered: str | None,
    kubeconfig: str | None,
    context: str | None,
    config: Path | None,
) -> None:
    """Say in Events and metrics why each workload has not started.

    Runs until it is stopped, and serves /healthz, /readyz and /metrics in plain HTTP. The chart runs it
    unless watch.enabled is false.

    \b
    Example:
      muster watch --config muster.yaml
    """
    from webhook.cluster.installed import USUALLY_COVERED
    from webhook.server.logs import log_as_json
    from webhook.server.memory import share_one_heap
    from webhook.watch.listener import listen
    from webhook.watch.summary import Summary
    from webhook.watch.watcher import Watcher

    options.check_summary(summary)
    selector = records.decode(covered) if covered else USUALLY_COVERED
    if not selector:
        raise click.BadParameter(f"{covered!r} is not a label selector in JSON", param_hint="--covered")
    settings, api = options.load_settings(config), options.connect(kubeconfig, context)
    log_as_json()
    share_one_heap()
    room = Summary(api, *summary.split("/")) if summary else None
    watcher, stop = Watcher(api, settings, room, selector), threading.Event()
    try:
        log.info("listening on port %d", listen(watcher, host, port))
    except OSError as error:
        raise Failure(f"cannot listen on {host} port {port}: {error.strerror}") from None
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    # It holds many small objects for long, which frequent collections would only go through again.
    gc.set_threshold(50_000)
    watcher.run(stop)
