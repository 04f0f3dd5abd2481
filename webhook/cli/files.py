"""What the commands that read files share: their arguments, and going on past a file that cannot be read."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from webhook.catalog import KNOWN, QUEUES, SCHEDULERS, SOURCES, kind_for
from webhook.catalog.snapshot import Snapshot, from_header, is_header, view_in
from webhook.cli import jobs, options, unseen
from webhook.cli.given import Given
from webhook.cli.terminal import EXIT_FINDINGS, EXIT_UNREADABLE, say
from webhook.config import Settings
from webhook.fields import printable
from webhook.kinds.context import Context
from webhook.manifests import templates, tree
from webhook.manifests.cluster import Placed, may_be_usage_in
from webhook.manifests.excerpts import Excerpt
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.reviewer import Misspelling, Reviewed, Reviewer, RuleFailure, Unfilled, UnknownKind
from webhook.manifests.scopes import Layout
from webhook.manifests.templates import Other
from webhook.view import EMPTY, View
from webhook.view.nodes import NODES
from webhook.view.source import Knowledge

if TYPE_CHECKING:
    from webhook.cluster.api import Api
    from webhook.cluster.evidence import LiveEvidence
    from webhook.manifests.evidence import InputEvidence
    from webhook.manifests.usage import Usage

Outcome = TypeVar("Outcome")
_OF_ROOM = (NODES, *(source for each in QUEUES + SCHEDULERS for source in each.sources))


def arguments(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameters of `Files`."""
    path = click.Path(allow_dash=True, readable=False)
    decorators: list[Callable[[Any], Any]] = [
        click.argument("paths", nargs=-1, type=path, metavar="PATH..."),
        click.option(
            "--exclude", multiple=True, metavar="GLOB", help="Skip the paths that match. May be repeated."
        ),
        click.option(
            "--as-folder",
            is_flag=True,
            help="Take named files as if they were found in a folder, for a hook.",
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
        as_folder: bool = False,
        may_be_empty: bool = False,
        with_bases: bool = True,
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
        self.passed_over: Counter[str] = Counter()
        # Whether the rules lack some of the cluster that they were asked to go by.
        self.is_partial = False
        self.failures: list[str] = []
        self._memories: dict[tuple[int, ...], dict[object, Any]] = {}
        given = self._given = Given(paths, exclude, as_folder, with_bases)
        self.sources = given.read(self.report, may_be_empty)
        self._jobs = jobs.jobs_in(self.sources)
        view = self._view_of(api, settings, namespace) if api else EMPTY
        objects = list(jobs.cluster_objects(self._jobs))
        if not (config or api):
            settings = self.settings = self._settings_of_a_snapshot(objects) or settings
        layout = Layout(given.in_folders, given.builds, is_live=api is not None)
        self._reviewer = Reviewer(objects, settings, view, namespace, whole_cluster, layout, kube_version)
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

    def evidence_for(self, item: Reviewed) -> "LiveEvidence | InputEvidence":
        """What is worked out from one example's queues or nodes is not used for another's."""
        assert self.evidence and item.result.subject
        view = item.result.subject.context.view
        key = tuple(id(view[source]) for source in _OF_ROOM)
        # All of them share the pods that earlier workloads would have.
        supposed = self.evidence.memory.setdefault("supposed pods", [])
        self.evidence.memory = self._memories.setdefault(key, {"supposed pods": supposed})
        return self.evidence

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
            self.failures.append(
                f"You may not list nodes, or anything in {place}, so only the files were read."
            )
        self.is_partial = unseen.say_unread(snapshot, set(names) - set(closed)) or bool(closed)
        self._snapshot = snapshot
        return view_in(snapshot)

    def _note_what_the_snapshot_lacks(self, view: View) -> None:
        if unknown := [each.name for each in SOURCES if view.knowledge_of(each) is Knowledge.UNKNOWN]:
            say(f"The snapshot lacks {unseen.in_words(unknown)}, so what needs them is left out.", err=True)
            self.is_partial = True

    def _settings_of_a_snapshot(self, files: list[tuple[InputFile, list[Placed]]]) -> Settings | None:
        """One that is merely found in a folder speaks only for its own file."""
        for file, objects in files:
            is_for_all = self._is_whole or file.name not in self._given.in_folders
            for obj, _ in objects if is_for_all else ():
                if is_header(obj) and (text := from_header(obj).settings):
                    return options.carried_settings(f"the settings in {file.name}", text)
        return None

    def workloads(self, stored_too: bool = False) -> list[Reviewed]:
        """In the order given, and reviewed in this process. Those that stand for usage are left out."""
        usage = self._usage
        passed_over = usage.excerpts_of_usage(only_snapshots=stored_too) if usage else set()
        files = self.review(lambda _, workloads: workloads, here=True, passed_over=passed_over)
        told = [each for _, documents in files for workloads in documents for each in workloads]
        found = list(filter(None, map(Reviewed.as_submitted, told)))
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

        notes: list[str] = []
        for source, told in jobs.by_file(review, self._jobs, "Checking", here):
            errors = [each for each in told if isinstance(each, InputError)]
            is_in_doubt = errors and source.name in self._given.in_folders
            if is_in_doubt and (other := templates.by_its_errors(source, errors)):
                self._given.passed_over[source.name] = other
                if whole_files_only or other is not Other.TEMPLATE:
                    continue
                told = [each for each in told if not isinstance(each, InputError)]
            outcomes = []
            for each in told:
                match each:
                    case Misspelling():
                        notes.append(each)
                    case Unfilled():
                        self._given.passed_over[source.name] = Other.TEMPLATE
                    case InputError(cause=tree.IGNORED):
                        notes.append(str(each))
                    case RuleFailure():
                        self.failures.append(each)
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
        self._given.say_passed_over()
        for note in [*notes, *self.failures]:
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
        if self.errors or self.failures:
            return EXIT_UNREADABLE
        return EXIT_FINDINGS if faulty else 0

    def report(self, error: InputError) -> None:
        self.errors.append(error)
        say(str(error), err=True)
