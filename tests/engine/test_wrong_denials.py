"""Jobs that can run are not denied, and sizes follow the operators' source."""

import copy

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, figures, main_resources, outcomes
from tests.support.faults import admit_fault, fault
from webhook.resources import amounts
from webhook.view.quotas import QUOTAS
from webhook.view.source import Knowledge

# These training jobs have several GPUs in a pod, and mount nothing at /dev/shm.
SHM = "warn shared-memory"
GPUS = b.sized(gpu=1)
GPU_QUOTA = f"requests.{b.GPU}"


def checks(result):
    return [outcome for outcome in outcomes(result) if "gang-wiring" not in outcome]


# For each workload in the file: what is found, the members, and their GPUs.
EXPECTED = {
    "paddle-elastic": [([], 4, "4"), ([], 2, "2")],
    "pytorch-only-max": [(["deny replica-bounds"], 2, "2")],
    "trainjob-replace-not-merge": [(["warn gang-over-quota", "warn device-unused", SHM], 4, "8")],
    "trainjob-mpi-no-launcher-node": [(["warn device-unused", SHM], 5, "8")],
    "trainjob-old-overrides": [([SHM], 2, "4")],
    "mpi-wait-kai": [([], 4, "4")] * 2,
    "volcano-depends-on": [(["deny gang-deadlock"], 2, "4")] * 2,
    "multikueue": [([], 4, "4")],
    "sequential-over-quota": [(["warn gang-over-quota"], 2, "4")],
    "lws-exclusive": [([], 1, "4")],
    "ray-partial": [(["warn gang-over-quota"], 5, "4")],
    "jobset-waves-quota": [([], 32, "32")],
    "injected-limits": [(["deny gang-over-quota", "warn pod-over-quota"], 1, None)],
    "toleration-gt": [([], 1, "1")],
    "native-gang": [(["deny gang-over-quota"], 8, "8")],
}


@pytest.mark.parametrize("offline", [False, True], ids=["webhook", "file"])
@pytest.mark.parametrize("name", EXPECTED)
def test_fault(name, offline):
    found = [
        (checks(result), result.gang.min_member, amounts.spell_all(result.gang.min_resources).get(b.GPU))
        for result in admit_fault(name, offline=offline)
    ]
    assert found == EXPECTED[name]


def test_a_lone_maximum_below_the_pods_is_the_minimum():
    obj = b.kubeflow("PyTorchJob", {"Worker": (4, GPUS)}, elasticPolicy={"maxReplicas": 2})
    assert figures(admit(obj).object) == (2, {b.GPU: "2"})


def test_every_pod_of_a_jax_trial_gets_a_collector():
    [result] = admit_fault("katib-jax-collector")
    assert figures(result.object)[1]["cpu"] == "200m"


def test_from_1_37_a_pods_request_follows_the_limit_ranges_defaults():
    [before], [after] = (admit_fault("pod-level-defaulting-1.37", view={"version": (1, n)}) for n in (36, 37))
    assert outcomes(before) == ["deny gang-over-quota", "deny pod-over-quota"]
    assert figures(before.object) == (4, {"cpu": "32"})
    assert (outcomes(after), figures(after.object)) == ([], (4, {"cpu": "800m"}))


@pytest.mark.parametrize(
    ("operator", "value", "fits"),
    [
        ("Gt", "949", True),
        ("Gt", "950", False),
        ("Lt", "951", True),
        ("Lt", "950", False),
        ("Gt", "x", False),
    ],
)
def test_a_toleration_may_compare_numbers(operator, value, fits):
    obj = b.job(b.sized(gpu=1, spec={"tolerations": [{"key": "sla", "operator": operator, "value": value}]}))
    assert outcomes(admit(obj, cluster=fault("toleration-gt")[0])) == ([] if fits else ["warn no-node-fits"])


@pytest.mark.parametrize(
    ("policy", "allowed"), [({"gang": {}}, False), ({"gang": {"minCount": 2}}, True), ({"basic": {}}, True)]
)
def test_kubernetes_own_gang_gives_the_minimum(policy, allowed):
    obj = b.job(GPUS, parallelism=8, scheduling={"schedulingPolicy": policy})
    assert admit(obj, cluster=[b.quota({GPU_QUOTA: "2"})]).allowed == allowed


