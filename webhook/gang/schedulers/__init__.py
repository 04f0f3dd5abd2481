"""One module per gang scheduler. Each gives a plan, or None where the operator or scheduler needs no help."""

from collections.abc import Callable

from webhook.gang.schedulers import coscheduling, kai, koordinator, volcano, yunikorn
from webhook.gang.schedulers.plan import Order, Plan

PLANNERS: dict[str, Callable[[Order], Plan | None]] = {
    "volcano": volcano.plan,
    "coscheduling": coscheduling.plan,
    "yunikorn": yunikorn.plan,
    "koordinator": koordinator.plan,
    "kai": kai.plan,
}
