"""The Events of recorded clusters, with all work but the job's own moved to another tenant."""

import json

import pytest

from tests.engine.test_scheduler_queues import JOB, OVER_LIMIT, SERVICE, on_kai, on_volcano
from tests.support.kueue_scenes import Scene, above, one, recorded, set_condition, unused
from tests.support.recordings import INDEX, Recorded

# In each name that the other tenant has chosen.
MARK = "secret"
_WORK = ("Job", "Deployment", "ReplicaSet", "Pod", "Workload", "PodGroup")
PLAIN_SERVICES = (
    "never-ready",
    "killed-while-loading",
    "node-lost",
    "probe-cannot-run",
    "killed-and-exits-with-0",
)
# Where the watcher's verdict is not that of `why`. Only a log tells a slow start from one that is stuck.
OTHERWISE = {
    **{name: ["at rest"] for name in ("suspended-and-too-large", *PLAIN_SERVICES)},
    **{name: ["unknown"] for name in ("mpijob-worker-never-ready", "rayjob-workers-never-ready")},
}


def with_the_rest_moved(objects, target):
    """Gives the target, and the cluster."""
    kind, name = target.split("/")
    own = next(o for o in objects if o["kind"].lower() == kind.lower() and o["metadata"]["name"] == name)
    family = {own["metadata"]["uid"]}
    for _ in range(3):
        family |= {o["metadata"]["uid"] for o in objects if family & _owners(o)}
    moved = [_moved(o) if o["kind"] in _WORK and o["metadata"]["uid"] not in family else o for o in objects]
    queues = [o for o in objects if o["kind"] == "LocalQueue"]
    return own, [
        *moved,
        *(o | {"metadata": _moved(o)["metadata"] | {"name": o["metadata"]["name"]}} for o in queues),
    ]


def _owners(obj):
    return {each["uid"] for each in obj["metadata"].get("ownerReferences", [])}


def _moved(obj):
    text = json.dumps(obj).replace('"image": "', f'"image": "{MARK}')
    obj = json.loads(text.replace('"main"', f'"{MARK}-main"').replace("set main:", f"set {MARK}-main:"))
    obj["metadata"]["namespace"] = f"{MARK}-{obj['metadata']['namespace']}"
    for each in (obj["metadata"], *obj["metadata"].get("ownerReferences", [])):
        each["name"] = f"{MARK}-{each['name']}"
    return obj


def notes_beside(cluster, own):
    """All that is told in its namespace."""
    events = cluster.run(1).events()
    assert cluster.metric("watch_errors_total") == {(): 0}
    return " ".join(
        e["message"] for e in events if e["metadata"]["namespace"] == own["metadata"]["namespace"]
    )


@pytest.mark.parametrize("name", INDEX)
def test_a_recording_gets_the_verdict_of_why_and_no_other_tenants_names(watch, name):
    own, objects = with_the_rest_moved(Recorded(name).objects, INDEX[name]["target"])
    cluster = watch(*objects, nodes=())
    assert MARK not in notes_beside(cluster, own)
    reasons = {"blocked": ["Blocked"], "waiting": ["Waiting"], "unknown": ["Waiting"]}
    allowed = [reasons.get(verdict, []) for verdict in OTHERWISE.get(name, INDEX[name]["verdicts"])]
    assert [each["reason"] for each in cluster.events(own)] in allowed


def in_kueue(*others, words=(), **spec):
    scene = Scene(8, **spec)
    for sort, *args in others:
        getattr(scene, sort)(*args)
    for each in scene.objects:
        if each["kind"] == "Workload":
            each["metadata"]["creationTimestamp"] = "2020-01-01T00:00:00Z"
    scene.pending("train", 4, *words)
    return scene.objects


def preempted_from_another_queue():
    objects = recorded("kueue-preempted-by-priority")
    uid = one(objects, "Workload", "hotfix")["metadata"]["uid"]
    words = f"Preempted to accommodate a workload (UID: {uid}); preemptor path: /all/{MARK}; ..."
    set_condition(one(objects, "Workload", "train"), "Preempted", "True", "InCohortReclamation", words)
    return objects


RUNS, STRICT = ("running", "first", 8), {"queueingStrategy": "StrictFIFO"}
SCENES = {
    "Kueue, behind a job": (lambda: in_kueue(RUNS, words=[unused(4)]), "in use in other namespaces (8)"),
    "Kueue, behind a service": (
        lambda: in_kueue(("service", "chat", 8), words=[unused(4)]),
        "work in other namespaces does not end",
    ),
    "Kueue, behind its like": (
        lambda: in_kueue(RUNS, ("pending", "twin", 4, unused(4))),
        "another namespace, which asks for the same, Kueue says: insufficient unused quota",
    ),
    "Kueue, in a jam": (
        lambda: in_kueue(("pending", "giant", 9, above(9, 8)), **STRICT),
        "a workload of another namespace, which is ahead of it",
    ),
    "Kueue, preempted": (preempted_from_another_queue, "preempted by a workload of another namespace"),
    "Volcano, behind a job": (lambda: on_volcano(JOB, 1), "in use in other namespaces"),
    "Volcano, behind a service": (lambda: on_volcano(SERVICE, 1), "work in other namespaces does not end"),
    "KAI, behind a service": (
        lambda: on_kai(SERVICE, "team", OVER_LIMIT.format(asked=3, most=8)),
        "in use in other namespaces (6)",
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_queue_tells_of_other_tenants_without_their_names(watch, name):
    scene, words = SCENES[name]
    own, objects = with_the_rest_moved(scene(), "job/train")
    notes = notes_beside(watch(*objects, nodes=()), own)
    assert (words in notes, MARK in notes) == (True, False), notes


def test_a_tenants_own_work_is_named(watch):
    objects = in_kueue(RUNS, words=[unused(4)])
    assert "in use by Job research/first (8)" in notes_beside(
        watch(*objects, nodes=()), one(objects, "Job", "train")
    )
