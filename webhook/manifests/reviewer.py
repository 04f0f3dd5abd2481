"""Running the engine over files, whose own cluster objects count in its view."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from webhook import engine
from webhook.catalog import kind_for, kinds_known
from webhook.catalog.snapshot import is_marked
from webhook.config import Settings
from webhook.editor import Editor
from webhook.engine import Request, Result
from webhook.faults.findings import Finding
from webhook.fields import Object, Path, as_map, brief, group_kind, maps_in
from webhook.kinds.kind import Kind
from webhook.manifests import inputs, rewrite
from webhook.manifests.cluster import ClusterInFiles, Placed, is_of_the_cluster, place_of
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.tree import YamlNode
from webhook.view import View


class Reviewed(NamedTuple):
    source: InputFile
    document: YamlNode
    # Where the object is in its document, which may be a list of them.
    path: Path
    result: Result

    def line_of(self, finding: Finding | None = None) -> int:
        """The line of the finding's field, or of the nearest one above it that is there."""
        return self.source.line_of(self.document.start_of((*self.path, *(finding.path if finding else ()))))


class Misspelling(str):
    """A note on an object that was passed over although it looks like a workload."""


class RuleFailure(str):
    """A note on a rule that failed, so that an object was not fully checked."""


class UnknownKind(str):
    """One that muster does not know and that seems to hold containers."""


Remark = InputError | Misspelling | RuleFailure | UnknownKind


class Reviewer:
    def __init__(
        self,
        cluster_objects: Iterable[tuple[InputFile, list[Placed]]],
        settings: Settings,
        base: View,
        namespace: str,
        whole_cluster: bool = False,
    ) -> None:
        """With `whole_cluster`, what the files do not hold does not exist."""
        self._settings, self._namespace = settings, namespace
        self._kinds = kinds_known(settings)
        self._by_folded_name: dict[str, list[Kind]] = {}
        for known in self._kinds:
            self._by_folded_name.setdefault(_folded(known.kind), []).append(known)
        cluster = ClusterInFiles(cluster_objects, settings, namespace)
        self.snapshot = cluster.snapshot
        self._snapshots = cluster.snapshot_files
        self._limits, self._stored = cluster.limits, cluster.stored(base, whole_cluster)
        self.view = cluster.applied_to(self._stored)

    def review(
        self, source: InputFile, tell: Callable[[Remark], None] = lambda remark: None
    ) -> Iterator[list[Reviewed]]:
        """The workloads of each document that has any."""
        for document in source.documents(tell):
            found = []
            for path, obj in inputs.objects_in(document.value):
                if "kind" not in obj:
                    continue
                if source.name in self._snapshots and (is_of_the_cluster(obj) or is_marked(obj)):
                    continue  # A snapshot's workloads and runtimes are trimmed, and not the author's.
                request = Request(obj, namespace=self._namespace, offline=True)
                result = engine.review(request, self._settings, self.view)
                reviewed = Reviewed(source, document, path, result)
                for failure in result.failures:
                    tell(RuleFailure(f"{source.name}:{reviewed.line_of()}: {failure}"))
                if result.subject and self._limits:
                    place = place_of(source, document, path)
                    result.findings += self._limits.warnings(source.name, place, result, self._stored)
                if result.subject:
                    found.append(reviewed)
                elif meant := self._nearly_known(obj):
                    note = f"{source.name}:{reviewed.line_of()}: not checked; did you mean {meant}?"
                    tell(Misspelling(note))
                elif self._is_unknown_workload(obj):
                    tell(UnknownKind(brief(obj["kind"])))
            if found:
                yield found

    def _is_unknown_workload(self, obj: Object) -> bool:
        is_ours = kind_for(obj, self._settings) or is_of_the_cluster(obj)
        if is_ours or group_kind(obj)[1] in ("", "CustomResourceDefinition") or "apiVersion" not in obj:
            return False
        waiting = [obj.get("spec")]
        for value in waiting:
            if isinstance(value, dict):
                if maps_in(value.get("containers")) or as_map(value.get("mainContainer")):
                    return True
                waiting += value.values()
            elif isinstance(value, list):
                waiting += value
        return False

    def _nearly_known(self, obj: Object) -> str | None:
        """The kind of ours that the object misses only by case, punctuation or a missing group."""
        group, kind = group_kind(obj)
        if "spec" not in obj or any((group, kind) == (known.group, known.kind) for known in self._kinds):
            return None
        for known in self._by_folded_name.get(_folded(kind), []):
            if _folded(group) in ("", _folded(known.group)):
                return f"apiVersion: {f'{known.group}/{known.versions[0]}'.lstrip('/')}, kind: {known.kind}"
        return None


def _folded(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


def edits_for(text: str, workloads: list[Reviewed]) -> list[rewrite.Edit] | None:
    """The edits that write one document's repairs into `text`, or None if that cannot be done safely."""
    repaired = [workload for workload in workloads if workload.result.patch]
    if not repaired:
        return []
    document = repaired[0].document
    # The wrapper lets the document itself be replaced, like an item within it.
    editor = Editor({"document": document.value})
    origins: dict[Path, Path] = {}
    for _, _, path, result in repaired:
        at = ("document", *path)
        implied = {"apiVersion", "kind"} - editor.get(at).keys()
        editor.set(at, {key: value for key, value in result.object.items() if key not in implied})
        moves = result.subject.origins.items() if result.subject else ()
        origins |= {(*path, *to): (*path, *origin) for to, origin in moves}
    return rewrite.edits_for(text, document, editor.object["document"], origins)
