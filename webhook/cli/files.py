"""What the commands that read files share: their arguments, and going on past a file that cannot be read."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from webhook.catalog import KNOWN, SOURCES, kind_for
from webhook.catalog.snapshot import Snapshot, view_in
from webhook.cli import jobs, options, unseen
from webhook.cli.terminal import EXIT_FINDINGS, EXIT_UNREADABLE, count, say
from webhook.config import Settings
from webhook.fields import printable
from webhook.kinds.context import Context
from webhook.manifests import inputs
from webhook.manifests.cluster import may_be_usage_in
from webhook.manifests.excerpts import Excerpt
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.paths import expand, is_excluded, is_helm_template
from webhook.manifests.reviewer import Misspelling, Reviewed, Reviewer, RuleFailure, UnknownKind
from webhook.view import EMPTY, View
from webhook.view.source import Knowledge

if TYPE_CHECKING:
    from webhook.cluster.api import Api
    from webhook.cluster.evidence import LiveEvidence
    from webhook.manifests.evidence import InputEvidence
    from webhook.manifests.usage import Usage

Outcome = TypeVar("Outcome")


def arguments(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameters of `Files`."""
    path = click.Path(allow_dash=True, readable=False)
    decorators: list[Callable[[Any], Any]] = [
        click.argument("paths", nargs=-1, type=path, metavar="PATH..."),
        click.option(
            "--exclude", multiple=True, metavar="GLOB", help="Skip the paths that match. May be repeated."
        ),
        options.config,
        options.kube_version,
        options.namespace("The namespace of objects that name none."),
        click.option(
            "--cluster", is_flag=True, help="Take quotas, nodes and the rest from the kubeconfig's cluster."
        ),
        options.cluster,
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


whole_cluster = click.option(
    "--whole-cluster",
    is_flag=True,
    help="The input is all that the cluster has, as with the output of `muster snapshot`.",
)


class Files:
    def __init__(
        self,
        paths: tuple[str, ...],
        config: Path | None,
        kube_version: tuple[int, int] | None,
        namespace: str | None,
        cluster: bool,
        kubeconfig: str | None,
        context: str | None,
        whole_cluster: bool = False,
        exclude: tuple[str, ...] = (),
        may_be_empty: bool = False,
    ) -> None:
        if cluster and whole_cluster:
            raise click.UsageError("give --cluster or --whole-cluster, not both")
        if (kubeconfig or context) and not cluster:
            raise click.UsageError("--kubeconfig and --context need --cluster, or no cluster is read")
        if not paths and sys.stdin and sys.stdin.isatty():
            raise click.UsageError("name a file or a folder, or pipe manifests in")
        # Parsing makes many small objects and no cycles, so frequent collections would find nothing.
        gc.set_threshold(100_000)
        settings, api = options.load_settings(config), None
        if cluster:
            api = options.connect(kubeconfig, context)
            settings = settings if config else options.in_cluster(api, None)[0]
        namespace = namespace or (api.namespace if api else "default")
        self.settings, self.namespace, self._api = settings, namespace, api
        self._snapshot, self._is_whole = Snapshot(), whole_cluster
        self.errors: list[InputError] = []
        self.sources: list[InputFile] = []
        self.passed_over: Counter[str] = Counter()
        # Whether the rules lack some of the cluster that they were asked to go by.
        self.is_partial = False
        self._failures: list[str] = []
        self._read(paths, exclude, may_be_empty)
        self._jobs = jobs.jobs_in(self.sources)
        view = self._view_of(api, settings, namespace) if api else EMPTY
        self._reviewer = Reviewer(jobs.cluster_objects(self._jobs), settings, view, namespace, whole_cluster)
        if kube_version:
            self._reviewer.view = replace(self._reviewer.view, version=kube_version)
        if whole_cluster:
            self._note_what_the_snapshot_lacks(self._reviewer.view)

    @property
    def view(self) -> View:
        return self._reviewer.view

    @cached_property
    def evidence(self) -> "LiveEvidence | InputEvidence | None":
        """What goes on in the cluster. Ask it within `options.reading`, and in this process."""
        if self._api:
            from webhook.cluster.evidence import LiveEvidence

            return LiveEvidence(self._api, self._snapshot.nodes)
        if self._usage:
            from webhook.manifests.evidence import InputEvidence

            context = Context(KNOWN, self.settings, self.view, self.namespace)
            return InputEvidence(self._usage, self._reviewer.snapshot, context)
        return None

    @property
    def has_usage(self) -> bool:
        """Whether the cluster is live, or the input shows that something is in use."""
        if self._api or not self._is_whole:
            return bool(self._api)
        may_have = any(may_be_usage_in(source.text) for source in self.sources)
        return bool(may_have and self._usage and self._usage.is_shown)

    @cached_property
    def _usage(self) -> "Usage | None":
        if not self._is_whole:
            return None
        from webhook.manifests.usage import Usage

        usage = Usage(jobs.all_objects(self._jobs), self.namespace)
        for error in usage.errors:
            self.report(error)
        return usage

    def _view_of(self, api: "Api", settings: Settings, default: str) -> View:
        snapshot, names = options.cluster_snapshot(api, default), [default]
        if snapshot.unreadable or snapshot.only_in:
            # A tenant must ask for each namespace by its name. Nobody else pays for parsing the files twice.
            named = jobs.namespaces_in(self._jobs, lambda obj: kind_for(obj, settings))
            names = sorted(filter(options.NAMESPACE.fullmatch, {name or default for name in named}))
        if set(names) - {default}:
            snapshot = options.cluster_snapshot(api, *names)
        if closed := unseen.closed_in(snapshot, names):
            place = unseen.namespaces(closed)
            self._failures.append(
                f"You may not list nodes, or anything in {place}, so only the files were read."
            )
        self.is_partial = unseen.say_unread(snapshot, set(names) - set(closed)) or bool(closed)
        self._snapshot = snapshot
        return view_in(snapshot)

    def _note_what_the_snapshot_lacks(self, view: View) -> None:
        if unknown := [each.name for each in SOURCES if view.knowledge_of(each) is Knowledge.UNKNOWN]:
            say(f"The snapshot lacks {unseen.in_words(unknown)}, so what needs them is left out.", err=True)
            self.is_partial = True

    def _read(self, paths: tuple[str, ...], exclude: tuple[str, ...], may_be_empty: bool) -> None:
        unrendered, named = 0, set(paths)
        for name in expand(paths or [inputs.STDIN]):
            if name != inputs.STDIN and is_excluded(name, exclude):
                continue
            try:
                source = inputs.read(name)
            except InputError as error:
                self.report(error)
                continue
            if not may_be_empty and inputs.is_empty_stream(source):
                self.report(InputError(name, "the input is empty; did the command that writes it fail?"))
            elif name not in named and is_helm_template(source):
                unrendered += 1
            else:
                self.sources.append(source)
        if unrendered:
            templates = count(unrendered, "Helm template")
            say(f"Passed over {templates}. To check a chart, pipe it in rendered.", err=True)

    def workloads(self, stored_too: bool = False) -> list[Reviewed]:
        """In the order given, and reviewed in this process. Those that stand for usage are left out."""
        usage = self._usage
        passed_over = usage.excerpts_of_usage(only_snapshots=stored_too) if usage else set()
        files = self.review(lambda _, workloads: workloads, here=True, passed_over=passed_over)
        found = [each for _, documents in files for workloads in documents for each in workloads]
        return [each for each in found if stored_too or not (usage and usage.includes(each))]

    def review(
        self,
        digest: Callable[[Excerpt, list[Reviewed]], Outcome],
        whole_files_only: bool = False,
        here: bool = False,
        passed_over: Collection[tuple[str, int]] = (),
    ) -> Iterator[tuple[InputFile, list[Outcome]]]:
        """Each file, with what `digest` makes of each document's workloads, perhaps in another process."""

        def review(excerpt: Excerpt, tell: Callable[[Any], None]) -> None:
            for workloads in () if excerpt.key in passed_over else self._reviewer.review(excerpt, tell):
                tell(digest(excerpt, workloads))

        misspellings = []
        for source, told in jobs.by_file(review, self._jobs, "Checking", here):
            outcomes = []
            for each in told:
                match each:
                    case Misspelling():
                        misspellings.append(each)
                    case RuleFailure():
                        self._failures.append(each)
                    case UnknownKind():
                        self.passed_over[each] += 1
                    case InputError():
                        self.report(each)
                        if whole_files_only:
                            break
                    case _:
                        outcomes.append(each)
            else:
                yield source, outcomes
        for note in [*misspellings, *self._failures]:
            say(printable(note), err=True)

    def say_unseen(self) -> None:
        """What the evidence was asked for and could not show."""
        if not (self.evidence and self.evidence.unseen):
            return
        snapshot, words = self._reviewer.snapshot, unseen.in_words(self.evidence.unseen)
        if self._api:
            say(f"You may not list {words}, so what needs them is left out.", err=True)
        elif snapshot and not snapshot.usage_at:
            say(
                "The snapshot does not show what is in use. Take it with `muster snapshot --usage`.", err=True
            )
        elif snapshot:
            say(f"The snapshot lacks {words}, so what needs them is left out.", err=True)

    def exit_code(self, faulty: bool) -> int:
        if self.errors or self._failures:
            return EXIT_UNREADABLE
        return EXIT_FINDINGS if faulty else 0

    def report(self, error: InputError) -> None:
        self.errors.append(error)
        say(str(error), err=True)
