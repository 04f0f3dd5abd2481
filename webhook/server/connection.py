"""One HTTPS connection: reads a whole request without blocking, then calls the WSGI app.

The app never waits for anything, so calling it on the event loop is the cheapest way to run it,
and a client that stalls holds a buffer and no thread. For long work the app gives a Future of its
answer. llhttp does the parsing.
"""

import asyncio
import logging
import math
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import lru_cache, partial
from http import HTTPStatus
from io import BytesIO
from typing import Any, NamedTuple, cast
from urllib.parse import unquote
from wsgiref.types import WSGIApplication

import httptools

# Keys of the WSGI environment: the common name of a verified client certificate, and a shutdown under way.
CLIENT_NAME = "muster.client_name"
DRAINING = "muster.draining"
# Also when the request began, on the monotonic clock, its body, and a Refusal if that is only its start.
BEGAN, BODY, CUT = "muster.began", "muster.body", "muster.cut"

# An UPDATE carries two objects of up to 3 MiB each, in an envelope.
MAX_BODY = 7 * 2**20
# An API server writes six bytes for a "<". Up to this, the app is asked to refuse the body by its start.
_MAX_SKIPPED = 6 * MAX_BODY
# Enough for an object's metadata, whose annotations may have 256 KiB.
_START_OF_A_BODY = 2 * 2**20
# To send one request. The API server gives a webhook 10 s by default.
REQUEST_SECONDS = 10.0
# The API server idles a connection for 90 s and does not retry a POST, so it must be the one to close.
_IDLE_SECONDS = 120.0
# Closing on a client that is still sending would reset the connection before it reads our refusal.
_LINGER_SECONDS = 2.0
# Seconds. No answer waits longer for the reviews after it, but for the one that is under way.
_LONGEST_BATCH = 0.005
_MAX_HEAD = 32 * 1024
# For all unanswered bodies together. A small body is always let in, so large ones cannot crowd it out.
_MAX_BUFFERED = 8 * MAX_BODY
_SMALL_BODY = 128 * 1024


class Refusal(NamedTuple):
    status: HTTPStatus
    reason: str


_TOO_LARGE = Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the body is over the limit of 7 MiB")
_CROWDED = Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "too many large requests are arriving at once")


@dataclass(slots=True)
class Listener:
    """What a worker's connections share."""

    app: WSGIApplication
    connections: "set[Connection]" = field(default_factory=set)
    buffered: int = 0
    draining: bool = False
    # Those whose request has arrived in this turn of the loop.
    ready: "list[Connection]" = field(default_factory=list)

    def answer_ready(self) -> None:
        """Reviews in a row, then their writes, take a third less CPU: the processor's caches stay warm."""
        ready, self.ready = deque(self.ready), []
        while ready:
            answers, due = list[Callable[[], None]](), time.monotonic() + _LONGEST_BATCH
            while ready and (not answers or time.monotonic() < due):
                answers.append(ready.popleft().call_app())
            for answer in answers:
                answer()


