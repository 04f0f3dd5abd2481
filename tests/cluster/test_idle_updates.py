"""Which updates the API server sends to muster. The policy is Fail, so a condition that errs refuses them."""

import itertools
import json

import pytest

from tests.support import builders as b
from tests.support.admitting import main_resources
from tests.support.chart import Release
from tests.support.kube import Namespace, eventually
from webhook.sandbox import cluster, crds
from webhook.settings import DEFAULTS

BOTH, NEITHER = ["mutate", "validate"], []
MISPLACED = b.template(resources={"limits": {b.GPU: 1}})
HELD = {"metadata": {"finalizers": ["kueue.x-k8s.io/managed"]}}
RELEASED = {"metadata": {"finalizers": None}}
DECLARED = {"group": "example.com", "version": "v1", "kind": "Run", "resource": "runs"}
RUN = {"apiVersion": "example.com/v1", "kind": "Run", "metadata": {"name": "test"}, "pod": b.sized(gpu=1)}
OBJECTS = {
    "Pod": b.pod(b.sized(gpu=1, spec={"schedulingGates": [{"name": "example.com/wait"}]})),
    "Job": b.job(b.sized(gpu=1), suspend=True),
    "RayCluster": b.ray_cluster(b.template(), b.ray_group(b.sized(gpu=1))),
    "repaired": b.ray_cluster(MISPLACED),
    "declared": RUN,
}
_numbers = itertools.count()


@pytest.fixture(scope="module", params=["1.31", "1.34"])
def replica(request, tmp_path_factory):
    """The chart's, called on the secret path. No CRD has a schema or a status subresource."""
    definitions = crds.with_stand_ins([crds.stand_in("example.com", ("v1",), "Run", "runs")], DEFAULTS)
    kinds = [DECLARED | {"podSets": [{"template": "pod"}]}]
    with cluster.control_plane(request.param, definitions) as plane:
        values = {"webhook": {"failurePolicy": "Fail"}, "config": {"kinds": kinds}}
        release = Release(Namespace(plane), tmp_path_factory.mktemp("release"), values)
        try:
            [pod] = release.start()
            eventually(lambda: not {"/mutate", "/validate"} & set(release.paths()))
            ns = Namespace(plane)
            eventually(lambda: not ns.denial(OBJECTS["Job"]))
            yield plane, pod.log
        finally:
            release.uninstall()


class Watched(Namespace):
    def __init__(self, plane, log):
        super().__init__(plane)
        self._log, self._seen = log, 0

    def calls(self):
        """The routes that updates have reached since the last look."""
        # Its line comes after those of all earlier reviews.
        marker = f"marker-{next(_numbers)}"
        self.create(b.job(b.template(), marker), dry_run=True)
        text = eventually(lambda: marker in (text := self._log.read_text()) and text.rpartition("\n")[0])
        lines = [json.loads(line) for line in text.splitlines() if f'"namespace":"{self.name}"' in line]
        updates = [line["webhook"] for line in lines if line["operation"] == "UPDATE"]
        new, self._seen = updates[self._seen :], len(updates)
        # The API server admits a patch afresh if it has lost a race, as with the Job controller's status.
        while new[:4] == BOTH + BOTH:
            del new[:2]
        return new

    def patch(self, obj, change, manager="kueue"):
        self.api.request("PATCH", self.path(obj), change, {"fieldManager": manager})
        return self.calls()


@pytest.fixture
def ns(replica):
    return Watched(*replica)


@pytest.mark.parametrize("name", OBJECTS)
def test_a_finalizer_comes_and_goes_unseen(ns, name):
    obj = OBJECTS[name]
    ns.apply(obj, "--server-side")
    assert [ns.patch(obj, change) for change in (HELD, RELEASED)] == [NEITHER, NEITHER]

    only_a_finalizer = {key: obj[key] for key in ("apiVersion", "kind")} | HELD
    ns.apply(b.with_metadata(only_a_finalizer, name="test"), "--server-side", "--field-manager=guard")
    ns.api.request("PUT", ns.path(obj), b.with_metadata(ns.get(obj), finalizers=["example.com/other"]))
    ns.api.request("DELETE", ns.path(obj))
    assert ns.patch(obj, RELEASED) == NEITHER
    eventually(lambda: ns.get(obj) is None)


def test_a_controller_that_has_written_the_spec_is_not_taken_for_a_file(ns):
    obj = ns.create(OBJECTS["repaired"])
    assert ns.patch(obj, {"spec": {"suspend": True}}) == BOTH
    assert [ns.patch(obj, change) for change in (HELD, {"status": {"state": "ready"}})] == [NEITHER, NEITHER]


