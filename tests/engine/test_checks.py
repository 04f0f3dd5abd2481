import pytest

from tests.support import builders as b
from tests.support.admitting import admit, outcomes

SMALL, GPUS = b.sized(cpu=1), b.sized(cpu=1, gpu=2)
GANG = b.kubeflow("PyTorchJob", {"Worker": (4, GPUS)})
WAITING = {"launcherCreationPolicy": "WaitForWorkersReady"}
ON_VOLCANO = b.sized(cpu=1, spec={"schedulerName": "volcano"})
PAIR = {"Launcher": (1, ON_VOLCANO), "Worker": (2, ON_VOLCANO)}


def asking(**resources):
    return b.job(b.template(b.container(**resources)))


@pytest.mark.parametrize(
    ("obj", "outcome", "says"),
    [
        (asking(limits={"memory": "4GB"}), "deny invalid-resources", '"4GB" is not a quantity'),
        (asking(limits={"cpu": "-1"}), "deny invalid-resources", "negative"),
        (asking(limits={"cpus": "1"}), "deny invalid-resources", '"cpus" is not a resource'),
        (asking(limits={"cpu": "1e999999999"}), "deny invalid-resources", "exponent"),
        (
            asking(limits={"cpu": "1"}, requests={"cpu": "1001m"}),
            "deny invalid-resources",
            "above the limit 1",
        ),
        (asking(limits={b.GPU: 2}, requests={b.GPU: 1}), "deny invalid-resources", "make them equal"),
        (asking(limits=["cpu"]), "deny invalid-resources", "expected a map"),
        (asking(limits={b.GPU: "1500m"}), "deny fractional-device", "MIG or time-slicing"),
        (asking(limits={"memory": "512m"}), "deny tiny-memory", "512Mi"),
        (asking(limits={"memory": 512}, requests={"memory": 512}), "deny tiny-memory", "512Mi"),
        (asking(requests={"memory": "512m"}), "warn tiny-memory", "512Mi"),
        (b.job(SMALL, parallelism="3"), "deny replica-bounds", "without quotes"),
        (b.job(SMALL, parallelism="$NUM_NODES"), "deny replica-bounds", "variable that was not filled in"),
        (asking(limits={b.GPU: "${GPUS}"}), "deny invalid-resources", "variable that was not filled in"),
        (b.annotated(b.job(SMALL), min_available="{{ .N }}"), "deny invalid-annotation", "not filled in"),
        (b.job(SMALL, parallelism="3$"), "deny replica-bounds", "is not a count"),
        (b.job(SMALL, parallelism=-1), "deny replica-bounds", "negative"),
        (
            b.ray_cluster(SMALL, b.ray_group(SMALL, minReplicas=3, maxReplicas=2)),
            "deny replica-bounds",
            "maxReplicas: 2",
        ),
        (b.kubeflow("MPIJob", PAIR, {"minAvailable": 4}), "deny replica-bounds", "the 3 pods"),
        (b.volcano_job(b.task("a", 2, SMALL, minAvailable=3)), "deny replica-bounds", "replicas: 2"),
        (b.annotated(b.job(SMALL), gang="yes"), "deny invalid-annotation", '"true" or "false"'),
        (b.annotated(b.job(SMALL), min_available="-1"), "deny invalid-annotation", "whole number"),
        (b.annotated(b.job(SMALL), min_available=2), "deny invalid-annotation", "quotes"),
        (b.annotated(b.job(SMALL), main_container="x"), "deny invalid-annotation", "one of: main"),
        (b.annotated(b.job(SMALL), skip="gpu-names"), "deny invalid-annotation", '"gpu-names"'),
        (
            b.annotated(b.experiment(b.job(SMALL)), resources_per_trial="cpu=1"),
            "deny invalid-annotation",
            "JSON",
        ),
        (b.kubeflow("MPIJob", PAIR, {"minAvailable": 3}, **WAITING), "deny gang-deadlock", "Write 2 or less"),
        (b.kubeflow("MPIJob", PAIR, **WAITING), "warn gang-deadlock", "muster has set it to 2"),
        (
            b.volcano_job(
                b.task("a", 1, SMALL), b.task("b", 1, SMALL, dependsOn={"name": ["a"]}), minAvailable=2
            ),
            "deny gang-deadlock",
            "b starts once a is ready",
        ),
        (b.kubeflow("MPIJob", PAIR, {"minResources": {"cpu": "2"}}), "warn min-resources-too-low", "cpu: 3"),
    ],
)
def test_a_fault_is_reported_with_its_cure(obj, outcome, says):
    result = admit(obj)
    assert outcomes(result) == [outcome]
    assert says in result.findings[0].message


