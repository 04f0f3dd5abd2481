"""Which container gets a device that stands outside all of them."""

import copy
import json

import pytest

from tests.support import builders as b
from tests.support.admitting import APPLY, admit, applied, outcomes
from webhook import annotations

BLOCK = {"limits": {b.GPU: "1"}}
SHIPPER = b.container("log-shipper", image="fluent/fluent-bit:3.2")
APP, OTHER = b.container("app"), b.container("other")
CACHE = b.container("cache", image="redis:7")
TORCHRUN = {"command": ["torchrun", "train.py"]}
HELPERS = (
    "utkuozdemir/nvidia_gpu_exporter:1.2.0",
    "nvidia/cuda:12.4.1-base",
    "vllm/vllm-router",
    "acme/ollama-webui:1",
)
ASKED = ["warn pod-level-resources"]


def holders(value):
    """The names of the containers that have a GPU or a claim."""
    if isinstance(value, list):
        return [name for item in value for name in holders(item)]
    if not isinstance(value, dict):
        return []
    resources = value.get("resources", {})
    if "name" in value and (b.GPU in resources.get("limits", {}) or "claims" in resources):
        return [value["name"]]
    return holders(list(value.values()))


@pytest.mark.parametrize(
    ("containers", "user"),
    [
        ([SHIPPER, APP], "app"),
        ([APP, SHIPPER], "app"),
        ([b.container("a", image="cr.io/istio/proxyv2:1.24"), APP], "app"),
        ([b.container("metrics"), b.container("cloud-sql-proxy"), APP], None),
        ([b.container("a", image="nvcr.io/nvidia/k8s/dcgm-exporter:3-cuda12"), APP], "app"),
        ([OTHER, b.container("trainer")], "trainer"),
        ([OTHER, APP | {"command": ["torchrun", "x.py"]}], "app"),
        ([APP | {"image": "vllm/vllm-openai:v0.7.1"}, OTHER], "app"),
        ([SHIPPER, APP | {"image": "pytorch/pytorch:2.4-cuda12"}, OTHER], "app"),
        ([OTHER, APP | {"image": "vllm/vllm-openai:v0.7.1"}], None),
        # A sidecar's word on the one that works sends nothing to its neighbour.
        ([b.container("trainer", image="acme/prometheus-eval:cuda12", **TORCHRUN), CACHE], "trainer"),
        ([CACHE, b.container("log-anomaly", **TORCHRUN)], "log-anomaly"),
        ([b.container("sim", image="acme/alloy-md"), b.container("upload", image="amazon/aws-cli")], None),
        ([b.container("log-anomaly"), CACHE], None),
        ([b.container("sim", image="acme/alloy", **TORCHRUN), CACHE], None),
        ([b.container("main", image="nginx"), APP], None),
        ([b.container("sim", image="grafana/alloy:v1"), APP], "app"),
        # Nor does a device's word draw it to a helper, wherever that is listed.
        *(([APP, OTHER | {"image": image}], None) for image in HELPERS),
        *(([OTHER | {"image": image}, APP], None) for image in HELPERS),
        ([OTHER, b.container("app", limits={"gpu": "1"})], "app"),
        # Only a whole word of the name, and the image's own name, count.
        ([b.container("catalog", image="nginx.example.com/prometheus/model:1"), SHIPPER], "catalog"),
        ([SHIPPER], "log-shipper"),
        ([APP, OTHER], None),
        ([SHIPPER, APP, OTHER], None),
        ([SHIPPER, b.container("proxy")], None),
        ([b.container("trainer"), APP | {"image": "nvidia/cuda:12.4"}], None),
        ([b.container("log-analysis", image="vllm/vllm-openai:v0.7.1"), APP], None),
    ],
)
def test_a_device_goes_to_the_container_that_will_use_it_or_stays(containers, user):
    job = b.job(b.template(*containers, resources=BLOCK))
    result = admit(job)
    assert holders(result.object) == ([user] if user else [])
    if user is None:
        assert (result.object["spec"], outcomes(result)) == (job["spec"], ASKED)
        assert annotations.MAIN_CONTAINER in result.findings[0].message
        assert holders(admit(b.annotated(job, main_container=containers[1]["name"])).object) == [
            containers[1]["name"]
        ]


