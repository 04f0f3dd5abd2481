"""`muster fix`"""

import sys
from dataclasses import replace
from typing import Any, NamedTuple

import click

from webhook.cli import files, report
from webhook.cli.diff import hunks
from webhook.cli.report import Row
from webhook.cli.terminal import count, say, write
from webhook.faults.findings import Severity
from webhook.fields import printable
from webhook.manifests import drafts, rewrite
from webhook.manifests.excerpts import Excerpt
from webhook.manifests.inputs import STDIN, InputError, InputFile
from webhook.manifests.reviewer import Reviewed, edits_for
from webhook.manifests.rewrite import Edit

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class _FixedDocument(NamedTuple):
    edits: list[Edit]
    repairs: int
    # Warnings, denials, and repairs that could not be written.
    left: list[Row]


@click.command("fix")
@files.arguments
@click.option("-i", "--in-place", is_flag=True, help="Rewrite the files that need it.")
@click.option("--diff", is_flag=True, help="Print the changes in place of the result.")
def command(in_place: bool, diff: bool, **arguments: Any) -> None:
    """Make the webhook's repairs in files, and change nothing else.

    Prints the result, or with no PATH filters standard input. What it cannot repair goes to
    standard error, and the exit status is then 1; it is 2 if some input cannot be read, or a file
    cannot be rewritten without loss.

    \b
    Examples:
      muster fix --diff manifests/
      muster fix --in-place job.yaml
      kustomize build . | muster fix | kubectl apply -f -
      helm install app ./chart --post-renderer muster --post-renderer-args fix
    """
    if in_place and STDIN in (arguments["paths"] or [STDIN]):
        raise click.UsageError("--in-place needs files, not standard input")
    # Helm gives its post-renderer nothing when a chart has only hooks or CRDs.
    inputs = files.Files(**arguments, may_be_empty=not arguments["paths"], with_bases=False)
    if in_place:
        drafts.remove_dead_drafts(source.name for source in inputs.sources)
    faulty = False
    # Only this process writes, and only once the whole file is done, so a dead worker harms no file.
    for position, (source, documents) in enumerate(inputs.review(_fix, whole_files_only=True)):
        edits = [edit for document in documents for edit in document.edits]
        text = rewrite.apply(source.text, edits)
        if in_place and text != source.text:
            try:
                if not drafts.replace(source, text):
                    continue
            except InputError as error:
                inputs.report(error)
                continue
            repairs = sum(document.repairs for document in documents)
            say(f"{printable(source.name)}: {count(repairs, 'repair')}", err=True)
        for row in (row for document in documents for row in document.left):
            say(row.text(), err=True)
            faulty |= row.finding.is_fault
        if diff:
            _print_diff(source, edits)
        elif not in_place and len(inputs.sources) == 1:
            write(source.encode(text))
        elif not in_place:
            # One stream has one encoding. kubectl takes one that starts with a brace for JSON throughout.
            separator = "---\n" if position or text.lstrip().startswith("{") else ""
            ending = "" if text.endswith("\n") or not text else "\n"
            write((separator + text + ending).encode(errors="surrogateescape"))
    raise SystemExit(inputs.exit_code(faulty))


def _fix(excerpt: Excerpt, workloads: list[Reviewed]) -> _FixedDocument:
    edits, repairs, left = edits_for(excerpt.text, workloads), 0, []
    if edits:
        edits = excerpt.edits_in_file(edits)
    obstacle = "the YAML here cannot be rewritten safely"
    if any(each.is_patch or each.is_patched_there for each in workloads):
        obstacle = "it is only a part of the object, and the rest must change with it"
    for row in report.rows_of(workloads):
        if row.finding.severity is not Severity.REPAIR:
            left.append(row)
        elif edits is None:
            message = f"{row.finding.message} (do this by hand: {obstacle})"
            left.append(row._replace(finding=replace(row.finding, message=message)))
        else:
            repairs += 1
    return _FixedDocument(edits or [], repairs, left)


def _print_diff(source: InputFile, edits: list[Edit]) -> None:
    # To `patch`, a byte order mark is part of the first line.
    bom = source.bom if source.encoding == "utf-8" else ""
    moved = [Edit(start + len(bom), end + len(bom), text) for start, end, text in edits]
    # Without a tab after it, `patch` takes a name to end at its first space.
    name = printable(source.name) + ("\t" if " " in source.name else "")
    header = [f"{sign} {name}\n" for sign in ("---", "+++")]
    for hunk in hunks(bom + source.text, moved):
        lines, header = header + hunk, []
        if sys.stdout.isatty():
            say("\n".join(click.style(line[:-1], fg=_DIFF_COLOURS.get(line[0])) for line in lines))
        else:
            write("".join(lines).encode(errors="surrogateescape"))
