"""Where the items of a long YAML list stand, from libyaml's events and with no value kept."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

import yaml

from webhook.manifests import tree
from webhook.manifests.tree import ParseError

_DEPTH_CHANGES = {
    yaml.MappingStartEvent: 1,
    yaml.SequenceStartEvent: 1,
    yaml.MappingEndEvent: -1,
    yaml.SequenceEndEvent: -1,
}


class Inseparable(Exception):
    """The items cannot be read apart."""


def items(whole: str, document: range, within: int) -> Iterator[range]:
    """Those of a list that opens `within` so many characters. Raises ParseError or Inseparable."""
    text = whole[document.start : document.stop]
    with tree.events_of(text, document.start) as events:
        for start, end in pairwise(_cuts(text, _opening(events, within), events)):
            yield document[start:end]


def check_syntax(whole: str, document: range) -> None:
    depth = 0
    with tree.events_of(whole[document.start : document.stop], document.start) as events:
        for event in events:
            depth += _DEPTH_CHANGES.get(type(event), 0)
            if depth > tree.MAX_DEPTH:
                raise ParseError(document.start + event.start_mark.index, tree.TOO_DEEP)


def _opening(events: Iterator[Any], within: int) -> Any:
    """The event that starts the document's own list, or the one under its `items`."""
    depth, key = 0, ""
    with suppress(yaml.YAMLError):
        for event in events:
            if event.start_mark.index > within or depth > tree.MAX_DEPTH:
                break
            if type(event) is yaml.SequenceStartEvent and (depth == 0 or (depth, key) == (1, "items")):
                if event.anchor or event.tag:
                    break
                return event
            depth += _DEPTH_CHANGES.get(type(event), 0)
            key = getattr(event, "value", "")
    raise Inseparable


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
            raise Inseparable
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
