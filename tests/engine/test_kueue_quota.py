"""Whether the quota that a job waits for will come free. The figures follow Kueue's resource_node.go."""

import pytest

from tests.support.kueue_scenes import Scene, above, assigning, one, recorded, set_condition, unused, why

WAITING, KEPT, MAY_BE_KEPT = "waiting queue-full", "blocked queue-kept", "unknown queue-kept"


def behind_a_service(service, job, asked, quota=8, **spec):
    scene = Scene(quota, **spec)
    scene.held = scene.service("chatbot", service)
    if job:
        scene.running("pretrain", job, priority=1000)
    scene.waits = scene.pending("train", asked, unused(asked - (quota - service - job)))
    return scene


@pytest.mark.parametrize(
    ("service", "job", "asked", "answer", "tenants"),
    [(8, 0, 1, KEPT, MAY_BE_KEPT), (4, 4, 4, WAITING, WAITING), (4, 4, 5, KEPT, MAY_BE_KEPT)],
)
def test_a_service_blocks_a_job_only_if_it_leaves_too_little(service, job, asked, answer, tenants):
    scene = behind_a_service(service, job, asked)
    for expected, (found, words) in ((answer, scene.why()), (tenants, scene.why(tenant=True))):
        assert (found, f"Deployment research/chatbot ({service})" in words) == (expected, True)


def test_both_figures_are_given():
    assert "it needs 5 nvidia.com/gpu, and that work leaves 4" in behind_a_service(4, 4, 5).why()[1]


def test_a_deployment_waits_for_its_own_replica():
    answer, words = why(recorded("kueue-deployment-holds-own-quota"), "deployment/chatbot")
    assert (answer, "held by its own pods" in words) == (KEPT, True)


@pytest.mark.parametrize(("quota", "answer"), [(8, KEPT), (12, WAITING)])
def test_a_deployment_needs_quota_for_each_replica_that_waits(quota, answer):
    scene = Scene(quota)
    scene.running("pretrain", quota - 4)
    scene.service("chatbot", 4)
    deployment = one(scene.objects, "Deployment")
    deployment["spec"]["replicas"] = 3
    for name in ("second", "third"):
        workload = scene.service(name, 4, is_admitted=False)
        scene.objects.remove(one(scene.objects, "Deployment", name))
        [owner] = one(scene.objects, "ReplicaSet", name)["metadata"]["ownerReferences"]
        owner |= {"name": "chatbot", "uid": deployment["metadata"]["uid"]}
    # Kueue does not try the third, which is like the second.
    set_condition(workload, "QuotaReserved", None)
    del workload["status"]["resourceRequests"]
    assert scene.why("deployment/chatbot")[0] == answer


@pytest.mark.parametrize(("progressing", "answer"), [("True", MAY_BE_KEPT), ("False", KEPT)])
def test_a_rollout_may_free_the_quota_of_its_old_pods(progressing, answer):
    objects = recorded("kueue-deployment-holds-own-quota")
    deployment = one(objects, "Deployment")
    deployment["status"]["updatedReplicas"] = 1
    set_condition(deployment, "Progressing", progressing)
    assert why(objects, "deployment/chatbot")[0] == answer


def test_an_mpi_job_gives_its_quota_back_though_it_leaves_its_workers():
    scene = Scene(4)
    # It has no cleanPodPolicy.
    mpi_job = one(recorded("mpijob-worker-never-ready"), "MPIJob")
    [owner] = scene.running("pretrain", 4)["metadata"]["ownerReferences"]
    owner |= {"apiVersion": mpi_job["apiVersion"], "kind": "MPIJob"}
    owner |= {key: mpi_job["metadata"][key] for key in ("name", "uid")}
    scene.objects.append(mpi_job)
    scene.pending("train", 4, unused(4))
    assert scene.why()[0] == WAITING


def test_a_time_limit_ends_a_service():
    scene = behind_a_service(8, 0, 4)
    scene.held["spec"]["maximumExecutionTimeSeconds"] = 7200
    assert scene.why()[0] == WAITING


