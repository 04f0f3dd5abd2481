"""`muster why` on a real control plane, as an administrator and as a tenant. Then `muster watch` on the same.

The watcher runs from the start, so that the minute that it gives a controller passes meanwhile.
"""

import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from tests.cluster import watched
from tests.cluster.planted import PLANTED, add_default_volcano_queue
from tests.support import builders as b
from tests.support import planting
from tests.support.admitting import main_resources
from tests.support.chart import WATCHING, Release
from tests.support.commands import muster
from tests.support.kube import Namespace, eventually, run_kubectl, token_config
from tests.support.paths import MUSTER
from webhook.cli import main
from webhook.cluster.api import ApiError, collection
from webhook.sandbox import cluster, crds
from webhook.settings import DEFAULTS
from webhook.why import case

RBAC = "rbac.authorization.k8s.io/v1"
# The operators add their kinds to the `view` role in this way.
GROUPS = [
    "kueue.x-k8s.io",
    "kubeflow.org",
    "ray.io",
    "batch.volcano.sh",
    "scheduling.volcano.sh",
    "scheduling.x-k8s.io",
]
VIEW_MORE = {
    "metadata": {"name": "view-more", "labels": {"rbac.authorization.k8s.io/aggregate-to-view": "true"}},
    "rules": [{"apiGroups": GROUPS, "resources": ["*"], "verbs": ["get", "list"]}],
}

LATE_CRD = crds.stand_in("kubeflow.org", ("v1",), "JAXJob", "jaxjobs")
CRDS = collection("apiextensions.k8s.io/v1", "customresourcedefinitions")
NO_ALARM = {"healthy", "running_on_a_node_that_was_relabelled", "complete", "no_parallelism", "suspended"}
PLAIN_SERVICE = "a_deployments_pods_are_refused"
# The watcher reads no Secrets, and so says what a tenant is told.
NEEDS_SECRETS = "no_such_secret"


@pytest.fixture(scope="module")
def plane():
    more = [
        crds.stand_in("kueue.x-k8s.io", ("v1beta2",), "Workload", "workloads"),
        crds.stand_in("scheduling.volcano.sh", ("v1beta1",), "PodGroup", "podgroups"),
        crds.stand_in("scheduling.x-k8s.io", ("v1alpha1",), "PodGroup", "podgroups"),
    ]
    definitions = [each for each in crds.with_stand_ins(more, DEFAULTS) if each != LATE_CRD]
    [volcano_jobs] = [each for each in definitions if each["metadata"]["name"] == "jobs.batch.volcano.sh"]
    volcano_jobs["spec"]["names"]["shortNames"] = ["vcjob"]
    with cluster.control_plane("1.34", definitions) as plane:
        plane.api.request("POST", collection(RBAC, "clusterroles"), VIEW_MORE)
        add_default_volcano_queue(plane.api)
        plane.api.request(
            "POST", "/api/v1/namespaces/kube-system/serviceaccounts", {"metadata": {"name": "tenant"}}
        )
        plane.tenant = token_config(plane, "kube-system", "tenant")
        yield plane


@pytest.fixture(scope="module")
def release(plane, tmp_path_factory):
    """The chart, of which only the watcher runs."""
    release = Release(Namespace(plane, "muster"), tmp_path_factory.mktemp("release"), WATCHING)
    try:
        release.watcher = release.start_watcher()
        yield release
    finally:
        release.uninstall()


@pytest.fixture(scope="module")
def spaces(plane, release, late, idle):
    def plant(name):
        ns = Namespace(plane, name.replace("_", "-"))
        subject = {"kind": "ServiceAccount", "namespace": "kube-system", "name": "tenant"}
        binding = {"metadata": {"name": "tenant"}, "roleRef": {"kind": "ClusterRole", "name": "view"}}
        plane.api.request(
            "POST", collection(RBAC, "rolebindings", ns.name), binding | {"subjects": [subject]}
        )
        PLANTED[name].plant(ns)
        return ns

    with ThreadPoolExecutor(8) as pool:
        return dict(zip(PLANTED, pool.map(plant, PLANTED), strict=True))


