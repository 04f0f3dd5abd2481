"""The documents of a piece, each as a small file of its own that knows its place in the real one."""

from collections.abc import Iterable, Iterator

from webhook.manifests import json_tree, pieces
from webhook.manifests.inputs import InputFile, parseable, read_documents
from webhook.manifests.pieces import Piece
from webhook.manifests.rewrite import Edit
from webhook.manifests.tree import ParseError, YamlNode


class Excerpt(InputFile):
    """One YAML document, some JSON ones, or a list with only some of its items."""

    def __init__(self, file: InputFile, piece: Piece) -> None:
        self._file, self.piece = file, piece
        super().__init__(file.name, "".join(file.text[span.start : span.stop] for span in piece.spans))

    @property
    def key(self) -> tuple[str, int]:
        """The same each time that the file is read."""
        return self.name, self.piece.span.start

    def line_of(self, index: int) -> int:
        return self._file.line_of(self._in_file(index))

    def column_of(self, index: int) -> int:
        return self._file.column_of(self._in_file(index))

    def edits_in_file(self, edits: list[Edit]) -> list[Edit] | None:
        """None if one reaches beyond the piece's own items."""
        span, around, *_ = self.piece
        by = span.start - len(around[0]) if around else span.start
        moved = [Edit(edit.start + by, edit.end + by, edit.text) for edit in edits]
        return moved if all(span.start <= edit.start and edit.end <= span.stop for edit in moved) else None

    def _in_file(self, index: int) -> int:
        *spans, last = self.piece.spans
        for span in spans:
            if index < len(span):
                return span[index]
            index -= len(span)
        return last.start + index

    def _documents_and_errors(self) -> Iterable[YamlNode | ParseError]:
        if self.piece.mistake:
            return [ParseError(0, self.piece.mistake)]
        # A snapshot is JSON after each marker, and the YAML parser would take several times as long.
        if self.text.startswith('---\n{"'):
            found = json_tree.documents(parseable(f"   {self.text[3:]}"))
            if len(found) == 1:
                return found
        return read_documents(parseable(self.text), self.piece.is_yaml)


def excerpts(file: InputFile, piece: Piece) -> Iterator[Excerpt]:
    if piece.around or piece.mistake:
        yield Excerpt(file, piece)
        return
    for document in pieces.documents(parseable(file.text[piece.span.start : piece.span.stop])):
        # JSON has no markers.
        is_yaml = piece.is_yaml or len(document) < len(piece.span)
        yield Excerpt(file, Piece(piece.span[document.start : document.stop], is_yaml=is_yaml))
