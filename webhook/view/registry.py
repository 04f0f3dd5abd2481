"""Every source of the view."""

from webhook.declarations import declared_in
from webhook.view.source import Source

_MODULES = (
    "namespaces",
    "limit_ranges",
    "quotas",
    "nodes",
    "runtime_classes",
    "priority_classes",
    "training_runtimes",
    "serving_runtimes",
    "names",
    "volumes",
    "device_classes",
    "device_claims",
    "device_slices",
    "karpenter",
    "kueue",
    "scheduler_queues",
    "native_groups",
)

SOURCES = declared_in("webhook.view", _MODULES, Source)
