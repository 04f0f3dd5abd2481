"""Running the repairs on a pod set, and undoing those that its mode or its stored state does not allow."""

from dataclasses import dataclass, replace
from typing import Final

from webhook.catalog import REPAIRS
from webhook.config import Mode
from webhook.editor import Editor
from webhook.engine.modes import Modes
from webhook.faults.findings import WARN_MODE, Finding, RuleFailure, Severity
from webhook.faults.rules import Repair
from webhook.fields import controller_of
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Workload
from webhook.records import CLAIMS, Moved
from webhook.resources.shared_gpus import whole_gpus
from webhook.rules.draft import PodSetDraft
from webhook.updates.claims import follow_claims
from webhook.updates.evidence import sends_only_changes
from webhook.updates.history import History
from webhook.updates.leftovers import Leftovers
from webhook.updates.losses import report_losses

# First the values reach their container, nearest first, and get their names.
_PLACING: Final = ("misplaced-resources", "pod-level-resources", "trial-resources", "gpu-name")
# Then they are corrected there.
_CORRECTING: Final = ("quantity-type", "device-limit")
# Last, because it reads the TPU request where the others have put it. It minds updates itself.
_LAST: Final = ("num-of-hosts",)
_FRACTION: Final = "the pod asks for a fraction of a GPU, and {} refuses a whole one beside that"


class _Failed(Exception):
    def __init__(self, failure: RuleFailure) -> None:
        self.failure = failure


@dataclass(slots=True)
class Repairs:
    editor: Editor
    workload: Workload
    history: History
    modes: Modes
    offline: bool

    def repair_all(self) -> tuple[list[PodSetDraft], list[RuleFailure]]:
        """After a failure it starts again with that rule off, so that what the rule placed earlier stays."""
        checkpoint, failures = self.editor.checkpoint(), list[RuleFailure]()
        while True:
            try:
                return [self.repair(pod_set) for pod_set in self.workload.repairable], failures
            except _Failed as failed:
                failures.append(failed.failure)
                self.modes.turn_off(failed.failure.rule)
                self.editor.roll_back(checkpoint)

    def repair(self, pod_set: PodSet) -> PodSetDraft:
        draft = self._draft(pod_set)
        leftovers = None
        if draft.moved or self.history.stored_repairs:
            leftovers = Leftovers(draft, self.history, lambda rule: rule in self.modes.off)
            leftovers.prepare()
        checkpoint, moved = self.editor.checkpoint(), dict(draft.moved)
        self._make(_PLACING, draft)
        # What is left over must go before a limit is added.
        if leftovers:
            leftovers.settle()
        self._make(_CORRECTING, draft)
        if draft.stored and self.editor.checkpoint() > checkpoint:
            self._spare_stored_work(draft, checkpoint, moved)
        self._make(_LAST, draft)
        if leftovers:
            draft.moved = leftovers.overridden() | draft.moved
        if draft.earlier_claims:
            draft.moved = follow_claims(draft, self.history) | draft.moved
        if draft.stored:
            losses = report_losses(draft, self.history, lambda rule: rule in self.modes.off)
            draft.moved = losses | draft.moved
        for question in draft.questions:
            only_warns = question.rule in self.modes.warning
            draft.findings.append(replace(question, needs_an_answer=False) if only_warns else question)
        return draft

    def watch(self, pod_set: PodSet) -> list[Finding]:
        """Repair nothing, and say what becomes of earlier repairs."""
        draft = self._draft(pod_set)
        Leftovers(draft, self.history, lambda rule: True).tell_only()
        return draft.findings

    def _draft(self, pod_set: PodSet) -> PodSetDraft:
        history = self.history
        claims = {slot: placed for slot, placed in history.sent(pod_set).items() if slot.section == CLAIMS}
        return PodSetDraft(
            self.editor,
            self.workload,
            pod_set,
            history.context,
            moved=history.repaired_values(pod_set),
            applied=history.applied_pod_set(pod_set),
            applied_root=history.applied_root,
            stored=history.stored_pod_set(pod_set),
            stored_root=history.stored.root if history.stored else None,
            offline=self.offline,
            earlier_claims=claims,
            recorded=history.stored_record(pod_set),
            partial=history.sender.is_by_hand or sends_only_changes(history, self.workload, pod_set),
        )

    def _make(self, rule_ids: tuple[str, ...], draft: PodSetDraft) -> None:
        for rule_id in rule_ids:
            rule = REPAIRS[rule_id]
            try:
                if rule_id not in self.modes.off and rule.when(draft) and not draft.is_skipped(rule_id):
                    self._attempt(rule, draft)
            except Exception as error:
                raise _Failed(RuleFailure(rule_id, error)) from error

    def _attempt(self, rule: Repair, draft: PodSetDraft) -> None:
        # To stop making a repair would undo it at the next apply.
        only_warns = rule.id in self.modes.warning and not self.history.continues(draft.pod_set, rule.id)
        checkpoint, first = self.editor.checkpoint(), len(draft.findings)
        fraction = draft.context.known.fraction_in(draft.pod_set.template)
        is_guarded = fraction is not None and not self.history.continues(draft.pod_set, rule.id)
        gpus = self._whole_gpus(draft) if is_guarded else 0
        may_be_undone = only_warns or is_guarded
        before = (dict(draft.moved), set(draft.confirmed), set(draft.resent)) if may_be_undone else None
        rule.run(draft)
        if self.editor.checkpoint() == checkpoint:
            if len(draft.findings) > first:
                # Last-applied showed a fault that the object no longer has.
                found = draft.findings[first:]
                draft.findings[first:] = [each for each in found if each.severity is not Severity.REPAIR]
        elif before and (only_warns or self._whole_gpus(draft) > gpus):
            self.editor.roll_back(checkpoint)
            draft.moved, draft.confirmed, draft.resent = before
            reason = _FRACTION.format(fraction.scheduler) if fraction and not only_warns else WARN_MODE
            draft.findings[first:] = _as_warnings(draft.findings[first:], reason)

    def _whole_gpus(self, draft: PodSetDraft) -> int:
        return whole_gpus(draft.pod_set.template_in(self.editor.object))

    def _spare_stored_work(self, draft: PodSetDraft, checkpoint: int, moved: Moved) -> None:
        """Undo repairs that would restart a stored workload, or that the API server would refuse."""
        repairs = [finding for finding in draft.findings if finding.severity is Severity.REPAIR]
        rules = {finding.rule for finding in repairs}
        if self.history.may_change(self.workload, draft.pod_set, self.editor.object, rules):
            return
        self.editor.roll_back(checkpoint)
        draft.moved = moved
        if (
            repairs
            and self.history.repaired_before(draft.pod_set, rules)
            and self.history.is_resized(self.workload, draft.pod_set)
            and not controller_of(self.workload.root)
            and self.modes[repairs[0].rule] is Mode.ENFORCE
        ):
            # Left alone, the edit would be dropped without a word on some servers.
            message = "differs from the stored resources, which cannot change; delete it and create it again"
            draft.findings = [replace(repairs[0], severity=Severity.DENY, message=message)]
        else:
            why = "stored pods cannot change" if self.workload.immutable else "it would restart stored pods"
            draft.findings = _as_warnings(repairs, why)


def _as_warnings(findings: list[Finding], reason: str) -> list[Finding]:
    """The repairs that were not made. What they would have dropped no longer needs saying."""
    return [finding.as_warning(reason) for finding in findings if finding.severity is Severity.REPAIR]
