import gc
import json
import sys

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, figures, outcomes
from tests.support.paths import vectors
from webhook import engine
from webhook.resources import amounts

ONE_CPU, TEN_CPUS = b.sized(cpu=1), b.sized(cpu=10)
GIB = b.sized(cpu=1, memory="1Gi")


@pytest.mark.parametrize("vector", vectors("gangs.json"))
def test_upstream_vector(vector):
    classes = [b.priority_class(*entry) for entry in vector.get("priorityClasses", {}).items()]
    members, resources = figures(admit(vector["object"], cluster=classes).object)
    found = {"minMember": members, "minResources": amounts.read(resources)}
    for key, value in vector["expect"].items():
        assert found[key] == (amounts.read(value) if key == "minResources" else value)


def init(cpu, sidecar=False):
    return b.container(
        f"init-{cpu}", requests={"cpu": cpu}, **({"restartPolicy": "Always"} if sidecar else {})
    )


GANGS = {
    "a Job runs no more pods than it has completions": (
        b.job(ONE_CPU, parallelism=9, completions=3),
        3,
        {"cpu": "3"},
    ),
    "a suspended Job is sized as if it ran": (b.job(ONE_CPU, parallelism=2, suspend=True), 2, {"cpu": "2"}),
    "a CronJob is one run": (b.cron_job(ONE_CPU, parallelism=4), 4, {"cpu": "4"}),
    "the annotation gives a minimum": (
        b.annotated(b.job(ONE_CPU, parallelism=5), min_available="2"),
        2,
        {"cpu": "2"},
    ),
    "Kueue's minimum": (
        b.with_metadata(
            b.job(ONE_CPU, parallelism=5), annotations={"kueue.x-k8s.io/job-min-parallelism": "3"}
        ),
        3,
        {"cpu": "3"},
    ),
    "an init container runs beside the sidecars before it": (
        b.pod(
            b.template(
                b.container(requests={"cpu": 1}), initContainers=[init(2, True), init(6), init(3, True)]
            )
        ),
        1,
        {"cpu": "8"},
    ),
    "a budget replaces the containers' total": (
        b.job(b.template(b.container(), b.container("b"), resources={"limits": {"cpu": "6"}}), parallelism=2),
        2,
        {"cpu": "12"},
    ),
    "chief, then parameter servers, then workers": (
        b.kubeflow(
            "TFJob",
            {
                "Evaluator": (1, b.sized(cpu=7)),
                "Worker": (5, b.sized(cpu=100)),
                "PS": (2, TEN_CPUS),
                "Chief": (1, ONE_CPU),
            },
            {"minAvailable": 4},
        ),
        4,
        {"cpu": "121"},
    ),
    "an elastic minimum": (
        b.kubeflow(
            "PyTorchJob", {"Worker": (6, ONE_CPU)}, elasticPolicy={"minReplicas": 2, "maxReplicas": 8}
        ),
        2,
        {"cpu": "2"},
    ),
    "MPIJob v1 has an init container on its launcher": (
        b.kubeflow("MPIJob", {"Launcher": (1, b.template()), "Worker": (2, GIB)}, version="v1"),
        3,
        {"cpu": "2100m", "memory": "2560Mi", "ephemeral-storage": "5Gi"},
    ),
    "room is kept for a waiting launcher": (
        b.kubeflow(
            "MPIJob",
            {"Launcher": (1, ONE_CPU), "Worker": (2, TEN_CPUS)},
            launcherCreationPolicy="WaitForWorkersReady",
        ),
        2,
        {"cpu": "21"},
    ),
    "the author's minResources stands": (
        b.kubeflow("JAXJob", {"Worker": (2, ONE_CPU)}, {"minResources": {"cpu": "50"}}),
        2,
        {"cpu": "50"},
    ),
    "Ray's replicas are clamped, then multiplied by hosts": (
        b.ray_cluster(
            GIB, b.ray_group(GIB, 9, maxReplicas=2, numOfHosts=3), b.ray_group(GIB, 5, "idle", suspend=True)
        ),
        7,
        {"cpu": "7", "memory": "7Gi"},
    ),
    "an autoscaling cluster counts minReplicas and its own autoscaler": (
        b.ray_cluster(
            GIB,
            b.ray_group(GIB, 9, minReplicas=1),
            enableInTreeAutoscaling=True,
            autoscalerOptions={"resources": {"limits": {"cpu": "3"}}},
        ),
        2,
        {"cpu": "5", "memory": "2Gi"},
    ),
    "a submitter is no member": (
        b.ray_job(GIB, submitterPodTemplate=TEN_CPUS),
        1,
        {"cpu": "11", "memory": "1Gi"},
    ),
    "a sidecar submitter": (
        b.ray_job(GIB, submissionMode="SidecarMode"),
        1,
        {"cpu": "1500m", "memory": "1224Mi"},
    ),
    "a JobSet multiplies replicas by parallelism": (
        b.job_set(b.replicated("a", ONE_CPU, 3, 4)),
        12,
        {"cpu": "12"},
    ),
    "Jobs in order start late": (
        b.job_set(
            b.replicated("a", ONE_CPU),
            b.replicated("b", TEN_CPUS, 2),
            startupPolicy={"startupPolicyOrder": "InOrder"},
        ),
        1,
        {"cpu": "21"},
    ),
    "the stage with devices is the gang, and resources are the most of any": (
        b.job_set(
            b.replicated("load", TEN_CPUS, 5),
            b.replicated("train", b.sized(cpu=1, gpu=1), 2, after={"load": "Complete"}),
        ),
        2,
        {"cpu": "50", b.GPU: "2"},
    ),
    "a LeaderWorkerSet is one group": (
        b.leader_worker_set(4, TEN_CPUS, ONE_CPU, replicas=7),
        4,
        {"cpu": "31"},
    ),
    "Volcano fills task minimums first": (
        b.volcano_job(
            b.task("a", 5, ONE_CPU, minAvailable=1), b.task("b", 5, TEN_CPUS, minAvailable=2), minAvailable=4
        ),
        4,
        {"cpu": "22"},
    ),
    "each pod of a Job trial has a collector": (
        b.experiment(b.job(GIB, parallelism=2)),
        2,
        {"cpu": "2100m", "memory": "2068Mi", "ephemeral-storage": "1000Mi"},
    ),
    "only the first worker of a Kubeflow trial has one": (
        b.experiment(b.kubeflow("TFJob", {"Worker": (3, GIB)})),
        3,
        {"cpu": "3050m", "memory": "3082Mi", "ephemeral-storage": "500Mi"},
    ),
    "pushed metrics need no collector": (b.experiment(b.job(ONE_CPU), collector="Push"), 1, {"cpu": "1"}),
}


