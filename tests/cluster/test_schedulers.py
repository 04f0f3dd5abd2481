"""Each cell of the table in docs/schedulers.md, as stored by a real API server."""

import json
import time

import pytest

from tests.support import builders as b
from tests.support.admitting import figures

SCHEDULERS = {
    "volcano": "volcano",
    "coscheduling": "scheduler-plugins-scheduler",
    "yunikorn": "yunikorn",
    "koordinator": "koord-scheduler",
    "kai": "kai-scheduler",
}
POD = {"cpu": "1", "memory": "1Gi"}
KOORDINATOR = "gang.scheduling.koordinator.sh/"


def not_retried(job):
    """Koordinator gets no gang where one Job's pod could be retried after the others have finished."""
    job["template"]["spec"]["backoffLimit"] = 0
    return job


# Each is three pods.
FAMILIES = {
    "job": lambda t: b.annotated(b.job(t, parallelism=3), gang="true"),
    "jobset": lambda t: b.gang_of_jobs(
        not_retried(b.replicated("lead", t)), not_retried(b.replicated("work", t, 2))
    ),
    "kubeflow": lambda t: b.kubeflow("TFJob", {"Chief": (1, t), "Worker": (2, t)}),
    "mpi": lambda t: b.kubeflow("MPIJob", {"Launcher": (1, t), "Worker": (2, t)}),
    "ray": lambda t: b.ray_cluster(t, b.ray_group(t, 2, minReplicas=2)),
    "rayjob": lambda t: b.ray_job(t, b.ray_group(t, 2), submissionMode="HTTPMode"),
}
ROLES = {
    "job": {"pod": 3},
    "jobset": {"lead": 1, "work": 2},
    "kubeflow": {"chief": 1, "worker": 2},
    "mpi": {"launcher": 1, "worker": 2},
    "ray": {"head": 1, "workers": 2},
    "rayjob": {"head": 1, "workers": 2},
}


def on(scheduler):
    return b.sized(spec={"schedulerName": SCHEDULERS[scheduler]}, **POD)


def templates_in(value):
    if isinstance(value, dict) and "containers" in value.get("spec", {}):
        return [value]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [template for item in items for template in templates_in(item)]


def wiring_of(obj):
    """The labels and annotations that are a scheduler's."""
    metadata = obj.get("metadata", {})
    pairs = [
        (f"{section[:-1]} {key}", value)
        for section in ("labels", "annotations")
        for key, value in metadata.get(section, {}).items()
    ]
    return {key: value for key, value in pairs if "schedul" in key or "yunikorn" in key}


def gang_of(obj):
    return json.loads(obj["metadata"]["annotations"].get("muster.dev/wired", "{}")).get("gang")


def expected(scheduler, family, name, role):
    """What stands on the workload, in its scheduling policy, and on the role's template."""
    groups = [{"name": role, "minMember": count, "minResource": POD} for role, count in ROLES[family].items()]
    match scheduler, family:
        case "kai", "job":
            return {"annotation kai.scheduler/batch-min-member": "3"}, None, {}
        case "volcano", "job" | "jobset":
            return {}, None, {"annotation scheduling.k8s.io/group-name": name}
        case "coscheduling", "job" | "jobset":
            return {}, None, {"label scheduling.x-k8s.io/pod-group": name}
        case "volcano", "kubeflow" | "mpi":
            return {}, {"minResources": {"cpu": "3", "memory": "3Gi"}}, {}
        case "yunikorn", _:
            return (
                {},
                None,
                {
                    "label yunikorn.apache.org/app-id": name,
                    "annotation yunikorn.apache.org/task-group-name": role,
                    "annotation yunikorn.apache.org/task-groups": json.dumps(
                        groups, sort_keys=True, separators=(",", ":")
                    ),
                },
            )
        case "koordinator", _:
            values = {"name": name, "min-available": "3", "total-number": "3"}
            return {}, None, {f"annotation {KOORDINATOR}{key}": value for key, value in values.items()}
    return {}, None, {}


