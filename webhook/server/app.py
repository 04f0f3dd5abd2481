"""The routes."""

import logging
import re
import time
from collections.abc import Callable, Collection, Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import ClientDisconnected, HTTPException
from werkzeug.wsgi import get_input_stream

from webhook.catalog import kinds_known
from webhook.config import Settings
from webhook.server.budget import DEFAULT_TIMEOUT
from webhook.server.connection import BEGAN, BODY, CLIENT_NAME, CUT, DRAINING
from webhook.server.lanes import Lanes
from webhook.server.reviewer import PLAIN_TEXT, Reply, Reviewer, Sent, in_plain_text
from webhook.server.signals import Signals
from webhook.settings import DEFAULTS
from webhook.view import EMPTY, View
from webhook.when.dry_run.free_room import FreeRoom

log = logging.getLogger(__name__)

_REVIEW_PATHS = ("/mutate", "/validate")
_SECRET_PATHS = ("/mutate/", "/validate/")
# An API server says how long it will wait, rounded up to seconds.
_TIMEOUT = re.compile(r"\btimeout=(\d{1,2})s")
# The rest is for a last turn, and for the answer to be made and to travel.
_SHARE_OF_THE_TIMEOUT = 0.7
_NO_CERTIFICATE = in_plain_text(HTTPStatus.FORBIDDEN, "a review needs the API server's client certificate")
# An API server sends the review again, each second until its timeout. By then we have read its path.
_UNKNOWN_PATH = in_plain_text(HTTPStatus.TOO_MANY_REQUESTS, "that is not the path in muster's configuration")


class _Reviews:
    """Stands before Flask's dispatch, which is slow beside a review. Only a caller's own hooks need it."""

    def __init__(
        self,
        app: Flask,
        reviewer_for: Callable[[WSGIEnvironment], Reviewer | Reply],
        record: Signals,
        has_secret_paths: bool,
    ) -> None:
        self._app, self._dispatch, self._lanes = app, app.wsgi_app, Lanes()
        self._reviewer_for, self._record = reviewer_for, record
        self._prefixes = _SECRET_PATHS if has_secret_paths else ()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        """Our own server, which alone gives a BODY, also takes a Future of the chunks."""
        path, app = environ.get("PATH_INFO", ""), self._app
        is_ours = path in _REVIEW_PATHS or path.startswith(self._prefixes)
        is_review = is_ours and environ["REQUEST_METHOD"] == "POST"
        if not is_review or app.before_request_funcs.get(None) or app.after_request_funcs.get(None):
            return self._dispatch(environ, start_response)
        if BODY not in environ:
            return _chunks(self.reply(environ), start_response)
        reviewer = self._reviewer_for(environ)
        if isinstance(reviewer, Reply):
            return _chunks(reviewer, start_response)
        sent = _sent(environ, environ[BODY])
        return self._lanes.run(
            len(sent.body),
            lambda: _chunks(reviewer.reply(sent), start_response),
            lambda: _chunks(reviewer.reply(sent, *_time_allowed(environ)), start_response),
        )

    def reply(self, environ: WSGIEnvironment) -> Reply:
        """In the caller's thread."""
        reviewer = self._reviewer_for(environ)
        if isinstance(reviewer, Reply):
            return reviewer
        try:
            sent = _sent(environ, get_input_stream(environ).read())
        except ClientDisconnected as error:
            self._record.bad_requests.inc()
            return in_plain_text(HTTPStatus.BAD_REQUEST, str(error))
        return reviewer.reply(sent, *_time_allowed(environ))


def _sent(environ: WSGIEnvironment, body: bytes) -> Sent:
    """Without the secret part of the path, which must reach no log and no metric."""
    return Sent("/" + environ["PATH_INFO"].split("/")[1], body, time.monotonic(), environ.get(CUT))


def _time_allowed(environ: WSGIEnvironment) -> tuple[float, int]:
    """A deadline, and the timeout that it is a share of."""
    stated = _TIMEOUT.search(environ.get("QUERY_STRING", ""))
    began: float = environ.get(BEGAN) or time.monotonic()
    timeout = int(stated[1]) if stated else DEFAULT_TIMEOUT
    return began + timeout * _SHARE_OF_THE_TIMEOUT, timeout


def _chunks(reply: Reply, start_response: StartResponse) -> Iterable[bytes]:
    start_response(reply.status, _headers(reply))
    return [reply.body]


def _headers(reply: Reply) -> list[tuple[str, str]]:
    headers = [("Content-Type", reply.content_type), ("Content-Length", str(len(reply.body)))]
    return [*headers, ("Retry-After", "1")] if reply is _UNKNOWN_PATH else headers


def create_app(
    settings: Settings = DEFAULTS,
    view: Callable[[], View] = lambda: EMPTY,
    not_ready: Callable[[], str | None] = lambda: None,
    signals: Signals | None = None,
    client_names: Collection[str] | None = None,
    is_current_path: Callable[[str], bool] | None = None,
    fail_closed: bool = False,
    room: Callable[[], FreeRoom | None] = lambda: None,
) -> Flask:
    """`not_ready` gives the reason, if any. `fail_closed` refuses what there is no time or room to review.

    A review needs a certificate for one of any `client_names`. Without those, only a caller on a path that
    passes any `is_current_path` has the cluster in view. `room` gives the watcher's summary, if it is fresh.
    """
    app = Flask(__name__, static_folder=None)
    record = signals or Signals(kind.kind for kind in kinds_known(settings))
    informed = Reviewer(settings, view, record, fail_closed=fail_closed, room=room)
    uninformed = Reviewer(settings, lambda: EMPTY, record, fail_closed=fail_closed)

    def reviewer_for(environ: WSGIEnvironment) -> Reviewer | Reply:
        if client_names is not None:
            return informed if environ.get(CLIENT_NAME) in client_names else _NO_CERTIFICATE
        if is_current_path is None or is_current_path(environ["PATH_INFO"]):
            return informed
        # An API server always states its timeout. It would act on an answer that knew no namespace's mode.
        return _UNKNOWN_PATH if _TIMEOUT.search(environ.get("QUERY_STRING", "")) else uninformed

    reviews = _Reviews(app, reviewer_for, record, is_current_path is not None)
    app.wsgi_app = reviews  # type: ignore[method-assign]

    @app.post("/mutate", endpoint="mutate")
    @app.post("/validate", endpoint="validate")
    def review(**_secret: str) -> Response:
        reply = reviews.reply(request.environ)
        return Response(reply.body, reply.status, _headers(reply))

    if is_current_path:
        for prefix in _SECRET_PATHS:
            app.add_url_rule(f"{prefix}<secret>", prefix.strip("/"), review, methods=["POST"])

    @app.get("/healthz")
    def healthz() -> Response:
        return _text("ok")

    @app.get("/readyz")
    def readyz() -> Response:
        reason = "shutting down" if request.environ.get(DRAINING) else not_ready()
        return _text(reason, 503) if reason else _text("ok")

    @app.get("/metrics")
    def metrics() -> Response:
        return Response(record.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        return _text(f"{error.name}: {error.description}", error.code or 500)

    return app


def _text(message: str, status: int = 200) -> Response:
    return Response(message + "\n", status, content_type=PLAIN_TEXT)
