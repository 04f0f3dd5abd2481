"""`job.min`, `job.max` and `muster.dev/max-resources`. The expected figures are arithmetic."""

import itertools
import json
import random

import pytest

from tests.support import builders as b
from tests.support import house as h
from tests.support import more_kinds as m
from tests.support.admitting import admit, outcomes
from tests.support.house import EIGHT, HEAD
from webhook.catalog import KINDS
from webhook.gang.overlap import heaviest_overlap

NAMES = list(h.of_every_kind(1))
MAX = "muster.dev/max-resources"
BLOCK = {"limits": {b.GPU: "8"}}
TRAIN, MILLION = m.step(resources=BLOCK), 1_000_000


def test_every_kind_that_is_sized_is_tried():
    tried = {(obj["apiVersion"].rpartition("/")[0], obj["kind"]) for obj in h.of_every_kind(1).values()}
    assert {(kind.group, kind.kind) for kind in KINDS if kind.sized} <= tried


@pytest.mark.parametrize("name", NAMES)
def test_one_rule_denies_32_gpus_and_admits_8(name):
    assert h.outcome(h.submit(h.of_every_kind(4)[name]), "big-jobs-queue") == "deny"
    assert h.outcome(h.submit(h.of_every_kind(1)[name]), "big-jobs-queue") == ""
    assert h.figure("job.max.gpus", h.of_every_kind(4)[name]) == 32


def ray(autoscaling=True, **group):
    return b.ray_cluster(HEAD, b.ray_group(EIGHT, **group), enableInTreeAutoscaling=autoscaling)


def spark(conf=None, **spec):
    return m.spark({}, {"gpu": {"name": b.GPU, "quantity": 8}, "instances": 2}, sparkConf=conf or {}, **spec)


def dag(**tasks):
    listed = [{"name": name, "template": "train", "depends": depends} for name, depends in tasks.items()]
    return {"name": "all", "dag": {"tasks": listed}}


def in_steps(*groups, **more):
    steps = [[{"name": f"s{n}", "template": name} for n, name in enumerate(group)] for group in groups]
    return {"name": "all", "steps": steps, **more}


def after(**jobs):
    return b.job_set(*(b.replicated(name, EIGHT, after=waits) for name, waits in jobs.items()))


