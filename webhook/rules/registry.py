"""Every rule. Findings are told in this order. `engine.repairs` has the order in which repairs are made."""

from collections.abc import Sequence

from webhook.declarations import declared_in
from webhook.faults.declarations import Check, Repair, Rule

_MODULES = (
    "repairs.pod_level_resources",
    "repairs.misplaced_resources",
    "repairs.gpu_name",
    "repairs.device_limit",
    "repairs.quantity_type",
    "repairs.num_of_hosts",
    "repairs.trial_resources",
    "spec.invalid_resources",
    "spec.fractional_device",
    "spec.tiny_memory",
    "spec.replica_bounds",
    "spec.invalid_annotation",
    "spec.invalid_name",
    "spec.invalid_template",
    "placement.tpu_topology",
    "placement.gang_deadlock",
    "queue.queue_unavailable",
    "queue.queue_mismatch",
    "queue.gang_over_queue",
    "admission.gang_over_quota",
    "admission.pod_over_quota",
    "admission.limit_range",
    "admission.quota_needs_resources",
    "admission.missing_reference",
    "admission.pod_security",
    "placement.no_node_fits",
    "placement.volume_unavailable",
    "placement.device_claim",
    "placement.tpu_slice",
    "placement.shared_gpu",
    "queue.min_resources_too_low",
    "startup.device_unused",
    "startup.launcher_mismatch",
    "startup.shared_memory",
    "startup.missing_config",
    "startup.host_network_dns",
    "wiring.gang_wiring",
)

RULES = {rule.id: rule for rule in declared_in("webhook.rules", _MODULES, Rule)}
REPAIRS = {rule.id: rule for rule in RULES.values() if isinstance(rule, Repair)}
CHECKS: Sequence[Check] = tuple(rule for rule in RULES.values() if isinstance(rule, Check))
