"""What a dry run of a CREATE is told of its start."""

from webhook.catalog import RULES
from webhook.engine.steps import Result
from webhook.faults.fault import Gate
from webhook.faults.findings import Severity
from webhook.faults.rules import Check, Stops
from webhook.fields import annotations_of, brief
from webhook.when.dry_run.answer import answer
from webhook.when.dry_run.free_room import FreeRoom
from webhook.when.dry_run.reply import ASK, unknown
from webhook.why.wording import pods

_BEFORE_A_START = (Gate.QUEUE, Gate.ADMISSION, Gate.PLACEMENT)


def warning_of_its_start(result: Result, room: FreeRoom | None) -> str:
    """Empty if there is nothing to say. `result` is `validate`'s, and `room` is None unless it is fresh."""
    is_asked = ASK in annotations_of(result.object)
    if result.subject is None:
        return str(unknown("muster leaves it alone, or is off in its namespace")) if is_asked else ""
    for finding in result.findings:
        check = RULES.get(finding.rule)
        if check is None and finding.severity is Severity.DENY:
            return (
                str(unknown(f"[{finding.rule}] {finding.message}"[:600], Gate.ADMISSION)) if is_asked else ""
            )
        is_grave = finding.severity is Severity.DENY or finding.would_deny
        if isinstance(check, Check) and (
            is_grave or check.gate in _BEFORE_A_START or check.stops is not Stops.IF_NEVER
        ):
            return str(unknown(f"[{check.id}] {finding.message}"[:600], check.gate)) if is_asked else ""
    if result.failures:
        return str(unknown("one of muster's rules failed on it")) if is_asked else ""
    if room is None:
        return str(unknown("muster has no fresh figures; its watcher may be off")) if is_asked else ""
    reply, waits, role = answer(result.subject, room, is_asked)
    if is_asked:
        return str(reply)
    size = f". It would start now with {pods(reply.largest)}{role and f' of {brief(role)}'}"
    return f"muster [would-wait] {reply.passage.message}{size if reply.largest else ''}" if waits else ""