def test_trainer_2_0s_overrides_are_read_for_the_jobs_that_they_name():
    state, [obj] = fault("trainjob-old-overrides")
    tolerations = obj["spec"].pop("podTemplateOverrides")[0]["spec"]
    for target, found in (("node", [SHM]), ("other", ["warn no-node-fits", SHM])):
        obj["spec"]["podSpecOverrides"] = [{"targetJobs": [{"name": target}], **tolerations}]
        assert outcomes(admit(obj, cluster=state)) == found


@pytest.mark.parametrize(("gpus", "found"), [(1, []), (0, []), (2, ["deny gang-over-quota", SHM])])
def test_a_train_job_that_states_its_gpus_is_the_same_to_every_release(gpus, found):
    state, [obj] = fault("trainjob-replace-not-merge")
    obj["spec"]["trainer"]["resourcesPerNode"]["limits"] = {b.GPU: gpus}
    assert outcomes(admit(obj, cluster=state)) == found


def ray(scheduler="", least=1, build=b.ray_cluster):
    template = b.sized(gpu=1, spec={"schedulerName": scheduler})
    return build(b.template(schedulerName=scheduler), b.ray_group(template, 4, minReplicas=least))


IN_ORDER = {"startupPolicy": {"startupPolicyOrder": "InOrder"}}
PAIR = {"Launcher": (1, GPUS), "Worker": (2, GPUS)}
AGAINST_TWO_GPUS = {
    "Ray's minimum is too large": (ray(least=3), "deny"),
    "a RayJob waits for every worker": (ray(build=b.ray_job), "deny"),
    "Ray on a gang scheduler": (ray("volcano"), "deny"),
    "Ray that says it is a gang": (b.annotated(ray(), gang="true"), "deny"),
    "Jobs in order": (b.job_set(b.replicated("a", GPUS, 2), b.replicated("b", GPUS, 2), **IN_ORDER), "warn"),
    "a later Job too large alone": (
        b.job_set(b.replicated("a", GPUS), b.replicated("b", GPUS, 3), **IN_ORDER),
        "deny",
    ),
    "a launcher runs beside its workers": (
        b.kubeflow("MPIJob", PAIR, launcherCreationPolicy="WaitForWorkersReady"),
        "deny",
    ),
    "a LeaderWorkerSet with a replica": (b.leader_worker_set(3, GPUS, replicas=1), "deny"),
    "its usual controller": (
        b.job_set(b.replicated("a", GPUS, 3), managedBy="jobset.sigs.k8s.io/jobset-controller"),
        "deny",
    ),
    "a Job for MultiKueue": (b.job(GPUS, parallelism=3, managedBy="kueue.x-k8s.io/multikueue"), None),
}


@pytest.mark.parametrize("rule", ["gang-over-quota", "no-node-fits"])
@pytest.mark.parametrize("name", AGAINST_TWO_GPUS)
def test_only_what_cannot_run_in_any_way_is_denied(name, rule):
    obj, severity = AGAINST_TWO_GPUS[name]
    if obj["kind"] in ("Job", "JobSet"):
        obj = b.annotated(obj, gang="true")
    room = (
        b.quota({GPU_QUOTA: "2"})
        if rule == "gang-over-quota"
        else b.node("a", {b.GPU: "2", "cpu": "9", "memory": "9Gi"})
    )
    result = admit(obj, cluster=[room], config={"rules": {"no-node-fits": "enforce"}})
    assert checks(result) == ([f"{severity} {rule}"] if severity else [])


@pytest.mark.parametrize(
    ("scheduler", "crds", "found"),
    [
        ("volcano", set(), ["deny gang-deadlock"]),
        ("scheduler-plugins-scheduler", set(), ["deny gang-deadlock"]),
        ("koord-scheduler", {"volcano"}, []),
        ("", set(), []),
        ("", {"volcano"}, ["warn gang-deadlock"]),
    ],
)
def test_a_deadlock_needs_a_scheduler_that_waits(scheduler, crds, found):
    template = b.template(schedulerName=scheduler)
    roles = {"Launcher": (1, template), "Worker": (2, template)}
    obj = b.kubeflow("MPIJob", roles, {"minAvailable": 3}, launcherCreationPolicy="WaitForWorkersReady")
    assert checks(admit(obj, view={"pod_group_apis": frozenset(crds)})) == found


