"""Spark, KServe, AppWrapper, Notebook, Grove, Argo and declared kinds."""

import json

import pytest
import yaml

from tests.support import builders as b
from tests.support import more_kinds as k
from tests.support import queues as q
from tests.support.admitting import admit, figures, outcomes
from tests.support.commands import muster
from tests.support.paths import ROOT, SHARED, needs_shared
from tests.support.queues import judged, verdict, words
from webhook import settings
from webhook.catalog import KNOWN
from webhook.fields import dotted
from webhook.kinds.context import Context
from webhook.kinds.reading import read_workload
from webhook.manifests.inputs import read_settings
from webhook.view import EMPTY

INVALID = ["deny invalid-resources"]
SERVING = ROOT / "examples/kinds/serving.yaml"


def each_pod(obj, *cluster):
    roles = admit(obj, cluster=cluster).gang.roles
    return [
        (role.pod_set.count, role.requests["cpu"] / 10**9, role.requests["memory"] // 10**9 // 2**20)
        for role in roles
    ]


def test_fix_rewrites_each_kind_at_the_authors_paths():
    wrong, right = (list(k.with_a_gpu(1, is_misplaced).values()) for is_misplaced in (True, False))
    status, fixed, _ = muster("fix", stdin=yaml.safe_dump_all(json.loads(json.dumps(wrong))).encode())
    assert (status, list(yaml.safe_load_all(fixed))) == (0, right)


@pytest.mark.parametrize("kind", k.KINDS)
def test_an_unrelated_update_changes_nothing(kind):
    stored = b.with_metadata(k.with_a_gpu(1, is_misplaced=True)[kind], resourceVersion="1")
    result = admit(q.labelled(stored, {"a": "b"}), stored, [b.quota({"pods": "0"})])
    assert (result.allowed, result.patch) == (True, [])


SMALL = {"cores": 1, "memory": "512m"}
OFF_HEAP = {"spark.memory.offHeap.enabled": "true", "spark.memory.offHeap.size": "400m"}
PYSPARK = {"spark.executor.pyspark.memory": "500m"}


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        # These six are from the tests of the operator's YuniKorn scheduler.
        (k.spark(SMALL, SMALL | {"instances": 2}), [(1, 1, 896), (2, 1, 896)]),
        (
            k.spark(
                {"cores": 4, "coreRequest": "2000m", "memory": "8g"},
                {"instances": 4, "cores": 8, "memory": "64g", "memoryOverhead": "2g"},
                type="Python",
                memoryOverheadFactor="0.3",
                dynamicAllocation={"enabled": True, "initialExecutors": 8, "minExecutors": 2},
            ),
            [(1, 2, 10649), (8, 8, 67584)],
        ),
        (k.spark(type="Python"), [(1, 1, 1433), (1, 1, 1433)]),
        (k.spark(SMALL, SMALL, type="Python", sparkConf=PYSPARK), [(1, 1, 896), (1, 1, 1396)]),
        (k.spark(SMALL, SMALL, type="Python", sparkConf=OFF_HEAP), [(1, 1, 896), (1, 1, 1296)]),
        (k.spark(SMALL, SMALL, type="Python", sparkConf=PYSPARK | OFF_HEAP), [(1, 1, 896), (1, 1, 1796)]),
        (
            k.scheduled_spark(
                {"memory": "4G"},
                sparkConf={
                    "spark.driver.memory": "1g",
                    "spark.executor.memory": "4096",
                    "spark.executor.instances": "3",
                },
            ),
            [(1, 1, 4505), (3, 1, 4505)],
        ),
    ],
)
def test_sparks_sizes(obj, expected):
    assert each_pod(obj) == expected


def test_the_driver_is_the_only_member_and_the_first_executors_count():
    obj = k.spark(SMALL, SMALL | {"instances": 3, "gpu": {"name": b.GPU, "quantity": 1}})
    assert figures(admit(obj).object) == (1, {"cpu": "4", "memory": "3584Mi", b.GPU: "3"})
    assert verdict(obj, [b.quota({f"requests.{b.GPU}": "1"})]) == []
    assert verdict(obj, [b.quota({f"requests.{b.GPU}": "0"})]) == ["deny pod-over-quota"]


