"""The objects among some files that stand for the cluster."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from webhook import engine
from webhook.catalog import KNOWN
from webhook.catalog.snapshot import HEADER, Snapshot, from_header, is_header, view_in
from webhook.config import Settings
from webhook.fields import Object, Path, group_kind
from webhook.manifests import inputs, patches, unreadable
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.late_limits import Limits, Place
from webhook.manifests.tree import YamlNode
from webhook.view import View
from webhook.view.sources import view_of

# Text without one of these words holds nothing for the view, and need not be parsed twice.
# With `\b` before them, the search would take ten times as long.
_WORDS = re.compile(rf"({'|'.join(kind for _, kind in sorted({*KNOWN.sources, HEADER}))})(List)?\b")


class Placed(NamedTuple):
    object: Object
    place: Place


def place_of(file: InputFile, document: YamlNode, path: Path) -> Place:
    start = document.start_of(path) if path else document.start
    return file.line_of(start), file.column_of(start)


def is_of_the_cluster(obj: Object) -> bool:
    return group_kind(obj) in KNOWN.sources


def may_be_in(text: str, span: range) -> bool:
    return bool(_WORDS.search(text, span.start, span.stop))


def may_be_usage_in(text: str) -> bool:
    return any(word in text for word in ("nodeName", "status", "Workload", "PodGroup", "usageAt"))


def objects_in(file: InputFile, on_error: Callable[[InputError], None] = lambda error: None) -> list[Placed]:
    """Those that stand for the cluster, and the headers of snapshots."""
    return [
        Placed(obj, place_of(file, document, path))
        for document in file.documents(on_error)
        for path, obj in inputs.objects_in(document.value)
        if is_of_the_cluster(obj) or is_header(obj)
    ]


class ClusterInFiles:
    def __init__(
        self, files: Iterable[tuple[InputFile, list[Placed]]], settings: Settings, namespace: str
    ) -> None:
        self._namespace = namespace
        self.snapshot: Snapshot | None = None
        self.snapshot_files: set[str] = set()
        # Those that are yet to be applied, which count over the snapshot's.
        self._objects: list[Object] = []
        self.limits = Limits(namespace)
        for file, objects in files:
            self._add(file, objects, settings)

    def stored(self, base: View, is_whole: bool) -> View:
        """The cluster before the files are applied."""
        if is_whole:
            return view_in(self.snapshot or Snapshot())
        return view_of(self.snapshot.objects if self.snapshot else [], base, self._namespace, merge=True)

    def applied_to(self, stored: View) -> View:
        return view_of(self._objects, stored, self._namespace, merge=True)

    def _add(self, file: InputFile, objects: list[Placed], settings: Settings) -> None:
        stored = None
        for obj, place in objects:
            if is_header(obj):
                earlier = self.snapshot.objects if self.snapshot else []
                self.snapshot = from_header(obj)
                stored = self.snapshot.objects = earlier
                self.snapshot_files.add(file.name)
            elif stored is not None:
                stored.append(obj)
            elif not (unreadable.misleads(obj) or patches.has_directives(obj)):
                self.limits.add(file.name, place, obj)
                # A training runtime is repaired on its way into the cluster.
                request = engine.Request(obj, namespace=self._namespace, offline=True)
                self._objects.append(engine.review(request, settings).object)
