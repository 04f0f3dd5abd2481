"""From the body of a request to its answer, whatever goes wrong."""

import logging
import time
import traceback
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Final, NamedTuple, TypeVar

from webhook import engine
from webhook.config import Settings
from webhook.engine import Result
from webhook.engine.dry_run import warning_of_its_start
from webhook.engine.unfinished import SEND_AGAIN, Obstacle, Shortage, may_pass_once_repaired, pass_over
from webhook.pacing import OutOfRoom, OutOfTime, Stage
from webhook.server import admission, budget, decoding, shape_limits
from webhook.server.connection import Refusal
from webhook.server.lanes import MEDIUM_BODY
from webhook.server.signals import Signals
from webhook.view import View
from webhook.when.dry_run.free_room import FreeRoom

log = logging.getLogger("webhook.server.app")

Outcome = TypeVar("Outcome")

PLAIN_TEXT: Final = "text/plain; charset=utf-8"

_LATE: Final = Obstacle("the time that the API server allows ran out", Shortage.TIME)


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


def in_plain_text(status: HTTPStatus, text: str) -> Reply:
    return Reply(f"{status.value} {status.phrase.upper()}", PLAIN_TEXT, f"{text}\n".encode())


class Reviewer:
    def __init__(
        self,
        settings: Settings,
        view: Callable[[], View],
        record: Signals,
        *,
        fail_closed: bool = False,
        room: Callable[[], FreeRoom | None] | None = None,
    ) -> None:
        """`fail_closed` is the failure policy Fail: what muster has no time or room for is refused."""
        self._settings, self._view, self._record, self._fail_closed = settings, view, record, fail_closed
        self._room = room

    def reply(
        self, sent: Sent, deadline: float | None = None, timeout: int = budget.DEFAULT_TIMEOUT
    ) -> Reply:
        """Without a deadline, it is for the caller to keep the time."""
        try:
            read = _read(sent) if deadline is None else _read_in_time(sent, deadline)
            if read is None:
                sent = sent._replace(cut=Refusal(HTTPStatus.SERVICE_UNAVAILABLE, _LATE.reason))
                read = admission.parse_start(sent.body), _LATE
            review, obstacle = read
        except admission.BadReview as mistake:
            self._record.bad_requests.inc()
            return in_plain_text(*(sent.cut or (HTTPStatus.BAD_REQUEST, str(mistake))))
        try:
            result = Result({})
            if review.request is not None:
                result, obstacle = self._decide(sent, review.request, obstacle, deadline, timeout)
            shortage = obstacle.shortage if obstacle else None
            findings = result.findings
            may_retry = self._fail_closed if shortage else bool(findings) and findings[0] is SEND_AGAIN
            of_its_start = ""
            if review.dry_run and sent.path == "/validate" and review.operation == "CREATE" and not obstacle:
                of_its_start = self._of_its_start(sent, review.uid, result, deadline, timeout)
            body = admission.answer(review.uid, result, may_retry, of_its_start)
            # Up to here a review may be stopped and start afresh, so nothing has been logged or counted.
            if shortage:
                log.warning("review %.64s at %s ran out of %s", review.uid, sent.path, shortage)
                self._record.unfinished.labels(sent.path[1:], shortage).inc()
            for failure in result.failures:
                _log_error(failure.error, review.uid, f"rule {failure.rule} of ")
                self._record.rule_errors.labels(failure.rule).inc()
            outcome = "denied" if not result.allowed else "patched" if result.patch else "allowed"
        except Exception as error:
            # Our bug must not be the user's outage.
            _log_error(error, review.uid)
            body, findings, outcome = admission.admit_after_error(review.uid, error), [], "error"
        self._record.reviewed(sent.path[1:], review, outcome, findings, time.monotonic() - sent.arrived)
        return Reply("200 OK", "application/json", body)

    def _decide(
        self,
        sent: Sent,
        request: engine.Request,
        obstacle: Obstacle | None,
        deadline: float | None,
        timeout: int,
    ) -> tuple[Result, Obstacle | None]:
        is_mutating, view = sent.path == "/mutate", self._view()
        decide, result = engine.review if is_mutating else engine.validate, None
        if obstacle is None:
            work = partial(decide, request, self._settings, view)
            result, obstacle = _within_budget(sent, work, deadline, timeout)
        if result is None:
            result = Result(request.object, stopped_at=Stage.REPAIRS if is_mutating else Stage.CHECKS)
        elif result.stopped_at:
            obstacle = _LATE
        if obstacle is not None:
            return pass_over(request, result, obstacle, self._settings, view, self._fail_closed), obstacle
        if not (is_mutating or result.allowed):
            # With a budget of its own, so that running out cannot admit what is known to be faulty.
            second_look = partial(may_pass_once_repaired, request, self._settings, view)
            may_pass, hindrance = _within_budget(sent, second_look, deadline, timeout)
            if may_pass or hindrance is _LATE:
                result.findings.insert(0, SEND_AGAIN)
        return result, None

    def _of_its_start(
        self, sent: Sent, uid: str, result: Result, deadline: float | None, timeout: int
    ) -> str:
        """With a budget of its own, so that neither its slowness nor its failure changes the review."""
        try:
            work = partial(warning_of_its_start, result, self._room() if self._room else None)
            return _within_budget(sent, work, deadline, timeout)[0] or ""
        except Exception as error:
            _log_error(error, uid, "would-wait of ")
            self._record.rule_errors.labels("would-wait").inc()
            return ""


