"""The kustomizations among some files, each followed through its bases and components."""

import os
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from webhook.fields import Object, annotations_of, name_of, namespace_of
from webhook.manifests.kustomization import NAMES, Kustomization
from webhook.manifests.targets import Built

# Bases that include each other several times over multiply. No real build has so many parts.
_MOST_MEMBERS = 20_000
_MOST_DEPTH = 50
# kustomize reads such an object, and leaves it out of what it prints.
_LOCAL = "config.kubernetes.io/local-config"


class Member(NamedTuple):
    # A file's real path, or an object that a kustomization generates.
    origin: str | Object
    # Those that its objects pass through, the innermost first.
    layers: tuple[Kustomization, ...] = ()

    def built(self, obj: Object) -> Object | None:
        """None if the build leaves it out."""
        built: Built | None = Built(obj, (name_of(obj),), (namespace_of(obj) or "default",))
        for layer in self.layers:
            built = built and layer.applied_to(built)
        is_local = built and annotations_of(built.object).get(_LOCAL) not in (None, "false")
        return built.object if built and not is_local else None


class Builds:
    """A build is a kustomization that no other in the input includes. It is known by its folder."""

    def __init__(
        self,
        names: Iterable[str] = (),
        in_folders: Collection[str] = (),
        is_excluded: Callable[[str], bool] = lambda name: False,
    ) -> None:
        self._by_folder: dict[str, Kustomization | None] = {}
        self._included: set[str] = set()
        self._steps = 0
        names = list(names)
        # By real path, each as the user would write it.
        folders = {os.path.dirname(n) for n in names if n in in_folders or os.path.basename(n) in NAMES}
        shown = {os.path.realpath(each): os.path.normpath(each) for each in sorted(folders)}
        self.members: dict[str, list[Member]] = {}
        found = {}
        for folder in shown:
            if kustomization := self._in(folder):
                self._steps = 0
                found[folder] = self._gathered(kustomization, [], (folder,))
        self._of_file: dict[str, list[tuple[str, Member]]] = {}
        for folder in (each for each in found if each not in self._included):
            kept = [m for m in found[folder] if not (isinstance(m.origin, str) and is_excluded(m.origin))]
            self.members[shown[folder]] = kept
            for member in kept:
                if isinstance(member.origin, str):
                    self._of_file.setdefault(member.origin, []).append((shown[folder], member))
        # A file that is named by itself is still the patch of a kustomization above it.
        for folder in {os.path.realpath(os.path.dirname(name)) for name in names}:
            while (above := os.path.dirname(folder)) != folder:
                self._in(folder)
                folder = above
        listed = {path for each in self._by_folder.values() if each for path in each.patch_files}
        self._patches = listed - self._of_file.keys()

    def of(self, name: str) -> list[tuple[str, Member]]:
        return self._of_file.get(os.path.realpath(name), []) if self._of_file else []

    def is_patch(self, name: str) -> bool:
        return bool(self._patches) and os.path.realpath(name) in self._patches

    def is_beside_one(self, name: str) -> bool:
        return self._in(os.path.realpath(os.path.dirname(name))) is not None

    def _in(self, folder: str) -> Kustomization | None:
        if folder not in self._by_folder:
            path = next(filter(os.path.isfile, (os.path.join(folder, name) for name in NAMES)), None)
            self._by_folder[folder] = Kustomization(path) if path else None
        return self._by_folder[folder]

    def _gathered(self, layer: Kustomization, members: list[Member], above: tuple[str, ...]) -> list[Member]:
        """A component is given the `members` that its parent has so far, and changes those too."""
        members = list(members)
        for is_component, paths in enumerate((layer.paths("resources", "bases"), layer.paths("components"))):
            for path in paths:
                self._steps += 1
                if path in above or self._steps > _MOST_MEMBERS or len(above) > _MOST_DEPTH:
                    continue
                if inner := self._in(path):
                    self._included.add(path)
                    if is_component:
                        members = self._gathered(inner, members, (*above, path))
                    else:
                        members += self._gathered(inner, [], (*above, path))
                elif os.path.isfile(path):
                    members.append(Member(path))
        # One that is merged into an earlier one is applied to that, and must not take its place.
        members = [*map(Member, layer.generated), *members]
        return [Member(each.origin, (*each.layers, layer)) for each in members]
