"""What the queues have free now."""

from tests.support.kueue_scenes import GPU, Scene, unused
from tests.support.queue_scenes import case_in, cluster, kai_group, owner, volcano_group
from tests.support.queues import kai_queue, volcano_queue
from webhook.resources.quantity import ONE


def gpus(objects, namespace):
    """By queue: free, in all, waiting, and the names by which it is asked for."""
    with case_in(objects) as case:
        rooms = [room for each in case.witnesses for room in each.queue_rooms(case, namespace)]
    return {
        room.ceiling.name: (room.free / ONE, room.ceiling.most / ONE, room.waiting, *room.asked_as)
        for room in rooms
        if room.ceiling.resource == GPU
    }


def test_kueue_counts_what_may_be_borrowed():
    scene = Scene(gpus=8, cohort=4)
    scene.share(scene.sibling)["lendingLimit"] = "3"
    scene.running("first", 6)
    scene.pending("second", 7, unused(2))
    assert gpus(scene.objects, "research") == {"research": (5, 11, 1, "gpus")}
    assert gpus(scene.objects, "") == {"research": (5, 11, 1), "speech": (6, 12, 0)}


def test_volcano_counts_what_it_has_let_in():
    objects = cluster(
        volcano_queue(capability={GPU: 8}),
        *volcano_group(owner("first"), 2),
        *volcano_group(owner("second"), 3, phase="Inqueue"),
        *volcano_group(owner("third"), 4, phase="Pending"),
    )
    assert gpus(objects, "team") == {"research": (3, 8, 2, "research")}


def test_a_kai_queue_counts_those_below_it():
    objects = cluster(
        kai_queue("all", gpu={"limit": 10}),
        kai_queue("vision", "all", gpu={"limit": 8}),
        kai_queue("speech", "all", gpu={"quota": 4}),
        *kai_group(owner("first"), 2),
        *kai_group(owner("second"), 3, "speech", is_firm=True),
        *kai_group(owner("third"), 7, is_placed=False),
    )
    found = gpus(objects, "team")
    assert found == {"all": (5, 10, 1), "vision": (6, 8, 1, "vision"), "speech": (1, 4, 0, "speech")}
