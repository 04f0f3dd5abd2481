import copy
import json
from pathlib import Path

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, figures, main_resources, outcomes
from tests.support.paths import objects_of

CASES = {
    name: case
    for path in sorted(Path(__file__).with_name("cases").iterdir())
    for name, case in objects_of(path)[0].items()
}
WRAPPERS = {
    "Job": lambda template: b.manifest("batch/v1", "Job", {"template": template}),
    "Pod": b.pod,
    "TFJob": lambda template: b.kubeflow("TFJob", {"Worker": (1, template)}),
}
BLOCK = {"limits": {b.GPU: "1"}}
REPAIRED = b.template(b.container(limits={b.GPU: "1"}))


@pytest.mark.parametrize("name", CASES)
def test_before_and_after(name):
    case = CASES[name]
    wrap = WRAPPERS[case.get("kind", "Job")]
    view = {"version": tuple(case.get("version", (1, 34)))}
    result = admit(wrap(case["before"]), config=case.get("config"), view=view)
    assert result.object["spec"] == wrap(case.get("after", case["before"]))["spec"]
    assert outcomes(result) == case.get("findings", [])


@pytest.mark.parametrize(
    ("faulty", "right"),
    list(zip(b.every_kind(b.template(resources=BLOCK)), b.every_kind(REPAIRED), strict=True)),
    ids=lambda obj: obj["kind"],
)
def test_every_kind_gets_its_gpu_on_the_container(faulty, right):
    assert admit(faulty, offline=True).object == right
    assert admit(faulty).object["metadata"]["annotations"]["muster.dev/repairs"] == "pod-level-resources"


def test_resources_on_a_jobs_spec_and_beside_a_roles_template_are_moved():
    assert admit(b.job(b.template(), resources=BLOCK), offline=True).object == b.job(REPAIRED)
    faulty = b.kubeflow("TFJob", {"Worker": (1, b.template())})
    faulty["spec"]["tfReplicaSpecs"]["Worker"]["resources"] = BLOCK
    assert admit(faulty, offline=True).object == b.kubeflow("TFJob", {"Worker": (1, REPAIRED)})


def test_rays_logical_resources_stay_but_limits_in_their_place_move():
    logical = b.ray_cluster(b.template(), b.ray_group(b.template(), resources={"GPU": "1", "memory": "1Gi"}))
    assert admit(logical, offline=True).patch == []
    faulty = b.ray_cluster(b.template(), b.ray_group(b.template(), resources=BLOCK))
    assert admit(faulty, offline=True).object == b.ray_cluster(b.template(), b.ray_group(REPAIRED))


def test_an_invalid_merge_is_denied_with_both_places():
    template = b.template(b.container(requests={"cpu": "4"}), resources={"limits": {"cpu": "2", b.GPU: 1}})
    denial = str(admit(b.job(template)).findings[-1])
    assert "spec.template.spec.containers[0].resources.requests.cpu" in denial
    assert "spec.template.spec.resources.limits.cpu" in denial


def test_a_train_jobs_resources_per_node_are_repaired():
    result = admit(b.train_job(resourcesPerNode={"requests": {"gpu": 2, "cpu": 1.5}}))
    assert result.object["spec"]["trainer"]["resourcesPerNode"] == {
        "requests": {b.GPU: 2, "cpu": "1500m"},
        "limits": {b.GPU: 2},
    }


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"cpu": 0.5, "gpu": 1}, dict.fromkeys(("limits", "requests"), {"cpu": "500m", b.GPU: "1"})),  # noqa: RUF024
        (
            {"requests": {"cpu": "1"}, "limits": {"cpu": "2"}},
            {"requests": {"cpu": "1"}, "limits": {"cpu": "2"}},
        ),
    ],
)
def test_resources_per_trial_reach_only_the_primary_container(written, expected):
    trial = b.job(b.template(b.container("logs"), b.container("main")))
    result = admit(b.annotated(b.experiment(trial), resources_per_trial=json.dumps(written)))
    containers = result.object["spec"]["trialTemplate"]["trialSpec"]["spec"]["template"]["spec"]["containers"]
    assert [container.get("resources") for container in containers] == [None, expected]
    assert outcomes(result) == ["repair trial-resources"]


