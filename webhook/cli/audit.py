"""`muster audit`"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from webhook import engine
from webhook.annotations import MODE_LABEL
from webhook.catalog import kinds_known
from webhook.catalog.snapshot import view_in
from webhook.cli import audit_exceptions, options, report, unseen
from webhook.cli.terminal import EXIT_FINDINGS, EXIT_UNREADABLE, Failure, count, progress, say, table
from webhook.config import Mode, Settings
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, name_of, namespace_of, printable
from webhook.gang.selectors import selects
from webhook.rules.spec.invalid_annotation import mistyped_mode
from webhook.view import View
from webhook.view.namespaces import NAMESPACES
from webhook.why.ending import ending

if TYPE_CHECKING:
    from webhook.cluster.sight import Sight

_PROGRESS_EVERY = 50


class Row(NamedTuple):
    namespace: str
    kind: str
    name: str
    finding: Finding


@click.command("audit")
@options.namespace("The namespace to read. [default: the kubeconfig's]")
@click.option("-A", "--all-namespaces", is_flag=True, help="Read every namespace.")
@click.option("--include-finished", is_flag=True, help="Also check work that has ended.")
@click.option(
    "--include-uncovered", is_flag=True, help="With -A, also read namespaces that muster leaves out."
)
@options.cluster
@options.config
@options.output("text", "json")
def command(
    namespace: str | None,
    all_namespaces: bool,
    include_finished: bool,
    include_uncovered: bool,
    kubeconfig: str | None,
    context: str | None,
    config: Path | None,
    output: str,
) -> None:
    """Check the workloads in a live cluster. Nothing is changed.

    Each is judged as if it were submitted now, so this shows what enforcing muster would do, and
    where a GPU has already been lost. The exit status is that of `muster check`.

    \b
    Examples:
      muster audit -n team-a
      muster audit -A -o json
    """
    from webhook.cluster.installed import USUALLY_COVERED
    from webhook.cluster.sight import Sight

    if namespace and all_namespaces:
        raise click.UsageError("give --namespace or --all-namespaces, not both")
    api = options.connect(kubeconfig, context)
    settings, installed = options.in_cluster(api, config)
    if config is None and settings.mode is Mode.WARN:
        settings = replace(settings, mode=Mode.ENFORCE)
    progress("Reading the cluster")
    with options.reading():
        sight = Sight(api, "" if all_namespaces else namespace or api.namespace)
    snapshot = options.cluster_snapshot(api, *sight.namespaces)
    namespace, view = sight.namespace, view_in(snapshot)
    if not all_namespaces and view[NAMESPACES] and namespace not in view[NAMESPACES]:
        raise Failure(f"there is no namespace called {namespace}")
    for name, labels in sorted(view[NAMESPACES].items()):
        if (all_namespaces or name == namespace) and (mistake := mistyped_mode(name, labels)):
            say(f"The {mistake}.", err=True)
    selector = installed.selector if installed else USUALLY_COVERED
    uncovered = _uncovered(view, selector) if all_namespaces and not include_uncovered else set()
    view, left_out = _as_if_enforced(view), Counter[str]()
    checked, rows, problems = 0, [], list[str]()
    for obj in _workloads(sight, settings, problems.append):
        if namespace_of(obj) in uncovered or (not include_finished and ending(obj)):
            left_out["uncovered" if namespace_of(obj) in uncovered else "finished"] += 1
            continue
        result = engine.review_stored(obj, settings, view)
        checked += result.subject is not None
        rows += [Row(namespace_of(obj), obj["kind"], name_of(obj), finding) for finding in result.findings]
        place = printable(f"{namespace_of(obj)}: {obj['kind']}/{name_of(obj)}")
        problems += [f"{place}: {failure}" for failure in result.failures]
    if sight.saw_nothing:
        raise Failure("\n".join(problems) or unseen.no_workloads(sight))
    is_partial = unseen.say_unread(snapshot, sight.namespaces)
    problems += filter(None, [unseen.left_out(sight)])
    for reason, number in sorted(left_out.items()):
        say(f"Left out {count(number, reason + ' object')}; see --include-{reason}.", err=True)
    for problem in problems:
        say(problem, err=True)
    rows.sort(key=lambda row: row[:3])
    scope = None if all_namespaces and not sight.is_narrowed else sight.namespaces
    exceptions = audit_exceptions.listed(settings, scope, (row.finding for row in rows))
    if output == "json":
        entries = [{"namespace": n, "kind": k, "name": name} | report.as_json(f) for n, k, name, f in rows]
        say(json.dumps(entries + [each.as_json() for each in exceptions], indent=2))
    else:
        if exceptions:
            say(audit_exceptions.as_text(exceptions) + "\n")
        _print(rows, checked, is_partial or bool(problems))
    faulty = any(row.finding.is_fault for row in rows)
    raise SystemExit(EXIT_UNREADABLE if problems else EXIT_FINDINGS if faulty else 0)


def _uncovered(view: View, selector: Object) -> set[str]:
    return {name for name, labels in view[NAMESPACES].items() if not selects(selector, labels)}


def _as_if_enforced(view: View) -> View:
    """A namespace that only warns today is just the one whose audit is wanted."""
    labels = {name: dict(found) for name, found in view[NAMESPACES].items()}
    for found in labels.values():
        if found.get(MODE_LABEL) not in (Mode.ENFORCE, Mode.OFF):
            found.pop(MODE_LABEL, None)
    return view.with_contents(NAMESPACES, labels)


def _workloads(sight: "Sight", settings: Settings, fail: Callable[[str], None]) -> Iterator[Object]:
    from webhook.cluster.api import ApiError
    from webhook.cluster.sight import label_of

    for kind in kinds_known(settings):
        seen, label = 0, label_of(kind)
        progress(f"Reading {label}")
        try:
            for obj in sight.objects(kind):
                yield obj
                seen += 1
                if seen % _PROGRESS_EVERY == 0:
                    progress(f"Reading {label}: {seen:,} so far")
            progress("")
            if seen:
                say(f"Read {seen:,} {label}", err=True)
        except ApiError as error:
            fail(f"cannot read {label}: {error}")
    progress("")


def _print(rows: list[Row], checked: int, is_partial: bool) -> None:
    for row in rows:
        say(report.describe(*row))
    if rows:
        _print_counts("RULE", Counter((row.finding.rule, row.finding.severity) for row in rows))
        _print_counts("NAMESPACE", Counter((row.namespace, row.finding.severity) for row in rows))
        say()
    say(f"{count(checked, 'workload')}: {report.tally((row.finding for row in rows), is_partial)}.")


def _print_counts(title: str, counts: Counter[tuple[str, Severity]]) -> None:
    names = sorted({name for name, _ in counts})
    lines = [[name, *(str(counts[name, severity]) for severity in Severity)] for name in names]
    say("\n" + "\n".join(table([[title, *map(str.upper, Severity)], *lines], right=range(1, 4))))
