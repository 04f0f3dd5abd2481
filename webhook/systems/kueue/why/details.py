"""Who holds a queue's quota, who has borrowed it, and who is ahead, in words."""

from collections import Counter

from webhook.fields import Object, as_text, brief, get, maps_in, quoted
from webhook.resources import amounts
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger, place_in
from webhook.systems.kueue.why.quota import scarcest
from webhook.why.audience import private
from webhook.why.case import Case, once
from webhook.why.holders import holders_in
from webhook.why.wording import Holdings, in_use_by, listed, named

_MOST_AHEAD = 3
_RECLAIM = {
    "Any": "Kueue takes it back for a job that fits in the queue's own quota",
    "LowerPriority": "Kueue takes it back only from jobs of a lower priority",
    "Never": "Kueue does not take it back",
}


def named_job(case: Case, entry: Entry) -> str:
    return named(_job(case, entry))


def _job(case: Case, entry: Entry) -> tuple[str, str, str]:
    """A pod's Workload stands for the pod's own workload."""
    return (
        holders_in(case).of(entry.namespace, entry.owner).workload if entry.owner.kind == "Pod" else entry.job
    )


def ahead_of(case: Case, entry: Entry) -> str:
    line = case.shared(Ledger).lines[entry.line]
    count = place_in(line, entry)
    jobs = [named(each.job) for each in line[: min(count, _MOST_AHEAD)]]
    return f"ahead of it: {listed(jobs, count)}" if count else ""


def in_use(case: Case, entry: Entry) -> tuple[str, ...]:
    """Of the resource that Kueue's message names, else of a device."""
    resource = scarcest(entry.words.lacks) or _scarcest_held(case, entry.line)
    return in_queue(case, entry.line, resource), *in_cohort(case, entry.line, resource)


@once
def _scarcest_held(case: Case, line: str) -> str:
    return scarcest({stock for each in case.shared(Ledger).rivals_in(line) for stock in each.usage})


@once
def in_queue(case: Case, line: str, resource: str) -> str:
    holders = _holders(case, case.shared(Ledger).holders[line], resource)
    return holders and f"{brief(resource)} is {holders}"


def _holders(case: Case, holders: list[Entry], resource: str) -> str:
    holdings: Holdings = Counter()
    for each in holders:
        if size := each.holds_of(resource):
            holdings[_job(case, each)] += size
    return in_use_by(holdings, resource)


@once
def in_cohort(case: Case, line: str, resource: str) -> tuple[str, ...]:
    """A queue's status shows that it borrows, also to someone who may not list its jobs."""
    ledger = case.shared(Ledger)
    root, queue = ledger.root_of(line), ledger.queues.get(line, {})
    if not root:
        return ()
    own = _reserved(queue, resource, "total")
    borrowed = {
        name: sum(size for flavor, size in _reserved(other, resource, "borrowed").items() if flavor in own)
        for name, other in ledger.queues.items()
        if name != line and ledger.root_of(name) == root
    }
    borrowers = [name for name, size in Counter(borrowed).most_common() if size]
    jobs = [each for name in borrowers or borrowed for each in ledger.holders[name]]
    holders = _holders(case, jobs, resource)
    if not borrowers:
        return (holders and f"in the rest of cohort {quoted(root)}, {brief(resource)} is {holders}",)
    sizes = [f"ClusterQueue {quoted(name)} ({amounts.spell(resource, borrowed[name])})" for name in borrowers]
    queues = private((), listed(sizes, len(sizes)), "other queues")
    lent = f"cohort {quoted(root)} has lent {brief(resource)} to {queues}"
    policy = as_text(get(queue, ("spec", "preemption", "reclaimWithinCohort")))
    policy = policy if policy in _RECLAIM else "Never"
    return lent + (
        holders and f", where it is {holders}"
    ), f"{_RECLAIM[policy]} (reclaimWithinCohort: {policy})"


def _reserved(queue: Object, resource: str, figure: str) -> dict[str, int]:
    """By flavor."""
    return {
        as_text(flavor.get("name")): amounts.read(each).get(figure, 0)
        for flavor in maps_in(get(queue, ("status", "flavorsReservation")))
        for each in maps_in(flavor.get("resources"))
        if each.get("name") == resource
    }
