"""Which flavors Kueue would give to a Workload, and which of those that wait it would admit next."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from webhook.fields import Object, as_map, get
from webhook.systems.kueue.cohorts import Stock
from webhook.systems.kueue.when.books import Books
from webhook.systems.kueue.when.newcomer import Newcomer
from webhook.systems.kueue.when.victims import victims_for
from webhook.systems.kueue.why.demand import Demand, demand_of
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger
from webhook.systems.kueue.why.preemption import Rights, rights_of
from webhook.why.case import Case, once


class Admission(NamedTuple):
    # For each need, one of each resource group that it uses.
    flavors: list[list[str]]
    taken: Counter[Stock]
    victims: list[Entry]


class _Offer(NamedTuple):
    preempts: bool
    borrows: bool
    flavor: str


@once
def demand(case: Case, entry: Entry) -> Demand:
    return entry.demand if isinstance(entry, Newcomer) else demand_of(case, entry)


def admission_of(books: Books, entry: Entry, needs: Demand) -> Admission | None:
    """Each pod set chooses in turn, beside what those before it took."""
    stored = books.ledger.queues.get(entry.line, {})
    rights, policy = rights_of(entry, stored, books.view), as_map(get(stored, ("spec", "flavorFungibility")))
    taken: Counter[Stock] = Counter()
    flavors: list[list[str]] = []
    for need in needs:
        flavors.append([])
        for group in books.queues[entry.line].groups:
            if sizes := {name: size for name, size in need.sizes if name in group.covered}:
                choices = {
                    flavor: Counter(
                        {(flavor, name): taken[flavor, name] + n for name, n in sizes.items() if n}
                    )
                    for flavor in group.flavors
                    if flavor not in need.barred
                }
                chosen = _choose(_offers(books, entry.line, rights, choices), policy)
                if chosen is None:
                    return None
                flavors[-1].append(chosen.flavor)
                taken |= choices[chosen.flavor]
    victims = victims_for(books, entry.line, rights, taken)
    return None if victims is None else Admission(flavors, taken, victims)


def _offers(books: Books, line: str, rights: Rights, choices: dict[str, Counter[Stock]]) -> Iterator[_Offer]:
    for flavor, wanted in choices.items():
        if (victims := victims_for(books, line, rights, wanted)) is not None:
            freed = sum((books.holders[each] for each in victims if each.line == line), Counter[Stock]())
            yield _Offer(bool(victims), books.borrows(line, wanted - freed), flavor)


def _choose(offers: Iterator[_Offer], policy: Object) -> _Offer | None:
    """The first at which `flavorFungibility` stops, else the best."""
    shuns_preempting = policy.get("whenCanPreempt", "TryNextFlavor") == "TryNextFlavor"
    shuns_borrowing = policy.get("whenCanBorrow") == "TryNextFlavor"
    passed = []
    for offer in offers:
        if not ((offer.preempts and shuns_preempting) or (offer.borrows and shuns_borrowing)):
            return offer
        passed.append(offer)
    if policy.get("preference") == "PreemptionOverBorrowing":
        return min(passed, key=lambda each: (each.borrows, each.preempts), default=None)
    return min(passed, key=lambda each: (each.preempts, each.borrows), default=None)


def admit(books: Books, entry: Entry, admission: Admission) -> None:
    for victim in admission.victims:
        books.remove(victim)
    books.add(entry, admission.taken)


def admit_waiting(case: Case, books: Books) -> list[Entry]:
    """All that Kueue would admit without preempting. At one that would preempt, it stops with a doubt."""
    admitted = []
    lines = {entry.line for entry in books.waiting}
    strict = set(filter(books.ledger.is_strict, lines))
    # Between queues, those that need not borrow go first.
    for may_borrow in (False, True) if len(lines) > 1 else (True,):
        stopped, passed_over = set(), set()
        for entry in books.waiting:
            if entry.line in stopped or books.doubt:
                continue
            needs = demand(case, entry)
            shape = entry.line, entry.priority, needs
            is_tried = needs and shape not in passed_over and not _waits_for_more_than_quota(entry)
            found = admission_of(books, entry, needs) if is_tried else None
            if found and found.victims:
                books.doubt = "Kueue is about to preempt for another job"
            elif found and (may_borrow or not books.borrows(entry.line, found.taken)):
                admit(books, entry, found)
                admitted.append(entry)
            elif entry.line in strict:
                stopped.add(entry.line)
            elif is_tried:
                passed_over.add(shape)
        books.waiting = [entry for entry in books.waiting if entry not in books.holders]
    return admitted


def _waits_for_more_than_quota(entry: Entry) -> bool:
    return entry.words.refuses or any(each.lacks_topology for each in entry.words.pod_sets.values())


def books_of(case: Case, line: str) -> Books:
    """Once Kueue has admitted what it can. The queues of a tree of cohorts share them."""
    root, memory = case.shared(Ledger).root_of(line), case.evidence.memory
    key = Books, root, "" if root else line
    if key not in memory:
        books = memory[key] = Books(case, line)
        # Kueue is quick, so it is down, or goes by something that is not in these books.
        if any(case.is_overdue(each.queued_at) for each in admit_waiting(case, books)):
            books.doubt = "Kueue has not admitted a job that waits, though there seems to be quota for it"
    found: Books = memory[key]
    return found
