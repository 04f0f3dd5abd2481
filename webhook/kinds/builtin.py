"""Pods, Jobs, CronJobs, and the apps/v1 kinds, which are repaired and checked but have no gang."""

from functools import partial

from webhook.fields import Object, Path, annotations_of, as_int, as_map, as_text, get, maps_in
from webhook.kinds.demands import OF_A_JOB, OF_A_JOB_WITH_FAILURE_POLICY, OF_A_POD, OF_AN_APPLICATION
from webhook.kinds.derived_name import revision_labels
from webhook.kinds.job_limits import cron_job_names, job_flaws, job_names
from webhook.kinds.kind import DEADLINE, Docs, Family, Kind
from webhook.kinds.pod_set import UNBOUNDED, OperatorsPart, Places, PodSet
from webhook.kinds.reader import Reader, names_in, whole_number
from webhook.kinds.workload import RETRIED, Stated


def _pod(reader: Reader) -> None:
    operator = OperatorsPart(demands=OF_A_POD)
    reader.workload.pod_sets.append(PodSet("pod", reader.path, reader.at(reader.path), 1, operator=operator))


def _job(reader: Reader) -> None:
    workload, path = reader.workload, reader.path
    obj, spec = workload.at(path), workload.at((*path, "spec"))
    workload.immutable = reader.context.view.version < (1, 36) or not _is_at_rest(obj)
    workload.pod_sets.append(pods_of_job(reader, "pod", path))
    reader.read_managed_by((*path, "spec"))
    workload.lifecycle.suspended = spec.get("suspend") is True
    workload.lifecycle.has_finished_pods = has_finished_pods(obj)
    for queue in reader.context.known.queues:
        minimum = whole_number(annotations_of(obj).get(queue.minimum_key)) if queue.minimum_key else None
        if minimum is not None:
            workload.minimum = Stated(minimum, (*path, "metadata", "annotations", queue.minimum_key))
            workload.pod_sets[0].membership.charged = min(minimum, workload.pod_sets[0].count)
    workload.lifecycle.has_own_gang = spec.get("scheduling") is not None
    at = (*path, "spec", "scheduling", "schedulingPolicy", "gang")
    if isinstance(gang := get(workload.root, at), dict):
        workload.strict = True
        workload.minimum = reader.stated(gang, at, "minCount") or workload.minimum


def _is_at_rest(job: Object) -> bool:
    """From Kubernetes 1.36, the resources of such a Job can be edited."""
    status = as_map(job.get("status"))
    stopped = status.get("startTime") is None or _has_condition(status, "Suspended")
    return get(job, ("spec", "suspend")) is True and stopped and not status.get("active")


def has_finished_pods(job: Object) -> bool:
    """Whether any of a Job's pods has ended and will not be replaced."""
    status = as_map(job.get("status"))
    return bool(status.get("succeeded") or status.get("failedIndexes"))


def _has_condition(status: Object, name: str) -> bool:
    return any(c.get("type") == name and c.get("status") == "True" for c in maps_in(status.get("conditions")))


def pods_of_job(reader: Reader, name: str, path: Path) -> PodSet:
    """The pods that the Job or Job template at `path` runs at once."""
    lifecycle, path = reader.workload.lifecycle, (*path, "spec")
    spec = reader.at(path)
    parallelism = reader.count(spec, path, "parallelism", 1)
    completions = reader.count(spec, path, "completions", parallelism)
    # With no `completions`, no pod is made once one has succeeded.
    if spec.get("completions") is not None:
        if completions > parallelism:
            lifecycle.stragglers = f"the last of {completions} completions run without the others"
        elif retries_pods(spec) and not lifecycle.stragglers:
            lifecycle.stragglers = RETRIED
    pod_set = _template_of(spec, path, name, min(parallelism, completions))
    pod_set.membership.deadline = as_int(spec.get(DEADLINE)) or 0
    has_failure_policy = spec.get("podFailurePolicy") is not None
    pod_set.operator.demands = OF_A_JOB_WITH_FAILURE_POLICY if has_failure_policy else OF_A_JOB
    if "scheduling" in spec:
        claims = maps_in(get(spec, ("scheduling", "resourceClaims")))
        pod_set.operator.group_claims = frozenset(
            [(as_text(each.get("name")), as_text(each.get("resourceClaimTemplateName"))) for each in claims]
        )
    return pod_set


def retries_pods(spec: Object) -> bool:
    if 0 not in (spec.get("backoffLimit"), spec.get("backoffLimitPerIndex")):
        return True
    return any(rule.get("action") == "Ignore" for rule in maps_in(get(spec, ("podFailurePolicy", "rules"))))


def _cron_job(reader: Reader) -> None:
    spec, template = (*reader.path, "spec"), (*reader.path, "spec", "jobTemplate")
    reader.embed(reader.read_as(JOB, reader.workload.root, template))
    reader.workload.pod_sets[0].places.wrong_places += ((*spec, "resources"), (*template, "resources"))


def _application(reader: Reader) -> None:
    path = (*reader.path, "spec")
    spec = reader.at(path)
    pod_set = _template_of(spec, path, "pod", reader.count(spec, path, "replicas", 1))
    pod_set.operator.added_volumes = names_in(spec.get("volumeClaimTemplates"))
    pod_set.operator.demands = OF_AN_APPLICATION
    # A queue admits a StatefulSet's pods together.
    if reader.workload.kind is DEPLOYMENT:
        pod_set.membership.charged = min(pod_set.count, 1)
    elif reader.workload.kind is DAEMON_SET:
        pod_set.membership.most = UNBOUNDED
    reader.workload.pod_sets.append(pod_set)


def _template_of(spec: Object, path: Path, name: str, count: int) -> PodSet:
    places = Places(wrong_places=((*path, "resources"),))
    return PodSet(name, (*path, "template"), as_map(spec.get("template")), count, places=places)


_built_in = partial(Kind, custom=False, takes_fractions=True, keeps_metadata=True, ignores_resources=True)

POD = _built_in(
    "", ("v1",), "Pod", "pods", _pod, Docs("1"), is_pod=True, immutable=True, keeps_metadata=False
)
JOB = _built_in(
    "batch",
    ("v1",),
    "Job",
    "jobs",
    _job,
    Docs(
        pods="`parallelism`, at most `completions`",
        minimum="`minCount` of a gang in `spec.scheduling`, else Kueue's `job-min-parallelism`",
    ),
    family=Family.JOB,
    derived_names=job_names,
    role_flaws=job_flaws,
)
CRON_JOB = _built_in(
    "batch",
    ("v1",),
    "CronJob",
    "cronjobs",
    _cron_job,
    Docs("One run of its Job"),
    is_template=True,
    derived_names=cron_job_names,
)
DEPLOYMENT = _built_in(
    "apps",
    ("v1",),
    "Deployment",
    "deployments",
    _application,
    Docs("Repaired and checked, not sized"),
    sized=False,
    is_service=True,
)
STATEFUL_SET = DEPLOYMENT._replace(
    kind="StatefulSet", resource="statefulsets", derived_names=lambda _: revision_labels("")
)
DAEMON_SET = DEPLOYMENT._replace(kind="DaemonSet", resource="daemonsets")