def _within_budget(
    sent: Sent, work: Callable[[], Outcome], deadline: float | None, timeout: int
) -> tuple[Outcome | None, Obstacle | None]:
    if deadline is None:
        return work(), None
    try:
        return budget.within_budget(len(sent.body), work, deadline, timeout), None
    except budget.Abandoned:
        return None, Obstacle(f"it takes over {budget.SECONDS:g} s to check")
    except OutOfRoom:
        reason = f"what its parts share takes over {budget.MEBIBYTES} MiB, with a copy for each"
        return None, Obstacle(reason)
    except OutOfTime:
        return None, _LATE


def _read_in_time(sent: Sent, deadline: float) -> tuple[admission.Review, Obstacle | None] | None:
    """Large bodies wait for one another, and to decode a few in a row would outlast the API server."""
    if sent.cut or len(sent.body) <= MEDIUM_BODY:
        return _read(sent)
    try:
        # It takes no turns, since only a decoded UPDATE can be spared for leaving its spec alone.
        return budget.before(deadline, partial(_read, sent))
    except budget.Abandoned:
        return None


def _read(sent: Sent) -> tuple[admission.Review, Obstacle | None]:
    """An API server takes an HTTP error for our failure, and may then admit the object unchecked."""
    if sent.cut:
        shortage = Shortage.ROOM if sent.cut.status is HTTPStatus.SERVICE_UNAVAILABLE else None
        return admission.parse_start(sent.body), Obstacle(sent.cut.reason, shortage)
    try:
        review = admission.parse(sent.body)
    except decoding.OverALimit as error:
        try:
            return admission.parse_start(sent.body), Obstacle(str(error))
        except admission.BadReview:
            raise admission.BadReview(str(error)) from None
    request = review.request
    if request is None or len(sent.body) <= shape_limits.SHORTEST_BODY:
        return review, None
    excess = shape_limits.excess(request.object) or shape_limits.excess(request.old_object or {})
    return review, Obstacle(excess) if excess else None


def _log_error(error: Exception, uid: str, part: str = "") -> None:
    """Without the exception's own text, which may quote the object."""
    frames = "".join(traceback.format_tb(error.__traceback__, limit=-8))
    log.error("%s in %sreview %.64s, at\n%s", type(error).__name__, part, uid, frames)
