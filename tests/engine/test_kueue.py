"""Which jobs Kueue manages, what it charges, and what stops its queues. The facts are from its source."""

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.queues import gpu_job, one_queue, queued, verdict, words
from webhook import settings
from webhook.systems.kueue.sources import LOCAL_QUEUES

OVER, MAY_BE_OVER = ["deny gang-over-queue"], ["warn gang-over-queue"]
MISMATCH, MAY_MISMATCH = ["deny queue-mismatch"], ["warn queue-mismatch"]
UNAVAILABLE = ["warn queue-unavailable"]
EIGHT = one_queue(gpu=8)
NINE_GPUS = b.sized(gpu=9, spec={"hostIPC": True})
UNREAD = ["warn misplaced-queue"]
PYTORCH = queued(b.kubeflow("PyTorchJob", {"Worker": (9, b.sized(gpu=1))}))


def in_a_cohort(version="v1beta2"):
    cohort = {"cohortName" if version == "v1beta2" else "cohort": "research", "version": version}
    queues = [q.cluster_queue(q.group(any={"gpu": 4}), name=name, **cohort) for name in ("shared", "other")]
    return [q.flavor(), q.local_queue(), *queues]


@pytest.mark.parametrize("version", ["v1beta1", "v1beta2"])
def test_a_denial_gives_both_figures_and_a_queue_that_could_take_the_job(version):
    large = [q.cluster_queue(q.group(any={"gpu": 12}), name="large"), q.local_queue("big", to="large")]
    held = q.local_queue("another", to="large", stopPolicy="Hold")
    assert words(gpu_job(12), [*in_a_cohort(version), *large, held]) == (
        'needs 12 nvidia.com/gpu, but ClusterQueue "shared" can give at most 8 (4 of its own and 4 borrowed '
        'from cohort "research"). LocalQueue "big" could take it'
        ". Applying again will work once that limit is raised"
    )
    assert "could take it" not in words(gpu_job(13), [*in_a_cohort(version), *large])


def test_files_may_not_show_all_lenders():
    assert verdict(gpu_job(99), in_a_cohort(), view={}) == []
    capped = q.cluster_queue(q.group(any={"gpu": {"nominalQuota": 4, "borrowingLimit": 2}}), cohortName="all")
    assert [verdict(gpu_job(n), [q.local_queue(), capped], view={}) for n in (6, 7)] == [[], OVER]


@pytest.mark.parametrize(
    ("obj", "config", "expected"),
    [
        (PYTORCH, None, MAY_BE_OVER),
        (PYTORCH, {"kinds": ["PyTorchJob"]}, OVER),
        (PYTORCH, {"kinds": ["batch/job", "kubeflow.org/pytorchjob"]}, OVER),
        (PYTORCH, {"kinds": ["Job"]}, []),
        (queued(b.volcano_job(b.task("a", 1, NINE_GPUS))), {"kinds": ["Job"]}, UNREAD),
        (queued(b.kubeflow("MPIJob", {"Launcher": (1, NINE_GPUS)})), None, OVER),
        (queued(b.kubeflow("MPIJob", {"Launcher": (1, NINE_GPUS)}, version="v1")), None, UNREAD),
        (queued(b.pod(NINE_GPUS)), None, OVER),
        (queued(b.deployment(NINE_GPUS)), None, MAY_BE_OVER),
        (queued(b.deployment(NINE_GPUS, "DaemonSet")), None, UNREAD),
        (b.cron_job(NINE_GPUS, {"labels": {q.QUEUE_LABEL: "training"}}), None, OVER),
        (queued(b.cron_job(NINE_GPUS)), None, UNREAD),
        (queued(b.ray_job(NINE_GPUS, clusterSelector={"ray.io/cluster": "there"})), None, []),
        (b.owned_by(gpu_job(9), "jobset.x-k8s.io/v1alpha2", "JobSet"), None, []),
        (gpu_job(9), {"managedJobsNamespaceSelector": {"matchLabels": {"batch": "yes"}}}, []),
        (gpu_job(9), {"managedJobsNamespaceSelector": {}}, OVER),
        (b.with_metadata(gpu_job(9), namespace="kube-system"), None, []),
        (queued(gpu_job(9), "${QUEUE}"), None, []),
    ],
)
def test_only_a_kind_that_kueue_manages_is_denied(obj, config, expected):
    assert verdict(obj, EIGHT, config={"kueue": config}) == expected