SERVED = {"resources": BLOCK}
RAW = {"serving.kserve.io/deploymentMode": "Standard"}
DYNAMIC = {"spark.dynamicAllocation.enabled": "true"}
PARAMETERS = {"parameters": [{"name": "seeds", "value": "[1, 2, 3]"}]}
SCALED_CLIQUE = m.clique("a", EIGHT, autoScalingConfig={"maxReplicas": 2})
MOST_PODS = {
    "Ray, with hosts": (ray(maxReplicas=3, numOfHosts=2), 6),
    "Ray, with no maximum": (ray(), MILLION),
    "Ray, with the schema's maximum": (ray(maxReplicas=2**31 - 1, numOfHosts=4), MILLION),
    "Ray, with no autoscaler": (ray(False, replicas=2, maxReplicas=2**31 - 1), 2),
    "Ray, with 0 hosts": (b.annotated(ray(maxReplicas=3, numOfHosts=0), skip="num-of-hosts"), 3),
    "a Job with few completions": (b.job(EIGHT, parallelism=9, completions=2), 2),
    "a suspended Job": (b.job(EIGHT, parallelism=3, suspend=True), 3),
    "a Job for another cluster": (b.job(EIGHT, parallelism=3, managedBy="kueue.x-k8s.io/multikueue"), 3),
    "Katib's default": (b.experiment(b.job(EIGHT, parallelism=2)), 6),
    "few trials in all": (h.with_spec(h.sweep(b.job(EIGHT), 9), maxTrialCount=2), 2),
    "elastic trials": (h.sweep(h.of_every_kind(4)["PyTorchJob"], 2), 8),
    "Spark, fixed": (spark(dynamicAllocation={"maxExecutors": 9}), 2),
    "Spark, by sparkConf": (spark(DYNAMIC | {"spark.dynamicAllocation.maxExecutors": "5"}), 5),
    "Spark, with its block off": (
        spark(DYNAMIC, dynamicAllocation={"enabled": False, "maxExecutors": 1}),
        MILLION,
    ),
    "Spark, with no maximum": (spark(DYNAMIC), MILLION),
    "Knative, with no maximum": (m.inference_service(SERVED), MILLION),
    "KServe's Deployment": (b.with_metadata(m.inference_service(SERVED, minReplicas=2), annotations=RAW), 2),
    "an LLM that scales": (m.llm_service(EIGHT, scaling={"maxReplicas": 5}), 5),
    "groups of a LeaderWorkerSet": (b.leader_worker_set(2, EIGHT, replicas=3), 6),
    "Grove, at each level": (
        m.clique_set(
            SCALED_CLIQUE,
            replicas=5,
            podCliqueScalingGroups=[{"name": "g", "cliqueNames": ["a"], "scaleConfig": {"maxReplicas": 3}}],
        ),
        30,
    ),
    "a DaemonSet": (b.deployment(EIGHT, "DaemonSet"), MILLION),
    "Jobs in a row": (after(a=None, b={"a": "Complete"}, c={"b": "Complete"}), 1),
    "a Job beside a row": (after(a=None, b={"a": "Complete"}, c={"a": "Complete"}, d=None), 3),
    "a Job that waits for a ready one": (after(a=None, b={"a": "Complete"}, c={"b": "Ready"}), 2),
    "a wrapper": (m.app_wrapper(h.sweep(b.job(EIGHT), 2), after(a=None, b={"a": "Complete"})), 3),
    "steps in a row": (m.workflow(in_steps(["train"], ["train", "train"], ["train"]), TRAIN), 2),
    "a template that is never called": (m.workflow(TRAIN, TRAIN | {"name": "spare"}), 1),
    "a chain of tasks": (m.workflow(dag(c="b", b="a.Succeeded || a.Failed", a=""), TRAIN), 1),
    "a diamond": (m.workflow(dag(a="", b="a", c="a", d="b && c", e=""), TRAIN), 3),
    "no items, and a sequence": (m.workflow(h.fan_out(withItems=[], withSequence={"count": "9"}), TRAIN), 9),
    "a sequence": (m.workflow(h.fan_out(withSequence={"start": "3", "end": "7"}), TRAIN), 5),
    "a parameter's items": (
        m.workflow(h.fan_out(withParam="{{workflow.parameters.seeds}}"), TRAIN, arguments=PARAMETERS),
        3,
    ),
    "a step's items": (m.workflow(h.fan_out(withParam="{{steps.a.outputs.result}}"), TRAIN), MILLION),
    "a workflow's parallelism": (m.workflow(h.fan_out(withParam="{{x}}"), TRAIN, parallelism=4), 4),
    "a template's parallelism": (m.workflow(h.fan_out(withParam="{{x}}") | {"parallelism": 2}, TRAIN), 2),
    "a daemon": (
        m.workflow(in_steps(["serve"], ["train"]), TRAIN, TRAIN | {"name": "serve", "daemon": True}),
        2,
    ),
    "an exit handler": (m.workflow(TRAIN, in_steps(["train", "train"]), onExit="all"), 2),
}


@pytest.mark.parametrize("name", MOST_PODS)
def test_the_most_that_it_holds_at_once(name):
    obj, pods = MOST_PODS[name]
    assert h.figure("job.max.gpus", obj) == 8 * pods


def test_the_overlap_of_tasks_is_their_heaviest_set_with_no_order_among_them():
    draw = random.Random(0)
    for _ in range(300):
        count = draw.randint(1, 8)
        order, sizes, ended = draw.sample(range(count), count), draw.choices(range(6), k=count), [0] * count
        for position, task in enumerate(order):
            for other in draw.sample(order[:position], draw.randint(0, min(position, 2))):
                ended[task] |= ended[other] | 1 << other
        sets = (each for size in range(count + 1) for each in itertools.combinations(range(count), size))
        apart = (each for each in sets if not any(ended[one] >> other & 1 for one in each for other in each))
        assert heaviest_overlap(sizes, ended) == max(sum(sizes[task] for task in each) for each in apart)


