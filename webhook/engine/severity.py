"""From a fault's outlook to a finding's severity."""

from dataclasses import replace

from webhook.capacity.subject import Subject
from webhook.catalog import is_a_queues_user
from webhook.config import Mode
from webhook.engine.modes import why_it_only_warns
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.findings import Finding, Severity
from webhook.faults.rules import Check
from webhook.gang import sizing
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.rules.systems import with_pods
from webhook.view.release_marks import marks_of


class Judge:
    def __init__(self, subject: Subject, stored: Workload | None, is_controlled: bool, user: str) -> None:
        """`stored` is the workload before an UPDATE."""
        self._subject, self._stored, self._is_controlled, self._user = subject, stored, is_controlled, user
        self._stored_subject: Subject | None = None
        self._stored_faults: dict[str, dict[object, Fault]] = {}

    def finding(self, check: Check, mode: Mode, fault: Fault) -> Finding:
        count_work(2)
        denial = Finding(check.id, Severity.DENY, fault.path, fault.message, fault.identity)
        warning = Finding(check.id, Severity.WARN, fault.path, fault.message, fault.identity)

        def spared(reason: str) -> Finding:
            """An operator who has asked for denials is told why this is none."""
            is_insisted_on = check.id in self._subject.context.settings.insisted_on
            return denial.as_warning(reason) if is_insisted_on else warning

        if self._subject.workload.kind.is_service and not check.denies_services:
            return spared("it is a service, and this rule denies only batch work")
        if self._subject.workload.kind.may_never_run and not check.expression:
            return spared("this template may never be run")
        if fault.excuse:
            return denial.as_warning(fault.excuse)
        # To enforce a rule that warns by default is to say that nothing absent will be supplied.
        if fault.outlook is not Outlook.NEVER and not check.warns_by_default:
            return spared("it may run all the same")
        if self._rests_on_a_stale_source(check, fault):
            return denial.as_warning("muster's view of the cluster is out of date")
        if mode is Mode.ENFORCE:
            found = self._unless_spared(check, fault, denial)
            if found is denial and fault.limit_marks is not None:
                change = "raised" if fault.sizes else "raised or changed"
                cure = f"Applying again will work once that limit is {change}"
                return replace(denial, message=f"{fault.message}. {cure}")
            return found
        chosen = self._subject.context.settings.rules.get(check.id)
        if check.warns_by_default and chosen is not Mode.ENFORCE:
            return warning
        would_deny = self._unless_spared(check, fault, denial) is denial
        return replace(spared(why_it_only_warns(self._subject.context)), would_deny=would_deny)

    def _unless_spared(self, check: Check, fault: Fault, denial: Finding) -> Finding:
        is_local = (check.needs or check.reads) and check.gate is not Gate.QUEUE
        # A queue hands a job to another cluster only when that job is made, so no template shows it.
        if is_local and self._subject.workload.kind.is_template and self._subject.may_be_sent_away:
            return denial.as_warning("its queue may send it to another cluster")
        if self._is_controlled and not check.expression:
            return denial.as_warning("a controller made this object")
        if self._was_stored(check, fault):
            return denial.as_warning("the stored object has the same fault")
        is_from_a_queue = is_a_queues_user(self._user, self._subject.context.settings)
        if self._stored and (is_from_a_queue or self._is_release(check, self._stored)):
            return denial.as_warning("its queue is changing it")
        held = self._subject.held
        if held and held.reprieve and (check.needs or check.reads):
            return denial.as_warning(held.reprieve)
        if fault.limit_marks and not fault.limit_marks.isdisjoint(marks_of(self._subject.workload.root)):
            return denial.as_warning("that limit is of the same release, which may raise it next")
        return denial

    def _is_release(self, check: Check, stored: Workload) -> bool:
        """Whoever sends it: a queue lets a job go with other selectors and tolerations, and no larger."""
        workload, gang, context = self._subject.workload, self._subject.gang, self._subject.context
        is_let_go = workload.is_queued and not workload.is_held(context)
        if check.gate not in (Gate.QUEUE, Gate.PLACEMENT) or not is_let_go:
            return False
        before = self._as_subject(stored).gang
        if not (stored.is_held(context) and gang and before):
            return False
        return all(size <= before.min_resources.get(name, 0) for name, size in gang.min_resources.items())

    def _rests_on_a_stale_source(self, check: Check, fault: Fault) -> bool:
        sources = check.needs + check.reads
        if sources:
            # What it compares with them is a size, which other sources have gone into.
            sources += sizing.SOURCES + self._subject.workload.kind.reads
        sources += fault.rests_on
        context = self._subject.context
        return any(context.view.is_stale(each, context.namespace) for each in sources)

    def _was_stored(self, check: Check, fault: Fault) -> bool:
        """Whether the stored object has the fault, and has it as badly."""
        if self._stored is None:
            return False
        if check.id not in self._stored_faults:
            before = self._as_subject(self._stored)
            found = check.faults_in(before) if check.when(before) else []
            self._stored_faults[check.id] = {each.identity: each for each in found}
        earlier = self._stored_faults[check.id].get(fault.identity)
        if earlier is None:
            return False
        return all(size <= dict(earlier.sizes).get(name, 0) for name, size in fault.sizes)

    def _as_subject(self, stored: Workload) -> Subject:
        if self._stored_subject is None:
            gang = sizing.size(stored, self._subject.context, stored=True) if stored.kind.sized else None
            self._stored_subject = with_pods(Subject(stored, gang, self._subject.context, {}))
        return self._stored_subject
