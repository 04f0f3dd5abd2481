"""Who is wired, and what is never touched. tests/cluster/test_schedulers.py has each scheduler's keys."""

import copy
import json

import pytest

from tests.support import builders as b
from tests.support.admitting import admit, outcomes

GROUPS, APP_ID = "yunikorn.apache.org/task-groups", "yunikorn.apache.org/app-id"


def on(scheduler, metadata=None, **spec):
    return b.sized(cpu=1, memory="1Gi", metadata=metadata, spec={"schedulerName": scheduler, **spec})


def gang_job(template, parallelism=2):
    return b.annotated(b.job(template, parallelism=parallelism), gang="true")


def metadata_of(job):
    return job["spec"]["template"]["metadata"]


YUNIKORN = on("yunikorn")
UNWIRED = {
    "the default scheduler": gang_job(b.template()),
    "a Job that did not opt in": b.job(YUNIKORN),
    "one that opted out": b.annotated(b.ray_cluster(YUNIKORN), gang="false"),
    "one that skips the rule": b.annotated(b.ray_cluster(YUNIKORN), skip="gang-wiring"),
    "Kueue's": b.with_metadata(gang_job(YUNIKORN), labels={"kueue.x-k8s.io/queue-name": "q"}),
    "a JobSet's Job": b.owned_by(gang_job(YUNIKORN), "jobset.x-k8s.io/v1alpha2", "JobSet"),
    "a RayJob's cluster": b.owned_by(b.ray_cluster(YUNIKORN), "ray.io/v1", "RayJob"),
    "KubeRay's own gang": b.with_metadata(
        b.ray_cluster(YUNIKORN), labels={"ray.io/gang-scheduling-enabled": "true"}
    ),
    "a CronJob": b.annotated(b.cron_job(YUNIKORN), gang="true"),
    "an Experiment": b.experiment(b.kubeflow("TFJob", {"Worker": (2, YUNIKORN)})),
    "a RayService": b.manifest("ray.io/v1", "RayService", {"rayClusterConfig": b.ray_spec(YUNIKORN)}),
    "stages": b.job_set(b.replicated("a", YUNIKORN), b.replicated("b", YUNIKORN, after={"a": "Complete"})),
    "two schedulers": b.ray_cluster(YUNIKORN, b.ray_group(b.template(), numOfHosts=1)),
    "the author's task groups": gang_job(on("yunikorn", {"annotations": {GROUPS: "[]"}})),
    "the author's PodGroup": gang_job(
        on("volcano", {"annotations": {"scheduling.k8s.io/group-name": "mine"}})
    ),
    "the author's count": b.with_metadata(
        b.job(on("volcano")),
        annotations={"muster.dev/gang": "true", "scheduling.volcano.sh/group-min-member": "7"},
    ),
}


@pytest.mark.parametrize("name", UNWIRED)
def test_left_unwired(name):
    result = admit(UNWIRED[name])
    assert result.object["spec"] == UNWIRED[name]["spec"]
    assert "muster.dev/wired" not in result.object["metadata"]["annotations"]


@pytest.mark.parametrize(
    ("config", "apis", "says"),
    [({}, {"coscheduling"}, "is off"), ({"podGroups": True}, {"volcano"}, "not installed")],
)
def test_no_pod_group_is_named_that_nobody_will_create(config, apis, says):
    obj = gang_job(on("scheduler-plugins-scheduler"))
    result = admit(obj, config=config, view={"pod_group_apis": frozenset(apis)})
    assert result.object["spec"] == obj["spec"]
    assert outcomes(result) == ["warn gang-wiring"]
    assert says in result.findings[0].message


def test_warn_mode_says_so_and_writes_nothing():
    result = admit(gang_job(YUNIKORN), config={"rules": {"gang-wiring": "warn"}})
    assert (result.object["spec"], outcomes(result)) == (gang_job(YUNIKORN)["spec"], ["warn gang-wiring"])


def test_a_site_names_its_own_schedulers():
    config = {"schedulers": {"default-scheduler": "yunikorn", "yunikorn": "none"}}
    assert APP_ID in metadata_of(admit(gang_job(on("default-scheduler")), config=config).object)["labels"]
    assert "metadata" not in admit(gang_job(YUNIKORN), config=config).object["spec"]["template"]


@pytest.mark.parametrize("application", ["a", "Team_a.run-42", "a" * 63])
def test_the_authors_application_id_goes_to_the_templates_that_have_none(application):
    head = on("yunikorn", {"annotations": {APP_ID: application}})
    [group] = admit(b.ray_cluster(head, b.ray_group(YUNIKORN))).object["spec"]["workerGroupSpecs"]
    assert group["template"]["metadata"]["labels"] == {APP_ID: application}


