"""RayCluster, and the RayJob, RayService and RayCronJob that embed one."""

from functools import partial
from typing import Final

from webhook.fields import Object, Path, as_map, as_text, get, labels_of
from webhook.kinds import ray_limits, ray_roles
from webhook.kinds.kind import DEADLINE, Docs, Family, Injection, Kind
from webhook.kinds.pod_set import UNBOUNDED, Hosts, Places, PodSet
from webhook.kinds.reader import Reader, entries
from webhook.resources import amounts
from webhook.resources.pod import Injected

# With this label KubeRay tells the gang scheduler itself.
_OPERATOR_GANGS: Final = "ray.io/gang-scheduling-enabled"
_NUM_GPUS: Final = ("rayStartParams", "num-gpus")
_COLLECTOR_OPTIONS: Final = ("historyServerOptions", "collectorOptions")
# KubeRay sets it. Only that it is there matters.
_IN_A_CLUSTER: Final = {"RAY_ADDRESS": ""}

_AUTOSCALER: Final = Injection("ray-autoscaler", "An autoscaling head", ("500m", "512Mi"), ("500m", "512Mi"))
_WAIT: Final = Injection("ray-wait-gcs-ready", "Ray workers", ("200m", "256Mi"), ("200m", "256Mi"), init=True)
_COLLECTOR: Final = Injection(
    "ray-history-collector", "Ray pods, with `collectorOptions`", ("50m", "64Mi"), ("200m", "256Mi")
)
_SUBMITTER: Final = Injection(
    "ray-submitter", "A RayJob, as a pod or on the head", ("500m", "200Mi"), ("1", "1Gi")
)


def _cluster(to_spec: Path, reader: Reader) -> None:
    _read_cluster(reader, (*reader.path, *to_spec))
    reader.read_managed_by((*reader.path, "spec"))


def _job(to_spec: Path, reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, *to_spec)
    spec = reader.at(at)
    if spec.get("clusterSelector"):
        # It runs on a cluster that is already there.
        workload.kind, workload.strict = workload.kind._replace(sized=False, family=None), False
    else:
        _read_cluster(reader, (*at, "rayClusterSpec"))
    reader.read_managed_by(at)
    # The job is submitted only when every worker is up.
    for pod_set in workload.pod_sets:
        pod_set.membership.fewest = None
    mode = spec.get("submissionMode") or "K8sJobMode"
    stock = reader.context.settings.injected[_SUBMITTER.name]
    if mode == "SidecarMode" and workload.pod_sets:
        workload.pod_sets[0].operator.injected += (stock,)
        workload.pod_sets[0].operator.demands = ray_limits.OF_A_HEAD_THAT_SUBMITS
    elif mode == "K8sJobMode":
        if template := as_map(spec.get("submitterPodTemplate")):
            submitter = PodSet("submitter", (*at, "submitterPodTemplate"), template, 1)
            _make_first_main(submitter)
            submitter.operator.lookups, submitter.operator.demands = (), ray_limits.OF_A_SUBMITTER
        else:
            submitter = PodSet("submitter", (*at, "submissionMode"), {}, 1, editable=False)
            submitter.operator.injected = (stock,)
        submitter.membership.late = "starts once the Ray cluster is ready"
        workload.pod_sets.append(submitter)


def _read_cluster(reader: Reader, at: Path) -> None:
    workload, settings = reader.workload, reader.context.settings
    workload.lifecycle.has_own_gang = _OPERATOR_GANGS in labels_of(reader.at(reader.path))
    spec = workload.at(at)
    autoscaling = workload.has_role_minimums = spec.get("enableInTreeAutoscaling") is True

    everywhere: tuple[Injected, ...] = ()
    if get(spec, _COLLECTOR_OPTIONS) is not None:
        everywhere = (_configured(reader, _COLLECTOR.name, (*at, *_COLLECTOR_OPTIONS)),)
    head = _group("head", as_map(spec.get("headGroupSpec")), (*at, "headGroupSpec"), 1)
    head.operator.injected, head.operator.labels = everywhere, {"ray.io/node-type": "head"}
    if autoscaling:
        head.operator.injected += (_configured(reader, _AUTOSCALER.name, (*at, "autoscalerOptions")),)
    workload.pod_sets.append(head)

    for group, where in entries(spec.get("workerGroupSpecs"), (*at, "workerGroupSpecs")):
        workers = _workers(reader, group, where, autoscaling)
        workers.operator.injected = (settings.injected[_WAIT.name], *everywhere)
        if _waits_for_replicas(reader, workers):
            workers.membership.fewest = None
        workload.pod_sets.append(workers)


def _waits_for_replicas(reader: Reader, workers: PodSet) -> bool:
    """Whether its scheduler is known to hold the group to `replicas`, and not to `minReplicas`."""
    labels = labels_of(reader.at(reader.path))
    operator_gangs = _OPERATOR_GANGS in labels
    scheduler = reader.context.scheduler_of(workers.spec)
    if not scheduler and operator_gangs:
        # KubeRay gives its own scheduler to the pods, so the labels may be all that shows which that is.
        schedulers = reader.context.known.schedulers.values()
        scheduler = next((each for each in schedulers if each.shows_in_ray_labels(labels)), None)
    return scheduler is not None and scheduler.waits_for_ray_replicas(workers, operator_gangs)


