import pytest

from tests.support import builders as b
from tests.support.admitting import figures
from tests.support.kube import eventually
from tests.support.paths import MUSTER
from webhook import records
from webhook.cluster.discovery import POD_GROUP_APIS
from webhook.sandbox.processes import Process

pytestmark = pytest.mark.usefixtures("podgroup_crds")

COSCHEDULED = b.sized(cpu=2, gpu=1, spec={"schedulerName": "scheduler-plugins-scheduler"})
ON_VOLCANO = b.sized(gpu=1, spec={"schedulerName": "volcano"})


def gang(parallelism, name="test"):
    return b.annotated(b.job(COSCHEDULED, name, parallelism=parallelism), gang="true")


@pytest.fixture
def start(ns, tmp_path):
    started = []

    def reconciler():
        log = tmp_path / f"podgroups-{len(started)}.log"
        started.append(Process([MUSTER, "podgroups"], log, {"KUBECONFIG": str(ns.plane.kubeconfig)}))
        return started[-1]

    yield reconciler
    for process in started:
        process.kill()


def group_of(owner, scheduler="coscheduling", **spec):
    return b.manifest(POD_GROUP_APIS[scheduler], "PodGroup", spec, records.read_wired(owner).gang)


def wait_for_group(ns, owner, scheduler="coscheduling", members=None):
    """The owner's group, once it waits for `members`, or for those in the owner's annotations."""

    def matching():
        group = ns.get(group_of(owner, scheduler))
        return group and group["spec"]["minMember"] == (members or figures(owner)[0]) and group

    return eventually(matching)


def test_a_group_follows_its_job_from_creation_to_deletion(ns, start):
    start()
    ns.apply(gang(2, "dry"), "--dry-run=server")
    job = ns.apply(gang(2))
    assert wait_for_group(ns, job)["spec"] == {"minMember": 2}
    assert len(ns.items(POD_GROUP_APIS["coscheduling"], "podgroups")) == 1
    assert wait_for_group(ns, ns.apply(gang(5)))["spec"]["minMember"] == 5
    ns.api.request("DELETE", ns.path(group_of(job)))
    wait_for_group(ns, ns.get(job))
    ns.kubectl("delete", "job/test")
    eventually(lambda: ns.get(group_of(job)) is None)


def test_a_job_set_gets_a_group_on_either_scheduler(ns, start):
    start()
    queued = {"annotations": {"scheduling.volcano.sh/queue-name": "research"}}
    on_volcano = b.gang_of_jobs(
        b.replicated("a", b.sized(cpu=1, metadata=queued, spec={"schedulerName": "volcano"}), 2, 3)
    )
    group = wait_for_group(ns, ns.apply(on_volcano), "volcano")
    assert group["spec"] == {"minMember": 6, "queue": "research"}
    other = ns.apply(b.with_metadata(b.gang_of_jobs(b.replicated("a", COSCHEDULED, 2)), name="other"))
    assert wait_for_group(ns, other)["metadata"]["ownerReferences"][0]["uid"] == other["metadata"]["uid"]


def test_reconcilers_that_were_down_catch_up_and_two_do_no_harm(ns, start):
    first = start()
    wait_for_group(ns, ns.apply(gang(1)))
    assert first.terminate() == 0
    jobs = [ns.apply(gang(3)), *(ns.create(gang(1, f"job-{number}")) for number in range(10))]
    pair = start(), start()
    groups = [wait_for_group(ns, job) for job in jobs]
    assert [group["metadata"]["generation"] for group in groups] == [2] + [1] * 10
    assert all(
        process.is_running() and f'"warning","message":"PodGroup {ns.name}/' not in process.log.read_text()
        for process in pair
    )


def test_a_group_that_someone_else_made_is_never_changed(ns, start):
    theirs = ns.create(group_of(ns.apply(gang(3)), minMember=9))
    reconciler = start()
    eventually(lambda: f"{theirs['metadata']['name']}: someone else made it" in reconciler.log.read_text())
    assert ns.get(theirs) == theirs


def end_pod(ns, pod, phase):
    ns.api.merge(
        f"/api/v1/namespaces/{ns.name}/pods/{pod['metadata']['name']}/status", {"status": {"phase": phase}}
    )


