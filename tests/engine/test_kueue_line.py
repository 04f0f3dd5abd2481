"""A job's place in one of Kueue's queues, and what Kueue has done with it before."""

import pytest

from tests.support.evidence import ago
from tests.support.kueue_scenes import Scene, above, one, recorded, set_condition, unused, why

JAMMED, TURN = "blocked queue-jammed", "waiting queue-pending"
LABEL = "kueue.x-k8s.io/queue-name"


def strict():
    return Scene(8, queueingStrategy="StrictFIFO")


def test_behind_a_head_that_is_too_large():
    objects = recorded("kueue-strict-fifo-head-never-fits")
    (answer, words), (tenants, their_words) = why(objects), why(objects, tenant=True)
    assert (answer, tenants) == (JAMMED, "unknown queue-jammed")
    assert "Job research/giant" in words
    assert "Job research/giant" in their_words


@pytest.mark.parametrize(("second", "answer"), [(9, JAMMED), (8, TURN)])
def test_behind_one_that_kueue_has_yet_to_try(second, answer):
    scene = strict()
    scene.running("pretrain", 8)
    scene.pending("head", 4, unused(4), age=900)
    scene.pending("second", second, age=800)
    scene.pending("train", 1)
    found, words = scene.why()
    assert (found, "research/second" in words) == (answer, True)


@pytest.mark.parametrize(("reasons", "answer"), [((), "unknown queue-pending"), ((unused(4),), TURN)])
def test_a_tenant_waits_their_turn_only_behind_a_job_that_kueue_has_tried(reasons, answer):
    """If it has tried none, the head of the line is out of sight, and may never be admitted."""
    scene = strict()
    scene.running("pretrain", 8)
    scene.pending("first", 4, *reasons, age=900)
    scene.pending("train", 1)
    assert scene.why(tenant=True)[0] == answer


@pytest.mark.parametrize(("head", "answer"), [(5, JAMMED), (4, TURN)])
def test_behind_a_head_whose_quota_a_service_keeps(head, answer):
    scene = strict()
    scene.service("chatbot", 4)
    scene.running("pretrain", 2)
    scene.pending("head", head, unused(head - 2), age=900)
    scene.pending("train", 1)
    found, words = scene.why()
    assert (found, "research/head" in words, "research/chatbot" in words) == (answer, True, True)


@pytest.mark.parametrize(
    ("change", "is_jammed"),
    [
        (lambda head: None, True),
        (lambda head: head["spec"].update(active=False), False),
        (lambda head: head["spec"].update(priority=-1), False),
        (lambda head: head["metadata"].update(creationTimestamp=ago(100)), False),
        (lambda head: set_condition(head, "Requeued", "False", "PodsReadyTimeout"), False),
        (lambda head: set_condition(head, "Evicted", "True", "PodsReadyTimeout", age=100), False),
        (lambda head: set_condition(head, "Finished", "True"), False),
    ],
    ids=["ahead", "deactivated", "lower", "newer", "backing off", "sent to the back", "finished"],
)
def test_only_a_job_that_is_in_line_ahead_jams_it(change, is_jammed):
    scene = strict()
    scene.running("pretrain", 8)
    change(scene.pending("giant", 16, above(16, 8), age=900))
    scene.pending("train", 1, unused(1))
    assert scene.why()[0] == (JAMMED if is_jammed else "waiting queue-full")


@pytest.mark.parametrize("tenant", [False, True])
def test_best_effort_passes_a_job_that_is_too_large_and_says_nothing_of_a_twin(tenant):
    scene = Scene(8)
    scene.running("pretrain", 8)
    scene.pending("giant", 16, above(16, 8), age=900)
    scene.pending("twin", 4, unused(4), age=800)
    scene.pending("train", 4)
    answer, words = scene.why(tenant=tenant)
    assert (answer, "Job research/twin, which asks for the same" in words) == ("waiting queue-full", True)


def test_it_shares_the_fate_of_its_twin():
    scene = Scene(4)
    scene.pending("twin", 6, above(6, 4), age=900)
    scene.pending("train", 6)
    assert scene.why(tenant=True)[0] == "blocked queue-refused"
    scene = Scene(4)
    scene.service("chatbot", 4)
    scene.pending("twin", 4, unused(4), age=900)
    scene.pending("train", 4)
    assert scene.why()[0] == "blocked queue-kept"


def test_a_job_that_selects_other_nodes_is_no_twin():
    scene = Scene(8)
    scene.running("pretrain", 8)
    scene.pending("other", 4, "flavor a100 doesn't match node affinity", age=900)
    one(scene.objects, "Job", "other")["spec"]["template"]["spec"]["nodeSelector"] = {"gpu": "t4"}
    scene.pending("train", 4)
    assert scene.why()[0] == "waiting queue-full"


@pytest.mark.parametrize("reasons", [(), (unused(4),)], ids=["untried", "stale"])
def test_an_idle_queue_that_does_not_admit_it_is_no_promise(reasons):
    scene = Scene(8)
    scene.pending("train", 4, *reasons)
    assert scene.why()[0] == "unknown queue-pending"


