"""How long a Workload can hold its quota, by the limits that are enforced. None stands for no such limit."""

from collections import defaultdict

from webhook.fields import as_int, as_text, maps_in
from webhook.systems.kueue.when.newcomer import Newcomer
from webhook.systems.kueue.why.demand import kueue_job_of, pod_of, stored_job
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger
from webhook.when.time_limits import deadline_of, pod_gone_by, stopped_by
from webhook.why.case import Case, once
from webhook.why.pods import Owner
from webhook.why.stamps import condition, seconds_at

_GRACE = 30


def stops_by(case: Case, _namespace: str, owner: Owner) -> float | None:
    """By the maximum execution time of all its Workloads."""
    times = [_stopped_at(entry) for entry in _by_owner(case).get(owner.uid, [])]
    return None if None in times else max(filter(None, times), default=None)


@once
def _by_owner(case: Case) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in case.shared(Ledger).by_uid.values():
        found[entry.owner.uid].append(entry)
    return found


def _stopped_at(entry: Entry) -> float | None:
    since = as_text(condition(entry.object, "Admitted").get("lastTransitionTime"))
    left = _seconds_left(entry)
    return seconds_at(since) + left if entry.is_admitted and since and left is not None else None


def _seconds_left(entry: Entry) -> int | None:
    most = as_int(entry.spec.get("maximumExecutionTimeSeconds"))
    used = as_int(entry.status.get("accumulatedPastExecutionTimeSeconds")) or 0
    return max(most - used, 0) if most else None


@once
def given_back_by(case: Case, holder: Entry) -> float | None:
    """For one that has quota. Kueue may wait for the pods to go."""
    if holder.eviction:
        # It goes back into the line.
        return None
    if pod := pod_of(case, holder):
        # Of a group of pods only the first is known here, and a Deployment replaces its pod.
        is_alone = len(maps_in(holder.object["metadata"].get("ownerReferences"))) == 1 and pod.owner is None
        stopped = _stopped_at(holder)
        times = [stopped and stopped + pod.grace, pod_gone_by(case, pod)] if is_alone else []
        return min(filter(None, times), default=None)
    stopped = stopped_by(case, holder.namespace, holder.owner)
    pods = case.evidence.pods_of(holder.namespace, holder.owner.uid) if stopped else None
    return stopped and stopped + max((pod.grace for pod in pods or []), default=_GRACE)


def seconds_held(case: Case, entry: Entry) -> int | None:
    """For one that is yet to be admitted. A job's deadline counts from then."""
    if isinstance(entry, Newcomer):
        deadline = deadline_of(entry.case.object)
    else:
        deadline = deadline_of(stored_job(case, entry))
    limits = [each for each in (_seconds_left(entry), deadline or None) if each is not None]
    if not limits or entry.may_be_a_service:
        return None
    job = entry.kueue_job if isinstance(entry, Newcomer) else kueue_job_of(case, entry)
    if job is None:
        return None
    graces = [as_int(role.pod_set.spec.get("terminationGracePeriodSeconds")) for role in job.roles]
    return min(limits) + max(_GRACE if each is None else each for each in graces)
