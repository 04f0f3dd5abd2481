"""The files that the arguments name, and those of a folder that are passed over."""

import os
from collections import Counter
from collections.abc import Callable

from webhook.cli.terminal import count, say
from webhook.fields import printable
from webhook.manifests import inputs, kustomization, templates
from webhook.manifests.builds import Builds
from webhook.manifests.inputs import STDIN, InputError, InputFile
from webhook.manifests.paths import expand, is_excluded
from webhook.manifests.templates import Other


class Given:
    def __init__(
        self, paths: tuple[str, ...], exclude: tuple[str, ...], as_folder: bool, with_bases: bool
    ) -> None:
        """`with_bases` adds the files that a kustomization among them takes from elsewhere."""
        names = [name for name in expand(paths or [STDIN]) if name == STDIN or not is_excluded(name, exclude)]
        # A folder may give a named file again, with its path spelt another way.
        named, absolute = {*paths, STDIN}, set(map(os.path.abspath, paths))
        self._names = [name for name in names if name in named or os.path.abspath(name) not in absolute]
        self.in_folders = set(self._names) - ({STDIN} if as_folder else named)
        self.passed_over: dict[str, Other] = {}
        self._exclude = exclude
        self.builds = self._builds_of(self._names)
        if with_bases:
            known = set(map(os.path.realpath, self._names))
            members = (each.origin for build in self.builds.members.values() for each in build)
            outside = dict.fromkeys(
                os.path.relpath(e) for e in members if isinstance(e, str) and e not in known
            )
            self._names += outside
            self.in_folders.update(outside)
        # The files of a commit may be parts of any kustomization in the repository.
        if as_folder:
            around = [name for name in expand([os.curdir]) if os.path.basename(name) in kustomization.NAMES]
            self.builds = self._builds_of(self._names + around)

    def _builds_of(self, names: list[str]) -> Builds:
        def is_left_out(path: str) -> bool:
            return bool(self._exclude) and is_excluded(os.path.relpath(path), self._exclude)

        return Builds([name for name in names if name != STDIN], self.in_folders, is_left_out)

    def read(self, report: Callable[[InputError], None], may_be_empty: bool) -> list[InputFile]:
        sources = []
        for name in self._names:
            try:
                source = inputs.read(name)
            except InputError as error:
                if name in self.in_folders and (other := templates.by_its_start(name)):
                    self.passed_over[name] = other
                else:
                    report(error)
                continue
            if not may_be_empty and inputs.is_empty_stream(source):
                report(InputError(name, "the input is empty; did the command that writes it fail?"))
            elif name not in self.in_folders or not (other := templates.at_a_glance(source)):
                sources.append(source)
            elif source.text.strip():
                self.passed_over[name] = other
        return sources

    def say_passed_over(self) -> None:
        counts = Counter(self.passed_over.values())
        parts = [count(counts[each], each) for each in Other if counts[each]]
        if not parts:
            return
        if counts[Other.NO_MANIFEST]:
            parts[-1] += " with no manifest"
        note = f"Passed over {' and '.join(filter(None, (', '.join(parts[:-1]), parts[-1])))}."
        if unrendered := [name for name, other in self.passed_over.items() if other is not Other.NO_MANIFEST]:
            note += f" To check a template, such as {printable(unrendered[-1])}, pipe it in rendered."
        say(note, err=True)
