"""A stretch of a file that can be read without the rest, and the sizes that decide where a file is cut."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from webhook.fields import as_text
from webhook.manifests import tree
from webhook.manifests.tree import ParseError

# In characters. About a tenth of a second of work, which a core can take on at little cost.
PIECE_SIZE = 2**18
# What a list has besides its items is read again with each run of them.
MAX_AROUND = 2**16
# The most that is parsed at once. The API server takes 3 MiB of JSON, which indentation makes longer.
MAX_OBJECT = 16 * 2**20

# A tokenizer's vocabulary has this key with a number, and a schema has it with a map.
_API_VERSION = re.compile(r"""apiVersion["']?\s*:\s*[^\s\d{]""")


class Around(NamedTuple):
    """A list's document, and within it the list's items."""

    start: int
    items_start: int
    items_end: int
    end: int


class Piece(NamedTuple):
    """Whole documents, or with `around` a run of the items of one."""

    start: int
    end: int
    around: Around | None = None
    # The file is not JSON, even if this much of it would pass for that.
    is_yaml: bool = False
    # What was found wrong at `start` while the file was cut. Such a piece is not read.
    mistake: str = ""

    @property
    def spans(self) -> list[range]:
        """What is read for it."""
        own = range(self.start, self.end)
        if self.around is None:
            return [own]
        start, items_start, items_end, end = self.around
        return [range(start, items_start), own, range(items_end, end)]


def is_too_large(span: range) -> bool:
    return len(span) > MAX_OBJECT


def may_hold_objects(text: str, span: range) -> bool:
    return bool(_API_VERSION.search(text, span.start, span.stop))


def refusal(start: int, what: str) -> Piece:
    return Piece(start, start, mistake=f"larger than the limit of {MAX_OBJECT // 2**20} MiB for {what}")


def runs_of(items: Iterable[range]) -> list[range]:
    """Neighbours joined, as many as fit in a piece."""
    runs: list[range] = []
    for item in items:
        if runs and item.stop - runs[-1].start <= PIECE_SIZE:
            runs[-1] = range(runs[-1].start, item.stop)
        else:
            runs.append(item)
    return runs


def of_list(text: str, document: range, runs: list[range], is_yaml: bool) -> list[Piece]:
    """A piece for each run of items. Empty unless the rest of the document is sound and makes it a list."""
    if len(runs) < 2 or len(document) - (runs[-1].stop - runs[0].start) > MAX_AROUND:
        return []
    around = Around(document.start, runs[0].start, runs[-1].stop, document.stop)
    rest = text[around.start : around.items_start] + text[around.items_end : around.end]
    for found in tree.documents_and_errors(rest, is_yaml=is_yaml):
        if isinstance(found, ParseError):
            return []
        if isinstance(found.value, dict) and not as_text(found.value.get("kind")).endswith("List"):
            return []
    if large := next(filter(is_too_large, runs), None):
        return [refusal(large.start, "one item of a list")] if may_hold_objects(text, document) else []
    return [Piece(run.start, run.stop, around, is_yaml) for run in runs]