@pytest.fixture
def why(plane, monkeypatch):
    """As it answers once the controllers have had their minute."""
    monkeypatch.setattr(case, "PATIENCE", -5)

    def ask(*args, kubeconfig=plane.kubeconfig):
        done = CliRunner().invoke(
            main, ["why", *args], env={"KUBECONFIG": str(kubeconfig)}, catch_exceptions=False
        )
        return done.exit_code, done.output

    return ask


@pytest.mark.parametrize("who", ["administrator", "tenant"])
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_cause(plane, spaces, why, name, who):
    planted, is_tenant = PLANTED[name], who == "tenant"
    answer = planted.tenants if is_tenant else planted.answer
    kubeconfig = plane.tenant if is_tenant else plane.kubeconfig
    status, output = why(planted.target, "-n", spaces[name].name, "-o", "json", kubeconfig=kubeconfig)
    said = json.loads(output)
    assert (said["verdict"], said["gate"], status) == (
        answer.verdict,
        answer.gate,
        answer.verdict == "blocked",
    ), output
    first = next(
        (cause for cause in said["causes"] if cause["gate"] == answer.gate), {"rule": None, "message": ""}
    )
    assert (first["rule"], answer.words in first["message"]) == (answer.rule, True), output
    assert ("nodes" in said["unseen"]) if is_tenant else (said["unseen"] == [])


def test_what_is_new_is_only_waiting(plane, spaces):
    ns = Namespace(plane)
    ns.create(b.kubeflow("PyTorchJob", {"Worker": (2, b.sized(cpu=1))}))
    status, output, _ = muster(
        "why", "pytorchjob", "test", "-n", ns.name, env={"KUBECONFIG": str(plane.kubeconfig)}
    )
    # In a minute it would be blocked, and change what the watcher counts.
    ns.kubectl("delete", "pytorchjob", "test")
    assert (status, output.splitlines()[0]) == (
        0,
        b"PyTorchJob/test is waiting. Nothing is known to be wrong.",
    )


def test_a_pod_stands_for_its_workload_and_the_text_names_who_holds_the_room(spaces, why):
    ns = spaces["all_gpus_taken"]
    [pod] = planting.pods_of(ns, "train")
    lines = why(f"po/{pod['metadata']['name']}", "-n", ns.name)[1].splitlines()
    nodes = len(ns.api.request("GET", "/api/v1/nodes")["items"])
    assert lines == [
        "Job/train is waiting. It can start when others finish.",
        "",
        "  spec       ok",
        "  queue      ok",
        "  admission  ok       1 of 1 pod exists",
        "  placement  waiting  1 pod needs 8 nvidia.com/gpu, and the nodes have none free [cluster-full]",
        f"                      {nodes} nodes > 2 have pool={ns.name} > 2 are large enough > 0 have room now",
        f"                      in use by Job {ns.name}/first (16)",
        "  startup    -",
    ]


def test_with_no_name_each_workload_that_has_not_started_gets_a_line(spaces, why):
    status, output = why("-n", spaces["quota_in_use"].name)
    assert (status, [line.split()[:3] for line in output.splitlines()[1:]]) == (
        0,
        [["Job/train", "waiting", "admission"]],
    )
    assert why("-n", spaces["healthy"].name) == (0, "No workload is waiting to start.\n")
    status, output = why("-A", "-o", "json")
    verdicts = {(each["namespace"], each["verdict"]) for each in json.loads(output)}
    stuck = {(spaces[name].name, each.answer.verdict) for name, each in PLANTED.items() if each.answer.gate}
    assert (status, stuck - verdicts, "healthy" in dict(verdicts)) == (1, set(), False)


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["job/none"], 'there is no Job called "none" in namespace default'),
        (["widget/x"], 'no kind called "widget"'),
        (["job"], "name one workload"),
        (["job/../x"], "name one workload"),
        (["job/x?watch=1"], "is not the name of an object"),
        (["job/x", "-A"], "neither a name nor"),
        (["-n", "nowhere"], "there is no namespace called nowhere"),
        (["job/x", "--context", "other"], "other"),
    ],
)
def test_a_mistake_exits_with_2_and_is_named(why, args, says):
    status, output = why(*args)
    assert (status, says in output) == (2, True), output