@pytest.mark.parametrize("tenant", [False, True])
def test_who_preempted_it(tenant):
    answer, words = why(recorded("kueue-preempted-by-priority"), tenant=tenant)
    assert (answer, "preempted by Job research/hotfix" in words) == ("waiting queue-full", True)


@pytest.mark.parametrize(
    ("tenant", "who"), [(False, "Job speech/asr"), (True, "a job that has ended or is out")]
)
def test_a_preemptor_in_another_namespace_is_named_only_to_those_who_may_see_it(tenant, who):
    scene = Scene(0, cohort=4)
    uid = scene.running("asr", 4, "speech")["metadata"]["uid"]
    message = (
        f"Preempted to accommodate a workload (UID: {uid}, JobUID: UNKNOWN) due to reclamation within "
        "the cohort; preemptor path: /lab/speech; preemptee path: /lab/research"
    )
    workload = scene.pending("train", 4, unused(4))
    set_condition(workload, "Evicted", "True", "Preempted", message)
    set_condition(workload, "Preempted", "True", "InCohortReclamation", message)
    answer, words = scene.why(tenant=tenant)
    verdict = "unknown" if tenant else "waiting"
    assert (answer, f"preempted by {who}" in words) == (f"{verdict} queue-full", True)
    assert 'ClusterQueue "speech", which took back' in words


def timed_out(count, cause="WaitForStart", has_events=False):
    objects = [obj for obj in recorded("kueue-requeued-bad-image") if has_events or obj["kind"] != "Event"]
    workload = one(objects, "Workload")
    workload["status"]["requeueState"]["count"] = count
    workload["status"]["schedulingStats"]["evictions"][0] |= {"count": count, "underlyingCause": cause}
    return objects, workload


@pytest.mark.parametrize(
    ("count", "cause", "has_events", "answer"),
    [
        (2, "WaitForStart", True, "blocked queue-evicted image-pull"),
        (1, "WaitForStart", True, "blocked queue-evicted image-pull"),
        (2, "WaitForStart", False, "blocked queue-evicted"),
        (1, "WaitForStart", False, "unknown queue-evicted"),
        (2, "WaitForRecovery", False, "unknown queue-evicted"),
    ],
)
def test_a_job_in_its_backoff(count, cause, has_events, answer):
    assert why(timed_out(count, cause, has_events)[0])[0] == answer


def unplaced_each_time(words):
    objects, workload = timed_out(2, has_events=True)
    for event in objects:
        if event["kind"] == "Event" and event["involvedObject"]["kind"] == "Pod":
            event |= {
                "reason": "FailedScheduling",
                "type": "Warning",
                "message": f"0/1 nodes are available: {words}.",
            }
    return objects, workload


@pytest.mark.parametrize(
    ("words", "other", "verdict"),
    [
        ("1 Insufficient nvidia.com/gpu", Scene.running, "unknown"),
        ("1 Insufficient nvidia.com/gpu", Scene.service, "blocked"),
        ("1 node(s) had untolerated taint {maintenance: }", Scene.running, "blocked"),
    ],
)
def test_a_job_whose_pods_got_no_node_is_blocked_unless_room_may_come_free(words, other, verdict):
    scene = Scene()
    scene.objects = unplaced_each_time(words)[0]
    scene.objects.remove(other(scene, "outsider", 4))
    one(scene.objects, "Pod", "outsider")["spec"]["nodeName"] = "gpu-1"
    answer, told = scene.why()
    assert (answer.split()[:2], "outsider" in told) == ([verdict, "queue-evicted"], other is Scene.service)


@pytest.mark.parametrize(("pods", "verdict"), [(1, "unknown"), (2, "blocked")])
def test_room_that_has_come_free_since_its_last_try(pods, verdict):
    objects = unplaced_each_time("1 Insufficient nvidia.com/gpu")[0]
    one(objects, "Job")["spec"] |= {"parallelism": pods, "completions": pods}
    Scene().share(one(objects, "ClusterQueue"))["nominalQuota"] = "64"
    assert why(objects)[0].split()[:2] == [verdict, "queue-evicted"]


def admit_again(workload):
    admitted = one(recorded("kueue-admitted-and-running"), "Workload")["status"]
    workload["status"]["admission"] = admitted["admission"]
    previously = "Previously: Exceeded the PodsReady timeout research/job-train-9a906"
    set_condition(workload, "Evicted", "False", "QuotaReserved", previously, age=1)
    for name in ("QuotaReserved", "Admitted", "Requeued"):
        set_condition(workload, name, "True", age=1)


@pytest.mark.parametrize(("pods_ready", "is_running"), [("False", False), ("True", True)])
def test_pods_cannot_take_turns_while_kueue_waits_for_them_all(pods_ready, is_running):
    objects, workload = recorded("six-shards-take-turns"), timed_out(2)[1]
    admit_again(workload)
    set_condition(workload, "PodsReady", pods_ready)
    job = one(objects, "Job", "score")["metadata"]
    workload["metadata"]["ownerReferences"][0] |= {"name": "score", "uid": job["uid"]}
    assert (why([*objects, workload], "job/score")[0] == "running") == is_running


