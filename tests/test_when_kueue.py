"""`muster when` at Kueue's gate. A scene's nodes have room to spare, so its quota alone decides."""

import copy
import json

import pytest

from tests.support import builders as b
from tests.support.kueue_scenes import Scene, as_a_tenant, one, served, set_condition, unused
from tests.support.queue_scenes import case_in, minutes_until, when
from tests.support.queues import kueue, labelled, queued
from tests.support.recordings import INDEX, Recorded

STRICT = {"queueingStrategy": "StrictFIFO"}
LOWER = {"withinClusterQueue": "LowerPriority"}
# Of the others, one runs, one has run out of time, and one is admitted each time and has a bad image.
WAITING = {
    "kueue-behind-admitted": "later",
    "kueue-preempted-by-priority": "later",
    "kueue-quota-lent-to-cohort": "later",
    "kueue-cluster-queue-held": "never",
    "kueue-deployment-holds-own-quota": "never",
    "kueue-strict-fifo-head-never-fits": "never",
    "kueue-unlabelled-job-suspended": "never",
}


def job(gpus, pods=1, name="new", **spec):
    return queued(b.job(b.sized(gpu=gpus, spec=spec), name, parallelism=pods), "gpus")


def urgent(scene, obj):
    scene.objects.append(kueue("WorkloadPriorityClass", "urgent") | {"value": 100})
    scene.objects[-1]["metadata"]["uid"] = "urgent"
    return labelled(obj, {"kueue.x-k8s.io/priority-class": "urgent"})


def limited(workload, minutes):
    """It was admitted ten minutes ago, if at all. Its pods have 30 seconds of grace."""
    workload["spec"]["maximumExecutionTimeSeconds"] = minutes * 60 - 30
    if "admission" in workload["status"]:
        set_condition(workload, "Admitted", "True")


def starts(scene, *jobs):
    return [each["starts"] for each in when(scene.objects, *jobs)]


def at_the_gate(scene, obj):
    with case_in(scene.objects, obj) as case:
        [hurdle] = [each for witness in case.witnesses for each in witness.hurdles(case)]
        return hurdle.passage()


@pytest.mark.parametrize("is_gone", [False, True])
@pytest.mark.parametrize("name", WAITING)
def test_a_recorded_job_is_asked_about_afresh(name, is_gone):
    assert INDEX[name]["verdicts"] == [{"later": "waiting", "never": "blocked"}[WAITING[name]]]
    recorded = Recorded(name)
    kind, old = recorded.entry["target"].split("/")
    original = recorded.one(kind.title(), old)
    spec = copy.deepcopy(original["spec"])
    if kind == "job":
        del spec["selector"], spec["template"]["metadata"]
    labels = {key: value for key, value in original["metadata"].get("labels", {}).items() if "kueue" in key}
    afresh = b.manifest(original["apiVersion"], original["kind"], spec, "afresh", labels=labels)
    if is_gone:
        recorded.remove(*(each for each in recorded.objects if old in each["metadata"]["name"].split("-")))
    [answer] = when(recorded.objects, afresh)
    assert (answer["starts"], answer["gate"]) == (WAITING[name], "queue"), answer


def test_each_job_takes_its_quota_from_the_next():
    scene = Scene(gpus=8)
    scene.running("first", 3)
    answers = when(scene.objects, job(1, 6, "a"), job(4, name="b"), job(2, name="c"), job(1, name="d"))
    found = [(each["starts"], each["largestNow"], each["ahead"]) for each in answers]
    assert found == [("later", 5, 0), ("now", 1, 0), ("later", 0, 1), ("now", 1, 0)]
    assert 'it needs 6 nvidia.com/gpu, and ClusterQueue "research" has 5 free' in answers[0]["message"]


@pytest.mark.parametrize(
    ("limit", "most"), [({}, 8), ({"borrowingLimit": "1"}, 5), ({"lendingLimit": "2"}, 6)]
)
def test_it_borrows_within_the_limits(limit, most):
    scene = Scene(gpus=6, cohort=4)
    scene.share(scene.sibling if "lendingLimit" in limit else scene.queue).update(limit)
    scene.running("first", 2)
    assert when(scene.objects, job(1))[0]["largestNow"] == most


def test_only_a_higher_priority_passes_a_strict_line():
    scene = Scene(gpus=8, **STRICT)
    scene.running("first", 4)
    scene.pending("second", 6, unused(2))
    answers = when(scene.objects, job(1), urgent(scene, job(1, name="b")))
    assert [(each["starts"], each["ahead"]) for each in answers] == [("later", 1), ("now", 0)]


def test_one_that_waits_and_fits_goes_first():
    scene = Scene(gpus=8)
    scene.pending("first", 6, age=1)
    assert starts(scene, job(3), job(2, name="b")) == ["later", "now"]


def test_nothing_is_promised_while_kueue_leaves_a_job_that_fits():
    scene = Scene(gpus=8)
    scene.pending("first", 6, age=600)
    assert starts(scene, job(1)) == ["unknown"]


def test_a_job_with_no_label_goes_to_the_default_queue():
    scene = Scene(gpus=4)
    one(scene.objects, "LocalQueue")["metadata"] |= {"name": "default", "namespace": "research"}
    one(scene.objects, "LocalQueue")["spec"]["clusterQueue"] = "research"
    assert starts(scene, *(b.job(b.sized(gpu=3), name) for name in "ab")) == ["now", "later"]


def test_a_service_keeps_its_quota():
    scene = Scene(gpus=8)
    scene.service("chat", 4)
    scene.running("first", 2)
    service = queued(b.deployment(b.sized(gpu=1)), "gpus")
    service["spec"]["replicas"] = 2
    found = starts(scene, job(5), job(4, name="b"), service, job(3, name="c"), job(2, name="d"))
    assert found == ["never", "later", "now", "never", "later"]


