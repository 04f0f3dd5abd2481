"""The queues of Volcano and KAI, and Kubernetes' own gangs. The facts are from their source."""

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.admitting import admit, figures
from tests.support.queues import kai_queue, verdict, volcano_queue, words
from webhook.systems.kai.sources import KAI_QUEUES

OVER, MAY_BE_OVER = ["deny gang-over-queue"], ["warn gang-over-queue"]
UNAVAILABLE = ["warn queue-unavailable"]
FOUR = [volcano_queue(capability={b.GPU: "4", "cpu": "0"})]
ON_VOLCANO = {"schedulerName": "volcano"}


def volcano_job(pods, queue="research"):
    return b.volcano_job(b.task("a", pods, b.sized(gpu=1, cpu=1)), queue=queue)


def on_volcano(gpus=1, **notes):
    notes = {"scheduling.volcano.sh/queue-name": "research"} | notes
    return b.sized(gpu=gpus, metadata={"annotations": notes}, spec=ON_VOLCANO)


def tf_job(pods, spec=ON_VOLCANO, **policy):
    return b.kubeflow("TFJob", {"Worker": (pods, b.sized(gpu=1, spec=spec))}, {"queue": "research"} | policy)


def ray_cluster(pods):
    workers = b.ray_group(b.sized(gpu=1, spec=ON_VOLCANO), pods)
    return q.labelled(b.ray_cluster(b.template(**ON_VOLCANO), workers), {"volcano.sh/queue-name": "research"})


def with_minimum(job, key, pods):
    return b.with_metadata(job, annotations={key: str(pods)})


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (volcano_job(4), []),
        (volcano_job(5), OVER),
        (b.job(on_volcano(), parallelism=9), []),
        (b.job(on_volcano(5)), OVER),
        (with_minimum(b.job(on_volcano(), parallelism=9), "scheduling.volcano.sh/group-min-member", 4), []),
        (with_minimum(b.job(on_volcano(), parallelism=9), "scheduling.volcano.sh/group-min-member", 5), OVER),
        (b.job(on_volcano(5, **{"scheduling.k8s.io/group-name": "mine"})), []),
        (b.job(b.sized(gpu=5, metadata=on_volcano()["metadata"])), []),
        (tf_job(5), OVER),
        (tf_job(5, minAvailable=4), []),
        (tf_job(1, minResources={b.GPU: "5"}), OVER),
        (tf_job(5, spec={}), MAY_BE_OVER),
        (ray_cluster(4), []),
        (ray_cluster(5), OVER),
    ],
)
def test_volcanos_capability(obj, expected):
    assert verdict(obj, FOUR) == expected


def test_volcanos_tree():
    tree = [volcano_queue("science", capability={b.GPU: "4"}), volcano_queue(parent="science")]
    assert verdict(volcano_job(5), tree) == MAY_BE_OVER
    assert verdict(volcano_job(1, "science"), tree) == ["deny queue-mismatch"]
    assert "under it: research" in words(volcano_job(1, "science"), tree)
    assert verdict(tf_job(1, queue="science"), tree) == ["warn queue-mismatch"]
    assert (
        verdict(
            volcano_job(5), [volcano_queue("root", capability={b.GPU: "4"}), volcano_queue(parent="root")]
        )
        == []
    )


def test_only_the_guarantees_of_others_count_and_each_once():
    def guaranteed(name, gpus, **spec):
        return volcano_queue(name, guarantee={"resource": {b.GPU: str(gpus)}}, **spec)

    cluster = [
        b.node("a", {b.GPU: "8", "cpu": "9"}),
        guaranteed("research", 2),
        guaranteed("x", 3),
        guaranteed("y", 3, parent="x"),
    ]
    assert (verdict(volcano_job(5), cluster), verdict(volcano_job(6), cluster)) == ([], MAY_BE_OVER)
    assert verdict(volcano_job(6), cluster, config={"nodePools": [{}]}) == []


def test_a_missing_volcano_queue():
    assert 'did you mean "research"?' in words(volcano_job(1, "reserch"), FOUR)
    assert verdict(volcano_job(1, "default"), FOUR) == verdict(volcano_job(1, None), FOUR) == []
    assert verdict(volcano_job(1, "other"), FOUR, view={}) == []


def on_kai(pods=1, labels=None, notes=None, spec=None, gang=True, **limits):
    template = b.sized(
        metadata={"annotations": notes or {}},
        spec={"schedulerName": "kai-scheduler"} | (spec or {}),
        **limits,
    )
    job = q.labelled(
        b.job(template, parallelism=pods), {"kai.scheduler/queue": "vision"} if labels is None else labels
    )
    return b.annotated(job, gang="true") if gang else job


@pytest.mark.parametrize(
    ("limits", "within", "beyond"),
    [
        ({"gpu": {"limit": 4}}, on_kai(4, gpu=1), on_kai(5, gpu=1)),
        ({"gpu": {"limit": 4}}, on_kai(9, gpu=4, gang=False), on_kai(9, gpu=5, gang=False)),
        (
            {"gpu": {"limit": 1.5}},
            on_kai(3, notes={"gpu-fraction": "0.5"}),
            on_kai(4, notes={"gpu-fraction": "0.5"}),
        ),
        ({"gpu": {"limit": None}}, on_kai(cpu=1), on_kai(**{"amd.com/gpu": 1})),
        ({"cpu": {"limit": 2000}}, on_kai(cpu=2), on_kai(cpu="2001m")),
        ({"memory": {"limit": 1024}}, on_kai(memory="1024M"), on_kai(memory="1Gi")),
    ],
)
def test_kais_limits_in_its_units_at_each_level(limits, within, beyond):
    for tree in ([kai_queue(**limits)], [kai_queue("top", **limits), kai_queue(parent="top")]):
        assert (verdict(within, tree), verdict(beyond, tree)) == ([], OVER)


