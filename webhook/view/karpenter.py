"""Karpenter's NodePools."""

from webhook.fields import Object, as_int, as_map, as_text, get, labels_of, maps_in, name_of
from webhook.resources import amounts
from webhook.resources.quantity import ONE
from webhook.view.pools import Pool, Values, fixed_labels, lasting_taints
from webhook.view.source import Source

_POOL_LABEL = "karpenter.sh/nodepool"


def _pool(obj: Object) -> Pool | None:
    conditions = maps_in(get(obj, ("status", "conditions")))
    is_broken = any(each.get("type") == "Ready" and each.get("status") == "False" for each in conditions)
    if is_broken or get(obj, ("metadata", "deletionTimestamp")) is not None:
        return None
    spec, members = as_map(obj.get("spec")), {_POOL_LABEL: name_of(obj)}
    template = as_map(spec.get("template"))
    labels = fixed_labels(labels_of(template) | members)
    for requirement in maps_in(get(template, ("spec", "requirements"))):
        key = as_text(requirement.get("key"))
        labels[key] = labels.get(key, Values()).narrowed(requirement)
    limits = amounts.read(spec.get("limits"))
    most = limits.pop("nodes") // ONE if "nodes" in limits else None
    # With `replicas` the pool is static, and does not grow for pods.
    replicas = as_int(spec.get("replicas"))
    taints = lasting_taints(maps_in(get(template, ("spec", "taints"))))
    return Pool(labels, taints, {}, limits, most if replicas is None else replicas, members)


NODE_POOLS: Source[list[Pool]] = Source(
    "karpenter.sh",
    ("v1", "v1beta1"),
    "NodePool",
    "nodepools",
    keep=_pool,
    build=lambda items: [items[key] for key in sorted(items)],
    fields=(
        "metadata.deletionTimestamp",
        "spec.template.metadata.labels",
        "spec.template.spec.requirements",
        "spec.template.spec.taints",
        "spec.limits",
        "spec.replicas",
        "status.conditions",
    ),
)
