"""States that pass by themselves, and loops that leave no failed pod. The events are the operators' own."""

import pytest

from tests.support import builders as b
from tests.support.evidence import (
    CREATING,
    NO_IMAGE,
    RUNNING,
    SUCCEEDED,
    ago,
    diagnosed,
    event,
    in_state,
    pod,
    stored,
    unschedulable,
)

SMALL = b.sized(cpu=1)
FULL = unschedulable("0/1 nodes are available: 1 Insufficient nvidia.com/gpu.")
TORCH = b.kubeflow("PyTorchJob", {"Master": (1, SMALL), "Worker": (1, SMALL)})
NEXT = stored(b.job(b.sized(gpu=8), "next"))
LOOPING = in_state("Running", waiting={"reason": "CrashLoopBackOff"})


def failed(age, seconds=10, code=1):
    return in_state(
        "Failed", terminated={"exitCode": code, "startedAt": ago(age), "finishedAt": ago(age - seconds)}
    )


def up_for(seconds):
    return in_state("Running", running={"startedAt": ago(seconds)})


@pytest.mark.parametrize(("new", "verdict"), [(CREATING, "waiting"), (None, "blocked")])
def test_a_rollout_on_full_nodes_goes_on_while_a_new_pod_has_a_node(new, verdict):
    app = stored(b.manifest("apps/v1", "Deployment", b.deployment(SMALL)["spec"] | {"replicas": 2}))
    older, newer = (stored(b.manifest("apps/v1", "ReplicaSet", {}, name), owner=app) for name in "ab")
    second = pod("b", newer, new, gpus=4) if new else pod("b", older, RUNNING, gpus=4)
    pods = [pod("a", older, RUNNING, gpus=4), second, pod("c", newer, FULL, node="", gpus=4)]
    assert diagnosed(app, older, newer, *pods)[0] == verdict


def test_a_worker_may_time_out_on_a_master_that_waits_for_room():
    job, other = stored(TORCH), stored(b.job(SMALL, "other"))
    gave_up = {"name": "init-pytorch", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    gave_up["lastState"] = {"terminated": {"exitCode": 1, "reason": "Error"}}
    worker = pod("worker", job, {"phase": "Pending", "initContainerStatuses": [gave_up]}, gpus=4)
    pods = [worker, pod("master", job, FULL, node="", gpus=4), pod("other", other, RUNNING, gpus=4)]
    assert diagnosed(job, other, *pods) == ["waiting", "cluster-full"]


@pytest.mark.parametrize(("policy", "verdict"), [({}, "blocked"), ({"backoffLimit": 3}, "waiting")])
def test_a_holder_that_crashes_ends_only_if_its_failures_are_counted(policy, verdict):
    holder = stored(TORCH | {"spec": TORCH["spec"] | {"runPolicy": policy}})
    pods = [pod(name, holder, LOOPING, gpus=4, restartPolicy="OnFailure") for name in "ab"]
    assert diagnosed(NEXT, pod("next", NEXT, FULL, node="", gpus=8), holder, *pods)[0] == verdict


@pytest.mark.parametrize(("age", "verdict"), [(30, "waiting"), (86400, "blocked")])
def test_a_holder_that_has_finished_may_leave_its_pods(age, verdict):
    holder = stored(
        TORCH, {"conditions": [{"type": "Failed", "status": "True", "lastTransitionTime": ago(age)}]}
    )
    pods = [pod("next", NEXT, FULL, node="", gpus=8), pod("worker", holder, RUNNING, gpus=4)]
    assert diagnosed(NEXT, holder, *pods)[0] == verdict


@pytest.mark.parametrize(
    ("reason", "message", "up", "expected"),
    [
        ("RestartJobSetFailurePolicyAction", "", 15, ["blocked", "restarted"]),
        ("RestartJobSetFailurePolicyAction", "", 700, ["running"]),
        ("RecreateGroupOnPodRestart", "", 15, ["blocked", "restarted"]),
        ("ExitedWithCode", "Pod: team.a exited with code 137", 15, ["unknown", "restarted"]),
        ("ExitedWithCode", "Pod: team.a exited with code 0", 15, ["running"]),
    ],
)
def test_an_operator_that_keeps_replacing_its_pods(reason, message, up, expected):
    job = stored(TORCH, age=200_000)
    told = event(job, reason, message) | {"count": 20, "firstTimestamp": ago(up + 1200)}
    pods = [pod(name, job, up_for(up), age=up) for name in "ab"]
    assert diagnosed(job, told, *pods) == expected


@pytest.mark.parametrize(("between", "verdict"), [([SUCCEEDED], "running"), ([], "blocked")])
def test_failures_with_a_success_between_them_are_no_loop(between, verdict):
    job = stored(b.job(SMALL, completions=100))
    pods = [
        pod("a", job, failed(200), age=200),
        pod("c", job, failed(30), age=30),
        pod("d", job, up_for(5), age=5),
    ]
    assert diagnosed(job, *pods, *[pod("b", job, status, age=150) for status in between])[0] == verdict


def test_the_pods_of_a_deleted_node_are_replaced_whoever_owns_them():
    job = stored(TORCH)
    lost = pod("b", job, RUNNING | {"conditions": [{"type": "Ready", "status": "False"}]}, node="spot")
    assert diagnosed(job, pod("a", job, RUNNING), lost) == ["waiting", "node-lost"]


def test_a_job_that_has_yet_to_get_its_pods_is_told_that_they_will_not_fit():
    job = stored(b.kubeflow("PyTorchJob", {"Worker": (1, b.sized(gpu=9))}), age=5)
    assert diagnosed(job) == ["blocked", "starting", "no-node-fits"]


def test_one_pod_in_hundreds_is_found():
    job = stored(b.kubeflow("PyTorchJob", {"Worker": (300, SMALL)}))
    pods = [pod(f"p{n}", job, NO_IMAGE if n == 250 else CREATING) for n in range(300)]
    assert diagnosed(job, *pods)[:2] == ["blocked", "image-pull"]


def test_a_pod_may_idle_only_if_its_work_fails():
    main = b.container(limits={b.GPU: "8"}, command=["sh", "-c", "python train.py || sleep infinity"])
    pods = [pod("next", NEXT, FULL, node="", gpus=8), pod("a", None, RUNNING, containers=[main])]
    assert diagnosed(NEXT, *pods)[0] == "waiting"


def test_a_bare_pod_is_not_ready_once_a_container_has_finished():
    done = {"name": "prepare", "state": {"terminated": {"exitCode": 0}}}
    status = RUNNING | {"conditions": [{"type": "Ready", "status": "False"}]}
    assert diagnosed(
        pod("a", None, status | {"containerStatuses": [*RUNNING["containerStatuses"], done]})
    ) == ["running"]


@pytest.mark.parametrize(("is_serving", "verdict"), [("True", "running"), ("False", "blocked")])
def test_a_ray_services_spare_worker_is_unready_by_design(is_serving, verdict):
    service = stored(
        b.manifest("ray.io/v1", "RayService", {}), {"conditions": [{"type": "Ready", "status": is_serving}]}
    )
    cluster = stored(b.ray_cluster(SMALL, b.ray_group(SMALL)), owner=service)
    unready = up_for(3000)
    unready["containerStatuses"][0]["ready"] = False
    worker = b.with_metadata(pod("worker", cluster, unready), labels={"ray.io/node-type": "worker"})
    assert diagnosed(cluster, service, pod("head", cluster, RUNNING), worker)[0] == verdict