@pytest.mark.parametrize(
    ("metadata", "expected"), [({}, OVER), ({"uid": "1"}, MAY_BE_OVER), ({"resourceVersion": "1"}, [])]
)
def test_the_default_queue(metadata, expected):
    assert (
        verdict(b.with_metadata(b.job(NINE_GPUS), **metadata), [*EIGHT, q.local_queue("default")]) == expected
    )
    assert verdict(b.job(NINE_GPUS), EIGHT) == []


def test_a_missing_queue_needs_a_sign_of_kueue():
    assert verdict(gpu_job(), []) == []
    assert verdict(gpu_job(), [], view=q.WHOLE | {"_installed": {LOCAL_QUEUES.name: True}}) == UNAVAILABLE
    assert verdict(queued(gpu_job(), "trainig"), EIGHT, view={}) == []
    assert 'did you mean "training"?' in words(queued(gpu_job(), "trainig"), EIGHT)


def status(obj, state, message=""):
    return obj | {"status": {"conditions": [{"type": "Active", "status": state, "message": message}]}}


GPUS = q.group(any={"gpu": 8})
CHECKED = q.cluster_queue(GPUS, admissionChecksStrategy={"admissionChecks": [{"name": "audit"}]})
CHECK = q.kueue("AdmissionCheck", "audit", controllerName="example.com/audit")
CYCLE = [q.kueue("Cohort", one, parentName=other) for one, other in ("ab", "bc", "cb")]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([q.cluster_queue(GPUS, stopPolicy="HoldAndDrain")], "is held"),
        ([q.cluster_queue(GPUS, stopPolicy="None")], ""),
        ([q.cluster_queue(GPUS, q.group(unused={"cpu": 1}))], 'ResourceFlavor "unused"'),
        ([q.flavor(topologyName="racks")], 'Topology "racks"'),
        ([q.cluster_queue(GPUS, version="v1beta1", admissionChecks=["audit"])], 'AdmissionCheck "audit"'),
        ([CHECKED, status(CHECK, "False")], "is not active"),
        ([CHECKED, status(CHECK, "True")], ""),
        ([status(q.cluster_queue(GPUS), "False", "It is\nterminating.")], "It is\\nterminating"),
        ([q.cluster_queue(GPUS, cohortName="a"), *CYCLE], "cycle"),
    ],
)
def test_what_stops_a_queue(changes, cause):
    assert verdict(gpu_job(), EIGHT + changes) == (UNAVAILABLE if cause else [])
    assert cause in words(gpu_job(), EIGHT + changes)
    assert verdict(b.with_metadata(gpu_job(), resourceVersion="1"), EIGHT + changes) == []


def test_the_pods_priority_class_counts_only_without_kueues_own():
    job, high = gpu_job(priorityClassName="urgent"), q.kueue("WorkloadPriorityClass", "high")
    assert verdict(job, EIGHT) == UNAVAILABLE
    assert verdict(job, [*EIGHT, b.priority_class("urgent", 1)]) == []
    assert verdict(q.labelled(job, {"kueue.x-k8s.io/priority-class": "high"}), [*EIGHT, high]) == []


def test_a_namespace_selector():
    cluster = [*EIGHT, q.cluster_queue(GPUS, namespaceSelector={"matchLabels": {"team": "ml"}})]
    assert verdict(gpu_job(), [*cluster, b.namespace("default", team="ml")]) == []
    assert verdict(gpu_job(), [*cluster, b.namespace("default", team="web")]) == MISMATCH
    assert "team=ml" in words(gpu_job(), [*cluster, b.namespace("default")])
    assert verdict(gpu_job(), [*cluster, b.namespace("default")], view={}) == MAY_MISMATCH
    assert verdict(gpu_job(), cluster) == []


CREDITS = {"input": b.GPU, "strategy": "Replace", "outputs": {"example.com/credits": 5}}


