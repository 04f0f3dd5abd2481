"""From a cluster in memory, through the watcher's summary, to the webhook's answer to a dry run."""

import random
import time
import zlib
from base64 import b64decode, b64encode
from datetime import UTC, datetime

import pytest

from tests.support import builders as b
from tests.support import queues
from tests.support.evidence import RUNNING, pod, stored, unschedulable
from tests.support.watching import Cluster
from webhook.catalog.snapshot import Snapshot, view_in
from webhook.cluster.api import ApiError
from webhook.cluster.dry_run import ask
from webhook.engine import dry_run
from webhook.resources.quantity import ONE
from webhook.server import room as following
from webhook.server.app import create_app
from webhook.view.node_index import Node, NodeIndex
from webhook.watch.summary import Summary
from webhook.when.dry_run import summary
from webhook.when.dry_run.nodes import Group, most_placed
from webhook.when.dry_run.reply import ASK, reply_in

SIZE = {"cpu": "64", "memory": "512Gi", "pods": "110", b.GPU: "8"}
NODES = [b.node(name, SIZE, {"kubernetes.io/hostname": name, "zone": "one"}) for name in "abc"]
HOLDER = stored(b.job(b.sized(gpu=8), "secret-job"))
REPLICAS = stored(b.manifest("apps/v1", "ReplicaSet", {}, "secret-service"))
PENDING = unschedulable("")
URGENT = b.priority_class("urgent", 100)


def holding(node, gpus=8, owner=HOLDER, **spec):
    return pod(f"secret-{node}-{gpus}", owner, RUNNING, node, gpus, **spec)


def job(pods, gpus=8, **spec):
    return b.job(b.sized(gpu=gpus, spec=spec), parallelism=pods)


def quota(hard, used):
    key = f"requests.{b.GPU}"
    status = {"hard": {key: str(hard)}, "used": {key: str(used)}}
    return stored(b.quota(status["hard"], "gpus"), status)


class Site:
    def __init__(self, monkeypatch, objects, nodes):
        cluster, self.writes = Cluster(monkeypatch, [HOLDER, *objects], nodes), []
        cluster.watcher._summary = Summary(self, "muster", "room")
        self.cluster, self.view = cluster.run(1), view_in(Snapshot((1, 34), objects=[*nodes, *objects]))
        self.followed = following.FollowedRoom(None, "muster", "room", lambda: self.view)
        self.read(self.writes[-1])
        self.client = create_app(view=lambda: self.view, room=self.followed.current).test_client()

    def merge(self, _path, patch):
        self.writes.append(patch)

    def read(self, config_map):
        self.followed.take_in(following._written(config_map))

    def response(self, obj, path="/validate", **request):
        review = b.review(obj)
        review["request"] |= {"namespace": "team", "dryRun": True, "userInfo": {"username": "ann"}} | request
        return self.client.post(path, json=review).json["response"]

    def warning(self, obj, **request):
        warnings = self.response(obj, **request).get("warnings", [])
        return "".join(each.partition("[would-wait] ")[2] for each in warnings)

    def asked(self, obj):
        reply = reply_in(self.response(b.with_metadata(obj, annotations={ASK: "true"}))["warnings"])
        self.message = reply.passage.message
        return reply.passage.starts, reply.largest


@pytest.fixture
def site(monkeypatch):
    return lambda *objects, nodes=NODES: Site(monkeypatch, objects, nodes)


def test_a_dry_run_that_would_wait_gets_both_figures_and_the_size_that_would_start(site):
    busy = site(holding("a", 1))
    assert busy.warning(job(3)) == (
        "3 pods need 8 nvidia.com/gpu each, and there is room for 2. It would start now with 2 pods"
    )
    assert (busy.asked(job(3)), busy.asked(job(2)), busy.warning(job(2))) == (("later", 2), ("now", 2), "")
    # 7 + 8 + 8 are free.
    assert busy.asked(job(1, gpus=1)) == ("now", 23)


def test_only_the_last_look_at_a_dry_run_of_a_create_is_told(site):
    busy, asking = site(holding("a")), b.with_metadata(job(3), annotations={ASK: "true"})
    for obj in (job(3), asking):
        for other in ({"dryRun": False}, {"path": "/mutate"}, {"operation": "UPDATE", "oldObject": job(2)}):
            assert "warnings" not in busy.response(obj, **other)


