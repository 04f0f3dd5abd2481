"""The Training Operator's kinds and both MPIJobs: a map of roles, each with replicas and a template."""

import math
import re
from collections.abc import Callable
from functools import partial

from webhook.fields import Object, as_int, as_list, as_map, as_text, get, maps_in
from webhook.kinds import kubeflow_limits as limits
from webhook.kinds import kubeflow_roles
from webhook.kinds.kind import DEADLINE, Docs, Family, Injection, Kind
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader
from webhook.kinds.traits import SchedulerTraits
from webhook.kinds.workload import RETRIED, Policy, Stated

# Reads what only one kind has, given its pod sets by role.
_ReadMore = Callable[[Reader, dict[str, PodSet]], None]

_LEADERS = ("launcher", "chief", "master")
_RANK = {role: rank for rank, role in enumerate((*_LEADERS, "ps", "worker", "evaluator"))}
_JOB_ROLE = "training.kubeflow.org/job-role"
# The MPI Operator keeps this script up to date with the workers that run, for elastic Horovod.
_HOST_DISCOVERY = "discover_hosts.sh"
_PROCESSES = re.compile(r" (?:-np|--num-proc)[ =](\d{1,9})\b")
_SLOTS = re.compile(r" --slots(?:-per-host)?[ =](\d{1,9})\b")

_TIME_LIMIT = ("spec", "runPolicy", DEADLINE)
_PRIORITY_CLASS = ("spec", "runPolicy", "schedulingPolicy", "priorityClass")

_PYTORCH_INIT = Injection(
    "pytorch-init",
    "The workers of a PyTorchJob that has a master",
    ("50m", "10Mi"),
    ("100m", "20Mi"),
    init=True,
)
_DELIVERY = ("100m", "512Mi", "5Gi")
_KUBECTL = Injection("mpi-kubectl-delivery", "An MPIJob v1's launcher", _DELIVERY, _DELIVERY, init=True)


def _training_job(field: str, main: str, read_more: _ReadMore | None, reader: Reader) -> None:
    """`field` holds the roles, and `main` is the name of the main container."""
    roles = _read_roles(reader, field, default_workers=1)
    has_peers = sum(pod_set.count for pod_set in reader.workload.pod_sets) > 1
    for role, pod_set in roles.items():
        # In a TFJob each pod is given every other's name. Elsewhere they are given the leader's.
        if has_peers and (role not in _LEADERS or main == "tensorflow"):
            pod_set.operator.lookups = ()
    for pod_set in reader.workload.pod_sets:
        pod_set.operator.main, pod_set.operator.demands = main, limits.of_a_role_with(main)
    # With ExitCode a failed pod is made anew. A parameter server never finishes, so then others are left.
    specs = reader.at((*reader.path, "spec", field)).values()
    if "ps" not in roles and any(as_map(spec).get("restartPolicy") == "ExitCode" for spec in specs):
        reader.workload.lifecycle.stragglers = RETRIED
    if read_more:
        read_more(reader, roles)


def _tf_job(reader: Reader, roles: dict[str, PodSet]) -> None:
    # It is in no other pod's cluster, and the job succeeds without it.
    if "evaluator" in roles and len(roles) > 1:
        _can_do_with(0, roles["evaluator"], reader)
    # Each worker is then told only of the parameter servers.
    if "worker" in roles and reader.at((*reader.path, "spec")).get("enableDynamicWorker") is True:
        _can_do_with(1, roles["worker"], reader)


def _can_do_with(fewest: int, pod_set: PodSet, reader: Reader) -> None:
    """The program needs no more of these pods, though a gang scheduler may be told to wait for more."""
    workload = reader.workload
    is_asked_for = workload.policy.default_minimum is None and any(_schedulers(reader))
    if workload.policy.may_be_unread and not is_asked_for:
        pod_set.membership.fewest = fewest


def _schedulers(reader: Reader) -> set[SchedulerTraits | None]:
    return {reader.context.scheduler_of(pod_set.spec) for pod_set in reader.workload.pod_sets}


