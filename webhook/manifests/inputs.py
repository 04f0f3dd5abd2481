"""Files and standard input as text, and the Kubernetes objects in that text."""

import codecs
import json
import re
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path as FilePath
from typing import Any

from webhook import settings
from webhook.fields import Object, Path, as_text, printable
from webhook.manifests import json_tree, tree
from webhook.manifests.tree import ParseError, YamlNode

SUFFIXES = (".yaml", ".yml", ".json")
STDIN = "-"
MAX_BYTES = 128 * 2**20

# Lines are counted by the block of so many characters, since a table of them all would rival the text.
_BLOCK = 2048
_BOM = "\ufeff"
_UNDECODED = re.compile("[\ud800-\udfff]")
# As `cat` leaves it when it joins files from Windows.
_INNER_BOM = re.compile(r"(\r?\n)\ufeff")
_NOTHING = re.compile(r"(?:[\s\ufeff]++|---|\.\.\.)*+")


class InputError(Exception):
    """Its text is one line: the file, the position if there is one, and the cause."""

    def __init__(self, name: str, cause: str, line: int = 0, column: int = 0) -> None:
        super().__init__(printable(f"{name}:{line}:{column}: {cause}" if line else f"{name}: {cause}"))
        self.name, self.cause, self.line, self.column = name, cause, line, column

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, (self.name, self.cause, self.line, self.column)


@dataclass
class InputFile:
    name: str
    text: str
    encoding: str = "utf-8"
    bom: str = ""

    def documents(self, on_error: Callable[[InputError], None] | None = None) -> Iterator[YamlNode]:
        """A document that cannot be read raises InputError, or is handed to `on_error` and passed over."""
        for found in self._documents_and_errors():
            if isinstance(found, YamlNode):
                yield found
                continue
            error = InputError(self.name, str(found), self.line_of(found.index), self.column_of(found.index))
            if on_error is None:
                raise error
            on_error(error)

    def objects(self, on_error: Callable[[InputError], None] | None = None) -> Iterator[Object]:
        return (obj for document in self.documents(on_error) for _, obj in objects_in(document.value))

    def line_of(self, index: int) -> int:
        block = index // _BLOCK
        return self._lines_above[block] + self._breaks(block * _BLOCK, index) + 1

    def column_of(self, index: int) -> int:
        return index - bisect_left(range(index), self.line_of(index), key=self.line_of) + 1

    def encode(self, text: str) -> bytes:
        """`text` in the form in which this source came."""
        return (self.bom + text).encode(self.encoding, "surrogateescape")

    def _documents_and_errors(self) -> Iterable[YamlNode | ParseError]:
        return read_documents(parseable(self.text))

    @cached_property
    def _lines_above(self) -> list[int]:
        blocks = (self._breaks(start, start + _BLOCK) for start in range(0, len(self.text), _BLOCK))
        return list(accumulate(blocks, initial=0))

    def _breaks(self, start: int, end: int) -> int:
        """A CRLF counts where its LF is."""
        count = self.text.count
        if self.text.find("\r", start, end) < 0:
            return count("\n", start, end)
        return count("\n", start, end) + count("\r", start, end) - count("\r\n", start, end + 1)


def read_documents(text: str, is_yaml: bool = False) -> Iterable[YamlNode | ParseError]:
    return ([] if is_yaml else json_tree.documents(text)) or tree.documents_and_errors(text, is_yaml)


def parseable(text: str) -> str:
    """The text with what libyaml would refuse and kubectl would not masked, and every position unchanged."""
    if text.isascii():
        return text
    text = _UNDECODED.sub("\ufffd", text)
    return _INNER_BOM.sub(r" \1", text) if _BOM in text else text


def is_empty_stream(source: InputFile) -> bool:
    """Which is what a failed command leaves in a pipe. A file may be empty, and a comment is output."""
    name = source.name
    if not _NOTHING.fullmatch(source.text):
        return False
    return name in (STDIN, "/dev/stdin") or name.startswith("/dev/fd/") or FilePath(name).is_fifo()


def read(name: str) -> InputFile:
    if name == STDIN and sys.stdin is None:
        raise InputError(name, "cannot read it: standard input is closed")
    try:
        if name == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(name, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(name, f"cannot read it: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(name, f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        # With the byte order in its name, the codec leaves the mark in place and writes the same back.
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    try:
        text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError as error:
        raise InputError(name, f"this is not {encoding} text: {error.reason} at byte {error.start}") from None
    return InputFile(name, text.removeprefix(_BOM), encoding, _BOM if text.startswith(_BOM) else "")


def objects_in(value: Any, path: Path = ()) -> Iterator[tuple[Path, Object]]:
    """The objects in a document, each with its path: the document itself, or the items of a list."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            if isinstance(item, (dict, list)):
                yield from objects_in(item, (*path, index))
    elif isinstance(value, dict):
        kind = as_text(value.get("kind"))
        if not (kind.endswith("List") and isinstance(value.get("items"), list)):
            yield path, value
            return
        # The items of a JobList need not repeat what they are.
        implied = {"apiVersion": value.get("apiVersion"), "kind": kind.removesuffix("List")}
        for at, item in objects_in(value["items"], (*path, "items")):
            yield at, item if "kind" in item else implied | item


def read_settings(path: FilePath | None) -> settings.Settings:
    return settings.DEFAULTS if path is None else settings_in(read(str(path)))


def settings_in(source: InputFile) -> settings.Settings:
    documents = [document.value for document in source.documents() if document.value is not None]
    if len(documents) > 1:
        raise InputError(source.name, "settings must be a single YAML document")
    try:
        return settings.parse(documents[0] if documents else None)
    except settings.SettingsError as error:
        raise InputError(source.name, str(error)) from None


def maps_below(top: Any) -> Iterator[Object]:
    """It, if it is a map, and those at any depth within it."""
    waiting = [top]
    for value in waiting:
        if isinstance(value, dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