def test_nothing_is_told_where_muster_is_off_or_to_a_caller_without_the_path(site):
    off = site(holding("a"), b.namespace("team", **{"muster.dev/mode": "off"}))
    assert (off.warning(job(3)), off.asked(job(3))) == ("", ("unknown", 0))
    busy = site(holding("a"))
    app = create_app(view=lambda: busy.view, room=busy.followed.current, is_current_path="/validate/x".__eq__)
    busy.client = app.test_client()
    assert (busy.warning(job(3)), bool(busy.warning(job(3), path="/validate/x"))) == ("", True)


def at(seconds):
    return {"data": {"version": "1", "at": datetime.fromtimestamp(time.time() + seconds, UTC).isoformat()}}


def packed(text):
    return {"binaryData": {summary.KEY: b64encode(zlib.compress(text, 6, 31)).decode()}}


UNUSABLE = {
    "stale": lambda: at(-70),
    "from the future": lambda: at(600),
    "no time": lambda: {"data": {"version": "1", "at": "soon"}},
    "a later version": lambda: {"data": at(0)["data"] | {"version": "2"}},
    "empty": lambda: {"data": None, "binaryData": None},
    "no gzip": lambda: {"binaryData": {summary.KEY: "AAAA"}},
    "no figures": lambda: packed(b"{}"),
    "no quantity": lambda: packed(
        b'{"nodes":{"a":{"free":{"cpu":"x"}}},"rivals":0,"rivalsNeed":{},"quotas":{},"queues":[]}'
    ),
}


@pytest.mark.parametrize("change", UNUSABLE.values(), ids=UNUSABLE)
def test_nothing_is_said_from_a_summary_that_cannot_be_trusted(site, change):
    busy = site(holding("a"))
    busy.read(busy.writes[-1] | change())
    assert (busy.warning(job(3)), busy.asked(job(1))) == ("", ("unknown", 0))
    busy.read(busy.writes[-1])
    assert busy.warning(job(3))


def test_a_fault_in_the_warning_leaves_the_review_as_it_was(site, monkeypatch):
    busy = site(holding("a"))
    monkeypatch.setattr(dry_run, "answer", lambda *_: 1 / 0)
    assert busy.response(job(3)) == {"uid": "uid-1", "allowed": True}


def test_what_can_never_fit_is_told_only_that(site):
    busy = site(holding("a"))
    [warning] = busy.response(job(1, gpus=9))["warnings"]
    assert ("[no-node-fits]" in warning, busy.asked(job(1, gpus=9))) == (True, ("unknown", 0))


def test_a_job_that_could_preempt_is_not_warned(site):
    urgent = job(3, priorityClassName="urgent")
    low = site(URGENT, holding("a"))
    assert (low.warning(urgent), low.asked(urgent)) == ("", ("unknown", 2))
    # The only pod that it outranks holds no GPU.
    assert site(URGENT, holding("a", priority=100), holding("a", 0)).warning(urgent)
    assert site(URGENT | {"preemptionPolicy": "Never"}, holding("a")).warning(urgent)
    assert site(holding("a")).warning(job(3, schedulerName="some-other")) == ""


def test_later_needs_the_room_to_be_held_by_work_that_ends(site):
    kept = site(holding("a", owner=REPLICAS))
    assert (kept.asked(job(3)), kept.message) == (("unknown", 2), kept.warning(job(3)).partition(". It")[0])
    full = [holding(node) for node in "abc"]
    assert site(*full).asked(job(1)) == ("later", 0)
    assert site(*full, pod("next", REPLICAS, PENDING, "", 8)).asked(job(1)) == ("unknown", 0)


def test_now_allows_for_waiting_pods_that_fit(site):
    contested = site(pod("first", HOLDER, PENDING, "", 1))
    assert (contested.asked(job(2)), contested.asked(job(3))) == (("now", 2), ("unknown", 2))
    assert contested.warning(job(3)) == ""
    assert site(pod("too-large", HOLDER, PENDING, "", 9)).asked(job(3)) == ("now", 3)


