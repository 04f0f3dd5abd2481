"""What Volcano's and Coscheduling's PodGroups show."""

from collections import Counter

from webhook.faults.declarations import Gate
from webhook.fields import Object, as_int, as_text, brief, get, name_of, quoted
from webhook.gang.schedulers import coscheduling, volcano
from webhook.resources import amounts, names
from webhook.why.case import Case, condition, time_of
from webhook.why.causes import Cause, blocked, unsure, waiting
from webhook.why.evidence import COSCHEDULING_GROUPS, VOLCANO_GROUPS, Listing
from webhook.why.wording import Holdings, in_use_by, job_of, pods, said

_KEYS = {VOLCANO_GROUPS: volcano.GROUP, COSCHEDULING_GROUPS: coscheduling.GROUP}


def held_by_volcano(case: Case) -> Cause | None:
    """Volcano's own Job, and Kubeflow's, make no pods until their PodGroup has left Pending."""
    if case.pods and not case.unplaced:
        return None
    for group in _groups(case, VOLCANO_GROUPS):
        if get(group, ("status", "phase")) not in (None, "", "Pending"):
            continue
        queue = as_text(get(group, ("spec", "queue"))) or "default"
        message = f"Volcano has not let PodGroup {quoted(name_of(group))} into queue {quoted(queue)}"
        if text := _volcanos_words(case, group):
            return waiting("queue-full", Gate.QUEUE, message, said("Volcano", text), _holders(case, group))
        if case.is_overdue(as_text(get(group, ("metadata", "creationTimestamp")))):
            return unsure("queue-pending", Gate.QUEUE, f"{message}, and says nothing. See that it is running")
        return waiting("queue-pending", Gate.QUEUE, f"{message} yet")
    return None


def _volcanos_words(case: Case, group: Object) -> str:
    """A group with no pods gets no condition. Of its events the Normal one has the reason."""
    events = case.evidence.events_of(case.namespace, group["metadata"]["uid"]) or []
    events = [event for event in events if event.get("reason") == "Unschedulable"]
    best = max(events, key=lambda event: (event.get("type") == "Normal", time_of(event)), default={})
    return as_text(best.get("message") or condition(group, "Unschedulable").get("message"))


def faults_of_groups(case: Case) -> list[Cause]:
    """A PodGroup that is missing, or that waits for more pods than will come."""
    found = []
    for listing, key in _KEYS.items():
        members = [pod for pod in case.unplaced if pod.group(key) and case.is_overdue(pod.created)]
        groups = case.evidence.objects(listing, case.namespace) if members else None
        if groups is None:
            continue
        by_name = {name_of(group): group for group in groups}
        # Other workloads may have pods in the same group.
        counts = Counter(
            pod.group(key) for pod in case.evidence.pods(case.namespace) or [] if not pod.has_ended
        )
        for name in sorted({pod.group(key) for pod in members if _heeds(pod.spec, listing)}):
            minimum = as_int(get(by_name.get(name), ("spec", "minMember"))) or 0
            if name not in by_name:
                message = f"its pods wait for PodGroup {quoted(name)}, which does not exist; create it"
                found.append(blocked("pod-group", Gate.PLACEMENT, message))
            elif minimum > counts[name] and case.needed <= len(case.pods) == len(case.unplaced):
                message = f"PodGroup {quoted(name)} waits for {pods(minimum)}, and has only {counts[name]}"
                found.append(blocked("pod-group", Gate.PLACEMENT, f"{message}; lower its minMember"))
    return found


def _heeds(spec: Object, listing: Listing) -> bool:
    """Coscheduling can be built into the default scheduler, and then that one's message names the group."""
    scheduler = as_text(spec.get("schedulerName"))
    return "volcano" in scheduler if listing is VOLCANO_GROUPS else scheduler != "default-scheduler"


def _groups(case: Case, listing: Listing) -> list[Object]:
    named = {pod.group(_KEYS[listing]) for pod in case.unplaced if _heeds(pod.spec, listing)}
    if not case.pods:
        return case.evidence.objects_of(listing, case.namespace, case.uid) or []
    groups = case.evidence.objects(listing, case.namespace) if any(named) else None
    return [group for group in groups or [] if name_of(group) in named]


def _holders(case: Case, pending: Object) -> str:
    wanted = amounts.read(get(pending, ("spec", "minResources")))
    resource = min(wanted, key=lambda name: (not names.is_device(name), name), default="")
    holdings: Holdings = Counter()
    for group in case.all_in_sight(VOLCANO_GROUPS):
        is_in = get(group, ("status", "phase")) in ("Inqueue", "Running")
        if is_in and get(group, ("spec", "queue")) == get(pending, ("spec", "queue")):
            size = amounts.read(get(group, ("spec", "minResources"))).get(resource, 0)
            holdings[job_of(group, "PodGroup")] += size
    return f"{brief(resource)} is {in_use_by(holdings, resource)}" if +holdings else ""
