import json

import pytest

from tests.support import builders as b
from tests.support.admitting import figures, main_resources
from tests.support.kube import Namespace, eventually
from webhook.cluster import probe

sides = pytest.mark.parametrize("side", ["--server-side=false", "--server-side"])
TEMPLATES = {
    "gpu": b.template(b.container(requests={"cpu": "100m"}), resources={"limits": {b.GPU: 1}}),
    "cpu-and-memory": b.template(
        resources={"requests": {"cpu": "100m"}, "limits": {"cpu": "1", "memory": "1024Mi"}}
    ),
    "short-name": b.template(b.container(requests={"gpu": 1})),
    "two-containers": b.template(
        b.container(),
        b.container("b", requests={"cpu": "100m"}),
        resources={"limits": {"cpu": "1", b.GPU: 1}},
    ),
}
# Pods that name this are never bound, so nothing but the test writes to them.
PARKED = {"schedulerName": "none"}


def gpus(count):
    return b.template(resources={"limits": {b.GPU: str(count)}}, **PARKED)


def essence(obj):
    annotations = obj["metadata"].get("annotations", {})
    return obj["spec"], {
        key: value for key, value in annotations.items() if "deployment.kubernetes.io" not in key
    }


@sides
@pytest.mark.parametrize("block", TEMPLATES)
@pytest.mark.parametrize("build", [b.job, b.pod, b.deployment])
def test_a_second_apply_changes_nothing(each, build, block, side):
    file = build(TEMPLATES[block] | {"spec": TEMPLATES[block]["spec"] | PARKED})
    first = each.apply(file, side)
    repairs = "device-limit,gpu-name" if block == "short-name" else "pod-level-resources"
    assert first["metadata"]["annotations"]["muster.dev/repairs"] == repairs
    assert essence(each.apply(file, side)) == essence(first)


@sides
def test_editing_a_deployments_block_stores_the_edit(each, side):
    each.apply(b.deployment(gpus(1)), side)
    assert main_resources(each.apply(b.deployment(gpus(2)), side)) == {"limits": {b.GPU: "2"}}


@sides
@pytest.mark.parametrize("section", ["limits", "requests"])
def test_editing_a_renamed_gpu_stores_the_edit(ns, side, section):
    for count in (1, 2):
        stored = ns.apply(b.deployment(b.template(b.container(**{section: {"gpu": count}}), **PARKED)), side)
    assert main_resources(stored) == {"limits": {b.GPU: "2"}, section: {b.GPU: "2"}}


@sides
def test_values_become_the_authors_once_the_file_is_fixed(ns, side):
    ns.apply(b.deployment(gpus(1)), side)
    fixed = b.template(b.container(limits={b.GPU: 1}), resources={"limits": {"cpu": "2"}}, **PARKED)
    stored = ns.apply(b.deployment(fixed), side)
    assert main_resources(stored) == {"limits": {b.GPU: "1"}}
    assert stored["spec"]["template"]["spec"]["resources"] == {"limits": {"cpu": "2"}}


@pytest.mark.parametrize("build", [b.job, b.pod])
def test_an_edit_that_cannot_be_stored_is_refused_and_not_dropped(each, build):
    each.apply(build(gpus(1)))
    assert "delete it and create it again" in each.denial(build(gpus(2)))


@sides
def test_changing_parallelism_updates_the_annotations(each, side):
    each.apply(b.job(gpus(2), parallelism=1), side)
    assert figures(each.apply(b.job(gpus(2), parallelism=3), side)) == (3, {b.GPU: "6"})


@sides
@pytest.mark.parametrize("build", [b.job, b.pod, b.deployment])
def test_work_stored_before_muster_is_neither_blocked_nor_changed(each, build, side):
    def is_reviewed():
        return bool(probe.dry_run(each.api, each.name).keys() & probe.EXPECTED.keys())

    each.label({"muster.dev/mode": "off"})
    eventually(lambda: not is_reviewed())
    faulty = [b.container("init", limits={"memory": "512m"})]
    files = [
        build(b.template(resources={"limits": {"cpu": "1"}}, **PARKED), name="misplaced"),
        build(b.template(initContainers=faulty, **PARKED), name="faulty"),
    ]
    before = [each.apply(file, side)["spec"] for file in files]
    each.label({"muster.dev/mode": None})
    eventually(is_reviewed)
    for file, spec in zip(files, before, strict=True):
        target = f"{file['kind']}/{file['metadata']['name']}"
        assert each.apply(file, side)["spec"] == spec
        each.kubectl("label", target, "team=a")
        assert each.get(file)["spec"] == spec
        each.kubectl("delete", target, "--cascade=foreground")
        assert each.get(file) is None


def tf_job(count):
    return b.kubeflow("TFJob", {"Worker": (2, gpus(count))})


PRUNED = [
    pytest.param("1.31", lambda count: b.deployment(gpus(count)), ["spec", "template"], id="1.31"),
    pytest.param("1.34", tf_job, ["spec", "tfReplicaSpecs", "Worker", "template"], id="TFJob"),
]


