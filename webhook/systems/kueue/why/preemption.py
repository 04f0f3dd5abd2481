"""Which holders of quota a pending Workload could not preempt."""

from typing import NamedTuple

from webhook.fields import Object, as_int, as_map, as_text, get
from webhook.systems.kueue.sources import COHORTS, ClusterQueue
from webhook.systems.kueue.why.demand import Demand
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.quota import Quota, usage_of
from webhook.view import View

_OR_NEWER = "LowerOrNewerEqualPriority"


class Rights(NamedTuple):
    """Those of one Workload, by its priority and its ClusterQueue's `preemption`."""

    priority: int
    # Only where a policy heeds it.
    queued_at: str
    within: str
    reclaim: str
    # The highest priority that it may preempt in other queues in order to borrow. None if it may not.
    borrows_over: int | None
    # Fair sharing, or its place in a tree of cohorts, may let it preempt more than the policies show.
    may_have_more: bool

    def allow(self, policy: str, holder: Entry) -> bool:
        if policy == _OR_NEWER and holder.priority == self.priority:
            return holder.queued_at > self.queued_at
        return policy == "Any" or (policy in ("LowerPriority", _OR_NEWER) and holder.priority < self.priority)


def rights_of(entry: Entry, stored_queue: Object, view: View) -> Rights:
    policies = as_map(get(stored_queue, ("spec", "preemption")))
    within, reclaim = (
        as_text(policies.get("withinClusterQueue")),
        as_text(policies.get("reclaimWithinCohort")),
    )
    borrowing, over = as_map(policies.get("borrowWithinCohort")), None
    if borrowing.get("policy") == "LowerPriority":
        threshold = as_int(borrowing.get("maxPriorityThreshold"))
        over = entry.priority - 1 if threshold is None else min(threshold, entry.priority - 1)
    cohort = entry.queue.member.parent if entry.queue else ""
    # Kueue writes this status only with fair sharing on.
    is_fair = get(stored_queue, ("status", "fairSharing")) is not None
    may_have_more = is_fair or view[COHORTS].root_of(cohort) != cohort
    return Rights(
        entry.priority, entry.queued_at if within == _OR_NEWER else "", within, reclaim, over, may_have_more
    )


def survivors(
    holders: list[Entry], demand: Demand, queue: ClusterQueue, rights: Rights, view: View, at_best: bool
) -> list[Entry]:
    """`at_best` grants all that `rights.may_have_more` could."""
    short = Quota(demand, queue, usage_of(holders), view).short
    is_within_nominal = any(size <= queue.member.share(stock).nominal for stock, (size, _) in short.items())
    if not (is_within_nominal or rights.borrows_over is not None or at_best):
        return holders
    own = [
        each for each in holders if each.queue_name == queue.name and not rights.allow(rights.within, each)
    ]
    alone = queue._replace(member=queue.member._replace(parent=""))
    takes_back_its_own = at_best or Quota(demand, alone, usage_of(own), view).is_enough
    others = [each for each in holders if each.queue_name != queue.name]
    usage, left = usage_of(others), own
    # Kueue takes the lowest priorities first, and leaves a queue alone once it borrows no more.
    for holder in sorted(others, key=lambda each: each.turn, reverse=True):
        assert holder.queue
        used, share = usage[holder.queue_name], holder.queue.member.share
        borrows = any(used[stock] > share(stock).nominal for stock in short)
        is_low = rights.borrows_over is not None and holder.priority <= rights.borrows_over
        if borrows and rights.allow(rights.reclaim, holder) and (takes_back_its_own or is_low):
            used.subtract(holder.usage)
        else:
            left.append(holder)
    return left
