"""Where queues and schedulers read their labels and annotations."""

import pytest

from tests.support import builders as b
from tests.support.admitting import admit

KUEUE, PRIORITY = "kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class"
TOPOLOGY, GROUP = "kueue.x-k8s.io/podset-required-topology", "kueue.x-k8s.io/pod-group-name"
VOLCANO, OF_RAY, KAI = "scheduling.volcano.sh/queue-name", "volcano.sh/queue-name", "kai.scheduler/queue"
KINDS = {
    "Pod": b.pod,
    "Job": b.job,
    "CronJob": b.cron_job,
    "Deployment": lambda pods: b.manifest("apps/v1", "Deployment", {"template": pods}),
    "Rollout": lambda pods: b.manifest("argoproj.io/v1alpha1", "Rollout", {"template": pods}),
    "JobSet": lambda pods: b.job_set(b.replicated("a", pods)),
    "PyTorchJob": lambda pods: b.kubeflow("PyTorchJob", {"Worker": (1, pods)}),
    "RayCluster": b.ray_cluster,
    "Volcano": lambda pods: b.volcano_job(b.task("a", 1, pods)),
    "Workflow": lambda pods: b.manifest(
        "argoproj.io/v1alpha1",
        "Workflow",
        {"podMetadata": pods.get("metadata"), "templates": [{"name": "a", "container": b.container()}]},
    ),
    "Notebook": lambda pods: b.manifest("kubeflow.org/v1", "Notebook", {"template": pods}),
}


def said(obj, **how):
    found = admit(obj, offline=True, **how).findings
    return " ".join(each.message for each in found if each.rule == "misplaced-queue")


def marked(kind, place, key, scheduler="default-scheduler"):
    level, section = place.split()
    metadata, pods = {f"{section}s": {key: "1"}}, b.template(schedulerName=scheduler)
    if level == "pod":
        return KINDS[kind](pods | {"metadata": metadata})
    return b.with_metadata(KINDS[kind](pods), **metadata)


@pytest.mark.parametrize(
    ("kind", "key", "scheduler", "right"),
    [
        ("Pod", KUEUE, "", ["own label", "pod label"]),
        *((kind, KUEUE, "", ["own label"]) for kind in ("Job", "JobSet", "PyTorchJob", "RayCluster")),
        *((kind, KUEUE, "", ["own label", "pod label"]) for kind in ("Deployment", "Notebook")),
        *((kind, KUEUE, "", ["pod label"]) for kind in ("Rollout", "Volcano", "Workflow")),
        ("CronJob", KUEUE, "", []),
        ("Job", PRIORITY, "", ["own label"]),
        ("Job", "kueue.x-k8s.io/max-exec-time-seconds", "", ["own label"]),
        ("Job", "kueue.x-k8s.io/job-min-parallelism", "", ["own annotation"]),
        ("JobSet", TOPOLOGY, "", ["pod annotation"]),
        ("Job", VOLCANO, "volcano", ["pod annotation"]),
        ("Job", OF_RAY, "volcano", []),
        ("Volcano", VOLCANO, "volcano", []),
        ("RayCluster", OF_RAY, "", ["own label"]),
        ("PyTorchJob", VOLCANO, "volcano", ["own annotation", "pod annotation"]),
        ("Job", "scheduling.k8s.io/group-name", "volcano", ["pod annotation"]),
        ("Job", KAI, "kai-scheduler", ["own label", "pod label"]),
        ("Deployment", "gpu-fraction", "kai-scheduler", ["pod annotation"]),
        ("Job", "yunikorn.apache.org/queue", "yunikorn", ["pod label", "pod annotation"]),
        ("Job", "scheduling.x-k8s.io/pod-group", "scheduler-plugins-scheduler", ["pod label"]),
    ],
)
def test_only_the_right_places_are_silent(kind, key, scheduler, right):
    places = ["own label", "own annotation", "pod label", "pod annotation"]
    assert [each for each in places if not said(marked(kind, each, key, scheduler))] == right


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("kueue.x-k8s.io/queue", KUEUE),
        ("kueue.x-k8s.io/queueName", KUEUE),
        ("kueue.k8s.io/queue-name", KUEUE),
        ("queue.x-k8s.io/queue-name", KUEUE),
        ("kueue.x-k8s.io/local-queue", KUEUE),
        ("kueue.x-k8s.io/priority-class-name", PRIORITY),
        ("kai.scheduler/queue-name", KAI),
        ("kai-scheduler/queue", KAI),
    ],
)
def test_a_misspelt_key(written, meant):
    assert f"write the label {meant} in metadata" in said(marked("Job", "own label", written))


