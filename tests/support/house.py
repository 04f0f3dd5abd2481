"""Workloads of every kind that can hold a given number of pods of 8 GPUs, and ways to ask a rule of one."""

import re

from tests.support import builders as b
from tests.support import more_kinds as m
from tests.support.admitting import assert_no_rule_failed, view_with
from webhook import engine, settings

EIGHT = b.sized(gpu=8)
HEAD = b.sized(cpu=1)
QUEUE = {"kueue.x-k8s.io/queue-name": "research"}
BIG_JOBS = {"id": "big-jobs-queue", "when": 'job.max.gpus > 16 && job.queue == ""', "message": "Use a queue."}
CONFIG = {"houseRules": [BIG_JOBS]}
RUNTIMES = [
    b.training_runtime(b.replicated("node", b.sized("node", cpu=1), metadata=b.TRAINER), torch={}),
    m.serving_runtime(),
]


def with_spec(obj, **fields):
    return obj | {"spec": obj["spec"] | fields}


def sweep(trial, parallel):
    return with_spec(b.experiment(trial), parallelTrialCount=parallel)


def fan_out(**loop):
    return {"name": "all", "steps": [[{"name": "one", "template": "train", **loop}]]}


def of_every_kind(pods):
    """By name. Each starts with as few of the pods as its kind can."""
    block = {"limits": {b.GPU: "8"}}
    ray = b.ray_spec(
        HEAD,
        b.ray_group(EIGHT, 1, minReplicas=1, maxReplicas=pods, rayStartParams={}),
        enableInTreeAutoscaling=True,
    )
    ray["headGroupSpec"]["rayStartParams"] = {}
    elastic = {"elasticPolicy": {"minReplicas": 1, "maxReplicas": pods}}
    executor = {"gpu": {"name": b.GPU, "quantity": 8}}
    dynamic = {"dynamicAllocation": {"enabled": True, "minExecutors": 1, "maxExecutors": pods}}
    steps = fan_out(withItems=list(range(pods))), m.step(resources=block)
    others = [kind for kind in b.ROLE_FIELDS if kind not in ("MPIJob", "PyTorchJob")]
    found = [
        b.pod(b.sized(gpu=8 * pods)),
        b.job(EIGHT, parallelism=pods),
        b.cron_job(EIGHT, parallelism=pods),
        *(with_spec(b.deployment(EIGHT, kind), replicas=pods) for kind in ("Deployment", "StatefulSet")),
        b.manifest("ray.io/v1", "RayCluster", ray),
        b.manifest("ray.io/v1", "RayJob", {"rayClusterSpec": ray}),
        b.manifest("ray.io/v1", "RayService", {"rayClusterConfig": ray}),
        b.manifest(
            "ray.io/v1", "RayCronJob", {"schedule": "0 0 1 1 *", "jobTemplate": {"rayClusterSpec": ray}}
        ),
        b.kubeflow("MPIJob", {"Launcher": (1, HEAD), "Worker": (pods, EIGHT)}),
        b.kubeflow("PyTorchJob", {"Worker": (1, EIGHT)}, **elastic),
        *(b.kubeflow(kind, {"Worker": (pods, EIGHT)}) for kind in others),
        sweep(b.job(EIGHT), pods),
        b.train_job(numNodes=pods, resourcesPerNode=block),
        b.job_set(b.replicated("a", EIGHT, pods)),
        b.leader_worker_set(1, EIGHT, replicas=pods),
        m.spark({}, executor, **dynamic),
        m.scheduled_spark({}, executor, **dynamic),
        m.inference_service({"resources": block}, minReplicas=1, maxReplicas=pods),
        m.llm_service(EIGHT, replicas=pods),
        m.app_wrapper(b.job(EIGHT, parallelism=pods)),
        m.notebook(b.sized(gpu=8 * pods)),
        m.clique_set(m.clique("a", EIGHT), replicas=pods),
        *(m.workflow(*steps, kind=kind) for kind in ("Workflow", "CronWorkflow")),
    ]
    volcano = b.volcano_job(b.task("a", pods, EIGHT), minAvailable=1)
    return {obj["kind"]: obj for obj in found} | {"Volcano Job": volcano}


def submit(obj, config=CONFIG, old=None, user="someone", cluster=RUNTIMES, view=None):
    """The answer of /validate, after /mutate."""
    request, context = (
        engine.Request(obj, old, user=user, nonce="1"),
        (settings.parse(config), view_with(cluster, view)),
    )
    mutated = assert_no_rule_failed(engine.review(request, *context))
    return engine.validate(request._replace(object=mutated.object), *context)


def rule(when, **more):
    return {"houseRules": [{"id": "house", "when": when, "message": "No."}], **more}


def outcome(result, rule_id="house"):
    """`deny`, `warn` or nothing."""
    assert_no_rule_failed(result)
    return " ".join(finding.severity for finding in result.findings if finding.rule == rule_id)


def holds(when, obj, **more):
    return outcome(submit(obj, rule(when), **more)) == "deny"


def figure(name, obj, config=None, **more):
    """As a denial tells it."""
    result = submit(obj, rule(f"{name} >= 0", **(config or {})), **more)
    [message] = [finding.message for finding in result.findings if finding.rule == "house"]
    return float(re.search(rf"{name} is (?:at least )?([\d,.]+)", message)[1].replace(",", ""))
