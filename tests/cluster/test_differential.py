"""muster against a real API server and kube-scheduler, on random namespaces, nodes, volumes and Jobs.

MUSTER_DRAWS=2000 is a long run, and MUSTER_SEEDS gives it another seed.
"""

import json
import os
import random
import time
from collections import Counter

from tests.support import job_draws, worlds
from tests.support.admitting import assert_no_rule_failed
from tests.support.kube import eventually, resource_of
from webhook import engine, settings
from webhook.catalog import RULES
from webhook.catalog.snapshot import view_in
from webhook.cluster import discovery
from webhook.cluster.api import ApiError, collection

DRAWS = int(os.environ.get("MUSTER_DRAWS", "160"))
SEED = os.environ.get("MUSTER_SEEDS", "1")
DRAWS_A_WORLD = 40
SETTINGS = settings.parse({"extendedResourceToleration": False})
# The rules of which one must speak, by the API server's words.
REFUSALS = {
    "exceeded quota": {"pod-over-quota", "gang-over-quota"},
    "must specify": {"quota-needs-resources"},
    "violates PodSecurity": {"pod-security"},
    "not found": {"missing-reference"},
    "no PriorityClass with name": {"missing-reference"},
    " per Container": {"limit-range"},
    " per Pod": {"limit-range"},
    "is invalid": {"invalid-resources", "limit-range"},
    "conflict: runtimeClass": {"no-node-fits"},
}


def path_of(obj):
    return collection(obj["apiVersion"], resource_of(obj), obj["metadata"].get("namespace", ""))


def add(api, objects):
    # A claim that its controller sees before the volume would wait 15 seconds for a second look.
    for obj in sorted(objects, key=lambda obj: obj["kind"] == "PersistentVolumeClaim"):
        api.request("POST", path_of(obj), obj)
        if obj["kind"] == "Node":  # Admission taints every new node as not ready.
            api.merge(f"{path_of(obj)}/{obj['metadata']['name']}", {"spec": obj["spec"]})


def wait_for_controllers(api, objects):
    for obj in objects:
        path = f"{path_of(obj)}/{obj['metadata']['name']}"
        if obj["kind"] == "ResourceQuota":
            eventually(lambda path=path: api.find(path)["status"].get("used"))
        elif obj["kind"] == "PersistentVolumeClaim":
            eventually(lambda path=path: api.find(path)["status"].get("phase") == "Bound")
        elif obj["kind"] == "Namespace":
            eventually(lambda path=path: api.find(f"{path}/serviceaccounts/default"))
    time.sleep(1)  # For the caches of the scheduler and of admission.


def is_bound(api, path):
    """Waits for the scheduler's word."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        pod = api.find(path)
        if pod["spec"].get("nodeName") or pod["status"].get("conditions"):
            return bool(pod["spec"].get("nodeName"))
        time.sleep(0.005)
    raise AssertionError(f"the scheduler says nothing of {path}")


def fate_of(api, namespace, job):
    """The API server's refusal, or whether all of the Job's pods are placed on the empty cluster."""
    pods, template = collection("v1", "pods", namespace), job["spec"]["template"]
    try:
        api.request("POST", collection("batch/v1", "jobs", namespace), job, {"dryRun": "All"})
        placed = []
        for number in range(job["spec"]["parallelism"]):
            api.request(
                "POST", pods, template | {"metadata": template["metadata"] | {"name": f"pod-{number}"}}
            )
            placed.append(is_bound(api, f"{pods}/pod-{number}"))
        return "runs" if all(placed) else "waits"
    except ApiError as error:
        assert error.status in (403, 422), error
        return str(error)
    finally:
        api.request("DELETE", pods, {"gracePeriodSeconds": 0})


def agrees(fate, rules):
    if fate == "runs":
        return not rules
    if fate == "waits":
        return bool(rules) and all(RULES[rule].gate == "placement" for rule in rules)
    return any(words in fate and rules & expected for words, expected in REFUSALS.items())


def test_muster_says_what_becomes_of_the_pods(bare):
    api, seen, disagreements = bare.api, Counter(), []
    for world in range(DRAWS // DRAWS_A_WORLD):
        chance = random.Random(f"{SEED} {world}")
        api.request("DELETE", "/api/v1/nodes")
        cluster = worlds.cluster_objects(chance, world)
        names = [f"draw-{world}-{number}" for number in range(DRAWS_A_WORLD)]
        own = {name: worlds.namespace_objects(chance, name, world) for name in names}
        objects = [*cluster, *(obj for found in own.values() for obj in found)]
        add(api, objects)
        wait_for_controllers(api, objects)
        snapshot = discovery.read_snapshot(api, "default")
        assert not snapshot.unreadable
        view = view_in(snapshot)
        for name in names:
            request = engine.Request(job_draws.job(chance, world), namespace=name, offline=True)
            result = assert_no_rule_failed(engine.review(request, SETTINGS, view))
            said = [finding for finding in result.findings if finding.severity != "repair"]
            fate, rules = fate_of(api, name, result.object), {finding.rule for finding in said}
            seen.update([*rules, fate if fate in ("runs", "waits") else "refused"])
            if not agrees(fate, rules):
                disagreements.append(
                    json.dumps([name, fate, list(map(str, said)), result.object["spec"], own[name], cluster])
                )
        api.request("DELETE", f"/apis/scheduling.k8s.io/v1/priorityclasses/usual-{world}")
    print(dict(seen))
    assert len(disagreements) == 0, "\n".join(disagreements)
    assert min(seen[fate] for fate in ("runs", "waits", "refused")) > DRAWS / 8
    assert seen.keys() >= {rule for rules in REFUSALS.values() for rule in rules} | {"volume-unavailable"}
