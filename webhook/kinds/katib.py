"""Katib's Experiment: one trial of the manifest that it embeds, with the metrics collector added."""

from dataclasses import replace
from functools import partial

from webhook.fields import Object, as_int, as_map, as_text, brief, controller_of, get, group_kind, labels_of
from webhook.kinds.context import Context
from webhook.kinds.katib_limits import experiment_flaws, experiment_names
from webhook.kinds.kind import Docs, Injection, Kind
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader
from webhook.kinds.workload import Trial, Workload
from webhook.resources import pod
from webhook.resources.pod import Injected

_COLLECTOR = Injection(
    "katib-collector", "A trial's primary pods", ("50m", "10Mi", "500Mi"), ("500m", "100Mi", "5Gi")
)
# What Katib's own webhook fills in, which may run after ours.
_PARALLEL_TRIALS = 3
_FIRST_OF_A_JOB = {"batch.kubernetes.io/job-completion-index": "0"}
_MASTER = {"training.kubeflow.org/job-role": "master"}
# Of any other kind, every pod is primary.
_PRIMARY_LABELS = {
    **dict.fromkeys(("TFJob", "PyTorchJob", "XGBoostJob", "MPIJob"), _MASTER),
    "TrainJob": {"jobset.sigs.k8s.io/replicatedjob-name": "node", **_FIRST_OF_A_JOB},
}


def _experiment(reader: Reader) -> None:
    context, spec = reader.context, reader.at((*reader.path, "spec"))
    template = as_map(spec.get("trialTemplate"))
    at = (*reader.path, "spec", "trialTemplate", "trialSpec")
    kind = as_text(as_map(template.get("trialSpec")).get("kind"))
    workload = None if kind == "Experiment" else reader.read_any(reader.workload.root, at, context)
    if workload is None:
        what = f"trial of kind {brief(kind)}" if kind else "trial template, which is not in the Experiment"
        reader.workload.unread.append(what)
        return

    names = partial(experiment_names, workload.kind.derived_names)
    flaws = partial(experiment_flaws, reader.path, workload.kind.role_flaws)
    reader.embed(workload)
    workload.kind = workload.kind._replace(has_placeholders=True, derived_names=names, role_flaws=flaws)
    main = as_text(template.get("primaryContainerName"))
    workload.trial = Trial(main, _parallel_trials(spec))
    primary = as_map(template.get("primaryPodLabels")) or _PRIMARY_LABELS.get(kind, {})
    for pod_set in workload.pod_sets:
        if main in pod_set.container_names:
            pod_set.operator.main = main
    if collector := _collector(as_map(get(spec, ("metricsCollectorSpec", "collector"))), context):
        workload.pod_sets = [
            part for pod_set in workload.pod_sets for part in _with_collector(pod_set, collector, primary)
        ]


def add_trial_collector(workload: Workload, context: Context) -> None:
    """For a running trial's job, whose scheduler's placeholders must be as large as a role's largest pod.

    The Trial is not in view, so Katib's defaults are assumed. Elsewhere that guess could overfill a queue.
    """
    if workload.kind.is_pod or group_kind(controller_of(workload.root) or {}) != ("kubeflow.org", "Trial"):
        return
    primary = _PRIMARY_LABELS.get(as_text(workload.root.get("kind")), {})
    for pod_set in workload.pod_sets:
        scheduler = context.scheduler_of(pod_set.spec)
        if scheduler and scheduler.is_placeholder and _first_is_primary(pod_set, primary):
            pod_set.operator.injected += (context.settings.injected[_COLLECTOR.name],)


def _parallel_trials(spec: Object) -> int:
    parallel = as_int(spec.get("parallelTrialCount")) or _PARALLEL_TRIALS
    return max(min(parallel, as_int(spec.get("maxTrialCount")) or parallel), 1)


def _collector(collector: Object, context: Context) -> Injected | None:
    if collector.get("kind") in ("None", "Push"):
        return None
    if collector.get("kind") == "Custom":
        custom = as_map(collector.get("customCollector"))
        return Injected(_COLLECTOR.name, pod.stated_requests(custom), pod.stated_limits(custom))
    return context.settings.injected[_COLLECTOR.name]


def _with_collector(pod_set: PodSet, collector: Injected, primary: Object) -> list[PodSet]:
    """The pod set with a collector on its primary pods, split in two if only the first is primary."""
    labels = labels_of(pod_set.template) | pod_set.operator.labels
    if not _first_is_primary(pod_set, primary):
        return [pod_set]
    injected = (*pod_set.operator.injected, collector)
    if pod_set.count <= 1 or all(labels.get(key) == value for key, value in primary.items()):
        pod_set.operator.injected = injected
        return [pod_set]
    first, rest = replace(pod_set.membership, hosts=None, most=0), pod_set.membership
    operator = replace(pod_set.operator, injected=injected)
    name = f"{pod_set.name}[0]"
    leader = replace(pod_set, name=name, count=1, editable=False, membership=first, operator=operator)
    pod_set.count -= 1
    if rest.charged:
        first.charged, rest.charged = 1, rest.charged - 1
    rest.minimum = rest.minimum and rest.minimum - 1
    rest.most = rest.most and rest.most - 1
    rest.fewest = rest.fewest and rest.fewest - 1
    first.leaders = min(rest.leaders, 1)
    rest.leaders -= first.leaders
    return [leader, pod_set]


def _first_is_primary(pod_set: PodSet, primary: Object) -> bool:
    operator = pod_set.operator
    first = labels_of(pod_set.template) | operator.labels | _FIRST_OF_A_JOB | operator.first_labels
    return all(first.get(key) == value for key, value in primary.items())


EXPERIMENT = Kind(
    "kubeflow.org",
    ("v1beta1",),
    "Experiment",
    "experiments",
    _experiment,
    Docs("One trial", "The trial's", "`primaryContainerName`"),
    immutable=True,
    is_template=True,
    injects=(_COLLECTOR,),
    derived_names=partial(experiment_names, None),
    role_flaws=lambda workload: experiment_flaws(workload.path, None, workload),
)
