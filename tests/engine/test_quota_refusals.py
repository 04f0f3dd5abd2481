"""Whether a ResourceQuota that has refused a pod will take it."""

import pytest

from tests.support import builders as b
from tests.support.evidence import RUNNING, event, pod, stored
from tests.support.kueue_scenes import recorded, served

GPUS, CPU = f"requests.{b.GPU}", "requests.cpu"


def refused(job, others, said, hard, used):
    """`said` has what was requested, used and limited when the API server refused it."""
    figures = [",".join(f"{key}={each[at]}" for key, each in said.items()) for at in range(3)]
    words = "exceeded quota: quota, requested: {}, used: {}, limited: {}".format(*figures)
    quota = stored(b.quota(hard), {"hard": hard, "used": used})
    nodes = [obj for obj in recorded("behind-running-job") if obj["kind"] == "Node"]
    for node in nodes:
        node["status"]["allocatable"] |= {b.GPU: "32"}
    cluster = served([*nodes, job, *others, quota, event(job, "FailedCreate", words)])
    verdict, rules, told = cluster.why(f"{job['kind']}/{job['metadata']['name']}", "team")
    assert rules == ["quota-full"]
    return verdict, told


def gang(master, workers):
    roles = {
        "Master": (1, b.sized(cpu=1, gpu=master)),
        "Worker": (len(workers), b.sized(cpu=1, gpu=workers[0])),
    }
    return stored(b.kubeflow("PyTorchJob", roles))


def test_the_quota_has_come_free_since():
    job = gang(4, [4])
    own = pod("master", job, RUNNING, gpus=4)
    verdict, told = refused(job, [own], {GPUS: (4, 8, 8)}, {GPUS: "8"}, {GPUS: "4"})
    assert (verdict, "has room" in told) == ("waiting", True)


def test_the_quota_has_been_raised_since():
    job = stored(b.job(b.sized(gpu=8)))
    assert refused(job, [], {GPUS: (8, 0, 4)}, {GPUS: "8"}, {GPUS: "0"})[0] == "waiting"


@pytest.mark.parametrize(
    ("master", "worker", "holder", "verdict"),
    [(4, 1, b.job, "waiting"), (1, 2, lambda spec, name: b.deployment(spec, "StatefulSet", name), "blocked")],
)
def test_a_gangs_pods_are_not_all_like_the_one_that_was_refused(master, worker, holder, verdict):
    other, last = stored(holder(b.sized(gpu=4), "other")), stored(b.job(b.sized(gpu=4), "last"))
    others = [other, last, *(pod(each["metadata"]["name"], each, RUNNING, gpus=4) for each in (other, last))]
    job = gang(master, [worker] * 3)
    assert refused(job, others, {GPUS: (master, 8, 8)}, {GPUS: "8"}, {GPUS: "8"})[0] == verdict


def test_each_figure_that_is_exceeded_must_come_free():
    job, other = stored(b.job(b.sized(cpu=2, gpu=4))), stored(b.job(b.sized(gpu=4), "other"))
    service = stored(b.deployment(b.sized(cpu=1), "StatefulSet", "chatbot"))
    others = [other, pod("other", other, RUNNING, gpus=4), service, pod("chatbot", service, RUNNING)]
    full = {GPUS: "4", CPU: "2"}
    verdict, told = refused(job, others, {GPUS: (4, 4, 4), CPU: (2, 2, 2)}, full, full)
    assert (verdict, "chatbot" in told) == ("blocked", True)