def _workers(reader: Reader, group: Object, path: Path, autoscaling: bool) -> PodSet:
    low, high = reader.replica_range(group, path)
    fewest = max(low.value, 0) if low else 0
    written = reader.count(group, path, "replicas", 0)
    replicas = max(written, fewest)
    if high:
        replicas = min(replicas, max(high.value, 0))
    hosts = reader.count(group, path, "numOfHosts", 1)
    is_suspended = group.get("suspend") is True
    count = 0 if is_suspended else replicas * hosts
    workers = _group(as_text(group.get("groupName")) or "workers", group, path, count)
    at_most = (max(high.value, 0) if high else UNBOUNDED) if autoscaling else replicas
    # KubeRay takes 0 hosts for 1.
    workers.membership.most = at_most * max(hosts, 1)
    workers.membership.charged = written * max(hosts, 1)
    workers.membership.minimum = fewest * hosts if autoscaling else None
    # With no gang scheduler, KubeRay makes the workers that fit and Ray runs with them.
    workers.membership.fewest = fewest * hosts
    workers.membership.can_grow = autoscaling and not is_suspended and (high is None or high.value > 0)
    if get(group, ("rayStartParams", "address")) is None:
        workers.operator.lookups = ()
    workers.membership.hosts = Hosts((*path, "numOfHosts"), replicas)
    workers.operator.labels = {"ray.io/node-type": "worker", "ray.io/group": workers.name}
    return workers


def _group(name: str, group: Object, path: Path, count: int) -> PodSet:
    places = Places(logical_resources=(*path, "resources"))
    pod_set = PodSet(name, (*path, "template"), as_map(group.get("template")), count, places=places)
    pod_set.operator.demands, pod_set.operator.environment = ray_limits.OF_A_GROUP, _IN_A_CLUSTER
    if get(group, _NUM_GPUS) is not None:
        pod_set.places.told_gpus = (*path, *_NUM_GPUS)
    if "resources" in group:
        pod_set.places.rival_resources = ray_limits.rival_resources(group, path)
    _make_first_main(pod_set)
    return pod_set


def _make_first_main(pod_set: PodSet) -> None:
    pod_set.operator.main = pod_set.containers[0].name if pod_set.containers else ""
    pod_set.operator.main_is_first = True


def _configured(reader: Reader, name: str, options: Path) -> Injected:
    """An injected container, at the size that the manifest gives it, else at the stock size."""
    resources = reader.at(options).get("resources")
    if not isinstance(resources, dict):
        return reader.context.settings.injected[name]
    reader.add_standalone(name, (*options, "resources"), name)
    return Injected(name, amounts.read(resources.get("requests")), amounts.read(resources.get("limits")))


RAY_CLUSTER = Kind(
    "ray.io",
    ("v1",),
    "RayCluster",
    "rayclusters",
    partial(_cluster, ("spec",)),
    Docs(
        pods="The head, and each group's `replicas`, within its bounds, times `numOfHosts`",
        minimum="`minReplicas`, when autoscaling",
        main_container="The first",
    ),
    family=Family.RAY,
    strict=True,
    injects=(_AUTOSCALER, _WAIT, _COLLECTOR),
    derived_names=ray_limits.cluster_names,
    role_flaws=partial(ray_roles.of_cluster, ()),
    keeps_metadata=True,
    ignores_resources=True,
    priority_class=("metadata", "labels", "ray.io/priority-class-name"),
)
RAY_JOB: Final = RAY_CLUSTER._replace(
    kind="RayJob",
    resource="rayjobs",
    read=partial(_job, ("spec",)),
    docs=RAY_CLUSTER.docs._replace(pods="Its cluster's, and the submitter"),
    injects=(*RAY_CLUSTER.injects, _SUBMITTER),
    derived_names=partial(ray_limits.owner_names, "rayClusterSpec"),
    role_flaws=partial(ray_roles.of_cluster, ("rayClusterSpec",)),
    time_limit=("spec", DEADLINE),
)
RAY_SERVICE: Final = RAY_CLUSTER._replace(
    kind="RayService",
    resource="rayservices",
    read=partial(_cluster, ("spec", "rayClusterConfig")),
    is_template=True,
    derived_names=partial(ray_limits.owner_names, "rayClusterConfig"),
    role_flaws=partial(ray_roles.of_cluster, ("rayClusterConfig",)),
)
RAY_CRON_JOB: Final = RAY_JOB._replace(
    kind="RayCronJob",
    resource="raycronjobs",
    read=partial(_job, ("spec", "jobTemplate")),
    is_template=True,
    derived_names=ray_limits.cron_job_names,
    role_flaws=partial(ray_roles.of_cluster, ("jobTemplate", "rayClusterSpec")),
    keeps_metadata=False,
    time_limit=("spec", "jobTemplate", DEADLINE),
)
