"""What the webhook's checks find in a stored workload, as causes."""

from webhook._checking import knows_enough
from webhook._diagnosis.causes import Cause
from webhook.fields import dotted
from webhook.findings import RuleFailure
from webhook.rules._registry import CHECKS
from webhook.rules.modes import Modes
from webhook.rules.subject import Subject


def faults_as_causes(subject: Subject) -> tuple[list[Cause], list[RuleFailure]]:
    """Whether a rule denies or warns makes no difference to whether the job starts."""
    off = Modes(subject.workload, subject.context).off
    causes, failures = [], []
    for check in CHECKS:
        if check.id in off or not knows_enough(subject.context.view, check):
            continue
        try:
            faults = check.all_faults_in(subject) if check.when(subject) else []
        except Exception as error:
            failures.append(RuleFailure(check.id, error))
            continue
        for fault in faults:
            details = (f"at {dotted(fault.path)}",) if fault.path else ()
            causes.append(
                Cause(check.id, check.gate, fault.outlook, fault.message, details, not fault.excuse)
            )
    return causes, failures
