"""A Workload that Kueue has admitted before: preempted, timed out or deactivated."""

import re

from webhook.faults.causes import Cause, blocked, unsure
from webhook.faults.fault import Gate
from webhook.fields import as_int, as_text, brief, get, maps_in, name_of, quoted
from webhook.systems.kueue.config import TIME_LIMIT_LABEL
from webhook.systems.kueue.why.causes import QUEUE_DEACTIVATED, QUEUE_EVICTED
from webhook.systems.kueue.why.details import named_job
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger
from webhook.view.nodes import NODES
from webhook.why import startup
from webhook.why.audience import private
from webhook.why.case import Case
from webhook.why.gone_pods import remembered
from webhook.why.holders import Tenure, holders_in, what_they_do
from webhook.why.pods import Pod
from webhook.why.queue import devices_first
from webhook.why.stamps import condition, holds
from webhook.why.wording import duration, said

_PREEMPTOR = re.compile(r"\(UID: ([^,)]+)")
_PREEMPTOR_QUEUE = re.compile(r"preemptor path: \S*/([^/;]+);")
_WHY_PREEMPTED = {
    "InClusterQueue": ", which goes before it in its queue",
    "InCohortReclamation": ", which took back the quota that it had borrowed",
    "InCohortFairSharing": ", for fair sharing in the cohort",
    "InCohortReclaimWhileBorrowing": ", which has a higher priority and borrows in the cohort",
}
_INSUFFICIENT = re.compile(r"Insufficient ([\w./-]*\w)")


def last_eviction(case: Case, entry: Entry) -> str:
    """Empty if it was not evicted, or has quota again."""
    if not holds(entry.object, "Preempted"):
        text = entry.eviction.get("message")
        return "" if text == entry.words.text else said("Kueue", text)
    preempted = condition(entry.object, "Preempted")
    text, reason = as_text(preempted.get("message")), as_text(preempted.get("reason"))
    uid, queue = _PREEMPTOR.search(text), _PREEMPTOR_QUEUE.search(text)
    job = case.shared(Ledger).by_uid.get(uid[1]) if uid else None
    who = named_job(case, job) if job else "a job that has ended or is out of sight"
    where = f" of ClusterQueue {quoted(queue[1])}" if queue and queue[1] != entry.queue_name else ""
    return (
        f"it was preempted by {who}{private((), where, '')}{_WHY_PREEMPTED.get(reason, '')} ({brief(reason)})"
    )


def deactivation(case: Case, entry: Entry) -> list[Cause]:
    reason = as_text(entry.eviction.get("reason"))
    cure, earlier = "set its spec.active to true", []
    if "MaximumExecutionTime" in reason:
        limit = as_int(entry.spec.get("maximumExecutionTimeSeconds")) or 0
        cure = f"its {duration(limit)} are used up, so submit the job again with a larger {TIME_LIMIT_LABEL}"
    elif "RequeuingLimit" in reason:
        cure, earlier = f"its pods never became ready. Cure that, and {cure}", remembered(case)
    elif "AdmissionCheck" in reason:
        cure = f"an admission check rejected it. Cure that, and {cure}"
    message = f"Kueue's Workload {quoted(name_of(entry.object))} is deactivated; {cure}"
    # When Kueue itself deactivates one, the reason goes on with "DueTo".
    is_by_hand = bool(entry.status.get("conditions")) and "DueTo" not in reason
    kind = QUEUE_DEACTIVATED._replace(is_meant=is_by_hand)
    return [blocked(kind, message, said("Kueue", entry.eviction.get("message"))), *earlier]


