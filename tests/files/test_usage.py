"""What is in use, as `room`, `explain` and `snapshot --usage` read it from files and recordings."""

import json
import sys
from datetime import UTC, datetime

import pytest
import yaml
from click.testing import CliRunner

from tests.support import builders as b
from tests.support.builders import GPU
from tests.support.recordings import Recorded
from tests.support.replay import replaying
from webhook.catalog.snapshot import Snapshot
from webhook.cli import main
from webhook.cli.files import Files
from webhook.cli.room_report import as_text
from webhook.cluster.api import Api, ApiError
from webhook.resources import amounts
from webhook.when.spaces import Space
from webhook.why.evidence import QUOTAS

NODES = [b.node(name, {GPU: "8", "cpu": "64", "memory": "512Gi"}, {"pool": "a100"}) for name in ("a", "b")]
JOB = b.job(b.sized(gpu=8), "train")


def running(name, node, **limits):
    return b.pod(b.sized(spec={"nodeName": node}, **limits), name)


def pending(name, owner, **limits):
    pod = b.owned_by(b.pod(b.sized(**limits), name), "batch/v1", "Job", owner, owner)
    return pod | {"status": {"phase": "Pending"}}


def run(words, *objects, text=""):
    stdin = text + "---\n" + yaml.safe_dump_all(objects)
    return CliRunner().invoke(main, [*words.split(), "--whole-cluster", "-"], stdin, catch_exceptions=False)


def rooms(*objects, words="", text=""):
    return {
        each["name"]: each for each in json.loads(run(f"room -o json {words}", *objects, text=text).stdout)
    }


@pytest.fixture
def files(tmp_path):
    def read(*objects, text=""):
        (tmp_path / "all.yaml").write_text(text + "---\n" + yaml.safe_dump_all(objects))
        return Files((str(tmp_path / "all.yaml"),), None, None, None, False, None, None, whole_cluster=True)

    return read


def test_room_is_what_the_pods_leave_of_the_nodes_in_service():
    cordoned = NODES[0] | {
        "metadata": {"name": "c", "labels": {"pool": "a100"}},
        "spec": {"unschedulable": True},
    }
    unwell = b.node("d", {"cpu": "4"})
    unwell["status"]["conditions"] = [{"type": "Ready", "status": "Unknown"}]
    pods = [running("p", "a", gpu=5, cpu=4), running("q", "b", gpu=2, cpu=60, memory="12Gi")]
    pods.append(running("done", "b", gpu=6) | {"status": {"phase": "Succeeded"}})
    pods += [pending("x-0", "x", gpu=8), pending("x-1", "x", gpu=8), pending("y-0", "y", cpu=1)]
    found = rooms(*NODES, cordoned, unwell, *pods)
    assert found["pool=a100"] == {
        "kind": "Pool",
        "name": "pool=a100",
        "nodes": 3,
        "nodesInService": 2,
        "total": {GPU: "24", "cpu": "192", "memory": "1536Gi"},
        "free": {GPU: "9", "cpu": "64", "memory": "1012Gi"},
        "largestPod": {GPU: "6", "cpu": "4", "memory": "500Gi"},
        "waiting": 2,
    }
    assert (found["other nodes"]["free"], found["other nodes"]["waiting"]) == ({"cpu": "0"}, 1)


def test_a_terminal_gets_bars_and_a_pipe_does_not(monkeypatch):
    assert "[" not in run("room", *NODES, running("p", "a", gpu=4)).stdout
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "[=====\x1b" in as_text([Space("Pool", "p", {GPU: 16}, {GPU: 12}, None)])


def test_large_figures_are_plain_and_never_rounded_up():
    sizes = amounts.read({"cpu": "2000900m", "memory": "16383Mi"})
    lines = as_text([Space("Pool", "p", sizes, sizes, sizes, 0)]).splitlines()
    assert lines[1].endswith("2,000 cpu, 15Gi memory")


