"""`muster why` on a real control plane, as an administrator and as a tenant."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from tests.cluster.planted import PLANTED, add_default_volcano_queue
from tests.support import builders as b
from tests.support import planting
from tests.support.commands import muster
from tests.support.kube import Namespace, token_config
from tests.support.paths import MUSTER
from webhook.cli import main
from webhook.cluster.api import collection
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


@pytest.fixture(scope="module")
def plane():
    more = [
        crds.stand_in("kueue.x-k8s.io", ("v1beta2",), "Workload", "workloads"),
        crds.stand_in("scheduling.volcano.sh", ("v1beta1",), "PodGroup", "podgroups"),
        crds.stand_in("scheduling.x-k8s.io", ("v1alpha1",), "PodGroup", "podgroups"),
    ]
    definitions = crds.with_stand_ins(more, DEFAULTS)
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
def spaces(plane):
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
