"""Pod sets whose template the author did not write as one, and kinds that embed others."""

import json

import pytest

from tests.support import builders as b
from tests.support.admitting import APPLY, admit, applied, figures, outcomes
from webhook.catalog import KNOWN
from webhook.fields import dotted
from webhook.kinds.kind import Family, Kind
from webhook.kinds.pod_set import PodSet, of_bare_spec
from webhook.manifests import rewrite
from webhook.manifests.cluster import objects_in
from webhook.manifests.inputs import InputFile
from webhook.manifests.reviewer import Reviewer, edits_for
from webhook.settings import DEFAULTS
from webhook.view import EMPTY

ONE_GPU = {"limits": {b.GPU: "1"}}


def read_bare(reader):
    """`spec.pods` is a pod spec."""
    at = (*reader.path, "spec", "pods")
    reader.workload.pod_sets.append(of_bare_spec("pods", at, reader.at(at), 2))


def read_server(reader):
    """`spec.model` is the one container, and `spec.resources` is where its resources land by mistake."""
    at = (*reader.path, "spec", "model")
    template = {"spec": {"containers": [{"name": "model"} | reader.at(at)]}}
    pod_set = PodSet("server", at, template, 2, origins={("spec", "containers", 0): at})
    pod_set.places.wrong_places = ((*reader.path, "spec", "resources"),)
    reader.workload.pod_sets.append(pod_set)


def read_wrapper(reader):
    reader.embed(reader.read_any(reader.workload.root, (*reader.path, "spec", "inner"), reader.context))


@pytest.fixture(autouse=True)
def kinds(monkeypatch):
    for name, read in (("Bare", read_bare), ("Server", read_server), ("Wrapper", read_wrapper)):
        kind = Kind("example.com", ("v1",), name, f"{name.lower()}s", read, family=Family.JOBSET)
        monkeypatch.setitem(KNOWN.kinds, (kind.group, name), kind)


def bare(*containers, **spec):
    return b.manifest("example.com/v1", "Bare", {"pods": b.template(*containers, **spec)["spec"]})


def server(model, **spec):
    return b.manifest("example.com/v1", "Server", {"model": {"image": "example.com/app:1"} | model, **spec})


def wrapper(inner):
    return b.manifest("example.com/v1", "Wrapper", {"inner": inner})


REPAIRS = [
    (bare(resources=ONE_GPU), bare(b.container(resources=ONE_GPU)), "spec.pods.resources"),
    (bare(**ONE_GPU), bare(b.container(resources=ONE_GPU)), "spec.pods.limits"),
    (server({}, resources=ONE_GPU), server({"resources": ONE_GPU}), "spec.resources.limits"),
    (server(ONE_GPU), server({"resources": ONE_GPU}), "spec.model.limits"),
    (
        server({"resources": {"limits": {"gpu": "1"}}}),
        server({"resources": ONE_GPU}),
        "spec.model.resources.limits.gpu",
    ),
    (
        wrapper(server({}, resources=ONE_GPU)),
        wrapper(server({"resources": ONE_GPU})),
        "spec.inner.spec.resources.limits",
    ),
]


@pytest.mark.parametrize(("faulty", "right", "path"), REPAIRS)
def test_a_repair_is_made_and_told_at_the_authors_paths(faulty, right, path):
    result = admit(faulty)
    assert (result.object["spec"], figures(result.object)) == (right["spec"], (2, {b.GPU: "2"}))
    assert [dotted(finding.path) for finding in result.findings] == [path]
    assert admit(right).findings == []


@pytest.mark.parametrize(("faulty", "right"), [case[:2] for case in REPAIRS])
def test_a_file_is_fixed_at_the_authors_paths(faulty, right):
    file = InputFile("job.json", json.dumps(faulty, indent=2))
    [workloads] = Reviewer([(file, objects_in(file))], DEFAULTS, EMPTY, "default").review(file)
    assert json.loads(rewrite.apply(file.text, edits_for(file.text, workloads))) == right


@pytest.mark.parametrize(
    ("obj", "cluster", "path"),
    [
        (bare(b.container(limits={"memory": "1m"})), [], "spec.pods.containers[0].resources.limits.memory"),
        (server({"resources": {"limits": {"memory": "1m"}}}), [], "spec.model.resources.limits.memory"),
        (bare(b.container(limits={"cpu": "2"})), [b.node("a", {"cpu": "1"})], "spec.pods"),
        (server({"resources": {"limits": {"cpu": "2"}}}), [b.node("a", {"cpu": "1"})], "spec.model"),
    ],
)
def test_a_check_names_the_authors_path(obj, cluster, path):
    assert [dotted(finding.path) for finding in admit(obj, cluster=cluster).findings] == [path]


@pytest.mark.parametrize(
    ("first", "second", "right"),
    [
        (bare(resources=ONE_GPU), bare(), bare(b.container(resources={}))),
        (server({}, resources=ONE_GPU), server({}), server({"resources": {}})),
    ],
)
def test_a_device_that_leaves_the_file_leaves_the_stored_object(first, second, right):
    stored = admit(applied(first, first), manager=APPLY).object
    assert admit(applied(stored, second), stored, manager=APPLY).object["spec"] == right["spec"]


def test_pods_with_no_template_to_name_a_gang_on_are_not_wired():
    obj = b.annotated(bare(schedulerName="koord-scheduler"), gang="true")
    result = admit(obj)
    assert (result.object["spec"], outcomes(result)) == (obj["spec"], ["warn gang-wiring"])