def test_it_preempts_no_more_than_it_needs():
    """Kueue takes `small` and then `large`, and puts `small` back."""
    scene = Scene(gpus=8, preemption=LOWER)
    for name, gpus, priority in (("small", 1, 1), ("large", 4, 2), ("other", 3, 3)):
        scene.running(name, gpus, priority=priority)
    assert at_the_gate(scene, urgent(scene, job(4))).preempts == (("Job", "research", "large"),)
    assert starts(scene, job(4)) == ["later"]


def test_an_evicted_job_frees_the_nodes_of_pods_that_it_owns_through_another():
    scene = Scene(gpus=32, preemption=LOWER)
    for name in ("one", "two"):
        workload, inner = scene.running(name, 16), one(scene.objects, "Job", name)
        outer = copy.deepcopy(inner)
        outer["metadata"] |= {"name": f"outer{name}", "uid": f"outer{name}"}
        [reference] = workload["metadata"]["ownerReferences"]
        reference |= {"name": f"outer{name}", "uid": f"outer{name}"}
        inner["metadata"]["ownerReferences"] = [reference]
        scene.objects.append(outer)
    for node in [each for each in scene.objects if each["kind"] == "Node"]:
        if node["metadata"]["name"] != one(scene.objects, "Pod")["spec"]["nodeName"]:
            scene.objects.remove(node)
        node["status"]["allocatable"][b.GPU] = "32"
    assert starts(scene, urgent(scene, job(16))) == ["now"]


@pytest.mark.parametrize(
    ("gpus", "is_fair", "expected"), [(4, False, "now"), (5, False, "later"), (4, True, "unknown")]
)
def test_it_takes_back_only_its_own_quota(gpus, is_fair, expected):
    scene = Scene(gpus=4, cohort=4, preemption={"reclaimWithinCohort": "Any"})
    scene.running("asr", 8, "speech")["status"]["admission"]["clusterQueue"] = "speech"
    if is_fair:
        scene.queue["status"]["fairSharing"] = {"weightedShare": 0}
    assert starts(scene, job(gpus)) == [expected]


@pytest.mark.parametrize(
    ("gpus", "policy", "flavor"),
    [(2, {}, "a100"), (4, {}, "a100"), (4, {"whenCanBorrow": "TryNextFlavor"}, "h100"), (5, {}, "h100")],
)
def test_flavors_are_tried_in_order(gpus, policy, flavor):
    scene = Scene(gpus=2, cohort=2, flavorFungibility=policy)
    scene.add_flavor("h100", 8, nodeLabels={"pool": "h100"})
    [release] = at_the_gate(scene, job(gpus)).releases.values()
    assert (flavor in release.title, ("pool", "h100") in release.labels) == (True, flavor == "h100")


def test_it_is_told_where_there_is_quota():
    scene = Scene(gpus=4)
    scene.running("first", 4)
    scene.add_flavor("h100", 8, nodeLabels={"pool": "h100"})
    scene.share(scene.sibling)["nominalQuota"] = "4"
    scene.sibling["spec"]["namespaceSelector"] = {}
    local = kueue("LocalQueue", "spare", clusterQueue="speech")
    scene.objects.append(b.with_metadata(local, namespace="research", uid="spare"))
    first, second = at_the_gate(scene, job(4, nodeSelector={"pool": "a100"})).elsewhere
    assert (first, second.startswith('on flavor "h100"')) == ('in queue "spare"', True)


def test_an_admission_check_is_not_promised():
    scene = Scene(admissionChecksStrategy={"admissionChecks": [{"name": "budget"}]})
    check = b.with_metadata(kueue("AdmissionCheck", "budget", controllerName="example.com/budget"), uid="a")
    scene.objects.append(check | {"status": {"conditions": [{"type": "Active", "status": "True"}]}})
    [answer] = when(scene.objects, job(1))
    assert (answer["starts"], answer["largestNow"], "budget" in answer["message"]) == ("unknown", 0, True)


def test_a_queue_that_cannot_be_read_is_not_promised():
    with as_a_tenant():
        assert at_the_gate(Scene(), job(1)).starts == "unknown"


def test_a_job_that_may_shrink_takes_all_that_there_is():
    shrinking = b.with_metadata(job(1, 8), annotations={"kueue.x-k8s.io/job-min-parallelism": "2"})
    scene = Scene(gpus=8)
    scene.running("first", 3)
    assert starts(scene, shrinking, job(1, name="b")) == ["now", "later"]


@pytest.mark.parametrize(
    ("unlimited", "minutes"), [("", 40 - 10 + 15), ("first", None), ("second", None), ("third", None)]
)
def test_a_time_rests_on_the_limits_of_all_before_it(unlimited, minutes):
    scene = Scene(gpus=8)
    before = {"first": (scene.running("first", 4), 20), "second": (scene.running("second", 4), 40)}
    before["third"] = scene.pending("third", 8, unused(8), age=700), 15
    for name, (workload, limit) in before.items():
        if name != unlimited:
            limited(workload, limit)
    assert minutes_until(when(scene.objects, job(8))[0]["by"]) == minutes
    scene.pending("train", 8, unused(8))
    said = json.loads(served(scene.objects).run("why", "job/train", "-n", "research", "-o", "json")[1])
    assert minutes_until(said.get("by")) == minutes


def test_time_that_was_used_before_an_eviction_counts():
    scene = Scene(gpus=4)
    limited(first := scene.running("first", 4), 40)
    first["status"]["accumulatedPastExecutionTimeSeconds"] = 300
    assert minutes_until(when(scene.objects, job(4))[0]["by"]) == 40 - 10 - 5