# Not `resources-per-trial`, which rewrites the trial's containers, so that they do hold less.
ANNOTATIONS = {
    "muster.dev/min-available": ["1", "2", "0"],
    "muster.dev/gang": ["true", "false"],
    "muster.dev/skip": [
        "house",
        "pod-level-resources,gpu-name,num-of-hosts,misplaced-resources,device-limit",
    ],
    "muster.dev/max-resources": ['{"nvidia.com/gpu":"1"}'],
    "muster.dev/min-resources": ["{}"],
    "muster.dev/wired": ['{"scheduler":"volcano","fixed":{"workers":1}}'],
    "muster.dev/moved": ['{"pod":{"main":{"gpu-name":{"limits":{"nvidia.com/gpu":"8"}}}}}'],
    "kueue.x-k8s.io/job-min-parallelism": ["1"],
    "scheduling.volcano.sh/group-min-member": ["1"],
    "serving.kserve.io/stop": ["true"],
    "serving.kserve.io/deploymentMode": ["ModelMesh", "Standard"],
    "kubeflow-resource-stopped": ["now"],
    "kubernetes.io/config.mirror": ["x"],
    "gpu-fraction": ["0.1"],
}
MINIMUMS = [
    {"minAvailable": 1},
    {"runPolicy": {"schedulingPolicy": {"minAvailable": 1, "minResources": {b.GPU: "1"}}}},
    {"scheduling": {"schedulingPolicy": {"gang": {"minCount": 1}}}},
    {"suspend": True},
    {"managedBy": "example.com/another"},
]


def with_marks(value, marks):
    """On the object, and on every template in it."""
    if isinstance(value, list):
        return [with_marks(each, marks) for each in value]
    if not isinstance(value, dict):
        return value
    found = {key: with_marks(each, marks) for key, each in value.items()}
    return (
        found | {"metadata": found.get("metadata", {}) | {"annotations": marks}} if "spec" in found else found
    )


@pytest.mark.parametrize("name", NAMES)
def test_no_annotation_minimum_or_owner_lowers_the_maximum(name):
    draw = random.Random(name)
    for _ in range(25):
        pods, keys = draw.randint(2, 6), draw.sample(list(ANNOTATIONS), draw.randint(1, 5))
        obj = with_marks(h.of_every_kind(pods)[name], {key: draw.choice(ANNOTATIONS[key]) for key in keys})
        obj = h.with_spec(obj, **draw.choice(MINIMUMS)) | {"status": {"conditions": [ENDED]}}
        obj = b.owned_by(obj, *draw.choice([("batch/v1", "CronJob"), ("ray.io/v1", "RayJob"), ("v1", "Pod")]))
        user = draw.choice(["someone", "system:serviceaccount:default:pipeline", "system:admin"])
        assert h.figure("job.max.gpus", obj, {"allowSkippingChecks": True}, user=user) >= 8 * pods, obj


ENDED = {"type": "Complete", "status": "True"}


def test_a_gpu_that_is_left_on_the_pod_counts_since_the_pods_are_repaired():
    obj = b.ray_cluster(HEAD, b.ray_group(b.template(resources=BLOCK), 4))
    assert h.figure("job.max.gpus", b.annotated(obj, skip="pod-level-resources")) == 32


