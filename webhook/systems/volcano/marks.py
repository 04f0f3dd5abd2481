"""Where Volcano, or an operator that makes its PodGroup, reads the queue and the group."""

from webhook.fields import annotations_of, get, labels_of
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.marks import ANNOTATION, LABEL, Home, Level, Mark, names_scheduler, of_pods, on_pods
from webhook.kinds.workload import Workload
from webhook.systems.volcano.job_kind import VOLCANO_JOB
from webhook.systems.volcano.queues import ON_RAY, names_a_group
from webhook.systems.volcano.wiring import GROUP, ON_PODS

_MINIMUM = "scheduling.volcano.sh/group-min-member"


def _of_the_queue(workload: Workload, context: Context) -> Home | None:
    kind, field = workload.kind, workload.policy.queue_path
    if workload.components or (field and get(workload.root, field) not in (None, "", "default")):
        return None
    if field and kind.group == VOLCANO_JOB.group:
        return Home((), (), "", field)
    if any(names_a_group(each, workload) for each in workload.pod_sets):
        return None
    if kind.family is Family.RAY:
        is_on_pods = any(ON_PODS in annotations_of(each.template) for each in workload.pod_sets)
        is_named = ON_RAY in labels_of(workload.at(workload.path))
        return None if is_on_pods or is_named else Home((Level.OWN,), LABEL, ON_RAY)
    # These operators may make the PodGroup, and then read the job's own annotation.
    if kind.family in (Family.KUBEFLOW, Family.LEADER_WORKER_SET):
        return Home((Level.PODS, Level.OWN), ANNOTATION, ON_PODS, field or ())
    is_known = kind.keeps_metadata and names_scheduler("volcano", workload, context)
    return Home(on_pods(workload), ANNOTATION, ON_PODS) if is_known else None


def _of_the_minimum(workload: Workload, context: Context) -> Home | None:
    """Volcano reads it from the pods' owner. A Deployment hands its annotations down to that."""
    if workload.kind.custom or workload.kind.is_pod or not names_scheduler("volcano", workload, context):
        return None
    has_a_group = any(names_a_group(each, workload) for each in workload.pod_sets)
    return None if has_a_group else Home((Level.OWN,), ANNOTATION, _MINIMUM)


MARKS = (
    Mark(
        r"(scheduling\.)?volcano(\.sh|\.io)?/q[ue]{3,5}([-_]?name)?",
        "the job does not go to that queue",
        _of_the_queue,
    ),
    Mark(r"(scheduling\.)?volcano\.sh/group-min-members?", "its pods start one by one", _of_the_minimum),
    of_pods("volcano", GROUP, ANNOTATION, "the pods do not join that PodGroup"),
)