@pytest.mark.parametrize(
    ("depends_on", "allowed"),
    [
        ({"name": ["none"]}, True),
        ({"name": ["none", "one"], "iteration": "any"}, True),
        ({"name": ["none", "one"]}, False),
    ],
)
def test_volcano_does_not_wait_for_a_task_whose_minimum_is_0(depends_on, allowed):
    tasks = (
        b.task("none", 1, GPUS, minAvailable=0),
        b.task("one", 1, GPUS),
        b.task("last", 2, GPUS, dependsOn=depends_on),
    )
    assert admit(b.volcano_job(*tasks)).allowed == allowed


BY_CLASS = {
    "scopeSelector": {
        "matchExpressions": [{"scopeName": "PriorityClass", "operator": "NotIn", "values": ["low"]}]
    }
}


@pytest.mark.parametrize(
    ("scope", "unreadable", "allowed"),
    [
        ({"scopes": ["BestEffort"]}, "limitranges", True),
        ({"scopes": ["BestEffort"]}, "priorityclasses", False),
        (BY_CLASS, "priorityclasses", True),
        (BY_CLASS, "limitranges", False),
        ({}, "limitranges", False),
    ],
)
def test_a_scope_is_not_guessed_at(scope, unreadable, allowed):
    gang, cluster = b.kubeflow("JAXJob", {"Worker": (4, GPUS)}), [b.quota({"pods": "2"}, **scope)]
    assert admit(gang, cluster=cluster, view={"unreadable": frozenset({unreadable})}).allowed == allowed


def test_a_stale_view_denies_nothing_on_its_own_word():
    stale = {"cluster": [b.quota({"pods": "2"})], "view": {"knowledge": {QUOTAS: Knowledge.STALE}}}
    assert outcomes(admit(b.kubeflow("JAXJob", {"Worker": (4, GPUS)}), **stale)) == ["warn gang-over-quota"]
    assert outcomes(admit(b.job(b.sized(memory="1m")), **stale)) == ["deny tiny-memory"]


@pytest.mark.parametrize(
    "room", [b.quota({GPU_QUOTA: "2"}), b.node("a", {b.GPU: "2"})], ids=["quota", "node"]
)
@pytest.mark.parametrize(
    ("pods", "gpus", "allowed"), [(4, 1, True), (3, 1, True), (400, 1, False), (4, 2, False), (4, 3, False)]
)
def test_a_fault_made_worse_is_a_new_one(room, pods, gpus, allowed):
    stored, sent = (b.kubeflow("JAXJob", {"Worker": (n, b.sized(gpu=g))}) for n, g in ((4, 1), (pods, gpus)))
    assert admit(sent, stored, [room], {"rules": {"no-node-fits": "enforce"}}).allowed == allowed


def test_ray_that_ran_in_part_may_grow_but_not_lose_its_way_to_run():
    cluster, grown = [b.quota({GPU_QUOTA: "2"})], ray()
    grown["spec"]["workerGroupSpecs"][0]["replicas"] = 40
    assert admit(grown, ray(), cluster).allowed
    assert not admit(ray(least=3), ray(), cluster).allowed


def test_a_minimum_of_0_opts_out_of_nothing():
    obj = b.annotated(b.kubeflow("JAXJob", {"Worker": (4, GPUS)}), min_available="0")
    assert outcomes(admit(obj, cluster=[b.quota({"pods": "2"})])) == [
        "warn invalid-annotation",
        "deny gang-over-quota",
    ]


STARTED = {"startTime": "2026-01-01T00:00:00Z"}


@pytest.mark.parametrize(
    ("minor", "suspend", "status", "repaired"),
    [
        (36, True, {}, True),
        (36, True, STARTED | {"conditions": [{"type": "Suspended", "status": "True"}]}, True),
        (36, True, STARTED | {"active": 1}, False),
        (36, False, {}, False),
        (35, True, {}, False),
    ],
)
def test_from_1_36_a_suspended_jobs_block_can_be_edited(minor, suspend, status, repaired):
    view = {"version": (1, minor)}
    stored = admit(b.job(b.template(resources={"limits": {b.GPU: 1}}), suspend=suspend), view=view).object
    stored |= {"status": status}
    sent = copy.deepcopy(stored)
    sent["spec"]["template"]["spec"]["resources"] = {"limits": {b.GPU: 2}}
    sent["spec"]["suspend"] = False
    result = admit(sent, stored, view=view)
    assert (result.allowed, main_resources(result.object)["limits"]) == (
        repaired,
        {b.GPU: 2 if repaired else 1},
    )
