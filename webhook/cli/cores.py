"""Work shared among the cores, with its results in order. Nearly all of a large check is such work.

The workers of a ProcessPoolExecutor would outlive a parent that is killed, and not stop at Ctrl-C.
"""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

from webhook.cli.terminal import Failure, progress

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

# In characters of input. A process takes about a fifth as long to start as a batch takes to do.
_BATCH_SIZE = 2**18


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
    count = min(available(), len(batches))
    done = _in_workers(work, batches, count) if count > 1 else (list(map(work, each)) for each in batches)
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


def _in_workers(
    work: Callable[[Job], Outcome], batches: list[list[Job]], count: int
) -> Generator[list[Outcome], None, None]:
    """The batches are dealt out in turn. A worker runs ahead until its pipe is full."""
    workers: list[tuple[Any, Any]] = []
    try:
        for number in range(count):
            _start((list(map(work, batch)) for batch in batches[number::count]), workers)
        for number in range(len(batches)):
            yield _receive(*workers[number % count])
    finally:
        for pipe, process in workers:
            process.kill()
            process.join()
            pipe.close()


def _start(results: Iterator[Any], workers: list[tuple[Any, Any]]) -> None:
    from multiprocessing import get_context

    def send() -> None:
        # With these closed, the worker's pipe breaks when the parent ends, however it ends.
        for parents_end in [ours, *(pipe for pipe, _ in workers)]:
            parents_end.close()
        with suppress(ConnectionError):
            for result in results:
                theirs.send(result)

    # Forked on macOS too, since the input and the view then need not be copied. A worker only computes,
    # and so calls none of the system frameworks that make forking unsafe there.
    context = get_context("fork")
    # The worker keeps this mask, so Ctrl-C reaches only the parent.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        ours, theirs = context.Pipe()
        process = context.Process(target=send, daemon=True)
        process.start()
        workers.append((ours, process))
        theirs.close()
    except OSError as error:
        raise Failure(f"cannot start a worker process: {error.strerror}") from None
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _receive(pipe: Any, process: Any) -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        process.join()
        status = process.exitcode or 0
        how = f"was ended by signal {-status}" if status < 0 else f"failed with status {status}"
        hint = ", perhaps for lack of memory" if status == -signal.SIGKILL else ""
        raise Failure(f"a worker process {how}{hint}, so not all of the input was done") from None
