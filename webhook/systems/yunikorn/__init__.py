"""Apache YuniKorn."""

from webhook.kinds.marks import ANNOTATION, LABEL, of_pods
from webhook.rules.systems import GangScheduler
from webhook.systems.yunikorn.wiring import is_placeholder, plan

_QUEUE = "yunikorn.apache.org/queue"

YUNIKORN = GangScheduler(
    name="yunikorn",
    title="YuniKorn",
    scheduler_name="yunikorn",
    plan=plan,
    is_told_only_by_pods=True,
    queue_keys=(_QUEUE, "queue"),
    is_placeholder=is_placeholder,
    marks=(of_pods("yunikorn", _QUEUE, ANNOTATION + LABEL, "the job does not go to that queue"),),
)
