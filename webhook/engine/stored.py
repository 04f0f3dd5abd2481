"""A stored workload, reviewed as if it were submitted now."""

from dataclasses import replace

from webhook.annotations import MOVED, REPAIRS
from webhook.catalog import RULES
from webhook.config import Mode, Settings
from webhook.engine.steps import Request, Result, review, validate
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, annotations_of
from webhook.updates.losses import LOST
from webhook.view import View


def review_stored(obj: Object, settings: Settings, view: View) -> Result:
    result = review(Request(_without_records(obj), offline=True), settings, view)
    result.findings += lost_on_record(obj, result.findings, settings, view)
    return result


def broken_house_rules(obj: Object, settings: Settings, view: View) -> Result:
    """The findings are those for which a stored workload, as it stands, would be denied now."""
    if not settings.house_rules:
        return Result(obj)
    only_those = {rule: Mode.OFF if rule in RULES else mode for rule, mode in settings.rules.items()}
    result = validate(Request(obj, offline=True), replace(settings, rules=only_those), view)
    return replace(result, findings=[each for each in result.findings if each.severity is Severity.DENY])


def _without_records(obj: Object) -> Object:
    """With them, last-applied would be passed over, and a repair that was later undone would not show."""
    kept = {key: value for key, value in annotations_of(obj).items() if key not in (REPAIRS, MOVED)}
    return obj | {"metadata": obj["metadata"] | {"annotations": kept}}


def lost_on_record(obj: Object, known: list[Finding], settings: Settings, view: View) -> list[Finding]:
    """Devices of which only our record still tells, as any update of the object would be told."""
    if MOVED not in annotations_of(obj):
        return []
    told = {(finding.rule, finding.pod_set) for finding in known}
    found = review(Request(obj, obj, offline=True), settings, view).findings
    lost = [each for each in found if each.fault == LOST and (each.rule, each.pod_set) not in told]
    return [replace(each, severity=Severity.REPAIR) for each in lost]
