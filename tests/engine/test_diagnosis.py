"""Life cycles that need an operator. The messages are those of Kubernetes, Kueue, Volcano and KAI."""

from dataclasses import replace

import pytest

from tests.support import builders as b
from tests.support import more_kinds, planting, queues
from tests.support.evidence import (
    CRASHED,
    CREATING,
    NO_IMAGE,
    NODE,
    RUNNING,
    SUCCEEDED,
    diagnosed,
    event,
    evidence_of,
    in_state,
    pod,
    stored,
    unschedulable,
)
from webhook.cluster.evidence import LiveEvidence
from webhook.settings import DEFAULTS
from webhook.why.pods import read_pod

SMALL = b.sized(cpu=1)
JOB = stored(b.job(SMALL, completions=100))
ONE_GPU_NODE = "0/1 nodes are available: 1 Insufficient nvidia.com/gpu."


@pytest.mark.parametrize(
    ("launcher", "expected"),
    [
        (NO_IMAGE, ["blocked", "image-pull"]),
        (CRASHED, ["unknown", "crash"]),
        (RUNNING, ["running"]),
        (None, ["unknown", "no-pods"]),
    ],
)
def test_a_pod_that_comes_after_the_gang_counts_too(launcher, expected):
    roles = {"Launcher": (1, SMALL), "Worker": (2, SMALL)}
    job = stored(b.kubeflow("MPIJob", roles, launcherCreationPolicy="WaitForWorkersReady"))
    child = stored(b.job(SMALL), owner=job)
    pods = [
        pod("a", job, RUNNING),
        pod("b", job, RUNNING),
        *([pod("l", child, launcher)] if launcher else []),
    ]
    assert diagnosed(job, child, *pods) == expected


def sixteen_pods(scheduler, *command, **more):
    main = b.container(limits={b.GPU: "1"}, command=list(command), **more)
    return stored(b.job_set(b.replicated("a", b.template(main, schedulerName=scheduler), parallelism=16)))


@pytest.mark.parametrize(
    ("job_set", "placed", "is_blocked"),
    [
        (sixteen_pods("volcano", "torchrun", "--nnodes=16", "train.py"), 8, True),
        (sixteen_pods("volcano", "python", "trial.py"), 8, False),
        (sixteen_pods("volcano", "torchrun", "--nnodes=2", "train.py"), 8, False),
        (sixteen_pods("volcano", env=[{"name": "WORLD_SIZE", "value": "16"}]), 8, True),
        (sixteen_pods("kai-scheduler"), 0, True),
        (sixteen_pods("kai-scheduler"), 8, False),
    ],
)
def test_an_unwired_job_set_that_is_too_large_is_blocked_if_it_shows_a_gang(job_set, placed, is_blocked):
    pods = [pod(f"run-{n}", job_set, RUNNING, gpus=1) for n in range(placed)]
    pods += [pod(f"wait-{n}", job_set, unschedulable(ONE_GPU_NODE), "", 1) for n in range(16 - placed)]
    assert (diagnosed(job_set, *pods)[0] == "blocked") == is_blocked


def test_a_gang_that_lacks_members_is_not_running():
    job = stored(b.kubeflow("PyTorchJob", {"Worker": (4, SMALL)}))
    assert diagnosed(job, pod("a", job, RUNNING)) == ["unknown", "no-pods"]


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ([CRASHED], ["unknown", "crash"]),
        ([CRASHED, SUCCEEDED], ["waiting", "starting"]),
        (
            [CRASHED | {"conditions": [{"type": "DisruptionTarget", "status": "True"}]}],
            ["waiting", "starting"],
        ),
        ([{"phase": "Failed", "reason": "OutOfcpu"}], ["waiting", "starting"]),
        ([{"phase": "Failed", "reason": "OutOfcpu"}] * 2, ["blocked", "kubelet-refused"]),
    ],
)
def test_a_failure_that_the_job_has_got_past_does_not_block_it(earlier, expected):
    pods = [pod(f"old-{n}", JOB, status, age=800 - n) for n, status in enumerate(earlier)]
    assert diagnosed(JOB, *pods, pod("new", JOB, CREATING, age=3)) == expected