def test_a_job_that_is_admitted_once_more():
    objects, workload = timed_out(2, has_events=True)
    admit_again(workload)
    one(objects, "Job")["spec"]["suspend"] = False
    answer, words = why(objects)
    assert (answer.split()[0], "requeued it 2 times" in words, "1.4-typo" in words) == ("blocked", True, True)


def test_old_timeouts_do_not_count_against_a_job_that_ran_and_was_preempted():
    objects = recorded("kueue-preempted-by-priority")
    status = one(objects, "Workload", "train")["status"]
    status["requeueState"] = {"count": 3}
    status["schedulingStats"]["evictions"].append({"count": 3, "reason": "PodsReadyTimeout"})
    assert why(objects)[0] == "waiting queue-full"


def test_deactivated_at_the_limit_of_requeues():
    objects, workload = timed_out(2, has_events=True)
    workload["spec"]["active"] = False
    del workload["status"]["requeueState"]
    message = "The workload is deactivated due to exceeding the maximum number of re-queuing retries"
    set_condition(workload, "Evicted", "True", "DeactivatedDueToRequeuingLimitExceeded", message)
    answer, words = why(objects)
    assert (answer, "1.4-typo" in words) == ("blocked queue-deactivated image-pull", True)


def test_deactivated_at_its_time_limit():
    assert "larger kueue.x-k8s.io/max-exec-time-seconds" in why(recorded("kueue-max-exec-time-exceeded"))[1]


@pytest.mark.parametrize("tenant", [False, True])
@pytest.mark.parametrize("kind", ["LocalQueue", "ClusterQueue"])
def test_a_drained_queue(kind, tenant):
    scene = Scene(8)
    workload = scene.pending("train", 4)
    one(scene.objects, kind)["spec"]["stopPolicy"] = "HoldAndDrain"
    set_condition(workload, "Evicted", "True", f"{kind}Stopped", f"The {kind} is stopped")
    set_condition(workload, "Requeued", "False", f"{kind}Stopped", f"The {kind} is stopped")
    set_condition(workload, "QuotaReserved", "False", "Inadmissible", f"{kind} x is inactive")
    answer, words = scene.why(tenant=tenant)
    assert (answer.split()[0], kind in words) == ("blocked", True)


def test_words_that_are_left_from_a_hold_do_not_block_it():
    scene = strict()
    scene.running("pretrain", 8)
    scene.pending("head", 4, unused(4), age=900)
    inactive = "ClusterQueue research is inactive"
    set_condition(scene.pending("train", 1), "QuotaReserved", "False", "Inadmissible", inactive)
    assert scene.why()[0] == TURN


@pytest.mark.parametrize(
    ("state", "message", "verdict"),
    [
        ("Pending", "waiting for capacity", "waiting"),
        ("Pending", "", "unknown"),
        ("Rejected", "no", "blocked"),
    ],
)
def test_an_admission_check(state, message, verdict):
    scene = Scene(8)
    workload = scene.pending("train", 4)
    workload["status"]["admission"] = {"clusterQueue": "research"}
    workload["status"]["admissionChecks"] = [{"name": "budget", "state": state, "message": message}]
    set_condition(workload, "QuotaReserved", "True")
    answer, words = scene.why()
    assert (answer, "budget" in words) == (f"{verdict} admission-check", True)


def test_a_job_with_no_label():
    answer, words = why(recorded("kueue-unlabelled-job-suspended"), tenant=True)
    assert (answer, "None" in words) == ("blocked queue-refused", False)
    assert f"Add the label {LABEL}; the LocalQueues here are gpus" in words


def test_a_local_queue_that_does_not_exist():
    objects = recorded("kueue-unlabelled-job-suspended")
    one(objects, "Job")["metadata"]["labels"] = {LABEL: "gpu"}
    workload = one(objects, "Workload")
    workload["spec"]["queueName"] = "gpu"
    set_condition(workload, "QuotaReserved", "False", "Inadmissible", "LocalQueue gpu doesn't exist")
    for tenant in (False, True):
        answer, words = why(objects, tenant=tenant)
        assert (answer.split()[0], 'no LocalQueue "gpu"' in words, "gpus" in words) == ("blocked", True, True)


def without_its_workload(name):
    objects = [obj for obj in recorded(name) if obj["kind"] not in ("Workload", "Event")]
    return objects, one(objects, "Job")


def test_a_job_that_kueue_never_took_is_not_blamed_on_a_queue():
    objects, job = without_its_workload("kueue-cluster-queue-held")
    assert "queue-silent" in why(objects)[0]
    job["spec"]["suspend"] = False
    assert "ClusterQueue" not in why(objects)[1]


def test_a_suspended_job_that_is_older_than_the_default_queue_is_only_suspended():
    objects, _ = without_its_workload("kueue-unlabelled-job-suspended")
    one(objects, "LocalQueue")["metadata"]["name"] = "default"
    assert why(objects)[0] == "blocked suspended"
