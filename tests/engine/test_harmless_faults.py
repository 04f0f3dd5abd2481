"""Faults that do not stop a job just where they are, and their neighbours that do."""

import copy
import json

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.admitting import admit, outcomes
from tests.support.faults import harm


def test_a_fault_in_an_idle_group_is_denied_once_it_gets_replicas():
    _, idle = harm("ray-idle-group")
    assert q.verdict(idle, []) == ["warn fractional-device"]
    stored = admit(idle).object
    grown = copy.deepcopy(stored)
    grown["spec"]["workerGroupSpecs"][1]["replicas"] = 1
    assert q.verdict(grown, [], old=stored) == ["deny fractional-device"]


SOUND = b.sized(cpu=1)
FAULTY = {
    "fractional-device": b.sized(gpu="0.5"),
    "tiny-memory": b.sized(memory="512m"),
    "invalid-resources": b.template(b.container(requests={"cpu": "2"}, limits={"cpu": "1"})),
}
WITH_A_PART = {
    "Ray": lambda template, pods: b.ray_cluster(SOUND, b.ray_group(template, pods, numOfHosts=1)),
    "suspended": lambda template, pods: b.ray_job(
        SOUND, b.ray_group(template, numOfHosts=1, suspend=not pods)
    ),
    "Kubeflow": lambda template, pods: b.kubeflow("TFJob", {"Chief": (1, SOUND), "Worker": (pods, template)}),
    "JobSet": lambda template, pods: b.job_set(b.replicated("a", SOUND), b.replicated("b", template, pods)),
    "LeaderWorkerSet": lambda template, pods: b.leader_worker_set(1 + pods, template, SOUND),
}


@pytest.mark.parametrize("rule", FAULTY)
@pytest.mark.parametrize("kind", WITH_A_PART)
def test_a_part_with_no_pods_only_warns(kind, rule):
    found = [q.verdict(WITH_A_PART[kind](FAULTY[rule], pods), []) for pods in (0, 1)]
    assert found == [[f"warn {rule}"], [f"deny {rule}"]]


HALF = FAULTY["fractional-device"]


@pytest.mark.parametrize(
    "obj",
    [
        b.leader_worker_set(1, HALF),
        b.job(HALF, parallelism=0),
        b.job_set(b.replicated("a", SOUND), b.replicated("b", HALF, parallelism=0)),
        b.volcano_job(b.task("a", 1, SOUND), b.task("b", 0, HALF)),
        WITH_A_PART["Ray"](b.sized(memory="4GB"), 0),
    ],
    ids=["the leader's too", "built in", "an empty Job", "Volcano", "no quantity"],
)
def test_a_template_that_is_validated_all_the_same_is_denied(obj):
    assert not admit(obj).allowed


def test_an_idle_group_of_the_wrong_number_of_hosts():
    found = [
        q.verdict(b.ray_cluster(SOUND, b.ray_group(b.tpu("2x2x4"), n, numOfHosts=2)), []) for n in (0, 1)
    ]
    assert found == [["warn tpu-topology"], ["deny tpu-topology"]]


MOUNTING = b.template(b.container(volumeMounts=[{"name": "datasets", "mountPath": "/data"}]))


@pytest.mark.parametrize(
    ("obj", "severity"),
    [
        (harm("volume-from-webhook")[1], "warn"),
        (b.pod(MOUNTING), "warn"),
        (b.ray_cluster(MOUNTING), "warn"),
        (b.job(MOUNTING), "deny"),
        (b.job_set(b.replicated("a", MOUNTING)), "deny"),
        (b.volcano_job(b.task("a", 1, MOUNTING)), "deny"),
    ],
)
def test_a_pod_webhook_may_add_a_volume_unless_the_template_is_validated_first(obj, severity):
    assert q.verdict(obj, []) == [f"{severity} invalid-template"]


NOTEBOOK = harm("notebook-digit-first")[1]


@pytest.mark.parametrize(
    ("obj", "minor", "found"),
    [
        (NOTEBOOK, 36, []),
        (NOTEBOOK, 35, ["deny invalid-name"]),
        (b.with_metadata(NOTEBOOK, name="3d.recon"), 36, ["deny invalid-name"]),
        (b.with_metadata(b.volcano_job(b.task("a", 1, SOUND), plugins={"svc": []}), name="3d"), 36, []),
        # These operators check the name themselves.
        (b.with_metadata(b.leader_worker_set(2, SOUND), name="3d"), 36, ["deny invalid-name"]),
        (b.with_metadata(b.kubeflow("TFJob", {"Worker": (2, SOUND)}), name="3d"), 36, ["deny invalid-name"]),
    ],
)
def test_a_services_name_may_start_with_a_digit_from_1_36(obj, minor, found):
    assert outcomes(admit(obj, view={"version": (1, minor)})) == found


def test_a_claim_of_the_whole_group_counts_once():
    (quota, template), job = harm("claim-shared-by-group")
    result = admit(job, cluster=[quota, template], view={"version": (1, 37)})
    devices = json.loads(result.object["metadata"]["annotations"]["muster.dev/devices"])
    assert (result.findings, devices) == ([], {"link.example.com": 1})
    none_allowed = b.quota(dict.fromkeys(quota["spec"]["hard"], 0))
    assert "needs 1 link.example.com" in q.words(job, [none_allowed, template], view={})
    job["spec"]["scheduling"]["resourceClaims"][0]["name"] = "another"
    assert q.verdict(job, [quota, template], view={}) == ["deny gang-over-quota"]
