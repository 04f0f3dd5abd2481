"""What the commands tell people who may see only part of a cluster, under real RBAC, and `why --watch`."""

import json
import re
import signal
import sys
import threading
from contextlib import ExitStack
from subprocess import PIPE, Popen

import pytest
from click.testing import CliRunner

from tests.support import builders as b
from tests.support import planting
from tests.support.kube import Namespace, eventually
from webhook.cli import main, why_watch
from webhook.cli.why_inquiry import Answer
from webhook.cluster.api import collection
from webhook.faults.causes import Diagnosis, Verdict, waiting
from webhook.faults.fault import Gate
from webhook.sandbox import cluster, crds
from webhook.settings import DEFAULTS
from webhook.why.any_gate import STARTING

RBAC = "rbac.authorization.k8s.io/v1"
STUCK = b.job(b.sized(cpu=1), "stuck", suspend=True)
GANG = b.kubeflow("JAXJob", {"Worker": (3, b.sized(cpu=1))})
ONLY = "You may not list other namespaces, so this covers only "


def grant(plane, user, role, namespace=""):
    """A `role` is a ClusterRole's name, or its verbs and resources."""
    name = f"{user}-{role}".replace(" ", "-").replace(",", "-")
    if " " in role:
        verbs, resources = (each.split(",") for each in role.split())
        rules = [{"apiGroups": ["*"], "verbs": verbs, "resources": resources}]
        plane.api.request(
            "POST", collection(RBAC, "clusterroles"), {"metadata": {"name": name}, "rules": rules}
        )
    binding = {
        "metadata": {"name": name},
        "roleRef": {"kind": "ClusterRole", "name": name if " " in role else role},
        "subjects": [{"kind": "User", "name": user}],
    }
    resource = "rolebindings" if namespace else "clusterrolebindings"
    plane.api.request("POST", collection(RBAC, resource, namespace), binding)


@pytest.fixture(scope="module")
def plane():
    wanted = ("jobs.batch.volcano.sh", "rayjobs.ray.io")
    definitions = [each for each in crds.with_stand_ins([], DEFAULTS) if each["metadata"]["name"] in wanted]
    with cluster.control_plane("1.34", definitions) as plane:
        plane.spaces = {name: Namespace(plane, name) for name in ("mine", "quiet", "ray", "theirs")}
        for name in ("mine", "theirs"):
            plane.spaces[name].create(STUCK)
            plane.spaces[name].create(b.quota({"pods": "2"}))
        plane.spaces["mine"].create(b.with_metadata(b.cron_job(b.template()), name="nightly"))
        for namespace in ("mine", "quiet", "ray"):
            grant(plane, "tenant", "view", namespace)
        for namespace in ("mine", "quiet"):
            grant(plane, "browser", "view", namespace)
        grant(plane, "browser", "list namespaces")
        grant(plane, "getter", "get jobs,cronjobs,pods", "mine")
        grant(plane, "admin", "cluster-admin")
        grant(plane, "overseer", "list jobs")
        # The `view` role is empty until its controller has filled it in.
        eventually(lambda: run(plane, "tenant", "why job/stuck")[0] == 1)
        yield plane


def kubeconfig_of(plane, user, namespace):
    config = json.loads(plane.kubeconfig.read_text())
    config["users"][0]["user"]["as"] = user
    config["contexts"][0]["context"]["namespace"] = namespace
    path = plane.folder / f"{user}-in-{namespace}"
    path.write_text(json.dumps(config))
    return str(path)


def run(plane, user, words, home="mine", stdin=None):
    """`home` is the kubeconfig's namespace."""
    args = [*words.split(), "--kubeconfig", kubeconfig_of(plane, user, home)]
    done = CliRunner().invoke(main, args, stdin and json.dumps(stdin), catch_exceptions=False)
    return done.exit_code, done.stdout, done.stderr


@pytest.mark.parametrize("words", ["why", "why -o json", "audit", "audit -o json"])
def test_a_list_of_which_nothing_may_be_seen_is_an_error(plane, words):
    status, output, errors = run(plane, "tenant", f"{words} -n theirs")
    assert (status, output) == (2, "")
    assert errors.splitlines()[-1] == "You may not list any workloads in namespace theirs."
    status, output, errors = run(plane, "nobody", f"{words} -A")
    assert (status, output) == (2, "")
    assert errors.endswith("across namespaces, or in namespace mine. Name one of yours with -n.\n")


def test_all_namespaces_are_those_that_the_user_can_name_and_see(plane):
    status, output, _ = run(plane, "tenant", "why -A")
    lines = output.splitlines()
    assert (status, lines[1].split()[:3], lines[2]) == (1, ["mine", "Job/stuck", "blocked"], "")
    assert lines[-1] == f"{ONLY}namespace mine. There you may not list Volcano jobs or rayjobs."
    status, output, errors = run(plane, "browser", "why -A -o json", home="default")
    [entry] = json.loads(output)
    assert (status, entry["namespace"], "other namespaces" in entry["unseen"]) == (1, "mine", True)
    assert errors.startswith(f"{ONLY}namespaces mine and quiet.")


