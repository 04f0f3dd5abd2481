"""The near misses and siblings of the recordings in which a job waits for room."""

import pytest

from tests.support import builders as b
from tests.support.evidence import NO_IMAGE, RUNNING, ago, diagnosed, event, pod, stored, unschedulable
from tests.support.recordings import Recorded

FULL = unschedulable("0/1 nodes are available: 1 Insufficient nvidia.com/gpu.")
TRAIN = stored(b.job(b.sized(gpu=8), "train"))
WAITING = pod("train-0", TRAIN, FULL, node="", gpus=8)
SMALL = b.sized(cpu=1)


def behind(holder, status=RUNNING, **spec):
    return diagnosed(TRAIN, WAITING, *filter(None, [holder]), pod("holder", holder, status, gpus=8, **spec))


def ray_job(**spec):
    cluster = b.ray_cluster(SMALL)["spec"]
    return stored(
        b.manifest("ray.io/v1", "RayJob", {"rayClusterSpec": cluster, "submissionMode": "HTTPMode", **spec})
    )


@pytest.mark.parametrize(
    ("holder", "spec", "verdict"),
    [
        (stored(b.job(SMALL)), {}, "waiting"),
        (stored(b.deployment(SMALL, "StatefulSet")), {"restartPolicy": "Always"}, "blocked"),
        (stored(b.ray_cluster(SMALL)), {"restartPolicy": "Never"}, "blocked"),
        (ray_job(), {"restartPolicy": "Always"}, "blocked"),
        (ray_job(shutdownAfterJobFinishes=True), {"restartPolicy": "Always"}, "waiting"),
        (stored(b.manifest("example.com/v1", "Server", {})), {"restartPolicy": "Always"}, "unknown"),
        (stored(b.manifest("example.com/v1", "Run", {})), {"restartPolicy": "Never"}, "waiting"),
        (None, {"restartPolicy": "Never"}, "waiting"),
        (None, {"restartPolicy": "Always"}, "blocked"),
        (None, {"restartPolicy": "Always", "activeDeadlineSeconds": 3600}, "waiting"),
        (None, {"containers": [b.container(limits={b.GPU: "8"}, command=["sleep", "infinity"])]}, "blocked"),
    ],
)
def test_room_comes_free_only_from_work_that_ends(holder, spec, verdict):
    assert behind(holder, **spec)[0] == verdict


def test_a_holder_that_cannot_start_does_not_end_unless_it_has_a_deadline():
    assert behind(stored(b.job(SMALL)), NO_IMAGE) == ["blocked", "room-held"]
    assert behind(stored(b.job(SMALL, activeDeadlineSeconds=3600)), NO_IMAGE) == ["waiting", "cluster-full"]


def test_a_pod_that_is_long_past_its_grace_does_not_leave():
    recorded = Recorded("old-pod-holds-room")
    recorded.one("Pod", "last-run")["metadata"]["deletionTimestamp"] = ago(3600)
    verdict, _, words = recorded.why()
    assert (verdict, "last-run is stuck terminating" in words) == ("blocked", True)


def test_a_deadline_breaks_a_deadlock():
    recorded = Recorded("indexed-jobs-deadlock")
    recorded.one("Job", "finetune")["spec"]["activeDeadlineSeconds"] = 3600
    assert (recorded.why()[0], recorded.why("job/finetune")[0]) == ("waiting", "blocked")


def test_shards_do_not_deadlock():
    recorded = Recorded("indexed-jobs-deadlock")
    recorded.one("Job", "finetune")["spec"]["template"]["spec"]["containers"][0] |= {
        "command": ["score"],
        "args": [],
    }
    assert recorded.why()[0] == "waiting"


