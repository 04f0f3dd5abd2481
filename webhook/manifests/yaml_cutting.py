"""Where a long YAML list can be cut, as the parser's events show."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import yaml

from webhook.manifests import piece, tree
from webhook.manifests.outline import NotPlain

_DEPTH_CHANGES = {
    yaml.MappingStartEvent: 1,
    yaml.SequenceStartEvent: 1,
    yaml.MappingEndEvent: -1,
    yaml.SequenceEndEvent: -1,
}


def runs(whole: str, document: range) -> list[range]:
    """The runs of the document's items. Empty if it has none that can be read apart. Raises ParseError."""
    text = whole[document.start : document.stop]
    events = tree.events(text)
    try:
        opening = _opening_of_items(events)
    except yaml.YAMLError:
        return []
    if opening is None:
        return []
    cuts = (document.start + cut for cut in _cuts(text, opening, events))
    try:
        return piece.runs_of(range(start, end) for start, end in pairwise(cuts))
    except NotPlain:
        return []
    except (yaml.MarkedYAMLError, yaml.reader.ReaderError) as error:
        raise tree.parse_error(error, text, document.start) from None


def mistake_in(whole: str, document: range) -> tree.ParseError | None:
    """The first in its syntax. No value is kept, so memory stays small."""
    text, depth = whole[document.start : document.stop], 0
    try:
        for event in tree.events(text):
            depth += _DEPTH_CHANGES.get(type(event), 0)
            if depth > tree.MAX_DEPTH:
                return tree.ParseError(document.start + event.start_mark.index, tree.TOO_DEEP)
    except (yaml.MarkedYAMLError, yaml.reader.ReaderError) as error:
        return tree.parse_error(error, text, document.start)
    return None


def _opening_of_items(events: Iterator[Any]) -> Any:
    """The event that starts the document's own list, or the one under its `items`."""
    depth, key = 0, ""
    for event in events:
        if event.start_mark.index > piece.MAX_AROUND or depth > tree.MAX_DEPTH:
            break
        if type(event) is yaml.SequenceStartEvent and (depth == 0 or (depth, key) == (1, "items")):
            return None if event.anchor or event.tag else event
        depth += _DEPTH_CHANGES.get(type(event), 0)
        key = getattr(event, "value", "")
    return None


def _cuts(text: str, opening: Any, events: Iterator[Any]) -> Iterator[int]:
    """Where each item starts, and where the last ends.

    An item in block style is whole lines. One in flow style keeps its comma, which YAML allows at the end.
    """
    is_flow = opening.flow_style
    first = opening.end_mark.index - (0 if is_flow else opening.end_mark.column)
    indent = 0 if is_flow else text.index("-", first) - first
    dash = re.compile(rf"[\r\n]( {{{indent}}}-)\s")
    yield first
    depth, last_end = 0, None
    for event in events:
        change = _DEPTH_CHANGES.get(type(event), 0)
        # An alias needs its anchor, and the limit on what aliases stand for is the whole document's.
        if type(event) is yaml.AliasEvent or depth > tree.MAX_DEPTH:
            raise NotPlain
        if depth == 0:
            index = event.start_mark.index
            if change < 0:
                yield index if is_flow or index == len(text) else index - event.start_mark.column
                return
            if last_end and is_flow:
                yield index
            # A map or list in block style ends at the next dash, and so past that line's start.
            elif last_end and (line := dash.search(text, last_end - indent - 1, index + 1)):
                yield line.start(1)
        depth += change
        if depth == 0:
            last_end = event.end_mark.index