def test_an_application_id_that_katib_fills_in_is_not_judged():
    pods = on("yunikorn", {"annotations": {APP_ID: "${trialParameters.name}"}})
    assert outcomes(admit(b.experiment(b.kubeflow("TFJob", {"Worker": (2, pods)})))) == []


def test_task_groups_have_safe_names_placement_injected_containers_and_no_empty_group():
    placed = on("yunikorn", nodeSelector={"pool": "a"}, tolerations=[{"operator": "Exists"}])
    groups = [
        b.ray_group(placed, minReplicas=n, name=name) for name, n in (("GPU_a", 2), ("gpu.a", 1), ("idle", 0))
    ]
    spec = admit(b.ray_cluster(YUNIKORN, *groups, enableInTreeAutoscaling=True)).object["spec"]
    templates = [
        group["template"]["metadata"] for group in (spec["headGroupSpec"], *spec["workerGroupSpecs"])
    ]
    worker = {
        "minResource": {"cpu": "1", "memory": "1Gi"},
        "nodeSelector": {"pool": "a"},
        "tolerations": [{"operator": "Exists"}],
    }
    for metadata in templates:
        assert metadata["labels"] == templates[0]["labels"]
        assert json.loads(metadata["annotations"][GROUPS]) == [
            {"name": "head", "minMember": 1, "minResource": {"cpu": "1500m", "memory": "1536Mi"}},
            {"name": "gpu-a", "minMember": 2} | worker,
            {"name": "gpu-a-2", "minMember": 1} | worker,
        ]
    names = [metadata["annotations"].get("yunikorn.apache.org/task-group-name") for metadata in templates]
    assert names == ["head", "gpu-a", "gpu-a-2", None]


def test_the_authors_application_id_is_kept():
    metadata = metadata_of(admit(gang_job(on("yunikorn", {"labels": {"applicationId": "mine"}}))).object)
    assert metadata["labels"] == {"applicationId": "mine"}
    assert GROUPS in metadata["annotations"]


def test_task_groups_that_would_be_too_large_are_left_out_with_a_warning():
    groups = [b.ray_group(YUNIKORN, name=f"g{n}", minReplicas=1, numOfHosts=1) for n in range(100)]
    obj = b.ray_cluster(YUNIKORN, *groups)
    result = admit(obj)
    assert (result.object["spec"], outcomes(result)) == (obj["spec"], ["warn gang-wiring"])


def test_scaling_below_a_count_in_the_template_warns_and_keeps_the_template():
    stored = admit(gang_job(on("koord-scheduler"), 4)).object
    result = admit(gang_job(on("koord-scheduler"), 3), stored)
    assert metadata_of(result.object) == metadata_of(stored)
    assert outcomes(result) == ["warn gang-wiring"]


def test_a_workload_stored_unwired_stays_unwired():
    assert admit(gang_job(YUNIKORN), gang_job(YUNIKORN)).object["spec"] == gang_job(YUNIKORN)["spec"]


def test_our_scheduling_policy_follows_an_update_and_the_authors_does_not():
    def mpi(workers, policy=None):
        roles = {"Launcher": (1, on("volcano")), "Worker": (workers, on("volcano"))}
        return b.kubeflow("MPIJob", roles, policy, launcherCreationPolicy="WaitForWorkersReady")

    def scaled(stored, workers, **policy):
        sent = copy.deepcopy(stored)
        sent["spec"]["mpiReplicaSpecs"]["Worker"]["replicas"] = workers
        sent["spec"]["runPolicy"]["schedulingPolicy"] |= policy
        return admit(sent, stored).object["spec"]["runPolicy"]["schedulingPolicy"]

    stored = admit(mpi(4)).object
    assert scaled(stored, 4) == {"minAvailable": 4, "minResources": {"cpu": "5", "memory": "5Gi"}}
    assert scaled(stored, 2) == {"minAvailable": 2, "minResources": {"cpu": "3", "memory": "3Gi"}}
    assert scaled(stored, 9, minAvailable=3) == {
        "minAvailable": 3,
        "minResources": {"cpu": "4", "memory": "4Gi"},
    }
    theirs = admit(mpi(4, {"minResources": {"cpu": "5", "memory": "5Gi"}})).object
    assert scaled(theirs, 2) == {"minAvailable": 2, "minResources": {"cpu": "5", "memory": "5Gi"}}
