"""`muster podgroups`"""

import signal
import threading

import click

from webhook.cli import options


@click.command("podgroups")
@options.cluster
def command(kubeconfig: str | None, context: str | None) -> None:
    """Keep a PodGroup for each Job and JobSet that was wired to one.

    Runs until it is stopped. The chart runs it when podGroups.enabled is true.

    \b
    Example:
      muster podgroups --kubeconfig admin.conf
    """
    from webhook.controller.podgroups import Reconciler
    from webhook.server.logs import log_as_json

    log_as_json()
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    Reconciler(options.connect(kubeconfig, context)).run(stop)
