"""Writing log lines without ever waiting for their reader, and the format of all but a review's."""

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


def write_line(name: str, line: bytes) -> None:
    """Write to "stdout" or "stderr". A reader that has stopped, or a full disk, costs only the line."""
    with _writing:
        _write(name, line)


def _write(name: str, line: bytes) -> None:
    stream = getattr(sys, name).buffer
    line = b"\n" + line if name in _unfinished else line
    try:
        # A pipe that has any room takes this much without blocking.
        for start in range(0, len(line), select.PIPE_BUF):
            if not _has_room(stream):
                raise BlockingIOError
            _unfinished.add(name)
            stream.write(line[start : start + select.PIPE_BUF])
            stream.flush()
        _unfinished.discard(name)
    except OSError:
        dropped[name] += 1


def _has_room(stream: io.IOBase) -> bool:
    try:
        return bool(select.select([], [stream], [], 0)[1])
    except io.UnsupportedOperation:  # It is in memory.
        return True


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        write_line("stderr", self.format(record).encode() + b"\n")


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage().encode(errors="replace").decode(),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info).encode(errors="replace").decode()
        return orjson.dumps(line).decode()


def log_as_json() -> None:
    """Everything but the reviews goes to stderr, one JSON object a line."""
    handler = _Handler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