SOURCES = {
    "on the pod": lambda *each: b.job(b.template(*each, resources=BLOCK)),
    "a short name": lambda *each: b.job(b.template(*each, resources={"limits": {"gpu": 1}})),
    "limits on the pod": lambda *each: b.job(b.template(*each, **BLOCK)),
    "on the template": lambda *each: b.job(b.template(*each) | {"resources": BLOCK}),
    "on the job": lambda *each: b.job(b.template(*each), resources=BLOCK),
    "a claim": lambda *each: b.job(b.template(*each, resources={"claims": [{"name": "gpu"}]})),
    "a Pod": lambda *each: b.pod(b.template(*each, resources=BLOCK)),
    "a JobSet": lambda *each: b.job_set(b.replicated("a", b.template(*each, resources=BLOCK))),
    "a LeaderWorkerSet": lambda *each: b.leader_worker_set(2, b.template(*each, resources=BLOCK)),
    "a Volcano Job": lambda *each: b.volcano_job(b.task("a", 1, b.template(*each, resources=BLOCK))),
}


@pytest.mark.parametrize("source", SOURCES)
def test_so_it_is_from_every_place(source):
    assert holders(admit(SOURCES[source](SHIPPER, APP)).object) == ["app"]
    unclear = SOURCES[source](APP, OTHER)
    result = admit(unclear, view={"version": (1, 33)})
    assert (result.object["spec"], result.allowed) == (unclear["spec"], True)
    assert annotations.MAIN_CONTAINER in result.findings[0].message


@pytest.mark.parametrize("source", SOURCES)
def test_what_was_stored_on_a_sidecar_stays_there_with_a_warning(source):
    file = SOURCES[source](SHIPPER, APP)
    stored = admit(b.annotated(file, main_container="log-shipper")).object
    del stored["metadata"]["annotations"][annotations.MAIN_CONTAINER]
    for sent in (file, stored | {"spec": file["spec"]}):
        result = admit(sent, stored)
        assert (result.object["spec"], result.allowed) == (stored["spec"], True)
        assert any("looks like a sidecar" in finding.message for finding in result.findings)
    assert admit(stored, stored).patch == []


def test_a_stored_move_that_left_no_record_is_repeated_too():
    sized = SHIPPER | {"resources": {"limits": {"cpu": "1"}}}
    file = b.leader_worker_set(2, b.template(sized, APP, resources={"limits": {"cpu": "2"}}))
    stored = admit(b.annotated(file, main_container="log-shipper"), view={"version": (1, 33)}).object
    assert admit(file, stored, view={"version": (1, 33)}).object["spec"] == stored["spec"]


def test_the_annotation_moves_a_stored_device_off_a_sidecar():
    file = b.deployment(b.template(SHIPPER, APP, resources=BLOCK))
    stored = admit(b.annotated(file, main_container="log-shipper")).object
    sent, file = (
        copy.deepcopy(b.annotated(stored, main_container="app")),
        b.annotated(file, main_container="app"),
    )
    sent["spec"]["template"]["spec"]["resources"] = BLOCK
    assert holders(admit(applied(sent, file), stored, manager=APPLY).object) == ["app"]


def test_a_move_within_one_container_does_not_make_it_the_main_one():
    both = [b.container("main"), b.container("other", resources={"limit": {b.GPU: "1"}})]
    stored = admit(b.deployment(b.template(*both) | {"resources": BLOCK})).object
    assert stored["spec"]["template"]["resources"] == BLOCK
    assert admit(stored, stored).patch == []


def test_the_operators_choice_is_followed():
    template = b.template(APP, b.container("trainer"), resources=BLOCK)
    assert holders(admit(b.ray_cluster(template)).object) == ["app"]
    assert holders(admit(b.kubeflow("MPIJob", {"Worker": (1, template)})).object) == ["app"]


def test_a_default_container_that_is_a_sidecar_gets_no_device():
    metadata = {"annotations": {"kubectl.kubernetes.io/default-container": "log-shipper"}}
    assert holders(admit(b.pod(b.template(SHIPPER, APP, metadata=metadata, resources=BLOCK))).object) == [
        "app"
    ]


@pytest.mark.parametrize(("name", "users"), [("log-anomaly", []), ("model", ["model"])])
def test_one_with_a_sidecars_word_in_its_name_leaves_it_open(name, users):
    metadata = {"annotations": {"kubectl.kubernetes.io/default-container": name}}
    pod = b.pod(b.template(CACHE, b.container(name), metadata=metadata, resources=BLOCK))
    assert holders(admit(pod).object) == users


def test_nor_does_one_that_istio_has_named():
    notes = {"kubectl.kubernetes.io/default-container": "other", "sidecar.istio.io/status": "{}"}
    assert (
        outcomes(admit(b.pod(b.template(OTHER, APP, metadata={"annotations": notes}, resources=BLOCK))))
        == ASKED
    )


def test_cpu_goes_to_the_first_that_is_no_sidecar():
    job = b.job(b.template(SHIPPER, APP, OTHER, resources={"limits": {"cpu": "2"}}))
    containers = admit(job, view={"version": (1, 33)}).object["spec"]["template"]["spec"]["containers"]
    assert ["resources" in each for each in containers] == [False, True, False]


