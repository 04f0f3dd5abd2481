"""Writing log lines without ever waiting for their reader, and the format of all but a review's."""

import asyncio
import io
import logging
import select
import sys
import threading
from collections import Counter
from datetime import UTC, datetime

import orjson

# Lines that found no room, by stream: "stdout" or "stderr".
dropped: Counter[str] = Counter()
# The streams whose last line was cut short.
_unfinished: set[str] = set()
_writing = threading.RLock()
# Lines for stdout. Only the event loop touches it.
_waiting: list[bytes] = []


def write_line(name: str, line: bytes) -> None:
    """Write to "stdout" or "stderr". A reader that has stopped, or a full disk, costs only the line."""
    with _writing:
        _write(name, line)


def write_after_answering(line: bytes) -> None:
    """To stdout. On the event loop, once the answers of this turn have gone out, and with their lines."""
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        write_line("stdout", line)
        return
    if not _waiting:
        loop.call_soon(_write_waiting)
    _waiting.append(line)


def _write_waiting() -> None:
    batches = [b""]
    for line in _waiting:
        # A batch is written whole or not at all, unless it is one long line.
        if batches[-1] and len(batches[-1]) + len(line) >= select.PIPE_BUF:
            batches.append(b"")
        batches[-1] += line
    _waiting.clear()
    for batch in batches:
        write_line("stdout", batch)


def _write(name: str, lines: bytes) -> None:
    stream = getattr(sys, name).buffer
    text = b"\n" + lines if name in _unfinished else lines
    try:
        # A pipe that has any room takes this much without blocking.
        for start in range(0, len(text), select.PIPE_BUF):
            if not _has_room(stream):
                raise BlockingIOError
            _unfinished.add(name)
            stream.write(text[start : start + select.PIPE_BUF])
            stream.flush()
        _unfinished.discard(name)
    except OSError:
        dropped[name] += max(lines.count(b"\n"), 1)


def _has_room(stream: io.IOBase) -> bool:
    try:
        return bool(select.select([], [stream], [], 0)[1])
    except io.UnsupportedOperation:  # It is in memory.
        return True


class _JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage().encode(errors="replace").decode(),
        }
        if record.exc_info:
            traceback = logging.Formatter().formatException(record.exc_info)
            line["traceback"] = traceback.encode(errors="replace").decode()
        write_line("stderr", orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))


def log_as_json() -> None:
    """Everything but the reviews goes to stderr, one JSON object a line."""
    logging.basicConfig(level=logging.INFO, handlers=[_JsonHandler()], force=True)
