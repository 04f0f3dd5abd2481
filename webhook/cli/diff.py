"""A unified diff, in time that grows with the size of the text."""

import difflib
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from webhook.manifests.rewrite import Edit, apply

_CONTEXT = 3
# In characters. Comparing two texts gives the tidiest hunks, but takes time with the square of their size.
_LONGEST_COMPARED = 2**16
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class _Change(NamedTuple):
    # Where the old lines start and end in the text, and how many lines are above them.
    start: int
    end: int
    above: int
    old: list[str]
    new: list[str]


def hunks(text: str, edits: list[Edit]) -> Iterator[list[str]]:
    """The lines of some hunks at a time, with their breaks. The edits must be in order and apart."""
    if len(text) > _LONGEST_COMPARED:
        yield from hunks_of_edits(text, edits)
    elif edits:
        compared = difflib.unified_diff(_LINE.findall(text), _LINE.findall(apply(text, edits)), n=_CONTEXT)
        if lines := list(islice(compared, 2, None)):
            yield list(_with_last_breaks(lines))


def hunks_of_edits(text: str, edits: list[Edit]) -> Iterator[list[str]]:
    """The lines of each hunk, found without comparing the two texts."""
    growth = 0
    for changes in _neighbours(_changes(text, edits)):
        before = _lines_before(text, changes[0].start)
        body, position = [" " + line for line in before], changes[0].start
        for change in changes:
            body += [" " + line for line in _LINE.findall(text, position, change.start)]
            body += ["-" + line for line in change.old] + ["+" + line for line in change.new]
            position = change.end
        body += [" " + line for line in _lines_after(text, position)]
        above = changes[0].above - len(before)
        old, new = (sum(line[0] != sign for line in body) for sign in "+-")
        yield [f"@@ -{_range(above, old)} +{_range(above + growth, new)} @@\n", *_with_last_breaks(body)]
        growth += new - old


def _changes(text: str, edits: list[Edit]) -> Iterator[_Change]:
    above, counted_to = 0, 0
    for start, end, within in _whole_lines(text, edits):
        old, new = _LINE.findall(text, start, end), _LINE.findall(apply(text, within, start, end))
        first = _same_at_start(old, new)
        last = _same_at_start(old[first:][::-1], new[first:][::-1])
        start += sum(map(len, old[:first]))
        old, new = old[first : len(old) - last], new[first : len(new) - last]
        if old or new:
            above += text.count("\n", counted_to, start)
            counted_to = start
            yield _Change(start, start + sum(map(len, old)), above, old, new)


def _whole_lines(text: str, edits: list[Edit]) -> Iterator[tuple[int, int, list[Edit]]]:
    """Each stretch of lines that edits touch, with those edits. A long line is searched only once."""
    start, end, within = 0, 0, list[Edit]()
    for edit in edits:
        if within and edit.start >= end and end < len(text):
            yield start, end, within
            within = []
        if not within:
            start = text.rfind("\n", 0, edit.start) + 1
        if edit.end >= end:
            end = text.find("\n", edit.end) + 1 or len(text)
        within.append(edit)
    if within:
        yield start, end, within


def _same_at_start(old: list[str], new: list[str]) -> int:
    shorter = min(len(old), len(new))
    return next((index for index in range(shorter) if old[index] != new[index]), shorter)


def _neighbours(changes: Iterator[_Change]) -> Iterator[list[_Change]]:
    """Changes whose lines of context would touch belong to one hunk."""
    group: list[_Change] = []
    for change in changes:
        if group and change.above - group[-1].above - len(group[-1].old) > 2 * _CONTEXT:
            yield group
            group = []
        group.append(change)
    if group:
        yield group


def _lines_before(text: str, end: int) -> list[str]:
    start = end
    for _ in range(_CONTEXT):
        start = text.rfind("\n", 0, max(start - 1, 0)) + 1
    return _LINE.findall(text, start, end)


def _lines_after(text: str, start: int) -> list[str]:
    end = start
    for _ in range(_CONTEXT):
        end = text.find("\n", end) + 1 or len(text)
    return _LINE.findall(text, start, end)


def _range(above: int, length: int) -> str:
    if length == 1:
        return str(above + 1)
    return f"{above + 1 if length else above},{length}"


def _with_last_breaks(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if line.endswith("\n"):
            yield line
        else:
            yield from (line + "\n", "\\ No newline at end of file\n")
