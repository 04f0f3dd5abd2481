"""Running the engine over files, whose own cluster objects count in its view."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from webhook import engine
from webhook.catalog import kind_for, kinds_known
from webhook.catalog.snapshot import is_marked
from webhook.config import Mode, Settings
from webhook.editor import Editor
from webhook.engine import Request, Result
from webhook.faults.findings import WARN_MODE, Finding, Severity
from webhook.fields import Object, Path, as_map, brief, get, group_kind, maps_in
from webhook.kinds.kind import Kind
from webhook.manifests import api_versions, duplicates, inputs, partial, patches, rewrite, unreadable
from webhook.manifests.builds import Member
from webhook.manifests.cluster import Placed, is_of_the_cluster, place_of
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.scopes import Layout, Scope, Scopes
from webhook.manifests.templates import is_of_a_placeholder
from webhook.manifests.tree import YamlNode
from webhook.view import View


class Reviewed(NamedTuple):
    source: InputFile
    document: YamlNode
    # Where the object is in its document, which may be a list of them.
    path: Path
    # It has no `subject` if the object is no workload, and is here only for its findings.
    result: Result
    # It is a kustomize patch, or one deletes it, so no cluster gets it as it stands.
    is_patch: bool = False
    # The review of what a kustomization makes of it.
    built: Result | None = None
    # To repair it alone would change what a kustomization makes of it.
    is_patched_there: bool = False

    def as_submitted(self) -> "Reviewed | None":
        """For the commands that size a workload. None if it is not one."""
        if self.is_patch or not self.result.subject:
            return None
        if not (self.built and self.built.subject):
            return self
        return self._replace(result=replace(self.built, findings=self.result.findings))

    def line_of(self, finding: Finding | None = None) -> int:
        """The line of the finding's field, or of the nearest one above it that is there."""
        return self.source.line_of(self.document.start_of((*self.path, *(finding.path if finding else ()))))


class Misspelling(str):
    """A note on an object that was passed over although it looks like a workload."""


class RuleFailure(str):
    """A note on a rule that failed, so that an object was not fully checked."""


class UnknownKind(str):
    """One that muster does not know and that seems to hold containers."""


class Unfilled(str):
    """The name of a file in which an object was passed over for its placeholders."""


Remark = InputError | Unfilled | Misspelling | RuleFailure | UnknownKind


