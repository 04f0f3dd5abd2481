"""A review for which muster has no time or room follows the failure policy, and keeps what is finished."""

import base64
import gc
import itertools
import json
import math
import time
from http import HTTPStatus

import jsonpatch
import pytest

from tests.support import builders as b
from tests.support.admitting import admit, applied
from webhook import annotations, engine, pacing, settings
from webhook.engine import checks, unfinished
from webhook.faults.fault import Gate
from webhook.faults.rules import check
from webhook.pacing import OutOfTime, count_work
from webhook.server import budget
from webhook.server.app import create_app
from webhook.server.connection import BEGAN, Refusal
from webhook.server.reviewer import Reviewer, Sent
from webhook.server.signals import Signals
from webhook.view import EMPTY

FIGURES = {annotations.MIN_MEMBER, annotations.MIN_RESOURCES, annotations.SHAPES}
CROWDED = Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "too many large requests are arriving at once")
LONG_AGO = -math.inf


def gang(size=4, **spec):
    """It needs a repair and wiring."""
    pods = b.template(resources={"limits": {b.GPU: "1"}}, schedulerName="kai-scheduler")
    return b.annotated(b.job(pods, parallelism=size, **spec), gang="true")


def ray(replicas=2):
    block = {"limits": {b.GPU: "1"}}
    groups = [b.ray_group(b.template(resources=block), replicas, name, numOfHosts=1) for name in "ab"]
    return b.ray_cluster(b.template(), *groups)


def look_at_the_next_step():
    pacing._COUNTER.steps = 10**6


def send(obj, old=None, deadline=LONG_AGO, path="/mutate", cut=None, config=None, signals=None, **policy):
    """The response, and the object as it would be stored."""
    reviewer = Reviewer(settings.parse(config or {}), lambda: EMPTY, signals or Signals([]), **policy)
    sent = Sent(path, json.dumps(b.review(obj, old, uid="1")).encode(), time.monotonic(), cut)
    look_at_the_next_step()
    response = json.loads(reviewer.reply(sent, deadline).body)["response"]
    return response, jsonpatch.apply_patch(obj, json.loads(base64.b64decode(response.get("patch", "W10="))))


def notes(obj):
    return obj["metadata"].get("annotations", {})


def said(response):
    return "\n".join(response.get("warnings", ()))


@pytest.fixture(autouse=True)
def looks_at_every_step(monkeypatch):
    def take_turns(_had, until):
        look_at_the_next_step()
        return time.monotonic() < until

    monkeypatch.setattr(budget._TURNS, "wait", take_turns)


def stopped_at_each_step(monkeypatch, obj, old=None):
    for last in itertools.count():
        looks = itertools.count()

        def take_turns(_had, _until, last=last, looks=looks):
            look_at_the_next_step()
            return next(looks) < last

        monkeypatch.setattr(budget._TURNS, "wait", take_turns)
        response, stored = send(obj, old)
        if "[unfinished]" not in said(response):
            return
        assert response["allowed"]
        yield said(response), stored


@pytest.mark.parametrize("obj", [gang(), ray()], ids=["a wired Job", "a RayCluster"])
def test_wherever_it_is_stopped_each_stage_is_whole_or_absent(monkeypatch, obj):
    whole, seen = admit(obj).object, set()
    repaired = admit(obj, config={"rules": {"gang-wiring": "off"}}).object
    unsized = b.with_metadata(
        repaired, annotations={k: v for k, v in notes(repaired).items() if k not in FIGURES}
    )
    expected = {"the repairs": obj, "the gang's": unsized, "the checks": whole}
    for warnings, stored in stopped_at_each_step(monkeypatch, obj):
        [skipped] = [stage for stage in expected if f"ran out of time, so it skipped {stage}" in warnings]
        assert stored == expected[skipped]
        assert ("Repaired" in warnings) == (stored != obj)
        seen.add(skipped)
    assert seen >= {"the repairs", "the gang's"}


def test_a_stop_in_the_checks_keeps_the_whole_patch(monkeypatch):
    def stop(_subject):
        raise OutOfTime

    whole = admit(gang()).object
    monkeypatch.setattr(checks, "CHECKS", [check("tiny-memory", Gate.SPEC)(stop)])
    response, stored = send(gang(), deadline=math.inf)
    assert (response["allowed"], stored) == (True, whole)
    assert "so it skipped the checks" in said(response)
    assert send(gang(), deadline=math.inf, fail_closed=True)[0]["status"]["code"] == 429


