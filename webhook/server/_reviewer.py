"""From the body of a request to its answer, whatever goes wrong."""

import logging
import time
import traceback
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Final, NamedTuple

from webhook import engine
from webhook._passing_over import pass_over
from webhook.engine import Result
from webhook.server import _widths, admission, budget
from webhook.server._lanes import MEDIUM_BODY
from webhook.server.connection import Refusal
from webhook.server.signals import Signals
from webhook.settings import Settings
from webhook.view import View

log = logging.getLogger("webhook.server.app")

PLAIN_TEXT: Final = "text/plain; charset=utf-8"

_SPLIT: Final = "Split it into smaller workloads"
_TRY_AGAIN: Final = "Send it again"
_LATE: Final = "the time that the API server allows ran out"


class Reply(NamedTuple):
    status: str
    content_type: str
    body: bytes


class Sent(NamedTuple):
    """A request for a review."""

    path: str
    body: bytes
    # On the monotonic clock.
    arrived: float
    # Why only the start of the body was kept, if so.
    cut: Refusal | None = None


class _Obstacle(NamedTuple):
    """What kept an object from being reviewed."""

    reason: str
    will_pass: bool = False


def in_plain_text(status: HTTPStatus, text: str) -> Reply:
    return Reply(f"{status.value} {status.phrase.upper()}", PLAIN_TEXT, f"{text}\n".encode())


class Reviewer:
    def __init__(self, settings: Settings, view: Callable[[], View], record: Signals) -> None:
        self._settings, self._view, self._record = settings, view, record

    def reply(self, sent: Sent, deadline: float | None = None) -> Reply:
        """Without a deadline, it is for the caller to keep the time."""
        try:
            read = _read(sent) if deadline is None else _read_in_time(sent, deadline)
            if read is None:
                sent = sent._replace(cut=Refusal(HTTPStatus.SERVICE_UNAVAILABLE, _LATE))
                read = _read(sent)
            review, obstacle = read
        except admission.BadReview as mistake:
            self._record.bad_requests.inc()
            return in_plain_text(*(sent.cut or (HTTPStatus.BAD_REQUEST, str(mistake))))
        try:
            result = Result({})
            if review.request is not None and obstacle is None:
                result, obstacle = self._decide(sent, review.request, deadline)
            if review.request is not None and obstacle is not None:
                result = pass_over(
                    review.request, obstacle.reason, self._settings, self._view(), obstacle.will_pass
                )
            for failure in result.failures:
                _log_error(failure.error, review.uid, f"rule {failure.rule} of ")
                self._record.rule_errors.labels(failure.rule).inc()
            body = admission.answer(review.uid, result, may_retry=obstacle is not None and obstacle.will_pass)
            findings = result.findings
            outcome = "denied" if not result.allowed else "patched" if result.patch else "allowed"
        except Exception as error:
            # Our bug must not be the user's outage.
            _log_error(error, review.uid)
            body, findings, outcome = admission.admit_after_error(review.uid, error), [], "error"
        self._record.reviewed(sent.path[1:], review, outcome, findings, time.monotonic() - sent.arrived)
        return Reply("200 OK", "application/json", body)

    def _decide(
        self, sent: Sent, request: engine.Request, deadline: float | None
    ) -> tuple[Result, _Obstacle | None]:
        decide = engine.review if sent.path == "/mutate" else engine.validate
        if deadline is None:
            return decide(request, self._settings, self._view()), None
        work = partial(decide, request, self._settings, self._view())
        try:
            return budget.within_budget(len(sent.body), work, deadline), None
        except budget.ReviewTooSlow:
            return Result({}), _Obstacle(f"it takes over {budget.SECONDS:g} s to check. {_SPLIT}")
        except budget.ReviewTooLarge:
            reason = f"what its parts share takes over {budget.MEBIBYTES} MiB, with a copy for each"
            return Result({}), _Obstacle(f"{reason}. {_SPLIT}")
        except budget.ReviewTooLate:
            return Result({}), _Obstacle(f"{_LATE}. {_TRY_AGAIN}", True)


def _read_in_time(sent: Sent, deadline: float) -> tuple[admission.Review, _Obstacle | None] | None:
    """Large bodies wait for one another, and to decode a few in a row would outlast the API server."""
    if sent.cut or len(sent.body) <= MEDIUM_BODY:
        return _read(sent)
    try:
        # It takes no turns, since only a decoded UPDATE can be spared for leaving its spec alone.
        return budget.before(deadline, partial(_read, sent))
    except budget.ReviewTooLate:
        return None


def _read(sent: Sent) -> tuple[admission.Review, _Obstacle | None]:
    """An API server takes an HTTP error for our failure, and may then admit the object unchecked."""
    if sent.cut:
        will_pass = sent.cut.status is HTTPStatus.SERVICE_UNAVAILABLE
        obstacle = _Obstacle(f"{sent.cut.reason}. {_TRY_AGAIN if will_pass else _SPLIT}", will_pass)
        return admission.parse_start(sent.body), obstacle
    try:
        review = admission.parse(sent.body)
    except admission.PastALimit as error:
        try:
            return admission.parse_start(sent.body), _Obstacle(f"{error}. {_SPLIT}")
        except admission.BadReview:
            raise error from None
    request = review.request if len(sent.body) > _widths.SHORTEST_BODY else None
    if request and (excess := _widths.excess(request.object) or _widths.excess(request.old_object or {})):
        return review, _Obstacle(f"{excess}. {_SPLIT}")
    return review, None


def _log_error(error: Exception, uid: str, part: str = "") -> None:
    """Without the exception's own text, which may quote the object."""
    frames = "".join(traceback.format_tb(error.__traceback__, limit=-8))
    log.error("%s in %sreview %.64s, at\n%s", type(error).__name__, part, uid, frames)
