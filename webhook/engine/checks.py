"""Running the checks that are on and can be made, each safe from the failure of any other."""

from collections.abc import Sequence
from typing import Final

from webhook.capacity.subject import Subject
from webhook.catalog import CHECKS
from webhook.engine.modes import Modes
from webhook.engine.severity import Judge
from webhook.faults.fault import Fault
from webhook.faults.findings import Finding, RuleFailure
from webhook.faults.rules import Check
from webhook.pacing import count_work

# To count the work on fewer would cost as much as most checks do.
_USUAL_POD_SETS: Final = 8


def run_checks(
    subject: Subject, modes: Modes, judge: Judge, is_last_word: bool, checks: Sequence[Check] | None = None
) -> tuple[list[Finding], list[RuleFailure]]:
    """`is_last_word` is false while other webhooks may change the object, and we will be asked again."""
    found: list[tuple[Fault, Finding]] = []
    failures, size = [], len(subject.workload.pod_sets)
    for check in CHECKS if checks is None else checks:
        if size > _USUAL_POD_SETS:
            count_work(size)
        if check.id in modes.off:
            continue
        if check.awaits_others and not (is_last_word and check.knows_enough(subject.context.view)):
            continue
        try:
            if check.when(subject) and (faults := check.faults_in(subject)):
                found += [(fault, judge.finding(check, modes[check.id], fault)) for fault in faults]
        except Exception as error:
            failures.append(RuleFailure(check.id, error))
    return in_order(found) if found else [], failures


def in_order(found: list[tuple[Fault, Finding]]) -> list[Finding]:
    ordered = sorted(found, key=lambda pair: (not pair[0].position, pair[0].position))
    return [finding for _, finding in ordered]
