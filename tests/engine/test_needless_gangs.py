"""A job is held to a gang, and wired as one, only where its scheduler or its program needs that."""

import json

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.admitting import admit, figures, outcomes
from tests.support.faults import POD_GROUPS, fault, harm
from webhook.controller.wanted_groups import group_for

WIRED, MIN_AVAILABLE = "muster.dev/wired", "gang.scheduling.koordinator.sh/min-available"
COSCHEDULING = "scheduler-plugins-scheduler"
FOUR_GPUS = [b.quota({f"requests.{b.GPU}": 4})]
OPERATORS_GANG = {"ray.io/gang-scheduling-enabled": "true"}
WARNS, DENIES = ["warn gang-over-quota"], ["deny gang-over-quota"]


def on(scheduler):
    return b.sized(gpu=1, spec={"schedulerName": scheduler} if scheduler else {})


def ray(scheduler, labels=None, **group):
    head = b.template(**{"schedulerName": scheduler} if scheduler else {})
    return q.labelled(b.ray_cluster(head, b.ray_group(on(scheduler), 8, numOfHosts=1, **group)), labels or {})


def tf_job(scheduler, roles, **spec):
    return b.kubeflow("TFJob", {role: (count, on(scheduler)) for role, count in roles.items()}, **spec)


def elastic(scheduler, low=2):
    policy = {"minReplicas": low, "maxReplicas": 8}
    return b.kubeflow("PyTorchJob", {"Worker": (8, on(scheduler))}, {"minAvailable": 8}, elasticPolicy=policy)


def horovod(scheduler, *flags, **spec):
    launcher = b.template(b.container(command=["horovodrun", *flags]), schedulerName=scheduler)
    return b.kubeflow("MPIJob", {"Launcher": (1, launcher), "Worker": (8, on(scheduler))}, **spec)


DISCOVERY = ("--min-np", "1", "--host-discovery-script", "/etc/mpi/discover_hosts.sh")


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("jobset-waves-volcano", ["warn gang-over-queue"]),
        ("jobset-waves-kai", ["warn gang-over-queue"]),
        ("ray-kai-min-replicas", WARNS),
        ("min-available-unread", ["warn replica-bounds"]),
        ("min-available-quota", WARNS),
        ("tfjob-dynamic-workers", WARNS),
        ("tfjob-evaluator", WARNS),
    ],
)
def test_it_only_warns(name, found):
    state, obj = harm(name)
    assert q.verdict(obj, state) == found


@pytest.mark.parametrize("name", ["jobset-waves-volcano", "jobset-waves-kai"])
def test_a_job_set_that_asks_for_a_gang_is_held_to_its_queue(name):
    state, obj = harm(name)
    assert q.verdict(b.annotated(obj, gang="true"), state) == ["deny gang-over-queue"]
    assert q.verdict(b.annotated(obj, gang="false"), state) == []


JOB_SETS = [harm("jobset-waves-volcano")[1], *fault("jobset-wired-unasked", "harms")[1]]


@pytest.mark.parametrize("obj", JOB_SETS, ids=["volcano", "yunikorn", "koordinator"])
def test_a_job_set_is_wired_only_if_it_asks(obj):
    unasked = admit(obj, cluster=FOUR_GPUS, **POD_GROUPS)
    assert (unasked.object["spec"], outcomes(unasked)) == (obj["spec"], ["warn gang-wiring", *WARNS])
    assert all('muster.dev/gang: "true"' in finding.message for finding in unasked.findings)
    assert admit(b.annotated(obj, gang="false"), cluster=FOUR_GPUS, **POD_GROUPS).findings == []
    for asked in (b.annotated(obj, gang="true"), b.annotated(obj, min_available="6")):
        assert WIRED in admit(asked, **POD_GROUPS).object["metadata"]["annotations"]
        assert not admit(asked, cluster=FOUR_GPUS, **POD_GROUPS).allowed


def as_if_wired_unasked(obj):
    stored = admit(b.annotated(obj, gang="true"), **POD_GROUPS).object
    del stored["metadata"]["annotations"]["muster.dev/gang"]
    return stored