@pytest.mark.parametrize(("version", "build", "path"), PRUNED)
def test_a_pruned_gpu_is_recovered_but_never_from_a_stale_record(planes, version, build, path):
    ns = Namespace(planes(version))

    def limits():
        template = ns.get(build(1))
        for step in path:
            template = template[step]
        return (main_resources(template) or {}).get("limits", {})

    def patch(operation):
        pointer = f"/{'/'.join(path)}/spec/containers/0/resources/limits/nvidia.com~1gpu"
        ns.kubectl("patch", target, "--type=json", "--patch", f'[{{{operation}, "path": "{pointer}"}}]')
        ns.kubectl("annotate", target, "--overwrite", f"step={operation}")

    target = f"{build(1)['kind']}/test"
    first = ns.apply(build(1), "--validate=warn")
    assert limits() == {b.GPU: "1"}
    assert "last-applied" in ns.warnings[0]
    assert essence(ns.apply(build(1), "--validate=warn")) == essence(first)
    # For a built-in kind, kubectl itself cannot make a patch of a field that the server does not have.
    if version != "1.31":
        ns.apply(build(2), "--validate=warn")
        assert limits() == {b.GPU: "2"}
    patch('"op": "replace", "value": "4"')
    assert limits() == {b.GPU: "4"}
    patch('"op": "remove"')
    assert limits() == {}


@pytest.mark.parametrize("build", [b.job, b.pod])
def test_a_recovered_gpu_survives_a_second_apply_of_an_immutable_kind(planes, build):
    ns = Namespace(planes("1.31"))
    first = ns.apply(build(gpus(1)), "--validate=warn")
    assert main_resources(first)["limits"] == {b.GPU: "1"}
    assert essence(ns.apply(build(gpus(1)), "--validate=warn")) == essence(first)


def test_a_tpu_group_keeps_its_hosts_when_it_is_scaled(ns):
    for replicas in (1, 4, 3):
        stored = ns.apply(b.ray_cluster(b.template(), b.ray_group(b.tpu("2x2x4"), replicas)))
        assert figures(stored)[0] == 1 + 4 * replicas


@sides
@pytest.mark.parametrize("build", [b.job, b.deployment, lambda template: b.leader_worker_set(2, template)])
def test_a_gpu_passes_over_a_sidecar_at_each_apply(ns, build, side):
    shipper = b.container("log-shipper", image="fluent/fluent-bit:3.2")
    file = build(b.template(shipper, b.container("app"), resources={"limits": {b.GPU: 1}}, **PARKED))
    first = ns.apply(file, side)
    assert list(*json.loads(first["metadata"]["annotations"]["muster.dev/moved"]).values()) == ["app"]
    assert essence(ns.apply(file, side)) == essence(first)


@pytest.mark.parametrize(
    ("file", "flag"),
    [
        (b.ray_cluster(gpus(1)), "--server-side=false"),
        (b.ray_cluster(gpus(1)), "--server-side"),
        (tf_job(1), "--validate=warn"),
    ],
)
def test_a_gpu_that_an_unseen_apply_lost_is_told_of_at_the_next_update(ns, file, flag):
    ns.apply(file, flag)
    # Where it is off, muster leaves an object just as it does when it is down.
    ns.set_mode("off")
    ns.apply(file, flag)
    ns.set_mode("enforce")
    ns.kubectl("label", f"{file['kind']}/test", "team=a")
    assert any(b.GPU in warning for warning in ns.warnings)


@pytest.mark.parametrize("build", [b.pod, b.job])
def test_the_question_is_shown_beside_the_api_servers_refusal(ns, build):
    template = b.template(b.container("app"), b.container("cache"), resources={"limits": {b.GPU: 1}})
    said = ns.denial(build(template))
    assert ("muster.dev/main-container" in said, "Unsupported value" in said) == (True, True), said


def patch_head(ns, operation, path, **more):
    patch = [{"op": operation, "path": f"/spec/headGroupSpec/template/spec/{path}", **more}]
    ns.kubectl("patch", "raycluster/test", "--type=json", "--patch", json.dumps(patch))


def is_warned_at_next_update(ns):
    ns.kubectl("label", "raycluster/test", "team=a")
    return any(b.GPU in warning for warning in ns.warnings)


@pytest.mark.parametrize("by_patch", [True, False])
def test_an_unseen_loss_is_told_of_unless_the_file_dropped_the_gpu(ns, by_patch):
    bare = b.ray_cluster(b.template(**PARKED))
    ns.apply(bare if by_patch else b.ray_cluster(gpus(1)))
    if by_patch:
        patch_head(ns, "add", "resources", value={"limits": {b.GPU: "1"}})
    ns.set_mode("off")
    if not by_patch:
        ns.apply(bare)
    patch_head(ns, "replace", "containers", value=[b.container()])
    ns.set_mode("enforce")
    assert is_warned_at_next_update(ns) == by_patch


@pytest.mark.parametrize("mode", ["enforce", "off"])
def test_a_removal_by_hand_that_muster_saw_is_no_loss(ns, mode):
    ns.apply(b.ray_cluster(gpus(1)))
    ns.set_mode(mode)
    patch_head(ns, "remove", "containers/0/resources")
    ns.set_mode("enforce")
    assert is_warned_at_next_update(ns) == (mode == "off")
