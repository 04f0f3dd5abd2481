"""The queue gate, by Volcano's PodGroups."""

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_text, get, name_of, quoted
from webhook.systems.volcano.capability import by_capability
from webhook.systems.volcano.members import queue_of
from webhook.systems.volcano.sources import VOLCANO_QUEUES
from webhook.why.case import Case
from webhook.why.groups import named_by
from webhook.why.queue import QUEUE_PENDING
from webhook.why.stamps import condition, created_at, time_of
from webhook.why.witness import PodGroups
from webhook.why.wording import said

QUEUE_CLOSED = CauseKind(
    "queue-closed", Gate.QUEUE, "The Volcano queue of its PodGroup is closed or absent", is_vague=True
)
# What the plugins say that keep a group out for lack of room. Of every waiting group Volcano says more.
_LACKS_ROOM = ("queue resource quota insufficient", "overused")
_OVER_A_QUOTA = "resource quota insufficient, requested"


def held_by_volcano(case: Case, groups: PodGroups) -> Cause | None:
    """Volcano's own Job, and Kubeflow's, make no pods until their PodGroup has left Pending."""
    if case.pods and not case.unplaced:
        return None
    for group in _of_its_pods(case, groups):
        if cause := _holding(case, group):
            # The rules go by the queue that the manifest names, and a webhook may have changed that.
            is_moved = all(job.name != queue_of(group) for job in case.subject.scheduled)
            return cause._replace(kind=cause.kind._replace(overrules_checks=is_moved))
    return None


def _holding(case: Case, group: Object) -> Cause | None:
    phase = get(group, ("status", "phase")) or "Pending"
    if phase != "Pending" and not case.unplaced:
        return None
    # What it said while the group was kept out outlives that.
    text = _volcanos_words(case, group) if phase == "Pending" else ""
    words, lacks_room = said("Volcano", text), any(each in text for each in _LACKS_ROOM)
    if cause := _closed(case, group) or by_capability(case, group, words, lacks_room):
        return cause
    if phase != "Pending":
        return None
    message = f"Volcano has not let PodGroup {quoted(name_of(group))} into queue {quoted(queue_of(group))}"
    if _OVER_A_QUOTA in text:
        return unsure(QUEUE_PENDING, f"{message}, since a ResourceQuota has no room for it", words)
    if not case.is_overdue(created_at(group)):
        return waiting(QUEUE_PENDING, f"{message} yet", words)
    return unsure(
        QUEUE_PENDING, f"{message}, and does not say why. See that it runs, and the queue is open", words
    )


def _closed(case: Case, group: Object) -> Cause | None:
    view, name = case.subject.context.view, queue_of(group)
    queue = view[VOLCANO_QUEUES].by_name.get(name)
    where = f"PodGroup {quoted(name_of(group))} is in Volcano Queue {quoted(name)}"
    if queue and queue.closed:
        return blocked(
            QUEUE_CLOSED, f"{where}, which is {quoted(queue.closed)}. An administrator must open it"
        )
    # The scheduler makes the default queue when it starts.
    if queue is None and name != "default" and view.shows_all(VOLCANO_QUEUES):
        return blocked(QUEUE_CLOSED, f"{where}, which does not exist. Name another, or have it created")
    return None


def _volcanos_words(case: Case, group: Object) -> str:
    """A group with no pods gets no condition. Of its events the Normal one has the reason."""
    events = case.evidence.events_of(case.namespace, group["metadata"]["uid"]) or []
    events = [event for event in events if event.get("reason") == "Unschedulable"]
    best = max(events, key=lambda event: (event.get("type") == "Normal", time_of(event)), default={})
    return as_text(best.get("message") or condition(group, "Unschedulable").get("message"))


def _of_its_pods(case: Case, groups: PodGroups) -> list[Object]:
    listing, named = groups.listing, named_by(case.unplaced, groups)
    if not case.pods:
        return case.evidence.objects_of(listing, case.namespace, case.uid) or []
    found = case.evidence.objects(listing, case.namespace) if any(named) else None
    return [group for group in found or [] if name_of(group) in named]