@pytest.mark.parametrize("scheduler", POD_GROUP_APIS)
def test_a_group_never_waits_for_more_pods_than_the_job_controller_keeps_alive(ns, start, scheduler):
    def alive(count):
        pods = [pod for pod in ns.items("v1", "pods") if pod["status"]["phase"] == "Pending"]
        return len(pods) == count and pods

    start()
    template = COSCHEDULED if scheduler == "coscheduling" else ON_VOLCANO
    job = ns.apply(b.annotated(b.job(template, parallelism=4, completions=6), gang="true"))
    assert "minResources" not in wait_for_group(ns, job, scheduler, members=4)["spec"]
    for pod in eventually(lambda: alive(4)):
        end_pod(ns, pod, "Succeeded")
    eventually(lambda: ns.get(job)["status"].get("succeeded") == 4 and alive(2))
    wait_for_group(ns, job, scheduler, members=1)


def test_a_job_sets_group_lets_go_when_a_pod_finishes_and_holds_again_after_a_restart(ns, start):
    start()
    job_set = ns.apply(b.gang_of_jobs(b.replicated("a", COSCHEDULED, 2)))
    wait_for_group(ns, job_set, members=2)
    child = b.manifest(
        "batch/v1", "Job", job_set["spec"]["replicatedJobs"][0]["template"]["spec"], "test-a-0"
    )
    ns.create(b.owned_by(child, job_set["apiVersion"], "JobSet", job_set["metadata"]["uid"], name="test"))
    end_pod(ns, ns.pods(1)[0], "Succeeded")
    wait_for_group(ns, job_set, members=1)
    ns.kubectl("delete", "job/test-a-0")
    wait_for_group(ns, job_set, members=2)


def test_a_suspended_job_reserves_nothing_and_carries_its_topology(ns, start):
    start()
    stated = {"volcano.sh/network-topology-highest-tier": "1", "volcano.sh/preemptable": "true"}
    template = ON_VOLCANO | {"metadata": {"annotations": stated}}
    job = ns.apply(b.annotated(b.job(template, parallelism=2, suspend=True), gang="true"))
    assert "scheduling.volcano.sh/group-min-member" not in job["metadata"]["annotations"]
    group = wait_for_group(ns, job, "volcano")
    assert {"queue": "default"} | group["spec"] == {
        "minMember": 2,
        "queue": "default",
        "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
    }
    assert group["metadata"]["annotations"] == {"volcano.sh/preemptable": "true"}


def test_a_group_of_format_1_loses_its_reservation(ns, start):
    job_set = ns.apply(b.gang_of_jobs(b.replicated("a", ON_VOLCANO, 2), suspend=True))
    old = group_of(job_set, "volcano", minMember=2, minResources={b.GPU: "2"}, queue="research")
    old = b.owned_by(old, job_set["apiVersion"], "JobSet", job_set["metadata"]["uid"], name="test")
    ns.create(b.with_metadata(old, labels={"app.kubernetes.io/managed-by": "muster"}))
    start()
    eventually(lambda: ns.get(old)["spec"] == {"minMember": 2, "queue": "research"})


def test_no_record_stops_or_steers_the_reconciler(ns, start):
    def forged(name, gang_name, pod_group):
        template = ON_VOLCANO | {"metadata": {"annotations": {"scheduling.k8s.io/group-name": gang_name}}}
        record = f'{{"scheduler": "volcano", "gang": "{gang_name}", "podGroup": {pod_group}}}'
        return b.annotated(b.job(template, name, suspend=True), wired=record, min_member="1")

    honest = ns.apply(gang(2))
    ns.set_mode("off")
    ns.create(forged("deep", "deep-0123456789", f'{{"queue": {"[" * 900 + "]" * 900}}}'))
    ns.create(
        forged("vip", "vip-0123456789", '{"queue": "vip", "priorityClassName": "system-node-critical"}')
    )
    ns.create(forged("named", "podgroup-of-another", "{}"))
    reconciler = start()
    wait_for_group(ns, honest)
    groups = eventually(lambda: len(found := ns.items(POD_GROUP_APIS["volcano"], "podgroups")) > 1 and found)
    assert {group["metadata"]["name"]: {"queue": "default"} | group["spec"] for group in groups} == {
        f"{name}-0123456789": {"queue": "default", "minMember": 1} for name in ("deep", "vip")
    }
    assert reconciler.is_running()