@pytest.mark.parametrize(
    ("executor", "expected", "says"),
    [
        ({"memory": "4Gi"}, INVALID, "write 4g"),
        ({"memory": "1.5g"}, INVALID, "write 1536m"),
        ({"memoryOverhead": "512Mi"}, INVALID, "write 512m"),
        ({"memory": "4GB", "memoryLimit": "8Gi"}, [], ""),
        ({"cores": 2, "coreLimit": "1200m"}, INVALID, "coreLimit"),
        ({"cores": 2, "coreLimit": "1200m", "coreRequest": "1"}, [], ""),
        ({"template": b.sized(memory="512m")}, [], ""),
        ({"sidecars": [b.container("log", limits={"memory": "512m"})]}, ["deny tiny-memory"], ""),
        ({"gpu": {"name": "", "quantity": 1}}, ["warn device-unused"], "drops the GPU"),
        ({"resources": {"limits": {b.GPU: 1}}}, ["warn device-unused"], f"gpu: {{name: {b.GPU}"),
    ],
)
def test_sparks_faults(executor, expected, says):
    assert verdict(k.spark({}, executor), []) == expected
    assert says in words(k.spark({}, executor), [])


@pytest.mark.parametrize(("image", "cpus"), [("log:1", 5), ("log:2", 9)])
def test_spark_adds_no_sidecar_that_the_template_has(image, cpus):
    log = b.container("log", limits={"cpu": "4"}, image="log:1")
    driver = {"template": b.template(b.container(), log), "sidecars": [log | {"image": image}]}
    assert each_pod(k.spark(driver))[0][1] == cpus


@pytest.mark.parametrize(
    ("driver", "in_client_mode"),
    [
        ({"cores": 2, "coreLimit": "1200m"}, []),
        ({"sidecars": [b.container("log", limits={"cpu": "lots"})]}, []),
        ({"memory": "4Gi"}, INVALID),
    ],
)
def test_a_spark_client_has_no_driver_pod(driver, in_client_mode):
    found = [verdict(k.spark(driver, mode=mode), []) for mode in ("cluster", "client")]
    assert found == [INVALID, in_client_mode]


GPU_RUNTIME = k.serving_runtime(resources={"limits": {b.GPU: "2", "cpu": "8"}}, nodeSelector={"pool": "gpu"})


def test_a_model_is_laid_over_its_runtime():
    service = k.inference_service({"resources": {"requests": {"cpu": "4"}}}, minReplicas=3)
    assert figures(admit(service, cluster=[GPU_RUNTIME]).object) == (
        1,
        {"cpu": "4", b.GPU: "2"},
    )
    [finding] = judged(service, [GPU_RUNTIME, b.node("a", {"cpu": "9", "memory": "9Gi", b.GPU: "2"})])
    assert (finding.severity, dotted(finding.path)) == ("warn", "spec.predictor.nodeSelector.pool")
    assert verdict(service, [GPU_RUNTIME, b.quota({f"requests.{b.GPU}": "1"})]) == ["warn pod-over-quota"]
    for other in (k.serving_runtime("own", "ServingRuntime"), k.serving_runtime("first", priority=2)):
        assert b.GPU not in figures(admit(service, cluster=[GPU_RUNTIME, other]).object)[1]
    assert admit(service, cluster=[GPU_RUNTIME, k.serving_runtime("tied")]).gang.incomplete


def test_a_predictors_budget_stays_and_a_framework_key_outranks_model():
    assert admit(k.inference_service(resources={"requests": {"cpu": "4"}})).findings == []
    both = k.inference_service(sklearn={}, resources={"limits": {b.GPU: 1}})
    assert admit(both).object["spec"]["predictor"]["sklearn"] == {"resources": {"limits": {b.GPU: 1}}}


@pytest.mark.parametrize(
    ("backend", "tensor", "pipeline", "worker_gpus", "members", "gpus"),
    # The first three are from the controller's own test.
    [
        ("mp", 2, 2, 0, 2, 4),
        ("mp", 8, 4, 0, 4, 32),
        ("mp", 4, 1, 0, 1, 4),
        ("ray", 2, 2, 0, 4, 4),
        ("ray", 2, 3, 4, 2, 6),
    ],
)
def test_a_model_that_spans_nodes(backend, tensor, pipeline, worker_gpus, members, gpus):
    runtime = k.serving_runtime(workerSpec={"containers": [{"name": "worker-container"}]})
    runtime = b.with_metadata(runtime, annotations={"multinode/executor-backend": backend})
    asked = {b.GPU: worker_gpus} if worker_gpus else None
    workers = {
        "tensorParallelSize": tensor,
        "pipelineParallelSize": pipeline,
        "containers": [b.container("worker-container", asked, asked)],
    }
    found = figures(admit(k.inference_service(workerSpec=workers), cluster=[runtime]).object)
    assert (found[0], found[1][b.GPU]) == (members, str(gpus))


