"""`muster when`"""

import json
from typing import TYPE_CHECKING, Any

import click

from webhook import engine
from webhook.cli import files, options
from webhook.cli.terminal import count, say
from webhook.fields import Object, as_text, get, name_of, printable
from webhook.manifests.reviewer import Reviewed
from webhook.why.passage import Passage, Starts
from webhook.why.wording import as_time, listed, plainly_named

if TYPE_CHECKING:
    from webhook.when.prospects import Prospect

_HEADLINES = {
    Starts.NOW: "would start now",
    Starts.LATER: "would wait",
    Starts.NEVER: "would not start until someone changes something",
    Starts.UNKNOWN: "may or may not start",
}


@click.command("when")
@files.arguments
@files.whole_cluster
@options.output("text", "json")
def command(output: str, **arguments: Any) -> None:
    """Say whether each workload would start now, and if not, when. Nothing is changed.

    The workloads are taken to be submitted in the order given, to the kubeconfig's cluster. With
    --whole-cluster the input is the cluster, and holds its pods too, as `muster snapshot --usage`
    prints them. Exits with 1 if one would never start, and 2 if some input cannot be read.

    \b
    Examples:
      muster when job.yaml
      muster when -n team-a -o json jobs/
      muster when --whole-cluster cluster.yaml job.yaml
    """
    arguments["cluster"] |= not arguments["whole_cluster"]
    inputs = files.Files(**arguments)
    with options.reading():
        found = [(item, _prospect(inputs, item)) for item in inputs.workloads()]
        if arguments["cluster"] and not all(each.saw_the_nodes for _, each in found):
            found = _by_dry_runs(found, arguments["kubeconfig"], arguments["context"])
    if output == "json":
        say(json.dumps([_as_json(*pair) for pair in found], indent=2))
    elif found or not inputs.errors:
        say("\n\n".join(_as_text(*pair) for pair in found) or "No workloads found.")
    inputs.say_unseen()
    raise SystemExit(inputs.exit_code(any(each.passage.starts is Starts.NEVER for _, each in found)))


def _prospect(inputs: files.Files, item: Reviewed) -> "Prospect":
    return engine.foretell(item.result, inputs.evidence_for(item))


def _by_dry_runs(
    found: list[tuple[Reviewed, "Prospect"]], kubeconfig: str | None, context: str | None
) -> list[tuple[Reviewed, "Prospect"]]:
    from webhook.cluster.dry_run import completed

    api, told = options.connect(kubeconfig, context), list[tuple[Reviewed, "Prospect"]]()
    for item, prospect in found:
        assert item.result.subject
        is_first = all(each.passage.starts is Starts.NEVER for _, each in told)
        namespace = item.result.subject.context.namespace
        told.append((item, completed(prospect, api, item.result.object, namespace, is_first)))
    return told


def _name(item: Reviewed) -> str:
    return name_of(item.result.object) or as_text(get(item.result.object, ("metadata", "generateName")))


def _as_json(item: Reviewed, prospect: "Prospect") -> Object:
    assert item.result.subject
    passage = prospect.passage
    parts = [_sentence(passage), *(f"{label}: {text}" for label, text in _rows(prospect))]
    return {
        "kind": item.result.object["kind"],
        "name": _name(item),
        "namespace": item.result.subject.context.namespace,
        "starts": passage.starts,
        "gate": None if passage.starts is Starts.NOW else passage.gate,
        "by": passage.by and as_time(passage.by),
        "ahead": passage.ahead,
        "largestNow": prospect.largest_now,
        "message": printable("; ".join(filter(None, parts))) or "there is room for it",
    }


def _as_text(item: Reviewed, prospect: "Prospect") -> str:
    title = click.style(printable(f"{item.result.object['kind']}/{_name(item)}"), bold=True)
    sentence = _sentence(prospect.passage).rstrip(".")
    more = f" {sentence[0].upper()}{sentence[1:]}." if sentence else ""
    lines = [f"{title} {_HEADLINES[prospect.passage.starts]}.{printable(more)}"]
    rows, last = _rows(prospect), ""
    for label, text in rows:
        lines += [] if last else [""]
        lines.append(f"  {'' if label == last else label:<13}{printable(text)}")
        last = label
    return "\n".join(lines)


def _sentence(passage: Passage) -> str:
    if passage.preempts:
        victims = listed([plainly_named(each) for each in passage.preempts], len(passage.preempts))
        return f"it would preempt other work, most likely {victims}"
    return passage.message


def _rows(prospect: "Prospect") -> list[tuple[str, str]]:
    passage = prospect.passage
    if passage.starts is Starts.NOW:
        return []
    rows = [("in its way", each) for each in passage.in_the_way]
    if passage.ahead:
        rows.append(("ahead of it", count(passage.ahead, "workload")))
    if passage.by:
        rows.append(("starts by", f"{as_time(passage.by)}, unless other work comes first"))
    smaller = [f"with {count(prospect.largest_now, 'pod')}"] if prospect.largest_now else []
    if ways := [*smaller, *passage.elsewhere]:
        rows.append(("starts now", ", or ".join(ways)))
    return rows