@pytest.mark.parametrize("name", GANGS)
def test_gang(name):
    obj, members, resources = GANGS[name]
    assert figures(admit(obj).object) == (members, resources)


HUNDRED_CPUS = b.sized(cpu=100)


def ray(*groups, **more):
    return b.ray_cluster(ONE_CPU, *groups, **more)


def tens(replicas, **more):
    return b.ray_group(TEN_CPUS, replicas, **more)


def mpi(workers, policy=None):
    return b.kubeflow("MPIJob", {"Launcher": (1, ONE_CPU), "Worker": (workers, TEN_CPUS)}, policy)


def tasks(first=(), second=(), **spec):
    return b.volcano_job(
        b.task("a", 3, ONE_CPU, **dict(first)), b.task("b", 4, TEN_CPUS, **dict(second)), **spec
    )


def pod(*inits, **spec):
    return b.pod(
        b.template(init(4) | {"name": "a"}, init(3) | {"name": "b"}, initContainers=list(inits), **spec)
    )


# Members and cpu, worked out from docs/kinds.md. With roles of 1, 10 and 100 cpu, each digit counts one.
COUNTS = {
    "a Job is one pod unless it says more": (b.job(ONE_CPU, completions=6), 1, 1),
    "a Job with more completions than pods": (b.job(ONE_CPU, parallelism=3, completions=8), 3, 3),
    "a head alone": (ray(), 1, 1),
    "two Ray groups": (ray(tens(3), b.ray_group(HUNDRED_CPUS, 2, "big")), 6, 231),
    "an empty Ray group": (ray(tens(0)), 1, 1),
    "Ray replicas within their bounds": (ray(tens(3, minReplicas=2, maxReplicas=5)), 4, 31),
    "Ray replicas below their minimum": (ray(tens(1, minReplicas=4)), 5, 41),
    "Ray replicas above their maximum": (ray(tens(7, maxReplicas=5)), 6, 51),
    "Ray hosts": (ray(tens(2, numOfHosts=4)), 9, 81),
    "a suspended Ray group with a minimum": (ray(tens(3, minReplicas=2, numOfHosts=2, suspend=True)), 1, 1),
    "autoscaling hosts": (ray(tens(4, minReplicas=2, numOfHosts=3), enableInTreeAutoscaling=True), 7, 61.5),
    "autoscaling from nothing": (ray(tens(4, minReplicas=0), enableInTreeAutoscaling=True), 1, 1.5),
    "a stock submitter": (b.ray_job(ONE_CPU, tens(2)), 3, 21.5),
    "no submitter over HTTP": (b.ray_job(ONE_CPU, tens(2), submissionMode="HTTPMode"), 3, 21),
    "a launcher and its workers": (mpi(5), 6, 51),
    "a launcher with no workers": (mpi(0), 1, 1),
    "a minimum takes the launcher first": (mpi(5, {"minAvailable": 3}), 3, 21),
    "a minimum of one is the launcher": (mpi(5, {"minAvailable": 1}), 1, 1),
    "every task": (tasks(), 7, 43),
    "the tasks' minimums": (tasks({"minAvailable": 2}, {"minAvailable": 1}), 3, 12),
    "a task with no minimum needs all its pods": (tasks({"minAvailable": 1}), 5, 41),
    "a task with a minimum of none": (tasks({"minAvailable": 0}, {"minAvailable": 2}), 2, 20),
    "a job's minimum above its tasks'": (
        tasks({"minAvailable": 1}, {"minAvailable": 1}, minAvailable=6),
        6,
        33,
    ),
    "a leader made from the workers' template": (b.leader_worker_set(3, TEN_CPUS), 3, 30),
    "a leader alone": (b.leader_worker_set(1, TEN_CPUS, ONE_CPU), 1, 1),
    "workers that wait for their leader": (
        b.leader_worker_set(3, TEN_CPUS, ONE_CPU, startupPolicy="LeaderReady"),
        1,
        21,
    ),
    "containers add up": (pod(), 1, 4 + 3),
    "small init containers count nothing": (pod(init(5), init(6)), 1, 4 + 3),
    "the largest init container": (pod(init(9), init(8)), 1, 9),
    "sidecars add to the containers": (pod(init(2, True), init(1, True)), 1, 4 + 3 + 2 + 1),
    "a sidecar after an init container": (pod(init(20), init(2, True)), 1, 20),
    "a sidecar before an init container": (pod(init(2, True), init(20)), 1, 2 + 20),
    "a pod's own request": (pod(init(9), resources={"requests": {"cpu": "12"}}), 1, 12),
    "a pod's limit is no request beside the containers'": (
        pod(resources={"limits": {"cpu": "12"}}),
        1,
        4 + 3,
    ),
}