def _pytorch_job(reader: Reader, roles: dict[str, PodSet]) -> None:
    if "master" in roles and "worker" in roles:
        roles["worker"].operator.injected = (reader.context.settings.injected[_PYTORCH_INIT.name],)
    spec = reader.at((*reader.path, "spec"))
    processes = get(spec, ("elasticPolicy", "nProcPerNode")) or spec.get("nprocPerNode") or "auto"
    for pod_set in roles.values():
        pod_set.operator.environment = {"PET_NPROC_PER_NODE": str(processes)[:16]}
    # PaddleJob has the field too, but its controller never reads it.
    _read_elastic_policy(reader, roles.get("worker"))


def _mpi_job(reader: Reader) -> None:
    spec = reader.at((*reader.path, "spec"))
    is_v1 = reader.at(reader.path).get("apiVersion") == "kubeflow.org/v1"
    if is_v1:
        reader.workload.kind = MPI_JOB._replace(prunes_pod_level=True)
    roles = _read_roles(reader, "mpiReplicaSpecs", default_workers=0)
    for role, pod_set in roles.items():
        first = next(iter(pod_set.container_names), "")
        pod_set.operator.main = (as_text(spec.get("mainContainer")) or "mpi") if is_v1 else first
        pod_set.operator.main_is_first = not is_v1
        pod_set.operator.labels["mpi-job-role"] = role
        pod_set.operator.demands = limits.OF_AN_MPI_V1_ROLE if is_v1 else limits.OF_AN_MPI_ROLE
        if not is_v1:
            pod_set.operator.labels[_JOB_ROLE] = role
    if launcher := roles.get("launcher"):
        # Intel MPI and MPICH go round their hosts again, and v1 does not say which it has.
        if not is_v1 and spec.get("mpiImplementation") in (None, "OpenMPI") and "worker" in roles:
            hosts = roles["worker"].count + (spec.get("runLauncherAsWorker") is True)
            launcher.operator.slots = hosts * (as_int(spec.get("slotsPerWorker")) or 1)
        if is_v1:
            launcher.operator.makes_its_account = True
            launcher.operator.injected = (reader.context.settings.injected[_KUBECTL.name],)
        elif spec.get("launcherCreationPolicy") == "WaitForWorkersReady" and len(roles) > 1:
            launcher.membership.late = "starts once the workers are ready"
        if "worker" in roles and not launcher.membership.late and (hosts := _horovods_hosts(launcher, spec)):
            _can_do_with(hosts, roles["worker"], reader)


def _horovods_hosts(launcher: PodSet, spec: Object) -> int:
    """Elastic Horovod starts once it has slots for `-np` processes. 0 if the launcher is no such one."""
    containers = maps_in(launcher.spec.get("containers"))
    words = [word for each in containers for key in ("command", "args") for word in as_list(each.get(key))]
    line = " ".join(map(as_text, words))
    if _HOST_DISCOVERY not in line:
        return 0
    processes, told = (int(found[1]) if (found := flag.search(line)) else 1 for flag in (_PROCESSES, _SLOTS))
    return max(math.ceil(processes / max(told, as_int(spec.get("slotsPerWorker")) or 1, 1)), 1)


def _read_roles(reader: Reader, field: str, default_workers: int) -> dict[str, PodSet]:
    """Fill in the pod sets, leaders first, and return them by lower-case role."""
    workload = reader.workload
    reader.read_managed_by((*workload.path, "spec", "runPolicy"))
    at = (*workload.path, "spec", field)
    specs = workload.at(at)
    for name in sorted(specs, key=lambda name: (_RANK.get(name.lower(), len(_RANK)), name)):
        if isinstance(spec := specs[name], dict):
            role, path = name.lower(), (*at, name)
            count = reader.count(spec, path, "replicas", default_workers if role == "worker" else 1)
            pod_set = PodSet(name, (*path, "template"), as_map(spec.get("template")), count)
            pod_set.places.wrong_places = ((*path, "resources"),)
            pod_set.operator.labels = {"training.kubeflow.org/replica-type": role}
            pod_set.operator.first_labels = {"training.kubeflow.org/replica-index": "0"}
            workload.pod_sets.append(pod_set)
    roles = {pod_set.name.lower(): pod_set for pod_set in workload.pod_sets}
    # With no leader, the first worker acts as master.
    if master := next((roles[role] for role in (*_LEADERS, "worker") if role in roles), None):
        master.operator.first_labels[_JOB_ROLE] = "master"
    _read_scheduling_policy(reader)
    return roles


