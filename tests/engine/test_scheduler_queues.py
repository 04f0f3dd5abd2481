"""The queues of Volcano and KAI in `muster why`. The messages are those of their sources."""

import pytest

from tests.support import builders as b
from tests.support import queues
from tests.support.evidence import ago, diagnosed, event, pod, stored, unschedulable
from tests.support.kueue_scenes import GPU, one, recorded, served, why

VOLCANO = "scheduling.volcano.sh/v1beta1"
NO_ROOM = "queue resource quota insufficient: insufficient nvidia.com/gpu"
NOT_READY = "1/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 1 minAvailable"
SERVICE, JOB = "gang-behind-deployment", "behind-running-job"


def group(name, owner, phase, gpus, **spec):
    spec = {"queue": "team", "minMember": 1, "minResources": gpus and {GPU: str(gpus)}} | spec
    made = b.manifest(VOLCANO, "PodGroup", spec, name) | {"status": {"phase": phase}}
    made = b.with_metadata(made, namespace="research", uid=f"group-{name}", creationTimestamp=ago(600))
    if owner is None:
        return made
    return b.owned_by(made, owner["apiVersion"], owner["kind"], *map(owner["metadata"].get, ("uid", "name")))


def on_volcano(recording, spare, words=NO_ROOM, phase="Pending", asked=2, state="Open", **spec):
    """The capability is what the other workload holds, and `spare` more."""
    objects = [obj for obj in recorded(recording) if obj["kind"] != "Event"]
    pods = [obj for obj in objects if obj["kind"] == "Pod"]
    own = [each for each in pods if each["metadata"]["name"].startswith("train")]
    others = [each for each in pods if each not in own]
    for each in own:
        each["spec"].pop("nodeName", None)
        each["spec"]["schedulerName"], each["status"] = "volcano", unschedulable(NOT_READY)
        each["metadata"]["annotations"] = {"scheduling.k8s.io/group-name": "train"}
    held = sum(int(each["spec"]["containers"][0]["resources"]["limits"][GPU]) for each in others)
    reference = others[0]["metadata"]["ownerReferences"][0]
    theirs = group("other", one(objects, reference["kind"], reference["name"]), "Running", 1)
    theirs["metadata"]["namespace"] = others[0]["metadata"]["namespace"]
    waits = group("train", one(objects, "Job", "train"), phase, asked, **spec)
    waits["status"]["conditions"] = [{"type": "Unschedulable", "status": "True", "message": words}]
    queue = queues.volcano_queue("team", capability={GPU: str(held + spare)}) | {"status": {"state": state}}
    return [*objects, theirs, waits, queue]


@pytest.mark.parametrize("phase", ["Pending", "Inqueue"])
@pytest.mark.parametrize(
    ("recording", "answer", "holder"),
    [(SERVICE, "blocked queue-kept", "chatbot"), (JOB, "waiting queue-full", "pretrain")],
)
def test_a_capability_that_is_in_use(recording, answer, holder, phase):
    words = NO_ROOM if phase == "Pending" else NOT_READY
    found, told = why(on_volcano(recording, 1, words, phase))
    assert (found, holder in told) == (answer, True)


def test_a_service_that_leaves_enough_of_the_capability_does_not_block_it():
    assert why(on_volcano(SERVICE, 2))[0] == "unknown queue-kept"


def test_a_higher_priority_may_preempt_a_service():
    high = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "high"}}
    objects = [*on_volcano(SERVICE, 1, priorityClassName="high"), high | {"value": 10}]
    assert why(objects)[0] == "unknown queue-kept"


def test_a_group_with_no_minimum_is_as_large_as_its_pods():
    assert why(on_volcano(SERVICE, 0, NOT_READY, "Inqueue", asked=None))[0] == "blocked queue-kept"


def test_an_authors_own_group_of_jobs_ends():
    objects = on_volcano(JOB, 0)
    theirs = one(objects, "PodGroup", "other")
    del theirs["metadata"]["ownerReferences"]
    theirs["spec"]["minResources"] = one(objects, "Queue")["spec"]["capability"]
    assert why(objects)[0] == "waiting queue-full"


@pytest.mark.parametrize(
    ("how", "answer", "tenants"),
    [
        ({}, "waiting queue-full", "unknown"),
        ({"asked": 100}, "blocked queue-too-small", "unknown"),
        ({"state": "Closed", "words": NOT_READY}, "blocked queue-closed", "unknown"),
        ({"queue": "gone", "words": NOT_READY}, "blocked queue-closed", "unknown"),
    ],
)
def test_the_queue_of_the_stored_group(how, answer, tenants):
    objects = on_volcano(JOB, 0, **how)
    assert why(objects)[0] == answer
    assert why(objects, tenant=True)[0].split()[0] == tenants