@pytest.mark.parametrize("is_replaced", [False, True], ids=["apply", "replace"])
def test_an_update_keeps_its_repair_or_says_so_and_the_next_one_has_it(monkeypatch, is_replaced):
    old, file = admit(applied(ray(), ray())).object, ray(replicas=3)
    sent = file if is_replaced else applied(b.with_metadata(file, annotations=notes(old)), file)
    whole, outcomes = admit(sent, old).object, set()
    for warnings, stored in list(stopped_at_each_step(monkeypatch, sent, old)):
        is_repaired = stored["spec"] == whole["spec"]
        assert is_repaired or stored["spec"] == file["spec"]
        assert ("may undo earlier repairs" in warnings) != is_repaired
        assert all(notes(stored).get(key) in (None, notes(whole)[key]) for key in FIGURES)
        again = file if is_replaced else applied(b.with_metadata(file, annotations=notes(stored)), file)
        assert admit(again, stored).object["spec"] == whole["spec"]
        outcomes.add(is_repaired)
    assert outcomes == {True, False}


def test_an_update_is_told_of_wiring_that_was_not_followed_up():
    old = admit(gang()).object
    grown = old | {"spec": old["spec"] | {"parallelism": 8}}
    assert "what its gang scheduler was told" in said(send(grown, old)[0])
    assert "[unfinished]" not in said(send(grown, old, deadline=math.inf)[0])


@pytest.mark.parametrize("fail_closed", [False, True])
def test_an_update_of_no_spec_is_admitted_and_is_warned_if_its_annotations_change(fail_closed):
    old = admit(ray()).object
    held = b.with_metadata(old, finalizers=["example.com/hold"])
    assert send(held, old, fail_closed=fail_closed) == ({"uid": "1", "allowed": True}, held)
    response, stored = send(b.annotated(old, min_available="1"), old, fail_closed=fail_closed)
    assert (response["allowed"], "[unfinished]" in said(response)) == (True, True)
    assert FIGURES.isdisjoint(notes(stored))


def test_where_muster_is_off_it_only_warns_of_a_repair_at_risk():
    old, how = admit(ray()).object, {"config": {"mode": "off"}}
    assert send(ray(), **how) == ({"uid": "1", "allowed": True}, ray())
    response, stored = send(ray(), old, **how)
    assert ("may undo earlier repairs" in said(response), stored) == (True, ray())


def test_a_body_that_found_no_room_is_admitted_by_its_start():
    old = admit(ray()).object
    sent = b.with_metadata(ray(3), annotations=notes(old))
    response, stored = send(sent, old, math.inf, cut=CROWDED)
    assert (response["allowed"], stored["spec"]) == (True, sent["spec"])
    assert notes(stored).keys() == {annotations.REPAIRS, annotations.MOVED}
    assert "ran out of room" in said(response)
    assert "may undo earlier repairs" in said(response)


@pytest.mark.parametrize("path", ["/mutate", "/validate"])
@pytest.mark.parametrize(("shortage", "how"), [("time", {}), ("room", {"cut": CROWDED})])
@pytest.mark.parametrize("fail_closed", [False, True])
def test_the_failure_policy_decides_and_it_is_counted(caplog, path, shortage, how, fail_closed):
    signals = Signals([])
    response, _ = send(ray(), path=path, signals=signals, fail_closed=fail_closed, **how)
    assert response["allowed"] != fail_closed
    if fail_closed:
        assert (response["status"]["code"], response["status"]["details"]) == (429, {"retryAfterSeconds": 2})
    else:
        assert ("the repairs" in said(response)) == (path == "/mutate")
    counts = [
        line for line in signals.exposition().decode().splitlines() if "unfinished_reviews_total{" in line
    ]
    assert [line for line in counts if not line.endswith(" 0.0")] == [
        f'muster_unfinished_reviews_total{{shortage="{shortage}",webhook="{path[1:]}"}} 1.0'
    ]
    assert f"at {path} ran out of {shortage}" in caplog.text