def test_a_quota_with_no_status_counts_the_pods_in_its_scope():
    quotas = [b.quota({f"requests.{GPU}": "10"}), b.quota({"pods": "5"}, "timed", scopes=["Terminating"])]
    elsewhere = b.with_metadata(running("q", "b", gpu=4), namespace="other")
    found = rooms(*NODES, *quotas, running("p", "a", gpu=3), elsewhere)
    assert (found["quota"]["free"], found["quota"]["largestPod"]) == ({GPU: "7"}, {GPU: "5"})
    assert found["timed"]["free"] == {"pods": "5"}


def test_a_snapshot_without_usage_is_no_idle_cluster(files):
    objects = Snapshot().header(), *NODES, b.quota({"cpu": "4"})
    assert [each["free"] for each in rooms(*objects).values()] == [None, None]
    assert "--usage" in run("room", *objects).stderr
    evidence = files(*objects).evidence
    assert [evidence.pods("default"), evidence.unplaced(), evidence.objects(QUOTAS, "default")] == [None] * 3
    assert "8 of 16\n" in run("explain", *objects, JOB).stdout


def test_usage_is_not_asked_about(files):
    owner = b.job(b.sized(gpu=1), "old")
    pod = b.with_metadata(running("p", "a", gpu=1), ownerReferences=[{"kind": "Job", "name": "old"}])
    stored = b.with_metadata(b.job(b.sized(gpu=1), "stored"), uid="1") | {"status": {}}
    listed = {"apiVersion": "v1", "kind": "List", "items": [stored, b.pod(b.sized(gpu=1), "new")]}
    inputs = files(JOB | {"status": {}}, *NODES, owner, pod, listed)
    assert [each.result.object["metadata"]["name"] for each in inputs.workloads()] == ["train", "new"]
    [found] = inputs.evidence.pods("default")
    assert found.phase == "Running"
    assert inputs.evidence.stored("default", found.owner)["spec"] == owner["spec"]


@pytest.mark.parametrize(
    "spec",
    [
        {"priority": "high"},
        {"containers": None},
        {"containers": [{"ports": 80}]},
        {"containers": [{"resources": {"limits": {GPU: "eight"}}}]},
    ],
)
def test_a_pod_that_cannot_be_read_frees_nothing(spec):
    pod = running("p", "a", gpu=8)
    done = run("room -o json", *NODES, pod | {"spec": pod["spec"] | spec})
    assert done.exit_code == 2
    assert "cannot tell what this pod takes up" in done.stderr
    assert json.loads(done.stdout)[0]["free"] is None


def test_explain_shows_what_is_in_use():
    full = [
        *NODES,
        b.quota({f"requests.{GPU}": "32"}),
        running("p", "a", gpu=8),
        running("q", "b", gpu=8),
        JOB,
    ]
    text = run("explain", *full).stdout
    assert "8 needed, 0 free, 16 in use, too much for now" in text
    assert "8 needed, 16 free, 16 in use\n" in text
    assert "8 of 16" not in text
    room = json.loads(run("explain -o json", *full).stdout)[-1]["room"]
    assert [(e["kind"], e["needed"], e["inUse"], e["total"]) for e in room] == [
        ("ResourceQuota", "8", "16", "32"),
        ("Nodes", "8", "16", "16"),
    ]
    assert "room" not in json.loads(run("explain -o json", *NODES, JOB).stdout)[0]


@pytest.mark.parametrize("name", ["kueue-behind-admitted", "gang-behind-deployment", "rayjob-running"])
def test_a_snapshot_with_usage_answers_as_its_cluster_does(name, files):
    cluster = Recorded(name)
    where = f"-n {cluster.entry['namespace']}"
    text = cluster.run("snapshot", "--usage")[1]
    live = json.loads(cluster.run("room", "-o", "json", *where.split())[1])
    assert list(rooms(words=where, text=text).values()) == live
    assert any(each["free"] != each["total"] for each in live)
    too_large = b.job(b.sized(gpu=99))
    with_usage, without = (
        run("check", too_large, text=each).stdout for each in (text, cluster.run("snapshot")[1])
    )
    assert with_usage.partition(" ")[2] == without.partition(" ")[2]
    assert "1 workload: " in with_usage
    assert files(text=text).workloads() == []