@pytest.mark.parametrize(
    ("labels", "priority", "expected"),
    [
        ({}, None, []),
        ({}, 99, []),
        ({}, 100, OVER),
        ({"kai.scheduler/preemptibility": "preemptible"}, 100, []),
        ({"kai.scheduler/preemptibility": "non-preemptible"}, None, OVER),
    ],
)
def test_kais_quota_binds_a_job_that_cannot_be_preempted(labels, priority, expected):
    job = q.labelled(on_kai(gpu=3, spec={"priorityClassName": "mine"} if priority else None), labels)
    assert verdict(job, [kai_queue(gpu={"quota": 2}), b.priority_class("mine", priority or 0)]) == expected


def test_a_deployment_is_not_preemptible_by_default():
    model = q.labelled(
        b.deployment(b.sized(gpu=1, spec={"schedulerName": "kai-scheduler"})),
        {"kai.scheduler/queue": "vision"},
    )
    assert verdict(model, [kai_queue(gpu={"quota": 0})]) == MAY_BE_OVER
    assert verdict(model, [kai_queue(gpu={"quota": 1})]) == []


def test_kais_tree():
    assert verdict(on_kai(), [kai_queue(), kai_queue("child", parent="vision")]) == ["deny queue-mismatch"]
    assert verdict(on_kai(), [kai_queue(parent="gone")]) == UNAVAILABLE
    assert verdict(on_kai(), [kai_queue(parent="gone")], view={}) == []
    assert verdict(on_kai(), []) == UNAVAILABLE
    assert verdict(on_kai(), [], view=q.WHOLE | {"_installed": {KAI_QUEUES.name: False}}) == []


def test_a_job_that_names_no_kai_queue():
    assert verdict(on_kai(labels={}), [kai_queue()]) == UNAVAILABLE
    assert verdict(on_kai(labels={}), [kai_queue("default-queue")]) == []
    assert verdict(on_kai(labels={"project": "vision"}, gpu=2), [kai_queue(gpu={"limit": 1})]) == MAY_BE_OVER


def native_group(policy):
    return b.manifest("scheduling.k8s.io/v1beta1", "PodGroup", {"schedulingPolicy": policy}, "mine")


@pytest.mark.parametrize(
    ("policy", "members", "is_strict"),
    [({"gang": {"minCount": 3}}, 3, True), ({"gang": {"minCount": 9}}, 4, True), ({"basic": {}}, 4, False)],
)
def test_a_native_pod_group_is_the_authors_minimum(policy, members, is_strict):
    job = b.job(b.sized(gpu=1, spec={"schedulingGroup": {"podGroupName": "mine"}}), parallelism=4)
    assert figures(admit(job, cluster=[native_group(policy)]).object) == (members, {b.GPU: str(members)})
    found = verdict(job, [native_group(policy), b.quota({"pods": "2"})])
    assert found == (["deny gang-over-quota"] if is_strict else [])


@pytest.mark.parametrize(
    ("spec", "pod_spec"),
    [
        ({"scheduling": {"schedulingPolicy": {"basic": {}}}}, {}),
        ({"scheduling": {"schedulingPolicy": {"gang": {}}}}, {}),
        ({}, {"schedulingGroup": {"podGroupName": "mine"}}),
    ],
)
def test_kubernetes_own_gang_is_never_wired_over(spec, pod_spec):
    def is_wired(spec, pod_spec):
        job = b.job(b.template(schedulerName="kai-scheduler", **pod_spec), parallelism=4, **spec)
        return "muster.dev/wired" in admit(b.annotated(job, gang="true")).object["metadata"]["annotations"]

    assert is_wired({}, {}) and not is_wired(spec, pod_spec)


def test_a_gang_that_the_scheduler_is_not_told_of_only_warns():
    job_set = b.job_set(b.replicated("a", on_volcano(), 5))
    assert (verdict(job_set, FOUR), verdict(b.annotated(job_set, gang="true"), FOUR)) == (MAY_BE_OVER, OVER)
    native = b.job(on_volcano(), parallelism=5, scheduling={"schedulingPolicy": {"gang": {}}})
    smaller = with_minimum(b.job(on_volcano(), parallelism=5), "scheduling.volcano.sh/group-min-member", 2)
    assert verdict(native, FOUR) == verdict(b.annotated(smaller, gang="true"), FOUR) == MAY_BE_OVER


def test_a_train_jobs_queue_is_its_job_sets():
    node = b.template(b.container("node", limits={b.GPU: 1}), schedulerName="kai-scheduler")
    runtime = b.training_runtime(b.replicated("node", node, metadata=b.TRAINER), torch={})
    job = q.labelled(b.train_job(numNodes=4), {"kai.scheduler/queue": "vision"})
    queues = [kai_queue(gpu={"limit": 2}), kai_queue("big")]
    assert verdict(job, [*queues, runtime]) == OVER
    runtime["spec"]["template"]["metadata"] = {"labels": {"kai.scheduler/queue": "big"}}
    assert verdict(job, [*queues, runtime]) == []


def test_what_else_kai_reads():
    head = b.sized(gpu=1, spec={"schedulerName": "kai-scheduler", "priorityClassName": "high"})
    ray = q.labelled(b.ray_cluster(head), {"kai.scheduler/queue": "vision"})
    cluster = [kai_queue(gpu={"quota": 0}), b.priority_class("high", 1000)]
    assert verdict(ray, cluster) == OVER
    assert verdict(q.labelled(ray, {"ray.io/priority-class-name": "train"}), cluster) == []
    assert verdict(b.with_metadata(ray, annotations={"kai.scheduler/skip-podgrouper": "true"}), cluster) == []
