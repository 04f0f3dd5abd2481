"""What `webhook.rules`, `webhook.repairing` and `webhook.findings` offered."""

from collections.abc import Callable, Iterator
from dataclasses import fields

from webhook import _repairing
from webhook._checking import in_order
from webhook._forwarding import with_old_parameters
from webhook._judging import Judge
from webhook.findings import Finding
from webhook.gang._pods import pods_of
from webhook.gang._quota_usage import Usage, usage_of
from webhook.gang.sizing import Gang
from webhook.kinds._context import Context
from webhook.kinds._pod_set import Container, PodSet
from webhook.kinds._workload import Workload
from webhook.records import Slot
from webhook.rules import _registry
from webhook.rules._declaring import Mode
from webhook.rules._draft import POD_LEVEL, PodSetDraft
from webhook.rules.repairs._main_container import main_container
from webhook.rules.subject import Subject
from webhook.rules.wiring._creating import create
from webhook.rules.wiring._gang_wiring import GANG_WIRING
from webhook.rules.wiring._updating import update
from webhook.rules.wiring._writer import Writer

RULES = tuple(_registry.RULES)
REPAIRS = tuple(_registry.REPAIRS)
CHECKS = tuple(check.id for check in _registry.CHECKS)
ADVISORY_CHECKS = tuple(check.id for check in _registry.CHECKS if check.default is Mode.WARN)
WIRING = GANG_WIRING.id


class Site(PodSetDraft):
    resources = with_old_parameters(PodSetDraft.resources)
    can_place = with_old_parameters(PodSetDraft.can_place)
    place = with_old_parameters(PodSetDraft.place)

    def main_container(self) -> Container | None:
        return main_container(self, POD_LEVEL, for_device=False)

    def withdraw(self, rule: str) -> list[Slot]:
        """Take back the values that `rule` placed earlier and that this request no longer asks for."""
        if self.partial or self.workload.kind.is_pod:
            return []
        holders = {holder.name: holder for holder in self.pod_set.containers}
        stale = [s for s, placed in self.moved.items() if placed.rule == rule and s not in self.confirmed]
        for slot in stale:
            self.remove(holders[slot.container], slot)
        return stale


class Repairs(_repairing.Repairs):
    def repair(self, pod_set: PodSet) -> Site:
        draft = super().repair(pod_set)
        return Site(**{field.name: getattr(draft, field.name) for field in fields(draft) if field.init})


class Wiring(Writer):
    def create(self, nonce: str) -> list[Finding]:
        return create(self, nonce)

    def update(self, stored: Workload) -> list[Finding]:
        return update(self, stored)


def usage(workload: Workload, gang: Gang, context: Context) -> Iterator[Usage]:
    return usage_of(gang.stages, workload, context)


def _repair_by(rule_id: str) -> Callable[[PodSetDraft], None]:
    def repair(site: PodSetDraft) -> None:
        rule = _registry.REPAIRS[rule_id]
        # A caller may have edited the pod set before it made the site, so it cannot be taken to look plain.
        site.pod_set.looks_plain = site.pod_set.has_sound_containers = False
        if rule.when(site) and not site.is_skipped(rule_id):
            rule.run(site)

    return repair


def _check_by(*rule_ids: str) -> Callable[[Subject], Iterator[Finding]]:
    """Its findings are those of a rule that is enforced."""

    def findings(subject: Subject) -> Iterator[Finding]:
        pods = pods_of(subject.workload, subject.gang, subject.context)
        subject = subject._replace(rules=_registry.RULES, pods=pods)
        # A caller may have added containers since they were read.
        for pod_set in subject.workload.repairable:
            pod_set.looks_plain = False
        judge, checks = Judge(subject), [check for check in _registry.CHECKS if check.id in rule_ids]
        faults = [
            (check, fault) for check in checks if check.when(subject) for fault in check.faults_in(subject)
        ]
        yield from in_order([(fault, judge.finding(check, Mode.ENFORCE, fault)) for check, fault in faults])

    return findings


repair_pod_level = _repair_by("pod-level-resources")
repair_misplaced = _repair_by("misplaced-resources")
repair_hosts = _repair_by("num-of-hosts")
repair_trial = _repair_by("trial-resources")
gpu_name = _repair_by("gpu-name")
device_limit = _repair_by("device-limit")
quantity_type = _repair_by("quantity-type")

check_quantities = _check_by("invalid-resources", "fractional-device", "tiny-memory")
check_inputs = _check_by("invalid-annotation")
check_hosts = _check_by("tpu-topology")
check_quota = _check_by("gang-over-quota")
check_nodes = _check_by("no-node-fits")
replica_bounds = _check_by("replica-bounds")
deadlock = _check_by("gang-deadlock")
min_resources = _check_by("min-resources-too-low")


def skipped_rules(workload: Workload) -> list[str]:
    return workload.skipped
