"""`muster snapshot`"""

import json

import click

from webhook.cli import options
from webhook.cli.terminal import say


@click.command("snapshot")
@options.namespace("The namespace to read, where you may not list across all. [default: the kubeconfig's]")
@options.cluster
def command(namespace: str | None, kubeconfig: str | None, context: str | None) -> None:
    """Print what muster reads of a cluster, for checks that have no credentials.

    Each object is trimmed to the fields that the rules read. Of Secrets and ConfigMaps there are only
    the names.

    \b
    Examples:
      muster snapshot > cluster.yaml
      muster check --whole-cluster cluster.yaml jobs/
    """
    api = options.connect(kubeconfig, context)
    snapshot = options.cluster_snapshot(api, namespace or api.namespace)
    # In flow style with every text quoted, so that no value reads back as another type.
    say("\n".join(f"---\n{json.dumps(obj)}" for obj in (snapshot.header(), *snapshot.objects)))