@pytest.mark.parametrize(
    ("parallelism", "pods"),
    [({"data": 32, "dataLocal": 8, "tensor": 4}, 4), ({"pipeline": 2}, 2), ({"data": 2, "dataLocal": 4}, 1)],
)
def test_an_llm_services_group(parallelism, pods):
    obj = k.llm_service(b.sized(gpu=8), worker=b.sized(gpu=8)["spec"], parallelism=parallelism, replicas=3)
    assert figures(admit(obj).object) == (pods, {b.GPU: str(8 * pods)})
    restricted = b.namespace("default", **{"pod-security.kubernetes.io/enforce": "restricted"})
    assert verdict(obj, [restricted, b.quota({"limits.cpu": "9"})]) == []


def test_a_wrapper_is_charged_for_all_of_its_repaired_components():
    unknown = {
        "template": b.manifest("example.com/v1", "Sweep", {"pools": [{"pod": b.sized(gpu=1)}]}),
        "podSets": [{"path": "template.spec.pools[0].pod", "replicas": 2}],
    }
    job = b.job(b.template(resources={"limits": {b.GPU: 1}}, serviceAccountName="trainer"), parallelism=3)
    obj = q.queued(k.app_wrapper(job, unknown, b.manifest("v1", "ServiceAccount", None, "trainer")))
    assert figures(admit(obj).object) == (5, {b.GPU: "5"})
    found = [outcomes(admit(obj, cluster=q.one_queue(gpu=size), view=q.WHOLE)) for size in (5, 4)]
    assert found == [["repair pod-level-resources"], ["repair pod-level-resources", "deny gang-over-queue"]]


def test_only_a_wrappers_strict_components_must_fit_together():
    strict, loose = (
        b.kubeflow("TFJob", {"Worker": (3, b.template())}),
        b.job(b.template(), "loose", parallelism=9),
    )
    found = [verdict(k.app_wrapper(strict, loose), [b.quota({"pods": pods})]) for pods in (12, 3, 2)]
    assert found == [[], ["warn gang-over-quota"], ["deny gang-over-quota"]]


def test_a_stopped_notebook_makes_no_pod():
    obj, none = k.notebook(b.sized(gpu=1)), [b.quota({f"requests.{b.GPU}": "0"})]
    assert verdict(obj, none) == ["deny pod-over-quota"]
    assert verdict(b.with_metadata(obj, annotations={"kubeflow-resource-stopped": "now"}), none) == []


def test_groves_least_gang():
    cliques = [k.clique("a", b.sized(gpu=1), 0), k.clique("b", b.sized(gpu=2), 4, minAvailable=3)]
    groups = [{"name": "decode", "cliqueNames": ["b"], "replicas": 5, "minAvailable": 2}]
    obj = k.clique_set(*cliques, podCliqueScalingGroups=groups, replicas=7)
    assert figures(admit(obj).object) == (1 + 3 * 2, {b.GPU: str(1 + 3 * 2 * 2)})
    assert [verdict(obj, [b.quota({"pods": pods})]) for pods in (7, 6)] == [[], ["deny gang-over-quota"]]
    assert [verdict(b.with_metadata(obj, name="x" * size), []) for size in (38, 39)] == [
        [],
        ["deny invalid-name"],
    ]
    assert verdict(k.clique_set(k.clique("a", b.template(), 2, minAvailable=3)), []) == [
        "deny replica-bounds"
    ]


NODE = b.node("a", {b.GPU: "2", "memory": "9Gi"}, {"pool": "gpu"})
NO_NODE, FOUR = ["warn no-node-fits"], {"limits": {b.GPU: 4}}


