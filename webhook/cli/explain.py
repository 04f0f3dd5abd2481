"""`muster explain`"""

import json
from functools import partial
from typing import Any

import click

from webhook.capacity.fit import Fit
from webhook.cli import files, options, report
from webhook.cli.explanation import explanation, fits_of, pods_alone
from webhook.cli.in_use import NOT_SEEN
from webhook.cli.terminal import say
from webhook.fields import Object, name_of, printable
from webhook.manifests.inputs import InputFile
from webhook.manifests.reviewer import Reviewed
from webhook.resources import amounts
from webhook.why.evidence import Evidence


@click.command("explain")
@files.arguments
@files.whole_cluster
@options.output("text", "json")
def command(output: str, **arguments: Any) -> None:
    """Show each gang after repairs, and where its figures come from.

    \b
    Examples:
      muster explain mpijob.yaml
      muster explain --cluster -n team-a raycluster.yaml
      muster explain -o json manifests/
    """
    inputs, render = files.Files(**arguments), _as_json if output == "json" else _as_text

    def explain(_source: InputFile, workloads: list[Reviewed]) -> list[Any]:
        return [render(each, None) for each in map(Reviewed.as_submitted, workloads) if each]

    if inputs.has_usage:
        with options.reading():
            found = [render(each, inputs.evidence_for(each)) for each in inputs.workloads(stored_too=True)]
    else:
        found = [each for _, documents in inputs.review(explain) for told in documents for each in told]
    entries: list[Any] = list(filter(None, found))
    if output == "json":
        say(json.dumps(entries, indent=2))
    elif entries or not inputs.errors:
        say("\n\n".join(entries) or "No workloads found.")
    raise SystemExit(inputs.exit_code(faulty=False))


def _as_json(item: Reviewed, evidence: Evidence | None) -> Object | None:
    obj, gang = item.result.object, item.result.gang
    if gang is None:
        return None
    subject = item.result.subject
    fits = fits_of(subject.workload, gang, subject.context, evidence) if subject and evidence else []
    return {
        "kind": obj["kind"],
        "name": name_of(obj),
        "minMember": gang.min_member,
        "minResources": amounts.spell_all(gang.min_resources),
        "shapes": gang.shapes,
        **({"devices": gang.devices} if gang.devices else {}),
        **({"incomplete": gang.incomplete} if gang.incomplete else {}),
        **({"room": [_fit_as_json(fit) for some in fits for fit in some]} if evidence else {}),
    }


def _fit_as_json(fit: Fit) -> Object:
    ceiling, spell = fit.ceiling, partial(amounts.spell, fit.ceiling.resource)
    return {
        "kind": ceiling.kind if ceiling.name else "Nodes",
        "name": ceiling.name,
        "part": ceiling.part or ceiling.key,
        "resource": ceiling.resource,
        "needed": spell(fit.needed),
        "inUse": None if ceiling.origin.endswith(NOT_SEEN) else spell(fit.in_use),
        "total": spell(ceiling.most),
    }


def _as_text(item: Reviewed, evidence: Evidence | None) -> str:
    obj, subject = item.result.object, item.result.subject
    title = click.style(printable(f"{obj['kind']}/{name_of(obj)}"), bold=True)
    lines = [f"{title} ({printable(item.source.name)}:{item.line_of()})"]
    if subject and subject.gang:
        lines += explanation(subject.workload, subject.gang, subject.context, evidence)
    else:
        lines.append("It has no gang: it is repaired and checked, but not sized.")
        lines += pods_alone(subject) if subject else []
    if rows := report.rows_of([item]):
        lines += ["", *(row.text() for row in rows)]
    return "\n".join(lines)
