"""`muster snapshot`"""

import json

import click

from webhook.cli import options, unseen
from webhook.cli.terminal import Failure, say
from webhook.view.namespaces import NAMESPACES, to_print


@click.command("snapshot")
@click.option("--usage", is_flag=True, help="Add what runs and what waits, for `when` and `room`.")
@options.namespace("The namespace to read, where you may not list across all. [default: the kubeconfig's]")
@options.cluster
def command(usage: bool, namespace: str | None, kubeconfig: str | None, context: str | None) -> None:
    """Print what muster reads of a cluster, for checks that have no credentials.

    Each object is trimmed to the fields that the rules read. Of Secrets and ConfigMaps there are only
    the names. The installed settings are included, and stand in for --config.

    \b
    Examples:
      muster snapshot > cluster.yaml
      muster check --whole-cluster cluster.yaml jobs/
      muster snapshot --usage > busy.yaml
      muster room --whole-cluster busy.yaml
    """
    from webhook.cluster.usage import snapshot_with_usage

    api = options.connect(kubeconfig, context)
    namespace = namespace or api.namespace
    with options.reading():
        snapshot = snapshot_with_usage(api, namespace) if usage else options.cluster_snapshot(api, namespace)
    if unseen.closed_in(snapshot, [namespace]):
        raise Failure(
            f"You may not list nodes, or anything in namespace {namespace}. Name one of yours with -n."
        )
    with options.reading():
        snapshot.settings = options.installed_settings(api)
    unseen.say_unread(snapshot, [namespace])
    if snapshot.only_in:
        say(
            f"You may not list {unseen.OTHER_NAMESPACES}, so this covers only namespace {namespace}.",
            err=True,
        )
    objects = [
        to_print(obj, snapshot.settings) if obj["kind"] == NAMESPACES.kind else obj
        for obj in snapshot.objects
    ]
    # In flow style with every text quoted, so that no value reads back as another type.
    say("\n".join(f"---\n{json.dumps(obj)}" for obj in (snapshot.header(), *objects)))
