"""What could decide whether Kueue admits a job, and is not modelled. Each answer is empty if nothing does."""

from collections import Counter

from webhook.fields import quoted
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.sources import FLAVORS
from webhook.systems.kueue.state import selects_namespace
from webhook.systems.kueue.when.admission import Admission, demand
from webhook.systems.kueue.when.books import Books
from webhook.systems.kueue.when.rooms import is_in_sight, pending_in
from webhook.systems.kueue.when.timetable import goes_by_past_usage
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger
from webhook.systems.kueue.why.preemption import rights_of
from webhook.why.case import Case, once


def of_the_job(case: Case, job: KueueJob) -> str:
    queue, view = job.queue, job.context.view
    if not (queue and is_in_sight(case, queue.name) and view[FLAVORS].keys() >= set(queue.flavors)):
        return f"the quota behind LocalQueue {quoted(job.name)} cannot be read"
    if job.is_sent_away:
        return "MultiKueue would run it on another cluster"
    if selects_namespace(queue.selector, job.context) is None:
        return f"whether ClusterQueue {quoted(queue.name)} selects this namespace cannot be seen"
    if not job.charges or any(role.pod_set.spec.get("resourceClaims") for role in job.roles):
        return "what Kueue would charge for it is not known"
    if any(job.workload.has_unknown_placement(role.pod_set) for role in job.roles):
        return "its operator has a say in which flavors it may take"
    return job.reprieve or _of_readiness(case)


@once
def _of_readiness(case: Case) -> str:
    is_shut = any("in PodsReady condition" in each.words.text for each in case.shared(Ledger).by_uid.values())
    return "Kueue admits nothing until the pods of the last job are ready" if is_shut else ""


def of_its_kind(case: Case, job: KueueJob) -> str:
    """A Workload of the same kind shows that Kueue manages that."""
    is_seen = any(each.owner.kind == case.title[0] for each in case.shared(Ledger).by_uid.values())
    return "" if is_seen and job.doubt.startswith("Kueue as shipped") else job.doubt


def of_the_line(books: Books, entry: Entry) -> str:
    ledger, line = books.ledger, entry.line
    if ledger.is_strict(line) and pending_in(ledger, line) > len(ledger.lines[line]):
        return f"{entry.title} is StrictFIFO, and jobs wait in it that you may not see"
    has_company = any(each.line == line for each in books.waiting)
    if ledger.is_strict(line) and has_company and goes_by_past_usage(ledger, line):
        return f"{entry.title} orders its line by past usage"
    return books.doubt


def of_preemption(books: Books, entry: Entry) -> str:
    """For one that does not fit as things are."""
    rights = rights_of(entry, books.ledger.queues[entry.line], books.view)
    if not books.ledger.is_whole and not {rights.within, rights.reclaim} <= {"", "Never"}:
        return "it may preempt work that you may not see"
    others = (each for each in books.holders if each.line != entry.line)
    if rights.may_have_more and any(rights.allow(rights.reclaim, each) for each in others):
        return "fair sharing, or the tree of cohorts, decides whether it preempts"
    return ""


def of_the_admission(case: Case, books: Books, entry: Entry, admission: Admission) -> str:
    queue, flavors = books.queues[entry.line], {name for each in admission.flavors for name in each}
    for name, only_for in queue.checks.items():
        if not only_for or flavors.intersection(only_for):
            return f"admission check {quoted(name)} has a say"
    for name in sorted(flavors):
        if books.view[FLAVORS][name].topology:
            return f"Kueue places the pods of flavor {quoted(name)} by its Topology"
    return _of_other_lines(case, books, entry, admission)


def _of_other_lines(case: Case, books: Books, entry: Entry, admission: Admission) -> str:
    """The first in a strict line may keep all that it waits for from the rest of the cohort."""
    ledger, doubt = books.ledger, "a job in a StrictFIFO queue of the same cohort may have the first claim"
    strict = [name for name in books.queues if name != entry.line and ledger.is_strict(name)]
    if any(pending_in(ledger, name) > len(ledger.lines[name]) for name in strict):
        return doubt
    heads = {each.line: each for each in reversed(books.waiting) if each.line in strict}
    trial = books.copy() if heads else books
    for head in heads.values():
        claim: Counter[tuple[str, str]] = Counter()
        for need in demand(case, head):
            flavors = set(books.queues[head.line].flavors) - need.barred
            claim.update({(flavor, name): size for flavor in flavors for name, size in need.sizes})
        trial.add(head, claim)
    is_taken = any(
        trial.free(entry.line, s) < min(n, books.free(entry.line, s)) for s, n in admission.taken.items()
    )
    return doubt if is_taken else ""
