"""What the webhook's checks find in a stored workload, as causes."""

from webhook.faults.findings import RuleFailure
from webhook.fields import dotted
from webhook.rules.modes import Modes
from webhook.rules.registry import CHECKS
from webhook.rules.subject import Subject
from webhook.why.causes import Cause


def faults_as_causes(subject: Subject) -> tuple[list[Cause], list[RuleFailure]]:
    """Whether a rule denies or warns makes no difference to whether the job starts."""
    off = Modes(subject.workload, subject.context).off
    causes, failures = [], []
    for check in CHECKS:
        if check.id in off or not check.knows_enough(subject.context.view):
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