def test_cpu_does_not_pass_over_a_container_for_a_word_in_its_name():
    job = b.job(b.template(b.container("log-anomaly"), CACHE, resources={"limits": {"cpu": "2"}}))
    result = admit(job, view={"version": (1, 33)})
    assert (result.object["spec"], outcomes(result)) == (job["spec"], ASKED)


@pytest.mark.parametrize(
    ("container", "stays"),
    [(SHIPPER, True), (b.container("log-shipper"), True), ({"name": "main"}, True), (APP, False)],
)
@pytest.mark.parametrize("is_named", [True, False])
def test_a_valid_budget_stays_in_a_patch(container, stays, is_named):
    file = b.deployment(b.template(container, resources={"limits": {"cpu": 16, "memory": "64Gi"}}))
    result = admit(b.annotated(file, main_container=container["name"]) if is_named else file, offline=True)
    assert outcomes(result) == ([] if stays else ["repair pod-level-resources"])


def test_misplaced_cpu_goes_to_a_lone_sidecar_only_in_a_file_that_seems_whole():
    file = b.deployment(b.template(b.container("web", image="nginx")) | {"resources": {"limits": {"cpu": 2}}})
    assert outcomes(admit(file, offline=True)) == ["repair misplaced-resources"]
    del file["spec"]["selector"]
    assert admit(file, offline=True).patch == []


@pytest.mark.parametrize(
    ("more", "users"),
    [(TORCHRUN, ["log-classifier"]), ({"image": "pytorch/pytorch:2.4-cuda12"}, ["log-classifier"]), ({}, [])],
)
def test_a_lone_container_that_shows_its_work_is_no_patch_whatever_its_name(more, users):
    job = b.job(b.template(b.container("log-classifier", **more), resources=BLOCK))
    assert holders(admit(job, offline=True).object) == users


@pytest.mark.parametrize("build", [b.deployment, b.ray_cluster])
@pytest.mark.parametrize("containers", [[{"name": "log-shipper"}], [{"name": "app"}], [{"name": "a"}, APP]])
def test_a_patch_is_left_alone(build, containers):
    patch = build(b.template(*containers, resources=BLOCK))
    result = admit(patch, offline=True)
    assert (result.patch, outcomes(result)) == ([], ASKED)
    named = b.annotated(patch, main_container=containers[0]["name"])
    assert holders(admit(named, offline=True).object) == [containers[0]["name"]]


def test_so_is_one_that_gives_a_sidecar_a_new_image_and_one_with_a_budget():
    assert outcomes(admit(b.deployment(b.template(SHIPPER, resources=BLOCK)), offline=True)) == ASKED
    budget = admit(b.deployment(b.template({"name": "app"}, resources={"limits": {"cpu": 2}})), offline=True)
    assert (budget.patch, budget.findings) == ([], [])


@pytest.mark.parametrize(
    ("obj", "user"),
    [
        (
            b.kubeflow("TFJob", {"Worker": (1, b.template({"name": "tensorflow"}, resources=BLOCK))}),
            "tensorflow",
        ),
        (b.training_runtime(b.replicated("a", b.template({"name": "init"}, resources=BLOCK))), "init"),
    ],
)
def test_no_image_is_needed_where_the_kind_names_the_container_or_supplies_it(obj, user):
    assert holders(admit(obj, offline=True).object) == [user]


def test_a_helm_patch_that_leaves_it_unclear_does_not_lose_the_device_in_silence():
    stored = admit(b.leader_worker_set(2, b.template(resources=BLOCK))).object
    sent = stored | {"spec": b.leader_worker_set(2, b.template(APP, OTHER))["spec"]}
    assert annotations.MAIN_CONTAINER in admit(sent, stored, manager="helm").findings[0].message


def test_resources_per_trial_go_to_the_primary_container_whatever_it_looks_like():
    experiment = b.experiment(b.job(b.template(APP, b.container("metrics"))), primary="metrics")
    result = admit(b.annotated(experiment, resources_per_trial=json.dumps({"gpu": 1})))
    assert holders(result.object) == ["metrics"]


@pytest.mark.parametrize("name", ["datadog-agent", "otel-collector", "cloudsql", "vector"])
def test_a_patch_that_lists_only_a_well_known_agent_gives_it_no_device(name):
    patch = b.manifest("apps/v1", "Deployment", {"template": b.template(b.container(name), resources=BLOCK)})
    result = admit(patch, offline=True)
    assert (holders(result.object), outcomes(result)) == ([], ASKED)
