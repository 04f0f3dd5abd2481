"""What is told of and counted, and what is left in peace. The statuses are those of the operators."""

import pytest

from tests.support import builders as b
from tests.support.evidence import CREATING, NO_IMAGE, RUNNING, SUCCEEDED, ago, event, pod, stored

GPU, SMALL = b.sized(gpu=1), b.sized(cpu=1)
JOB, CRON = stored(b.job(GPU)), stored(b.cron_job(GPU))
RUN = stored(b.job(GPU, "run"), owner=CRON)
TORCH = b.kubeflow("PyTorchJob", {"Worker": (2, GPU)})
RAY_JOB, VOLCANO = b.ray_job(GPU), b.volcano_job(b.task("a", 1, GPU))
STEP = {"name": "main", "container": GPU["spec"]["containers"][0]}
FLOW = b.manifest("argoproj.io/v1alpha1", "Workflow", {"entrypoint": "main", "templates": [STEP]})
MODEL = b.manifest("serving.kserve.io/v1beta1", "InferenceService", {"predictor": GPU["spec"]})
NOTEBOOK = b.manifest("kubeflow.org/v1", "Notebook", {"template": GPU})
FORBIDDEN = 'Error creating: pods "a" is forbidden: not here'
OVER_QUOTA = (
    "exceeded quota: q, requested: count/jobs.batch=1, used: count/jobs.batch=5, limited: count/jobs.batch=5"
)


def having(obj, **spec):
    return obj | {"spec": obj["spec"] | spec}


def conditions(message=None, **statuses):
    return {
        "conditions": [{"type": name, "status": str(to), "message": message} for name, to in statuses.items()]
    }


def with_a_pod(obj, status, **spec):
    return [obj, pod("a", obj, status, **spec)]


def with_a_leaving_pod(obj):
    return [obj, b.with_metadata(pod("a", obj, RUNNING, gpus=1), deletionTimestamp=ago(-100))]


def warned(obj, reason="UpdateFailed", message="the object has been modified"):
    return [obj, event(obj, reason, message)]


def daemons(wanted):
    status = {"desiredNumberScheduled": wanted, "observedGeneration": 1}
    return [stored(b.deployment(GPU, "DaemonSet"), status)]


AT_REST = {
    "a suspended Job": with_a_leaving_pod(having(JOB, suspend=True)),
    "a suspended Job that is too large": [stored(b.job(b.sized(gpu=9), suspend=True))],
    "a suspended PyTorchJob": [stored(having(TORCH, runPolicy={"suspend": True}))],
    "a suspended RayJob": [stored(having(RAY_JOB, suspend=True))],
    "a suspended RayCluster": [stored(b.ray_cluster(GPU, suspend=True))],
    "a suspended JobSet": [stored(b.job_set(b.replicated("a", GPU), suspend=True))],
    "a suspended TrainJob": [stored(having(b.train_job(), suspend=True))],
    "a suspended Workflow": [stored(having(FLOW, suspend=True))],
    "a stopped Workflow": with_a_pod(stored(having(FLOW, shutdown="Stop")), NO_IMAGE),
    "a stopped Notebook": [stored(b.with_metadata(NOTEBOOK, annotations={"kubeflow-resource-stopped": "1"}))],
    "a stopped model": warned(stored(MODEL, conditions(Ready=False, Stopped=True))),
    "an aborted Volcano Job": [stored(VOLCANO, {"state": {"phase": "Aborted"}})],
    "a Job of no pods": [having(JOB, parallelism=0)],
    "a Deployment of no pods": with_a_leaving_pod(stored(having(b.deployment(GPU), replicas=0))),
    "a StatefulSet of no pods": [stored(having(b.deployment(GPU, "StatefulSet"), replicas=0))],
    "a LeaderWorkerSet of no groups": [stored(b.leader_worker_set(2, GPU, replicas=0))],
    "a DaemonSet of no nodes": daemons(0),
    "a model between requests": warned(stored(MODEL, conditions(Ready=True))),
    "a Workflow between steps": warned(stored(FLOW, {"phase": "Running"}), "WorkflowNodeFailed"),
    "a CronJob between runs": [CRON],
    "a CronJob whose last run was refused its pods": [
        CRON,
        *warned(RUN | {"status": conditions(Failed=True)}, "FailedCreate", FORBIDDEN),
    ],
    "a CronJob that was refused a job, and is suspended": warned(
        having(CRON, suspend=True), "FailedCreate", FORBIDDEN
    ),
    "a service with no device": with_a_pod(stored(b.deployment(SMALL)), NO_IMAGE),
    "a pod that is kept up, with no device": [pod("a", None, NO_IMAGE, restartPolicy="Always")],
    "a Job that runs": with_a_pod(JOB, RUNNING, gpus=1),
    "a Job that is complete": with_a_pod(JOB | {"status": conditions(Complete=True)}, SUCCEEDED, gpus=1),
    "a Job that has failed": [JOB | {"status": conditions(Failed=True)}],
    "a Job that is about to be complete": with_a_leaving_pod(
        JOB | {"status": conditions(SuccessCriteriaMet=True)}
    ),
    "a Job that is about to fail": with_a_leaving_pod(JOB | {"status": conditions(FailureTarget=True)}),
    "a Volcano Job that is being aborted": with_a_leaving_pod(
        stored(VOLCANO, {"state": {"phase": "Aborting"}})
    ),
    "a RayJob whose program is over": with_a_leaving_pod(
        stored(RAY_JOB, {"jobDeploymentStatus": "Running", "jobStatus": "SUCCEEDED"})
    ),
    "a Job that is being deleted": with_a_pod(b.with_metadata(JOB, deletionTimestamp=ago(60)), NO_IMAGE),
    "the pod of a Job that is gone": [pod("a", JOB, NO_IMAGE)],
}
STUCK = {
    "a Job": (with_a_pod(JOB, NO_IMAGE), "Blocked [image-pull]"),
    "a Job with no device": (with_a_pod(stored(b.job(SMALL)), NO_IMAGE), "Blocked [image-pull]"),
    "a bare pod": ([pod("a", None, NO_IMAGE, restartPolicy="Never")], "Blocked [image-pull]"),
    "a service with a device": (with_a_pod(stored(b.deployment(GPU)), NO_IMAGE), "Blocked [image-pull]"),
    "a Notebook": (with_a_pod(stored(NOTEBOOK), NO_IMAGE), "Blocked [image-pull]"),
    "a DaemonSet": (daemons(1), "Waiting [no-pods]"),
    "a Workflow's step": (with_a_pod(stored(FLOW, {"phase": "Running"}), NO_IMAGE), "Blocked [image-pull]"),
    "a model that is not ready": (
        [stored(MODEL, conditions("no runtime", Ready=False))],
        "Waiting [operator-error]",
    ),
    "a CronJob that is refused its job": (warned(CRON, "FailedCreate", FORBIDDEN), "Blocked [pod-refused]"),
    "a CronJob over its quota of jobs": (warned(CRON, "FailedCreate", OVER_QUOTA), "Waiting [quota-full]"),
}


