"""The operator's exceptions, which make a denial a warning for a time."""

from dataclasses import replace
from datetime import UTC, date, datetime

from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, name_of
from webhook.kinds.context import Context


def today() -> date:
    return datetime.now(UTC).date()


def excepted(findings: list[Finding], obj: Object, context: Context) -> list[Finding]:
    return [_excepted(each, name_of(obj), context) for each in findings]


def _excepted(finding: Finding, name: str, context: Context) -> Finding:
    if finding.severity is not Severity.DENY and not finding.would_deny:
        return finding
    granted = [
        each for each in context.settings.exceptions if each.covers(finding.rule, context.namespace, name)
    ]
    if not granted:
        return finding
    longest = max(granted, key=lambda each: each.until)
    if longest.until < today():
        return replace(finding, message=f"{finding.message} (its exception ended on {longest.until})")
    spared = finding.as_warning(f"an exception holds through {longest.until}, UTC: {longest.reason}")
    return replace(spared, would_deny=False, exception=longest)