def test_a_service_that_is_being_evicted_gives_its_quota_back():
    scene = behind_a_service(8, 0, 4)
    set_condition(scene.held, "Evicted", "True", "Preempted")
    assert scene.why()[0] == WAITING


@pytest.mark.parametrize(("pods_ready", "answer"), [(None, KEPT), ("False", WAITING)])
def test_an_admitted_job_that_is_stuck_keeps_its_quota_unless_kueue_times_it_out(pods_ready, answer):
    scene = Scene(4)
    set_condition(scene.running("typo", 4), "PodsReady", pods_ready, "WaitForStart")
    status = one(scene.objects, "Pod", "typo")["status"]
    status |= {"phase": "Pending", "conditions": []}
    status["containerStatuses"][0] |= {"ready": False, "state": {"waiting": {"reason": "ImagePullBackOff"}}}
    scene.pending("train", 4, unused(4))
    found, words = scene.why()
    assert (found, "research/typo" in words) == (answer, True)


@pytest.mark.parametrize(
    ("policy", "priority", "age", "answer"),
    [
        ("Never", 10, 600, KEPT),
        ("LowerPriority", 10, 600, WAITING),
        ("LowerPriority", 0, 9000, KEPT),
        ("LowerOrNewerEqualPriority", 0, 9000, WAITING),
        ("LowerOrNewerEqualPriority", 0, 600, KEPT),
    ],
)
def test_a_service_that_it_can_preempt_once_a_job_has_ended(policy, priority, age, answer):
    scene = Scene(8, preemption={"withinClusterQueue": policy})
    scene.service("chatbot", 4)
    scene.running("pretrain", 4, priority=1000)
    scene.pending("train", 8, unused(8), priority=priority, age=age)
    assert scene.why()[0] == answer


@pytest.mark.parametrize(
    ("of_h100", "answer"),
    [
        (unused(4, "h100"), WAITING),
        ("flavor h100 doesn't match node affinity", KEPT),
        ("untolerated taint {spot true NoSchedule <nil>} in flavor h100", KEPT),
    ],
)
def test_another_flavor_helps_if_it_may_take_that(of_h100, answer):
    scene = Scene(4)
    scene.add_flavor("h100", 4)
    scene.service("chatbot", 4)
    [assignment] = scene.running("pretrain", 4)["status"]["admission"]["podSetAssignments"]
    assignment["flavors"] = dict.fromkeys(assignment["flavors"], "h100")
    scene.pending("train", 4, unused(4), of_h100)
    assert scene.why()[0] == answer


@pytest.mark.parametrize(
    ("borrowing", "lending", "answer"),
    [(None, None, WAITING), (4, 4, WAITING), (3, None, KEPT), (None, 3, KEPT)],
)
def test_what_it_may_borrow_counts(borrowing, lending, answer):
    scene = Scene(4, cohort=4)
    scene.share(scene.queue)["borrowingLimit"] = borrowing
    scene.share(scene.sibling)["lendingLimit"] = lending
    scene.service("chatbot", 4)
    scene.running("asr", 4, "speech")
    scene.pending("train", 4, unused(4))
    assert scene.why()[0] == answer


def test_quota_that_is_lent_names_the_borrower_and_the_policy():
    answer, words = why(recorded("kueue-quota-lent-to-cohort"))
    assert answer == WAITING
    assert 'to ClusterQueue "speech" (4), where it is in use by Job speech/asr (8)' in words
    assert "reclaimWithinCohort: Never" in words


def test_a_tenant_cannot_know_whether_a_borrower_that_they_may_not_see_will_end():
    answer, words = why(recorded("kueue-quota-lent-to-cohort"), tenant=True)
    assert (answer, "asr" in words, "speech" in words) == ("unknown queue-full", False, False)