@lru_cache(maxsize=32)
def _key_of(header: bytes) -> str:
    key = header.upper().replace(b"-", b"_").decode("latin-1")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else "HTTP_" + key


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._parser = httptools.HttpRequestParser(self)
        self._constant: dict[str, Any] = {}
        self._environ: dict[str, Any] = {}
        self._url = b""
        # The bytes since the last piece of body: headers, a chunk's extensions, or trailers.
        self._head_size = 0
        self._body, self._body_size = BytesIO(), 0
        self._in_head, self._finished, self._awaits_app = True, False, False
        self._is_backed_up = self._keep_alive = False
        # In the middle of a request.
        self.busy = False
        self.deadline = time.monotonic() + REQUEST_SECONDS

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._listener.connections.add(self)
        host, port = transport.get_extra_info("sockname")[:2]
        subject = (transport.get_extra_info("peercert") or {}).get("subject", ())
        self._constant = {
            "SERVER_NAME": host,
            "SERVER_PORT": str(port),
            "SERVER_PROTOCOL": "HTTP/1.1",
            "SCRIPT_NAME": "",
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": "https",
            "wsgi.errors": sys.stderr,
            "wsgi.multithread": False,
            "wsgi.multiprocess": False,
            "wsgi.run_once": False,
            "wsgi.input_terminated": True,
            CLIENT_NAME: dict(pair for part in subject for pair in part).get("commonName"),
        }

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.connections.discard(self)
        self._finished = True
        self._take_body()

    def eof_received(self) -> None:
        self._answer_what_came_before()

    def _answer_what_came_before(self) -> None:
        if self._awaits_app and self in self._listener.ready:
            self._listener.answer_ready()

    def data_received(self, data: bytes) -> None:
        if self._finished:
            return
        self._head_size += len(data)
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade) as error:
            self._refuse(HTTPStatus.BAD_REQUEST, f"this is not an HTTP/1.1 request: {error}")
        if self._head_size > _MAX_HEAD:
            self._refuse(
                HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "the headers or trailers are over 32 KiB"
            )
        if self._body_size > _SMALL_BODY and not self._in_head:
            self._let_others_read()

    def _let_others_read(self) -> None:
        """libuv reads megabytes from one socket in a row, which is slow while a thread reviews."""
        self._transport.pause_reading()
        asyncio.get_running_loop().call_soon(self._read_on)

    def _read_on(self) -> None:
        if not (self._is_backed_up or self._transport.is_closing()):
            self._transport.resume_reading()

    # A client that sends requests and does not read the answers is not read from either.
    def pause_writing(self) -> None:
        self._is_backed_up = True
        self._transport.pause_reading()

    def resume_writing(self) -> None:
        self._is_backed_up = False
        self._read_on()

    def expire(self) -> None:
        """The deadline has passed."""
        if self.busy:
            self._refuse(
                HTTPStatus.REQUEST_TIMEOUT, f"the request took over {REQUEST_SECONDS:.0f} s to arrive"
            )
        else:
            self._transport.abort()

    def is_flushed(self) -> bool:
        return self._transport.is_closing() or not self._transport.get_write_buffer_size()

    # The parser's callbacks.

    def on_message_begin(self) -> None:
        self._answer_what_came_before()
        self._url, self._environ, self._body_size = b"", self._constant.copy(), 0
        # A client that does not wait for its answer gets that one, and is asked to connect again.
        self._finished = self._finished or self._awaits_app
        if not self._finished:
            self._environ[BEGAN] = began = time.monotonic()
            self.busy, self.deadline = True, began + REQUEST_SECONDS

    def on_url(self, url: bytes) -> None:
        self._url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self._in_head:
            return  # A trailer, which nothing reads.
        self._environ[_key_of(name)] = value.decode("latin-1")

    def on_headers_complete(self) -> None:
        self._in_head, self._head_size = False, 0
        if int(self._environ.get("CONTENT_LENGTH", 0)) > _MAX_SKIPPED:
            self._refuse(*_TOO_LARGE)
        elif self._environ.get("HTTP_EXPECT", "").lower() == "100-continue" and not self._finished:
            self._transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")

    def on_body(self, chunk: bytes) -> None:
        if self._finished:
            return
        self._head_size = 0
        self._body_size += len(chunk)
        if self._body_size > _MAX_SKIPPED:
            self._refuse(*_TOO_LARGE)
        elif CUT not in self._environ:
            self._listener.buffered += self._body.write(chunk)
            if self._body_size > MAX_BODY:
                self._keep_only(_START_OF_A_BODY, _TOO_LARGE)
            elif self._body_size > _SMALL_BODY and self._listener.buffered > _MAX_BUFFERED:
                self._keep_only(_SMALL_BODY, _CROWDED)

    def _keep_only(self, size: int, why: Refusal) -> None:
        start = self._take_body()[:size]
        self._listener.buffered += self._body.write(start)
        self._environ[CUT] = why

    def on_message_complete(self) -> None:
        if self._finished:
            return
        environ = self._environ
        path, _, environ["QUERY_STRING"] = self._url.decode("latin-1").partition("?")
        environ["PATH_INFO"] = unquote(path, "latin-1")
        environ["REQUEST_METHOD"] = self._parser.get_method().decode()
        body = environ[BODY] = self._take_body()
        environ["wsgi.input"], environ[DRAINING] = BytesIO(body), self._listener.draining
        self._listener.buffered += len(body)
        self._in_head, self._head_size, self._keep_alive = True, 0, self._parser.should_keep_alive()
        self._awaits_app, self.deadline = True, math.inf
        self._listener.ready.append(self)
        if len(self._listener.connections) == 1:
            self._listener.answer_ready()
        elif len(self._listener.ready) == 1:
            asyncio.get_running_loop().call_soon(self._listener.answer_ready)

    def call_app(self) -> Callable[[], None]:
        """Gives what sends the answer, or has it sent once that is made."""
        environ, self._environ = self._environ, {}
        head, held = list[str](), len(environ[BODY])

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            head[:] = [f"HTTP/1.1 {status}", *map(": ".join, headers)]

        def answer_later(done: asyncio.Future[Iterable[bytes]]) -> None:
            self._answer(head, None if done.exception() else done.result(), held)

        try:
            chunks = self._listener.app(environ, start_response)
        except Exception as error:
            # Without its text, which may quote the object.
            logging.getLogger(__name__).error("%s while answering a request", type(error).__name__)
            return partial(self._answer, head, None, held)
        if isinstance(chunks, Future):
            return partial(asyncio.wrap_future(chunks).add_done_callback, answer_later)
        return partial(self._answer, head, chunks, held)

    def _answer(self, head: list[str], chunks: Iterable[bytes] | None, held: int) -> None:
        """There are no chunks if the app has failed."""
        self._listener.buffered -= held
        self._awaits_app = False
        if chunks is None:
            self._transport.abort()
        if chunks is None or self._transport.is_closing():
            return
        body = b"".join(chunks)
        if close := getattr(chunks, "close", None):
            close()
        # While draining, this moves each client to another replica between two of its requests.
        keep_alive = self._keep_alive and not (self._finished or self._listener.draining)
        self._send(head, body, keep_alive)
        self.deadline = time.monotonic() + _IDLE_SECONDS
        if not keep_alive:
            self._transport.close()

    def _take_body(self) -> bytes:
        body, self._body = self._body.getvalue(), BytesIO()
        self._listener.buffered -= len(body)
        return body

    def _send(self, head: list[str], body: bytes, keep_alive: bool) -> None:
        if not keep_alive:
            head.append("Connection: close")
        self._transport.write("\r\n".join(head).encode("latin-1") + b"\r\n\r\n" + body)
        self.busy, self._finished = False, not keep_alive

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._answer_what_came_before()
        if self._finished or self._awaits_app:
            self._finished = True
            return
        self._take_body()
        body = reason.encode() + b"\n"
        head = [
            f"HTTP/1.1 {status.value} {status.phrase}",
            "Content-Type: text/plain",
            f"Content-Length: {len(body)}",
        ]
        self._send(head, body, keep_alive=False)
        self.deadline = time.monotonic() + _LINGER_SECONDS
