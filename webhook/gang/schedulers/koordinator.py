"""Koordinator reads the gang from annotations on its pods."""

from webhook.gang.schedulers.plan import Order, Plan, everywhere

_PREFIX = "gang.scheduling.koordinator.sh/"
# With one of these labels Koordinator ignores the annotations.
_POD_GROUP_LABELS = (
    "pod-group.scheduling.sigs.k8s.io",
    "pod-group.scheduling.sigs.k8s.io/name",
    "scheduling.x-k8s.io/pod-group",
)


def plan(order: Order) -> Plan:
    values = {
        _PREFIX + "name": order.name,
        _PREFIX + "min-available": str(order.gang.min_member),
        _PREFIX + "total-number": str(sum(role.pod_set.count for role in order.roles)),
    }
    return Plan(
        annotations=everywhere(order, values), fixed=True, claims=(_PREFIX + "name", *_POD_GROUP_LABELS)
    )
