"""TrainJob, whose pods come from the JobSet template of the runtime that it names."""

from typing import Any

from webhook.fields import (
    Object,
    annotations_of,
    as_int,
    as_map,
    as_text,
    brief,
    get,
    labels_of,
    maps_in,
    only,
)
from webhook.kinds import jobset, trainjob_patches
from webhook.kinds.context import Context
from webhook.kinds.job_limits import train_job_names
from webhook.kinds.kind import DEADLINE, Docs, Family, Kind
from webhook.kinds.launchers.reading import launches_of
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader
from webhook.kinds.trainjob_patches import NODE
from webhook.kinds.workload import Reference, Workload
from webhook.resources import names, pod
from webhook.view.source import Source
from webhook.view.training_runtimes import CLUSTER_TRAINING_RUNTIMES, TRAINING_RUNTIMES

_STEP = "trainer.kubeflow.org/trainjob-ancestor-step"
_RUNTIMES: tuple[Source[Any], ...] = (TRAINING_RUNTIMES, CLUSTER_TRAINING_RUNTIMES)


def _train_job(reader: Reader) -> None:
    workload, path = reader.workload, reader.path
    reader.read_managed_by((*path, "spec"))
    spec, at = workload.at((*path, "spec")), (*path, "spec", "trainer")
    trainer = workload.at(at)
    reader.add_standalone("trainer", (*at, "resourcesPerNode"), NODE)
    per_node = as_map(trainer.get("resourcesPerNode"))
    runtime = _runtime(workload, as_map(spec.get("runtimeRef")), reader.context)
    policy = as_map(runtime.get("mlPolicy"))
    stock_nodes = as_int(policy.get("numNodes"))
    nodes = reader.count(trainer, at, "numNodes", 1 if stock_nodes is None else max(stock_nodes, 0))
    if not runtime:
        template = {
            "spec": {"containers": [{"name": NODE, "resources": per_node} | only(trainer, ("image",))]}
        }
        workload.pod_sets.append(PodSet(NODE, at, template, nodes, editable=False))
        if "numNodes" in trainer:
            workload.unread_bases[id(workload.pod_sets[-1].template)] = workload.unread[0]
        return

    job_set_of_runtime = reader.read_as(jobset.JOB_SET, runtime, ("template",))
    workload.lifecycle.has_own_gang = job_set_of_runtime.lifecycle.has_own_gang or any(
        value is not None for value in as_map(runtime.get("podGroupPolicy")).values()
    )
    # With no framework, Trainer only sets the number of pods, and none is told of the others.
    is_plain = all(value is None for key, value in policy.items() if key != "numNodes")
    workload.job_set = trainjob_patches.job_set_metadata(runtime, spec)
    launcher_is_node = get(policy, ("mpi", "runLauncherAsNode")) is True
    jobs = maps_in(get(runtime, ("template", "spec", "replicatedJobs")))
    for job, stock in zip(jobs, job_set_of_runtime.pod_sets, strict=True):
        job_template = as_map(job.get("template"))
        trains = is_labelled = labels_of(job_template).get(_STEP) == "trainer"
        parallelism = as_int(get(job_template, ("spec", "parallelism")))
        count = 1 if parallelism is None else max(parallelism, 0)
        if policy.get("mpi") is None:
            count = nodes if trains else count
        elif stock.name == NODE:
            # An MPI runtime puts the trainer label on its one launcher.
            trains, count = trains or launcher_is_node, max(nodes - 1, 1) if launcher_is_node else nodes
            if not trains:
                _note_launcher_only(workload, per_node, stock)
        template = trainjob_patches.patched(stock, spec)
        if is_labelled:
            # What a runtime runs is not in view. One with a torch policy is for torchrun.
            stock_command = {} if policy.get("torch") is None else {"command": ["torchrun"]}
            template = trainjob_patches.with_command(template, stock_command | trainer)
        for patch in trainjob_patches.job_patches(stock.name, spec):
            workload.lifecycle.has_own_gang |= jobset.is_gang_per_job(annotations_of(patch), reader.context)
        merged = trainjob_patches.with_merged_resources(template, per_node) if trains else template
        pod_set = _in_place_of(stock, PodSet(stock.name, at, merged, count, editable=False))
        if trains and policy.get("torch") is not None:
            processes = trainer.get("numProcPerNode") or get(policy, ("torch", "numProcPerNode")) or "auto"
            pod_set.operator.environment = {"PET_NPROC_PER_NODE": str(processes)[:16]}
        if trains and is_plain and not (workload.lifecycle.has_own_gang or _waits_for_nodes(pod_set)):
            pod_set.membership.fewest = 1
        if count > 1 and policy.get("mpi") is None:
            pod_set.operator.lookups = ()
        if trains and not per_node.keys().isdisjoint(names.SECTIONS):
            _compare_releases(workload, pod_set, trainjob_patches.with_replaced_resources(template, per_node))
        workload.pod_sets.append(pod_set)


