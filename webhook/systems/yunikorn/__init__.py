"""Apache YuniKorn."""

from webhook.rules.systems import GangScheduler
from webhook.systems.yunikorn.wiring import is_placeholder, plan

YUNIKORN = GangScheduler(
    name="yunikorn",
    title="YuniKorn",
    scheduler_name="yunikorn",
    plan=plan,
    is_told_only_by_pods=True,
    queue_keys=("yunikorn.apache.org/queue", "queue"),
    is_placeholder=is_placeholder,
)
