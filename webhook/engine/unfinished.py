"""The answer for an object whose review was not finished: it is past a limit, or muster fell short."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import msgspec

from webhook import annotations
from webhook.catalog import KNOWN, is_a_queues_user, kind_for
from webhook.config import Mode, Settings
from webhook.editor import Editor, json_patch
from webhook.engine.modes import overall_mode
from webhook.engine.steps import Request, Result, review, validate
from webhook.faults.findings import WARN_MODE, Finding, Severity
from webhook.fields import Object, annotations_of, as_text, get, labels_of, namespace_of
from webhook.house.scope import is_a_controller
from webhook.kinds.context import Context
from webhook.pacing import Stage
from webhook.rules import annotating
from webhook.view import View

# These name findings. They are no rules, so no setting or annotation turns them off.
TOO_LARGE, UNFINISHED = "too-large", "unfinished"
# In bytes. To suspend a job, or to scale it, may add a field or a digit.
_SMALL_EDIT = 256
# A larger spec may be late each time that it is sent, on a slow processor or with a short timeout.
_SMALL_SPEC = 32 * 1024
_RECORDS = (annotations.REPAIRS, annotations.MOVED)
_FIGURES = annotations.OUTPUTS - {*_RECORDS, annotations.WIRED}
_REPAIRS_AT_RISK = (
    "this update may undo earlier repairs, and so drop a device. Run `muster fix` on the file, "
    "and apply it again"
)
_WIRING_AT_RISK = "this update may undo or outdate what its gang scheduler was told. Apply it again"

# It goes before the denial, which names the fault: another webhook may write that one each time.
SEND_AGAIN = Finding(
    UNFINISHED,
    Severity.DENY,
    ("spec",),
    "muster may have had no time to repair this. Send it again, and if that fails too, correct what follows",
)


class Shortage(StrEnum):
    """What muster ran out of, through no fault of the object."""

    TIME = "time"
    ROOM = "room"


class Obstacle(NamedTuple):
    """What kept a review from being finished."""

    reason: str
    # None if the object is past a limit.
    shortage: Shortage | None = None


def pass_over(
    request: Request, so_far: Result, obstacle: Obstacle, settings: Settings, view: View, fail_closed: bool
) -> Result:
    """`so_far` holds the stages that were finished. `fail_closed` has a shortage refuse, as a limit does."""
    obj, stored = request.object, request.old_object
    is_same = stored is not None and stored.get("spec") == obj.get("spec")
    if get(obj, ("metadata", "deletionTimestamp")) is not None:
        return so_far
    if stored and is_same and (not obstacle.shortage or _marks(stored) == _marks(obj)):
        return so_far
    mode = overall_mode(Context(KNOWN, settings, view, namespace_of(obj) or request.namespace))
    if mode is Mode.OFF:
        return replace(so_far, findings=_at_risk(request, so_far.stopped_at))
    if obstacle.shortage and so_far.stopped_at and (is_same or not fail_closed):
        message = f"muster ran out of {obstacle.shortage}, so it skipped {so_far.stopped_at.value}"
        finding = Finding(UNFINISHED, Severity.WARN, ("spec",), f"{message}. Run `muster check` on the file")
    else:
        finding = _refusal(request, obstacle, mode, settings)
    if finding.severity is Severity.DENY:
        return Result(obj, [], [finding])
    if so_far.stopped_at is not Stage.CHECKS:
        so_far = _with_true_annotations(request, so_far, settings)
    # They go first, since warnings past a certain length are dropped.
    return replace(so_far, findings=[finding, *_at_risk(request, so_far.stopped_at), *so_far.findings])


def may_pass_once_repaired(request: Request, settings: Settings, view: View) -> bool:
    """Of an object that /validate denies, and that /mutate may have skipped. It never sees a resize."""
    if request.is_resize:
        return False
    reviewed = review(request, settings, view)
    if reviewed.stopped_at is Stage.GANG:
        return True
    if not (reviewed.patch and reviewed.allowed):
        return False
    return validate(request._replace(object=reviewed.object), settings, view).allowed


def _marks(obj: Object) -> tuple[Object, Object]:
    return labels_of(obj), annotations_of(obj)


def _refusal(request: Request, obstacle: Obstacle, mode: Mode, settings: Settings) -> Finding:
    """A denial, with the exceptions that every check makes."""
    cure = "Send it again" if obstacle.shortage else "Split it into smaller workloads"
    finding = Finding(TOO_LARGE, Severity.DENY, ("spec",), f"{obstacle.reason}. {cure}")
    namespace = namespace_of(request.object) or request.namespace
    if request.is_controlled and (
        not settings.house_rules or is_a_controller(request.user, namespace, settings)
    ):
        return finding.as_warning("a controller made this object")
    stored, is_from_a_queue = request.old_object, is_a_queues_user(request.user, settings)
    if stored and (is_from_a_queue or _is_as_large(stored, request.object, bool(obstacle.shortage))):
        return finding.as_warning("the stored object is as large")
    return finding.as_warning(WARN_MODE) if mode is Mode.WARN else finding


def _is_as_large(stored: Object, obj: Object, may_retry: bool) -> bool:
    """An edit that goes unchecked also goes unrepaired, so a small object is better sent again."""
    size = _size(stored)
    return _size(obj) <= size + _SMALL_EDIT and not (may_retry and size < _SMALL_SPEC)


def _size(obj: Object) -> int:
    return len(msgspec.json.encode(obj.get("spec")))


def _at_risk(request: Request, stopped_at: Stage | None) -> list[Finding]:
    """Where only the start of a body was read, the object's own records stand for the stored ones."""
    had = annotations_of(request.old_object or ({} if "spec" in request.object else request.object))
    messages = []
    if annotations.REPAIRS in had and stopped_at is Stage.REPAIRS:
        messages.append(_REPAIRS_AT_RISK)
    if annotations.WIRED in had and stopped_at is not Stage.CHECKS:
        messages.append(_WIRING_AT_RISK)
    return [Finding(UNFINISHED, Severity.WARN, ("spec",), message) for message in messages]


def _with_true_annotations(request: Request, so_far: Result, settings: Settings) -> Result:
    """Without figures that may be of an earlier spec, and with the records that the next apply needs."""
    obj, stored = request.object, request.old_object or {}
    kind, wanted = kind_for(obj, settings), dict[str, str | None]()
    # To change the annotations of such a kind restarts its pods, as a new spec is likely to anyway.
    if kind and not (kind.keeps_figures and stored.get("spec") == obj.get("spec")):
        wanted |= dict.fromkeys(_FIGURES)
    # `kubectl replace` leaves them behind, and without them a stored template is not repaired again.
    if "spec" in obj and annotations.REPAIRS not in annotations_of(so_far.object):
        wanted |= {key: as_text(annotations_of(stored).get(key)) or None for key in _RECORDS}
    editor = Editor(so_far.object)
    annotating.write(editor, wanted)
    return replace(so_far, object=editor.object, patch=json_patch(obj, editor.object))