@pytest.mark.parametrize("obj", [*JOB_SETS, ray("koord-scheduler", minReplicas=2), ray("yunikorn")])
def test_stored_wiring_stays(obj):
    stored = as_if_wired_unasked(obj)
    for sent in (stored, obj):
        result = admit(sent, stored, **POD_GROUPS)
        assert (result.object, result.findings) == (stored, [])


def test_a_stored_job_set_keeps_its_group_and_a_copy_of_it_gets_none():
    stored = as_if_wired_unasked(JOB_SETS[0])
    assert group_for(stored).members == 8
    assert admit(b.with_metadata(stored, resourceVersion="1"), offline=True).findings == []
    assert WIRED not in admit(stored, **POD_GROUPS).object["metadata"]["annotations"]


def test_a_pod_that_is_too_large_alone_is_denied_in_any_job_set():
    obj = b.job_set(b.replicated("a", b.sized(gpu=8, spec={"schedulerName": "volcano"}), 2))
    assert q.verdict(obj, FOUR_GPUS) == ["deny pod-over-quota"]


@pytest.mark.parametrize(
    ("obj", "found"),
    [
        (ray("kai-scheduler"), DENIES),
        (ray("kai-scheduler", minReplicas=5), DENIES),
        (ray("volcano", minReplicas=2), DENIES),
        (ray(COSCHEDULING, minReplicas=2), WARNS),
        (ray(COSCHEDULING, OPERATORS_GANG, minReplicas=2), DENIES),
        (ray("", OPERATORS_GANG, minReplicas=2), WARNS),
        (ray("", OPERATORS_GANG | {"volcano.sh/queue-name": "default"}, minReplicas=2), DENIES),
        (ray("yunikorn", OPERATORS_GANG, minReplicas=2), []),
        (ray("koord-scheduler", minReplicas=2), []),
        (ray("koord-scheduler", minReplicas=5), DENIES),
        (b.annotated(ray("koord-scheduler", minReplicas=2), gang="true"), DENIES),
        (elastic("", low=5), DENIES),
        (elastic("volcano"), DENIES),
        (elastic("koord-scheduler"), DENIES),
        (tf_job("", {"PS": 1, "Worker": 8}), DENIES),
        (tf_job("", {"PS": 4, "Worker": 8}, enableDynamicWorker=True), DENIES),
        (tf_job("volcano", {"PS": 1, "Worker": 8}, enableDynamicWorker=True), DENIES),
        (tf_job("", {"Worker": 5, "Evaluator": 1}), DENIES),
        (tf_job("kai-scheduler", {"Worker": 4, "Evaluator": 1}), DENIES),
        (b.annotated(tf_job("", {"Worker": 4, "Evaluator": 1}), gang="true"), DENIES),
        (horovod("", *DISCOVERY), WARNS),
        (horovod("", "-np", "8", *DISCOVERY), DENIES),
        (horovod("", "--num-proc=8", *DISCOVERY, slotsPerWorker=4), WARNS),
        (horovod("", "-np", "8", "--slots", "4", *DISCOVERY), WARNS),
        (horovod(""), DENIES),
        (horovod("volcano", *DISCOVERY), DENIES),
        (horovod("", *DISCOVERY, launcherCreationPolicy="WaitForWorkersReady"), DENIES),
    ],
)
def test_it_is_denied_only_for_the_pods_that_something_waits_for(obj, found):
    assert q.verdict(obj, FOUR_GPUS) == found