class Reviewer:
    def __init__(
        self,
        cluster_objects: Iterable[tuple[InputFile, list[Placed]]],
        settings: Settings,
        base: View,
        namespace: str,
        whole_cluster: bool = False,
        layout: Layout | None = None,
        version: tuple[int, int] | None = None,
    ) -> None:
        """With `whole_cluster`, what the files do not hold does not exist."""
        self._settings, self._namespace, self._layout = settings, namespace, layout or Layout()
        self._kinds = kinds_known(settings)
        self._by_folded_name: dict[str, list[Kind]] = {}
        for known in self._kinds:
            self._by_folded_name.setdefault(_folded(known.kind), []).append(known)
        self._scopes = Scopes(cluster_objects, self._layout, settings, base, namespace, whole_cluster)
        common = self._scopes.common
        self.snapshot = common.cluster.snapshot
        self.view = common.view = replace(common.view, version=version or common.view.version)

    def review(
        self, source: InputFile, tell: Callable[[Remark], None] = lambda remark: None
    ) -> Iterator[list[Reviewed]]:
        """For each document that has any, its workloads and its other objects that have findings."""
        for document in source.documents(tell):
            objects = {
                path: obj
                for path, obj in inputs.objects_in(document.value)
                if "kind" in obj or unreadable.lacks_a_kind(obj)
            }
            twice = duplicates.by_object(document, objects, source)
            found = []
            for path, obj in objects.items():
                reviewed = self._review(Reviewed(source, document, path, Result(obj)), tell)
                if reviewed and self._settings.mode is not Mode.OFF:
                    reviewed.result.findings += twice.get(path, [])
                if reviewed and (reviewed.result.subject or reviewed.result.findings):
                    found.append(reviewed)
            if () in twice and () not in objects:
                found.append(Reviewed(source, document, (), Result(document.value, findings=twice[()])))
            if found:
                yield found

    def _review(self, item: Reviewed, tell: Callable[[Remark], None]) -> Reviewed | None:
        obj, name = item.result.object, item.source.name
        builds = self._layout.builds.of(name)
        scope = self._scopes.common if builds else self._scopes.of_file(name)
        if name in scope.cluster.snapshot_files and (is_of_the_cluster(obj) or is_marked(obj)):
            return None  # A snapshot's workloads and runtimes are trimmed, and not the author's.
        request = Request(obj, namespace=self._namespace, offline=True)
        if builds:
            item = self._in_builds(item, request, builds)
        elif self._is_patch(obj, item.source):
            item = item._replace(result=partial.of_patch(request, self._settings, self.view), is_patch=True)
        else:
            item = item._replace(result=self._in_scope(request, scope)[0])
            item.result.findings += self._of_the_file(obj)
            if item.result.subject and scope.cluster.limits:
                place = place_of(item.source, item.document, item.path)
                item.result.findings += scope.cluster.limits.warnings(name, place, item.result, scope.stored)
        findings = item.result.findings
        if name in self._layout.in_folders and any(is_of_a_placeholder(each, obj) for each in findings):
            tell(Unfilled(name))
            values = partial.of_patch(request, self._settings, self.view)
            return item._replace(result=values, is_patch=True) if values.findings else None
        for failure in item.result.failures:
            tell(RuleFailure(f"{name}:{item.line_of()}: {failure}"))
        if item.result.subject or findings or item.is_patch or api_versions.is_old(obj):
            return item
        if meant := self._nearly_known(obj):
            tell(Misspelling(f"{name}:{item.line_of()}: not checked; did you mean {meant}?"))
        elif self._is_unknown_workload(obj):
            tell(UnknownKind(brief(obj["kind"])))
        return item

    def _in_scope(self, request: Request, scope: Scope) -> tuple[Result, View]:
        """What the rest of a folder holds may take a finding away, but never adds one."""
        result = engine.review(request, self._settings, scope.view)
        if result.findings and (view := self._scopes.with_spares(scope)):
            supplied = engine.review(request, self._settings, view)
            if set(supplied.findings) < set(result.findings):
                return supplied, view
            still = set(map(partial.sameness, supplied.findings))
            result.findings = [
                each
                for each in result.findings
                if each.severity is Severity.REPAIR or partial.sameness(each) in still
            ]
        return result, scope.view

    def _in_builds(self, item: Reviewed, request: Request, builds: list[tuple[str, Member]]) -> Reviewed:
        """With what holds in any of the builds, each finding once."""
        results, found_in = [], dict[Finding, list[str]]()
        for build, member in builds:
            if obj := member.built(request.object):
                built, view = self._in_scope(request._replace(object=obj), self._scopes.of_build(build))
                result = partial.of_base(request, built, self._settings, view)
                result.findings += [
                    each for each in self._of_the_file(obj) if not is_of_a_placeholder(each, obj)
                ]
                results.append((result, built))
                for each in result.findings:
                    found_in.setdefault(each, []).append(build)
        if not results:
            return item._replace(is_patch=True)
        result, built = max(results, key=lambda pair: (len(pair[0].patch), len(pair[0].findings)))
        findings = [each for each in result.findings if each.severity is Severity.REPAIR]
        for each, where in found_in.items():
            if each.severity is not Severity.REPAIR:
                note = "" if len(where) >= len(results) else f" (in the build of {where[0]})"
                findings.append(replace(each, message=each.message + note))
        is_patched_there = bool(result.patch) and any(
            self._spec_of(member, request) != self._spec_of(member, request._replace(object=result.object))
            for _, member in builds
        )
        return item._replace(
            result=replace(result, findings=findings), built=built, is_patched_there=is_patched_there
        )

    def _spec_of(self, member: Member, request: Request) -> object:
        """As a cluster with muster would store it."""
        obj = member.built(request.object)
        return obj and engine.review(request._replace(object=obj), self._settings).object.get("spec")

    def _is_patch(self, obj: Object, source: InputFile) -> bool:
        name, builds = source.name, self._layout.builds
        if builds.is_patch(name) or (patches.may_be_in(source.text) and patches.has_directives(obj)):
            return True
        kind = kind_for(obj, self._settings)
        # Others may get their images from a runtime or a default.
        if not (kind and (not kind.custom or kind.family) and kind.kind != "TrainJob"):
            return False
        is_loose = name in self._layout.in_folders
        has_no_selector = kind.group == "apps" and not get(obj, ("spec", "selector"))
        is_likely = "patch" in re.split(r"[^a-z]+|es\b", "/".join(name.lower().split("/")[-2:]))
        if is_likely or (is_loose and (has_no_selector or builds.is_beside_one(name))):
            return patches.lacks_an_image(obj) or (is_likely and has_no_selector)
        return False

    def _of_the_file(self, obj: Object) -> list[Finding]:
        """What the API server would refuse before any webhook saw it."""
        found = api_versions.findings(obj, self.view.version) or unreadable.findings(obj)
        if self._settings.mode is Mode.ENFORCE:
            return found
        return [each.as_warning(WARN_MODE) for each in found if self._settings.mode is Mode.WARN]

    def _is_unknown_workload(self, obj: Object) -> bool:
        is_ours = kind_for(obj, self._settings) or is_of_the_cluster(obj)
        if is_ours or group_kind(obj)[1] in ("", "CustomResourceDefinition") or "apiVersion" not in obj:
            return False
        return any(
            maps_in(each.get("containers")) or as_map(each.get("mainContainer"))
            for each in inputs.maps_below(obj.get("spec"))
        )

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
    if any(workload.is_patch or workload.is_patched_there for workload in repaired):
        return None
    document = repaired[0].document
    # The wrapper lets the document itself be replaced, like an item within it.
    editor = Editor({"document": document.value})
    origins: dict[Path, Path] = {}
    for workload in repaired:
        path, result = workload.path, workload.result
        at = ("document", *path)
        implied = {"apiVersion", "kind"} - editor.get(at).keys()
        editor.set(at, {key: value for key, value in result.object.items() if key not in implied})
        moves = result.subject.origins.items() if result.subject else ()
        origins |= {(*path, *to): (*path, *origin) for to, origin in moves}
    return rewrite.edits_for(text, document, editor.object["document"], origins)
