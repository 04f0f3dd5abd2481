"""An object past a limit, or too costly to check, is refused. What is stored can still be managed."""

import gc
import json
import threading
from concurrent.futures import Future

import pytest

from tests.support import builders as b
from tests.support import more_kinds as k
from webhook import settings
from webhook.engine import checks
from webhook.faults.fault import Gate
from webhook.faults.rules import check
from webhook.pacing import OutOfRoom, count_memory, count_work
from webhook.server import budget
from webhook.server.app import create_app
from webhook.server.lanes import Lanes

JOB = b.job(b.template(resources={"limits": {b.GPU: 1}}))
HELD = b.with_metadata(JOB, finalizers=["example.com/hold"])
LEAVING = {"deletionTimestamp": "2026-01-01T00:00:00Z"}
PERSON, CONTROLLER = "someone", "system:serviceaccount:kube-system:cronjob-controller"
OWNED = b.owned_by(JOB, "batch/v1", "CronJob")


def with_spec(obj, **more):
    return obj | {"spec": obj["spec"] | more}


def keep_busy(is_done=lambda: False):
    while not is_done():
        count_work(1)


def answer(obj, old=None, config=None, path="/mutate", user=PERSON, filling=b'""'):
    review = b.review(obj, old)
    # As an API server has it, the object comes last.
    review["request"] = {"userInfo": None} | review["request"] | {"userInfo": {"username": user}}
    body = json.dumps(review).encode().replace(b'"FILLING"', filling)
    return create_app(settings.parse(config or {})).test_client().post(path, data=body).json["response"]


def outcome(response):
    assert "patch" not in response
    return response.get("auditAnnotations")


DENIED, WARNED = {"deny": "too-large"}, {"warn": "too-large"}


@pytest.fixture
def endless_check(monkeypatch):
    monkeypatch.setattr(checks, "CHECKS", [check("tiny-memory", Gate.SPEC)(lambda _: keep_busy())])
    monkeypatch.setattr(budget, "SECONDS", 0.01)


@pytest.mark.parametrize("path", ["/mutate", "/validate"])
@pytest.mark.parametrize(
    ("obj", "old", "how", "expected"),
    [
        pytest.param(JOB, None, {}, DENIED, id="new"),
        pytest.param(b.annotated(JOB, skip="too-large"), None, {}, DENIED, id="no annotation spares it"),
        pytest.param(JOB, None, {"config": {"mode": "warn"}}, WARNED, id="in warn mode"),
        pytest.param(OWNED, None, {"user": CONTROLLER}, WARNED, id="a controller's"),
        pytest.param(OWNED, None, {}, DENIED, id="with an owner that a person wrote"),
        pytest.param(JOB, HELD, {}, None, id="a finalizer is removed"),
        pytest.param(with_spec(JOB, suspend=True), JOB, {}, WARNED, id="it is suspended"),
        pytest.param(with_spec(JOB, more="x" * 300), JOB, {}, DENIED, id="it grows"),
    ],
)
def test_past_its_time(endless_check, path, obj, old, how, expected):
    response = answer(obj, old, path=path, **how)
    assert (outcome(response), response["allowed"]) == (expected, expected != DENIED)


def test_a_refusal_says_what_to_do(endless_check):
    assert answer(JOB)["status"] == {
        "code": 403,
        "reason": "Forbidden",
        "message": "[too-large] spec: it takes over 0.01 s to check. Split it into smaller workloads",
    }


@pytest.mark.parametrize("path", ["/mutate", "/validate"])
def test_one_that_runs_into_the_api_servers_timeout_is_admitted(endless_check, monkeypatch, path):
    monkeypatch.setattr(budget, "SECONDS", 60)
    response = answer(JOB, path=f"{path}?timeout=0s")
    assert (response["allowed"], response["auditAnnotations"]["warn"]) == (True, "unfinished")


def test_a_large_body_that_is_late_already_is_not_decoded():
    large, how = with_spec(JOB, more="FILLING"), {"path": "/mutate?timeout=0s", "filling": b"?" * 600_000}
    assert outcome(answer(large, **how)) == {"warn": "unfinished"}


