"""`muster why`"""

import gc
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webhook import engine
from webhook.catalog.snapshot import view_in
from webhook.cli import options
from webhook.cli.terminal import EXIT_FINDINGS, EXIT_UNREADABLE, Failure, say, table
from webhook.fields import Object, brief, name_of, namespace_of, printable, quoted
from webhook.view.namespaces import NAMESPACES

if TYPE_CHECKING:
    from webhook.cluster.api import Api
    from webhook.cluster.workloads import Workloads
    from webhook.faults.causes import Diagnosis

_Diagnosed = tuple[Object, "Diagnosis"]
_NAME = re.compile(r"[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?")


@click.command("why")
@click.argument("words", nargs=-1, metavar="[KIND/NAME]")
@options.namespace("The workload's namespace. [default: the kubeconfig's]")
@click.option("-A", "--all-namespaces", is_flag=True, help="List the workloads of every namespace.")
@options.cluster
@options.config
@options.output("text", "json")
def command(
    words: tuple[str, ...],
    namespace: str | None,
    all_namespaces: bool,
    kubeconfig: str | None,
    context: str | None,
    config: Path | None,
    output: str,
) -> None:
    """Say why a workload has not started. Nothing is changed.

    Name it as you would for kubectl. For a pod, its workload is explained. With no name, each workload
    that has not started gets a line. Exits with 1 if one is blocked.

    \b
    Examples:
      muster why job/train
      muster why pytorchjob llama -n team-a
      muster why -A
    """
    from webhook.cluster.api import ApiError

    wanted = _kind_and_name(words)
    if all_namespaces and (namespace or wanted):
        raise click.UsageError("--all-namespaces takes neither a name nor --namespace")
    # Reading many pods makes many small objects and no cycles, so frequent collections would find nothing.
    gc.set_threshold(100_000)
    api = options.connect(kubeconfig, context)
    try:
        found, unseen = _diagnose(api, wanted, "" if all_namespaces else namespace, config)
    except ApiError as error:
        raise Failure(f"cannot read the cluster: {printable(str(error))}") from None
    _print(found, unseen, output, is_list=wanted is None, all_namespaces=all_namespaces)
    failures = [failure for _, diagnosis in found for failure in diagnosis.failures]
    for failure in failures:
        say(str(failure), err=True)
    is_blocked = any(diagnosis.verdict == "blocked" for _, diagnosis in found)
    raise SystemExit(EXIT_UNREADABLE if failures else EXIT_FINDINGS if is_blocked else 0)


def _kind_and_name(words: tuple[str, ...]) -> tuple[str, str] | None:
    if not words:
        return None
    parts = "/".join(words).split("/")
    if len(parts) != 2 or not all(parts):
        raise click.UsageError("name one workload, as job/train or as job train")
    if not _NAME.fullmatch(parts[1]):
        raise click.UsageError(f"{quoted(parts[1])} is not the name of an object")
    return parts[0], parts[1]


def _diagnose(
    api: "Api", wanted: tuple[str, str] | None, namespace: str | None, config: Path | None
) -> tuple[list[_Diagnosed], list[str]]:
    """A `namespace` of "" is all of them, and None the kubeconfig's."""
    from webhook.cluster import discovery
    from webhook.cluster.evidence import LiveEvidence
    from webhook.cluster.workloads import Workloads

    unseen = list[str]()
    namespace = api.namespace if namespace is None else namespace
    settings = options.in_cluster(api, config, lambda: unseen.append("muster's installed settings"))[0]
    snapshot = discovery.read_snapshot(api, namespace or api.namespace, only_there=bool(namespace))
    view = view_in(snapshot)
    if namespace and view[NAMESPACES] and namespace not in view[NAMESPACES]:
        raise Failure(f"there is no namespace called {namespace}")
    evidence = LiveEvidence(api, [obj for obj in snapshot.objects if obj["kind"] == "Node"])
    workloads = Workloads(api, settings, evidence)
    if wanted:
        objects = [workloads.standing_for(_named(workloads, *wanted, namespace))]
    else:
        objects = list(workloads.all_in(namespace))
        objects.sort(key=lambda obj: (namespace_of(obj), obj["kind"], name_of(obj)))
    found = [(obj, engine.diagnose(obj, evidence, settings, view)) for obj in objects]
    not_started = [pair for pair in found if pair[1].verdict not in ("running", "finished")]
    return found if wanted else not_started, sorted({*unseen, *snapshot.unreadable, *evidence.unseen})


def _named(workloads: "Workloads", word: str, name: str, namespace: str) -> Object:
    kinds = workloads.kinds_called(word)
    if not kinds:
        raise Failure(f"muster knows no kind called {quoted(word)} in this cluster")
    # Several groups have a Job.
    for kind in kinds:
        if obj := workloads.get(kind, namespace, name):
            return obj
    raise Failure(f"there is no {brief(kinds[0].kind)} called {quoted(name)} in namespace {namespace}")


def _print(
    found: list[_Diagnosed], unseen: list[str], output: str, is_list: bool, all_namespaces: bool
) -> None:
    from webhook.cli import why_report as report

    if output == "json":
        entries = [report.as_json(obj, diagnosis, unseen) for obj, diagnosis in found]
        say(json.dumps(entries if is_list else entries[0], indent=2))
        return
    if not is_list:
        say(report.as_text(*found[0]))
    elif found:
        rows = [["NAMESPACE", "WORKLOAD", "VERDICT", "GATE", "CAUSE"]]
        rows += [[namespace_of(obj), *report.as_row(obj, diagnosis)] for obj, diagnosis in found]
        say("\n".join(table([row if all_namespaces else row[1:] for row in rows])))
    else:
        say("No workload is waiting to start.")
    if unseen:
        say(f"\nYou may not see: {printable(', '.join(unseen))}.")