@pytest.mark.parametrize("side", ["--server-side=false", "--server-side"])
@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_cell(podgroup_crds, ns, scheduler, family, side):
    file = FAMILIES[family](on(scheduler))
    stored = ns.apply(file, side)
    # KubeRay makes no gang for Coscheduling without its label.
    assert len(ns.warnings) == (scheduler == "coscheduling" and family.startswith("ray"))
    for role, template in zip(ROLES[family], templates_in(stored["spec"]), strict=True):
        own, policy, on_pods = expected(scheduler, family, gang_of(stored), role)
        assert {key: value for key, value in wiring_of(stored).items() if key.startswith("annotation")} == own
        assert stored["spec"].get("runPolicy", {}).get("schedulingPolicy") == policy
        assert wiring_of(template) == on_pods
    if family == "job":
        assert [wiring_of(pod) for pod in ns.pods(3)] == [on_pods] * 3
    again = ns.apply(file, side)
    assert again["spec"] == stored["spec"]
    assert (gang_of(again), wiring_of(again)) == (gang_of(stored), wiring_of(stored))


def test_a_waiting_launcher_gets_both_figures_and_they_follow_the_file(ns):
    for workers in (2, 5, 1):
        roles = {"Launcher": (1, on("volcano")), "Worker": (workers, on("volcano"))}
        stored = ns.apply(b.kubeflow("MPIJob", roles, launcherCreationPolicy="WaitForWorkersReady"))
        resources = {"cpu": str(workers + 1), "memory": f"{workers + 1}Gi"}
        assert stored["spec"]["runPolicy"]["schedulingPolicy"] == {
            "minAvailable": workers,
            "minResources": resources,
        }
        assert figures(stored) == (workers, resources)


def application_of(template):
    return template["metadata"]["labels"]["yunikorn.apache.org/app-id"]


def test_a_job_made_again_has_a_gang_of_its_own_beside_the_old_pods(ns):
    file = FAMILIES["job"](on("yunikorn"))
    first = ns.apply(file)
    ns.pods(3)
    ns.kubectl("delete", "job/test", "--cascade=orphan")
    ns.apply(file)
    assert len({application_of(pod) for pod in ns.pods(6)}) == 2

    # An export, stripped of all that the server set. Its record was made in an earlier second.
    ns.kubectl("delete", "job/test")
    time.sleep(1)
    template = first["spec"]["template"]
    template["metadata"]["labels"] = {"yunikorn.apache.org/app-id": application_of(template)}
    exported = b.with_metadata(b.job(template, parallelism=3), annotations=first["metadata"]["annotations"])
    assert application_of(ns.create(exported)["spec"]["template"]) != application_of(template)


def test_cron_job_runs_trials_and_generated_names_never_share_a_gang(ns):
    cron = ns.apply(b.cron_job(on("yunikorn"), {"annotations": {"muster.dev/gang": "true"}}))
    assert wiring_of(templates_in(cron)[0]) == {}
    for run in ("one", "two"):
        ns.kubectl("create", "job", run, "--from=cronjob/test")
    jobs = ns.items("batch/v1", "jobs")
    generated = FAMILIES["job"](on("yunikorn")) | {
        "metadata": {"generateName": "run-", "annotations": {"muster.dev/gang": "true"}}
    }
    trial = b.owned_by(generated, "kubeflow.org/v1beta1", "Trial")
    jobs += [ns.create(obj, dry_run=True) for obj in (generated, generated, trial, trial)]
    assert len({application_of(job["spec"]["template"]) for job in jobs}) == 6


def test_the_cluster_that_a_wired_ray_job_makes_keeps_its_parents_gang(ns):
    parent = ns.create(FAMILIES["rayjob"](on("yunikorn")))
    child = b.manifest(
        "ray.io/v1",
        "RayCluster",
        parent["spec"]["rayClusterSpec"],
        annotations=parent["metadata"]["annotations"],
    )
    stored = ns.create(b.owned_by(child, "ray.io/v1", "RayJob", parent["metadata"]["uid"]), dry_run=True)
    assert templates_in(stored["spec"]) == templates_in(parent["spec"])
