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

from webhook import kinds
from webhook.server._lanes import Lanes
from webhook.server._reviewer import PLAIN_TEXT, Reply, Reviewer, Sent, in_plain_text
from webhook.server.connection import BEGAN, BODY, CLIENT_NAME, CUT, DRAINING
from webhook.server.signals import Signals
from webhook.settings import DEFAULTS, Settings
from webhook.view import EMPTY, View

log = logging.getLogger(__name__)

_REVIEW_PATHS = ("/mutate", "/validate")
# An API server says how long it will wait, rounded up to seconds.
_TIMEOUT = re.compile(r"\btimeout=(\d{1,2})s")
_DEFAULT_TIMEOUT = 5
# The rest is for the answer to be made and to travel.
_SHARE_OF_THE_TIMEOUT = 0.7


class _Reviews:
    """Stands before Flask's dispatch, which is slow beside a review. Only a caller's own hooks need it."""

    def __init__(
        self, app: Flask, reviewer: Reviewer, record: Signals, client_names: Collection[str] | None
    ) -> None:
        self._app, self._dispatch, self._lanes = app, app.wsgi_app, Lanes()
        self._reviewer, self._record, self._client_names = reviewer, record, client_names

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        """Our own server, which alone gives a BODY, also takes a Future of the chunks."""
        path, app = environ.get("PATH_INFO", ""), self._app
        is_review = path in _REVIEW_PATHS and environ["REQUEST_METHOD"] == "POST"
        if not is_review or app.before_request_funcs.get(None) or app.after_request_funcs.get(None):
            return self._dispatch(environ, start_response)
        if BODY not in environ or not self._is_let_in(environ):
            return _chunks(self.reply(path, environ), start_response)
        sent = Sent(path, environ[BODY], time.monotonic(), environ.get(CUT))
        return self._lanes.run(
            len(sent.body),
            lambda: _chunks(self._reviewer.reply(sent), start_response),
            lambda: _chunks(self._reviewer.reply(sent, _deadline(environ)), start_response),
        )

    def reply(self, path: str, environ: WSGIEnvironment) -> Reply:
        """In the caller's thread."""
        if not self._is_let_in(environ):
            return in_plain_text(HTTPStatus.FORBIDDEN, "a review needs the API server's client certificate")
        try:
            sent = Sent(path, get_input_stream(environ).read(), time.monotonic(), environ.get(CUT))
        except ClientDisconnected as error:
            self._record.bad_requests.inc()
            return in_plain_text(HTTPStatus.BAD_REQUEST, str(error))
        return self._reviewer.reply(sent, _deadline(environ))

    def _is_let_in(self, environ: WSGIEnvironment) -> bool:
        return self._client_names is None or environ.get(CLIENT_NAME) in self._client_names


def _deadline(environ: WSGIEnvironment) -> float:
    stated = _TIMEOUT.search(environ.get("QUERY_STRING", ""))
    began: float = environ.get(BEGAN) or time.monotonic()
    return began + (int(stated[1]) if stated else _DEFAULT_TIMEOUT) * _SHARE_OF_THE_TIMEOUT


def _chunks(reply: Reply, start_response: StartResponse) -> Iterable[bytes]:
    status, content_type, body = reply
    start_response(status, [("Content-Type", content_type), ("Content-Length", str(len(body)))])
    return [body]


def create_app(
    settings: Settings = DEFAULTS,
    view: Callable[[], View] = lambda: EMPTY,
    not_ready: Callable[[], str | None] = lambda: None,
    signals: Signals | None = None,
    client_names: Collection[str] | None = None,
) -> Flask:
    """`not_ready` gives the reason, if any. A review needs a certificate for one of any `client_names`."""
    app = Flask(__name__, static_folder=None)
    record = signals or Signals(kind.kind for kind in kinds.known(settings))

    reviews = _Reviews(app, Reviewer(settings, view, record), record, client_names)
    app.wsgi_app = reviews  # type: ignore[method-assign]

    @app.post("/mutate", endpoint="mutate")
    @app.post("/validate", endpoint="validate")
    def review() -> Response:
        status, content_type, body = reviews.reply(request.path, request.environ)
        return Response(body, status, content_type=content_type)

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
