import json
import random

import pytest

from tests.support import builders as b
from tests.support.admitting import figures, main_resources
from tests.support.faults import fault
from tests.support.kube import Namespace, eventually
from webhook.resources import amounts

BLOCK = {"limits": {b.GPU: 1}}
COUNTED = ("cpu", "memory", "ephemeral-storage", b.GPU)


def used(ns, quota, pods):
    """Kubernetes' own figure for the namespace's pods, once it has counted them all."""
    status = eventually(lambda: (found := ns.get(quota)["status"]["used"])["pods"] == str(pods) and found)
    sizes = amounts.read(status)
    return {key.removeprefix("requests."): size for key, size in sizes.items() if size and key != "pods"}


def counting(names):
    return b.quota({"pods": "1000"} | {f"requests.{name}": "1P" for name in names})


def test_a_pod_level_gpu_is_scheduled_and_counted_as_we_say(each):
    quota = counting(COUNTED)
    each.add_quota(quota)
    template = b.template(b.container(requests={"cpu": "500m", "memory": "1Gi"}), resources=BLOCK)
    stored = each.apply(b.job(template, parallelism=3))
    assert main_resources(stored)["limits"] == {b.GPU: "1"}
    assert "resources" not in stored["spec"]["template"]["spec"]
    assert ["muster fix" in warning for warning in each.warnings] == [True]
    assert {pod["spec"]["nodeName"] for pod in each.pods(3, bound=True)} <= {"gpu-1", "gpu-2"}
    assert amounts.read(figures(stored)[1]) == used(each, quota, 3)


def random_container(chance, name, must_state):
    requests, limits = {}, {}
    for resource, unit in (("cpu", "m"), ("memory", chance.choice(["Mi", "M"])), ("ephemeral-storage", "Mi")):
        style, size = chance.choice(["request", "limit", "both", "neither"]), chance.randint(10, 900)
        if style in ("request", "both") or (must_state and style == "neither"):
            requests[resource] = f"{size}{unit}"
        if style in ("limit", "both"):
            limits[resource] = f"{size + chance.randint(0, 99)}{unit}"
    return b.container(
        name, requests, limits | ({b.GPU: chance.randint(1, 2)} if chance.random() < 0.2 else {})
    )


def random_job(chance, has_limit_range):
    containers = [random_container(chance, f"c{n}", not has_limit_range) for n in range(chance.randint(1, 3))]
    inits = [
        random_container(chance, f"i{n}", not has_limit_range)
        | chance.choice([{}, {"restartPolicy": "Always"}])
        for n in range(chance.randint(0, 3))
    ]
    spec = chance.choice([{}, {"runtimeClassName": "heavy"}])
    if not has_limit_range and len(containers) > 1:
        spec |= chance.choice(
            [{}, {"resources": {"limits": {"cpu": "9"}}}, {"resources": {"requests": {"memory": "9Gi"}}}]
        )
    template = b.template(*containers, initContainers=inits, schedulerName="none", **spec)
    return b.job(template, parallelism=chance.randint(1, 3), completions=chance.randint(1, 4))


def test_sixty_generated_jobs_are_sized_as_the_real_quota_counts_them(planes):
    plane, chance, quota = planes("1.34"), random.Random(7), counting(COUNTED)
    overhead = b.runtime_class("heavy", {"cpu": "130m", "memory": "70Mi"})
    plane.api.request("POST", "/apis/node.k8s.io/v1/runtimeclasses", overhead)
    ranges = [
        None,
        b.limit_range(
            default={"cpu": "2", "memory": "2Gi"}, defaultRequest={"cpu": "150m", "memory": "200Mi"}
        ),
        b.limit_range(max={"cpu": "3", "memory": "3G", "ephemeral-storage": "4Gi"}),
    ]
    cases = [(Namespace(plane), ranges[number % 3]) for number in range(60)]
    for ns, limit_range in cases:
        ns.create(quota)
        if limit_range:
            ns.create(limit_range)
    eventually(
        lambda: (
            figures(ns.create(b.job(b.template()), dry_run=True))[1] and ns.get(quota)["status"].get("used")
        )
    )
    stored = [(ns, ns.create(random_job(chance, bool(limit_range)))) for ns, limit_range in cases]
    for ns, job in stored:
        members, resources = figures(job)
        assert amounts.read(resources) == used(ns, quota, members), job["spec"]


def test_a_pods_block_outranks_the_limit_ranges_defaults(each):
    each.create(b.limit_range(default={"cpu": "2", "memory": "1Gi"}, defaultRequest={"cpu": "1"}))
    eventually(lambda: main_resources(each.create(b.pod(b.template()), dry_run=True)))
    file = b.pod(b.template(resources={"limits": {"cpu": "500m"}}))
    stored = each.apply(file)
    assert main_resources(stored) == {
        section: {"cpu": "500m", "memory": "1Gi"} for section in ("limits", "requests")
    }
    assert each.apply(file)["spec"]["containers"] == stored["spec"]["containers"]


def test_a_deliberate_budget_reaches_the_pods_untouched(ns):
    budget = {"limits": {"cpu": "2"}, "requests": {"cpu": "1"}}
    ns.apply(b.job(b.template(b.container(), b.container("helper"), resources=budget)))
    assert ns.warnings == []
    assert ns.pods(1)[0]["spec"]["resources"] == budget


