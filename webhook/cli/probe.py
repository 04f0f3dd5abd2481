"""`muster probe`"""

import time

import click

from webhook.cli import options
from webhook.cli.terminal import EXIT_FINDINGS, say

_ENFORCE = "Mode: enforce. A faulty Job was denied."
_WARN = "Mode: warn. A faulty Job was admitted: nothing is repaired or denied there."


@click.command("probe")
@options.namespace("A namespace that muster covers. [default: the kubeconfig's]")
@click.option(
    "--wait", type=click.FloatRange(0), default=10, show_default=True, help="Seconds to keep trying."
)
@options.cluster
def command(namespace: str | None, wait: float, kubeconfig: str | None, context: str | None) -> None:
    """Prove with a dry run that the cluster's webhook is working.

    This is what `helm test` runs. Nothing is stored. It states the namespace's mode, and exits with 1
    if the Job comes back unchanged.

    \b
    Example:
      muster probe -n team-a
    """
    from webhook.cluster import probe
    from webhook.cluster.api import ApiError

    api = options.connect(kubeconfig, context)
    namespace, deadline = namespace or api.namespace, time.monotonic() + wait
    if note := probe.note_on_label(api, namespace):
        say(note, err=True)
    while True:
        try:
            if probe.EXPECTED.items() <= probe.dry_run(api, namespace).items():
                is_enforced = probe.denies_a_fault(api, namespace)
                say(f"muster is working: a dry-run Job in {namespace} came back with its gang's size.")
                say(_ENFORCE if is_enforced else _WARN)
                return
            problem = "it came back unchanged. The webhook is down, is off, or does not cover that namespace"
        except ApiError as error:
            problem = str(error)
        if time.monotonic() >= deadline:
            say(f"muster did not size a dry-run Job in {namespace}: {problem}", err=True)
            raise SystemExit(EXIT_FINDINGS)
        time.sleep(1)
