"""Running the repairs on a pod set, and undoing those that its mode or its stored state does not allow."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from webhook.editor import Editor
from webhook.fields import controller_of
from webhook.findings import Finding, Severity
from webhook.kinds.model import PodSet, Workload
from webhook.rules import hosts, misplaced, pod_level, trial, values
from webhook.rules.modes import WARN_MODE, Modes
from webhook.rules.site import Site
from webhook.settings import Mode
from webhook.updates import History

# First the values reach their container, nearest first. Then they are corrected there.
_MOVES: tuple[tuple[str, Callable[[Site], None]], ...] = (
    ("misplaced-resources", misplaced.repair),
    ("pod-level-resources", pod_level.repair),
    ("trial-resources", trial.repair),
)
_CORRECTIONS: tuple[tuple[str, Callable[[Site], None]], ...] = (
    ("gpu-name", values.gpu_name),
    ("quantity-type", values.quantity_type),
    ("device-limit", values.device_limit),
)


@dataclass(slots=True)
class Repairs:
    editor: Editor
    workload: Workload
    history: History
    modes: Modes
    offline: bool

    def repair(self, pod_set: PodSet) -> Site:
        history = self.history
        site = Site(
            self.editor,
            self.workload,
            pod_set,
            history.context,
            moved=history.ours(pod_set),
            applied=history.applied_pod_set(pod_set),
            applied_root=history.applied_root,
            stored=history.stored_pod_set(pod_set),
            stored_root=history.stored.root if history.stored else None,
            offline=self.offline,
            partial=history.partial,
        )
        checkpoint = self.editor.checkpoint()
        for rule, repair in _MOVES:
            self._attempt(rule, repair, site)
        if not all(holder.sound for holder in pod_set.holders):
            for rule, repair in _CORRECTIONS:
                self._attempt(rule, repair, site)
        if site.stored and self.editor.checkpoint() > checkpoint:
            self._spare_stored_work(site, checkpoint)
        # Last, because it reads the TPU request where the others have put it. It minds updates itself.
        if pod_set.hosts:
            self._attempt(hosts.RULE, hosts.repair, site)
        return site

    def _attempt(self, rule: str, repair: Callable[[Site], None], site: Site) -> None:
        mode = self.modes[rule]
        if mode is Mode.OFF:
            return
        checkpoint, first = self.editor.checkpoint(), len(site.findings)
        moved = dict(site.moved) if mode is Mode.WARN else site.moved
        repair(site)
        if self.editor.checkpoint() == checkpoint:
            if len(site.findings) > first:
                # Last-applied showed a fault that the object no longer has.
                site.findings[first:] = [
                    f for f in site.findings[first:] if f.severity is not Severity.REPAIR
                ]
        elif mode is Mode.WARN:
            self.editor.roll_back(checkpoint)
            site.moved = moved
            site.findings[first:] = _as_warnings(site.findings[first:], WARN_MODE)

    def _spare_stored_work(self, site: Site, checkpoint: int) -> None:
        """Undo repairs that would restart a stored workload, or that the API server would refuse."""
        repairs = [finding for finding in site.findings if finding.severity is Severity.REPAIR]
        rules = {finding.rule for finding in repairs}
        if self.history.may_change(self.workload, site.pod_set, self.editor.object, rules):
            return
        self.editor.roll_back(checkpoint)
        site.moved = self.history.ours(site.pod_set)
        if (
            repairs
            and self.history.repaired_before(site.pod_set, rules)
            and not controller_of(self.workload.root)
        ):
            # Left alone, the edit would be dropped without a word on some servers.
            message = "differs from the stored resources, which cannot change; delete it and create it again"
            site.findings = [replace(repairs[0], severity=Severity.DENY, message=message)]
        else:
            reason = (
                "stored pods cannot change" if self.workload.immutable else "it would restart stored pods"
            )
            site.findings = _as_warnings(repairs, reason)


def _as_warnings(findings: list[Finding], reason: str) -> list[Finding]:
    """The repairs that were not made. What they would have dropped no longer needs saying."""
    return [finding.as_warning(reason) for finding in findings if finding.severity is Severity.REPAIR]
