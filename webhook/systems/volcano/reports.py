"""The queue gate, by Volcano's PodGroups."""

from collections import Counter

from webhook.faults.causes import Cause, unsure, waiting
from webhook.fields import Object, as_text, brief, get, name_of, quoted
from webhook.resources import amounts, names
from webhook.why.case import Case, condition, created_at, time_of
from webhook.why.groups import named_by
from webhook.why.queue import QUEUE_FULL, QUEUE_PENDING
from webhook.why.witness import PodGroups
from webhook.why.wording import Holdings, in_use_by, job_of, said


def held_by_volcano(case: Case, groups: PodGroups) -> Cause | None:
    """Volcano's own Job, and Kubeflow's, make no pods until their PodGroup has left Pending."""
    if case.pods and not case.unplaced:
        return None
    for group in _of_its_pods(case, groups):
        if get(group, ("status", "phase")) not in (None, "", "Pending"):
            continue
        queue = as_text(get(group, ("spec", "queue"))) or "default"
        message = f"Volcano has not let PodGroup {quoted(name_of(group))} into queue {quoted(queue)}"
        if text := _volcanos_words(case, group):
            return waiting(QUEUE_FULL, message, said("Volcano", text), _holders(case, groups, group))
        if case.is_overdue(created_at(group)):
            return unsure(QUEUE_PENDING, f"{message}, and says nothing. See that it is running")
        return waiting(QUEUE_PENDING, f"{message} yet")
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


def _holders(case: Case, groups: PodGroups, pending: Object) -> str:
    wanted = amounts.read(get(pending, ("spec", "minResources")))
    resource = min(wanted, key=lambda name: (not names.is_device(name), name), default="")
    holdings: Holdings = Counter()
    for group in case.all_in_sight(groups.listing):
        is_in = get(group, ("status", "phase")) in ("Inqueue", "Running")
        if is_in and get(group, ("spec", "queue")) == get(pending, ("spec", "queue")):
            size = amounts.read(get(group, ("spec", "minResources"))).get(resource, 0)
            holdings[job_of(group, "PodGroup")] += size
    return f"{brief(resource)} is {in_use_by(holdings, resource)}" if +holdings else ""