def test_a_workflows_progress_is_unseen_with_its_labels(ns):
    spec = {"entrypoint": "a", "templates": [{"name": "a", "container": b.container()}]}
    obj = ns.create(b.manifest("argoproj.io/v1alpha1", "Workflow", spec))
    step = {
        "metadata": {"labels": {"workflows.argoproj.io/phase": "Running"}},
        "status": {"phase": "Running"},
    }
    assert [ns.patch(obj, change) for change in (step, HELD)] == [NEITHER, NEITHER]
    assert ns.patch(obj, {"spec": {"parallelism": 2}}) == BOTH


@pytest.mark.parametrize("name", ["Pod", "Job", "RayCluster", "declared"])
def test_any_other_change_beside_a_finalizer_is_seen(ns, name):
    obj = ns.create(OBJECTS[name])
    owner = ns.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "owner"}})["metadata"]
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": owner["uid"]}
    metadata = [
        *({field: {"team": value}} for field in ("labels", "annotations") for value in ("a", "b", None)),
        *({"ownerReferences": references} for references in ([reference], None)),
    ]
    changes = [{"metadata": each} for each in metadata] + [{"spec": {"activeDeadlineSeconds": 600}}]
    if name in ("RayCluster", "declared"):
        changes += [{"pod": b.sized(gpu=2)}, {"resources": {"cpu": 1}}, {"resources": None}]
    for number, change in enumerate(changes):
        held = change.get("metadata", {}) | {"finalizers": [f"example.com/hold-{number}"]}
        assert ns.patch(obj, change | {"metadata": held}) == BOTH, change


def test_a_resize_is_seen(ns):
    if "pods/resize" not in [each["name"] for each in ns.api.find("/api/v1")["resources"]]:
        pytest.skip("Kubernetes 1.31 cannot resize a pod")
    ns.create(b.pod(b.sized(cpu=1, memory="1Gi")))
    larger = {"spec": {"containers": [b.container(requests={"cpu": "2"}, limits={"cpu": "2"})]}}
    ns.kubectl("patch", "pod/test", "--subresource=resize", "--patch", json.dumps(larger))
    assert ns.calls() == ["validate"]


@pytest.mark.parametrize("more", [{}, HELD["metadata"]], ids=["alone", "with a finalizer"])
def test_a_file_that_only_gives_up_a_field_takes_its_gpu_away(ns, more):
    stored = ns.apply(b.deployment(b.template(b.container(limits={"gpu": 1}))), "--server-side")
    assert main_resources(stored) == {"limits": {b.GPU: "1"}}
    without = b.with_metadata(b.deployment(b.template(b.container(limits={}))), **more)
    assert not main_resources(ns.apply(without, "--server-side"))
    assert ns.calls() == BOTH


@pytest.mark.parametrize(
    "manager", ["helm", "helm-controller", "kubectl-client-side-apply", "argocd-controller"]
)
def test_a_client_with_a_file_is_seen_where_a_repair_may_follow_it(ns, manager):
    repaired, plain = ns.create(OBJECTS["repaired"]), ns.create(OBJECTS["Job"])
    assert [ns.patch(repaired, change, manager) for change in ({}, HELD)] == [BOTH, BOTH]
    assert [ns.patch(plain, change, manager) for change in ({}, HELD)] == [BOTH, NEITHER]


def test_an_update_that_shows_no_change_is_seen_if_it_may_have_dropped_what_was_repaired(ns):
    repaired, plain = ns.create(OBJECTS["repaired"]), ns.create(OBJECTS["Job"])
    assert (ns.patch(repaired, {}), ns.patch(plain, {})) == (BOTH, NEITHER)


def test_a_file_that_is_applied_again_gets_its_warning_again(ns):
    ns.set_mode("warn")
    faulty = b.job(b.sized(memory="512m"), suspend=True)
    for _ in range(2):
        ns.apply(faulty, "--server-side")
        assert "[tiny-memory]" in str(ns.warnings)


def test_no_size_of_object_makes_the_condition_fail(ns):
    many = {f"k{number:x}": "" for number in range(40_000)}
    long = ns.create(b.with_metadata(RUN, name="long", labels=many) | {"notes": "x" * 300_000})
    assert ns.patch(long, HELD) == NEITHER

    wide = ns.create(b.with_metadata(RUN, name="wide") | many)
    assert ns.patch(wide, HELD) == BOTH

    shared = ns.create(b.with_metadata(RUN, name="shared"))
    entry = {"operation": "Apply", "apiVersion": RUN["apiVersion"], "fieldsType": "FieldsV1"}
    for count, calls in ((98, NEITHER), (3000, BOTH)):
        managers = [entry | {"manager": f"m{n}", "fieldsV1": {"f:pod": {}}} for n in range(count)]
        ns.patch(shared, {"metadata": {"managedFields": managers}})
        assert [ns.patch(shared, change) for change in (HELD, RELEASED)] == [calls, calls]
