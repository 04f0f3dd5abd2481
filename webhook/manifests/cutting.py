"""A file as pieces, so that cores can share it and only a little of it is parsed at any time.

The cuts depend on the text alone, so the result is the same on any number of cores.
"""

import re
from collections.abc import Iterator

from webhook.manifests import json_cutting, tree, yaml_cutting
from webhook.manifests import piece as _piece
from webhook.manifests.inputs import parseable
from webhook.manifests.piece import Piece
from webhook.manifests.tree import ParseError

# With a directive, or what only looks like a marker, none but the parser can tell where documents start.
_UNCLEAR_START = re.compile(r"[\r\n](%|\ufeff|(---|\.\.\.)[^\S \t\r\n])")


def is_long(text: str) -> bool:
    return len(text) > _piece.PIECE_SIZE


def pieces(text: str) -> list[Piece]:
    if not is_long(text):
        return [Piece(0, len(text))]
    text, found = parseable(text), list[Piece]()
    for piece in json_cutting.pieces(text) or _yaml_pieces(text):
        if _piece.is_too_large(range(piece.start, piece.end)):
            found.append(_in_place_of_large(text, piece))
        elif found and _can_join(found[-1], piece):
            found[-1] = found[-1]._replace(end=piece.end)
        else:
            found.append(piece)
    return found


def documents(text: str) -> Iterator[range]:
    """Each YAML document, from its marker to the next. A text that cannot be cut so counts as one."""
    start, is_clear = 0, _has_clear_starts(text)
    while start < len(text):
        end = tree.end_of_document(text, start + 1) if is_clear else len(text)
        yield range(start, end)
        start = end


def _in_place_of_large(text: str, piece: Piece) -> Piece:
    """A data file that lies among manifests is passed over at any size, so long as its syntax is sound."""
    span = range(piece.start, piece.end)
    if _piece.may_hold_objects(text, span):
        return _piece.refusal(piece.start, "one object, or a list that cannot be read item by item")
    # JSON was checked as it was cut.
    if piece.is_yaml and (error := yaml_cutting.mistake_in(text, span)):
        return Piece(error.index, error.index, mistake=str(error))
    return Piece(piece.start, piece.start)


def _has_clear_starts(text: str) -> bool:
    return not text.startswith("%") and not _UNCLEAR_START.search(text)


def _yaml_pieces(text: str) -> Iterator[Piece]:
    if not _has_clear_starts(text):
        if _piece.is_too_large(range(len(text))) and _piece.may_hold_objects(text, range(len(text))):
            yield _piece.refusal(0, "a file with a % directive or an odd character at a document's start")
        else:
            yield Piece(0, len(text), is_yaml=True)
        return
    for document in documents(text):
        try:
            runs = yaml_cutting.runs(text, document) if len(document) > _piece.PIECE_SIZE else []
        except ParseError as error:
            yield Piece(error.index, error.index, mistake=str(error))
            continue
        whole = Piece(document.start, document.stop, is_yaml=True)
        yield from _piece.of_list(text, document, runs, is_yaml=True) or [whole]


def _can_join(first: Piece, second: Piece) -> bool:
    are_documents = not (first.around or first.mistake or second.around or second.mistake)
    return are_documents and second.end - first.start <= _piece.PIECE_SIZE