def patch_of(gpus):
    return json.dumps({"containers": [{"name": "main", "resources": {"limits": {b.GPU: gpus}}}]}).replace(
        "}}", "} }"
    )


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (k.workflow(k.step(resources=FOUR)), NO_NODE),
        (k.workflow(k.step(resources={"limits": {"memory": "512m"}})), ["warn tiny-memory"]),
        (k.workflow(k.step(resources={"limits": {b.GPU: "{{inputs.parameters.gpus}}"}})), []),
        (k.workflow(k.step(podSpecPatch=patch_of(4))), NO_NODE),
        (k.workflow(k.step(resources=FOUR), podSpecPatch=patch_of(2)), []),
        (k.workflow(k.step(resources=FOUR, podSpecPatch=patch_of("{{inputs.parameters.gpus}}"))), []),
        (k.workflow(k.step(resources=FOUR, podSpecPatch="[" * 4000)), []),
        (k.workflow(k.step(), nodeSelector={"pool": "cpu"}), NO_NODE),
        (k.workflow(k.step(nodeSelector={"pool": "gpu"}), nodeSelector={"zone": "a"}), []),
        (k.workflow(k.step(nodeSelector={"pool": "{{workflow.parameters.pool}}"})), []),
        (
            k.workflow(
                {"name": "all", "dag": {}, "nodeSelector": {"pool": "gpu"}},
                k.step(),
                nodeSelector={"pool": "cpu"},
            ),
            [],
        ),
        (
            k.workflow(
                k.step(), volumes=[{"name": "unused", "persistentVolumeClaim": {"claimName": "none"}}]
            ),
            [],
        ),
    ],
)
def test_argos_templates(obj, expected):
    assert verdict(obj, [NODE], config={"rules": {"no-node-fits": "enforce"}}) == expected
    assert admit(obj).gang is None


KAI = {"schedulerName": "kai-scheduler"}


def with_pod_label(key, value):
    labels, pods = {key: value}, b.sized(gpu=1, spec=KAI)
    conf = {f"spark.kubernetes.{role}.label.{key}": value for role in ("driver", "executor")}
    return [
        k.workflow(k.step(), podMetadata={"labels": labels}, **KAI),
        k.workflow(k.step(metadata={"labels": labels}), podMetadata={"labels": {key: "other"}}, **KAI),
        k.llm_service(pods, labels=labels),
        k.llm_service(pods, labels=labels, prefill={"template": pods["spec"], "labels": labels}),
        k.spark(KAI, KAI, sparkConf=conf),
    ]


@pytest.mark.parametrize("queue", ["vision", "speech"])
def test_a_queue_is_read_from_wherever_the_pods_get_their_labels(queue):
    for obj in with_pod_label("kai.scheduler/queue", queue):
        said = words(obj, [q.kai_queue("vision")])
        assert said == "" if queue == "vision" else 'there is no KAI Queue "speech"' in said


def declaring(*pod_sets):
    return {
        "kinds": [
            {
                "group": "example.com",
                "version": "v1",
                "kind": "Sweep",
                "resource": "sweeps",
                "podSets": list(pod_sets),
            }
        ]
    }


def test_a_declared_kind_may_have_a_bare_pod_spec():
    obj = b.manifest(
        "example.com/v1", "Sweep", {"pod": b.template(resources={"limits": {b.GPU: 1}})["spec"], "size": 3}
    )
    result = admit(obj, config=declaring({"template": "spec.pod", "replicas": "spec.size"}))
    assert (result.object["spec"]["pod"], figures(result.object)) == (
        b.sized(gpu=1)["spec"] | {"containers": [b.container(limits={b.GPU: 1})]},
        (3, {b.GPU: "3"}),
    )


@pytest.mark.parametrize(
    ("pod_sets", "nowhere", "members"),
    [
        ([{"template": "spec.pdo"}], "spec.pdo", None),
        ([{"template": "spec.pols[*].pod"}], "spec.pols[*].pod", None),
        ([{"template": "spec.pools[*].pod"}], "spec.pools[1].pod", 1),
        ([{"template": "spec.pools[*].pod"}, {"template": "spec.pools[*].other"}], None, 2),
        ([{"template": "spec.pools[*].pod", "optional": True}, {"template": "spec.none[*]"}], None, 1),
    ],
)
def test_a_path_that_leads_nowhere_is_reported(pod_sets, nowhere, members):
    obj = b.manifest(
        "example.com/v1", "Sweep", {"pools": [{"pod": b.template()}, {"other": b.template()}], "none": []}
    )
    result = admit(obj, config=declaring(*pod_sets))
    assert [dotted(each.path) for each in result.findings] == ([nowhere] if nowhere else [])
    assert (result.gang and (result.gang.min_member, bool(result.gang.incomplete))) == (
        members and (members, bool(nowhere))
    )


