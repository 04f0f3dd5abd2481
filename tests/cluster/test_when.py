"""What `muster when` says of random busy clusters, against what the API server and kube-scheduler then do.

MUSTER_DRAWS is the number of clusters, and MUSTER_SEEDS gives them another seed.
"""

import json
import os
import random
import time
from collections import Counter
from datetime import datetime

import pytest

from tests.support import builders as b
from tests.support import planting
from tests.support.commands import muster
from tests.support.contests import each
from tests.support.kube import Namespace, eventually
from webhook.cluster.api import collection

DRAWS = int(os.environ.get("MUSTER_DRAWS", "100"))
SEED = os.environ.get("MUSTER_SEEDS", "1")
CLASSES = {"low": (-10, "PreemptLowerPriority"), "high": (10, "PreemptLowerPriority"), "meek": (10, "Never")}
TAINT = {"key": "team", "value": "a", "effect": "NoSchedule"}
PORT = [{"containerPort": 80, "hostPort": 80}]
# The scheduler tries a pod again within this many seconds.
BACKOFF = 10


class Draw:
    """A few nodes with pods on them, perhaps a quota, and a Job that selects those nodes."""

    def __init__(self, chance, number):
        self.pool, self.nodes, self.holders = f"pool{number}", [], []
        has_quota = chance.random() < 0.25
        self.namespace = self.pool if has_quota else "shared"
        for n in range(chance.choice([1, 2, 2, 3])):
            spec = chance.choices([{}, {"taints": [TAINT]}, {"unschedulable": True}], [8, 1, 1])[0]
            self.nodes.append((f"{self.pool}-{n}", gpus := chance.choice([4, 8]), spec))
            self._add_holders(chance, f"{self.pool}-{n}", gpus)
        used = sum(int(each["spec"]["containers"][0]["resources"]["limits"][b.GPU]) for each in self.holders)
        self.quota = {f"requests.{b.GPU}": str(used + chance.randrange(9))} if has_quota else None
        limits = {b.GPU: str(chance.choice([1, 2, 2, 3, 4])), "cpu": chance.choice(["1", "1", "6500m"])}
        spec = {"nodeSelector": {"pool": self.pool}, "tolerations": [TAINT] * (chance.random() < 0.5)}
        spec["priorityClassName"] = chance.choice(["", "", "", "high", "meek"])
        if chance.random() < 0.2:
            spec["initContainers"] = [b.container("prepare", limits={"cpu": "9"})]
        main = b.container(limits=limits, ports=PORT if chance.random() < 0.1 else [])
        self.template, self.pods = b.template(main, **spec), chance.choice([1, 1, 2, 2, 3])

    def _add_holders(self, chance, node, gpus):
        for slot in range(chance.randrange(3)):
            limits = {b.GPU: str(chance.randrange(gpus // 2 + 1)), "cpu": chance.choice(["1", "8"])}
            main = b.container(limits=limits, ports=PORT if slot == 0 and chance.random() < 0.2 else [])
            spec = {"nodeName": node, "restartPolicy": "Never", "terminationGracePeriodSeconds": 0}
            # A victim would give back its quota too late for this test to see.
            spec["priorityClassName"] = chance.choice(["", "low"]) if self.namespace == "shared" else "high"
            self.holders.append(b.pod(b.template(main, **spec), f"{node}-{slot}"))

    def job(self, pods):
        return b.with_metadata(b.job(self.template, self.pool, parallelism=pods), namespace=self.namespace)

    def create(self, plane, shared):
        ns = Namespace(plane, self.namespace) if self.quota else shared
        for name, gpus, spec in self.nodes:
            sizes = {"cpu": "24", "memory": "64Gi", "pods": "110", b.GPU: str(gpus)}
            plane.api.request("POST", "/api/v1/nodes", b.node(name, sizes, {"pool": self.pool}))
            plane.api.merge(f"/api/v1/nodes/{name}", {"spec": {"taints": None} | spec})
        for holder in self.holders:
            ns.create(holder)
        if self.quota:
            ns.add_quota(b.quota(self.quota))


@pytest.fixture(scope="module")
def shared(bare):
    for name, (value, policy) in CLASSES.items():
        body = {"metadata": {"name": name}, "value": value, "preemptionPolicy": policy}
        bare.api.request("POST", collection("scheduling.k8s.io/v1", "priorityclasses"), body)
    return Namespace(bare, "shared")


def when(plane, jobs):
    stream = "\n---\n".join(map(json.dumps, jobs)).encode()
    output = muster("when", "-o", "json", "--kubeconfig", plane.kubeconfig, "-", stdin=stream)[1]
    return {answer["name"]: answer for answer in json.loads(output)}


def placed_once_settled(api):
    """How many pods of each Job have a node, when that has stood still for longer than a back-off."""
    last, since = None, time.monotonic()
    while time.monotonic() - since < BACKOFF + 2:
        time.sleep(3)
        pods = api.request("GET", "/api/v1/pods", query={"labelSelector": "job-name"})["items"]
        state = [(pod["metadata"]["name"], pod["spec"].get("nodeName"), pod["status"]) for pod in pods]
        if state != last:
            last, since = state, time.monotonic()
    return Counter(pod["metadata"]["labels"]["job-name"] for pod in pods if "nodeName" in pod["spec"])


def test_now_is_a_promise_and_the_largest_size_is_exact(bare, shared):
    chance = random.Random(SEED)
    draws = [Draw(chance, number) for number in range(DRAWS)]
    each(lambda draw: draw.create(bare, shared), draws)
    answers = when(bare, [draw.job(draw.pods) for draw in draws])

    # The pods are alike, so the number that get a node says of every size whether it would have started.
    jobs = [draw.job(max(draw.pods, answers[draw.pool]["largestNow"] + 1)) for draw in draws]
    each(
        lambda job: bare.api.request(
            "POST", collection("batch/v1", "jobs", job["metadata"]["namespace"]), job
        ),
        jobs,
    )
    placed = placed_once_settled(bare.api)

    outcomes = Counter((answers[draw.pool]["starts"], placed[draw.pool] >= draw.pods) for draw in draws)
    print(outcomes, Counter(answer["gate"] for answer in answers.values()))
    wrong = [
        (answers[draw.pool], placed[draw.pool])
        for draw in draws
        if answers[draw.pool]["largestNow"] != placed[draw.pool]
    ]
    assert wrong == []
    assert [key for key in outcomes if (key[0] == "now") != key[1]] == []
    assert min(outcomes["now", True], outcomes["later", False]) > DRAWS / 10, outcomes


def test_a_job_starts_by_the_time_that_limits_give(bare):
    ns, limits = Namespace(bare), {"a": (14, 18), "b": (16, 3600), "c": (15, None)}
    spec = {"terminationGracePeriodSeconds": 1}
    for pool, seconds in limits.items():
        node = b.node(f"timed-{pool}", {"cpu": "8", "pods": "110", b.GPU: "8"}, {"pool": pool})
        bare.api.request("POST", "/api/v1/nodes", node)
        bare.api.merge(f"/api/v1/nodes/timed-{pool}", {"spec": {"taints": None}})
        for number, limit in enumerate(seconds):
            holder = planting.job(f"{pool}{number}", spec=spec | {"nodeSelector": {"pool": pool}}, gpu=4)
            holder["spec"]["activeDeadlineSeconds"] = limit
            planting.run(ns, holder)
    sizes = {"a": 8, "b": 4, "c": 8}
    jobs = [
        planting.job(pool, spec={"nodeSelector": {"pool": pool}}, gpu=gpus) for pool, gpus in sizes.items()
    ]
    answers = when(bare, [b.with_metadata(job, namespace=ns.name) for job in jobs])
    assert [(each["starts"], bool(each["by"])) for each in answers.values()] == [
        ("later", True),
        ("later", True),
        ("later", False),
    ]

    for job in jobs:
        ns.create(job)
    for pool, holder, limit in (("a", "a1", 18), ("b", "b0", 16)):
        by = datetime.fromisoformat(answers[pool]["by"]).timestamp()
        started = datetime.fromisoformat(ns.get(planting.job(holder))["status"]["startTime"]).timestamp()
        assert by == started + limit + 1
    for pool in "ab":
        [pod] = eventually(
            lambda pool=pool: [each for each in planting.pods_of(ns, pool) if "nodeName" in each["spec"]]
        )
        [scheduled] = [each for each in pod["status"]["conditions"] if each["type"] == "PodScheduled"]
        late = datetime.fromisoformat(scheduled["lastTransitionTime"]) - datetime.fromisoformat(
            answers[pool]["by"]
        )
        assert late.total_seconds() <= BACKOFF