@pytest.mark.parametrize(
    ("limits", "gpus"),
    [
        ({"amd.com/gpu": 2}, 2),
        ({"gpu.intel.com/i915": 2, "gpu.intel.com/millicores": 500}, 2),
        ({"gpu.intel.com/xe": 1}, 1),
        ({"nvidia.com/mig-1g.10gb": 3}, 3),
        ({"nvidia.com/gpu.shared": 2}, 2),
        ({"nvidia.com/a100": 4}, 4),
        ({"nvidia.com/gpu": 2, "nvidia.com/gpumem": 3000, "nvidia.com/gpucores": 30}, 2),
        ({"nvidia.com/gpumem-percentage": 50}, 1),
        ({"volcano.sh/vgpu-number": 2, "volcano.sh/vgpu-memory": 3000}, 2),
        ({"koordinator.sh/gpu": 200}, 2),
        ({"koordinator.sh/gpu-core": 50, "koordinator.sh/gpu-memory-ratio": 50}, 1),
        ({"deviceclass.resource.kubernetes.io/gpu.nvidia.com": 2}, 2),
        ({"google.com/tpu": 4}, 0),
        ({"nvidia.com/hostdev": 4, "rdma/ib": 1, "vpc.amazonaws.com/efa": 32}, 0),
    ],
    ids=str,
)
def test_the_gpus_of_each_vendor(limits, gpus):
    assert h.figure("job.max.gpus", b.job(b.template(b.container(limits=limits)), parallelism=3)) == 3 * gpus


def claiming(*requests, kind="ResourceClaimTemplate"):
    spec = {"devices": {"requests": [{"name": f"r{n}", **each} for n, each in enumerate(requests)]}}
    claim = b.manifest(
        "resource.k8s.io/v1", kind, spec if kind == "ResourceClaim" else {"spec": spec}, "cards"
    )
    entry = {
        "name": "cards",
        "resourceClaimName" if kind == "ResourceClaim" else "resourceClaimTemplateName": "cards",
    }
    return b.job(b.template(resourceClaims=[entry]), parallelism=4), claim


def exactly(device_class, count=1, **more):
    return {"exactly": {"deviceClassName": device_class, "count": count, **more}}


def device_class(name, driver):
    selectors = [{"cel": {"expression": f'device.driver == "{driver}"'}}]
    return b.manifest("resource.k8s.io/v1", "DeviceClass", {"selectors": selectors}, name)


CLASSES = [device_class("hopper", "gpu.nvidia.com"), device_class("nic", "net.example.com")]
WAYS = [{"name": f"w{n}", "deviceClassName": "gpu.nvidia.com", "count": n} for n in (1, 8)]


@pytest.mark.parametrize(
    ("job_and_claim", "least", "most"),
    [
        (claiming(exactly("gpu.nvidia.com", 8)), 32, 32),
        (claiming(exactly("hopper", 2), exactly("nic", 8)), 8, 8),
        (claiming(exactly("gpu.amd.com", 8), kind="ResourceClaim"), 8, 8),
        (claiming({"firstAvailable": WAYS}), 4, 32),
        (claiming(exactly("compute-domain-default-channel.nvidia.com")), 0, 0),
    ],
)
def test_gpus_behind_claims(job_and_claim, least, most):
    job, claim = job_and_claim
    assert [h.figure(f"job.{end}.gpus", job, cluster=[claim, *CLASSES]) for end in ("min", "max")] == [
        least,
        most,
    ]


