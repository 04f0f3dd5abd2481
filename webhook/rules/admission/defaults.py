"""Of two LimitRanges, Kubernetes takes a default from whichever it happens to list first."""

from webhook.kinds.context import Context
from webhook.resources.pod import Surroundings
from webhook.view.limit_ranges import LIMIT_RANGES, LimitRange, NamespaceLimits

OTHER_DEFAULT = "another LimitRange's default may be used"

# Beyond this many, a fault is certain only if it holds with no default at all.
_MOST_ORDERS = 8


def ranges_in(context: Context) -> list[LimitRange]:
    limits = context.view[LIMIT_RANGES].get(context.namespace)
    return limits.ranges if isinstance(limits, NamespaceLimits) else []


def with_other_defaults(around: Surroundings, context: Context) -> list[Surroundings]:
    rivals = [each.defaults for each in ranges_in(context) if each.defaults.requests]
    if len(rivals) < 2:
        return []
    if len(rivals) > _MOST_ORDERS:
        return [around._replace(default_requests={}, default_limits={})]
    requests, limits = around.default_requests, around.default_limits
    return [
        around._replace(default_requests=requests | rival.requests, default_limits=limits | rival.limits)
        for rival in rivals
    ]