@pytest.mark.parametrize("key", ["queue", "example.com/queue-name", "gpu-memory", VOLCANO, GROUP])
def test_other_keys_and_other_schedulers(key):
    assert not said(marked("Job", "own label", key))


def test_a_job_within_another_object():
    metadata = {"labels": {KUEUE: "a"}}
    assert not said(b.cron_job(b.template(), metadata))
    assert said(marked("CronJob", "own label", KUEUE)).endswith("in spec.jobTemplate.metadata")
    assert said(b.job_set(b.replicated("a", b.template(), metadata=metadata))).endswith("in metadata")
    components = [{"template": marked("Job", "own label", KUEUE)}]
    wrapper = b.manifest("workload.codeflare.dev/v1beta2", "AppWrapper", {"components": components})
    assert said(wrapper) and not said(b.with_metadata(wrapper, **metadata))


def test_a_label_on_the_pods_may_be_meant():
    job = marked("Job", "pod label", KUEUE)
    assert not said(b.with_metadata(job, labels={KUEUE: "1"}))
    assert said(b.with_metadata(job, labels={KUEUE: "default"}))
    assert not said(b.owned_by(job, "jobset.x-k8s.io/v1alpha2", "JobSet"))
    assert not said(job, config={"kueue": {"kinds": ["Pod"]}})
    assert not said(b.job(b.template() | {"metadata": {"labels": {KUEUE: "a", GROUP: "b"}}}))


def test_volcanos_job_has_a_field():
    job = marked("Volcano", "own annotation", VOLCANO)
    assert said(job).endswith("write it as spec.queue")
    assert not said(job | {"spec": job["spec"] | {"queue": "1"}})


def test_kuberay_hands_down_yunikorns_label():
    assert not said(marked("RayCluster", "own label", "yunikorn.apache.org/queue", "yunikorn"))


def test_an_annotation_that_kueue_once_read():
    assert said(marked("Job", "own annotation", KUEUE)).startswith("Kueue 0.15 and later do not")
    assert said(marked("Job", "pod annotation", KUEUE)).startswith("Kueue does not")


def test_a_key_outside_the_metadata():
    job = b.job(b.template(nodeSelector={KUEUE: "a"}))
    assert said(job) and not said(b.with_metadata(job, labels={KUEUE: "a"}))
    assert said(b.job(b.template(), labels={KUEUE: "a"}))
    assert not said(b.job(b.template(nodeSelector={"gpu-memory": "80"}, schedulerName="kai-scheduler")))


def test_volcanos_minimum_is_the_owners_annotation():
    key = "scheduling.volcano.sh/group-min-member"
    assert said(marked("Deployment", "own label", key, "volcano"))
    assert not said(marked("Deployment", "own annotation", key, "volcano"))


def test_a_share_without_kais_scheduler():
    job, ray = (marked(kind, "pod annotation", "gpu-fraction") for kind in ("Job", "RayCluster"))
    assert said(b.with_metadata(job, labels={KAI: "a"})).endswith("schedulerName: kai-scheduler")
    assert not said(job) and not said(b.with_metadata(ray, labels={KAI: "a"}))
