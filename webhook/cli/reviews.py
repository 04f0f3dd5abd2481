"""Files reviewed piece by piece on all cores, and put together as if each had been read whole."""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import compress, groupby
from typing import Any, NamedTuple

from webhook.cli import cores as _cores
from webhook.manifests import cluster, cutting
from webhook.manifests.excerpts import Excerpt, excerpts
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.piece import Piece
from webhook.manifests.reviewing import Remarks, Reviewed, Reviewer

# Opening a file and reporting on it cost about as much as this many characters.
_LEAST_SIZE = 200
# Searching text for words takes about this much less time than reviewing it.
_SEARCH_SPEEDUP = 30


class Job(NamedTuple):
    source: InputFile
    piece: Piece


class Step(NamedTuple):
    """What came of some documents, up to the first after them that cannot be read."""

    found: list[Any]
    error: InputError | None = None
    remarks: Remarks | None = None


def jobs_in(sources: list[InputFile]) -> list[Job]:
    def size_of(source: InputFile) -> int:
        return len(source.text) if cutting.is_long(source.text) else 0

    cut = _cores.spread(lambda source: cutting.pieces(source.text), sources, size_of, "Reading")
    return [Job(source, piece) for source, pieces in zip(sources, cut, strict=True) for piece in pieces]


def cluster_objects(jobs: list[Job]) -> Iterator[tuple[InputFile, list[cluster.Placed]]]:
    """Each file's objects that stand for the cluster. An error is reported when the file is reviewed."""

    def read(job: Job) -> list[Step]:
        errors: list[InputError] = []
        found = []
        for excerpt in excerpts(*job):
            if job.piece.around or cluster.may_be_in(excerpt.text, range(len(excerpt.text))):
                found += cluster.objects_in(excerpt, errors.append)
        return [Step(found, errors[0] if errors else None)]

    def is_wanted(job: Job) -> bool:
        return any(cluster.may_be_in(job.source.text, span) for span in job.piece.spans)

    title = "Reading the cluster's objects"
    answers = list(_cores.spread(is_wanted, jobs, lambda job: _size_of(job) // _SEARCH_SPEEDUP, title))
    # A mistake in any run of a list's items counts for all of them.
    documents = {_document_of(job) for job in compress(jobs, answers)}
    for source, steps in _by_file(read, [job for job in jobs if _document_of(job) in documents], title):
        yield source, [obj for step in steps for obj in step.found]


def reviews(
    jobs: list[Job], reviewer: Reviewer, digest: Callable[[Excerpt, list[Reviewed]], Any]
) -> Generator[tuple[InputFile, list[Step]], None, None]:
    """For each file, what `digest` makes of the workloads of each document."""
    own = reviewer.without_remarks()

    def review(job: Job) -> list[Step]:
        steps: list[Step] = []
        found: list[Any] = []

        def end_step(error: InputError | None) -> None:
            steps.append(Step(found.copy(), error, own.take_remarks()))
            found.clear()

        for excerpt in excerpts(*job):
            for workloads in own.review(excerpt, end_step):
                found.append(digest(excerpt, workloads))
        end_step(None)
        return steps

    return _by_file(review, jobs, "Checking")


def _size_of(job: Job) -> int:
    return max(job.piece.end - job.piece.start, _LEAST_SIZE)


def _document_of(job: Job) -> object:
    """The same for the runs of one list, and for no other two jobs."""
    return id(job.source), job.piece.around or job.piece


def _by_file(
    work: Callable[[Job], list[Step]], jobs: list[Job], title: str
) -> Generator[tuple[InputFile, list[Step]], None, None]:
    done = _cores.spread(work, jobs, _size_of, title)
    for _, group in groupby(jobs, key=lambda job: id(job.source)):
        of_file = list(group)
        yield of_file[0].source, list(_joined((job.piece, next(done)) for job in of_file))


def _joined(done: Iterable[tuple[Piece, list[Step]]]) -> Iterator[Step]:
    """A list is one document, so nothing but its first mistake comes of one that has any."""
    for around, group in groupby(done, key=lambda each: each[0].around):
        steps = [step for _, of_piece in group for step in of_piece]
        errors = [step.error for step in steps if step.error]
        yield from [Step([], min(errors, key=lambda e: (e.line, e.column)))] if around and errors else steps
