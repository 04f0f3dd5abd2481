"""When Events are written, how fast, and what is in them."""

import pytest

from tests.support import builders as b
from tests.support.breaking import SECRET
from tests.support.evidence import NO_IMAGE, RUNNING, event, in_state, pod, stored
from tests.support.watching import EVENT_TTL
from webhook import engine
from webhook.cluster.api import ApiError
from webhook.cluster.mirror import State
from webhook.engine import diagnosis
from webhook.watch.publisher import Publisher
from webhook.watch.told import read_told

JOB = stored(b.job(b.sized(gpu=1)))
PULL, CONFIG = "Blocked [image-pull]", "Blocked [container-error]"
BAD_CONFIG = in_state("Pending", waiting={"reason": "CreateContainerConfigError"})


def its_pod(status):
    return pod("a", JOB, status)


def stuck_pods(count, namespace="team", age=800):
    pods = [pod(f"{namespace}-{number}", None, NO_IMAGE, age=age) for number in range(count)]
    return [b.with_metadata(each, namespace=namespace) for each in pods]


def pulling(message):
    return its_pod(in_state("Pending", waiting={"reason": "ImagePullBackOff", "message": message}))


def test_each_change_of_cause_is_told_and_then_the_start(watch):
    cluster = watch(JOB, its_pod(NO_IMAGE)).run(5)
    for each in (pulling("other words"), its_pod(BAD_CONFIG), its_pod(RUNNING)):
        cluster.put(each)
        cluster.run(5)
    assert cluster.told() == [PULL, CONFIG, "Started"]
    assert [each["type"] for each in cluster.events()] == ["Warning", "Warning", "Normal"]


def test_an_event_is_kept_from_expiring_only_while_its_cause_holds(watch):
    cluster = watch(JOB, its_pod(NO_IMAGE)).run(3 * EVENT_TTL, step=120)
    [kept] = cluster.events()
    assert [method for _, method, _ in cluster.requests] == ["POST"] + ["PATCH"] * (kept["count"] - 1)
    # Once in 20 to 40 minutes.
    assert 180 // 42 <= kept["count"] - 1 <= 180 // 20
    cluster.put(its_pod(RUNNING))
    assert cluster.run(2 * EVENT_TTL, step=120).told() == []


def test_a_cause_that_keeps_changing_is_told_ever_less_often(watch):
    cluster = watch(JOB)
    for turn in range(60):
        cluster.put(its_pod(BAD_CONFIG if turn % 2 else NO_IMAGE))
        cluster.run(10, step=5)
    # Four at once, and then after 10, 20, 40, 80 and 160 seconds. The next gap ends after the ten minutes.
    assert len(cluster.told()) == 4 + 5
    assert cluster.run(600, step=20).told()[-1] == CONFIG


def test_a_restart_repeats_nothing_and_remembers_the_wait(watch):
    cluster = watch(JOB, its_pod(NO_IMAGE)).run(5)
    [waited] = cluster.metric("unstarted_oldest_seconds").values()
    cluster.delete(its_pod(NO_IMAGE))
    cluster.put(pod("successor", JOB, NO_IMAGE, age=0))
    cluster.restart()
    assert list(cluster.run(5).metric("unstarted_oldest_seconds").values()) == [pytest.approx(waited + 5)]
    assert len(cluster.requests) == 1


def test_a_start_is_told_though_the_watcher_was_down(watch):
    cluster = watch(JOB, its_pod(NO_IMAGE)).run(5)
    cluster.put(its_pod(RUNNING))
    for _ in range(2):
        cluster.restart()
        assert cluster.run(5).told() == [PULL, "Started"]


def test_a_replica_that_has_not_seen_the_others_event_repeats_nothing(watch):
    cluster = watch(JOB, its_pod(NO_IMAGE)).run(5)
    other = Publisher(cluster, {})
    [write] = other.wanted(cluster.watcher._standings, cluster.now)
    other.write(write)
    assert (cluster.told(), other.outcomes["failed"]) == ([PULL], 0)


def test_a_replica_that_has_yet_to_judge_again_does_not_contradict_the_other(watch):
    cluster = watch(JOB, its_pod(NO_IMAGE)).run(5)
    behind = dict(cluster.watcher._standings)
    cluster.put(its_pod(BAD_CONFIG))
    told = {each["metadata"]["name"]: read_told(each) for each in cluster.run(5).events()}
    assert len(told) == 2
    assert Publisher(cluster, dict.fromkeys(behind, told)).wanted(behind, cluster.now) == []


