"""Which workloads are judged again after a change, and that nothing stays of one that is gone."""

import gc
import math
import types

import pytest

from tests.support import builders as b
from tests.support.evidence import NO_IMAGE, NODE, RUNNING, SUCCEEDED, event, pod, stored, unschedulable
from tests.support.watching import EVENT_TTL
from webhook import engine
from webhook.watch import agenda

FULL = unschedulable("0/1 nodes are available: 1 Insufficient nvidia.com/gpu.")
JOBS = {name: stored(b.job(b.sized(gpu=8), name)) for name in ("runs", "unplaced", "pulls", "refused")}
HOLDER = pod("runs-0", JOBS["runs"], RUNNING, gpus=8)
OBJECTS = [
    *JOBS.values(),
    HOLDER,
    pod("unplaced-0", JOBS["unplaced"], FULL, node="", gpus=8),
    pod("pulls-0", JOBS["pulls"], NO_IMAGE),
    event(JOBS["refused"], "FailedCreate", "it is forbidden"),
]
STRANGER = b.with_metadata(pod("stranger", None, RUNNING), namespace="other")


@pytest.fixture
def no_timers(monkeypatch):
    """So that only a change has a workload judged."""
    for name in ("_SOONEST", "_LATEST", "_LATEST_AT_STARTUP"):
        monkeypatch.setattr(agenda, name, math.inf)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (b.with_metadata(JOBS["runs"], resourceVersion="9"), set()),
        (NODE | {"status": NODE["status"] | {"images": []}}, set()),
        (event(JOBS["pulls"], "Anything", "new"), {"pulls"}),
        (STRANGER, {"unplaced"}),
        (HOLDER | {"status": SUCCEEDED}, {"runs", "unplaced", "refused"}),
        (stored(b.quota({"pods": "9"})), {"refused"}),
        (b.with_metadata(stored(b.quota({"pods": "9"})), namespace="other"), set()),
        (NODE | {"spec": {"unschedulable": True}}, {"unplaced", "pulls"}),
    ],
    ids=["idle write", "heartbeat", "event", "pod elsewhere", "pod", "quota", "quota elsewhere", "cordon"],
)
def test_only_what_a_change_can_affect_is_judged(watch, no_timers, monkeypatch, change, expected):
    cluster, judged = watch(*OBJECTS).run(30), set()

    def diagnose(obj, *args, real=engine.diagnose, **more):
        judged.add(obj["metadata"]["name"])
        return real(obj, *args, **more)

    monkeypatch.setattr(engine, "diagnose", diagnose)
    cluster.put(change)
    cluster.run(30)
    assert judged == expected


def test_a_wait_turns_into_a_block_when_the_holder_gets_stuck(watch, no_timers):
    cluster = watch(*OBJECTS).run(30)
    cluster.put(HOLDER | {"status": NO_IMAGE})
    assert cluster.run(30).told(JOBS["unplaced"]) == ["Waiting [cluster-full]", "Blocked [room-held]"]


def test_a_pod_that_is_seen_before_its_owners_gets_no_event_of_its_own(watch):
    app = stored(b.deployment(b.sized(gpu=1)), age=0)
    replicas = stored(b.manifest("apps/v1", "ReplicaSet", {}), owner=app, age=0)
    cluster = watch(pod("a", replicas, NO_IMAGE, gpus=1, age=0)).run(2)
    cluster.put(app, replicas)
    assert cluster.run(30).told() == cluster.told(app) == ["Blocked [image-pull]"]


def test_nothing_is_kept_of_workloads_that_are_gone(watch):
    cluster = watch(*OBJECTS).run(30, step=10)
    assert "Job-unplaced" in _texts_held_by(cluster.watcher, but=cluster)
    cluster.delete(*OBJECTS)
    cluster.run(EVENT_TTL + 600, step=300)
    assert [
        each for each in _texts_held_by(cluster.watcher, but=cluster) if each.startswith(("Job-", "Pod-"))
    ] == []


def _texts_held_by(root, but):
    seen, waiting = {id(but)}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | types.ModuleType | types.FunctionType):
            seen.add(id(each))
            waiting += [*gc.get_referents(each), *(each if type(each) is dict else ())]
            if isinstance(each, str):
                yield each