def requeuing(case: Case, entry: Entry) -> list[Cause]:
    """Of one whose last try ended in an eviction that the next may end in too."""
    # Once it has quota again the condition is false, and its message is "Previously: ...".
    text = as_text(condition(entry.object, "Evicted").get("message"))
    if "Retry state" in text and (count := _count(entry, "AdmissionCheck")) > 1 and not entry.is_admitted:
        message = (
            f"an admission check has sent it back {count:,} times. Ask an administrator whether it can pass"
        )
        return [unsure(QUEUE_EVICTED, message, said("Kueue", text))]
    if "PodsReady timeout" not in text or holds(entry.object, "PodsReady"):
        return []
    count, earlier = _count(entry, "PodsReadyTimeout"), _earlier(case)
    may_pass, keepers = _may_find_room(case, earlier)
    # A job that did run may have lost a node each time.
    is_a_loop = count - _count(entry, "PodsReadyTimeout", "WaitForRecovery") > 1 and not may_pass
    times = "once" if count <= 1 else f"{count:,} times"
    message = f"Kueue has evicted and requeued it {times}, since its pods were not ready in time"
    cure = "Its owner must cure what holds the pods, or an administrator raise waitForPodsReady.timeout"
    details = (said("Kueue", text), _next_try(case, entry), keepers)
    if is_a_loop or any(each.blocks for each in earlier):
        return [blocked(QUEUE_EVICTED, f"{message}. {cure}", *details), *earlier]
    return [unsure(QUEUE_EVICTED, message, *details), *earlier]


def _may_find_room(case: Case, earlier: list[Cause]) -> tuple[bool, str]:
    """Whether its pods lacked room that work outside the queue may give up, and who has that if not."""
    words = " ".join(text for each in earlier if each.gate is Gate.PLACEMENT for text in each.details)
    resource = min(_INSUFFICIENT.findall(words), key=devices_first, default="")
    if not resource:
        return False, ""
    nodes = case.subject.context.view[NODES].names()
    placed = case.evidence.pods_on(nodes) if nodes else None
    if placed is None:
        return True, ""
    own = {pod.uid for pod in case.all_pods}
    others = [pod for pod in placed if pod.takes(resource) and pod.uid not in own]
    holders = [holders_in(case).of_pod(pod) for pod in others]
    if any(each.tenure is not Tenure.STAYS for each in holders) or _fits_beside(case, others, resource):
        return True, ""
    return False, what_they_do(holders)


def _fits_beside(case: Case, others: list[Pod], resource: str) -> bool:
    """The work that was in the way of its last pods may have ended since."""
    nodes, roles = case.subject.context.view[NODES], case.subject.gang.roles if case.subject.gang else []
    sizes = {
        name: allocatable.get(resource, 0)
        for role in roles
        for name, allocatable in nodes.allocatable_of(nodes.allowing(role.pod_set.spec)).items()
    }
    free = sum(sizes.values()) - sum(pod.takes(resource) for pod in others if pod.node in sizes)
    return 0 < sum(role.pod_set.count * role.requests.get(resource, 0) for role in roles) <= free


def _earlier(case: Case) -> list[Cause]:
    """What held its last pods, unless its present ones show the same or have got further."""
    shown = {each.rule for each in startup.not_working.find(case)}
    if case.pods and all(pod.phase == "Running" for pod in case.pods):
        shown |= {
            startup.IMAGE_PULL.id,
            startup.CONTAINER_ERROR.id,
            *(k.id for k in startup.SETUP_FAULTS.values()),
        }
    return [each for each in remembered(case) if each.rule not in shown]


def _count(entry: Entry, reason: str, cause: str = "") -> int:
    """An older Kueue counts only in `requeueState`."""
    stats = maps_in(get(entry.status, ("schedulingStats", "evictions")))
    if not stats and not cause:
        return as_int(get(entry.status, ("requeueState", "count"))) or 0
    alike = [
        each for each in stats if each.get("reason") == reason and cause in ("", each.get("underlyingCause"))
    ]
    return sum(as_int(each.get("count")) or 0 for each in alike)


def _next_try(case: Case, entry: Entry) -> str:
    if entry.is_admitted:
        return "it is admitted again now"
    seconds = -case.seconds_since(as_text(get(entry.status, ("requeueState", "requeueAt"))))
    return f"it is queued again in {duration(seconds)}" if seconds > 0 else ""