def test_a_backlog_is_written_at_a_bounded_rate_and_new_work_goes_first(watch):
    cluster = watch(*stuck_pods(150))
    start = cluster.now
    cluster.run(1).put(*stuck_pods(1, "late", age=60))
    assert len(cluster.run(8).told()) == 151
    # A burst of 50, and then 20 a second.
    assert all(number <= 50 + 20 * (at - start) + 0.01 for number, (at, *_) in enumerate(cluster.requests, 1))
    assert [namespace for *_, namespace in cluster.requests].index("late") <= 50 + 20 * 2


def test_a_429_stops_all_writes_for_as_long_as_the_server_says(watch):
    cluster = watch(*stuck_pods(3))
    cluster.errors["team"] = ApiError(429, "too many requests", retry_after=12)
    cluster.run(1).errors.clear()
    assert len(cluster.run(14).told()) == 3
    assert cluster.requests[1][0] - cluster.requests[0][0] >= 12
    assert cluster.metric("watch_events_total") == {("failed",): 1, ("written",): 3}


@pytest.mark.parametrize("status", [403, 500])
def test_a_namespace_whose_events_are_refused_holds_up_no_other(watch, status):
    cluster = watch(*stuck_pods(20, "barred", age=60), *stuck_pods(1))
    cluster.errors["barred"] = ApiError(status, "a webhook denies it, or is down")
    assert (cluster.run(10).told(), len(cluster.requests)) == ([PULL], 2)
    cluster.errors.clear()
    assert len(cluster.run(30, step=5).told()) == 21


def test_nothing_new_is_said_from_a_stale_view(watch):
    cluster = watch(JOB, its_pod(NO_IMAGE)).run(5)
    cluster.mirror_of("jobs").state = State.STALE
    cluster.put(its_pod(RUNNING))
    assert (cluster.run(30).told(), cluster.metric("watch_stale")) == ([PULL], {(): 1})
    cluster.put(JOB)
    assert (cluster.run(2).told(), cluster.metric("watch_stale")) == ([PULL, "Started"], {(): 0})


@pytest.mark.parametrize("pad", range(3))
def test_a_note_has_at_most_1024_bytes_of_whole_characters(watch, pad):
    [told] = watch(JOB, pulling("x" * pad + "\N{EURO SIGN}" * 600)).run(1).events()
    assert 1024 - 3 < len(told["message"].encode()) <= 1024
    assert told["message"].endswith("\N{EURO SIGN}...")


def test_text_from_the_cluster_stays_text(watch):
    [told] = watch(JOB, pulling("a\nb \x1b[2J \x02\x1fc\x1fd\x03 \u202e")).run(1).events()
    assert told["message"].endswith(r"a b \x1b[2J \x02 c d\x03 \u202e")


def test_an_event_in_another_namespace_is_no_evidence_and_no_memory(watch):
    cluster = watch(JOB).run(1)
    [own] = cluster.events()
    cluster.delete(own)
    refusal = event(JOB, "FailedCreate", "it is forbidden")
    cluster.put(*(b.with_metadata(each, namespace="other") for each in (own, refusal)))
    cluster.restart()
    assert [e["message"] for e in cluster.run(1).events() if e["metadata"]["namespace"] == "team"] == [
        own["message"]
    ]


def test_a_workload_that_muster_fails_on_hides_no_other(watch, monkeypatch, caplog):
    def diagnose(obj, *args, real=engine.diagnose, **more):
        if obj["kind"] == "Job":
            raise KeyError(SECRET)
        return real(obj, *args, **more)

    monkeypatch.setattr(engine, "diagnose", diagnose)
    cluster = watch(JOB, *stuck_pods(1)).run(1)
    assert (cluster.told(), cluster.metric("watch_errors_total")) == ([PULL], {(): 1})
    assert ("KeyError" in caplog.text, SECRET in caplog.text) == (True, False)


def test_a_rule_that_fails_on_every_workload_is_skipped(watch, monkeypatch, caplog):
    def fail(*_):
        raise KeyError(SECRET)

    monkeypatch.setattr(type(diagnosis.CHECKS[0]), "all_faults_in", fail)
    assert watch(stored(b.ray_cluster(b.sized(gpu=1)))).run(30).told() == ["Blocked [operator-silent]"]
    assert (caplog.text.count("[no-node-fits] failed"), SECRET in caplog.text) == (1, False)


@pytest.mark.parametrize("junk", [None, 7, "text", [1], {"conditions": 1, "state": [], "jobStatus": {}}])
def test_objects_with_no_schema_hide_no_other(watch, junk):
    kinds = [each for each in b.every_kind(b.template()) if "." in each["apiVersion"]]
    kinds.append(b.manifest("kueue.x-k8s.io/v1beta2", "Workload", {}))
    bad = [stored(each) | {"spec": junk, "status": junk} for each in kinds]
    assert watch(*bad, JOB, its_pod(NO_IMAGE)).run(1).told(JOB) == [PULL]