@pytest.mark.parametrize("words", [NO_ROOM, "resource in cluster is overused: overused nvidia.com/gpu"])
@pytest.mark.parametrize(
    ("recording", "answer", "holder"),
    [(SERVICE, "unknown queue-kept", "chatbot"), (JOB, "waiting queue-full", "")],
)
def test_with_no_capability_the_nodes_are_the_limit(recording, answer, holder, words):
    objects = on_volcano(recording, 0, words, minResources={GPU: "8" if holder else "4", "count/pods": "2"})
    one(objects, "Queue")["spec"].pop("capability")
    objects.remove(one(objects, "PodGroup", "other"))
    found, told = why(objects)
    assert (found, holder in told) == (answer, True)


def test_volcanos_word_on_a_resource_quota_is_not_of_its_queue():
    words = "resource quota insufficient, requested: map[cpu:8], used: map[cpu:4], limited: map[cpu:8]"
    found, told = why(on_volcano(JOB, 8, words))
    assert (found, "a ResourceQuota" in told) == ("unknown queue-pending", True)


def test_what_volcano_said_before_it_let_the_group_in_is_past():
    objects = on_volcano(JOB, 8, NOT_READY, "Inqueue")
    past = event(one(objects, "PodGroup", "train"), "Unschedulable", NO_ROOM, "Normal")
    past["metadata"]["namespace"] = "research"
    assert why([*objects, past]) == why(objects)


def test_a_rollout_may_free_the_capability_of_its_old_pods():
    objects = on_volcano(SERVICE, 0, NOT_READY, "Inqueue", asked=1)
    objects.remove(one(objects, "Pod", "train"))
    old = one(objects, "ReplicaSet")
    new = b.with_metadata(old, name="chatbot-new", uid="new")
    for each in objects:
        if each["kind"] in ("Pod", "PodGroup") and each["metadata"]["name"].startswith("train"):
            each["metadata"]["namespace"] = old["metadata"]["namespace"]
            each["metadata"]["ownerReferences"][0] |= {
                "apiVersion": "apps/v1",
                "kind": "ReplicaSet",
                "uid": "new",
            }
    cluster = served([*objects, new])
    assert cluster.why("deployment/chatbot", old["metadata"]["namespace"])[:2] == ("unknown", ["queue-kept"])


def test_a_group_whose_phase_is_unknown_still_holds_its_pods():
    objects = on_volcano(SERVICE, 1, NOT_READY, "Inqueue")
    one(objects, "PodGroup", "other")["status"]["phase"] = "Unknown"
    assert why(objects)[0] == "blocked queue-kept"


OVER_LIMIT = (
    "team quota has reached the allowable limit of GPUs. "
    "Limit is {most} GPUs, currently 6 GPUs allocated and workload requested {asked} GPUs"
)
OVER_QUOTA = (
    "Non-preemptible workload is over quota. Workload requested {asked} GPUs, but team quota is {most} GPUs, "
    "while 6 GPUs are already allocated for non-preemptible pods. "
    "Use a preemptible workload to go over quota."
)


def on_kai(recording, queue, words):
    objects = on_volcano(recording, 0)
    theirs = one(objects, "PodGroup", "other") | {"apiVersion": "scheduling.run.ai/v2alpha2"}
    theirs["spec"]["queue"] = queue
    theirs["status"] = {"resourcesStatus": {"allocatedNonPreemptible": {GPU: "6"}}}
    objects = [obj for obj in objects if obj["apiVersion"] != VOLCANO]
    for each in objects:
        if each["kind"] == "Pod" and each["metadata"]["name"].startswith("train"):
            each["spec"]["schedulerName"] = "kai-scheduler"
            each["status"] = unschedulable(words)
    return [*objects, theirs, queues.kai_queue("team"), queues.kai_queue("child", "team")]


@pytest.mark.parametrize("message", [OVER_LIMIT, OVER_QUOTA])
@pytest.mark.parametrize(
    ("asked", "most", "is_blocked"), [(8, 8, False), (8, 7.5, True), (8, "1e+03", False)]
)
def test_kais_figures_tell_too_small_from_full(message, asked, most, is_blocked):
    job = stored(b.job(b.sized(cpu=1), parallelism=1))
    waits = pod("a", job, unschedulable(message.format(asked=asked, most=most)), node="")
    assert diagnosed(job, waits) == (
        ["blocked", "queue-too-small"] if is_blocked else ["waiting", "queue-full"]
    )


@pytest.mark.parametrize("message", [OVER_LIMIT, OVER_QUOTA])
@pytest.mark.parametrize(
    ("recording", "queue", "asked", "answer"),
    [
        (SERVICE, "team", 3, "blocked queue-kept"),
        (SERVICE, "child", 3, "blocked queue-kept"),
        (SERVICE, "team", 2, "waiting queue-full"),
        (SERVICE, "other", 3, "waiting queue-full"),
        (JOB, "team", 3, "waiting queue-full"),
    ],
)
def test_kais_quota_comes_free_only_from_work_that_ends(message, recording, queue, asked, answer):
    assert why(on_kai(recording, queue, message.format(asked=asked, most=8)))[0] == answer