ALL_OF_THEM = claiming(exactly("gpu.nvidia.com", allocationMode="All"))
UNREADABLE = {
    "a claim template that is not in view": claiming(exactly("gpu.nvidia.com"))[0],
    "all of a node's GPUs": ALL_OF_THEM[0],
    "a trial's GPUs": h.sweep(b.job(b.sized(gpu="${trialParameters.gpus}")), 1),
    "a trial's pods": h.sweep(b.job(EIGHT, parallelism="${trialParameters.pods}"), 1),
    "a trial in a ConfigMap": b.manifest(
        "kubeflow.org/v1beta1", "Experiment", {"trialTemplate": {"configMap": {}}}
    ),
    "a runtime's nodes": b.train_job("absent", resourcesPerNode=BLOCK),
    "a runtime's GPUs": b.train_job("absent", numNodes=1),
    "a serving runtime": m.inference_service({"runtime": "absent"}, maxReplicas=1),
    "a patch with a parameter": m.workflow(m.step(podSpecPatch='{"x": "{{inputs.parameters.gpus}}"}')),
    "a WorkflowTemplate": b.manifest(
        "argoproj.io/v1alpha1", "Workflow", {"workflowTemplateRef": {"name": "a"}}
    ),
    "an LLM's configs": m.llm_service(EIGHT, baseRefs=[{"name": "big"}]),
    "a step that calls itself": m.workflow(in_steps(["train", "all"]), TRAIN),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_size_that_cannot_be_read_is_not_zero_and_is_no_proof(name):
    cluster = [ALL_OF_THEM[1]] if UNREADABLE[name] is ALL_OF_THEM[0] else []
    for when in ("job.max.gpus > 16", "job.max.gpus <= 16"):
        result = h.submit(UNREADABLE[name], h.rule(when), cluster=cluster)
        assert h.outcome(result) == "warn"
        assert "muster cannot read" in result.findings[-1].message
    assert h.holds("size(job.incomplete) > 0", UNREADABLE[name], cluster=cluster)
    assert (
        h.outcome(h.submit(UNREADABLE[name], h.rule('job.max.gpus > 16 && job.name == "x"'), cluster=cluster))
        == ""
    )


def test_what_can_be_read_may_be_enough():
    assert h.holds("job.max.gpus > 16", h.with_spec(b.job(b.sized(gpu=8, spec=CLAIMS)), parallelism=4))
    for nodes, expected in ((4, "deny"), (1, "")):
        obj = b.train_job("absent", numNodes=nodes, resourcesPerNode=BLOCK)
        assert h.outcome(h.submit(obj, h.rule("job.max.gpus > 16"))) == expected


CLAIMS = {"resourceClaims": [{"name": "more", "resourceClaimTemplateName": "absent"}]}


def test_the_figures_of_the_whole_and_of_each_role():
    workers = b.ray_group(b.sized(gpu=2, cpu="1500m", memory="1Gi"), 2, minReplicas=1, maxReplicas=4)
    small = {"resources": {"requests": {"cpu": "500m"}}}
    obj = b.ray_cluster(HEAD, workers, enableInTreeAutoscaling=True, autoscalerOptions=small)
    for when in (
        "[job.min.pods, job.min.gpus, job.min.cpu, job.min.memory] == [2, 2, 3, 1024 * 1024 * 1024]",
        '[job.max.pods, job.max.gpus, job.max.cpu, job.max.memory] == [5, 8, 7.5, quantity("4Gi")]',
        'job.max.resources == {"cpu": 7.5, "memory": quantity("4Gi"), "nvidia.com/gpu": 8}',
        'job.roles.map(r, [r.name, r.pods, r.gpus, r.cpu]) == [["head", 1, 0, 1.5], ["workers", 4, 2, 1.5]]',
        'job.roles[1].spec.containers[0].image == "example.com/app:1" && job.incomplete == []',
    ):
        assert h.holds(when, obj), when


def test_the_maximum_is_annotated_only_where_it_differs():
    def annotation(obj):
        return admit(obj).object["metadata"]["annotations"].get(MAX)

    assert json.loads(annotation(h.of_every_kind(4)["PyTorchJob"])) == {b.GPU: "32"}
    assert json.loads(annotation(b.annotated(b.job(EIGHT, parallelism=4), min_available="1"))) == {
        b.GPU: "32"
    }
    assert annotation(b.annotated(b.job(EIGHT, parallelism=4), max_resources="{}")) is None


def test_a_new_maximum_alone_restarts_no_model_server():
    stored = admit(m.inference_service(SERVED, maxReplicas=2)).object
    result = admit(stored | {"spec": m.inference_service(SERVED, maxReplicas=3)["spec"]}, stored)
    assert (result.patch, outcomes(result)) == ([], [])
    larger = admit(
        stored | {"spec": m.inference_service({"resources": {"limits": {b.GPU: 4}}}, maxReplicas=3)["spec"]},
        stored,
    )
    assert json.loads(larger.object["metadata"]["annotations"][MAX]) == {b.GPU: "12"}


def test_the_maximum_follows_an_edit_that_restarts_the_job_anyway():
    stored, edited = (h.of_every_kind(pods)["SparkApplication"] for pods in (2, 5))
    stored = admit(stored).object
    annotations = admit(stored | {"spec": edited["spec"]}, stored).object["metadata"]["annotations"]
    assert json.loads(annotations[MAX])[b.GPU] == "40"
