"""Volcano's Job: a list of tasks, each with a minimum of its own."""

from webhook.fields import Object, Path, as_list, as_map, as_text, brief, get
from webhook.kinds.model import Context, PodSet, Stated, Workload, entries


def job(root: Object, path: Path, context: Context) -> Workload:
    workload = Workload(root, path, strict=True, immutable=True, has_role_minimums=True)
    at = (*path, "spec")
    spec = workload.at(at)
    workload.priority_class = as_text(spec.get("priorityClassName"))
    for task, where in entries(spec.get("tasks"), (*at, "tasks")):
        workload.pod_sets.append(_task(workload, task, where))
    stated = workload.stated(spec, at, "minAvailable")
    if stated and stated.value:
        workload.minimum = stated
    else:
        total = sum(pod_set.needed for pod_set in workload.pod_sets)
        workload.operator_minimum = Stated(total, (*at, "minAvailable"))
    return workload


def _task(workload: Workload, task: Object, path: Path) -> PodSet:
    count = workload.count(task, path, "replicas", 0)
    # Volcano's own webhook gives a nameless task this name.
    name = as_text(task.get("name")) or f"default{path[-1]}"
    pod_set = PodSet(name, (*path, "template"), as_map(task.get("template")), count)
    pod_set.strays, pod_set.labels = ((*path, "resources"),), {"volcano.sh/task-spec": name}
    if minimum := workload.stated(task, path, "minAvailable"):
        pod_set.minimum = max(minimum.value, 0)
        workload.bounds.append((minimum, Stated(count, (*path, "replicas"))))
    elif policy := as_map(task.get("partitionPolicy")):
        at = (*path, "partitionPolicy")
        partitions = workload.count(policy, at, "minPartitions", 0)
        pod_set.minimum = partitions * workload.count(policy, at, "partitionSize", 0) or None
    if awaited := as_list(get(task, ("dependsOn", "name"))):
        pod_set.late = f"starts once {brief(awaited[0])} is ready"
    return pod_set
