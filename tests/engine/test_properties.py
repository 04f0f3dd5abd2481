"""`admit` itself asserts that each patch applies and that a second pass is empty."""

import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import builders as b
from tests.support import strategies
from tests.support.admitting import APPLY, admit, applied

versions = st.sampled_from([{"version": (1, 33)}, {"version": (1, 34)}])
OUR_KEYS = {"resources", "limits", "requests", "numOfHosts", "annotations", "labels", "runPolicy"}


def without_ours(value):
    if isinstance(value, dict):
        kept = {
            key: item if key == "future" else without_ours(item)
            for key, item in value.items()
            if key not in OUR_KEYS
        }
        return {key: item for key, item in kept.items() if item != {}}
    return [without_ours(item) for item in value] if isinstance(value, list) else value


@given(strategies.workloads(), versions)
def test_no_other_field_changes(obj, view):
    assert without_ours(admit(obj, view=view).object) == without_ours(obj)


@given(strategies.workloads(), versions, st.integers())
def test_key_order_does_not_matter(obj, view, seed):
    first, second = admit(obj, view=view), admit(strategies.shuffled(obj, random.Random(seed)), view=view)
    assert (first.patch, first.findings) == (second.patch, second.findings)


@given(strategies.workloads(), versions)
def test_sending_the_same_file_again_gives_the_stored_object(obj, view):
    created = admit(applied(obj, obj), view=view, manager=APPLY)
    if created.allowed:
        again = admit(applied(obj, obj), created.object, view=view, manager=APPLY, nonce="2")
        assert again.allowed
        assert again.object == created.object
        assert admit(created.object, created.object, view=view).patch == []


@given(strategies.workloads(), versions)
def test_a_file_and_the_webhook_agree(obj, view):
    online, offline = admit(obj, view=view), admit(obj, view=view, offline=True)
    assert online.allowed == offline.allowed
    assert (online.gang and online.gang.shapes) == (offline.gang and offline.gang.shapes)


ODD_VALUES = st.sampled_from(["0", "1", 2, "500m", "1.5", 0.5, "1Mi", "-1", "x", None, True])
ODD_NAMES = st.sampled_from(["cpu", "memory", "gpu", b.GPU, "hugepages-2Mi", "kubernetes.io/x"])
ODD_KEYS = st.sampled_from(["limits", "requests", "limits", "requests", "limit"])


@settings(max_examples=1000)
@given(st.dictionaries(ODD_KEYS, st.dictionaries(ODD_NAMES, ODD_VALUES, max_size=2), max_size=2))
def test_the_quick_look_hides_nothing_from_the_rules(resources):
    obj = b.kubeflow("TFJob", {"Worker": (1, b.template(b.container(resources=resources)))})
    quick = admit(obj)
    with mock.patch("webhook.kinds.pod_set.is_sound", lambda resources: resources is None):
        thorough = admit(obj)
    assert (quick.patch, quick.findings) == (thorough.patch, thorough.findings)


RICH = b.template(
    b.container(requests={"gpu": 1, "google.com/tpu": 4}),
    metadata={"annotations": {"muster.dev/main-container": "main"}, "labels": {"a": "b"}},
    resources={"limits": {"cpu": 1, "x.io/y": 1}, "claims": [{"name": "c"}]},
    schedulerName="yunikorn",
    priorityClassName="high",
    runtimeClassName="kata",
    nodeSelector={"cloud.google.com/gke-tpu-topology": "2x4"},
    tolerations=[{"key": "a"}],
)
CLUSTER = [
    b.quota({"pods": "99", "limits.cpu": "99"}, scopes=["NotBestEffort"]),
    b.node("a", {"cpu": "1"}, taints=[{"key": "a", "effect": "NoSchedule"}]),
    b.runtime_class("kata", {"cpu": "1"}),
    b.training_runtime(b.replicated("node", b.sized("node"), metadata=b.TRAINER)),
]
SAMPLES = [
    *b.every_kind(RICH),
    b.train_job(numNodes=2, resourcesPerNode={"requests": {"gpu": 1}}),
    b.kubeflow(
        "PyTorchJob", {"Worker": (2, b.sized(cpu=1, spec={"schedulerName": "volcano"}))}, {"minAvailable": 1}
    ),
]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda obj: obj["kind"])
def test_a_wrong_type_at_any_field_gives_a_patch_that_applies(sample):
    sample, chance = b.annotated(sample, gang="true"), random.Random(1)
    stored = admit(sample, cluster=CLUSTER).object
    for path in strategies.paths_in(sample):
        for junk in chance.sample(strategies.JUNK, 3):
            broken = strategies.replaced(sample, path, junk)
            admit(broken, cluster=CLUSTER)
        admit(broken, stored, CLUSTER)
        admit(sample, broken, CLUSTER)
        admit(applied(sample, broken), cluster=CLUSTER, manager=APPLY)
        admit(applied(stored, broken), stored, CLUSTER, manager=APPLY)
