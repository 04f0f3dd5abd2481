"""`muster why`"""

import atexit
import gc
import json
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webhook.cli import options, unseen, why_report
from webhook.cli.terminal import EXIT_UNREADABLE, Failure, say, table
from webhook.fields import namespace_of, quoted

if TYPE_CHECKING:
    from webhook.cli.why_inquiry import Answer, Inquiry

_NAME = re.compile(r"[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?")


@click.command("why")
@click.argument("words", nargs=-1, metavar="[KIND/NAME]")
@options.namespace("The workload's namespace. [default: the kubeconfig's]")
@click.option("-A", "--all-namespaces", is_flag=True, help="List the workloads of every namespace.")
@click.option(
    "-w", "--watch", is_flag=True, help="Print each change, until the workload runs, finishes or is blocked."
)
@options.cluster
@options.config
@options.output("text", "json")
def command(
    words: tuple[str, ...],
    namespace: str | None,
    all_namespaces: bool,
    watch: bool,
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
      muster why --watch job/train
      muster why -A
    """
    wanted = _kind_and_name(words)
    if all_namespaces and (namespace or wanted):
        raise click.UsageError("--all-namespaces takes neither a name nor --namespace")
    if watch and not wanted:
        raise click.UsageError("--watch needs the name of a workload, such as job/train")
    # Reading many pods makes many small objects and no cycles, so collections would find nothing.
    # That is also true of the one on the way out, which would take a tenth of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)

    from webhook.cli import why_watch
    from webhook.cli.why_inquiry import Inquiry
    from webhook.cluster.workloads import NotFound

    api = options.connect(kubeconfig, context)
    inquire = partial(Inquiry, api, config, "" if all_namespaces else namespace or api.namespace)
    try:
        with options.reading():
            if wanted and watch:
                answer = why_watch.watch(api, inquire, wanted, as_json=output == "json")
            elif wanted:
                answer = _print_one(inquire(), wanted, output)
            else:
                answer = _print_list(inquire(), output)
    except NotFound as error:
        raise Failure(str(error)) from None
    for failure in answer.failures:
        say(failure, err=True)
    raise SystemExit(answer.status)


def _kind_and_name(words: tuple[str, ...]) -> tuple[str, str] | None:
    if not words:
        return None
    parts = "/".join(words).split("/")
    if len(parts) != 2 or not all(parts):
        raise click.UsageError("name one workload, as job/train or as job train")
    if not _NAME.fullmatch(parts[1]):
        raise click.UsageError(f"{quoted(parts[1])} is not the name of an object")
    return parts[0], parts[1]


def _print_one(inquiry: "Inquiry", wanted: tuple[str, str], output: str) -> "Answer":
    answer = inquiry.about(inquiry.workloads.named(*wanted))
    if output == "json":
        say(json.dumps(why_report.as_json(*answer.found[0], answer.unseen), indent=2))
    else:
        say(why_report.as_text(*answer.found[0]) + answer.footnote)
    return answer


def _print_list(inquiry: "Inquiry", output: str) -> "Answer":
    answer, sight = inquiry.about_all(), inquiry.sight
    if sight.saw_nothing:
        raise Failure(unseen.no_workloads(sight))
    left_out = unseen.left_out(sight)
    if output == "json":
        say(json.dumps([why_report.as_json(*pair, answer.unseen) for pair in answer.found], indent=2))
    elif answer.found:
        rows = [["NAMESPACE", "WORKLOAD", "VERDICT", "GATE", "CAUSE"]]
        rows += [[namespace_of(obj), *why_report.as_row(obj, diagnosis)] for obj, diagnosis in answer.found]
        say("\n".join(table([row[1:] if sight.namespace else row for row in rows])) + answer.footnote)
    elif left_out:
        say("Of what you may list, nothing is waiting to start.")
    else:
        say("No workload is waiting to start.")
    if left_out:
        say(left_out, err=output == "json")
        # An empty list has no place for `unseen`, and a script would take it to mean that nothing waits.
        if not answer.found and (output == "json" or sight.is_narrowed):
            raise SystemExit(EXIT_UNREADABLE)
    return answer