def lent_to_a_service(asked, priority=0, **preemption):
    """Of 8 and 2, a job has 4 of the first queue's, and a service in the second has 6."""
    scene = Scene(8, cohort=2, preemption=preemption)
    scene.running("pretrain", 4, priority=1000)
    scene.service("voice", 6, "speech")
    scene.borrows(4)
    scene.pending("train", asked, unused(asked), priority=priority)
    return scene


BORROWS = {"reclaimWithinCohort": "Any", "borrowWithinCohort": {"policy": "LowerPriority"}}
BORROWS_BELOW = BORROWS | {"borrowWithinCohort": {"policy": "LowerPriority", "maxPriorityThreshold": -1}}


@pytest.mark.parametrize(
    ("asked", "priority", "preemption", "answer"),
    [
        (4, 0, {}, WAITING),
        (8, 0, {}, KEPT),
        (8, 0, {"reclaimWithinCohort": "Any"}, WAITING),
        (8, 0, {"reclaimWithinCohort": "LowerPriority"}, KEPT),
        (8, 1, {"reclaimWithinCohort": "LowerPriority"}, WAITING),
        (9, 1, {"reclaimWithinCohort": "Any"}, KEPT),
        (9, 1, BORROWS, WAITING),
        (9, 0, BORROWS, KEPT),
        (9, 1, BORROWS_BELOW, KEPT),
    ],
)
def test_quota_that_is_lent_to_a_service(asked, priority, preemption, answer):
    found, words = lent_to_a_service(asked, priority, **preemption).why()
    assert (found, "Deployment speech/voice" in words) == (answer, True)


def test_fair_sharing_may_preempt_what_the_policies_alone_would_not():
    scene = lent_to_a_service(9, reclaimWithinCohort="Any")
    scene.queue["status"]["fairSharing"] = {"weightedShare": 0}
    assert scene.why()[0] == MAY_BE_KEPT


def test_a_queue_that_does_not_borrow_is_not_preempted():
    scene = Scene(4, cohort=4, preemption=BORROWS)
    scene.running("pretrain", 4, priority=1000)
    scene.service("voice", 4, "speech")
    scene.pending("train", 6, unused(6), priority=10)
    assert scene.why()[0] == KEPT


@pytest.mark.parametrize(
    ("strategy", "priority", "answer"),
    [("StrictFIFO", 0, KEPT), ("BestEffortFIFO", 0, MAY_BE_KEPT), ("StrictFIFO", 1, WAITING)],
)
def test_a_service_that_is_ahead_will_keep_what_comes_free(strategy, priority, answer):
    scene = Scene(4, queueingStrategy=strategy)
    scene.running("pretrain", 4)
    scene.service("chatbot", 4, is_admitted=False)
    scene.pending("train", 2, unused(2), priority=priority)
    assert scene.why()[0] == answer


def test_a_flavor_is_too_small_though_another_of_its_resources_is_only_in_use():
    scene = Scene(4)
    scene.pending("train", 6, unused(2, resource="cpu"), above(6, 4))
    assert scene.why(tenant=True)[0] == "blocked queue-refused"


@pytest.mark.parametrize(("minimum", "verdict"), [("1", "waiting"), ("3", "blocked")])
def test_a_job_that_may_shrink_is_judged_at_its_smallest(minimum, verdict):
    scene = Scene(8)
    scene.running("pretrain", 8)
    workload = scene.pending("train", 4, above(16, 8))
    workload["status"]["resourceRequests"][0]["resources"]["nvidia.com/gpu"] = "16"
    job = one(scene.objects, "Job", "train")
    job["spec"] |= {"parallelism": 4, "completions": 4}
    job["metadata"]["annotations"] = {"kueue.x-k8s.io/job-min-parallelism": minimum}
    assert scene.why()[0].split()[0] == verdict


def test_a_job_that_is_preempting_waits():
    scene = behind_a_service(8, 0, 4)
    message = f"{assigning(unused(4))}. Pending the preemption of 1 workload(s)"
    set_condition(scene.waits, "QuotaReserved", "False", "Pending", message)
    assert scene.why()[0] == WAITING
