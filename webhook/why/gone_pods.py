"""Why a workload's pods did not start, by the events that outlive them."""

import re
from collections import defaultdict

from webhook.faults.causes import Cause, blocked, unsure
from webhook.fields import Object, as_text, get
from webhook.why.any_gate import STARTING
from webhook.why.case import Case
from webhook.why.killers import CRASH, EVICTED, FAILED_PROBE, PROBE_KILL
from webhook.why.readiness import NOT_READY
from webhook.why.room import UNSCHEDULABLE
from webhook.why.stamps import created_at, time_of
from webhook.why.startup import CONTAINER_ERROR, IMAGE_PULL, PASSING, PROGRESS, SETUP_FAULTS, setup_fault
from webhook.why.wording import said

_MOST_PODS = 20


def remembered(case: Case) -> list[Cause]:
    """Each sort of cause once, from the pods that were heard of last."""
    # Every controller names the pods that it makes and deletes.
    words = {word for each in case.events for word in re.split(r"[\s/]", as_text(each.get("message")))}
    present, since = {pod.uid for pod in case.all_pods}, created_at(case.object)[:19]
    by_pod: dict[object, list[Object]] = defaultdict(list)
    for event in [event for name in words for event in case.events_named("Pod", name)]:
        if (uid := get(event, ("involvedObject", "uid"))) not in present and time_of(event) >= since:
            by_pod[uid].append(event)
    gone = sorted(by_pod.values(), key=lambda events: time_of(events[0]), reverse=True)
    causes = [cause for events in gone[:_MOST_PODS] if (cause := _last_trouble(events))]
    newest = {cause.rule: cause for cause in reversed(causes)}
    return sorted(newest.values(), key=lambda each: not each.blocks)


def _last_trouble(events: list[Object]) -> Cause | None:
    for event in events:
        reason, text = as_text(event.get("reason")), as_text(event.get("message"))
        words, make = said("the kubelet", text), unsure if PASSING.search(text) else blocked
        if text.startswith("Failed to pull image") or reason in ("ErrImageNeverPull", "InspectFailed"):
            return make(IMAGE_PULL, "its last pods could not pull their image", words)
        if reason == "Failed" and "Image" not in text:
            return make(CONTAINER_ERROR, "a container of its last pods could not be made", words)
        if reason in SETUP_FAULTS:
            return make(SETUP_FAULTS[reason], f"in its last try, {setup_fault(reason)}", words)
        if text.startswith("Back-off restarting"):
            return blocked(CRASH, "a container of its last pods kept failing", words)
        if FAILED_PROBE.search(text):
            return blocked(PROBE_KILL, "a probe killed a container of its last pods", words)
        if reason == "Evicted":
            return blocked(EVICTED, "its last pods were evicted", words)
        if reason == "Unhealthy":
            return unsure(NOT_READY, "its last pods failed a probe", words)
        if reason == "FailedScheduling":
            return unsure(UNSCHEDULABLE, "its last pods got no node", said("the scheduler", text))
        if reason == "Pulling":
            return unsure(STARTING, "its last pods were still pulling their image", words)
        if reason in (*PROGRESS, "Scheduled"):
            return None
    return None
