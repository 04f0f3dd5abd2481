"""YAML and JSON as a tree of nodes that know their value and their place in the text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import yaml

from webhook.fields import Path, quoted
from webhook.manifests import json_ends, scalars

MAX_DEPTH = 100
TOO_DEEP = f"nested more than {MAX_DEPTH} deep"
# Values in one document that aliases stand for. The API server's 3 MiB could not hold more.
MAX_ALIASED = 1_000_000

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MARKER = re.compile(r"[\r\n]\ufeff?(---|\.\.\.)(?!\S)")
_TEMPLATE = "this looks like a template that has not been rendered; pipe `helm template` in instead"


class ParseError(Exception):
    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


class Shape(Enum):
    SCALAR = auto()
    MAP = auto()
    LIST = auto()
    ALIAS = auto()


@dataclass(slots=True, eq=False)
class YamlNode:
    shape: Shape
    start: int
    end: int
    value: Any = None
    # A list's items, a map's keys and values in turn, or what an alias refers to.
    children: "list[YamlNode]" = ()  # type: ignore[assignment]
    # Written with brackets or braces.
    flow: bool = False
    anchored: bool = False
    is_merge_key: bool = False
    # How many values it holds and how deep they go, with aliases expanded.
    size: int = 1
    depth: int = 0
    _by_name: "dict[str, tuple[YamlNode, YamlNode]] | None" = field(default=None, init=False, repr=False)

    @property
    def entries(self) -> "list[tuple[YamlNode, YamlNode]]":
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    def merged(self) -> "list[YamlNode]":
        """The maps that this value of a `<<` key brings in, the weakest first."""
        return self.children[::-1] if self.shape is Shape.LIST else [self]

    def child(self, step: str | int) -> "tuple[YamlNode, YamlNode] | None":
        """The key and value that give this node's value at `step`, through aliases and merges."""
        if self.shape is Shape.ALIAS:
            return self.children[0].child(step)
        if self.shape is Shape.LIST:
            return (self.children[step],) * 2 if isinstance(step, int) and step < len(self.children) else None
        return self._named().get(step) if self.shape is Shape.MAP and isinstance(step, str) else None

    def _named(self) -> "dict[str, tuple[YamlNode, YamlNode]]":
        if self.shape is Shape.ALIAS:
            return self.children[0]._named()
        if self._by_name is None:
            self._by_name = {}
            for key, value in self.entries:
                if key.is_merge_key:
                    for source in value.merged():
                        self._by_name |= source._named()
                else:
                    self._by_name[scalars.as_key(key.value)] = key, value
        return self._by_name

    def trail(self, path: Path) -> "list[tuple[YamlNode, YamlNode]]":
        """The key and value at each step of `path`, as far as it leads."""
        found, node = [], self
        for step in path:
            if (entry := node.child(step)) is None:
                break
            found.append(entry)
            node = entry[1]
        return found

    def start_of(self, path: Path) -> int:
        """Where the key at `path` starts, or the nearest one above it that is there."""
        trail = self.trail(path)
        return trail[-1][0].start if trail else self.start

    def with_children(self) -> "YamlNode":
        """A root may have been read without them."""
        return self


def documents(text: str, offset: int = 0) -> Iterator[YamlNode]:
    """The root of each document, with `offset` added to every place. Raises ParseError."""
    for found in documents_and_errors(text, offset):
        if isinstance(found, ParseError):
            raise found
        yield found


def documents_and_errors(
    text: str, offset: int = 0, is_yaml: bool = False
) -> Iterator[YamlNode | ParseError]:
    """The root of each document, or what is wrong with it. One that is wrong does not hide the others.

    With `is_yaml` the text is not taken for a stream of JSON values.
    """
    for position, part in [(0, text)] if is_yaml else _parts(text):
        start, read_to = offset + position, 0
        try:
            for root in _parse(part, start):
                yield root
                read_to = root.end - start
        except ParseError as error:
            rest = end_of_document(part, read_to) if read_to else 0
            if error.index < start + rest or rest == len(part):
                yield error
            yield from _one_by_one(part[rest:], start + rest)


def _one_by_one(text: str, offset: int) -> Iterator[YamlNode | ParseError]:
    """The parser cannot go on after an error, so this cuts the text at its markers, as kubectl does."""
    start = 0
    while start < len(text):
        end = end_of_document(text, start + 1)
        if text.startswith("...", start):
            start += len("...")
        try:
            yield from _parse(text[start:end], offset + start)
        except ParseError as error:
            yield error
        start = end


def _parse(text: str, offset: int) -> Iterator[YamlNode]:
    try:
        yield from _build(text, offset)
    except (yaml.MarkedYAMLError, yaml.reader.ReaderError) as error:
        raise parse_error(error, text, offset) from None


def parse_error(error: yaml.MarkedYAMLError | yaml.reader.ReaderError, text: str, offset: int) -> ParseError:
    if isinstance(error, yaml.MarkedYAMLError):
        index = error.problem_mark.index if error.problem_mark else 0
        return ParseError(offset + index, _cause(error, text, index))
    index = max(text.find(chr(error.character)), 0) if error.character >= 0 else 0
    return ParseError(offset + index, f"this is not text: {error.reason}")


