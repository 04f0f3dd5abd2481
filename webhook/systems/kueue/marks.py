"""Where Kueue reads its labels and annotations."""

from functools import partial

from webhook.fields import annotations_of, labels_of
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.marks import ANNOTATION, LABEL, Home, Level, Mark, on_pods
from webhook.kinds.workload import Workload
from webhook.systems.kueue.availability import PRIORITY_LABEL
from webhook.systems.kueue.config import INTEGRATIONS, TIME_LIMIT_LABEL, config_in
from webhook.systems.kueue.managed import MINIMUM_KEY, QUEUE_LABEL

_GROUP, _GROUP_SIZE = "kueue.x-k8s.io/pod-group-name", "kueue.x-k8s.io/pod-group-total-count"
# Kueue's domain, and slips such as kueue.k8s.io and queue.x-k8s.io.
_DOMAIN = r"(k[ue]{3,5}([.-][\w.-]*)?|queue\.x-k8s\.io)[/.]"


def _of_the_job(key: str, workload: Workload, context: Context) -> Home:
    return Home(_levels(workload, context), LABEL, key, only_label_from="0.15" if key == QUEUE_LABEL else "")


def _levels(workload: Workload, context: Context) -> tuple[Level, ...]:
    kind, listed = workload.kind, config_in(context.settings).kinds
    is_old = kind.kind == "MPIJob" and workload.at(workload.path).get("apiVersion") == "kubeflow.org/v1"
    if is_old or (kind.group, kind.kind) not in INTEGRATIONS:
        return on_pods(workload)
    # Kueue also takes plain pods: a service's, Spark's, a group, and those of a kind that it leaves alone.
    pods = [each.template for each in workload.pod_sets]
    if (
        kind.is_service
        or not (kind.keeps_metadata or workload.components)
        or (listed is not None and kind.kind.lower() not in listed)
        or any(_GROUP in labels_of(each) or _GROUP in annotations_of(each) for each in pods)
    ):
        return Level.OWN, Level.PODS
    return (Level.OWN,)


def _of_a_plain_job(workload: Workload, _: Context) -> Home | None:
    return Home((Level.OWN,), ANNOTATION, MINIMUM_KEY) if workload.kind.family is Family.JOB else None


def _of_pods(key: str, loss: str) -> Mark:
    spellings = _DOMAIN + key.partition("/")[2]
    return Mark(spellings, loss, lambda workload, _: Home(on_pods(workload), ANNOTATION, key))


MARKS = (
    Mark(
        _DOMAIN + r"(local[-_]?)?[qk][ue]{3,5}([-_.]?n[ame]{2,4}s?)?",
        "the job is not admitted through that queue",
        partial(_of_the_job, QUEUE_LABEL),
    ),
    Mark(
        _DOMAIN + r"(workload[-_]?)?priority([-_]?class([-_]?name)?)?",
        "the job does not get that priority",
        partial(_of_the_job, PRIORITY_LABEL),
    ),
    Mark(
        _DOMAIN + r"max(imum)?[-_]?exec(ution)?[-_]?time([-_]?seconds?)?",
        "the job does not get that time limit",
        partial(_of_the_job, TIME_LIMIT_LABEL),
    ),
    Mark(_DOMAIN + "(job-)?min-parallelism", "the job waits for room for all its pods", _of_a_plain_job),
    _of_pods("kueue.x-k8s.io/podset-required-topology", "its pods may be placed far apart"),
    _of_pods("kueue.x-k8s.io/podset-preferred-topology", "its pods may be placed far apart"),
    _of_pods(_GROUP_SIZE, "it refuses the pods of the group"),
)
