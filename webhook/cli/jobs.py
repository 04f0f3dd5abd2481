"""Files read piece by piece on all cores, and put together as if each had been read whole."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from webhook.cli import cores
from webhook.fields import Object, namespace_of
from webhook.manifests import cluster, pieces
from webhook.manifests.excerpts import Excerpt, excerpts
from webhook.manifests.inputs import InputError, InputFile, objects_in

if TYPE_CHECKING:
    from webhook.manifests.usage import Found

# Opening a file and reporting on it cost about as much as this many characters.
_LEAST_SIZE = 200


class Job(NamedTuple):
    source: InputFile
    piece: pieces.Piece

    @property
    def size(self) -> int:
        return max(len(self.piece.span), _LEAST_SIZE)

    @property
    def document(self) -> object:
        """The same for the runs of one list, and for no other two jobs."""
        return id(self.source), self.piece.around or id(self.piece)


def jobs_in(sources: list[InputFile]) -> list[Job]:
    def size_of(text: str) -> int:
        return len(text) if len(text) > pieces.PIECE_SIZE else 0

    cut = cores.spread(pieces.cut, [source.text for source in sources], size_of, "Reading")
    return [Job(source, piece) for source, found in zip(sources, cut, strict=True) for piece in found]


def cluster_objects(jobs: list[Job]) -> Iterator[tuple[InputFile, list[cluster.Placed]]]:
    """Each file's objects that stand for the cluster. An error is reported when the file is reviewed."""

    def is_wanted(job: Job) -> bool:
        return any(cluster.may_be_in(job.source.text, span) for span in job.piece.spans)

    def read(excerpt: Excerpt, tell: Callable[[Any], None]) -> None:
        if excerpt.piece.around or cluster.may_be_in(excerpt.text, range(len(excerpt.text))):
            for placed in cluster.objects_in(excerpt, tell):
                tell(placed)

    # A mistake in any run of a list's items counts for all of them.
    documents = {job.document for job in jobs if is_wanted(job)}
    wanted = [job for job in jobs if job.document in documents]
    for source, told in by_file(read, wanted, "Reading the cluster's objects"):
        yield source, [each for each in told if not isinstance(each, InputError)]


def all_objects(jobs: list[Job]) -> list["Found"]:
    """An error is reported when the file is reviewed."""
    from webhook.manifests.usage import found_in

    def read(excerpt: Excerpt, tell: Callable[[Any], None]) -> None:
        for each in found_in(excerpt, tell):
            tell(each)

    told = [each for _, of_file in by_file(read, jobs, "Reading what is in use") for each in of_file]
    return [each for each in told if not isinstance(each, InputError)]


def namespaces_in(jobs: list[Job], is_workload: Callable[[Object], object]) -> set[str]:
    """Those that the workloads name, with "" if one names none."""

    def read(excerpt: Excerpt, tell: Callable[[Any], None]) -> None:
        for document in excerpt.documents(lambda error: None):
            for _, obj in objects_in(document.value):
                if is_workload(obj):
                    tell(namespace_of(obj))

    return {name for _, told in by_file(read, jobs, "Reading the namespaces") for name in told}


def by_file(
    work: Callable[[Excerpt, Callable[[Any], None]], None], jobs: list[Job], title: str, here: bool = False
) -> Iterator[tuple[InputFile, list[Any]]]:
    """For each file, all that `work` tells of its excerpts through the function that it is given."""

    def do(job: Job) -> list[Any]:
        told: list[Any] = []
        for excerpt in excerpts(*job):
            work(excerpt, told.append)
        return told

    done = map(do, jobs) if here else cores.spread(do, jobs, lambda job: job.size, title)
    for _, group in groupby(jobs, key=lambda job: id(job.source)):
        of_file, found = list(group), list[Any]()
        for _, runs in groupby(of_file, key=lambda job: job.document):
            count = len(list(runs))
            told = [each for _ in range(count) for each in next(done)]
            # A list is one document, so nothing but its first mistake comes of one that has any.
            errors = [each for each in told if isinstance(each, InputError)] if count > 1 else []
            found += [min(errors, key=lambda error: (error.line, error.column))] if errors else told
        yield of_file[0].source, found
