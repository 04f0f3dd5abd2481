"""`muster check`"""

import json
from functools import partial
from typing import Any

import click

from webhook.cli import files, options, report
from webhook.cli.report import Row
from webhook.cli.terminal import count, say
from webhook.faults.findings import Finding, Severity
from webhook.manifests.inputs import STDIN, InputFile
from webhook.manifests.reviewer import Reviewed


@click.command("check")
@files.arguments
@files.whole_cluster
@options.output("text", "json", "github", "sarif")
@click.option(
    "--fail-on",
    type=click.Choice(["warn", "repair", "deny"]),
    default="repair",
    show_default=True,
    help="The mildest finding for which to exit with 1.",
)
def command(output: str, fail_on: str, **arguments: Any) -> None:
    """Find what the webhook would repair, deny or warn of.

    A PATH is a file, a folder, or - for standard input. Quotas, Nodes and the like in a named file
    stand for the cluster; those in a folder, only for their own file or kustomization.

    Exits with 0 if there are at most warnings, 1 if anything needs repair, would be denied or is on no
    container, and 2 if some input cannot be read or a pipe is empty.

    \b
    Examples:
      muster check manifests/
      helm template ./chart | muster check -
      muster check -o sarif --fail-on warn manifests/
      muster check --cluster -o json job.yaml
      muster check --whole-cluster cluster.yaml jobs/
    """
    inputs = files.Files(**arguments)
    checked, rows, named = 0, [], {STDIN, *(() if arguments["as_folder"] else arguments["paths"])}
    for _, documents in inputs.review(partial(_check, named)):
        checked += sum(workloads for workloads, _ in documents)
        found = [row for _, of_document in documents for row in of_document]
        rows += found
        if output in ("text", "github"):
            for row in found:
                say(row.github() if output == "github" else row.text())
    if output == "json":
        say(json.dumps([row.json() for row in rows], indent=2))
    elif output == "sarif":
        from webhook.cli import sarif

        say(json.dumps(sarif.log_of(rows, inputs.errors, inputs.failures), indent=2))
    elif output == "github":
        for error in inputs.errors:
            say(report.annotation("error", error.name, error.line, "muster", error.cause))
    elif checked or not inputs.errors:
        has_repairs = any(row.finding.severity is Severity.REPAIR for row in rows)
        hint = " `muster fix` makes the repairs." if has_repairs else ""
        tally = report.tally((row.finding for row in rows), inputs.is_partial)
        say(f"{count(checked, 'workload')}: {tally}.{hint}")
    if passed_over := inputs.passed_over:
        kinds = ", ".join(f"{kind} ({number})" for kind, number in sorted(passed_over.items()))
        advice = "Declare such a kind under `kinds` in a settings file, and give that with --config."
        say(f"Not checked, though they seem to hold containers: {kinds}. {advice}", err=output != "text")
    raise SystemExit(inputs.exit_code(any(_fails(row.finding, fail_on) for row in rows)))


def _fails(finding: Finding, mildest: str) -> bool:
    if mildest == "deny":
        return finding.severity is Severity.DENY
    return mildest == "warn" or finding.is_fault


def _check(named: set[str], source: InputFile, workloads: list[Reviewed]) -> tuple[int, list[Row]]:
    """A rendered file that is found in a folder is kept there, and its chart may not be."""
    checked = sum(each.result.subject is not None for each in workloads)
    return checked, report.rows_of(workloads, may_be_rendered=source.name in named)