@pytest.mark.parametrize(("size", "is_allowed"), [(0, False), (2**16, True)])
def test_under_fail_only_a_large_object_is_edited_unchecked(size, is_allowed):
    old = gang(more="x" * size)
    assert send(gang(9, more="x" * size), old, fail_closed=True)[0]["allowed"] == is_allowed


def test_an_ordinary_object_that_others_kept_waiting_is_still_reviewed(monkeypatch):
    monkeypatch.setattr(budget, "_GRACE", 600)
    monkeypatch.setattr(budget, "_TURN", 1)
    assert send(ray(), deadline=time.monotonic() - 1)[1] == engine.review(engine.Request(ray())).object
    faulty = b.job(b.sized(memory="1m"))
    assert send(faulty, deadline=time.monotonic() - 1)[0]["status"]["code"] == 403


@pytest.mark.parametrize(
    ("timeout", "waited", "is_reviewed"), [(1, 0.95, False), (3, 2.8, False), (30, 28, False), (30, 22, True)]
)
def test_the_last_turn_ends_before_the_api_server_gives_up(monkeypatch, timeout, waited, is_reviewed):
    monkeypatch.setattr(budget, "_TURN", 1)
    client, began = create_app().test_client(), {BEGAN: time.monotonic() - waited}
    look_at_the_next_step()
    answer = client.post(f"/mutate?timeout={timeout}s", json=b.review(ray()), environ_overrides=began)
    assert ("[unfinished]" not in said(answer.json["response"])) == is_reviewed


def misnamed(replicas=2, **limits):
    pods = b.template(b.container(limits={"gpu": "1", **limits}))
    return b.ray_cluster(b.template(), b.ray_group(pods, replicas, numOfHosts=1))


def validated(obj, old=None, **how):
    return send(obj, old, math.inf, "/validate", **how)[0]


@pytest.mark.parametrize("deadline", [math.inf, None], ids=["in a thread", "on the event loop"])
def test_what_a_skipped_repair_would_mend_is_to_be_sent_again(deadline):
    response, skipped = send(misnamed())
    assert (response["allowed"], skipped) == (True, misnamed())
    status = send(skipped, None, deadline, "/validate")[0]["status"]
    assert (status["code"], status["details"]) == (429, {"retryAfterSeconds": 2})
    advice, fault = status["message"].splitlines()
    assert ("Send it again" in advice, '"gpu" is not a resource' in fault) == (True, True)
    assert validated(send(misnamed(), deadline=math.inf)[1])["allowed"]


def test_so_is_an_edit_that_needs_a_repair():
    old = admit(misnamed()).object
    edited = b.with_metadata(misnamed(3), annotations=notes(old))
    assert validated(send(edited, old)[1], old)["status"]["code"] == 429


@pytest.mark.parametrize(
    ("obj", "rules"),
    [
        (misnamed(), {"gpu-name": "off"}),
        (misnamed(), {"gpu-name": "warn"}),
        (b.annotated(misnamed(), skip="gpu-name"), {}),
        (misnamed(memory="4GB"), {}),
    ],
    ids=["off", "warn", "skipped", "another fault"],
)
def test_what_no_repair_would_mend_is_refused_for_good(obj, rules):
    status = validated(obj, config={"rules": rules})["status"]
    assert (status["code"], "[unfinished]" in status["message"]) == (403, False)


def test_a_known_fault_is_not_admitted_for_want_of_time_to_try_its_repair(monkeypatch):
    def stop(*_args):
        raise OutOfTime

    monkeypatch.setattr(unfinished, "review", stop)
    assert validated(misnamed())["status"]["code"] == 429


def test_the_collector_is_no_cost_of_the_review_in_which_it_runs(monkeypatch):
    spent = [0.0]
    monkeypatch.setattr(time, "thread_time", lambda: spent[0])

    class Garbage:
        def __del__(self):
            spent[0] += 2 * budget.SECONDS

    def review(is_left_to_the_collector):
        garbage = Garbage()
        garbage.cycle = garbage if is_left_to_the_collector else None
        del garbage
        gc.collect()
        count_work(10**6)

    budget.within_budget(0, lambda: review(True))
    with pytest.raises(budget.Abandoned):
        budget.within_budget(0, lambda: review(False))