def test_a_kind_that_may_be_listed_everywhere_is(plane):
    status, output, errors = run(plane, "overseer", "why -A -o json")
    assert (status, [each["namespace"] for each in json.loads(output)]) == (1, ["mine", "theirs"])
    assert errors.startswith("You may not list pods, ")


def test_an_empty_list_does_not_pass_for_a_whole_one(plane):
    hidden = "You may not list Volcano jobs or rayjobs.\n"
    text = f"Of what you may list, nothing is waiting to start.\n{hidden}"
    assert run(plane, "tenant", "why -n quiet") == (0, text, "")
    assert run(plane, "tenant", "why -n quiet -o json") == (2, "[]\n", hidden)
    status, output, _ = run(plane, "tenant", "why -A", home="quiet")
    assert (status, f"{ONLY}namespace quiet." in output) == (2, True)


def test_the_pods_of_a_kind_that_is_hidden_are_listed_in_its_place(plane):
    ns = plane.spaces["ray"]
    owner = ns.create(b.manifest("ray.io/v1", "RayJob", {}, "hidden"))["metadata"]
    pod = b.pod(b.sized(cpu=1, spec={"nodeSelector": {"pool": "none"}}), "worker")
    ns.create(b.owned_by(pod, "ray.io/v1", "RayJob", owner["uid"], "hidden"))
    assert [each["name"] for each in json.loads(run(plane, "tenant", "why -n ray -o json")[1])] == ["worker"]
    assert [each["name"] for each in json.loads(run(plane, "admin", "why -n ray -o json")[1])] == ["hidden"]


def test_what_could_not_be_seen_takes_one_line_and_is_whole_in_json(plane):
    line = run(plane, "tenant", "why job/stuck")[1].splitlines()[-1]
    assert line == "You may not see nodes, muster's installed settings or some objects that jobs refer to."
    assert {"nodes", "secrets"} < set(json.loads(run(plane, "tenant", "why job/stuck -o json")[1])["unseen"])


@pytest.mark.parametrize(
    ("user", "words", "says"),
    [
        (
            "tenant",
            "job/nope",
            'there is no Job called "nope" in namespace mine (you may not get jobs.batch.v',
        ),
        ("getter", "job/nope", 'there is no Job called "nope" in namespace mine\n'),
        ("tenant", "job/nope -n theirs", 'cannot get resource "jobs" in API group "batch" in'),
        ("tenant", "job/stuck -n theirs", 'cannot get resource "jobs" in API group "batch" in'),
        ("getter", "cronjob/nightly", "you may not list jobs.batch, so its jobs cannot be found"),
        ("getter", "", "You may not list any workloads in namespace mine."),
    ],
)
def test_a_job_that_is_absent_is_told_from_one_that_is_hidden(plane, user, words, says):
    status, output, errors = run(plane, user, f"why {words}")
    assert (status, output, says in errors) == (2, "", True), errors


def test_someone_who_may_get_and_not_list_is_told_what_the_job_itself_shows(plane):
    status, output, _ = run(plane, "getter", "why job/stuck")
    assert (status, "[suspended]" in output, "You may not see pods, " in output) == (1, True, True), output


def test_audit_covers_the_tenants_namespaces_and_says_so(plane):
    status, output, errors = run(plane, "browser", "audit -A")
    assert (status, output) == (2, "2 workloads: no findings, as far as the cluster could be seen.\n")
    assert f"{ONLY}namespaces mine and quiet. There you may not list Volcano jobs or rayjobs.\n" in errors


def test_files_are_checked_against_the_namespaces_that_they_name(plane):
    status, output, errors = run(
        plane, "tenant", "check --cluster", "default", b.with_metadata(GANG, namespace="mine")
    )
    assert (status, "[gang-over-quota]" in output) == (1, True)
    assert (
        "You may not list nodes or some objects that jobs refer to, so what needs them is left out" in errors
    )
    status, output, _ = run(plane, "tenant", "check --cluster -n quiet", stdin=GANG)
    assert (status, output) == (0, "1 workload: no findings, as far as the cluster could be seen.\n")


@pytest.mark.parametrize("command", ["check", "check -o json", "explain", "fix"])
def test_files_for_a_namespace_that_is_closed_are_an_error(plane, command):
    theirs = b.with_metadata(GANG, namespace="theirs")
    status, _, errors = run(plane, "tenant", f"{command} --cluster", stdin=theirs)
    assert (status, "or anything in namespace theirs, so only the files were read" in errors) == (2, True)