def _in_place_of(stock: PodSet, pod_set: PodSet) -> PodSet:
    """It starts when the runtime's pods would, and has their labels."""
    own, theirs = pod_set.membership, stock.membership
    own.late, own.stage, own.may_follow = theirs.late, theirs.stage, theirs.may_follow
    own.position, own.after, own.deadline = theirs.position, theirs.after, theirs.deadline
    own.leaders = min(theirs.leaders, 1)
    pod_set.operator.labels = stock.operator.labels
    pod_set.operator.first_labels = stock.operator.first_labels
    return pod_set


def _waits_for_nodes(pod_set: PodSet) -> bool:
    containers = maps_in(pod_set.spec.get("containers"))
    launches = [launch for container in containers for launch in launches_of(container, {})]
    return any(launch.nodes and launch.nodes.number > 1 for launch in launches)


def _runtime(workload: Workload, reference: Object, context: Context) -> Object:
    name, kind = as_text(reference.get("name")), as_text(reference.get("kind")) or "ClusterTrainingRuntime"
    source = next((each for each in _RUNTIMES if each.kind == kind), None)
    key = (context.namespace, name) if source is TRAINING_RUNTIMES else name
    if source and (found := context.view[source].get(key)) is not None:
        return as_map(found)
    workload.unread.append(f"{brief(kind)} {brief(name)}")
    # Trainer goes on with its own copy of the runtime of a job that it has started.
    is_started = "status" in workload.root
    if source and name and not is_started and reference.get("apiGroup") in (None, source.group):
        workload.missing.append(Reference(source, name, (*workload.path, "spec", "runtimeRef", "name")))
    return {}


def _compare_releases(workload: Workload, pod_set: PodSet, replaced: Object) -> None:
    if replaced == pod_set.template:
        return
    pod_set.operator.other_template = replaced
    if lost := sorted(_devices(pod_set.spec) - _devices(as_map(replaced.get("spec")))):
        message = (
            f"leaves out the runtime's {brief(', '.join(lost))}, which Trainer before 2.3 then drops. "
            "Write it here too, or write 0"
        )
        _note_unused(workload, message)


def _note_launcher_only(workload: Workload, per_node: Object, nodes: PodSet) -> None:
    if missed := sorted(_devices({"containers": [{"resources": per_node}]}) - _devices(nodes.spec)):
        message = (
            f"{brief(', '.join(missed))} goes to the launcher and not to the nodes. "
            "Use a runtime with runLauncherAsNode: true, or one whose nodes ask for it"
        )
        _note_unused(workload, message)


def _note_unused(workload: Workload, message: str) -> None:
    entry = (*workload.path, "spec", "trainer", "resourcesPerNode"), message
    if entry not in workload.unused_devices:
        workload.unused_devices.append(entry)


def _devices(spec: Object) -> set[str]:
    return {name for name, size in pod.container_total(spec, {}).items() if size and names.is_device(name)}


TRAIN_JOB = Kind(
    "trainer.kubeflow.org",
    ("v1alpha1",),
    "TrainJob",
    "trainjobs",
    _train_job,
    Docs("Its runtime's Jobs, with `numNodes` and `resourcesPerNode`", main_container="`node`"),
    family=Family.TRAIN_JOB,
    strict=True,
    immutable=True,
    reads=_RUNTIMES,
    derived_names=train_job_names,
    time_limit=("spec", DEADLINE),
)