@pytest.mark.parametrize(
    ("template", "group", "hosts", "found"),
    [
        (b.template(), {}, 1, []),
        (b.template(), {"numOfHosts": 0}, 1, ["repair num-of-hosts"]),
        (b.template(), {"numOfHosts": 3}, 3, []),
        (b.tpu("2x2x4"), {}, 4, ["repair num-of-hosts"]),
        (b.tpu("2x4", chips=8), {}, 1, []),
        (b.tpu("1x1"), {}, 1, []),
        (b.tpu("2x2x4"), {"replicas": 8}, 1, ["warn tpu-topology"]),
        (b.tpu("2x2x4"), {"numOfHosts": 1}, 1, ["deny tpu-topology"]),
        (b.tpu("2x2x4"), {"numOfHosts": 2, "replicas": 4}, 2, ["deny tpu-topology"]),
        (b.tpu("large"), {"numOfHosts": 2}, 2, []),
        (
            b.tpu("8x8x8")
            | {"metadata": {"annotations": {"cloud.google.com/gke-tpu-slice-topology": "2x2x2"}}},
            {},
            2,
            ["repair num-of-hosts"],
        ),
    ],
)
def test_hosts(template, group, hosts, found):
    result = admit(b.ray_cluster(b.template(), b.ray_group(template, **group)))
    assert result.object["spec"]["workerGroupSpecs"][0]["numOfHosts"] == hosts
    assert outcomes(result) == found


def test_a_file_is_not_given_the_ordinary_default_of_one_host():
    assert admit(b.ray_cluster(b.template(), b.ray_group(b.template())), offline=True).patch == []


def test_a_controllers_pod_is_repaired_but_neither_sized_nor_checked():
    faulty = b.template(b.container(limits={"memory": "1m"}), resources=BLOCK)
    result = admit(b.owned_by(b.pod(faulty), "batch/v1", "Job"))
    assert main_resources(result.object) == {"limits": {"memory": "1m", b.GPU: "1"}}
    assert outcomes(result) == ["repair pod-level-resources"]
    assert result.gang is None


@pytest.mark.parametrize(
    "metadata",
    [
        {"deletionTimestamp": "2026-01-01T00:00:00Z"},
        {"annotations": {"kubernetes.io/config.mirror": "x"}},
        {
            "annotations": {
                "yunikorn.apache.org/placeholder": "true",
                "yunikorn.apache.org/task-group-name": "a",
            }
        },
    ],
)
def test_deleted_mirror_and_placeholder_pods_pass_untouched(metadata):
    result = admit(b.pod(b.template(metadata=metadata, resources=BLOCK)))
    assert (result.patch, result.findings) == ([], [])


def test_a_declared_kind_needs_no_code():
    pod_sets = [
        {"template": "spec.driver"},
        {"template": "spec.pools[*].template", "replicas": "spec.pools[*].size", "mainContainer": "main"},
    ]
    kind = {"group": "x.io", "version": "v1", "kind": "Run", "resource": "runs", "podSets": pod_sets}
    pool = b.template(b.container("logs"), b.container(), resources=BLOCK)
    spec = {"driver": b.sized(cpu=1), "least": 3, "pools": [{"size": 4, "template": pool}]}
    result = admit(
        b.manifest("x.io/v1", "Run", spec), config={"kinds": [kind | {"minAvailable": "spec.least"}]}
    )
    assert result.object["spec"]["pools"][0]["template"]["spec"]["containers"][1]["resources"] == BLOCK
    assert figures(result.object) == (3, {"cpu": "1", b.GPU: "2"})


BUDGET = b.template(resources={"limits": {"cpu": "2"}})
MESH = {"sidecars": [{"name": "proxy", "requests": {"cpu": "100m"}}]}