@pytest.mark.parametrize("name", COUNTS)
def test_members_and_cpu(name):
    obj, members, cpu = COUNTS[name]
    found, resources = figures(admit(obj).object)
    assert (found, amounts.read(resources)["cpu"]) == (members, cpu * 10**9)


@pytest.mark.parametrize(("launcher", "workers", "cpu"), [(9, 5, "21"), (5, 5, "21"), (5, 9, "30")])
def test_a_minimum_is_filled_from_the_role_of_highest_priority(launcher, workers, cpu):
    classes = [b.priority_class("launcher", launcher), b.priority_class("workers", workers)]
    roles = {
        "Launcher": (1, b.sized(cpu=1, spec={"priorityClassName": "launcher"})),
        "Worker": (5, b.sized(cpu=10, spec={"priorityClassName": "workers"})),
    }
    job = b.kubeflow("MPIJob", roles, {"minAvailable": 3})
    assert figures(admit(job, cluster=classes).object) == (3, {"cpu": cpu})


def test_each_resource_of_a_pod_has_its_own_largest_stage():
    first = b.container("unpack", requests={"cpu": "1", "memory": "9Gi"})
    main = b.container(requests={"cpu": "3", "memory": "2Gi"}, limits={"cpu": "5", b.GPU: 1})
    job = b.job(b.template(main, initContainers=[first]), parallelism=2)
    assert figures(admit(job).object) == (2, {"cpu": "6", "memory": "18Gi", b.GPU: "2"})