@pytest.mark.parametrize(
    ("api_version", "kind", "spec"),
    [
        (
            "workloads.x-k8s.io/v1alpha2",
            "RoleBasedGroup",
            {"roles": [{"replicas": 2, "leaderWorkerPattern": {"size": 3, "template": b.template()}}]},
        ),
        (
            "workloads.x-k8s.io/v1alpha1",
            "RoleBasedGroup",
            {"roles": [{"replicas": 6, "template": b.template()}]},
        ),
        (
            "orchestration.aibrix.ai/v1alpha1",
            "StormService",
            {"template": {"spec": {"roles": [{"replicas": 2, "podGroupSize": 3, "template": b.template()}]}}},
        ),
        (
            "nvidia.com/v1beta1",
            "DynamoGraphDeployment",
            {"components": [{"replicas": 2, "multinode": {"nodeCount": 3}, "podTemplate": b.template()}]},
        ),
    ],
)
def test_the_example_declarations(api_version, kind, spec):
    workload = read_workload(
        b.manifest(api_version, kind, spec), Context(KNOWN, read_settings(SERVING), EMPTY, "default")
    )
    assert ([pod_set.count for pod_set in workload.pod_sets], workload.unread) == ([6], [])


def declared(obj, *cluster):
    return admit(obj, cluster=cluster, config=yaml.safe_load(SERVING.read_text()))


TWO_GPUS = {"resources": {"limits": {b.GPU: 2}}}
OME, NIM = ("ome.io/v1beta1", "InferenceService"), ("apps.nvidia.com/v1alpha1", "NIMService")
WORKSPACE = {"apiVersion": "kaito.sh/v1beta1", "kind": "Workspace", "metadata": {"name": "test"}}
ON_NODES = {"minReplicas": 2, "leader": {"runner": TWO_GPUS}, "worker": {"size": 3, "runner": TWO_GPUS}}


@pytest.mark.parametrize(
    ("obj", "pods"),
    [
        (b.manifest(*OME, {"engine": {"minReplicas": 3, "runner": TWO_GPUS}}), 3),
        (b.manifest(*OME, {"engine": {"runner": TWO_GPUS}, "decoder": ON_NODES}), 1 + 2 * (1 + 3)),
        (b.manifest(*NIM, TWO_GPUS | {"replicas": 2, "multiNode": {"parallelism": {"pipeline": 3}}}), 6),
        (WORKSPACE | {"resource": {"count": 4}, "inference": {"template": b.sized(gpu=2)}}, 4),
    ],
)
def test_the_examples_for_ome_nim_and_kaito(obj, pods):
    result = declared(obj)
    assert (outcomes(result), figures(result.object)) == ([], (pods, {b.GPU: str(2 * pods)}))


@pytest.mark.parametrize(
    "obj",
    [
        b.manifest(*OME, {"model": {"name": "llama"}, "engine": {"minReplicas": 1}}),
        b.manifest(*NIM, {"replicas": 1}),
        WORKSPACE | {"inference": {"preset": {"name": "phi-4"}}},
    ],
)
def test_a_declared_object_that_states_no_size_is_left_alone(obj):
    result = declared(obj)
    assert (outcomes(result), result.patch) == ([], [])


def test_declared_resources_are_repaired_where_they_stand_and_held_to_the_nodes():
    service = b.manifest(*NIM, {"resources": {"limits": {"gpu": 2}}})
    result = declared(service, b.node("small", {"cpu": "8", "pods": "10", b.GPU: "1"}))
    assert (outcomes(result), result.object["spec"]) == (["repair gpu-name", "warn no-node-fits"], TWO_GPUS)


@needs_shared("field")
def test_no_published_example_is_denied():
    status, output, _ = muster("check", "--config", SERVING, "-o", "json", SHARED / "field")
    assert status == 1 and [each for each in json.loads(output) if each["severity"] == "deny"] == []


def test_a_mistake_in_kserves_defaults():
    with pytest.raises(settings.SettingsError, match=r"kserveDefaults\.limits"):
        settings.parse({"kserveDefaults": {"limits": {"cpu": "lots"}}})
