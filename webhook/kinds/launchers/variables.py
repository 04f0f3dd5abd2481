"""What is known of one shell's variables and folder as its script goes on."""

import re
import shlex
from posixpath import join, normpath

from webhook.kinds.launchers.commands import ASSIGNMENT, MORE_FLAGS, UNKNOWN, short
from webhook.pacing import count_work

_NAME = re.compile(r"[A-Za-z_]\w*+")


class Variables:
    def __init__(self, environment: dict[str, str], folder: str, arguments: list[str]) -> None:
        """`folder` is empty if it is not known."""
        self.values, self.folder = dict(environment), folder
        self._exported = set(environment)
        self.values["@"] = short(shlex.join(arguments))
        # A word that is not known may stand for any number of them.
        if {UNKNOWN, MORE_FLAGS}.isdisjoint(arguments):
            self.values |= zip("123456789", map(short, [*arguments, *[""] * 9]), strict=False)

    def environment(self) -> dict[str, str]:
        """For a program. One that the script does not export may have been exported by the image."""
        count_work(len(self.values) // 10)
        named = {name: value for name, value in self.values.items() if name.isidentifier()}
        return {name: value if name in self._exported else UNKNOWN for name, value in named.items()}

    def assign(self, words: list[str], is_known: bool) -> bool:
        """False if a command follows, for which alone they are set."""
        matches = [ASSIGNMENT.fullmatch(word) for word in words]
        if matches[0] and not all(matches):
            return False
        for name, adds, value in (match.groups() for match in matches if match):
            self.values[name] = short(value) if is_known and not adds else UNKNOWN
        if words[0] == "export" and is_known and "-n" not in words:
            self._exported.update(word.partition("=")[0] for word in words[1:])
        return True

    def forget_those_in(self, text: str) -> None:
        for name in ("REPLY", "OPTARG", *_NAME.findall(text)):
            self.values.pop(name, None)

    def forget_arguments(self) -> None:
        for name in "@123456789":
            self.values.pop(name, None)

    def forget_all(self) -> None:
        self.values.clear()
        self.folder = ""

    def resolve(self, path: str) -> str:
        """Empty if it is relative to a folder that is not known."""
        found = join(self.folder, path)
        return normpath(found) if found.startswith("/") else ""