def test_a_rival_that_would_keep_the_room_leaves_it_open():
    holder, rival = stored(b.job(SMALL)), stored(b.deployment(SMALL, "StatefulSet", "chatbot"))
    others = [holder, rival, pod("holder", holder, RUNNING, gpus=8)]
    assert diagnosed(TRAIN, WAITING, *others, pod("rival", rival, FULL, node="", gpus=1))[0] == "unknown"
    assert diagnosed(TRAIN, WAITING, *others, pod("rival", rival, FULL, "", 1, priority=-1))[0] == "waiting"
    assert diagnosed(TRAIN, WAITING, *others, pod("rival", rival, FULL, node="", gpus=9))[0] == "waiting"


@pytest.mark.parametrize(("kind", "verdict"), [("DaemonSet", "blocked"), ("Job", "waiting")])
def test_a_host_port_is_room_too(kind, verdict):
    ported = {"containers": [b.container(ports=[{"containerPort": 80, "hostPort": 80}])]}
    holder = stored(b.job(SMALL) if kind == "Job" else b.deployment(SMALL, kind))
    said = unschedulable("1 node(s) didn't have free ports for the requested pod ports.")
    pods = [pod("a", TRAIN, said, node="", **ported), pod("b", holder, RUNNING, **ported)]
    assert diagnosed(TRAIN, holder, *pods)[0] == verdict


@pytest.mark.parametrize(
    ("holder", "verdict"),
    [
        (b.job(SMALL, "other"), "waiting"),
        (b.deployment(SMALL, "StatefulSet"), "blocked"),
        (b.kubeflow("PyTorchJob", {"Worker": (2, SMALL)}), "blocked"),
    ],
    ids=["a job", "a service", "a gang that the quota cannot complete"],
)
def test_quota_comes_free_only_from_work_that_ends(holder, verdict):
    holder, gpus = stored(holder), f"requests.{b.GPU}"
    said = f"exceeded quota: gpus, requested: {gpus}=8, used: {gpus}=8, limited: {gpus}=12"
    others = [holder, pod("holder", holder, RUNNING, gpus=8), event(TRAIN, "FailedCreate", said)]
    assert diagnosed(TRAIN, *others) == [verdict, "quota-full"]


@pytest.mark.parametrize(
    ("labels", "allocatable", "is_lost"),
    [
        ({"cloud.google.com/gke-accelerator": "nvidia-l4"}, {}, True),
        ({}, {b.GPU: "0"}, True),
        ({"nvidia.com/gpu.present": "true"}, {b.GPU: "0", "nvidia.com/mig-1g.10gb": "7"}, False),
        ({}, {}, False),
    ],
)
def test_a_node_has_lost_its_plugin_if_it_has_gpus_and_offers_none_by_any_name(labels, allocatable, is_lost):
    recorded = Recorded("device-plugin-gone")
    for node in recorded.all("Node"):
        node["metadata"]["labels"] = labels
        node["status"]["allocatable"] = {"cpu": "48", "memory": "384Gi", "pods": "110"} | allocatable
    verdict, _, words = recorded.why()
    assert (verdict, "device plugin" in words) == ("blocked", is_lost)


def test_a_gang_that_lacks_one_nodes_devices_is_told_of_that_node():
    recorded = Recorded("gang-behind-deployment")
    [served] = recorded.all("Pod", "chatbot")
    recorded.remove(served)
    node = recorded.one("Node", served["spec"]["nodeName"])
    node["status"]["allocatable"][b.GPU] = "0"
    verdict, rules, words = recorded.why()
    assert (verdict, "device-plugin" in rules, node["metadata"]["name"] in words) == ("blocked", True, True)


def test_a_held_job_may_get_nodes_from_an_autoscaler():
    recorded = Recorded("kueue-behind-admitted")
    recorded.one("Job", "train")["spec"]["template"]["spec"]["nodeSelector"] = {"pool": "h200"}
    verdict, rules, _ = recorded.why()
    assert (verdict, rules[-1]) == ("blocked", "no-node-fits")
    status = {"name": "cluster-autoscaler-status", "namespace": "kube-system"}
    recorded.objects.append({"apiVersion": "v1", "kind": "ConfigMap", "metadata": status})
    assert recorded.why()[0] == "unknown"
