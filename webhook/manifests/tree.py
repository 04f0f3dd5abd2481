"""YAML and JSON as a tree of nodes that know their value and their place in the text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

import yaml

from webhook.fields import Object, Path, quoted
from webhook.manifests import json_text, scalars

MAX_DEPTH = 100
TOO_DEEP = f"nested more than {MAX_DEPTH} deep"
# Values in one document that aliases stand for. The API server's 3 MiB could not hold more.
MAX_ALIASED = 1_000_000

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MARKER = re.compile(r"[\r\n]\ufeff?(---|\.\.\.)(?!\S)")
_BLOCK_OBJECT = re.compile(r"^ *kind: ", re.MULTILINE)
_TEMPLATE = "this looks like a template that has not been rendered; pipe it in rendered"
IGNORED = "kubectl ignores the rest of this document; indent it as the lines above, or put --- before it"
_CUT_OFF = "kubectl ignores the object from here on; indent this as the lines above"
# libyaml refuses the escape \', which kubectl takes. This character stands in for its backslash.
_MASK = "\ue000"
_ESCAPED_QUOTE = re.compile(r"\\(?:\\|('))")


class ParseError(Exception):
    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


class Shape(Enum):
    SCALAR = auto()
    MAP = auto()
    LIST = auto()
    ALIAS = auto()


_SHAPES: dict[type, Shape] = {dict: Shape.MAP, list: Shape.LIST}


@dataclass(eq=False)
class YamlNode:
    start: int
    end: int
    value: Any = None
    # What `children` is made from. Most nodes are never looked at, so they wait as their arguments.
    parts: "Iterable[YamlNode | tuple[Any, ...]]" = ()
    # Written with brackets or braces.
    flow: bool = False
    anchored: bool = False
    is_merge_key: bool = False
    is_alias: bool = False
    # Of a document's root: some map in it has a key twice.
    has_duplicates: bool = False

    def __post_init__(self) -> None:
        self.shape = Shape.ALIAS if self.is_alias else _SHAPES.get(type(self.value), Shape.SCALAR)

    @cached_property
    def children(self) -> "list[YamlNode]":
        """A list's items, a map's keys and values in turn, or what an alias refers to."""
        return list(map(_node, self.parts))

    @cached_property
    def extent(self) -> tuple[int, int]:
        """How many values it holds and how deep they go, with aliases expanded."""
        if self.shape is Shape.ALIAS:
            return self.children[0].extent
        inside = [child.extent for child in self.children]
        return 1 + sum(size for size, _ in inside), max((depth + 1 for _, depth in inside), default=0)

    @property
    def entries(self) -> "list[tuple[YamlNode, YamlNode]]":
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    def overridden(self) -> "dict[YamlNode, YamlNode]":
        """The keys of this map that are written again further down, each with its value."""
        entries = [(key, value) for key, value in self.entries if not key.is_merge_key]
        last = {scalars.as_key(key.value): key for key, _ in entries}
        return {key: value for key, value in entries if last[scalars.as_key(key.value)] is not key}

    def merged(self) -> "list[YamlNode]":
        """The maps that this value of a `<<` key brings in, the weakest first."""
        return self.children[::-1] if self.shape is Shape.LIST else [self]

    @cached_property
    def _steps(self) -> "dict[str | int, tuple[YamlNode, YamlNode]]":
        """For each key or index, the key and value that stand for it, through aliases and merges."""
        if self.shape is Shape.ALIAS:
            return self.children[0]._steps
        if self.shape is Shape.LIST:
            return {index: (item, item) for index, item in enumerate(self.children)}
        found: dict[str | int, tuple[YamlNode, YamlNode]] = {}
        for key, value in self.entries:
            if key.is_merge_key:
                for source in value.merged():
                    found |= source._steps
            else:
                found[scalars.as_key(key.value)] = key, value
        return found

    def trail(self, path: Path) -> "list[tuple[YamlNode, YamlNode]]":
        """The key and value at each step of `path`, as far as it leads."""
        found, node = [], self
        for step in path:
            if (entry := node._steps.get(step)) is None:
                break
            found.append(entry)
            node = entry[1]
        return found

    def start_of(self, path: Path) -> int:
        """Where the key at `path` starts, or the nearest one above it that is there."""
        trail = self.trail(path)
        return trail[-1][0].start if trail else self.start


def documents_and_errors(text: str, is_yaml: bool = False) -> Iterator[YamlNode | ParseError]:
    """The root of each document, or what is wrong with it. One that is wrong does not hide the others.

    With `is_yaml` the text is not taken for a stream of JSON values, which YAML cannot read back to back.
    """
    in_json = {} if is_yaml else json_text.documents(text)
    parts = [(span.start, json_text.without_surrogates(text[span.start : span.stop])) for span in in_json]
    for start, part in parts or [(0, text)]:
        read_to = 0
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
    for document in between_markers(text):
        start = document.start + (len("...") if text.startswith("...", document.start) else 0)
        try:
            yield from _parse(text[start : document.stop], offset + start)
        except ParseError as error:
            yield error


def between_markers(text: str) -> Iterator[range]:
    end = 0
    while (start := end) < len(text):
        end = end_of_document(text, start + 1)
        yield range(start, end)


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
    if error.problem == "did not find expected <document start>" and _BLOCK_OBJECT.search(text, 0, index):
        # Without one of these the API server refuses what is left.
        return _CUT_OFF if text.startswith(("metadata:", "spec:"), index) else IGNORED
    return " ".join(filter(None, (error.problem, error.context)))


@contextmanager
def events_of(text: str, offset: int) -> Iterator[Iterator[Any]]:
    """The parser's events. Raises ParseError, with `offset` added to its place."""
    try:
        if "\\'" in text and _MASK not in text:
            masked = _ESCAPED_QUOTE.sub(lambda match: f"{_MASK}'" if match[1] else match[0], text)
            yield map(_unmasked, iter(_Loader(masked).get_event, None))
        else:
            yield iter(_Loader(text).get_event, None)
    except yaml.MarkedYAMLError as error:
        index = error.problem_mark.index if error.problem_mark else 0
        raise ParseError(offset + index, _cause(error, text, index)) from None
    except yaml.reader.ReaderError as error:
        index = max(text.find(chr(error.character)), 0) if error.character >= 0 else 0
        raise ParseError(offset + index, f"this is not text: {error.reason}") from None


