"""What a gang scheduler's PodGroups show."""

from collections import Counter

from webhook.faults.causes import Cause, CauseKind, blocked
from webhook.faults.fault import Gate
from webhook.fields import as_int, as_text, get, name_of, quoted
from webhook.why.case import Case
from webhook.why.pods import Pod
from webhook.why.witness import PodGroups
from webhook.why.wording import pods

POD_GROUP = CauseKind(
    "pod-group", Gate.PLACEMENT, "Its PodGroup is missing, or waits for more pods than there are"
)


def faults_of_groups(case: Case) -> list[Cause]:
    """A PodGroup that is missing, or that waits for more pods than will come."""
    found = []
    for sort in [witness.pod_groups for witness in case.witnesses if witness.pod_groups]:
        listing, key = sort.listing, sort.scheduler.group_key
        members = [pod for pod in case.unplaced if pod.group(key) and case.is_overdue(pod.created)]
        groups = case.evidence.objects(listing, case.namespace) if members else None
        if groups is None:
            continue
        by_name = {name_of(group): group for group in groups}
        # Other workloads may have pods in the same group.
        counts = Counter(pod.group(key) for pod in case.neighbours())
        for name in sorted(named_by(members, sort)):
            minimum = as_int(get(by_name.get(name), ("spec", "minMember"))) or 0
            if name not in by_name:
                message = f"its pods wait for PodGroup {quoted(name)}, which does not exist; create it"
                found.append(blocked(POD_GROUP, message))
            elif minimum > counts[name] and case.needed <= len(case.pods) == len(case.unplaced):
                message = f"PodGroup {quoted(name)} waits for {pods(minimum)}, and has only {counts[name]}"
                found.append(blocked(POD_GROUP, f"{message}; lower its minMember"))
    return found


def named_by(members: list[Pod], sort: PodGroups) -> set[str]:
    heeded = [pod for pod in members if sort.is_heeded_by(as_text(pod.spec.get("schedulerName")))]
    return {pod.group(sort.scheduler.group_key) for pod in heeded}
