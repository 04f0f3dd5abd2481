"""Which of the input's quotas, queues and nodes hold for the jobs of each file.

Those of named files hold for all. Those found in a folder hold for their own file, or their own build.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from webhook.catalog import KNOWN
from webhook.config import Settings
from webhook.fields import group_kind, name_of, namespace_of
from webhook.manifests import cluster
from webhook.manifests.builds import Builds, Member
from webhook.manifests.cluster import ClusterInFiles, Placed
from webhook.manifests.inputs import InputFile
from webhook.manifests.kustomization import text_in
from webhook.view import View

Files = list[tuple[InputFile, list[Placed]]]


class Layout(NamedTuple):
    """How the input was given."""

    # The names of the files that were found in a folder, and not named.
    in_folders: Collection[str] = ()
    builds: Builds = Builds()
    # The view starts from a real cluster, in which what is not there is missing.
    is_live: bool = False


class Scope:
    def __init__(self, files: Files, settings: Settings, base: View, namespace: str, is_whole: bool) -> None:
        self.cluster = ClusterInFiles(files, settings, namespace)
        self.stored = self.cluster.stored(base, is_whole)
        self.view = self.cluster.applied_to(self.stored)


class Scopes:
    def __init__(
        self,
        cluster_objects: Iterable[tuple[InputFile, list[Placed]]],
        layout: Layout,
        settings: Settings,
        base: View,
        namespace: str,
        is_whole: bool,
    ) -> None:
        self._layout, self._settings, self._namespace, self._is_whole = layout, settings, namespace, is_whole
        builds = layout.builds
        files = [each for each in cluster_objects if each[1] and not builds.is_patch(each[0].name)]
        self._by_name = {file.name: (file, objects) for file, objects in files}
        self._by_path = {os.path.realpath(each[0].name): each[1] for each in files if builds.members}
        self._of_builds: dict[str, Scope] = {}
        # A large file is reviewed in many pieces, one after another.
        self._of_file = lru_cache(maxsize=1)(lambda name: self._on_top([self._by_name[name]]))
        named = [each for each in files if each[0].name not in layout.in_folders]
        self.common = Scope(self._all() if is_whole else named, settings, base, namespace, is_whole)

    def of_file(self, name: str) -> Scope:
        is_apart = name in self._by_name and name in self._layout.in_folders and not self._is_whole
        return self._of_file(name) if is_apart else self.common

    def of_build(self, build: str) -> Scope:
        if self._is_whole:
            return self.common
        if build not in self._of_builds:
            self._of_builds[build] = self._on_top([self._built(build)])
        return self._of_builds[build]

    def with_spares(self, scope: Scope) -> View | None:
        """With what the rest of the folder would add to a live cluster, which then is not missing."""
        if not (self._layout.is_live and self._layout.in_folders):
            return None
        return self._spares if scope is self.common else scope.cluster.applied_to(self._spares)

    @cached_property
    def _spares(self) -> View:
        def is_new(placed: Placed) -> bool:
            source = KNOWN.sources.get(group_kind(placed.object))
            # Nobody applies these, and a sample of one must not make room for a job.
            if source is None or source.kind in ("Node", "ResourceSlice"):
                return False
            namespace = (namespace_of(placed.object) or self._namespace) if source.namespaced else ""
            return (namespace, name_of(placed.object)) not in self.common.view.items_of(source)

        return self._on_top([(file, list(filter(is_new, objects))) for file, objects in self._all()]).view

    def _on_top(self, files: Files) -> Scope:
        return Scope(files, self._settings, self.common.view, self._namespace, is_whole=False)

    def _all(self) -> Files:
        builds = self._layout.builds
        loose = [each for name, each in self._by_name.items() if not builds.of(name)]
        return loose + [self._built(build) for build in builds.members]

    def _built(self, build: str) -> tuple[InputFile, list[Placed]]:
        members = self._layout.builds.members[build]
        return InputFile(build, ""), [placed for member in members for placed in self._objects_of(member)]

    def _objects_of(self, member: Member) -> Iterator[Placed]:
        path = member.origin
        if isinstance(path, str) and path not in self._by_path:
            # A base may lie outside the folder.
            text = text_in(path)
            may_have = cluster.may_be_in(text, range(len(text)))
            self._by_path[path] = cluster.objects_in(InputFile(path, text)) if may_have else []
        for obj, place in self._by_path[path] if isinstance(path, str) else [Placed(path, (0, 0))]:
            if built := member.built(obj):
                yield Placed(built, place)
