"""`muster when` at the queues of Volcano and KAI. The node has room to spare."""

import pytest

from tests.support import builders as b
from tests.support.queue_scenes import cluster, kai_group, minutes_until, owner, volcano_group, when
from tests.support.queues import kai_queue, labelled, volcano_queue

RESEARCH = volcano_queue(capability={b.GPU: 8})
VISION = kai_queue(gpu={"limit": 8, "quota": 4})


def on_volcano(pods, name="new"):
    return b.with_metadata(b.volcano_job(b.task("main", pods, b.sized(gpu=1)), queue="research"), name=name)


def on_kai(pods, name="new", **labels):
    job = b.job(b.sized(gpu=1, spec={"schedulerName": "kai-scheduler"}), name, parallelism=pods)
    return labelled(
        job, {f"kai.scheduler/{key}": value for key, value in ({"queue": "vision"} | labels).items()}
    )


def asked(objects, *jobs):
    return when(cluster(*objects), *jobs, namespace="team")


def briefly(objects, *jobs):
    return [(each["starts"], each["largestNow"]) for each in asked(objects, *jobs)]


def test_volcanos_capability_is_in_use():
    objects = [RESEARCH, *volcano_group(owner("first"), 3), *volcano_group(owner("chat", is_service=True), 2)]
    found = briefly(objects, on_volcano(7), on_volcano(6, "b"), on_volcano(3, "c"), on_volcano(1, "d"))
    assert found == [("never", 3), ("later", 3), ("now", 3), ("later", 0)]


@pytest.mark.parametrize(("phase", "starts"), [("Running", "now"), ("Inqueue", "unknown")])
def test_volcanos_share_is_not_promised_while_others_wait(phase, starts):
    objects = [RESEARCH, volcano_queue("speech"), *volcano_group(owner("first"), 3, "speech", phase)]
    assert asked(objects, on_volcano(1))[0]["starts"] == starts


def test_a_closed_queue_takes_nothing():
    assert briefly([RESEARCH | {"status": {"state": "Closed"}}], on_volcano(1)) == [("never", 0)]


def test_kais_quota_binds_only_what_cannot_be_preempted():
    objects = [VISION, *kai_group(owner("first"), 3, is_firm=True)]
    found = briefly(objects, on_kai(2, preemptibility="non-preemptible"), on_kai(5, "b"), on_kai(1, "c"))
    assert found == [("later", 1), ("now", 5), ("later", 0)]


@pytest.mark.parametrize(("priority", "starts"), [("train", "later"), ("scavenger", "unknown")])
def test_kai_may_preempt_a_lower_priority(priority, starts):
    group, *others = kai_group(owner("first"), 8)
    group["spec"]["priorityClassName"] = priority
    assert asked([VISION, group, *others], on_kai(1))[0]["starts"] == starts


@pytest.mark.parametrize(("pods", "waits", "minutes"), [(4, False, 20), (5, False, None), (4, True, None)])
def test_a_time_rests_on_deadlines(pods, waits, minutes):
    """The first has run for ten minutes, and its pods have 30 seconds of grace."""
    objects = [VISION, kai_queue("spare"), *kai_group(owner("second"), 4, is_firm=True)]
    objects += kai_group(owner("first", activeDeadlineSeconds=30 * 60 - 30), 4, is_firm=True)
    objects += kai_group(owner("third"), 4, is_placed=False) * waits
    [answer] = asked(objects, on_kai(pods))
    assert (answer["starts"], minutes_until(answer["by"]), answer["ahead"]) == ("later", minutes, waits)
    assert 'in queue "spare"' in answer["message"]