@pytest.mark.parametrize(
    ("reason", "message", "age", "verdict"),
    [
        ("FailedMount", "failed to sync configmap cache: timed out waiting for the condition", 3, "waiting"),
        ("FailedMount", 'secret "token" not found', 3, "blocked"),
        ("FailedCreatePodSandBox", "failed to assign an IP address", 3, "waiting"),
        ("FailedCreatePodSandBox", "failed to assign an IP address", 300, "blocked"),
    ],
)
def test_what_the_kubelet_gets_past_by_trying_again(reason, message, age, verdict):
    starting = pod("a", JOB, CREATING, age=age)
    assert diagnosed(JOB, starting, event(starting, reason, message))[0] == verdict


def test_a_throttled_pull_is_only_waiting():
    throttled = in_state("Pending", waiting={"reason": "ErrImagePull", "message": "pull QPS exceeded"})
    assert diagnosed(JOB, pod("a", JOB, throttled)) == ["waiting", "image-pull"]


@pytest.mark.parametrize(
    ("status", "age", "reason", "verdict"),
    [
        (unschedulable("pod has unbound immediate PersistentVolumeClaims."), 2, "Provisioning", "waiting"),
        (
            unschedulable("pod has unbound immediate PersistentVolumeClaims."),
            2,
            "ProvisioningFailed",
            "blocked",
        ),
        ({"phase": "Pending"}, 90, "ExternalProvisioning", "unknown"),
    ],
)
def test_a_volume_that_is_being_made(status, age, reason, verdict):
    claim = stored(b.manifest("v1", "PersistentVolumeClaim", {}, "data"))
    waiting = pod(
        "a",
        JOB,
        status,
        node="",
        age=age,
        volumes=[{"name": "d", "persistentVolumeClaim": {"claimName": "data"}}],
    )
    assert diagnosed(JOB, waiting, event(claim, reason, "")) == [verdict, "volume-pending"]


def test_kai_waiting_for_gpus_beside_a_tainted_node():
    said = unschedulable("2 node(s) didn't have enough resources: GPUs. 1 node(s) had untolerated taint")
    pods = [pod("other", None, RUNNING, gpus=8), pod("a", JOB, said, node="", gpus=1)]
    assert diagnosed(JOB, *pods) == ["waiting", "cluster-full"]
    assert diagnosed(JOB, *pods, nodes=())[0] == "unknown"


@pytest.mark.parametrize(
    ("version", "holder", "verdict"),
    [
        ((1, 33), "Never", "unknown"),
        ((1, 34), "Never", "waiting"),
        ((1, 34), "Always", "unknown"),
        ((1, 34), None, "unknown"),
    ],
)
def test_without_nodes_a_wait_needs_a_newer_schedulers_word_and_a_pod_that_will_end(version, holder, verdict):
    said = unschedulable(f"{ONE_GPU_NODE} preemption: 0/1 nodes are available: 1 No preemption victims found")
    seen = [pod("other", None, RUNNING, gpus=8, restartPolicy=holder)] if holder else []
    assert (
        diagnosed(JOB, pod("a", JOB, said, node="", gpus=1), *seen, nodes=(), version=version)[0] == verdict
    )


@pytest.mark.parametrize(
    ("obj", "expected"),
    [(b.job(SMALL, parallelism=2), ["running"]), (b.deployment(SMALL), ["blocked", "no-node-fits"])],
)
def test_a_workload_whose_own_pod_holds_the_room(obj, expected):
    obj = stored(obj)
    pods = [pod("a", obj, RUNNING, gpus=8), pod("b", obj, unschedulable(ONE_GPU_NODE), node="", gpus=8)]
    assert diagnosed(obj, *pods) == expected


def test_a_pod_that_gets_its_node_between_two_lists_is_not_in_its_own_way(monkeypatch):
    app = stored(b.deployment(SMALL))
    placed = read_pod(pod("a", app, CREATING, gpus=8, age=1))
    monkeypatch.setattr(LiveEvidence, "pods_on", lambda *_: [placed])
    new = pod("a", app, {"phase": "Pending"}, node="", gpus=8, age=1)
    assert diagnosed(app, new) == ["waiting", "starting"]


