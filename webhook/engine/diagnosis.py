"""The steps of `muster why`."""

from collections.abc import Collection

from webhook.capacity.subject import Subject
from webhook.catalog import CHECKS, FINDERS, KNOWN, WITNESSES
from webhook.config import Settings
from webhook.engine.modes import Modes
from webhook.faults.causes import Cause, Diagnosis, kind_of
from webhook.faults.fault import Gate
from webhook.faults.findings import RuleFailure
from webhook.fields import Object, dotted
from webhook.kinds.context import Context
from webhook.view import View
from webhook.why import verdicts
from webhook.why.audience import told_to
from webhook.why.case import Case, subject_of
from webhook.why.evidence import Evidence
from webhook.why.profile import add_profile


def diagnose(
    obj: Object, evidence: Evidence, settings: Settings, view: View, reader: str | None = None
) -> Diagnosis:
    """Why a stored workload has not started. It must be of a kind that muster knows.

    With a `reader`, which is a namespace, it tells of no other namespace's workloads.
    """
    subject = subject_of(obj, Context(KNOWN, settings, view, ""))
    if subject is None:
        raise ValueError("muster does not know this kind")
    failures: list[RuleFailure] = []
    case = Case(obj, subject, evidence, WITNESSES, FINDERS)
    diagnosis = verdicts.conclude(case, lambda passed: _faults_as_causes(subject, passed, failures))
    diagnosis.causes = [told_to(reader, cause) for cause in diagnosis.causes]
    diagnosis.failures = failures
    add_profile(case, diagnosis)
    return diagnosis


def _faults_as_causes(subject: Subject, passed: Collection[Gate], failures: list[RuleFailure]) -> list[Cause]:
    """Whether a rule denies or warns makes no difference to whether the job starts."""
    off = Modes(subject.workload, subject.context).off
    causes = []
    for check in CHECKS:
        if check.id in off or check.gate in passed or not check.knows_enough(subject.context.view):
            continue
        try:
            faults = check.all_faults_in(subject) if check.when(subject) else []
        except Exception as error:
            failures.append(RuleFailure(check.id, error))
            continue
        for fault in faults:
            details = (f"at {dotted(fault.path)}",) if fault.path else ()
            causes.append(Cause(kind_of(check), fault.outlook, fault.message, details, not fault.excuse))
    return causes
