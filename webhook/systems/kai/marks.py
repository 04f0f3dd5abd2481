"""Where KAI reads its labels and annotations."""

from functools import partial

from webhook.fields import labels_of
from webhook.kinds.context import Context
from webhook.kinds.marks import ANNOTATION, LABEL, Home, Level, Mark, names_scheduler, on_pods
from webhook.kinds.workload import Workload
from webhook.resources.shared_gpus import whole_gpus
from webhook.systems.kai.fractions import DEVICES, FRACTION, MEMORY
from webhook.systems.kai.queues import PREEMPTIBILITY, QUEUE

_DOMAIN = r"kai([.-][\w.-]*)?/"
# KAI looks at the pods, and at whichever owner it takes for the job.
_ANYWHERE = (Level.OWN, Level.OUTER, Level.PART, Level.PODS)


def _of_a_share(key: str, workload: Workload, context: Context) -> Home | None:
    """Beside a whole GPU, or on another scheduler, such a key only describes the pod."""
    has_gpus = any(whole_gpus(each.template) for each in workload.pod_sets)
    if has_gpus:
        return None
    if names_scheduler("kai", workload, context):
        return Home(on_pods(workload), ANNOTATION, key)
    is_forgotten = key != DEVICES and _is_meant_for_kai(workload)
    return Home((), (), key, lacks_scheduler="kai-scheduler") if is_forgotten else None


def _is_meant_for_kai(workload: Workload) -> bool:
    """An operator may name the scheduler for its pods, which no built-in controller does."""
    pods = workload.pod_sets[0]
    if workload.kind.custom or pods.spec.get("schedulerName") not in (None, "", "default-scheduler"):
        return False
    return any(QUEUE in labels_of(each) for each in (workload.root, pods.template))


def _share(key: str, loss: str) -> Mark:
    return Mark(f"({_DOMAIN})?{key.replace('-', '[-_]?')}", loss, partial(_of_a_share, key))


MARKS = (
    Mark(
        _DOMAIN + r"q[ue]{3,5}([-_]?name)?",
        "the job does not go to that queue",
        lambda *_: Home(_ANYWHERE, LABEL, QUEUE),
    ),
    Mark(
        _DOMAIN + r"preempt[ai]b(ility|le)",
        "its priority decides whether it is preempted",
        lambda *_: Home(_ANYWHERE, LABEL, PREEMPTIBILITY),
    ),
    _share(FRACTION, "the pod gets no GPU"),
    _share(MEMORY, "the pod gets no GPU"),
    _share(DEVICES, "the pod gets a share of only one GPU"),
)