def test_a_snapshot_says_what_it_lacks_when_it_is_taken_and_when_it_is_used(plane, tmp_path):
    assert run(plane, "tenant", "snapshot -n theirs")[:2] == (2, "")
    status, output, errors = run(plane, "tenant", "snapshot")
    assert (status, errors.splitlines()[-1]) == (0, f"{ONLY}namespace mine.")
    (tmp_path / "cluster.yaml").write_text(output)
    done = CliRunner().invoke(main, ["check", "--whole-cluster", str(tmp_path), "-"], json.dumps(STUCK))
    assert (done.exit_code, done.stderr.startswith("The snapshot lacks nodes ")) == (0, True)


def test_a_group_whose_discovery_fails_is_named_if_the_answer_needs_it(plane):
    spec = {
        "group": "jobset.x-k8s.io",
        "version": "v1alpha2",
        "groupPriorityMinimum": 1,
        "versionPriority": 1,
    }
    spec |= {"service": {"namespace": "default", "name": "absent"}, "insecureSkipTLSVerify": True}
    services, name = collection("apiregistration.k8s.io/v1", "apiservices"), "v1alpha2.jobset.x-k8s.io"
    plane.api.request("POST", services, {"metadata": {"name": name}, "spec": spec})
    try:
        eventually(
            lambda: "the discovery of jobset.x-k8s.io/v1alpha2 failed" in run(plane, "tenant", "why")[2]
        )
        assert run(plane, "tenant", "why")[:2] == (2, "")
        assert run(plane, "tenant", "why job/stuck")[0] == 1
    finally:
        plane.api.request("DELETE", f"{services}/{name}")


HURRIED = """
from webhook.cli import main, why_watch
why_watch._POLL = why_watch._SHORTEST_PAUSE = 0.1
main()
"""


@pytest.fixture
def watch(plane):
    """Starts a tenant's watch of a job whose pod has a node. The job runs when the test says so."""
    ns = Namespace(plane)
    grant(plane, "tenant", "view", ns.name)
    [pod] = planting.placed(ns, planting.job(cpu=1))

    with ExitStack() as stack:

        def start(*args):
            flags = ["--kubeconfig", kubeconfig_of(plane, "tenant", ns.name)]
            command = [sys.executable, "-c", HURRIED, "why", "-w", *args, *flags]
            process = stack.enter_context(Popen(command, stdout=PIPE, stderr=PIPE, text=True))
            stack.callback(process.kill)
            # So that a line that never comes fails the test.
            deadline = threading.Timer(90, process.kill)
            deadline.start()
            stack.callback(deadline.cancel)
            return process

        start.ns, start.pod = ns, pod
        yield start


def test_a_watch_needs_a_name_and_ends_at_once_if_the_job_is_blocked(plane, watch):
    assert run(plane, "tenant", "why --watch")[0] == 2
    process = watch("job/stuck", "-n", "mine")
    assert re.match(r"\d\d:\d\d:\d\d Job/stuck is blocked", process.stdout.read())
    assert process.wait() == 1


def test_a_watch_ends_on_ctrl_c_on_a_closed_pipe_and_when_the_job_is_deleted(watch):
    interrupted, unread, left = processes = [watch("job/train") for _ in range(3)]
    assert all("Job/train is waiting" in process.stdout.readline() for process in processes)
    interrupted.send_signal(signal.SIGINT)
    unread.stdout.close()
    assert [(each.wait(), each.stderr.read()) for each in (interrupted, unread)] == [(130, ""), (141, "")]
    watch.ns.kubectl("delete", "job/train")
    assert (left.wait(), left.stderr.read()) == (2, "Job/train was deleted.\n")


def test_an_age_is_no_change():
    def gist(message):
        diagnosis = Diagnosis(Verdict.WAITING, Gate.STARTUP, [waiting(STARTING, message)])
        return why_watch._gist(Answer([(STUCK, diagnosis)], [], []))

    assert gist("2 pods, for 59 seconds") == gist("2 pods, for 1 minute") == gist("2 pods, for 1,000 days")
    assert gist("2 pods, for 5 hours") != gist("3 pods, for 5 hours")


def test_a_watch_prints_each_change_once_and_outlasts_a_restart_of_the_api_server(plane, watch):
    process = watch(f"pod/{watch.pod['metadata']['name']}", "-o", "json")
    first = json.loads(process.stdout.readline())
    assert (first["kind"], first["verdict"]) == ("Job", "waiting")
    watch.ns.kubectl("annotate", "job/train", "no=news")
    plane.processes["kube-apiserver"].kill()
    assert process.stderr.readline().startswith("Cannot read the cluster, and will keep trying")
    plane.start_api_server()
    planting.set_status(watch.ns, watch.pod, "Running", {"running": {"startedAt": planting.now()}})
    rest = [json.loads(line)["verdict"] for line in process.stdout]
    assert (rest, process.wait(), process.stderr.read()) == (["running"], 0, "")
