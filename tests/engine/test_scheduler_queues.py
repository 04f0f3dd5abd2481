"""The queues of Volcano and KAI in `muster why`. The messages are those of their sources."""

import pytest

from tests.support import builders as b
from tests.support import queues
from tests.support.evidence import ago, diagnosed, pod, stored, unschedulable
from tests.support.kueue_scenes import GPU, one, recorded, why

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
        ({}, "waiting queue-full", "waiting"),
        ({"asked": 100}, "blocked queue-too-small", "waiting"),
        ({"state": "Closed", "words": NOT_READY}, "blocked queue-closed", "unknown"),
        ({"queue": "gone", "words": NOT_READY}, "blocked queue-closed", "unknown"),
    ],
)
def test_the_queue_of_the_stored_group(how, answer, tenants):
    objects = on_volcano(JOB, 0, **how)
    assert why(objects)[0] == answer
    assert why(objects, tenant=True)[0].split()[0] == tenants


OVER_LIMIT = (
    "team quota has reached the allowable limit of GPUs. "
    "Limit is {most} GPUs, currently 6 GPUs allocated and workload requested {asked} GPUs"
)
OVER_QUOTA = (
    "Non-preemptible workload is over quota. Workload requested {asked} GPUs, but team quota is {most} GPUs, "
    "while 6 GPUs are already allocated for non-preemptible pods. "
    "Use a preemptible workload to go over quota."
)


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
