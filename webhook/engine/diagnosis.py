"""The steps of `muster why`."""

from webhook import records
from webhook.capacity.subject import Subject
from webhook.catalog import CHECKS, FINDERS, KNOWN, WITNESSES
from webhook.config import Settings
from webhook.engine.modes import Modes
from webhook.faults.causes import Cause, Diagnosis, kind_of
from webhook.faults.findings import RuleFailure
from webhook.fields import Object, dotted, namespace_of
from webhook.gang import sizing
from webhook.kinds.context import Context
from webhook.kinds.reading import read_workload
from webhook.rules.systems import with_pods
from webhook.view import View
from webhook.why import verdicts
from webhook.why.case import Case
from webhook.why.ending import ending
from webhook.why.evidence import Evidence


def diagnose(obj: Object, evidence: Evidence, settings: Settings, view: View) -> Diagnosis:
    """Why a stored workload has not started. It must be of a kind that muster knows."""
    # Checks pass over what the API server or a queue has admitted, so it is read as if it were new.
    metadata = {key: value for key, value in obj["metadata"].items() if key != "resourceVersion"}
    context = Context(KNOWN, settings, view, namespace_of(obj), wired=records.read_wired(obj))
    workload = read_workload(obj | {"metadata": metadata}, context)
    if workload is None:
        raise ValueError("muster does not know this kind")
    gang = sizing.size(workload, context, stored=True) if workload.kind.sized else None
    case = Case(obj, with_pods(Subject(workload, gang, context, {})), evidence, WITNESSES, FINDERS)
    if ended := ending(obj):
        return verdicts.finished(case, *ended)
    if workload.may_be_gang and verdicts.shows_a_gang(case):
        workload.strict, workload.may_be_gang = True, False
    faults, failures = _faults_as_causes(case.subject)
    diagnosis = verdicts.conclude(case, faults)
    diagnosis.failures = failures
    return diagnosis


def _faults_as_causes(subject: Subject) -> tuple[list[Cause], list[RuleFailure]]:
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
            causes.append(Cause(kind_of(check), fault.outlook, fault.message, details, not fault.excuse))
    return causes, failures
