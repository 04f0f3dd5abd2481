"""A unified diff. difflib compares in quadratic time, so for a long text the edits tell it what matches."""

import re
import sys
from collections.abc import Iterator
from difflib import Match, SequenceMatcher

from webhook.manifests.rewrite import Edit, apply

# In characters. Comparing two texts gives the tidiest hunks.
_LONGEST_COMPARED = 2**16
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NO_BREAK = "\n\\ No newline at end of file\n"


def hunks(text: str, edits: list[Edit]) -> Iterator[list[str]]:
    """The lines of each hunk, with their breaks. The edits must be in order and apart."""
    if not edits:
        return
    old, new = _lines(text), _lines(apply(text, edits))
    is_short = len(text) <= _LONGEST_COMPARED
    matcher = SequenceMatcher(None, old, new) if is_short else _Unedited(text, edits, len(old))
    for group in matcher.get_grouped_opcodes():
        lines = [f"@@ -{_range(group[0][1], group[-1][2])} +{_range(group[0][3], group[-1][4])} @@\n"]
        for tag, old_start, old_end, new_start, new_end in group:
            lines += [(" " if tag == "equal" else "-") + line for line in old[old_start:old_end]]
            lines += ["+" + line for line in new[new_start:new_end] if tag != "equal"]
        yield _LINE.findall("".join(line if line[-1] == "\n" else line + _NO_BREAK for line in lines))


class _Unedited(SequenceMatcher[str]):
    """Matches the lines that the edits leave as they were."""

    def __init__(self, text: str, edits: list[Edit], length: int) -> None:
        super().__init__()
        self._text, self._edits, self._length = text, edits, length

    def get_matching_blocks(self) -> list[Match]:
        # Where the run of unchanged lines began, in the old lines and in the new.
        blocks, old_at, new_at = [], 0, 0
        line, counted_to = 0, 0
        for start, end, within in _whole_lines(self._text, self._edits):
            line, counted_to = line + self._text.count("\n", counted_to, start), start
            old, new = _lines(self._text[start:end]), _lines(apply(self._text, within, start, end))
            if old != new:
                first = _same_at_start(old, new)
                last = _same_at_start(old[first:][::-1], new[first:][::-1])
                blocks.append(Match(old_at, new_at, line + first - old_at))
                old_at, new_at = line + len(old) - last, new_at + line - old_at + len(new) - last
        return [*blocks, Match(old_at, new_at, self._length - old_at)]


def _lines(text: str) -> list[str]:
    """Most lines of a long file are there many times, and are kept once."""
    return [sys.intern(line[0]) for line in _LINE.finditer(text)]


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


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{min(start + 1, end)},{end - start}"
