"""Work shared among the cores, with its results in order."""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from webhook.cli.terminal import Failure, progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

# In characters of input. A process takes about a fifth as long to start as a batch takes to do.
_BATCH_SIZE = 2**18
# A worker has its next batch in hand, so that it does not wait while results are printed.
_AHEAD = 2


def available() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], size_of: Callable[[Job], int], title: str
) -> Iterator[Outcome]:
    """As `map`. What `work` changes may be lost, so it must return all that it finds, fit to be pickled."""
    if sum(map(size_of, jobs)) <= _BATCH_SIZE:
        yield from map(work, jobs)
        return
    batches = _batches(jobs, size_of)

    def do(number: int) -> list[Outcome]:
        return [work(job) for job in batches[number]]

    workers = min(available(), len(batches))
    done = _in_workers(do, len(batches), workers) if workers > 1 else (do(n) for n in range(len(batches)))
    with closing(done):
        for number in range(len(batches)):
            progress(f"{title}: {number / len(batches):.0%}")
            try:
                outcomes = next(done)
            finally:
                progress("")
            yield from outcomes


def _batches(jobs: Sequence[Job], size_of: Callable[[Job], int]) -> list[list[Job]]:
    batches: list[list[Job]] = [[]]
    filled = 0
    for job in jobs:
        size = size_of(job)
        if filled and size and filled + size > _BATCH_SIZE:
            batches.append([])
            filled = 0
        batches[-1].append(job)
        filled += size
    return batches


def _in_workers(do: Callable[[int], Outcome], batches: int, count: int) -> Generator[Outcome, None, None]:
    """Not a ProcessPoolExecutor, whose workers outlive a parent that is killed and cannot be stopped."""
    from multiprocessing.connection import wait

    workers: dict[Any, BaseProcess] = {}
    waiting, finished = iter(range(batches)), dict[int, Outcome]()
    try:
        for _ in range(count):
            _start(do, workers)
        for pipe, number in zip([*workers] * _AHEAD, waiting, strict=False):
            _hand(pipe, number)
        for wanted in range(batches):
            while wanted not in finished:
                for pipe in wait(workers):
                    number, finished[number] = _receive(pipe, workers[pipe])
                    _hand(pipe, next(waiting, None))
            yield finished.pop(wanted)
    finally:
        for pipe, process in workers.items():
            process.kill()
            process.join()
            pipe.close()


def _start(do: Callable[[int], Any], workers: "dict[Any, BaseProcess]") -> None:
    from multiprocessing import get_context

    # Forked on macOS too, since the input and the view then need not be copied. A worker only computes,
    # and so calls none of the system frameworks that make forking unsafe there.
    context = get_context("fork")
    # The worker keeps this mask, so Ctrl-C reaches only the parent.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(do, theirs, [ours, *workers]), daemon=True)
        process.start()
        workers[ours] = process
        theirs.close()
    except OSError as error:
        raise Failure(f"cannot start a worker process: {error.strerror}") from None
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(do: Callable[[int], Any], pipe: "Connection", parents_ends: "list[Connection]") -> None:
    # With these closed, the worker's pipe breaks when the parent ends, however it ends.
    for end in parents_ends:
        end.close()
    with suppress(EOFError, ConnectionError):
        while True:
            number = pipe.recv()
            pipe.send((number, do(number)))


def _hand(pipe: Any, number: int | None) -> None:
    if number is not None:
        # A dead worker is reported when its answer is read.
        with suppress(ConnectionError):
            pipe.send(number)


def _receive(pipe: Any, process: "BaseProcess") -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        process.join()
        status = process.exitcode or 0
        how = f"was ended by signal {-status}" if status < 0 else f"failed with status {status}"
        hint = ", perhaps for lack of memory" if status == -signal.SIGKILL else ""
        raise Failure(f"a worker process {how}{hint}, so not all of the input was done") from None
