"""A stored workload, reviewed as if it were submitted now."""

import re
from dataclasses import replace

from webhook.annotations import MOVED, REPAIRS
from webhook.catalog import CHECKS
from webhook.config import Mode, Settings
from webhook.engine.steps import Request, Result, review
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, annotations_of
from webhook.updates.losses import LOST
from webhook.view import EMPTY, View

# The repairs without which a value reaches no container. Each names the values in its finding.
_RESCUES = ("pod-level-resources", "misplaced-resources")
_A_DEVICE = re.compile(r"\bgpus?\b|\bclaims\b|(?<!kubernetes)\.\w+/\w")


def review_stored(obj: Object, settings: Settings, view: View) -> Result:
    result = review(Request(_without_records(obj), offline=True), settings, view)
    result.findings += _lost_on_record(obj, result.findings, settings, view)
    return result


def lost_devices(obj: Object, settings: Settings, view: View) -> str:
    """What its file asked for and its pods do not get, in words. Empty if nothing."""
    only_repairs = replace(
        settings,
        mode=Mode.ENFORCE,
        rules={
            **settings.rules,
            **dict.fromkeys(_RESCUES, Mode.ENFORCE),
            **{check.id: Mode.OFF for check in CHECKS},
        },
    )
    # With no namespaces in view, no label turns a repair into a warning.
    findings = review_stored(obj, only_repairs, replace(EMPTY, version=view.version)).findings
    lost = [
        each
        for each in findings
        if each.rule in _RESCUES and each.is_fault and _A_DEVICE.search(each.message)
    ]
    return (
        f"it does not get the devices that its file asked for. Correct that, and submit it again: {lost[0]}"
        if lost
        else ""
    )


def _without_records(obj: Object) -> Object:
    """With them, last-applied would be passed over, and a repair that was later undone would not show."""
    kept = {key: value for key, value in annotations_of(obj).items() if key not in (REPAIRS, MOVED)}
    return obj | {"metadata": obj["metadata"] | {"annotations": kept}}


def _lost_on_record(obj: Object, known: list[Finding], settings: Settings, view: View) -> list[Finding]:
    """Devices of which only our record still tells, as any update of the object would be told."""
    if MOVED not in annotations_of(obj):
        return []
    told = {(finding.rule, finding.pod_set) for finding in known}
    found = review(Request(obj, obj, offline=True), settings, view).findings
    lost = [each for each in found if each.fault == LOST and (each.rule, each.pod_set) not in told]
    return [replace(each, severity=Severity.REPAIR) for each in lost]
