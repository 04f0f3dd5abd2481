"""Pods, Jobs, CronJobs, and the apps/v1 kinds, which are repaired and checked but have no gang."""

from webhook.fields import Object, Path, annotations_of, as_map
from webhook.kinds.model import Context, Family, PodSet, Stated, Workload, whole_number

_KUEUE_MINIMUM = "kueue.x-k8s.io/job-min-parallelism"


def pod(root: Object, path: Path, context: Context) -> Workload:
    workload = Workload(root, path, is_pod=True, immutable=True, custom=False)
    workload.pod_sets.append(PodSet("pod", path, workload.at(path), 1))
    return workload


def job(root: Object, path: Path, context: Context) -> Workload:
    workload = Workload(root, path, family=Family.JOB, immutable=True, custom=False)
    workload.pod_sets.append(job_pods(workload, "pod", path))
    minimum = whole_number(annotations_of(workload.at(path)).get(_KUEUE_MINIMUM))
    if minimum is not None:
        workload.minimum = Stated(minimum, (*path, "metadata", "annotations", _KUEUE_MINIMUM))
    return workload


def job_pods(workload: Workload, name: str, path: Path) -> PodSet:
    """The pods that the Job or Job template at `path` runs at once."""
    path = (*path, "spec")
    spec = workload.at(path)
    parallelism = workload.count(spec, path, "parallelism", 1)
    count = min(parallelism, workload.count(spec, path, "completions", parallelism))
    return _template_of(spec, path, name, count)


def cron_job(root: Object, path: Path, context: Context) -> Workload:
    workload = job(root, (*path, "spec", "jobTemplate"), context)
    workload.family, workload.immutable = None, False
    workload.pod_sets[0].strays += ((*path, "spec", "resources"), (*workload.path, "resources"))
    return workload


def application(root: Object, path: Path, context: Context) -> Workload:
    workload = Workload(root, path, sized=False, custom=False)
    path = (*path, "spec")
    spec = workload.at(path)
    workload.pod_sets.append(_template_of(spec, path, "pod", workload.count(spec, path, "replicas", 1)))
    return workload


def _template_of(spec: Object, path: Path, name: str, count: int) -> PodSet:
    return PodSet(
        name, (*path, "template"), as_map(spec.get("template")), count, strays=((*path, "resources"),)
    )