def test_a_controllers_ordinary_pods_never_reach_the_webhook(ns):
    ns.create(b.job(b.sized(cpu=1), parallelism=3))
    ns.pods(3, bound=True)
    ns.create(b.pod(b.sized(cpu=1), "bare"))
    reviews = [
        line for line in ns.plane.processes["muster"].log.read_text().splitlines() if f'"{ns.name}"' in line
    ]
    assert ['"name":"bare"' in line for line in reviews if '"kind":"Pod"' in line] == [True, True]


def test_a_ray_group_with_no_hosts_is_stored_with_one(ns):
    stored = ns.apply(b.ray_cluster(b.sized(cpu=1), b.ray_group(b.sized(cpu=2), 2, numOfHosts=0)))
    assert stored["spec"]["workerGroupSpecs"][0]["numOfHosts"] == 1
    assert figures(stored)[0] == 3


def test_the_launcher_comes_first_unless_a_priority_class_ranks_the_workers_higher(ns):
    workers = b.sized(cpu=10, spec={"priorityClassName": ns.name})
    job = b.kubeflow("MPIJob", {"Launcher": (1, b.sized(cpu=1)), "Worker": (4, workers)}, {"minAvailable": 3})
    assert figures(ns.create(job, dry_run=True)) == (3, {"cpu": "21"})
    ns.api.request("POST", "/apis/scheduling.k8s.io/v1/priorityclasses", b.priority_class(ns.name, 100))
    eventually(lambda: figures(ns.create(job, dry_run=True)) == (3, {"cpu": "30"}))


REPAIRABLE = b.every_kind(b.template(b.container(requests={"gpu": 1})))


@pytest.mark.parametrize(
    "obj", REPAIRABLE, ids=lambda obj: f"{obj['kind']}-{obj['apiVersion'].rpartition('/')[2]}"
)
def test_every_kind_reaches_the_webhook(planes, obj):
    is_older = (obj["kind"], obj["apiVersion"]) == ("MPIJob", "kubeflow.org/v1")
    stored = Namespace(planes("1.33" if is_older else "1.34")).create(obj, dry_run=True)
    assert stored["metadata"]["annotations"]["muster.dev/repairs"] == "device-limit,gpu-name"


def test_a_fractional_number_gets_past_a_crds_schema(ns):
    stored = ns.apply(b.ray_cluster(b.template(b.container(limits={"cpu": 0.5}))))
    assert figures(stored) == (1, {"cpu": "500m"})


def test_a_ray_crd_that_has_no_num_of_hosts_still_accepts_our_patch(planes):
    spec = b.ray_spec(b.sized(cpu=1), b.ray_group(b.sized(cpu=1), 2, rayStartParams={}))
    spec["headGroupSpec"]["rayStartParams"] = {}
    ns = Namespace(planes("1.33"))
    assert figures(ns.apply(b.manifest("ray.io/v1", "RayCluster", spec)))[0] == 3
    assert ns.warnings == []


CLAIMS = {
    "an owner": lambda obj: b.owned_by(obj, "batch/v1", "Job"),
    "a placeholder": lambda obj: b.with_metadata(
        obj,
        annotations={"yunikorn.apache.org/placeholder": "true", "yunikorn.apache.org/task-group-name": "a"},
    ),
    "a mirror": lambda obj: b.with_metadata(obj, annotations={"kubernetes.io/config.mirror": "x"}),
}


@pytest.mark.parametrize(("claim", "build"), [*((claim, b.pod) for claim in CLAIMS), ("an owner", b.job)])
def test_a_person_cannot_pass_for_a_controller(ns, claim, build):
    obj = CLAIMS[claim](build(b.sized(memory="1m", spec={"nodeName": "cpu-1"})))
    assert "[tiny-memory]" in ns.denial(obj)
    assert not ns.denial(obj, "--as=system:serviceaccount:operators:any", "--as-group=system:masters")


def test_a_resize_is_checked_and_told_that_the_figures_stay_behind(ns):
    def resize(cpu):
        container = {"name": "main", "resources": {"requests": {"cpu": cpu}, "limits": {"cpu": cpu}}}
        patch = json.dumps({"metadata": {"annotations": {"note": cpu}}, "spec": {"containers": [container]}})
        return ns.run("patch", "pod/test", "--subresource=resize", "--patch", patch)

    pod = ns.create(b.pod(b.sized(cpu=1, spec={"schedulerName": "none"})))
    assert "muster" not in resize("1").stderr
    assert "the size before this resize" in resize("2").stderr
    # This is why muster cannot bring them up to date.
    assert "note" not in ns.get(pod)["metadata"]["annotations"]
    ns.kubectl("label", "pod/test", "team=a")
    assert figures(ns.get(pod)) == (1, {"cpu": "2"})


def test_a_valid_budget_stays_where_a_limit_range_would_refuse_it_on_the_container(ns):
    [limit_range], [job, _] = fault("valid-budget-moved")
    ns.create(limit_range)
    eventually(lambda: figures(ns.create(b.job(b.template()), dry_run=True))[1])
    assert (main_resources(ns.apply(job)), ns.warnings) == ({}, [])
    assert ns.pods(1)[0]["spec"]["resources"]["requests"] == {"cpu": "4"}


def test_a_valid_budget_stays_where_a_quota_would_ask_more_of_the_container(ns):
    ns.add_quota(b.quota({"limits.memory": "9Gi"}))
    job = b.job(b.template(resources={"requests": {"cpu": "1"}}))
    eventually(lambda: not main_resources(ns.create(job, dry_run=True)))
    ns.apply(job)
    assert ns.pods(1)[0]["spec"]["resources"]["requests"] == {"cpu": "1"}
