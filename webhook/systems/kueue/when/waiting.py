"""Whether a job that Kueue would not admit now would be admitted later."""

from collections import Counter
from itertools import groupby

from webhook.capacity.fit import amount
from webhook.faults.fault import Gate
from webhook.resources import amounts
from webhook.systems.kueue.when.admission import admission_of, admit, demand
from webhook.systems.kueue.when.books import Books
from webhook.systems.kueue.when.newcomer import Newcomer
from webhook.systems.kueue.when.timetable import timetable
from webhook.systems.kueue.why.details import in_cohort, in_queue
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.lasting import tenure_of
from webhook.systems.kueue.why.line import jam_before
from webhook.systems.kueue.why.quota import Quota
from webhook.why.case import Case
from webhook.why.holders import Tenure
from webhook.why.passage import Passage, Starts, held_by
from webhook.why.queue import Keepers

_MOST_SERVICES_AHEAD = 32
_ON_A_RETRY = Passage(Starts.UNKNOWN, Gate.QUEUE, "it fits only if Kueue tries its flavors in another order")


def ahead_of(books: Books, entry: Entry) -> list[Entry]:
    return [each for each in books.waiting if each.line == entry.line and each.turn < entry.turn]


def admit_all(books: Books, entries: list[Newcomer]) -> bool:
    """It changes the books."""
    for entry in entries:
        if (found := admission_of(books, entry, entry.demand)) is None:
            return False
        admit(books, entry, found)
    return True


def wait_of(case: Case, books: Books, entries: list[Newcomer]) -> Passage:
    first, ahead = entries[0], ahead_of(books, entries[0])
    is_strict = books.ledger.is_strict(first.line)
    quota, jam = _quota(books, entries), jam_before(case, first, is_untried=False)
    details: list[str] = []
    if not quota.is_enough:
        resource, needed, free = quota.scarcest
        message = (
            f"it needs {amount(resource, needed)}, and {first.title} has {_spelled(resource, free)} free"
        )
        details += filter(
            None, (in_queue(case, first.line, resource), *in_cohort(case, first.line, resource))
        )
    elif ahead and is_strict:
        message = f"{first.title} is StrictFIFO, so it would wait behind {len(ahead):,} more"
    else:
        return _ON_A_RETRY
    found = Passage(Starts.LATER, Gate.QUEUE, message, tuple(details), ahead=len(ahead))
    if stuck := [each for each in (jam and held_by(jam), _kept(case, books, entries, found)) if each]:
        return max(stuck, key=lambda each: each.starts is Starts.NEVER)._replace(ahead=len(ahead))
    trial = books.copy()
    trial.waiting = sorted([*books.waiting, *entries], key=lambda each: each.turn)
    times = timetable(case, trial)
    return found._replace(by=max(map(times.__getitem__, entries)) if times.keys() >= set(entries) else None)


def _kept(case: Case, books: Books, entries: list[Newcomer], waiting: Passage) -> Passage | None:
    """None if enough will come free."""
    first, left = entries[0], books.copy()
    ahead = [each for each in ahead_of(books, first) if each.may_be_a_service][:_MOST_SERVICES_AHEAD]
    services = [each for each in ahead if _tenure(case, each) is Tenure.STAYS]
    if admit_all(_after(case, left, services), entries):
        return None
    in_the_way = sorted(books.holders, key=lambda each: (each.namespace != first.namespace, each.namespace))
    # To learn whether a holder ends, its namespace is read. So no more are asked about than it takes.
    for _, holders in groupby(in_the_way, key=lambda each: each.namespace):
        for holder in holders:
            if _tenure(case, holder) is Tenure.ENDS:
                left.remove(holder)
        if admit_all(_after(case, left, services), entries):
            return None
    if not books.ledger.is_whole:
        message = f"{waiting.message}, and you may not see whether the work that fills it ends"
        return waiting._replace(starts=Starts.UNKNOWN, message=message)
    at_best = left.copy()
    for holder in left.holders:
        if _tenure(case, holder) is not Tenure.STAYS:
            at_best.remove(holder)
    # In a BestEffortFIFO queue it may slip past a service that is ahead.
    is_sure = not admit_all(
        _after(case, at_best, services * bool(books.ledger.is_strict(first.line))), entries
    )
    return _keepers(case, _after(case, at_best if is_sure else left, services), entries, is_sure)


def _keepers(case: Case, books: Books, entries: list[Newcomer], is_sure: bool) -> Passage:
    quota, title = _quota(books, entries), entries[0].title
    if quota.is_enough:
        return _ON_A_RETRY
    (resource, needed, left), short = quota.scarcest, quota.short
    sizes: Counter[Entry] = Counter()
    for holder, held in books.holders.items():
        sizes[holder] = sum(held[stock] for stock in short if stock[1] == resource)
    if not +sizes:
        message = (
            f"it needs {amount(resource, needed)}, and {title} can give at most {_spelled(resource, left)}"
        )
        return Passage(Starts.NEVER, Gate.QUEUE, message)
    keepers = Keepers(case, resource, [(each.namespace, each.owner, size) for each, size in sizes.items()])
    return held_by(keepers.cause(title, is_sure, figures=(needed, left)))


def _after(case: Case, books: Books, services: list[Entry]) -> Books:
    """A copy, in which those have been given what there is for them."""
    after = books.copy()
    for entry in services:
        if found := admission_of(after, entry, demand(case, entry)):
            admit(after, entry, found)
    return after


def _quota(books: Books, entries: list[Newcomer]) -> Quota:
    """For the words, all of its Workloads count as one."""
    needs = tuple(
        need._replace(sizes=frozenset((name, size * len(entries)) for name, size in need.sizes if size))
        for need in entries[0].demand
    )
    return Quota(needs, books.queues[entries[0].line], books.usage, books.view)


def _tenure(case: Case, entry: Entry) -> Tenure:
    if isinstance(entry, Newcomer):
        return entry.tenure
    # A job that is only about to be admitted has no pods to show that it is well.
    return tenure_of(case, entry) if entry.reserved_in or entry.may_be_a_service else Tenure.ENDS


def _spelled(resource: str, size: int) -> str:
    return amounts.spell(resource, size) if size > 0 else "none"
