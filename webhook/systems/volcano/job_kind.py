"""Volcano's Job: a list of tasks, each with a minimum of its own."""

from collections.abc import Iterator

from webhook.fields import Object, Path, as_list, as_map, as_text, brief, maps_in
from webhook.kinds.demands import Demands
from webhook.kinds.derived_name import DerivedName, Form, last_index
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.pod_set import OperatorsPart, PodSet
from webhook.kinds.reader import Reader, entries
from webhook.kinds.workload import PodDefaults, Policy, Stated, Workload
from webhook.systems.volcano.job_roles import of_job, task_name

# Volcano's webhook validates each task's template as Kubernetes would.
_OF_A_TASK = Demands(precedes_pod_webhooks=True, is_vital=True)
# Each of these gives the job a Service, and its pods their names as hostnames.
_SERVICE_PLUGINS = ("svc", "tensorflow", "mpi", "pytorch", "ray")


def _job(reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, "spec")
    spec = workload.at(at)
    scheduler = as_text(spec.get("schedulerName")) or "volcano"
    workload.pod_defaults = PodDefaults(as_text(spec.get("priorityClassName")), scheduler)
    workload.lifecycle.has_own_gang = workload.has_role_minimums = True
    tasks = entries(spec.get("tasks"), (*at, "tasks"))
    workload.pod_sets = [_task(reader, task, where) for task, where in tasks]
    # All its pods mount them, and it is enough to tell of one task.
    if "volumes" in spec and (first := next((each for each in workload.pod_sets if each.needed), None)):
        first.operator.claims = tuple(_claims(spec, at))
    never_awaited = {pod_set.name for pod_set in workload.pod_sets if pod_set.needed == 0}
    for (task, _), pod_set in zip(tasks, workload.pod_sets, strict=True):
        _read_dependencies(pod_set, as_map(task.get("dependsOn")), never_awaited)
    stated = reader.stated(spec, at, "minAvailable")
    workload.policy = Policy(queue_path=(*at, "queue"))
    if stated and stated.value:
        workload.minimum = stated
    else:
        total = sum(pod_set.needed for pod_set in workload.pod_sets)
        workload.policy = workload.policy._replace(default_minimum=Stated(total, (*at, "minAvailable")))


def _task(reader: Reader, task: Object, path: Path) -> PodSet:
    count = reader.count(task, path, "replicas", 0)
    name = task_name(task, path)
    operator = OperatorsPart(demands=_OF_A_TASK, labels={"volcano.sh/task-spec": name})
    pod_set = PodSet(name, (*path, "template"), as_map(task.get("template")), count, operator=operator)
    pod_set.places.wrong_places = ((*path, "resources"),)
    if minimum := reader.stated(task, path, "minAvailable"):
        pod_set.membership.minimum = max(minimum.value, 0)
        reader.workload.written.bounds.append((minimum, Stated(count, (*path, "replicas"))))
    elif policy := as_map(task.get("partitionPolicy")):
        at = (*path, "partitionPolicy")
        partitions = reader.count(policy, at, "minPartitions", 0)
        pod_set.membership.minimum = partitions * reader.count(policy, at, "partitionSize", 0) or None
    return pod_set


def _claims(spec: Object, at: Path) -> Iterator[tuple[str, Object, Path]]:
    for volume, path in entries(spec.get("volumes"), (*at, "volumes")):
        if claim := as_map(volume.get("volumeClaim")):
            yield as_text(volume.get("mountPath")), claim, (*path, "volumeClaim")
        elif name := as_text(volume.get("volumeClaimName")):
            yield name, {}, (*path, "volumeClaimName")


def _read_dependencies(pod_set: PodSet, depends_on: Object, never_awaited: set[str]) -> None:
    """A task is ready once its minimum of pods are running or have succeeded, so at once if that is 0."""
    names = as_list(depends_on.get("name"))
    awaited = [name for name in names if as_text(name) not in never_awaited]
    if awaited and (len(awaited) == len(names) or depends_on.get("iteration") != "any"):
        pod_set.membership.late = f"starts once {brief(awaited[0])} is ready"
        pod_set.membership.may_follow = True


def _names(workload: Workload) -> Iterator[DerivedName]:
    spec = workload.at((*workload.path, "spec"))
    has_service = not as_map(spec.get("plugins")).keys().isdisjoint(_SERVICE_PLUGINS)
    if has_service:
        yield DerivedName("the Service", form=Form.NO_DOTS)
        yield DerivedName("the Service", form=Form.SERVICE, excuse="newer Kubernetes may take it")
    for position, task in enumerate(maps_in(spec.get("tasks"))):
        name = as_text(task.get("name")) or f"default{position}"
        # The webhook tries the task's position where a pod's index would be.
        yield DerivedName("the pod", f"-{name}-{position}")
        if has_service:
            suffix = f"-{name}-{last_index(task.get('replicas'))}"
            yield DerivedName("the hostname", suffix, excuse="it may run without that pod")


VOLCANO_JOB = Kind(
    "batch.volcano.sh",
    ("v1alpha1",),
    "Job",
    "jobs",
    _job,
    Docs("Each task's `replicas`", "`minAvailable`, else the tasks'"),
    strict=True,
    immutable=True,
    derived_names=_names,
    role_flaws=of_job,
    keeps_metadata=True,
)
