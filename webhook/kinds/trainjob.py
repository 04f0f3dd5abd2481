"""TrainJob, whose pods come from the JobSet template of the runtime that it names."""

from webhook.editor import Editor
from webhook.fields import Object, Path, as_int, as_map, as_text, brief, get, labels_of, maps_in
from webhook.kinds.jobset import job_set
from webhook.kinds.model import Context, PodSet, Workload, entries
from webhook.resources import names

_STEP = "trainer.kubeflow.org/trainjob-ancestor-step"
_NODE = "node"


def train_job(root: Object, path: Path, context: Context) -> Workload:
    workload = Workload(root, path, strict=True, immutable=True)
    spec, at = workload.at((*path, "spec")), (*path, "spec", "trainer")
    trainer = workload.at(at)
    workload.add_loose("trainer", (*at, "resourcesPerNode"), _NODE)
    per_node = as_map(trainer.get("resourcesPerNode"))
    runtime = _runtime(workload, as_map(spec.get("runtimeRef")), context)
    policy = as_map(runtime.get("mlPolicy"))
    stock_nodes = as_int(policy.get("numNodes"))
    nodes = workload.count(trainer, at, "numNodes", 1 if stock_nodes is None else max(stock_nodes, 0))
    if not runtime:
        template = {"spec": {"containers": [{"name": _NODE, "resources": per_node}]}}
        workload.pod_sets.append(PodSet(_NODE, at, template, nodes, editable=False))
        return workload

    launcher_is_node = get(policy, ("mpi", "runLauncherAsNode")) is True
    jobs = maps_in(get(runtime, ("template", "spec", "replicatedJobs")))
    for job, stock in zip(jobs, job_set(runtime, ("template",), context).pod_sets, strict=True):
        job_template = as_map(job.get("template"))
        trains = labels_of(job_template).get(_STEP) == "trainer"
        parallelism = as_int(get(job_template, ("spec", "parallelism")))
        count = 1 if parallelism is None else max(parallelism, 0)
        if policy.get("mpi") is None:
            count = nodes if trains else count
        elif stock.name == _NODE:
            trains, count = True, max(nodes - 1, 1) if launcher_is_node else nodes
        else:
            # An MPI runtime puts the trainer label on its one launcher.
            trains = trains and launcher_is_node
        template = _customised(stock, per_node if trains else {}, spec)
        pod_set = PodSet(stock.name, at, template, count, editable=False, late=stock.late, stage=stock.stage)
        pod_set.labels, pod_set.first_labels = stock.labels, stock.first_labels
        workload.pod_sets.append(pod_set)
    return workload


def _runtime(workload: Workload, reference: Object, context: Context) -> Object:
    name, kind = as_text(reference.get("name")), as_text(reference.get("kind")) or "ClusterTrainingRuntime"
    found = {
        "TrainingRuntime": context.view.training_runtimes.get((context.namespace, name)),
        "ClusterTrainingRuntime": context.view.cluster_training_runtimes.get(name),
    }.get(kind)
    if found is None:
        workload.unread.append(f"{brief(kind)} {brief(name)}")
    return found or {}


def _customised(stock: PodSet, per_node: Object, spec: Object) -> Object:
    """The runtime's template with the job's resources and those of its patches that affect placement."""
    editor = Editor(stock.template)
    for container, path in entries(stock.spec.get("containers"), ("spec", "containers")):
        if container.get("name") == _NODE:
            for section in names.SECTIONS:
                for name, value in as_map(per_node.get(section)).items():
                    editor.set((*path, "resources", section, name), value)
    for patch in maps_in(spec.get("runtimePatches")):
        for job in maps_in(get(patch, ("trainingRuntimeSpec", "template", "spec", "replicatedJobs"))):
            if job.get("name") == stock.name:
                changes = as_map(get(job, ("template", "spec", "template", "spec")))
                for key, value in as_map(changes.get("nodeSelector")).items():
                    editor.set(("spec", "nodeSelector", key), value)
                for key in changes.keys() & {"affinity", "tolerations"}:
                    editor.set(("spec", key), changes[key])
    return editor.object