def test_a_snapshot_keeps_time_limits_and_no_secret(files):
    cluster = Recorded("behind-running-job")
    for job in cluster.all("Job"):
        job["spec"]["activeDeadlineSeconds"] = 7200
    for obj in [*cluster.all("Job"), *cluster.all("Pod")]:
        obj["metadata"]["annotations"] = {"note": "hunter2"}
        container = obj["spec"].get("template", obj)["spec"]["containers"][0]
        container["env"] = [{"name": "TOKEN", "value": "hunter2"}, {"name": "WORLD_SIZE", "value": "2"}]
        container["command"] = ["torchrun", "--nnodes=2", "train.py", "--token=hunter2"]
    text = cluster.run("snapshot", "--usage")[1]
    assert "hunter2" not in text
    assert "WORLD_SIZE" in text
    assert "--nnodes=2" in text
    header, _, rest = text.removeprefix("---\n").partition("\n")
    earlier = json.loads(header) | {"usageAt": "2026-01-02T03:04:05Z"}
    evidence = files(text=f"---\n{json.dumps(earlier)}\n{rest}").evidence
    assert evidence.now == datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)
    pod = evidence.pods(cluster.entry["namespace"])[0]
    assert evidence.stored(pod.namespace, pod.owner)["spec"]["activeDeadlineSeconds"] == 7200


def test_a_tenant_is_never_shown_used_room_as_free(monkeypatch):
    def stream(api, path, *more):
        if path == "/api/v1/pods":
            raise ApiError(403, "forbidden")
        return allowed(api, path, *more)

    cluster, allowed = Recorded("kueue-behind-admitted"), Api.stream
    monkeypatch.setattr(Api, "stream", stream)
    with replaying(cluster) as env:
        done = CliRunner().invoke(main, ["room", "-o", "json", "-n", cluster.entry["namespace"]], env=env)
    assert done.stderr == "You may not list other namespaces, so what needs them is left out.\n"
    seen = {(each["kind"], each["free"] is not None, each["largestPod"]) for each in json.loads(done.stdout)}
    assert seen == {("Pool", False, None), ("ClusterQueue", True, None)}


def test_a_tenants_snapshot_shows_only_their_own_pods(monkeypatch, files):
    def items(api, path, *more, **named):
        if path == "/api/v1/pods":
            raise ApiError(403, "forbidden")
        return allowed(api, path, *more, **named)

    cluster, allowed = Recorded("behind-running-job"), Api.items
    namespace = cluster.entry["namespace"]
    monkeypatch.setattr(Api, "items", items)
    text = cluster.run("snapshot", "--usage", "-n", namespace)[1]
    evidence = files(text=text).evidence
    own = [pod for pod in cluster.all("Pod") if pod["metadata"]["namespace"] == namespace]
    assert (len(evidence.pods(namespace)), evidence.pods("other")) == (len(own), None)
    assert {each["free"] for each in rooms(text=text).values()} == {None}


def test_explain_shows_what_a_queue_has_given_out(tmp_path):
    cluster = Recorded("kueue-quota-lent-to-cohort")
    job = b.with_metadata(b.job(b.sized(gpu=4)), labels={"kueue.x-k8s.io/queue-name": "gpus"})
    (tmp_path / "job.json").write_text(json.dumps(job))
    text = cluster.run("explain", "--cluster", "-n", cluster.entry["namespace"], str(tmp_path / "job.json"))[
        1
    ]
    # Its cohort has eight, and so have the two nodes.
    assert text.count("4 needed, 0 free, 8 in use, too much for now") == 2
