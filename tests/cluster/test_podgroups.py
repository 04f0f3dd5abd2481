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


def wait_for_group(ns, owner, scheduler="coscheduling"):
    """The owner's group, once it holds the figures in the owner's annotations."""

    def matching():
        group = ns.get(group_of(owner, scheduler))
        return (
            group and (group["spec"]["minMember"], group["spec"]["minResources"]) == figures(owner) and group
        )

    return eventually(matching)


def test_a_group_follows_its_job_from_creation_to_deletion(ns, start):
    start()
    ns.apply(gang(2, "dry"), "--dry-run=server")
    job = ns.apply(gang(2))
    assert wait_for_group(ns, job)["spec"] == {"minMember": 2, "minResources": {"cpu": "4", b.GPU: "2"}}
    assert len(ns.items(POD_GROUP_APIS["coscheduling"], "podgroups")) == 1
    assert wait_for_group(ns, ns.apply(gang(5)))["spec"]["minMember"] == 5
    ns.api.request("DELETE", ns.path(group_of(job)))
    wait_for_group(ns, ns.get(job))
    ns.kubectl("delete", "job/test")
    eventually(lambda: ns.get(group_of(job)) is None)


def test_a_job_set_gets_a_group_on_either_scheduler(ns, start):
    start()
    queued = {"annotations": {"scheduling.volcano.sh/queue-name": "research"}}
    on_volcano = b.job_set(
        b.replicated("a", b.sized(cpu=1, metadata=queued, spec={"schedulerName": "volcano"}), 2, 3)
    )
    group = wait_for_group(ns, ns.apply(on_volcano), "volcano")
    assert group["spec"] == {"minMember": 6, "minResources": {"cpu": "6"}, "queue": "research"}
    other = ns.apply(b.with_metadata(b.job_set(b.replicated("a", COSCHEDULED, 2)), name="other"))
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