def test_equal_shapes_merge_across_roles():
    roles = {"Master": (1, b.sized(memory="1Gi")), "Worker": (2, b.sized(memory="1024Mi"))}
    shapes = admit(b.kubeflow("XGBoostJob", roles)).object["metadata"]["annotations"]["muster.dev/shapes"]
    assert shapes == '[{"count":3,"resources":{"memory":"1Gi"}}]'


def test_limits_fill_requests_before_the_limit_range_and_overhead_is_added():
    template = b.template(b.container(limits={"cpu": "3"}), b.container("b"), runtimeClassName="kata")
    cluster = [
        b.limit_range(max={"cpu": "4"}, defaultRequest={"cpu": "1"}),
        b.runtime_class("kata", {"cpu": "250m"}),
    ]
    assert figures(admit(b.job(template, parallelism=2), cluster=cluster).object) == (2, {"cpu": "8500m"})


def test_a_site_declares_its_own_sidecars_and_sizes():
    mesh = {"name": "proxy", "requests": {"cpu": "100m"}, "namespaceLabels": {"mesh": "on"}}
    config = {"sidecars": [mesh], "injectedContainers": {"ray-submitter": {"requests": {"cpu": "2"}}}}
    assert figures(admit(b.ray_job(ONE_CPU), config=config).object) == (1, {"cpu": "3"})
    meshed = admit(b.ray_job(ONE_CPU), config=config, cluster=[b.namespace("default", mesh="on")])
    assert figures(meshed.object) == (1, {"cpu": "3200m"})


def test_a_train_job_is_sized_from_its_runtime():
    nodes = b.replicated(
        "node", b.sized("node", cpu=1, memory="1Gi"), metadata=b.TRAINER, after={"data": "Complete"}
    )
    runtime = b.training_runtime(b.replicated("data", b.sized(memory="9Gi")), nodes, numNodes=2)
    assert figures(admit(b.train_job(), cluster=[runtime]).object) == (2, {"cpu": "2", "memory": "9Gi"})
    larger = b.train_job(numNodes=16, resourcesPerNode={"limits": {"cpu": "2", b.GPU: 1}})
    assert figures(admit(larger, cluster=[runtime]).object) == (
        16,
        {"cpu": "32", "memory": "16Gi", b.GPU: "16"},
    )


def test_an_mpi_launcher_that_runs_as_a_node_takes_the_place_of_one():
    jobs = (
        b.replicated("launcher", b.sized("node", cpu=1), metadata=b.TRAINER),
        b.replicated("node", b.sized("node", cpu=1)),
    )
    job = b.train_job(numNodes=4, resourcesPerNode={"limits": {"cpu": "10"}})
    sizes = [
        figures(admit(job, cluster=[b.training_runtime(*jobs, mpi={"runLauncherAsNode": as_node})]).object)
        for as_node in (False, True)
    ]
    # Otherwise only the launcher gets resourcesPerNode, and the four nodes keep the runtime's one cpu.
    assert sizes == [(5, {"cpu": "14"}), (4, {"cpu": "40"})]


