"""A job is held only to a queue that manages it, and is told of no other tenant's."""

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.admitting import admit, assert_no_rule_failed, outcomes, view_with
from tests.support.faults import harm
from webhook import engine, settings

WARNS, DENIES = ["warn gang-over-queue"], ["deny gang-over-queue"]
QUEUE, JOB = harm("kueue-unmanaged")
KUEUE = "system:serviceaccount:kueue-system:kueue-controller-manager"


def at_validate(obj, old=None, user="someone", config=None, cluster=QUEUE):
    request = engine.Request(obj, old, user=user)
    assert engine.review(request, settings.parse(config), view_with(cluster, {})).allowed
    return assert_no_rule_failed(engine.validate(request, settings.parse(config), view_with(cluster, {})))


def marked(key, gpus=1):
    return b.sized(gpu=gpus, metadata={"annotations": {f"kueue.x-k8s.io/{key}": "a"}})


def gated_pod(*gates):
    return b.pod(b.sized(gpu=8, spec={"schedulingGates": [{"name": name} for name in gates]}))


ONE_GPU = b.sized(gpu=1)
MPI_JOB = b.kubeflow("MPIJob", {"Launcher": (1, b.template()), "Worker": (8, ONE_GPU)})
RAY = b.ray_spec(b.template(), b.ray_group(ONE_GPU, 8, numOfHosts=1))
# Each as its author wrote it, and as Kueue's webhook leaves it.
BEFORE_AND_AFTER = {
    "Job": (JOB, q.held(JOB)),
    "Pod": (gated_pod("example.com/other"), gated_pod("kueue.x-k8s.io/admission")),
    "MPIJob": (MPI_JOB, MPI_JOB | {"spec": MPI_JOB["spec"] | {"runPolicy": {"suspend": True}}}),
    "RayService": [
        b.manifest("ray.io/v1", "RayService", {"rayClusterConfig": RAY | {"suspend": is_held}})
        for is_held in (False, True)
    ],
    "LeaderWorkerSet": [b.leader_worker_set(8, each) for each in (ONE_GPU, marked("pod-suspending-parent"))],
    "CronJob": [
        b.cron_job(ONE_GPU, {"labels": {q.QUEUE_LABEL: "training"}}, parallelism=8, suspend=is_held)
        for is_held in (False, True)
    ],
}


@pytest.mark.parametrize("kind", BEFORE_AND_AFTER)
def test_only_what_kueue_holds_is_held_to_its_queue(kind):
    before, after = map(q.queued, BEFORE_AND_AFTER[kind])
    assert [outcomes(at_validate(each)) for each in (before, after)] == [WARNS, DENIES]
    assert q.verdict(before, QUEUE) == DENIES


def test_nor_is_another_held_to_its_flavors():
    cluster = [*QUEUE, q.flavor("gpu", nodeLabels={"zone": "a"})]
    job = q.gpu_job(nodeSelector={"zone": "b"})
    found = [outcomes(at_validate(each, cluster=cluster)) for each in (job, q.held(job))]
    assert found == [["warn queue-mismatch"], ["deny queue-mismatch"]]


def stored(template, pods, **spec):
    return b.with_metadata(q.queued(b.job(template, parallelism=pods, **spec)), resourceVersion="1", uid="1")


@pytest.mark.parametrize(("template", "found"), [(ONE_GPU, WARNS), (marked("workload"), DENIES)])
def test_a_running_job_may_outgrow_a_queue_that_never_admitted_it(template, found):
    assert outcomes(at_validate(stored(template, 40), stored(template, 2))) == found
    assert q.verdict(stored(template, 40), QUEUE) == found


@pytest.mark.parametrize(
    ("user", "account", "found"),
    [
        (KUEUE, None, WARNS),
        ("system:serviceaccount:ci:my-kueue-bot", None, DENIES),
        ("system:serviceaccount:queueing:manager", "queueing/manager", WARNS),
        (KUEUE, "queueing/manager", DENIES),
    ],
)
def test_kueue_is_known_by_its_account(user, account, found):
    grown, old = (stored(ONE_GPU, pods, suspend=True) for pods in (40, 2))
    config = account and {"kueue": {"serviceAccount": account}}
    assert outcomes(at_validate(grown, old, user, config)) == found


def test_an_account_needs_its_namespace():
    with pytest.raises(settings.SettingsError, match=r"kueue\.serviceAccount.* a namespace and a name"):
        settings.parse({"kueue": {"serviceAccount": "kueue"}})


def test_a_job_that_a_controller_is_yet_to_resize():
    state, obj = harm("kueue-admission-gated")
    state.append(b.quota({f"requests.{b.GPU}": 0}))
    assert q.verdict(obj, state) == [*WARNS, "warn pod-over-quota"]
    ungated = b.with_metadata(obj, annotations={"kueue.x-k8s.io/admission-gated-by": ""})
    assert q.verdict(ungated, state) == [*DENIES, "deny pod-over-quota"]


def on_kai(queue):
    return q.labelled(
        b.job(b.sized(gpu=1, spec={"schedulerName": "kai-scheduler"})), {"kai.scheduler/queue": queue}
    )


KAI_QUEUES = [q.kai_queue("all"), q.kai_queue("tenant-a", "all"), q.kai_queue("tenant-b", "all")]


FOR_ANOTHER = q.cluster_queue(namespaceSelector={"matchLabels": {"kubernetes.io/metadata.name": "tenant-a"}})


@pytest.mark.parametrize(
    ("cluster", "obj"),
    [
        harm("volcano-queues-listed"),
        (KAI_QUEUES, on_kai("tenant")),
        (KAI_QUEUES, on_kai("all")),
        ([FOR_ANOTHER, q.local_queue()], q.gpu_job()),
    ],
    ids=["missing", "nearly named", "no leaf", "selector"],
)
def test_only_the_command_line_lists_other_tenants_queues(cluster, obj):
    [finding] = admit(obj, cluster=cluster, view=q.WHOLE).findings
    assert "tenant-" not in finding.message
    assert "tenant-a" in q.words(obj, cluster)