def _read_scheduling_policy(reader: Reader) -> None:
    workload, path = reader.workload, (*reader.path, "spec", "runPolicy", "schedulingPolicy")
    policy = {key: value for key, value in reader.at(path).items() if key not in reader.context.own_policy}
    workload.minimum = reader.stated(policy, path, "minAvailable")
    everyone = Stated(sum(pod_set.count for pod_set in workload.pod_sets), (*path, "minAvailable"))
    workload.policy = Policy(
        path,
        min_resources_path=None if policy.get("minResources") is None else (*path, "minResources"),
        default_minimum=None if workload.minimum else everyone,
        queue_path=(*path, "queue"),
        may_be_unread=not any(each and each.reads_policy for each in _schedulers(reader)),
    )


def _read_elastic_policy(reader: Reader, workers: PodSet | None) -> None:
    workload, path = reader.workload, (*reader.path, "spec", "elasticPolicy")
    policy = workload.at(path)
    low, high = reader.replica_range(policy, path)
    # The operator copies a maximum that stands alone to the minimum.
    low = low or high
    total = sum(pod_set.count for pod_set in workload.pod_sets)
    if workers:
        workers.membership.can_grow = bool(policy.get("metrics"))
        workers.membership.most = high.value if high else 0
        if low and workload.minimum:
            _can_do_with(max(low.value - (total - workers.count), 0), workers, reader)
    if workload.minimum is None and low:
        # With metrics an autoscaler brings the workers up to the minimum, so having fewer is no fault.
        workload.minimum = Stated(min(low.value, total), low.path) if policy.get("metrics") else low


def _training_kind(kind: str, field: str, main: str, read_more: _ReadMore | None = None) -> Kind:
    return Kind(
        "kubeflow.org",
        ("v1",),
        kind,
        f"{kind.lower()}s",
        partial(_training_job, field, main, read_more),
        Docs("Each role's `replicas`", "`minAvailable`", f"`{main}`"),
        family=Family.KUBEFLOW,
        strict=True,
        prunes_pod_level=True,
        derived_names=partial(limits.training_job_names, field),
        role_flaws=partial(kubeflow_roles.of_any_job, field),
        keeps_metadata=True,
        time_limit=_TIME_LIMIT,
        priority_class=_PRIORITY_CLASS,
    )


MPI_JOB = Kind(
    "kubeflow.org",
    ("v2beta1", "v1"),
    "MPIJob",
    "mpijobs",
    _mpi_job,
    Docs("Launcher and workers", "`minAvailable`", "The first; in v1 `mainContainer`, else `mpi`"),
    family=Family.KUBEFLOW,
    strict=True,
    injects=(_KUBECTL,),
    derived_names=limits.mpi_job_names,
    role_flaws=kubeflow_roles.of_mpi_job,
    keeps_metadata=True,
    time_limit=_TIME_LIMIT,
    priority_class=_PRIORITY_CLASS,
)
TF_JOB = _training_kind("TFJob", "tfReplicaSpecs", "tensorflow", _tf_job)._replace(
    role_flaws=kubeflow_roles.of_tf_job
)
PYTORCH_JOB = _training_kind("PyTorchJob", "pytorchReplicaSpecs", "pytorch", _pytorch_job)._replace(
    docs=TF_JOB.docs._replace(
        minimum="`minAvailable`, else `elasticPolicy`'s `minReplicas`, else its `maxReplicas`",
        main_container="`pytorch`",
    ),
    injects=(_PYTORCH_INIT,),
    role_flaws=kubeflow_roles.of_pytorch_job,
)
XGBOOST_JOB = _training_kind("XGBoostJob", "xgbReplicaSpecs", "xgboost")._replace(
    role_flaws=kubeflow_roles.of_xgboost_job
)
PADDLE_JOB = _training_kind("PaddleJob", "paddleReplicaSpecs", "paddle")
JAX_JOB = _training_kind("JAXJob", "jaxReplicaSpecs", "jax")