def end_of_document(text: str, index: int) -> int:
    """Where the first `---` or `...` line at or after `index` starts, else the end of the text."""
    marker = _MARKER.search(text, max(index - 1, 0))
    return marker.start() + 1 if marker else len(text)


def _cause(error: yaml.MarkedYAMLError, text: str, index: int) -> str:
    """The parser's words, unless the lines about the error show a mistake that it cannot name."""
    since = error.context_mark.index if error.context_mark else index
    line = text.rfind("\n", 0, since) + 1
    nearby = text[line:index] + text[index:].partition("\n")[0]
    if "{{" in nearby:
        return _TEMPLATE
    if text.startswith("\t", index):
        return "YAML is indented with spaces, and this is a tab"
    if text.startswith("```", index):
        return "this is a Markdown fence; remove it"
    if "\xa0" in text[text.rfind("\n", 0, max(line - 1, 0)) + 1 : line] + nearby:
        return "this line or the one above has a no-break space; write a plain one"
    return " ".join(filter(None, (error.problem, error.context)))


def _parts(text: str) -> list[tuple[int, str]]:
    """The whole text, or each value of a JSON stream, which YAML cannot read back to back."""
    parts, position = [], json_ends.skip_space(text, 0)
    with suppress(ValueError, RecursionError):
        while text.startswith(("{", "["), position):
            end = json_ends.end_of_value(text, position)
            parts.append((position, json_ends.without_surrogates(text[position:end])))
            position = json_ends.skip_space(text, end)
    return parts if parts and position == len(text) else [(0, text)]


def events(text: str) -> Iterator[Any]:
    """The parser's events. Raises YAMLError."""
    return iter(_Loader(text).get_event, None)


def _build(text: str, offset: int) -> Iterator[YamlNode]:
    """A loop over the parser's events, since PyYAML's own composer recurses without limit."""
    anchors: dict[str, YamlNode] = {}
    open_nodes: list[tuple[YamlNode, str | None]] = []
    aliased = 0
    for event in events(text):
        kind = type(event)
        start, end = event.start_mark.index + offset, event.end_mark.index + offset
        if kind is yaml.ScalarEvent:
            node, anchor = _scalar(event, start, end), event.anchor
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            shape = Shape.MAP if kind is yaml.MappingStartEvent else Shape.LIST
            open_nodes.append((YamlNode(shape, start, end, None, [], bool(event.flow_style)), event.anchor))
            if len(open_nodes) > MAX_DEPTH:
                raise ParseError(start, TOO_DEEP)
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            node, anchor = open_nodes.pop()
            _close(node, end)
        elif kind is yaml.AliasEvent:
            if (target := anchors.get(event.anchor)) is None:
                raise ParseError(start, f"the alias {quoted(event.anchor)} has no finished anchor before it")
            node = YamlNode(
                Shape.ALIAS, start, end, target.value, [target], size=target.size, depth=target.depth
            )
            anchor, aliased = None, aliased + target.size
            if aliased > MAX_ALIASED or target.depth + len(open_nodes) > MAX_DEPTH:
                raise ParseError(
                    start, f"aliases expand to over {MAX_ALIASED:,} values or {MAX_DEPTH} levels"
                )
        else:
            anchors, aliased = {}, 0
            continue
        if anchor:
            node.anchored, anchors[anchor] = True, node
        if open_nodes:
            open_nodes[-1][0].children.append(node)
        else:
            yield node


def _scalar(event: yaml.ScalarEvent, start: int, end: int) -> YamlNode:
    text, is_text = event.value, _is_text(event.tag, event.style) if event.tag else event.style
    if is_text or text[:1] not in scalars.FIRST_OF_OTHER_TYPES:
        return YamlNode(Shape.SCALAR, start, end, text)
    try:
        return YamlNode(Shape.SCALAR, start, end, scalars.resolve(text), is_merge_key=text == "<<")
    except ValueError as error:
        raise ParseError(start, str(error)) from None


def _is_text(tag: str, style: str | None) -> bool:
    name = tag.removeprefix("tag:yaml.org,2002:")
    return name not in ("int", "float", "bool", "null") and (bool(style) or name != "merge")


def _close(node: YamlNode, end: int) -> None:
    # The parser ends a block collection where the next thing starts, past any comments.
    node.end = end if node.flow else node.children[-1].end
    for child in node.children:
        node.size += child.size
        if child.depth >= node.depth:
            node.depth = child.depth + 1
    if node.shape is Shape.LIST:
        node.value = [child.value for child in node.children]
        return
    node.value, written = {}, set()
    for key, value in node.entries:
        if key.is_merge_key:
            # Unlike the YAML specification, kubectl lets a merge override the keys above it.
            for source in value.merged():
                if not isinstance(source.value, dict):
                    raise ParseError(source.start, "<< needs a map or a list of maps")
                node.value.update(source.value)
            continue
        if type(key.value) in (dict, list):
            raise ParseError(
                node.start, _TEMPLATE if key.flow and key.shape is Shape.MAP else "a key must be text"
            )
        name = key.value if type(key.value) is str else scalars.as_key(key.value)
        if name in written:
            raise ParseError(key.start, f"duplicate key {quoted(name)}; kubectl would keep only the last")
        written.add(name)
        node.value[name] = value.value