@pytest.mark.parametrize("name", AT_REST)
def test_no_alarm(watch, name):
    cluster = watch(*AT_REST[name]).run(90, step=10)
    assert cluster.told() == []
    assert cluster.metric("unstarted_workloads") == cluster.metric("idle_devices") == {}
    assert cluster.metric("watch_errors_total") == {(): 0}


@pytest.mark.parametrize("name", STUCK)
def test_one_event_and_one_count(watch, name):
    objects, told = STUCK[name]
    cluster = watch(*objects).run(30, step=10)
    assert cluster.told() == cluster.told(objects[0]) == [told]
    assert list(cluster.metric("unstarted_workloads").values()) == [1]


@pytest.mark.parametrize("obj", [TORCH, FLOW, MODEL], ids=lambda obj: obj["kind"])
def test_time_alone_shows_that_no_operator_runs(watch, obj):
    assert watch(stored(obj, age=0)).run(90).told()[-1:] == ["Blocked [operator-silent]"]


@pytest.mark.parametrize(("seconds", "told"), [(10, []), (20, ["Waiting [starting]", "Started"])])
def test_a_prompt_start_gets_no_event_and_is_timed_like_any(watch, seconds, told):
    cluster = watch().run(1)
    job = b.with_metadata(JOB, creationTimestamp=cluster.ago(), labels={})
    starting = b.with_metadata(pod("a", job, CREATING, gpus=1), creationTimestamp=cluster.ago())
    cluster.put(job, starting)
    cluster.run(seconds)
    running = {"name": "main", "ready": True, "state": {"running": {"startedAt": cluster.ago()}}}
    cluster.put(starting | {"status": {"phase": "Running", "containerStatuses": [running]}})
    assert cluster.run(30).told() == told
    assert cluster.metric("start_delay_seconds_sum") == {("", "1"): seconds}


def test_the_wait_of_a_resumed_job_begins_when_it_is_resumed(watch):
    cluster = watch(having(JOB, suspend=True)).run(1)
    cluster.put(*with_a_pod(JOB, NO_IMAGE))
    assert cluster.run(10).told() == []
    assert cluster.run(10).told() == ["Blocked [image-pull]"]


def test_the_metrics_of_a_gang_that_holds_devices(watch):
    job = stored(TORCH)
    cluster = watch(job, pod("a", job, RUNNING, gpus=2), pod("b", job, NO_IMAGE, gpus=3, age=1000)).run(1)
    assert cluster.metric("unstarted_workloads") == {("image-pull", "startup", "blocked", "team"): 1}
    assert cluster.metric("idle_devices") == {(b.GPU, "team"): 2 + 3}
    assert cluster.metric("unstarted_oldest_seconds") == {("blocked", "team"): pytest.approx(1000, abs=30)}
    cluster.delete(job)
    assert cluster.run(2).metric("unstarted_workloads") == cluster.metric("idle_devices") == {}


def test_a_cron_job_tells_of_its_run_and_is_not_counted_beside_it(watch):
    cluster = watch(CRON, *warned(RUN, "FailedCreate", FORBIDDEN)).run(1)
    assert cluster.told(CRON) == cluster.told(RUN) == ["Blocked [pod-refused]"]
    assert cluster.events(CRON)[0]["message"].endswith("(of Job run)")
    assert list(cluster.metric("unstarted_workloads").values()) == [1]


def test_only_a_later_run_ends_a_cron_jobs_wait(watch):
    earlier = stored(b.job(GPU, "earlier"), conditions(Complete=True), CRON, age=5000)
    stuck = with_a_pod(RUN, NO_IMAGE)
    cluster = watch(CRON, earlier, *stuck).run(1)
    cluster.delete(*stuck)
    assert cluster.run(5).told(CRON) == ["Blocked [image-pull]"]
    cluster.put(*with_a_pod(stored(b.job(GPU, "later"), owner=CRON), RUNNING))
    assert cluster.run(5).told(CRON) == ["Blocked [image-pull]", "Started"]


def test_a_watcher_that_starts_while_a_pod_is_replaced_gives_that_its_time(watch):
    app = stored(having(b.deployment(GPU), replicas=2), age=90_000)
    cluster = watch(app, pod("old", app, RUNNING, age=90_000), pod("new", app, CREATING, age=0))
    assert cluster.run(5).told() == []
    assert cluster.run(20).told() == ["Waiting [starting]"]