@pytest.mark.parametrize(
    ("how", "stays"),
    [
        ({}, False),
        ({"cluster": [b.limit_range(max={"cpu": "1"})]}, True),
        ({"cluster": [b.limit_range(default={"memory": "1Gi"})]}, False),
        # Kubernetes would refuse a container whose default limit is above the pod's.
        ({"cluster": [b.limit_range(default={"cpu": "4"})]}, False),
        ({"cluster": [b.quota({"memory": "9Gi"})]}, True),
        # An injected sidecar would have to state its cpu too.
        ({"cluster": [b.quota({"cpu": "9", "limits.cpu": "9"})]}, True),
        ({"cluster": [b.quota({"memory": "9Gi"}), b.limit_range(default={"memory": "1Gi"})]}, False),
        ({"cluster": [b.quota({"pods": "9"})]}, False),
        ({"view": {"unreadable": frozenset({"limitranges"})}}, True),
        ({"view": {"unreadable": frozenset({"namespaces"})}}, True),
        ({"config": MESH}, True),
    ],
)
def test_a_valid_budget_moves_only_where_that_changes_nothing(how, stays):
    result = admit(b.job(BUDGET), **how)
    assert (result.object["spec"] == b.job(BUDGET)["spec"]) == stays
    assert ["must" in finding.message for finding in result.findings] == ([] if stays else [False])


ISTIO = {"istio-injection": "enabled"}


@pytest.mark.parametrize(
    ("namespace", "metadata", "stays"),
    [
        (ISTIO, {}, True),
        ({"istio.io/rev": "canary"}, {}, True),
        ({"kuma.io/sidecar-injection": "enabled"}, {}, True),
        ({}, {"labels": {"istio.io/rev": "canary"}}, True),
        ({}, {"labels": {"sidecar.istio.io/inject": "true"}}, True),
        ({}, {"annotations": {"sidecar.istio.io/inject": "true"}}, True),
        ({}, {"annotations": {"linkerd.io/inject": "enabled"}}, True),
        ({}, {"annotations": {"vault.hashicorp.com/agent-inject": "true"}}, True),
        ({}, {"annotations": {"dapr.io/enabled": "true"}}, True),
        ({}, {"annotations": {"gke-gcsfuse/volumes": "true"}}, True),
        (ISTIO, {"annotations": {"linkerd.io/inject": "disabled"}}, True),
        (ISTIO, {"labels": {"sidecar.istio.io/inject": "false"}}, False),
        ({"istio-injection": "disabled"}, {}, False),
        ({"istio.io/dataplane-mode": "ambient"}, {"labels": {"app": "a"}}, False),
    ],
)
def test_a_budget_stays_where_a_webhook_may_add_a_container(namespace, metadata, stays):
    job = b.job(BUDGET | {"metadata": metadata})
    assert (admit(job, cluster=[b.namespace("default", **namespace)]).object["spec"] == job["spec"]) == stays


@pytest.mark.parametrize(("of_pod", "stays"), [({}, True), ({"linkerd.io/inject": "disabled"}, False)])
def test_linkerd_is_turned_on_by_an_annotation_of_the_namespace(of_pod, stays):
    namespace = b.with_metadata(b.namespace("default"), annotations={"linkerd.io/inject": "enabled"})
    job = b.job(BUDGET | {"metadata": {"annotations": of_pod}})
    assert (admit(job, cluster=[namespace]).object["spec"] == job["spec"]) == stays


def test_a_budget_that_was_moved_before_the_mesh_came_stays_moved():
    file = b.deployment(BUDGET)
    stored = admit(file).object
    assert admit(file, stored, [b.namespace("default", **ISTIO)]).object == stored


@pytest.mark.parametrize("budget", [{}, {"limits": {"cpu": "2"}}], ids=str)
def test_claims_leave_a_block_that_otherwise_stays(budget):
    claims = {"claims": [{"name": "gpu"}]}
    stored = admit(b.job(b.template(b.container(), b.container("helper"), resources=budget | claims))).object
    spec = stored["spec"]["template"]["spec"]
    assert (spec.get("resources", {}), spec["containers"][0]["resources"]) == (budget, claims)


def test_a_moved_claim_is_not_taken_for_the_containers_own_when_the_file_comes_again():
    block = {"limits": {"cpu": "2"}, "claims": [{"name": "gpu"}]}
    stored = admit(b.deployment(b.template(resources=block))).object
    sent = copy.deepcopy(stored)
    sent["spec"]["template"]["spec"]["resources"] = block
    assert admit(sent, stored).object == stored