def _unmasked(event: Any) -> Any:
    if type(event) is yaml.ScalarEvent:
        event.value = event.value.replace(_MASK, "" if event.style == '"' else "\\")
    return event


def _parse(text: str, offset: int) -> Iterator[YamlNode]:
    with events_of(text, offset) as events:
        yield from _compose(events, offset)


def _compose(events: Iterator[Any], offset: int) -> Iterator[YamlNode]:
    """PyYAML's own composer recurses without limit. Most of a run of `muster check` is spent in this loop."""
    anchors: dict[str, YamlNode] = {}
    # Of the map or list that is open: the parts so far, and their values.
    parts: list[Any] = []
    values: list[Any] = []
    # Each open one's first event, with the parts and values of the one around it.
    above: list[tuple[Any, list[Any], list[Any]]] = []
    aliased, has_duplicates = 0, False
    for event in events:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            start, end = event.start_mark.index + offset, event.end_mark.index + offset
            value, anchor = event.value, event.anchor
            is_text = _is_text(event.tag, event.style) if event.tag else event.style
            if not is_text and value[:1] in scalars.FIRST_OF_OTHER_TYPES:
                try:
                    value = scalars.resolve(value)
                except ValueError as error:
                    raise ParseError(start, str(error)) from None
            part: Any = start, end, value
            if value == "<<":
                part = YamlNode(start, end, value, is_merge_key=not is_text)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            above.append((event, parts, values))
            parts, values = [], []
            if len(above) > MAX_DEPTH:
                raise ParseError(event.start_mark.index + offset, TOO_DEEP)
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            inner, value = parts, values
            opening, parts, values = above.pop()
            start, anchor, flow = opening.start_mark.index + offset, opening.anchor, bool(opening.flow_style)
            # A block collection ends with its last part. The parser would take in the comments after that.
            end = event.end_mark.index + offset if flow else end
            if kind is yaml.MappingEndEvent and (value := _plain_map(value)) is None:
                node = YamlNode(start, end, {}, inner)
                value, has_duplicates = _any_map(node), has_duplicates or bool(node.overridden())
            part = start, end, value, inner, flow
        elif kind is yaml.AliasEvent:
            start, end = event.start_mark.index + offset, event.end_mark.index + offset
            if (target := anchors.get(event.anchor)) is None:
                raise ParseError(start, f"the alias {quoted(event.anchor)} has no finished anchor before it")
            value, anchor, (size, depth) = target.value, None, target.extent
            part, aliased = YamlNode(start, end, value, [target], is_alias=True), aliased + size
            if aliased > MAX_ALIASED or depth + len(above) > MAX_DEPTH:
                limits = f"{MAX_ALIASED:,} values or {MAX_DEPTH} levels"
                raise ParseError(start, f"aliases expand to over {limits}")
        else:
            anchors, aliased, has_duplicates = {}, 0, False
            continue
        if anchor:
            part = anchors[anchor] = _node(part)
            part.anchored = True
        if above:
            parts.append(part)
            values.append(value)
        else:
            root = _node(part)
            root.has_duplicates = has_duplicates
            yield root


def _node(part: "YamlNode | tuple[Any, ...]") -> YamlNode:
    return YamlNode(*part) if isinstance(part, tuple) else part


def _is_text(tag: str, style: str | None) -> bool:
    name = tag.removeprefix("tag:yaml.org,2002:")
    return name not in ("int", "float", "bool", "null") and (bool(style) or name != "merge")


def _plain_map(keys_and_values: list[Any]) -> Object | None:
    """None unless its keys are all text that is written once."""
    found, rest = {}, iter(keys_and_values)
    for key in rest:
        if type(key) is not str or key == "<<" or key in found:
            return None
        found[key] = next(rest)
    return found


def _any_map(node: YamlNode) -> Object:
    found: Object = {}
    for key, value in node.entries:
        if key.is_merge_key:
            # Unlike the YAML specification, kubectl lets a merge override the keys above it.
            for source in value.merged():
                if not isinstance(source.value, dict):
                    raise ParseError(source.start, "<< needs a map or a list of maps")
                found.update(source.value)
            continue
        if type(key.value) in (dict, list):
            is_template = key.flow and key.shape is Shape.MAP
            raise ParseError(node.start, _TEMPLATE if is_template else "a key must be text")
        found[scalars.as_key(key.value)] = value.value
    return found