def test_a_large_update_that_never_gets_a_turn_can_lose_a_finalizer(endless_check, monkeypatch):
    monkeypatch.setattr(budget._TURNS, "wait", lambda _had, _until: False)
    large = with_spec(HELD, more=[{"name": "x" * 100}] * 3000)
    assert outcome(answer(b.with_metadata(large, finalizers=[]), large)) is None


@pytest.mark.parametrize("filling", [b"[" * 2000 + b"]" * 2000, b"[" + b"{}," * 500_000 + b"1]"], ids=len)
def test_a_body_that_cannot_be_decoded_is_judged_by_its_start(filling):
    large = with_spec(HELD, more="FILLING")
    leaving = b.with_metadata(large, **LEAVING)
    before_the_spec = {"a": "FILLING"} | JOB
    assert outcome(answer(large, filling=filling)) == DENIED
    assert outcome(answer(before_the_spec, filling=filling)) == DENIED
    assert outcome(answer(large, config={"mode": "warn"}, filling=filling)) == WARNED
    assert outcome(answer(large, config={"mode": "off"}, filling=filling)) is None
    assert outcome(answer(b.with_metadata(leaving, finalizers=[]), leaving, filling=filling)) is None


@pytest.mark.parametrize(
    ("part", "value", "says"),
    [
        pytest.param("spec", [{}] * 49_990, "", id="a spec near the limit"),
        pytest.param("spec", [[{}] * 25_000] * 2, "it is over the limit of 50,000 maps", id="a spec past it"),
        pytest.param("status", [[{}] * 50_000] * 2, "", id="lists at the limit"),
        pytest.param(
            "status", [1, *[{}] * 50_001], "a list is over the limit of 50,000", id="a list past it"
        ),
        pytest.param("spec", ["--flag"] * 200_000, "", id="a list of texts"),
        pytest.param("spec", [0] * 200_001, "a list is over the limit of 200,000 items", id="a longer one"),
        pytest.param("spec", dict.fromkeys(range(50_000)), "", id="a map at the limit"),
        pytest.param("spec", [dict.fromkeys(range(50_001))], "a map is over the limit", id="a map past it"),
    ],
)
def test_the_limits_on_an_objects_shape(part, value, says):
    wide = HELD | {part: HELD.get(part, {}) | {"more": value}}
    response = answer(wide)
    assert response["allowed"] == (not says)
    assert says in response.get("status", {}).get("message", "")
    assert answer(b.with_metadata(wide, finalizers=[]), wide)["allowed"]


def steps(parts, metadata=None, **spec):
    return k.workflow(*(k.step(f"s{n}", metadata=metadata) for n in range(parts)), **spec)


def entries(size):
    return {f"example.com/k{n}": "1" for n in range(size)}


def inherited_labels(parts, size):
    return steps(parts, {"labels": {"own": "label"}}, podMetadata={"labels": entries(size)})


def patched_selectors(parts, size):
    return steps(parts, nodeSelector=entries(size), podSpecPatch="priority: 1")


def patched_affinities(parts, size):
    return steps(parts, affinity={"nodeAffinity": entries(size)}, podSpecPatch="affinity: {nodeAffinity: {}}")


def shared_mounts(parts, size):
    mounts = [{"name": "v", "mountPath": f"/{n}"} for n in range(size)]
    containers = {"containers": [b.container(f"c{n}") for n in range(parts)], "volumeMounts": mounts}
    return k.workflow({"name": "all", "containerSet": containers}, volumes=[{"name": "v", "emptyDir": {}}])


def injected_resources(parts, size):
    groups = [b.ray_group(b.template(), name=f"g{n}") for n in range(parts)]
    collector = {"collectorOptions": {"resources": {"limits": entries(size)}}}
    return b.ray_cluster(b.template(), *groups, historyServerOptions=collector)


def long_pointers(parts, size):
    containers = [b.container(f"c{n}", limits={"gpu": 1}) for n in range(parts)]
    return b.kubeflow("PyTorchJob", {"W" * size: (1, b.template(*containers))})