@pytest.mark.parametrize("memory", ["1181116006400m", "1Mi", "0"])
def test_memory_is_judged_by_its_size(memory):
    assert admit(asking(limits={"memory": memory})).findings == []


def scoped(operator, *values):
    return {
        "scopeSelector": {
            "matchExpressions": [{"scopeName": "PriorityClass", "operator": operator, "values": list(values)}]
        }
    }


@pytest.mark.parametrize(
    ("cluster", "denied"),
    [
        ([b.quota({f"requests.{b.GPU}": "8"})], False),
        ([b.quota({f"requests.{b.GPU}": "7"})], True),
        ([b.quota({"cpu": "3"})], True),
        ([b.quota({"limits.cpu": "3"})], True),
        ([b.quota({"count/pods": "3"})], True),
        ([b.quota({"services": "0", "requests.storage": "0"})], False),
        ([b.with_metadata(b.quota({"pods": "1"}), namespace="other")], False),
        ([b.quota({"pods": "1"}, scopes=["BestEffort"])], False),
        ([b.quota({"pods": "1"}, scopes=["NotBestEffort", "NotTerminating"])], True),
        ([b.quota({"pods": "1"}, scopes=["Terminating"])], False),
        ([b.quota({"pods": "1"}, scopes=["CrossNamespacePodAffinity"])], False),
        ([b.quota({"pods": "1"}, **scoped("In", "low"))], False),
        ([b.quota({"pods": "1"}, **scoped("NotIn", "low"))], True),
        (
            [b.quota({"pods": "1"}, **scoped("In", "low")), b.priority_class("low", 1, globalDefault=True)],
            True,
        ),
    ],
)
def test_a_gang_of_four_pods_and_eight_gpus_against_quotas(cluster, denied):
    assert outcomes(admit(GANG, cluster=cluster)) == ["deny gang-over-quota"] * denied + [
        "warn shared-memory"
    ]


def test_only_a_strict_gang_must_fit_its_quota():
    job, cluster = b.job(GPUS, parallelism=4), [b.quota({"pods": "1"})]
    workloads = [job, b.annotated(job, gang="true"), b.annotated(GANG, gang="false")]
    workloads += [
        b.job_set(b.replicated("a", t, 2))
        for t in (SMALL, b.sized(spec={"schedulerName": "koord-scheduler"}))
    ]
    assert [admit(obj, cluster=cluster).allowed for obj in workloads] == [True, False, True, True, True]


NODES = [
    b.node("small", {"cpu": "4", "pods": "2"}, {"pool": "cpu", "cores": "4"}),
    b.node(
        "large",
        {"cpu": "64"},
        {"pool": "cpu", "cores": "64"},
        [{"key": "team", "value": "a", "effect": "NoSchedule"}],
    ),
    b.node("gpu", {"cpu": "2", b.GPU: "4"}, {"pool": "gpu"}, [{"key": b.GPU, "effect": "NoSchedule"}]),
]
TOLERANT = {"tolerations": [{"key": "team", "value": "a"}]}


def requiring(key, operator, *values):
    term = {"matchExpressions": [{"key": key, "operator": operator, "values": list(values)}]}
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    return TOLERANT | {"affinity": {"nodeAffinity": required}}


