"""Text for values that are new at their place, in the author's own words wherever they were moved."""

from collections.abc import Iterator, Mapping
from typing import Any

from webhook.fields import Object, Path, get
from webhook.manifests import scalars
from webhook.manifests.layout import Layout, walk
from webhook.manifests.tree import Shape, YamlNode


def same(left: Any, right: Any) -> bool:
    """Equal as JSON, in which true is not 1."""
    if left is right:
        return True
    if type(left) is dict and type(right) is dict:
        return left.keys() == right.keys() and all(same(item, right[key]) for key, item in left.items())
    if type(left) is list and type(right) is list:
        return len(left) == len(right) and all(map(same, left, right))
    return type(left) is type(right) and bool(left == right)


class Renderer:
    def __init__(self, layout: Layout, root: YamlNode, wanted: Any, origins: Mapping[Path, Path]) -> None:
        self._layout, self._root, self._wanted, self._origins = layout, root, wanted, origins
        # A value that went to two places takes its comments to the first.
        moves = reversed(list(origins.items()))
        self._heirs = {origin: to for to, origin in moves if get(wanted, to) is not None}
        # The stretches of text that have been written again elsewhere, comments and all.
        self.carried: list[range] = []

    def key(self, name: str) -> str:
        return scalars.spell(name, quote=self._layout.is_json)

    def in_order(self, path: Path, value: Object) -> list[tuple[str, Any]]:
        """A map's entries, with those that were moved here last and in the order that they had."""

        def position(entry: tuple[str, Any]) -> int:
            origins = (self._origins.get(leaf) for leaf in _leaves(entry[1], (*path, entry[0])))
            trails = [self._root.trail(origin) if origin else [] for origin in origins]
            return min((trail[-1][0].start if trail else -1 for trail in trails), default=-1)

        return sorted(value.items(), key=position)

    def block_entry(self, path: Path, value: Any, margin: str) -> str:
        """`key: value` in block style. The first line has no margin, and the last has its break."""
        layout, key = self._layout, self.key(str(path[-1]))
        if source := self.moved_entry(path, value):
            old_key, old_value = source
            parent = self._root.trail(self._source_path(path, value)[:-1])
            if not (parent[-1][1] if parent else self._root).flow:
                end = layout.line_end(old_value.end)
                self.carried.append(range(old_key.start, end))
                first, *rest = layout.text[old_key.end : end].splitlines(keepends=True)
                old_margin = " " * layout.column(old_key.start)
                key = layout.text[old_key.start : old_key.end] if old_key.value == path[-1] else key
                moved = (margin + line.removeprefix(old_margin) if line.strip() else line for line in rest)
                return key + first + "".join(moved)
        if value and isinstance(value, dict | list):
            return f"{key}:{layout.newline}{self.block_body(path, value, margin + layout.step)}"
        return f"{key}: {self.flow(path, value)}{layout.newline}"

    def block_body(self, path: Path, value: Any, margin: str) -> str:
        """The lines of a map or list that is not empty."""
        if isinstance(value, dict):
            entries = self.in_order(path, value)
            return "".join(margin + self.block_entry((*path, key), item, margin) for key, item in entries)
        return "".join(
            f"{margin}- " + self.block_body((*path, index), item, margin + "  ").lstrip(" ")
            if item and isinstance(item, dict)
            else f"{margin}- {self.flow((*path, index), item)}{self._layout.newline}"
            for index, item in enumerate(value)
        )

    def flow(self, path: Path, value: Any, margin: str | None = None) -> str:
        """A value in flow style: on one line, or with a `margin`, one entry a line."""
        inner = None if margin is None else margin + self._layout.step
        if isinstance(value, dict):
            entries = self.in_order(path, value)
            items = [f"{self.key(key)}: {self.flow((*path, key), item, inner)}" for key, item in entries]
        elif isinstance(value, list):
            items = [self.flow((*path, index), item, inner) for index, item in enumerate(value)]
        else:
            return self._scalar(path, value)
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        if margin is None or not items:
            return opening + ", ".join(items) + closing
        newline = self._layout.newline
        return opening + ",".join(f"{newline}{inner}{item}" for item in items) + newline + margin + closing

    def moved_entry(self, path: Path, value: Any) -> tuple[YamlNode, YamlNode] | None:
        """The key and value that have moved to `path` whole, if their text can be copied as it is."""
        source = self._source_path(path, value)
        trail = self._root.trail(source)
        if not source or len(trail) < len(source) or get(self._wanted, source) is not None:
            return None
        key, node = trail[-1]
        shared = any(part.anchored or part.shape is Shape.ALIAS for part in walk(node))
        return None if shared or not same(node.value, value) else (key, node)

    def _source_path(self, path: Path, value: Any) -> Path:
        """Where all of `value` came from, or () if it has no one source."""
        sources = set()
        for leaf in _leaves(value, ()):
            origin = self._origins.get((*path, *leaf), ())
            cut = len(origin) - len(leaf)
            is_heir = self._heirs.get(origin) == (*path, *leaf)
            sources.add(origin[:cut] if is_heir and cut > 0 and origin[cut:] == leaf else ())
        return sources.pop() if len(sources) == 1 else ()

    def _scalar(self, path: Path, value: Any) -> str:
        source = self._origins.get(path, path)
        trail = self._root.trail(source)
        if trail and len(trail) == len(source):
            node = trail[-1][1]
            written = self._layout.text[node.start : node.end]
            fits_anywhere = written[:1] in ("'", '"') or not set(written) & set(",[]{}:?|>")
            plain = node.shape is Shape.SCALAR and not node.anchored and written and written.isprintable()
            if plain and fits_anywhere and same(node.value, value):
                return written
        return scalars.spell(value, quote=self._layout.is_json)


def _leaves(value: Any, path: Path) -> Iterator[Path]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, (*path, key))
    else:
        yield path
