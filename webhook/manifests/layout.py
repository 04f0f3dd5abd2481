"""Where a document's nodes stand in its text: lines, columns and comments."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from webhook.manifests.tree import Shape, YamlNode

_BREAK = re.compile(r"\r\n?|\n")
_MARGIN = re.compile(r"\s*")
_COMMENT = re.compile(r"#[^\r\n]*")
_COMMENT_LINE = re.compile(r"\s*(#)[^\r\n]*")


class Layout:
    def __init__(self, text: str, root: YamlNode) -> None:
        """Unless `root` is in flow style, its last line must end with a break."""
        self.text = text
        first_break = _BREAK.search(text, root.start)
        self.newline = first_break[0] if first_break else "\n"
        # A minified document is one long line, which must not be searched again for each node.
        breaks = re.compile(self.newline[-1]).finditer(text, root.start, root.end)
        self._line_starts = [text.rfind(self.newline[-1], 0, root.start) + 1, *(b.end() for b in breaks)]
        self._root = root
        self.is_json = root.flow and all(text[key.start] == '"' for key, _ in _entries(root))
        self.step = self._indent_step(root)

    def line_start(self, index: int) -> int:
        if self._root.start <= index <= self._root.end:
            return self._line_starts[bisect_right(self._line_starts, index) - 1]
        return self.text.rfind(self.newline[-1], 0, index) + 1

    def line_end(self, index: int) -> int:
        """Past the break of the line on which something ends at `index`."""
        if self.text[index - 1] in "\r\n":  # A block scalar ends with its break.
            return index
        match = _BREAK.search(self.text, index)
        return match.end() if match else len(self.text)

    def column(self, index: int) -> int:
        return index - self.line_start(index)

    def starts_line(self, index: int) -> bool:
        return len(self.margin(index)) == self.column(index)

    def margin(self, index: int) -> str:
        """The white space at the start of the line."""
        match = _MARGIN.match(self.text, self.line_start(index), index)
        return match[0] if match else ""

    def on_one_line(self, start: int, end: int) -> bool:
        return not _BREAK.search(self.text, start, end)

    def comments(self, start: int, end: int, nodes: list[YamlNode]) -> Iterator[re.Match[str]]:
        """The comments between `start` and `end`, where `nodes` are all that stand there."""
        for leaf in (node for top in nodes for node in walk(top) if node.shape is Shape.SCALAR):
            yield from _COMMENT.finditer(self.text, start, leaf.start)
            start = leaf.end
        yield from _COMMENT.finditer(self.text, start, end)

    def comment_lines(self, index: int) -> Iterator[int]:
        """Where each comment starts, from the line at `index` to the next that holds anything else."""
        while match := _COMMENT_LINE.match(self.text, index):
            yield match.start(1)
            index = match.end()

    def _indent_step(self, root: YamlNode) -> str:
        for key, value in _entries(root):
            if value.shape is Shape.MAP and value.children and self.starts_line(value.children[0].start):
                return self.margin(value.children[0].start)[self.column(key.start) :] or "  "
        return "  "


def walk(node: YamlNode) -> Iterator[YamlNode]:
    """The node and all that is written inside it, in the order of the text."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if node.shape is not Shape.SCALAR and node.shape is not Shape.ALIAS:
            waiting += reversed(node.children)


def _entries(root: YamlNode) -> Iterator[tuple[YamlNode, YamlNode]]:
    return (entry for node in walk(root) if node.shape is Shape.MAP for entry in node.entries)