@pytest.mark.parametrize(
    ("quotas", "resources", "expected"),
    [
        ({"gpu": 2}, {}, MISMATCH),
        ({"gpu": 2}, {"excludeResourcePrefixes": ["mem"]}, []),
        ({"gpu": 2}, {"quotaCheckStrategy": "IgnoreUndeclared"}, []),
        ({"gpu": 1}, {"quotaCheckStrategy": "IgnoreUndeclared"}, OVER),
        ({"memory": 6, "example.com/credits": 10}, {"transformations": [CREDITS]}, []),
        ({"memory": 6, "example.com/credits": 9}, {"transformations": [CREDITS]}, OVER),
        (
            {"memory": 6, "example.com/credits": 10},
            {"transformations": [CREDITS | {"strategy": "Retain"}]},
            MISMATCH,
        ),
        (
            {"memory": 6, "example.com/credits": 30},
            {"transformations": [CREDITS | {"multiplyBy": "memory"}]},
            [],
        ),
        (
            {"memory": 6, "example.com/credits": 29},
            {"transformations": [CREDITS | {"multiplyBy": "memory"}]},
            OVER,
        ),
    ],
)
def test_kueues_resources(quotas, resources, expected):
    job = queued(b.job(b.sized(gpu=1, memory=3), parallelism=2))
    config = {"kueue": {"resources": resources}, "rules": {"tiny-memory": "off"}}
    assert verdict(job, one_queue(**quotas), config=config) == expected


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ({"kinds": ["PytorchJobs"]}, 'did you mean "PyTorchJob"'),
        ({"resources": {"transformations": [{"input": "cpu", "outputs": {"a": "x"}}]}}, "not a quantity"),
        ({"resources": {"excludeResourcePrefix": []}}, "did you mean excludeResourcePrefixes"),
    ],
)
def test_a_mistake_in_the_setting(setting, says):
    with pytest.raises(settings.SettingsError, match=says):
        settings.parse({"kueue": setting})


def test_stages_add_up():
    stages = [b.replicated("a", b.sized(gpu=5)), b.replicated("b", b.sized(gpu=4), after={"a": "Complete"})]
    assert verdict(queued(b.job_set(*stages)), EIGHT) == OVER


def test_rays_replicas_count_as_written():
    def cluster_of(replicas, **more):
        return queued(b.ray_cluster(b.template(), b.ray_group(b.sized(gpu=1), replicas, **more)))

    assert verdict(cluster_of(9, minReplicas=1), EIGHT) == OVER
    assert verdict(cluster_of(8, minReplicas=9), EIGHT) == []
    assert verdict(cluster_of(9, suspend=True), EIGHT) == MAY_BE_OVER


def test_where_kueue_counts_more_than_the_pod_has_it_only_warns():
    budget = b.template(b.container(requests={"cpu": "1"}), resources={"limits": {"cpu": "5"}})
    assert verdict(queued(b.job(budget)), one_queue(cpu=4)) == MAY_BE_OVER
    assert verdict(queued(b.pod(budget)), one_queue(cpu=4)) == []
    limited, default = queued(b.job(b.sized(cpu=5))), b.limit_range(defaultRequest={"cpu": "2"})
    assert verdict(limited, [*one_queue(cpu=4), default]) == []
    assert "Write the request too" in words(queued(b.job(b.sized(cpu=1))), [*one_queue(cpu=4), default])


def test_a_leader_with_no_template_takes_its_workers_flavor():
    two = [
        q.flavor("x"),
        q.flavor("y"),
        q.cluster_queue(q.group(x={"gpu": 3}, y={"gpu": 3})),
        q.local_queue(),
    ]
    assert verdict(queued(b.leader_worker_set(4, b.sized(gpu=1))), two) == OVER
    assert verdict(queued(b.leader_worker_set(4, b.sized(gpu=1), b.sized(gpu=1))), two) == []
    notes = {"kueue.x-k8s.io/podset-group-name": "all", "kueue.x-k8s.io/podset-preferred-topology": "rack"}
    racks = [q.flavor(name, topologyName="t") for name in "xy"] + [
        q.kueue("Topology", "t", levels=[{"nodeLabel": "rack"}])
    ]
    together = b.sized(gpu=1, metadata={"annotations": notes})
    assert verdict(queued(b.leader_worker_set(4, together, dict(together))), two + racks) == OVER


