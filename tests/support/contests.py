"""Random sets of workloads that compete for a few nodes of their own, and a stand-in for their kubelets."""

import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.support import builders as b
from tests.support.kube import eventually, resource_of
from tests.support.planting import now
from webhook.cluster.api import collection, suppress_status

NAMESPACES = ("team-a", "team-b", "team-c")
PRIORITIES = {"": 0, "urgent": 100}
CORES = 32


class Entrant(NamedTuple):
    name: str
    namespace: str
    pool: str
    # "gang", "shards" or "service".
    sort: str
    pods: int
    gpus: int
    cores: int
    priority: str

    @property
    def manifest(self):
        command = ["torchrun", f"--nnodes={self.pods}", "train.py"] if self.sort == "gang" else ["work"]
        main = b.container(limits={"cpu": str(self.cores), b.GPU: str(self.gpus)}, command=command)
        # The gate lets the test choose the order in which the scheduler meets the pods.
        spec = {"nodeSelector": {"pool": self.pool}, "schedulingGates": [{"name": "example.com/turn"}]}
        spec |= {"priorityClassName": self.priority, "terminationGracePeriodSeconds": 0}
        template = b.template(main, metadata={"labels": {"entrant": self.name}}, **spec)
        if self.sort == "service":
            selector = {"matchLabels": {"entrant": self.name}}
            spec = {"replicas": self.pods, "selector": selector, "template": template}
            return b.manifest("apps/v1", "Deployment", spec, self.name)
        sizes = {"parallelism": self.pods, "completions": self.pods, "backoffLimit": 100}
        return b.job(template, self.name, completionMode="Indexed", **sizes)


def draw(random, pool):
    """The GPUs of each node, and the workloads."""
    nodes = [random.choice([4, 4, 8]) for _ in range(random.choice([1, 2, 2, 2]))]
    entrants = []
    for number in range(random.choice([2, 3, 3, 3])):
        sort = random.choice(["gang"] * 3 + ["shards"] * 2 + ["service"])
        pods = random.choice([2, 2, 3] if sort == "gang" else [1, 1, 2])
        sizes = random.choice([1, 2, 3, 4, 4, 4, 4]), random.choice([1, 1, 1, 12, 20])
        priority = "urgent" if random.random() < 0.1 else ""
        entrants.append(
            Entrant(f"{pool}-{number}", random.choice(NAMESPACES), pool, sort, pods, *sizes, priority)
        )
    return nodes, entrants


def each(work, items):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, items))


class Contests:
    def __init__(self, api, random, count):
        self.api, self.random = api, random
        drawn = {f"pool{n}": draw(random, f"pool{n}") for n in range(count)}
        self.pools = {
            pool: {f"{pool}-{n}": gpus for n, gpus in enumerate(nodes)} for pool, (nodes, _) in drawn.items()
        }
        self.entrants = {one.name: one for _, entrants in drawn.values() for one in entrants}
        self.finished = Counter()

    def create(self):
        for name in NAMESPACES:
            self.api.request("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
        urgent = {"metadata": {"name": "urgent"}, "value": PRIORITIES["urgent"]}
        self.api.request("POST", collection("scheduling.k8s.io/v1", "priorityclasses"), urgent)
        each(self._add_nodes, self.pools)
        each(self._submit, self.entrants.values())

    def _add_nodes(self, pool):
        for name, gpus in self.pools[pool].items():
            sizes = {"cpu": str(CORES), "memory": "64Gi", "pods": "110", b.GPU: str(gpus)}
            self.api.request("POST", "/api/v1/nodes", b.node(name, sizes, {"pool": pool}))
            self.api.merge(f"/api/v1/nodes/{name}", {"spec": {"taints": None}})

    def _submit(self, entrant):
        obj = entrant.manifest
        self.api.request("POST", collection(obj["apiVersion"], resource_of(obj), entrant.namespace), obj)

    def settled(self):
        """The live pods of each workload, once the scheduler has placed all that it can."""
        return eventually(self._step, seconds=300)

    def _step(self):
        time.sleep(1)  # Each step lists every pod.
        query = {"fieldSelector": "status.phase!=Succeeded,status.phase!=Failed"}
        pods, by_entrant = self.api.request("GET", "/api/v1/pods", query=query)["items"], defaultdict(list)
        for pod in pods:
            by_entrant[pod["metadata"]["labels"]["entrant"]].append(pod)
        starting = [pod for pod in pods if "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending"]
        each(lambda pod: self._report(pod, "Running", {"running": {"startedAt": now()}}), starting)
        if any(
            len(by_entrant[name]) != one.pods - self.finished[name] for name, one in self.entrants.items()
        ):
            return None
        gated = [pod for pod in pods if pod["spec"].get("schedulingGates")]
        self.random.shuffle(gated)
        each(lambda pod: self._patch(pod, "", {"spec": {"schedulingGates": None}}), gated)
        is_busy = starting or gated or any("deletionTimestamp" in pod["metadata"] for pod in pods)
        return None if is_busy or self._awaits_the_scheduler(by_entrant) else by_entrant

    def _awaits_the_scheduler(self, by_entrant):
        on_node, unplaced = defaultdict(list), []
        for name, pods in by_entrant.items():
            for pod in pods:
                on_node[pod["spec"].get("nodeName")].append(self.entrants[name])
                unplaced += [] if "nodeName" in pod["spec"] else [(self.entrants[name], pod)]
        for one, pod in unplaced:
            reasons = [condition.get("reason") for condition in pod["status"].get("conditions", [])]
            if reasons != ["Unschedulable"] or pod["status"].get("nominatedNodeName"):
                return True
            for node, gpus in self.pools[one.pool].items():
                there = [
                    one,
                    *(e for e in on_node[node] if PRIORITIES[e.priority] >= PRIORITIES[one.priority]),
                ]
                if sum(e.gpus for e in there) <= gpus and sum(e.cores for e in there) <= CORES:
                    return True
        return False

    def at_work(self, by_entrant):
        """The pods that get on, of each workload that has some."""
        found = {}
        for name, pods in by_entrant.items():
            placed = [pod for pod in pods if "nodeName" in pod["spec"]]
            if placed and (self.entrants[name].sort == "shards" or len(placed) == len(pods)):
                found[name] = placed
        return found

    def finish(self, at_work):
        """Whether there was a job to finish."""
        jobs = {name: pods for name, pods in at_work.items() if self.entrants[name].sort != "service"}
        self.finished.update({name: len(pods) for name, pods in jobs.items()})
        ending = [pod for pods in jobs.values() for pod in pods]
        each(lambda pod: self._report(pod, "Succeeded", {"terminated": {"exitCode": 0}}), ending)
        return bool(jobs)

    def _report(self, pod, phase, state):
        main = {"name": "main", "image": "app", "imageID": "", "restartCount": 0, "state": state}
        status = {"phase": phase, "containerStatuses": [main | {"ready": phase == "Running"}]}
        self._patch(pod, "/status", {"status": status})

    def _patch(self, pod, part, patch):
        # It may have been preempted meanwhile.
        with suppress_status(404):
            pods = collection("v1", "pods", pod["metadata"]["namespace"])
            self.api.merge(f"{pods}/{pod['metadata']['name']}{part}", patch)
