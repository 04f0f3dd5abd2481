"""Apache YuniKorn."""

from webhook.fields import labels_of
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.marks import ANNOTATION, LABEL, Home, of_pods
from webhook.kinds.workload import Workload
from webhook.rules.systems import GangScheduler
from webhook.systems.yunikorn.wiring import is_placeholder, plan

_QUEUE = "yunikorn.apache.org/queue"
_ON_PODS = of_pods("yunikorn", _QUEUE, ANNOTATION + LABEL, "the job does not go to that queue")


def _of_the_queue(workload: Workload, context: Context) -> Home | None:
    is_handed_down = workload.kind.family is Family.RAY and _QUEUE in labels_of(workload.at(workload.path))
    return None if is_handed_down else _ON_PODS.home(workload, context)


YUNIKORN = GangScheduler(
    name="yunikorn",
    title="YuniKorn",
    scheduler_name="yunikorn",
    plan=plan,
    is_told_only_by_pods=True,
    queue_keys=(_QUEUE, "queue"),
    is_placeholder=is_placeholder,
    marks=(_ON_PODS._replace(home=_of_the_queue),),
)