@pytest.mark.parametrize(
    ("obj", "reason", "known"),
    [
        (
            b.train_job(numNodes=2, resourcesPerNode={"limits": {"cpu": 1}}),
            "ClusterTrainingRuntime torch",
            {"cpu": "2"},
        ),
        (
            b.experiment(b.job(b.sized(cpu=1, memory="${trialParameters.m}")), collector="None"),
            "limits.memory",
            {"cpu": "1"},
        ),
        (b.experiment(b.job(ONE_CPU, parallelism="${trialParameters.n}")), "parallelism", {}),
        (b.experiment(b.manifest("tekton.dev/v1", "PipelineRun", {})), "PipelineRun", {}),
        (
            b.job(
                b.template(
                    b.container() | {"resources": {"limits": {"cpu": "1"}, "claims": [{"name": "gpu"}]}},
                    resourceClaims=[{"name": "gpu"}],
                )
            ),
            "resourceClaims",
            {"cpu": "1"},
        ),
        (b.job(b.sized(cpu=1, spec={"runtimeClassName": "kata"})), "RuntimeClass kata", {"cpu": "1"}),
    ],
)
def test_what_cannot_be_read_is_named_and_is_no_fault(obj, reason, known):
    result = admit(obj)
    assert reason in result.object["metadata"]["annotations"]["muster.dev/incomplete"]
    assert (figures(result.object)[1], outcomes(result)) == (known, [])


def test_kinds_with_no_gang_get_no_annotations():
    for obj in (b.deployment(ONE_CPU), b.manifest("ray.io/v1", "RayJob", {"clusterSelector": {"a": "b"}})):
        assert admit(obj).patch == []


@pytest.mark.parametrize(
    "build",
    [
        lambda n: b.job(GIB, parallelism=n),
        lambda n: b.ray_cluster(GIB, b.ray_group(GIB, n)),
        lambda n: b.kubeflow("MPIJob", {"Launcher": (1, GIB), "Worker": (n, GIB)}, {"minAvailable": n}),
        lambda n: b.volcano_job(b.task("a", n, GIB, minAvailable=1), minAvailable=n),
    ],
)
def test_the_largest_replica_count_takes_as_many_steps_as_two(build):
    def lines_run(replicas):
        request, steps = engine.Request(build(replicas)), []
        engine.review(request)  # Fills the caches.

        def trace(frame, event, argument):
            steps.append(event)
            module = frame.f_globals["__name__"]
            # Other threads move the counter of `pacing`, and so decide how many of its lines run.
            return trace if module.startswith("webhook") and module != "webhook.pacing" else None

        previous = sys.gettrace()
        # The server times each collection, in lines that would be counted too.
        gc.disable()
        sys.settrace(trace)
        try:
            engine.review(request)
        finally:
            sys.settrace(previous)
            gc.enable()
        return steps.count("line")

    assert lines_run(2**31 - 1) == lines_run(2)


def test_our_annotations_never_pass_the_size_limit():
    groups = [b.ray_group(b.sized(cpu=n + 1), name=f"g{n}") for n in range(50)]
    full = b.with_metadata(b.ray_cluster(GIB, *groups), annotations={"big": "é" * (128 * 1024 - 200)})
    result = admit(full)
    written = result.object["metadata"]["annotations"]
    assert sum(len((key + value).encode()) for key, value in written.items()) <= 256 * 1024
    assert json.loads(written["muster.dev/min-member"]) == 51
    assert "muster.dev/shapes" in result.findings[0].message


@pytest.mark.parametrize(("requests", "is_in_doubt"), [({}, True), ({"cpu": "2"}, False)])
def test_a_train_job_that_trainers_releases_size_differently_is_incomplete(requests, is_in_doubt):
    node = b.template(b.container("node", requests={"cpu": "8"}))
    runtime = b.training_runtime(b.replicated("node", node, metadata=b.TRAINER), torch={})
    job = b.train_job(numNodes=2, resourcesPerNode={"limits": {b.GPU: 1}, "requests": requests})
    result = admit(job, cluster=[runtime, b.quota({"requests.cpu": "3"})])
    assert ("muster.dev/incomplete" in result.object["metadata"]["annotations"]) == is_in_doubt
    # The cpu is 16 or nothing in the one case, and 4 on any release in the other.
    denials = [finding.rule for finding in result.findings if finding.severity == "deny"]
    assert ("gang-over-quota" in denials) != is_in_doubt
