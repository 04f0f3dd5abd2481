"""The line and column of a place in a text, without a table that has an entry for every line."""

from bisect import bisect_left
from itertools import accumulate

_BLOCK = 2048


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text
        blocks = (self._breaks(start, start + _BLOCK) for start in range(0, len(text), _BLOCK))
        # How many lines end before each block.
        self._above = list(accumulate(blocks, initial=0))

    def line(self, index: int) -> int:
        block = index // _BLOCK
        return self._above[block] + self._breaks(block * _BLOCK, index) + 1

    def column(self, index: int) -> int:
        above = self.line(index) - 1
        if not above:
            return index + 1
        # The block that holds the break before this line.
        start = (bisect_left(self._above, above) - 1) * _BLOCK
        end = min(start + _BLOCK, index)
        if self._text.startswith("\r\n", end - 1):
            end -= 1
        return index - max(self._text.rfind("\n", start, end), self._text.rfind("\r", start, end))

    def _breaks(self, start: int, end: int) -> int:
        """A CRLF counts where its LF is."""
        count = self._text.count
        if self._text.find("\r", start, end) < 0:
            return count("\n", start, end)
        return count("\n", start, end) + count("\r", start, end) - count("\r\n", start, end + 1)