def requiring(*terms):
    listed = [
        {"matchExpressions": [{"key": k, "operator": o, "values": [v]} for k, o, v in term]} for term in terms
    ]
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": listed}}}


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ([[("memory", "Gt", "40")]], []),
        ([[("memory", "Gt", "80")]], MISMATCH),
        ([[("memory", "NotIn", "80"), ("zone", "In", "a")]], MISMATCH),
        ([[("memory", "NotIn", "80")], [("zone", "In", "a")]], []),
    ],
)
def test_affinity_against_a_flavors_labels(terms, expected):
    assert (
        verdict(gpu_job(affinity=requiring(*terms)), [*EIGHT, q.flavor(nodeLabels={"memory": "80"})])
        == expected
    )


RACKS = [
    *one_queue(gpu=99),
    q.flavor(topologyName="racks", nodeLabels={"pool": "gpu"}),
    q.kueue("Topology", "racks", levels=[{"nodeLabel": "rack"}, {"nodeLabel": "host"}]),
    *(
        b.node(f"n{n}", {b.GPU: "4"}, {"pool": "gpu", "rack": f"r{n // 2}", "host": f"n{n}"})
        for n in range(3)
    ),
]


@pytest.mark.parametrize(
    ("pods", "notes", "expected"),
    [
        (8, {"required-topology": "rack"}, []),
        (9, {"required-topology": "rack"}, MAY_MISMATCH),
        (12, {"preferred-topology": "rack"}, []),
        (12, {}, []),
        (13, {}, MAY_MISMATCH),
        (1, {"preferred-topology": "block"}, MISMATCH),
        (8, {"slice-required-topology": "host", "slice-size": "4"}, []),
        (10, {"slice-required-topology": "host", "slice-size": "5"}, MAY_MISMATCH),
    ],
)
def test_topology(pods, notes, expected):
    notes = {f"kueue.x-k8s.io/podset-{key}": value for key, value in notes.items()}
    assert verdict(gpu_job(pods, notes=notes), RACKS) == expected


def test_a_flavor_with_a_topology_is_only_for_those_who_ask_unless_all_have_one():
    asking = gpu_job(2, notes={"kueue.x-k8s.io/podset-unconstrained-topology": "true"})
    mixed = [*RACKS, q.flavor("plain"), q.cluster_queue(q.group(any={"gpu": 8}, plain={"gpu": 1}))]
    assert (verdict(asking, mixed), verdict(gpu_job(2), mixed), verdict(asking, EIGHT)) == (
        [],
        OVER,
        MISMATCH,
    )


@pytest.mark.parametrize(("obj", "expected"), [(gpu_job(9), OVER), (queued(b.pod(NINE_GPUS)), MAY_BE_OVER)])
def test_an_older_kueue_does_not_manage_pods(obj, expected):
    cluster = [*EIGHT, q.local_queue(version="v1beta1")]
    assert verdict(obj, cluster) == expected
    assert verdict(obj, cluster, config={"kueue": {"kinds": ["Job", "Pod"]}}) == OVER


def test_a_job_that_is_under_way_may_need_less():
    elastic = b.with_metadata(
        gpu_job(9), resourceVersion="1", annotations={"kueue.x-k8s.io/elastic-job": "true"}
    )
    assert verdict(elastic, EIGHT) == verdict(gpu_job(9) | {"status": {"succeeded": 6}}, EIGHT) == MAY_BE_OVER


def test_a_real_pod_tolerates_the_taint_of_its_device_and_a_template_does_not():
    cluster = [*EIGHT, q.flavor(nodeTaints=[{"key": b.GPU, "effect": "NoSchedule"}])]
    assert (verdict(queued(b.pod(b.sized(gpu=1))), cluster), verdict(gpu_job(), cluster)) == ([], MISMATCH)


@pytest.mark.parametrize(("kind", "expected"), [("Deployment", []), ("StatefulSet", MAY_BE_OVER)])
def test_only_a_stateful_sets_pods_are_admitted_together(kind, expected):
    obj = queued(b.deployment(b.sized(gpu=1), kind))
    obj["spec"]["replicas"] = 9
    assert verdict(obj, EIGHT) == expected
