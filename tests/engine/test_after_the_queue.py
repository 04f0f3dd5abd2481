"""The later gates see a pod as Kueue will release it, and never stand in Kueue's way."""

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.admitting import outcomes, view_with
from tests.support.queues import gpu_job, verdict, words
from webhook import engine, settings

NO_NODE = ["warn no-node-fits"]
TAINT = {"key": "pool", "value": "ml", "effect": "NoSchedule"}
NODES = [
    b.node("small", {b.GPU: "2"}, {"type": "t4"}),
    b.node("large", {b.GPU: "8"}, {"type": "a100"}, [TAINT]),
]
T4, A100 = q.flavor("t4", nodeLabels={"type": "t4"}), q.flavor("a100", nodeLabels={"type": "a100"})
TOLERANT = q.flavor("a100", nodeLabels={"type": "a100"}, tolerations=[TAINT])
ENFORCED = {"rules": {"no-node-fits": "enforce"}}


def cluster(a100=TOLERANT, quota=8, **spec):
    queue = q.cluster_queue(q.group(t4={"gpu": 16}, a100={"gpu": quota}), **spec)
    return [*NODES, T4, a100, queue, q.local_queue()]


def checked_by(controller, **rule):
    strategy = {"admissionChecks": [{"name": "check", **rule}]}
    check = q.kueue("AdmissionCheck", "check", controllerName=f"kueue.x-k8s.io/{controller}")
    return [*cluster(quota=16, admissionChecksStrategy=strategy), check]


def test_each_possible_flavors_labels_and_tolerations_are_added():
    assert verdict(gpu_job(gpus=8), cluster()) == []
    assert verdict(gpu_job(gpus=8), cluster(A100)) == NO_NODE
    assert verdict(gpu_job(gpus=8), cluster(quota=4)) == NO_NODE
    assert 'with Kueue\'s flavor "t4", no node' in words(gpu_job(gpus=8), cluster(quota=4))


def test_a_flavor_that_is_not_in_view_may_add_any_toleration():
    assert verdict(gpu_job(gpus=8), [each for each in cluster(A100) if each is not T4], view={}) == []


def test_a_kind_that_kueue_may_leave_alone_may_also_run_as_it_is():
    job = q.queued(
        b.kubeflow("TFJob", {"Worker": (1, b.sized(gpu=8, spec={"tolerations": [TAINT], "hostIPC": True}))})
    )
    assert verdict(job, cluster(quota=4)) == []
    assert verdict(job, cluster(quota=4), config={"kueue": {"kinds": ["TFJob"]}}) == NO_NODE


def test_provisioning_lifts_the_nodes_for_its_flavors():
    assert verdict(gpu_job(gpus=16), checked_by("provisioning-request")) == []
    on_t4 = gpu_job(gpus=16, nodeSelector={"type": "t4"})
    assert verdict(on_t4, checked_by("provisioning-request", onFlavors=["a100"])) == NO_NODE


@pytest.mark.parametrize("managed_by", [None, "kueue.x-k8s.io/multikueue"])
def test_multikueue_lifts_nodes_and_quotas_but_not_the_queue(managed_by):
    def job(gpus):
        return q.queued(b.job(b.sized(gpu=gpus), managedBy=managed_by))

    local = [*checked_by("multikueue"), b.quota({f"requests.{b.GPU}": "1"})]
    assert (verdict(job(16), local), verdict(job(17), local)) == ([], ["deny gang-over-queue"])


def stored(pods=1, suspend=True, **spec):
    job = q.queued(b.job(b.sized(gpu=1, spec=spec), parallelism=pods, suspend=suspend))
    return b.with_metadata(job, resourceVersion="1")


def updated(new, old, user="alice"):
    request = engine.Request(new, old, user=user)
    return outcomes(engine.validate(request, settings.parse(ENFORCED), view_with(cluster(), q.WHOLE)))


def test_a_release_is_never_denied():
    lost = {"nodeSelector": {"zone": "gone"}}
    assert updated(stored(suspend=False, **lost), stored()) == NO_NODE
    assert updated(stored(**lost), stored()) == ["deny no-node-fits"]
    assert updated(stored(17, suspend=False), stored()) == ["deny gang-over-queue"]


@pytest.mark.parametrize(
    ("user", "severity"),
    [
        ("system:serviceaccount:kueue-system:kueue-controller-manager", "warn"),
        ("system:serviceaccount:default:kueue", "deny"),
        ("system:serviceaccount:ci:deployer", "deny"),
        ("system:serviceaccount:ci:my-kueue-bot", "deny"),
        ("system:serviceaccount:ci:kueue-controller-manager", "deny"),
        ("kueue", "deny"),
    ],
)
def test_kueue_may_give_a_job_its_size_back(user, severity):
    assert updated(stored(17), stored(2, suspend=False), user) == [f"{severity} gang-over-queue"]


def test_a_stored_job_that_is_too_large_may_shrink_and_not_grow():
    assert updated(stored(17), stored(18)) == ["warn gang-over-queue"]
    assert updated(stored(19), stored(18)) == ["deny gang-over-queue"]


def test_a_check_of_the_sites_own_may_add_any_toleration():
    *others, check = checked_by("of-the-site")
    active = check | {"status": {"conditions": [{"type": "Active", "status": "True"}]}}
    assert verdict(gpu_job(gpus=8), [*others, A100, active]) == []