def test_kubectl_runs_it_as_a_plugin(plane, spaces):
    path = f"{os.path.dirname(MUSTER)}:{os.environ['PATH']}"
    done = subprocess.run(
        [plane.programs["kubectl"], "muster", "why", "job/train", "-n", "suspended"],
        env=os.environ | {"KUBECONFIG": str(plane.kubeconfig), "PATH": path},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Job/train is blocked" in done.stdout) == (1, True), done.stderr


def expected_of_the_watcher(name):
    answer = PLANTED[name].tenants if name == NEEDS_SECRETS else PLANTED[name].answer
    return None if name in NO_ALARM or name == PLAIN_SERVICE else answer


@pytest.fixture(scope="module")
def late(plane, release):
    """A job whose CRD is installed after the watcher has started, beside one that is nested too deeply."""
    ns = Namespace(plane)
    crds.install(plane, [LATE_CRD])
    job = b.kubeflow("JAXJob", {"Worker": (1, b.sized(memory="256m"))})
    deep = watched.deeply_nested(b.with_metadata(job, name="deep"))
    done = run_kubectl(plane, "create", "--raw", ns.collection(job), "--filename=-", stdin=deep)
    assert done.returncode == 0, done.stderr
    ns.create(job)
    return ns


@pytest.fixture(scope="module")
def idle(plane, release):
    """Two pods hold three GPUs each, and cannot start."""
    ns = Namespace(plane)
    for pod in planting.placed(ns, planting.job(pods=2, spec=planting.add_nodes(ns), gpu=3)):
        planting.set_status(ns, pod, "Pending", {"waiting": {"reason": "ImagePullBackOff"}})
    return ns


@pytest.fixture(scope="module")
def settled(release, spaces, late, idle):
    """Waits until all that is stuck has been told of, and each absent controller has had its minute."""
    eventually(lambda: watched.told(late, "test") and watched.told(late, "deep") and watched.told(idle))

    def has_patience_run_out():
        held = {labels[:2] for labels in watched.metric(release.watcher, "unstarted_workloads")}
        return held.isdisjoint({("starting", "spec"), ("starting", "placement"), ("queue-pending", "queue")})

    eventually(has_patience_run_out, 120)
    watched.until_it_has_written(release.watcher)


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_cause_shows_as_an_event_and_is_counted(release, spaces, settled, name):
    ns, answer = spaces[name], expected_of_the_watcher(name)
    told = watched.told(ns, PLANTED[name].target.partition("/")[2])
    counted = [
        labels for labels in watched.metric(release.watcher, "unstarted_workloads") if ns.name in labels
    ]
    if answer is None:
        assert (told, counted) == ([], [])
    else:
        assert told[-1] == f"{'Blocked' if answer.verdict == 'blocked' else 'Waiting'} [{answer.rule}]"
        assert (answer.rule, answer.gate, answer.verdict, ns.name) in counted
        assert len(told) == len(set(told))


def test_devices_that_are_held_idle_are_counted(release, idle, settled):
    assert watched.metric(release.watcher, "idle_devices") == {(b.GPU, idle.name): 2 * 3}


def test_a_crd_that_comes_later_is_followed_whatever_is_stored_in_it(late, settled):
    assert watched.told(late, "test") == watched.told(late, "deep") == ["Blocked [tiny-memory]"]


@pytest.mark.parametrize(
    "name", ["no_such_label", "no_operator", "held_by_volcano", "a_cron_jobs_run_is_stuck"]
)
def test_kubectl_shows_the_event(spaces, settled, name):
    ns, planted = spaces[name], PLANTED[name]
    rule = re.escape(f"[{planted.answer.rule}]")
    assert re.search(rf"(Blocked|Waiting) .* muster +{rule}", ns.kubectl("describe", planted.target))
    assert re.search(rf"(Blocked|Waiting) .* {rule}", ns.kubectl("events", "--for", planted.target))


def test_a_job_that_is_freed_gets_started_and_one_that_started_promptly_got_nothing(spaces, settled):
    ns = spaces["all_gpus_taken"]
    for pod in planting.pods_of(ns, "first"):
        planting.set_status(ns, pod, "Succeeded", planting.ended(0, "Completed"))
    [pod] = eventually(lambda: [each for each in planting.pods_of(ns, "train") if "nodeName" in each["spec"]])
    planting.set_status(ns, pod, "Running", {"running": {"startedAt": planting.now()}})
    eventually(lambda: watched.told(ns)[-1].startswith("Started"))
    assert (watched.told(ns)[0], watched.told(ns, "first")) == ("Waiting [cluster-full]", [])


@pytest.fixture
def unchanged(plane, release, settled):
    """Checks that a watcher's metrics come to be what they are now, and that no Event is written."""
    watched.until_it_has_written(release.watcher)
    stuck, writes = watched.what_is_stuck(release.watcher), watched.writes(plane.api)
    waits = watched.metric(release.watcher, "unstarted_oldest_seconds")

    def check(watcher):
        eventually(lambda: watched.metric(watcher, "watch_stale") == {(): 0})
        watched.until_it_has_written(watcher)
        assert (watched.what_is_stuck(watcher), watched.writes(plane.api)) == (stuck, writes)
        now = watched.metric(watcher, "unstarted_oldest_seconds")
        assert {labels for labels in waits if now[labels] < waits[labels]} == set()
        assert watched.metric(watcher, "watch_errors_total") == {(): 0}

    return check


def test_the_watcher_after_a_410(plane, release, late, unchanged):
    def lists():
        text = b"".join(plane.api.stream("/metrics", {})).decode()
        return re.findall(r'apiserver_request_total.*"jaxjobs",scope="cluster".*"LIST".*', text)

    before, version = lists(), late.get(b.kubeflow("JAXJob", {}))["metadata"]["resourceVersion"]
    # The server then ends the kind's watches, and keeps nothing from before.
    plane.api.merge(f"{CRDS}/jaxjobs.kubeflow.org", {"spec": {"names": {"shortNames": ["jax"]}}})
    eventually(lambda: lists() != before)
    with pytest.raises(ApiError) as gone:
        list(plane.api.events("/apis/kubeflow.org/v1/jaxjobs", version))
    assert gone.value.status == 410
    unchanged(release.watcher)


def test_a_second_replica_and_a_kill_of_the_first(release, unchanged):
    first, release.watcher = release.watcher, release.start_watcher()
    unchanged(release.watcher)
    first.kill()
    unchanged(release.watcher)


def test_the_watcher_after_a_restart_of_the_api_server(plane, release, unchanged):
    plane.processes["kube-apiserver"].kill()
    eventually(lambda: watched.metric(release.watcher, "watch_stale") == {(): 1})
    plane.start_api_server()
    unchanged(release.watcher)


def test_a_job_that_was_applied_while_the_webhook_was_down_has_lost_its_device(plane, release):
    ns = Namespace(plane)
    ns.apply(b.job(b.template(b.container(resources={b.GPU: 1})), "train"), "--validate=false")
    assert eventually(lambda: watched.told(ns))[0].startswith("DeviceLost")


def test_admission_is_the_same_with_the_watcher_down(plane, release):
    ns, misplaced = Namespace(plane), b.job(b.template(resources={"limits": {b.GPU: "1"}}))
    release.start()
    eventually(lambda: not ns.denial(misplaced))

    def answers():
        repaired = main_resources(ns.apply(misplaced, "--dry-run=server")["spec"]["template"])
        return repaired, ns.warnings, ns.denial(b.job(b.sized(memory="1m")))

    before = answers()
    assert (before[0], "[tiny-memory]" in before[2]) == ({"limits": {b.GPU: "1"}}, True)
    release.watcher.kill()
    assert answers() == before