@pytest.mark.parametrize(
    "build",
    [
        inherited_labels,
        patched_selectors,
        patched_affinities,
        shared_mounts,
        injected_resources,
        long_pointers,
    ],
)
def test_what_many_parts_share_may_not_fill_the_memory(build, monkeypatch):
    monkeypatch.setattr(budget, "SECONDS", 60)
    path = "/mutate?timeout=99s"
    assert "too-large" not in json.dumps(answer(build(500, 30), path=path))
    # Five million copies of an entry.
    large = build(500, 10_000)
    assert "takes over 24 MiB" in answer(large, path=path)["status"]["message"]
    assert answer(b.with_metadata(large, finalizers=[]), large, path=path)["allowed"]


def test_labels_to_which_no_template_adds_take_no_room(monkeypatch):
    monkeypatch.setattr(budget, "SECONDS", 60)
    stored, grown = (steps(parts, podMetadata={"labels": entries(1000)}) for parts in (700, 710))
    assert outcome(answer(grown, stored, path="/mutate?timeout=99s")) is None


def test_each_review_has_all_of_its_room():
    for _ in range(2):
        budget.within_budget(0, lambda: count_memory(24 * 2**20))
    with pytest.raises(OutOfRoom):
        budget.within_budget(0, lambda: [count_memory(2**20) for _ in range(25)])
    # A file has no such limit.
    count_memory(2**30)


@pytest.mark.parametrize("path", ["/mutate", "/validate"])
def test_an_object_whose_metadata_cannot_be_decoded_can_lose_its_finalizers(path):
    # managedFields are nested as deeply as the fields that they list.
    fields = {"managedFields": [{"manager": "kubectl", "fieldsV1": "FILLING"}]}
    how = {"path": path, "filling": b'{"f:a":' * 2000 + b"{}" + b"}" * 2000}
    leaving = b.with_metadata(HELD, **LEAVING, **fields)
    assert outcome(answer(b.with_metadata(leaving, finalizers=[]), leaving, **how)) is None
    assert outcome(answer(b.with_metadata(JOB, labels=LEAVING, **fields), **how)) == DENIED


def test_a_review_that_has_had_less_time_goes_first(monkeypatch):
    monkeypatch.setattr(budget, "SECONDS", 60)
    is_ahead, is_over, steps = threading.Event(), threading.Event(), []

    def costly():
        while not is_over.is_set():
            count_work(1000)
            steps.append("costly")
            is_ahead.set()

    def cheap():
        for _ in range(100):
            count_work(1000)
            steps.append("cheap")

    # The size of its body stands for time that it has had.
    thread = threading.Thread(target=budget.within_budget, args=(2**40, costly))
    thread.start()
    is_ahead.wait()
    budget.within_budget(0, cheap)
    is_over.set()
    thread.join()
    first, last = steps.index("cheap"), len(steps) - steps[::-1].index("cheap")
    # It may have been half-way through a step.
    assert steps[first:last].count("costly") <= 1


def test_only_a_small_and_quick_review_stays_on_the_callers_thread():
    lanes, where = Lanes(), threading.get_ident
    assert lanes.run(64 * 1024, where, where) == where()
    for size, quickly in ((64 * 1024 + 1, where), (100, keep_busy), (100, lambda: count_memory(2**21))):
        moved = lanes.run(size, quickly, where)
        assert isinstance(moved, Future)
        assert moved.result() != where()


def test_collections_wait_for_a_large_review_however_it_ends():
    lanes = Lanes()
    assert lanes.run(2**20, gc.isenabled, gc.isenabled).result() is False
    assert isinstance(lanes.run(2**20, gc.isenabled, lambda: 1 / 0).exception(), ZeroDivisionError)
    assert gc.isenabled()


@pytest.mark.parametrize("user", [PERSON, CONTROLLER])
def test_only_a_stored_object_is_taken_to_be_deleted(user):
    """Server-side apply shows /mutate the timestamp of an exported file, and may then drop it."""
    exported = b.with_metadata(b.job(b.template(resources={"limits": {"gpu": 1}})), **LEAVING)
    assert "gpu-name" in answer(exported, user=user)["auditAnnotations"]["repair"]
    assert outcome(answer(exported, exported, user=user)) is None