@pytest.mark.parametrize(
    ("obj", "says"),
    [
        (b.job(b.sized(cpu=4), parallelism=100), None),
        (b.job(b.sized(cpu=5)), "has the taint team=a"),
        (b.job(b.sized(cpu=5, spec=TOLERANT)), None),
        (b.job(b.sized(gpu=4)), None),
        (b.job(b.sized(cpu=3, gpu=1)), "has 1 nvidia.com/gpu and 3 cpu"),
        (b.job(b.sized(spec={"nodeSelector": {"pool": "tpu"}})), "no node has the label pool=tpu"),
        (b.job(b.sized(cpu=5, spec=TOLERANT | {"nodeName": "small"})), "has 5 cpu"),
        (b.job(b.sized(cpu=5, spec=requiring("cores", "Gt", "8"))), None),
        (b.job(b.sized(cpu=5, spec=requiring("cores", "Lt", "8"))), "has 5 cpu"),
        (b.job(b.sized(cpu=1, spec=requiring("pool", "NotIn", "cpu", "gpu"))), "pool NotIn cpu, gpu"),
        (b.job(b.sized(gpu=1, spec=requiring("cores", "DoesNotExist"))), None),
        (GANG, "could hold 2"),
        (b.kubeflow("JAXJob", {"Worker": (3, SMALL)}), "could hold 2"),
        (b.kubeflow("TFJob", {"Chief": (1, b.sized(gpu=3)), "Worker": (1, b.sized(gpu=3))}), "have 4 in all"),
    ],
)
def test_nodes(obj, says):
    result = admit(obj, cluster=NODES, config={"rules": {"shared-memory": "off"}})
    assert outcomes(result) == (["warn no-node-fits"] if says else [])
    assert all(says in finding.message for finding in result.findings)


def test_a_controllers_object_gets_a_warning_in_place_of_a_denial():
    child = b.owned_by(asking(limits={"memory": "1m"}), "jobset.x-k8s.io/v1alpha2", "JobSet")
    assert outcomes(admit(child)) == ["warn tiny-memory"]


FAULTY = asking(limits={"memory": "1m"}, requests={b.GPU: 1})


@pytest.mark.parametrize(
    ("config", "label", "skip", "expected"),
    [
        ({}, None, None, ["repair device-limit", "deny tiny-memory"]),
        ({"mode": "warn"}, None, None, ["warn device-limit", "warn tiny-memory"]),
        ({"mode": "warn"}, "enforce", None, ["repair device-limit", "deny tiny-memory"]),
        ({"rules": {"tiny-memory": "warn"}}, "enforce", None, ["repair device-limit", "warn tiny-memory"]),
        ({"rules": {"tiny-memory": "off"}}, "warn", None, ["warn device-limit"]),
        ({}, "off", None, []),
        ({}, "nonsense", "device-limit", ["deny tiny-memory", "warn invalid-annotation"]),
        ({}, None, "device-limit, tiny-memory", ["deny tiny-memory", "warn invalid-annotation"]),
        ({"allowSkippingChecks": True}, None, "tiny-memory", ["repair device-limit"]),
    ],
)
def test_modes_and_skipping(config, label, skip, expected):
    cluster = [b.namespace("default", **{"muster.dev/mode": label})] if label else []
    obj = b.annotated(FAULTY, skip=skip) if skip else FAULTY
    result = admit(obj, config=config, cluster=cluster)
    assert outcomes(result) == expected
    assert (result.object["spec"] != obj["spec"]) == ("repair device-limit" in expected)


def test_advice_becomes_a_denial_only_by_its_own_setting():
    obj, enforcing = (
        b.job(b.sized(cpu=99)),
        [*NODES, b.namespace("default", **{"muster.dev/mode": "enforce"})],
    )
    assert admit(obj, cluster=enforcing).allowed
    assert not admit(obj, cluster=NODES, config={"rules": {"no-node-fits": "enforce"}}).allowed
