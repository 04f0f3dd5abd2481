"""Trainer's runtimes. They make no pods, but each TrainJob's are made from their templates."""

from webhook.fields import as_text
from webhook.kinds.builtin import pods_of_job
from webhook.kinds.job_limits import in_job_set
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.reader import Reader


def _runtime(reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, "spec", "template", "spec")
    workload.lifecycle.makes_pods_here = False
    for job, path in reader.entries((*at, "replicatedJobs")):
        pod_set = pods_of_job(reader, as_text(job.get("name")) or "job", (*path, "template"))
        pod_set.places.wrong_places += ((*path, "resources"), (*path, "template", "resources"))
        pod_set.operator.main, pod_set.operator.demands = "node", in_job_set(pod_set.operator.demands)
        workload.pod_sets.append(pod_set)


TRAINING_RUNTIME = Kind(
    "trainer.kubeflow.org",
    ("v1alpha1",),
    "TrainingRuntime",
    "trainingruntimes",
    _runtime,
    Docs("Repaired and checked, not sized", main_container="`node`"),
    sized=False,
    is_template=True,
    is_laid_over=True,
)
CLUSTER_TRAINING_RUNTIME = TRAINING_RUNTIME._replace(
    kind="ClusterTrainingRuntime", resource="clustertrainingruntimes", namespaced=False
)