def test_a_service_whose_pods_cannot_share_the_one_node():
    app, said = stored(b.deployment(SMALL)), unschedulable("1 node(s) didn't match pod anti-affinity rules.")
    assert diagnosed(app, pod("a", app, RUNNING), pod("b", app, said, node="")) == ["blocked", "no-node-fits"]
    assert diagnosed(app, pod("a", None, RUNNING), pod("b", app, said, node="")) == [
        "waiting",
        "cluster-full",
    ]


def test_a_full_topology_is_waiting_whatever_kueue_says_of_other_flavors():
    job = stored(b.job(SMALL, suspend=True))
    said = "topology \"a\" doesn't allow to fit any of 1 pod(s), flavor cpu doesn't match node affinity"
    workload = stored(queues.kueue("Workload", "w", queueName="q"), planting.pending(said), job)
    assert diagnosed(job, workload) == ["waiting", "queue-full"]


def test_volcano_gives_its_reason_in_an_event_while_there_are_no_pods():
    job = stored(b.kubeflow("PyTorchJob", {"Worker": (2, SMALL)}))
    group = stored(b.manifest("scheduling.volcano.sh/v1beta1", "PodGroup", {}), {"phase": "Pending"}, job)
    said = event(group, "Unschedulable", "queue resource quota insufficient", "Normal")
    assert diagnosed(job, group, said) == ["unknown", "queue-full"]
    assert diagnosed(job, group) == ["unknown", "queue-pending"]


def test_a_ray_job_on_anothers_cluster_goes_by_its_status():
    spec = {"submissionMode": "HTTPMode", "clusterSelector": {"ray.io/cluster": "shared"}}
    job = b.manifest("ray.io/v1", "RayJob", spec)
    assert diagnosed(stored(job, {"jobStatus": "RUNNING"})) == ["running"]
    assert diagnosed(stored(job)) == ["unknown", "no-pods"]


def test_a_template_that_can_make_no_job():
    cron = stored(b.cron_job(SMALL))
    assert diagnosed(cron) == ["waiting", "no-run"]
    assert diagnosed(cron, event(cron, "FailedCreate", 'webhook "x" denied the request')) == [
        "blocked",
        "pod-refused",
    ]
    assert diagnosed(cron | {"spec": cron["spec"] | {"suspend": True}}) == ["blocked", "suspended"]


def test_owners_that_form_a_loop_are_followed_once():
    first = stored(b.job(SMALL), name="first")
    second = stored(b.job(SMALL), owner=first, name="second")
    assert diagnosed(stored(first, owner=second), second, pod("a", second, RUNNING)) == ["running"]


def test_a_pod_that_kueue_holds_with_no_workload():
    held = pod(
        "a", None, {"phase": "Pending"}, node="", schedulingGates=[{"name": "kueue.x-k8s.io/admission"}]
    )
    member = b.with_metadata(held, annotations={"kueue.x-k8s.io/pod-group-total-count": "4"})
    assert diagnosed(held) == diagnosed(member) == ["blocked", "queue-silent"]


@pytest.mark.parametrize("is_allowed", [True, False])
def test_a_components_skip_counts_as_it_does_at_admission(is_allowed):
    wrapper = stored(more_kinds.app_wrapper(b.annotated(b.job(b.sized(memory="512m")), skip="tiny-memory")))
    found = diagnosed(wrapper, settings=replace(DEFAULTS, allow_skipping_checks=is_allowed))
    assert ("tiny-memory" in found) is not is_allowed


@pytest.mark.parametrize("count", [8, 9], ids=["node by node", "in one list"])
def test_only_pods_that_have_not_ended_hold_a_node(count):
    nodes = [b.with_metadata(NODE, name=f"n{n}") for n in range(count)]
    job = stored(b.job(b.sized(cpu=1, gpu=8)))
    waiting = pod(
        "b", job, unschedulable(f"0/{count} nodes are available: {count} Insufficient {b.GPU}."), "", 8
    )
    others = [pod(f"p{n}", None, RUNNING, node=f"n{n}", gpus=8) for n in range(count)]
    others += [pod(f"ended{n}", None, SUCCEEDED, node=f"n{n}", gpus=8) for n in range(count)]
    assert diagnosed(job, waiting, *others, nodes=nodes) == ["waiting", "cluster-full"]
    held = evidence_of([job, waiting, *others], nodes).pods_on([f"n{n}" for n in range(count)])
    assert [each.name for each in held] == [f"p{n}" for n in range(count)]
