"""A file as pieces, so that cores can share it and a list of 128 MiB is never parsed at once.

The cuts depend on the text alone, so the result is the same on any number of cores.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from webhook.fields import as_text
from webhook.manifests import json_text, tree, yaml_lists
from webhook.manifests.inputs import parseable
from webhook.manifests.tree import ParseError

# In characters. About a tenth of a second of work, which a core can take on at little cost.
PIECE_SIZE = 2**18
# What a list has besides its items is read again with each run of them.
MAX_AROUND = 2**16
# The most that is parsed at once. The API server takes 3 MiB of JSON, which indentation makes longer.
MAX_OBJECT = 16 * 2**20

# A tokenizer's vocabulary has this key with a number, and a schema has it with a map.
_API_VERSION = re.compile(r"""apiVersion["']?\s*:\s*[^\s\d{]""")
# With a directive, or what only looks like a marker, none but the parser can tell where documents start.
_UNCLEAR_START = re.compile(r"[\r\n](%|\ufeff|(---|\.\.\.)[^\S \t\r\n])")


class Piece(NamedTuple):
    # Whole documents, or a run of the items of one.
    span: range
    # For a run, what its document has before the first item and after the last.
    around: tuple[range, ...] = ()
    # The file is not JSON, even if this much of it would pass for that.
    is_yaml: bool = False
    # What was found wrong at the start of `span` while the file was cut. Such a piece is not read.
    mistake: str = ""

    @property
    def spans(self) -> list[range]:
        """What is read for it."""
        return [*self.around[:1], self.span, *self.around[1:]]


def cut(text: str) -> list[Piece]:
    if len(text) <= PIECE_SIZE:
        return [Piece(range(len(text)))]
    text, found = parseable(text), []
    in_json = json_text.documents(text)
    for span in _runs(in_json or documents(text)):
        try:
            found += _pieces_in(text, span, is_yaml=not in_json)
        except ParseError as error:
            found.append(Piece(range(error.index, error.index), mistake=str(error)))
    return found


def documents(text: str) -> Iterable[range]:
    """Each YAML document, from its marker to the next. A text that cannot be cut so counts as one."""
    return tree.between_markers(text) if _has_clear_starts(text) else [range(len(text))]


def _has_clear_starts(text: str) -> bool:
    return not text.startswith("%") and not _UNCLEAR_START.search(text)


def _runs(spans: Iterable[range]) -> list[range]:
    """Neighbours joined, as many as fit in a piece."""
    runs: list[range] = []
    for span in spans:
        if runs and span.stop - runs[-1].start <= PIECE_SIZE:
            runs[-1] = range(runs[-1].start, span.stop)
        else:
            runs.append(span)
    return runs


def _pieces_in(text: str, span: range, is_yaml: bool) -> list[Piece]:
    """`span` is longer than a piece only if it counts as one document. Raises ParseError."""
    if len(span) <= PIECE_SIZE:
        return [Piece(span, is_yaml=is_yaml)]
    if is_yaml and len(span) == len(text) and not _has_clear_starts(text):
        runs, what = [], "a file with a % directive or an odd character at a document's start"
    elif runs := _runs_of_items(text, span, is_yaml):
        what = "one item of a list"
    else:
        what = "one object, or a list that cannot be read item by item"
    found = runs or [Piece(span, is_yaml=is_yaml)]
    too_large = [piece.span for piece in found if len(piece.span) > MAX_OBJECT]
    if not too_large:
        return found
    if _API_VERSION.search(text, span.start, span.stop):
        raise ParseError(too_large[0].start, f"larger than the limit of {MAX_OBJECT // 2**20} MiB for {what}")
    # A data file that lies among manifests is passed over at any size, so long as its syntax is sound.
    if is_yaml:
        yaml_lists.check_syntax(text, span)
    return [Piece(span[:0])]


def _runs_of_items(text: str, document: range, is_yaml: bool) -> list[Piece]:
    """Empty unless the rest of the document is sound and makes it a list."""
    items = yaml_lists.items(text, document, MAX_AROUND) if is_yaml else json_text.items(text, document)
    try:
        runs = _runs(items)
    except yaml_lists.Inseparable:
        return []
    if len(runs) < 2 or len(document) - (runs[-1].stop - runs[0].start) > MAX_AROUND:
        return []
    around = range(document.start, runs[0].start), range(runs[-1].stop, document.stop)
    for found in tree.documents_and_errors("".join(text[s.start : s.stop] for s in around), is_yaml):
        if isinstance(found, ParseError) or found.has_duplicates:
            return []
        if isinstance(found.value, dict) and not as_text(found.value.get("kind")).endswith("List"):
            return []
    return [Piece(run, around, is_yaml) for run in runs]
