"""The steps of `muster why` and `muster when`."""

from collections.abc import Collection

from webhook.capacity.subject import Subject
from webhook.catalog import CHECKS, FINDERS, KNOWN, WITNESSES
from webhook.config import Settings
from webhook.engine.modes import Modes
from webhook.engine.steps import Result
from webhook.faults.causes import Cause, CauseKind, Diagnosis, Verdict, kind_of
from webhook.faults.fault import Gate, Outlook
from webhook.faults.findings import RuleFailure, Severity
from webhook.fields import Object, as_map, as_text, dotted
from webhook.gang import sizing
from webhook.kinds.context import Context
from webhook.view import View
from webhook.when import prospects
from webhook.why import verdicts
from webhook.why.audience import in_words, told_to
from webhook.why.case import Case, subject_of
from webhook.why.evidence import Evidence
from webhook.why.profile import add_profile
from webhook.why.verdicts import stops
from webhook.why.wording import as_time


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
    if reader is None and diagnosis.verdict is Verdict.WAITING and not diagnosis.deciding.kind.is_under_way:
        diagnosis.by = prospects.starts_by(case)
    return diagnosis


def foretell(result: Result, evidence: Evidence) -> prospects.Prospect:
    """What would become of a reviewed workload if it were submitted now, after those before it."""
    assert result.subject
    made = {
        "namespace": result.subject.context.namespace,
        "uid": f"supposed-{id(result)}",
        "creationTimestamp": as_time(evidence.now.timestamp()),
    }
    given = as_map(result.object.get("metadata"))
    metadata = given | made | {"name": as_text(given.get("name") or given.get("generateName"))}
    case = Case(
        result.object | {"metadata": metadata, "status": {}}, result.subject, evidence, WITNESSES, FINDERS
    )
    faults = _faults_as_causes(_with_all_its_pods(case.subject), (), result.failures)
    # A site may have a rule deny what would run all the same.
    for finding in result.findings:
        if finding.severity is Severity.DENY and all(
            finding.rule != each.rule or not stops(each) for each in faults
        ):
            gate = next((check.gate for check in CHECKS if check.id == finding.rule), Gate.ADMISSION)
            faults.append(Cause(CauseKind(finding.rule, gate), Outlook.NEVER, finding.message))
    found = prospects.foretell(case, faults)
    passage = found.passage
    return found._replace(
        passage=passage._replace(
            message=in_words(passage.message),
            in_the_way=tuple(filter(None, map(in_words, passage.in_the_way))),
        )
    )


def _with_all_its_pods(subject: Subject) -> Subject:
    """The checks pass over a service that asks for no device, though their faults would stop it too."""
    if subject.pods or not subject.workload.kind.is_service:
        return subject
    roles = sizing.size(subject.workload, subject.context).roles
    return subject._replace(pods=[role for role in roles if role.pods], memory={})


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
