"""`muster probe`"""

import time

import click

from webhook.cli import options
from webhook.cli.terminal import EXIT_FINDINGS, say


@click.command("probe")
@options.namespace("A namespace that muster covers. [default: the kubeconfig's]")
@click.option(
    "--wait", type=click.FloatRange(0), default=10, show_default=True, help="Seconds to keep trying."
)
def command(namespace: str | None, wait: float) -> None:
    """Prove with a dry run that the cluster's webhook is working.

    This is what `helm test` runs. Nothing is stored. Exits with 1 if the Job comes back unchanged.

    \b
    Example:
      muster probe -n team-a
    """
    from webhook.cluster import probe
    from webhook.cluster.api import ApiError

    api = options.connect()
    namespace, deadline = namespace or api.namespace, time.monotonic() + wait
    while True:
        try:
            if probe.EXPECTED.items() <= probe.dry_run(api, namespace).items():
                say(f"muster is working: a dry-run Job in {namespace} came back with its gang's size.")
                return
            problem = "it came back unchanged. The webhook is down, or does not cover that namespace"
        except ApiError as error:
            problem = str(error)
        if time.monotonic() >= deadline:
            say(f"muster did not size a dry-run Job in {namespace}: {problem}", err=True)
            raise SystemExit(EXIT_FINDINGS)
        time.sleep(1)