def repelling(key, **more):
    term = {"topologyKey": key, "labelSelector": {"matchLabels": {"app": "secret"}}} | more
    return {"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}}


def test_now_allows_for_anti_affinity(site):
    by_node = site(holding("a", 0, **repelling("kubernetes.io/hostname")))
    assert (by_node.asked(job(2)), by_node.asked(job(3))) == (("now", 2), ("unknown", 2))
    assert site(holding("a", 0, **repelling("zone"))).asked(job(1)) == ("unknown", 0)
    assert site(holding("a", 0, **repelling("zone", namespaces=["other"]))).asked(job(1)) == ("now", 3)
    assert site().asked(job(1, **repelling("zone"))) == ("unknown", 0)


def test_a_cordoned_node_has_room_only_for_what_tolerates_that(site):
    cordoned = site(nodes=[*NODES[:2], NODES[2] | {"spec": {"unschedulable": True}}])
    assert cordoned.asked(job(3)) == ("unknown", 2)
    assert cordoned.asked(job(3, tolerations=[{"operator": "Exists"}])) == ("now", 3)


def test_now_does_not_count_on_a_toleration_that_the_cluster_may_add(site):
    taint = {"key": b.GPU, "effect": "NoSchedule"}
    tainted = site(nodes=[b.node("a", SIZE, taints=[taint])])
    assert tainted.asked(job(1)) == ("unknown", 0)
    assert tainted.asked(job(1, tolerations=[taint | {"operator": "Exists"}])) == ("now", 1)


def test_a_node_that_is_newer_than_the_summary_proves_nothing(site):
    busy = site(holding("a"))
    busy.view = view_in(Snapshot((1, 34), objects=[b.node("new", SIZE), *NODES]))
    busy.read(busy.writes[-1])
    assert (busy.warning(job(3)), busy.asked(job(3))) == ("", ("unknown", 2))


def test_roles_share_the_room(site):
    def with_a_master(workers):
        roles = {"Master": (1, b.sized("pytorch", gpu=8)), "Worker": (workers, b.sized("pytorch", gpu=8))}
        return b.kubeflow("PyTorchJob", roles)

    busy = site(holding("a", 1))
    assert busy.asked(with_a_master(1)) == ("now", 1)
    assert busy.warning(with_a_master(2)) == (
        "3 pods need 8 nvidia.com/gpu each, and there is room for 2. It would start now with 1 pod of Worker"
    )


def test_a_quota_in_use(site):
    busy = site(holding("a", 4), quota(10, 4))
    assert busy.warning(job(4, gpus=2)) == (
        'it needs 8 nvidia.com/gpu, and ResourceQuota "gpus" has 6 of 10 left. It would start now with 3 pods'
    )
    assert (busy.asked(job(4, gpus=2)), busy.asked(job(3, gpus=2))) == (("later", 3), ("now", 3))
    assert site(holding("a", 4, REPLICAS), quota(10, 4)).asked(job(4, gpus=2)) == ("unknown", 3)
    assert site(quota(10, 0) | {"status": {}}).asked(job(1)) == ("unknown", 0)


def in_kueue(used, waiting=0, **spec):
    queue = queues.cluster_queue(queues.group(any={"gpu": 16}), **spec)
    assigned = {"name": "main", "flavors": {b.GPU: "any"}, "resourceUsage": {b.GPU: str(used)}, "count": 1}
    admitted = {
        "admission": {"clusterQueue": "shared", "podSetAssignments": [assigned]},
        "conditions": [{"type": each, "status": "True"} for each in ("QuotaReserved", "Admitted")],
    }
    workloads = [
        stored(queues.kueue("Workload", f"secret-{n}", queueName="training"), {} if n else admitted)
        for n in range(1 + waiting)
    ]
    return [queues.flavor(), queue, stored(queues.local_queue()), *workloads]


def test_a_queue_of_kueue_in_use(site):
    one, two = (queues.held(queues.queued(job(pods))) for pods in (1, 2))
    busy = site(*in_kueue(4, preemption={"withinClusterQueue": "Never"}))
    told = 'it needs 16 nvidia.com/gpu, and ClusterQueue "shared" has 12 of 16 left in flavor any'
    assert (busy.warning(two), busy.warning(one), busy.asked(one)) == (told, "", ("unknown", 0))
    partial = b.with_metadata(two, annotations={"kueue.x-k8s.io/job-min-parallelism": "1"})
    assert (busy.warning(partial), busy.warning(queues.queued(job(2)))) == ("", "")
    assert site(*in_kueue(4, preemption={"withinClusterQueue": "LowerPriority"})).warning(two) == ""
    assert "has 2 waiting" in site(*in_kueue(4, waiting=2, queueingStrategy="StrictFIFO")).warning(one)
    assert site(*in_kueue(4, waiting=2)).warning(one) == ""


def test_a_queue_of_volcano_in_use(site):
    queue = b.manifest("scheduling.volcano.sh/v1beta1", "Queue", {"capability": {b.GPU: "16"}}, "shared")
    group = b.manifest("scheduling.volcano.sh/v1beta1", "PodGroup", {"queue": "shared"})
    busy = [queue, stored(group, {"phase": "Running"}, HOLDER), holding("a"), holding("b", 4)]
    obj = b.volcano_job(b.task("a", 1, b.sized(gpu=8)), queue="shared", schedulerName="volcano")
    assert site(*busy).warning(obj).endswith('"shared" has 4 of 16 left')
    assert site(*busy, holding("c", 0, priority=-1)).warning(obj) == ""


def test_the_summary_names_no_workload_and_is_written_only_when_it_must_be(site):
    busy = site(holding("a", **repelling("zone")), pod("secret", HOLDER, PENDING, "", 1), *in_kueue(4, 1))
    assert b"secret" not in zlib.decompress(b64decode(busy.writes[0]["binaryData"][summary.KEY]), 31)
    busy.cluster.run(15)
    assert len(busy.writes) == 1
    busy.cluster.run(10)
    assert len(busy.writes) == 2


def test_the_summary_of_5000_nodes_that_all_differ_fits_a_config_map():
    draw = random.Random(0).randrange

    def figures():
        sizes = {name: str(draw(10**12)) for name in ("memory", "ephemeral-storage", "hugepages-2Mi")}
        return sizes | {"cpu": f"{draw(200_000)}m", "pods": str(draw(110)), b.GPU: str(draw(8))}

    nodes = {
        f"ip-{draw(2**128):x}.compute.internal": summary.NodeRoom(figures(), figures(), [], 0, draw(1000))
        for _ in range(5000)
    }
    quotas = {f"{draw(2**64):x}": {"all": summary.QuotaUse(figures(), figures())} for _ in range(2000)}
    assert len(b64decode(summary.pack(summary.Contents(nodes, 0, {}, quotas, [])))) < 2**20


def always_placed(free, waiting):
    """Whichever pod goes next, and to whichever node that has room."""
    for pod_at, needs in enumerate(waiting):
        fitting = [at for at, has in enumerate(free) if all(map(int.__le__, needs, has))]
        rest = waiting[:pod_at] + waiting[pod_at + 1 :]
        if needs in waiting[:pod_at]:
            continue
        after = [[*free[:at], tuple(map(int.__sub__, free[at], needs)), *free[at + 1 :]] for at in fitting]
        if not (fitting and all(always_placed(each, rest) for each in after)):
            return False
    return True


def test_what_is_sure_to_be_placed_is_placed_in_every_order():
    draw, promised = random.Random(0).randint, 0

    def sizes(pair):
        return {"cpu": pair[0] * ONE, "memory": pair[1] * ONE}

    for _ in range(300):
        free = [(draw(0, 6), draw(0, 6)) for _ in range(3)]
        main, other = (draw(1, 3), draw(1, 3)), (draw(1, 3), draw(1, 3))
        index = NodeIndex(Node(str(at), (), (), (), sizes(has)) for at, has in enumerate(free))
        count = most_placed(Group(3, sizes(main), 7), [Group(1, sizes(other), 7)], Group(0, {}, 0), index)
        assert not count or always_placed(free, [main] * count + [other])
        promised += bool(count)
    assert promised > 100


class Refusing:
    def __init__(self, status, words):
        self.error = ApiError(status, words)

    def find(self, _path):
        return {"resources": [{"name": "jobs", "kind": "Job", "namespaced": True, "verbs": ["list"]}]}

    def dry_run(self, _path, _obj, warnings):
        warnings.append("muster [when] starts=now gate=placement ahead=0 largestNow=3")
        raise self.error


@pytest.mark.parametrize(
    ("status", "words", "starts"),
    [
        (403, "exceeded quota: jobs, requested: count/jobs.batch=1", "unknown"),
        (403, 'error looking up service account team/a: serviceaccount "a" not found', "unknown"),
        (400, 'admission webhook "a.example.com" does not support dry run', "unknown"),
        (400, 'admission webhook "a.example.com" denied the request: no', "never"),
        (422, 'Job.batch "test" is invalid', "never"),
        (404, 'namespaces "team" not found', "unknown"),
        (500, "failed calling webhook", "unknown"),
    ],
)
def test_what_is_refused_after_the_webhook_is_not_told_now(status, words, starts):
    passage, largest = ask(Refusing(status, words), job(1), "team")
    assert (passage.starts, words in passage.message, largest) == (starts, True, 0)