@pytest.mark.parametrize(
    ("obj", "members"),
    [
        (harm("ray-wired-at-replicas")[1], 1 + 2),
        (b.annotated(harm("ray-wired-at-replicas")[1], gang="true"), 1 + 8),
        (tf_job("koord-scheduler", {"PS": 2, "Worker": 8}, enableDynamicWorker=True), 2 + 1),
        (tf_job("koord-scheduler", {"Worker": 4, "Evaluator": 1}), 4),
        (horovod("koord-scheduler", "-np", "5", "--slots-per-host", "2", *DISCOVERY), 1 + 3),
        (
            b.ray_job(
                on("koord-scheduler"), b.ray_group(on("koord-scheduler"), 8), submissionMode="HTTPMode"
            ),
            9,
        ),
    ],
)
def test_our_gang_holds_only_the_pods_that_the_program_needs(obj, members):
    stored = admit(obj).object
    assert figures(stored)[0] == members
    assert f'"{MIN_AVAILABLE}": "{members}"' in json.dumps(stored["spec"])


def test_an_evaluator_cannot_stand_in_for_a_worker():
    roles = admit(tf_job("koord-scheduler", {"Worker": 4, "Evaluator": 1})).object["spec"]["tfReplicaSpecs"]
    assert [MIN_AVAILABLE in json.dumps(roles[role]) for role in ("Worker", "Evaluator")] == [True, False]


@pytest.mark.parametrize(("low", "severity"), [(2, "warn"), (5, "deny"), (0, "deny")])
def test_kais_queue_must_hold_min_replicas_if_that_is_above_0(low, severity):
    obj = ray("kai-scheduler", {"kai.scheduler/queue": "vision"}, minReplicas=low)
    assert q.verdict(obj, [q.kai_queue(gpu={"limit": 4})]) == [f"{severity} gang-over-queue"]


@pytest.mark.parametrize(
    ("policy", "group", "found"),
    [
        ({}, None, WARNS),
        ({"torch": {}}, None, DENIES),
        ({"jax": {}}, None, DENIES),
        ({}, {"volcano": {}}, DENIES),
    ],
)
def test_a_train_jobs_nodes_need_each_other_if_its_runtime_says_so(policy, group, found):
    runtime = b.training_runtime(b.replicated("node", b.sized("node", gpu=1), metadata=b.TRAINER), **policy)
    runtime["spec"]["podGroupPolicy"] = group
    verdict = q.verdict(b.train_job(numNodes=8), [runtime, *FOUR_GPUS])
    assert [each for each in verdict if "shared-memory" not in each] == found


def test_or_if_its_command_does():
    runtime = b.training_runtime(b.replicated("node", b.sized("node", gpu=1), metadata=b.TRAINER))
    job = b.train_job(numNodes=8, command=["torchrun", "--nnodes=8", "train.py"])
    assert DENIES[0] in q.verdict(job, [runtime, *FOUR_GPUS])


@pytest.mark.parametrize(("group", "found"), [({}, ["warn gang-wiring"]), ({"minReplicas": 1}, [])])
def test_a_ray_gang_with_no_worker_in_it_says_how_to_ask_for_them(group, found):
    assert outcomes(admit(ray("yunikorn", **group))) == found


@pytest.mark.parametrize("minimum", [4, -1])
@pytest.mark.parametrize(
    ("scheduler", "severity"),
    [
        ("", "warn"),
        ("yunikorn", "warn"),
        ("volcano", "deny"),
        (COSCHEDULING, "deny"),
        ("kai-scheduler", "deny"),
    ],
)
def test_a_wrong_minimum_is_denied_where_it_is_read(scheduler, severity, minimum):
    obj = b.kubeflow("PyTorchJob", {"Worker": (2, on(scheduler))}, {"minAvailable": minimum})
    assert q.verdict(obj, []) == [f"{severity} replica-bounds"]


def test_an_update_that_has_a_wrong_minimum_read_is_denied():
    old, new = (b.kubeflow("JAXJob", {"Worker": (2, on(s))}, {"minAvailable": 4}) for s in ("", "volcano"))
    assert q.verdict(new, [], old=old) == ["deny replica-bounds"]


def test_kueues_minimum_counts_only_in_a_queue():
    obj = b.with_metadata(b.job(on("")), annotations={"kueue.x-k8s.io/job-min-parallelism": "2"})
    assert [q.verdict(each, [], view={}) for each in (obj, q.queued(obj))] == [
        ["warn replica-bounds"],
        ["deny replica-bounds"],
    ]
