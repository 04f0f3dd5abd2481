"""`muster room`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from webhook.catalog import FINDERS, KNOWN, WITNESSES
from webhook.catalog.snapshot import view_in
from webhook.cli import files, options, unseen
from webhook.cli.room_report import as_json, as_text
from webhook.cli.terminal import Failure, say
from webhook.kinds.context import Context
from webhook.view.namespaces import NAMESPACES
from webhook.when.spaces import Space, Spaces, any_job
from webhook.why.case import Case, subject_of
from webhook.why.evidence import Evidence

if TYPE_CHECKING:
    from webhook.cluster.api import Api


@click.command("room")
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, readable=False), metavar="[PATH...]")
@files.whole_cluster
@options.config
@options.namespace("The namespace whose queues and quotas are shown. [default: the kubeconfig's]")
@options.cluster
@options.output("text", "json")
def command(output: str, whole_cluster: bool, **arguments: Any) -> None:
    """Show what is free now in each pool of nodes, queue and quota.

    It reads the kubeconfig's cluster, or with --whole-cluster the input, as `muster snapshot --usage`
    prints it. Exits with 2 if some input cannot be read.

    \b
    Examples:
      muster room
      muster room -n team-a -o json
      muster room --whole-cluster cluster.yaml
    """
    status = 0
    if whole_cluster:
        if arguments["kubeconfig"] or arguments["context"]:
            raise click.UsageError(
                "with --whole-cluster no cluster is read, so give no --kubeconfig or --context"
            )
        inputs = files.Files(**arguments, kube_version=None, cluster=False, whole_cluster=True)
        found, status = _in_files(inputs), inputs.exit_code(faulty=False)
    elif arguments["paths"]:
        raise click.UsageError("files are read only with --whole-cluster")
    else:
        api = options.connect(arguments["kubeconfig"], arguments["context"])
        with options.reading():
            found = _in_cluster(api, arguments["config"], arguments["namespace"] or api.namespace)
    if output == "json":
        say(json.dumps(list(map(as_json, found)), indent=2))
    elif found or not status:
        say(as_text(found) if found else "No nodes, queues or quotas found.")
    raise SystemExit(status)


def _in_files(inputs: files.Files) -> list[Space]:
    inputs.workloads()  # For the mistakes in them.
    assert inputs.evidence
    found = _spaces(Context(KNOWN, inputs.settings, inputs.view, inputs.namespace), inputs.evidence)
    inputs.say_unseen()
    return found


def _in_cluster(api: "Api", config: Path | None, namespace: str) -> list[Space]:
    from webhook.cluster.evidence import LiveEvidence

    settings, _ = options.settings_for(api, config, lambda: None)
    snapshot = options.cluster_snapshot(api, namespace)
    if unseen.closed_in(snapshot, [namespace]):
        raise Failure(
            f"You may not list nodes, or anything in namespace {namespace}. Name one of yours with -n."
        )
    view, evidence = view_in(snapshot), LiveEvidence(api, snapshot.nodes)
    if view[NAMESPACES] and namespace not in view[NAMESPACES]:
        raise Failure(f"there is no namespace called {namespace}")
    found = _spaces(Context(KNOWN, settings, view, namespace), evidence)
    if missed := [*evidence.unseen, *snapshot.unreadable]:
        say(f"You may not list {unseen.in_words(missed)}, so what needs them is left out.", err=True)
    return found


def _spaces(context: Context, evidence: Evidence) -> list[Space]:
    obj = any_job(context.namespace, {}, [])
    subject = subject_of(obj, context)
    assert subject
    return Spaces(Case(obj, subject, evidence, WITNESSES, FINDERS)).all()
