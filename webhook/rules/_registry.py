"""Every rule. Findings are told in this order. `_repairing.py` has the order in which repairs are made."""

from collections.abc import Sequence

from webhook._declarations import declared_in
from webhook.rules._declaring import Check, Repair, Rule

_MODULES = (
    "repairs._pod_level_resources",
    "repairs._misplaced_resources",
    "repairs._gpu_name",
    "repairs._device_limit",
    "repairs._quantity_type",
    "repairs._num_of_hosts",
    "repairs._trial_resources",
    "spec._invalid_resources",
    "spec._fractional_device",
    "spec._tiny_memory",
    "spec._replica_bounds",
    "spec._invalid_annotation",
    "spec._invalid_name",
    "spec._invalid_template",
    "placement._tpu_topology",
    "placement._gang_deadlock",
    "queue._queue_unavailable",
    "queue._queue_mismatch",
    "queue._gang_over_queue",
    "admission._gang_over_quota",
    "admission._pod_over_quota",
    "admission._limit_range",
    "admission._quota_needs_resources",
    "admission._missing_reference",
    "admission._pod_security",
    "placement._no_node_fits",
    "placement._volume_unavailable",
    "placement._device_claim",
    "placement._tpu_slice",
    "placement._shared_gpu",
    "queue._min_resources_too_low",
    "startup._device_unused",
    "startup._launcher_mismatch",
    "startup._shared_memory",
    "startup._missing_config",
    "startup._host_network_dns",
    "wiring._gang_wiring",
)

RULES = {rule.id: rule for rule in declared_in("webhook.rules", _MODULES, Rule)}
REPAIRS = {rule.id: rule for rule in RULES.values() if isinstance(rule, Repair)}
CHECKS: Sequence[Check] = tuple(rule for rule in RULES.values() if isinstance(rule, Check))
