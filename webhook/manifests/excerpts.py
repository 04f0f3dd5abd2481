"""The documents of a piece, each as a small file of its own that knows its place in the real one."""

from collections.abc import Iterable, Iterator

from webhook.manifests import cutting, reading
from webhook.manifests.inputs import InputFile, parseable
from webhook.manifests.piece import Piece
from webhook.manifests.rewrite import Edit
from webhook.manifests.tree import ParseError, YamlNode


class Excerpt(InputFile):
    """One YAML document, some JSON ones, or a list with only some of its items."""

    def __init__(self, file: InputFile, piece: Piece) -> None:
        self._file, self._piece, self._spans = file, piece, piece.spans
        super().__init__(file.name, "".join(file.text[span.start : span.stop] for span in self._spans))

    def line_of(self, index: int) -> int:
        return self._file.line_of(self._in_file(index))

    def column_of(self, index: int) -> int:
        return self._file.column_of(self._in_file(index))

    def edits_in_file(self, edits: list[Edit]) -> list[Edit] | None:
        """None if one reaches beyond the piece's own items."""
        start, end, around, *_ = self._piece
        by = start - len(self._spans[0]) if around else start
        moved = [Edit(edit.start + by, edit.end + by, edit.text) for edit in edits]
        return moved if all(start <= edit.start and edit.end <= end for edit in moved) else None

    def _in_file(self, index: int) -> int:
        for span in self._spans[:-1]:
            if index < len(span):
                return span.start + index
            index -= len(span)
        return self._spans[-1].start + index

    def _documents_and_errors(self) -> Iterable[YamlNode | ParseError]:
        if self._piece.mistake:
            return [ParseError(0, self._piece.mistake)]
        return reading.documents_and_errors(parseable(self.text), self._piece.is_yaml)


def excerpts(file: InputFile, piece: Piece) -> Iterator[Excerpt]:
    if piece.around or piece.mistake:
        yield Excerpt(file, piece)
        return
    for document in cutting.documents(parseable(file.text[piece.start : piece.end])):
        # JSON has no markers.
        is_yaml = piece.is_yaml or len(document) < piece.end - piece.start
        yield Excerpt(file, Piece(piece.start + document.start, piece.start + document.stop, is_yaml=is_yaml))
