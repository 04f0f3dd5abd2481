"""`DeviceLost`. Each case is a file, and what the API server kept of it while muster was down."""

import json

import pytest

from tests.support import builders as b
from tests.support.evidence import RUNNING, pod, stored
from webhook import engine
from webhook.annotations import LAST_APPLIED
from webhook.settings import DEFAULTS
from webhook.view import EMPTY

ONE, CPU = {b.GPU: "1"}, {"cpu": "1"}
ON_THE_POD, WITH_A_GPU = {"limits": ONE}, b.container(limits=ONE)
OTHERS = {"cpu": "1", "ephemeral-storage": "1Gi", "memory": "1Gi"}
CLAIM = {"resourceClaims": [{"name": "card", "resourceClaimTemplateName": "card"}]}
CLAIMED = {"claims": [{"name": "card"}]}


def job(*containers, **spec):
    return b.job(b.template(*containers, **spec))


def applied(file, kept=None):
    return stored(b.with_metadata(kept or file, annotations={LAST_APPLIED: json.dumps(file)}))


def repaired(file):
    return engine.review(engine.Request(applied(file))).object


def without_its_resources(obj):
    return obj | {"spec": job()["spec"]}


LOST = {
    "on the pod": (applied(job(resources=ON_THE_POD), job()), b.GPU),
    "on the pod, and kept there": (stored(b.ray_cluster(b.template(resources=ON_THE_POD))), b.GPU),
    "after three other resources": (applied(job(resources={"limits": OTHERS | ONE}), job()), b.GPU),
    "on a pod of two containers": (
        applied(
            job(b.container("a"), b.container("b"), resources=ON_THE_POD),
            job(b.container("a"), b.container("b")),
        ),
        b.GPU,
    ),
    "directly under resources": (applied(job(b.container(resources=ONE)), job()), b.GPU),
    "beside resources": (applied(job(b.container() | ON_THE_POD), job()), b.GPU),
    "under limit": (applied(job(b.container(resources={"limit": ONE})), job()), b.GPU),
    "of one container, while another has its own": (
        applied(job(WITH_A_GPU, b.container("b", resources=ONE)), job(WITH_A_GPU, b.container("b"))),
        b.GPU,
    ),
    "misspelt too": (applied(job(resources={"limits": {"GPU": 1}}), job()), "GPU"),
    "no GPU": (applied(job(resources={"limits": {"rdma/hca": 1}}), job()), "rdma/hca"),
    "a claim": (applied(job(resources=CLAIMED, **CLAIM), job(**CLAIM)), "card"),
    "repaired, and undone": (without_its_resources(repaired(job(resources=ON_THE_POD))), b.GPU),
}
KEPT = {
    "in its place": applied(job(WITH_A_GPU)),
    "a budget for the pod": applied(job(WITH_A_GPU, b.container("b"), resources={"limits": CPU})),
    "only cpu is dropped, from a container called gpu": applied(
        job(b.container("gpu"), resources={"limits": CPU}), job(b.container("gpu"))
    ),
    "none is asked for": applied(job(resources={"limits": {b.GPU: "0"}}), job()),
    "on the container too": applied(job(WITH_A_GPU, resources={"limits": ONE | CPU}), job(WITH_A_GPU)),
    "on the container too, and kept": stored(b.ray_cluster(b.template(WITH_A_GPU, resources=ON_THE_POD))),
    "mended by hand": applied(job(resources=ON_THE_POD), job(WITH_A_GPU)),
    "repaired": repaired(job(resources=ON_THE_POD)),
    "repaired and renamed": repaired(job(resources={"limits": {"gpu": 1}})),
    "a claim that was repaired": repaired(job(resources=CLAIMED, **CLAIM)),
    "another object's file": applied(b.with_metadata(job(resources=ON_THE_POD), name="other"), job()),
}


@pytest.mark.parametrize("name", LOST)
def test_a_lost_device_is_named(name):
    obj, device = LOST[name]
    assert device in engine.lost_devices(obj, DEFAULTS, EMPTY)


@pytest.mark.parametrize("name", KEPT)
def test_nothing_is_lost(name):
    assert engine.lost_devices(KEPT[name], DEFAULTS, EMPTY) == ""


def test_a_service_that_runs_without_its_device_gets_one_warning(watch):
    app = applied(b.deployment(b.template(resources=ON_THE_POD)), b.deployment(b.template()))
    cluster = watch(app, pod("a", app, RUNNING)).run(30)
    cluster.restart()
    assert [(e["type"], e["reason"]) for e in cluster.run(30).events()] == [("Warning", "DeviceLost")]
    assert cluster.metric("unstarted_workloads") == {}


def test_a_bare_pod_that_runs_without_its_device(watch):
    kept = pod("test", None, RUNNING)
    file = b.pod(b.template(resources=ON_THE_POD))
    assert watch(applied(file, kept) | {"status": RUNNING}).run(1).told() == ["DeviceLost"]


def test_an_apply_that_changes_nothing_but_the_record_of_the_file(watch):
    before = applied(job())
    cluster = watch(before, pod("a", before, RUNNING)).run(1)
    cluster.put(applied(job(resources=ON_THE_POD), job()))
    assert cluster.run(2).told() == ["DeviceLost"]


def test_a_cron_job_is_told_once_a_run_goes_without(watch):
    cron = applied(b.cron_job(b.template(resources=ON_THE_POD)), b.cron_job(b.template()))
    run = stored(job(), owner=cron, name="run")
    cluster = watch(cron).run(1)
    assert cluster.told() == []
    cluster.put(run, pod("a", run, RUNNING))
    assert cluster.run(2).told(cron) == cluster.told(run) == ["DeviceLost"]
