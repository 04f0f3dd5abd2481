"""The fewest edits that make a document's text read as another value.

An alias or a merge key is kept wherever it still gives the right value after the edits above it,
and is written out where it would not. So a repair never reaches a place that it was not meant for.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from webhook.fields import Object, Path
from webhook.manifests import duplicates, scalars, tree
from webhook.manifests.inputs import parseable, read_documents
from webhook.manifests.layout import Layout, walk
from webhook.manifests.render import Renderer, same
from webhook.manifests.tree import Shape, YamlNode

Entry = tuple[YamlNode, YamlNode]


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply(text: str, edits: list[Edit], start: int = 0, end: int | None = None) -> str:
    """The text from `start` to `end` with the edits made. Insertions at one place keep their order."""
    pieces = []
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join([*pieces, text[start:end]])


def edits_for(text: str, root: YamlNode, wanted: Any, origins: Mapping[Path, Path]) -> list[Edit] | None:
    """The edits, in order and apart from each other.

    None if the edited document, with the comments that follow it, would not read back as `wanted`.
    """
    end = root.end if root.flow else tree.end_of_document(text, root.end)
    padding = ""
    if end == len(text) and not root.flow and not text.endswith(("\n", "\r")):
        padding = "\r\n" if "\r\n" in text else "\n"
    layout = Layout(text + padding, root)
    start = root.start if root.flow else layout.line_start(root.start)
    rewriter = _Rewriter(layout, Renderer(layout, root, wanted, origins))
    edits = rewriter.run(root, wanted)
    # A block scalar takes in deeper comments that come to follow it, and its last line break counts.
    lost = duplicates.lost_values(root)
    for attempt in (edits, edits + rewriter.outdented_comments()):
        for candidate in _without_padding(text, padding, _apart(attempt)):
            if _reads_as(apply(text, candidate, start, end), wanted, lost):
                return candidate
    return None


def _apart(edits: list[Edit]) -> list[Edit]:
    """In order, and with any that overlap joined as `apply` would join them."""
    found: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        if found and edit.start < found[-1].end:
            found[-1] = Edit(found[-1].start, edit.end, found[-1].text + edit.text)
        else:
            found.append(edit)
    return found


def _without_padding(text: str, padding: str, edits: list[Edit]) -> Iterator[list[Edit]]:
    """Edits to `text + padding` as edits to `text`: first so that it ends with no break, then with one."""
    if not padding:
        yield edits
        return
    kept, start = len(edits), len(text)
    while kept and edits[kept - 1].end >= start:
        kept -= 1
        start = max(edits[kept].start - len(padding), 0)
    ending = apply(text + padding, edits[kept:], start)
    for last in (ending.removesuffix(padding), ending):
        yield edits[:kept] if last == text[start:] else [*edits[:kept], Edit(start, len(text), last)]


def _reads_as(text: str, wanted: Any, lost: list[Any]) -> bool:
    """What duplicate keys hide must still be there, for the author to choose from."""
    found = list(read_documents(parseable(text).lstrip("\ufeff")))
    if len(found) != 1 or not isinstance(found[0], YamlNode):
        return False
    return same(found[0].value, wanted) and same(duplicates.lost_values(found[0]), lost)


class _Rewriter:
    def __init__(self, layout: Layout, renderer: Renderer) -> None:
        self._layout, self._render = layout, renderer
        self._edits: list[Edit] = []
        # What each anchor will stand for. One that is removed or replaced is not here.
        self._anchors: dict[YamlNode, Any] = {}
        self._removed: list[Entry] = []

    def run(self, root: YamlNode, wanted: Any) -> list[Edit]:
        self._visit(root, wanted, ())
        # Last, because only now is it known which comments have moved with their values.
        text = self._layout.text
        carried = {index for span in self._render.carried for index in span if text[index] == "#"}
        for key, value in self._removed:
            self._remove_lines(key, value, carried)
        return self._edits

    def outdented_comments(self) -> list[Edit]:
        """Edits that bring the comments below each removed entry out to where its key stood."""
        edits = []
        for key, value in self._removed:
            column = self._layout.column(key.start)
            for comment in self._layout.comment_lines(self._layout.line_end(value.end)):
                if self._layout.column(comment) > column:
                    edits.append(Edit(self._layout.line_start(comment) + column, comment, ""))
        return edits

    def _visit(self, node: YamlNode, wanted: Any, path: Path) -> bool:
        """Edit inside the node. False, with nothing done, if it must be replaced whole."""
        if node.shape is Shape.ALIAS:
            return node.children[0] in self._anchors and same(self._anchors[node.children[0]], wanted)
        if node.shape is Shape.MAP and isinstance(wanted, dict) and bool(wanted) == bool(node.children):
            self._visit_map(node, wanted, path)
        elif node.shape is Shape.LIST and isinstance(wanted, list) and len(wanted) == len(node.children):
            for index, (item, value) in enumerate(zip(node.children, wanted, strict=True)):
                if not self._visit(item, value, (*path, index)):
                    self._edits.append(Edit(item.start, item.end, self._render.flow((*path, index), value)))
        elif node.shape is not Shape.SCALAR or not same(node.value, wanted):
            return False
        if node.anchored:
            self._anchors[node] = wanted
        return True

    def _visit_map(self, node: YamlNode, wanted: Object, path: Path) -> None:
        present: Object = {}
        # By key.
        removed: dict[YamlNode, YamlNode] = {}
        overridden = node.overridden()
        for key, value in node.entries:
            name = scalars.as_key(key.value)
            if key.anchored:
                self._visit(key, key.value, path)
            if key in overridden:
                self._anchors |= {part: part.value for part in walk(value) if part.anchored}
            elif key.is_merge_key:
                if not self._keep_merge(value, wanted, present, path):
                    removed[key] = value
            elif name in wanted:
                present[name] = wanted[name]
                if not self._visit(value, wanted[name], (*path, name)):
                    self._replace(node, key, value, wanted[name], (*path, name))
            else:
                removed[key] = value
        added = {}
        for name, value in wanted.items():
            if name not in present or not same(present[name], value):
                renamed = self._render.moved_entry((*path, name), value)
                if renamed and renamed[0] in removed:
                    del removed[renamed[0]]
                    self._edits.append(Edit(renamed[0].start, renamed[0].end, self._render.key(name)))
                else:
                    added[name] = value
        if not removed and not added:
            return
        added = dict(self._render.in_order(path, added))
        if node.flow:
            self._edit_flow_map(node, set(removed.items()), added, path)
        else:
            self._removed += removed.items()
            margin = " " * self._layout.column(node.children[0].start)
            for name, value in added.items():
                self._insert_lines(node, margin + self._render.block_entry((*path, name), value, margin))

    def _keep_merge(self, value: YamlNode, wanted: Object, present: Object, path: Path) -> bool:
        """Whether a `<<` can stay: it must bring in no unwanted key, and override no earlier one wrongly."""
        brought: Object = {}
        for source in value.merged():
            if source.shape is not Shape.ALIAS:
                if any(part.shape is Shape.ALIAS for part in walk(source)):
                    return False
                brought |= source.value
            elif source.children[0] in self._anchors:
                brought |= self._anchors[source.children[0]]
            else:
                return False
        for name, item in brought.items():
            if name not in wanted or (name in present and not same(item, wanted[name])):
                return False
        self._anchors |= {part: part.value for part in walk(value) if part.anchored}
        present |= brought
        return True

    def _replace(self, parent: YamlNode, key: YamlNode, old: YamlNode, value: Any, path: Path) -> None:
        layout = self._layout
        margin = "" if parent.flow else " " * layout.column(key.start)
        if not parent.flow and not layout.on_one_line(key.end, old.end):
            self._removed.append((key, old))
            self._insert_lines(old, margin + self._render.block_entry(path, value, margin))
        elif not parent.flow and value and isinstance(value, dict | list):
            self._edits.append(Edit(layout.text.index(":", key.end) + 1, old.end, ""))
            self._insert_lines(old, self._render.block_body(path, value, margin + layout.step))
        else:
            text = self._render.flow(path, value, self._flow_margin(parent) if parent.flow else None)
            self._edits.append(Edit(old.start, old.end, text if old.end > old.start else f" {text}"))

    def _insert_lines(self, after: YamlNode, lines: str) -> None:
        end = self._layout.line_end(after.end)
        self._edits.append(Edit(end, end, lines))

    def _remove_lines(self, key: YamlNode, value: YamlNode, carried: set[int]) -> None:
        """Remove an entry of a block map. Its comments stay, unless they went with it."""
        layout = self._layout
        end, margin = layout.line_end(value.end), " " * layout.column(key.start)
        left = "".join(
            margin + comment[0] + layout.newline
            for comment in layout.comments(key.start, end, [key, value])
            if comment.start() not in carried
        )
        if layout.starts_line(key.start):
            self._edits.append(Edit(layout.line_start(key.start), end, left))
        else:  # It shares its line with the dash of a list item, which stays.
            dash = layout.text.rindex("-", 0, key.start)
            self._edits.append(Edit(dash + 1, end, layout.newline + left))

    def _edit_flow_map(self, node: YamlNode, removed: set[Entry], added: Object, path: Path) -> None:
        layout, entries, margin = self._layout, node.entries, self._flow_margin(node)
        last_kept = max((index for index, entry in enumerate(entries) if entry not in removed), default=-1)
        for index, entry in enumerate(entries[: max(last_kept, 0)]):
            if entry in removed:
                self._cut_from_flow(entry[0].start, entries[index + 1][0].start, list(entry))
        # The entries after the last that stays go with the comma before them.
        start, end = entries[last_kept][1].end if last_kept >= 0 else entries[0][0].start, entries[-1][1].end
        separator = ", " if margin is None else f",{layout.newline}{margin}"
        new = [f"{self._render.key(k)}: {self._render.flow((*path, k), v, margin)}" for k, v in added.items()]
        self._edits.append(Edit(start, start, separator.join(["", *new] if last_kept >= 0 else new)))
        if start < end:
            self._cut_from_flow(start, end, [part for entry in entries[last_kept + 1 :] for part in entry])

    def _cut_from_flow(self, start: int, end: int, nodes: list[YamlNode]) -> None:
        layout = self._layout
        comments = layout.comments(start, end, nodes)
        left = "".join(f" {comment[0]}{layout.newline}{layout.margin(end)}" for comment in comments)
        self._edits.append(Edit(start, end, left))

    def _flow_margin(self, node: YamlNode) -> str | None:
        """The indent of a flow map that has one entry a line, as JSON usually does."""
        first = node.children[0].start
        return self._layout.margin(first) if self._layout.starts_line(first) else None
