"""The answer for an object that is past a limit, and so has not been reviewed."""

import msgspec

from webhook.engine import Request, Result
from webhook.fields import Object, get, namespace_of
from webhook.findings import WARN_MODE, Finding, Severity
from webhook.kinds._context import Context
from webhook.rules.modes import overall_mode
from webhook.settings import Mode, Settings
from webhook.view import View

# It names the finding. It is no rule, so no setting or annotation turns it off.
TOO_LARGE = "too-large"
# In bytes. To suspend a job, or to scale it, may add a field or a digit.
_SMALL_EDIT = 256
# A larger spec may be late each time that it is sent, on a slow processor or with a short timeout.
_SMALL_SPEC = 32 * 1024


def pass_over(request: Request, reason: str, settings: Settings, view: View, may_retry: bool) -> Result:
    """A denial, with the exceptions that every check makes. `may_retry` says that the obstacle will pass."""
    obj, stored = request.object, request.old_object
    mode = overall_mode(Context(settings, view, namespace_of(obj) or request.namespace))
    is_same = stored is not None and stored.get("spec") == obj.get("spec")
    if mode is Mode.OFF or is_same or get(obj, ("metadata", "deletionTimestamp")) is not None:
        return Result(obj)
    finding = Finding(TOO_LARGE, Severity.DENY, ("spec",), reason)
    if request.is_controlled:
        finding = finding.as_warning("a controller made this object")
    elif stored and (request.is_from_kueue or _is_as_large(stored, obj, may_retry)):
        finding = finding.as_warning("the stored object is as large")
    elif mode is Mode.WARN:
        finding = finding.as_warning(WARN_MODE)
    return Result(obj, [], [finding])


def _is_as_large(stored: Object, obj: Object, may_retry: bool) -> bool:
    """An edit that goes unchecked also goes unrepaired, so a small object is better sent again."""
    size = _size(stored)
    return _size(obj) <= size + _SMALL_EDIT and not (may_retry and size < _SMALL_SPEC)


def _size(obj: Object) -> int:
    return len(msgspec.json.encode(obj.get("spec")))
