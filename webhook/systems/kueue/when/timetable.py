"""When Kueue admits those that wait, if all work runs up to its time limit and no other is submitted."""

from webhook.fields import get
from webhook.systems.kueue.sources import FLAVORS
from webhook.systems.kueue.when.admission import admit_waiting, books_of, demand
from webhook.systems.kueue.when.books import Books
from webhook.systems.kueue.when.limits import given_back_by, seconds_held
from webhook.systems.kueue.when.rooms import is_in_sight
from webhook.systems.kueue.why.entry import Entry, entries_of
from webhook.systems.kueue.why.ledger import WORKLOADS, Ledger
from webhook.why.case import Case, once

# Past either, those that still wait get no time. Together they take under a second.
_MOST_ENDINGS, _MOST_STEPS = 200, 50_000


def lets_in_by(case: Case) -> float | None:
    own = case.evidence.objects_of(WORKLOADS, case.namespace, case.uid) or []
    times = [
        _times_in(case, entry.line).get(entry.uid) if is_in_sight(case, entry.line) else None
        for entry in entries_of(own, case.subject.context.view)
        if not entry.is_admitted
    ]
    return None if None in times else max(filter(None, times), default=None)


@once
def _times_in(case: Case, line: str) -> dict[str, float]:
    ledger = case.shared(Ledger)
    if not (ledger.is_whole and any(given_back_by(case, each) for each in ledger.rivals_in(line))):
        return {}
    return _times_of(case, books_of(case, line))


@once
def _times_of(case: Case, books: Books) -> dict[str, float]:
    return {entry.uid: time for entry, time in timetable(case, books.copy()).items()}


def timetable(case: Case, books: Books) -> dict[Entry, float]:
    """It uses the books up. Those that it leaves out have no time."""
    if not _is_foreseeable(books):
        return {}
    now, found = case.evidence.now.timestamp(), {}
    ends = {each: end for each in books.holders if (end := _end(case, each, now))}
    if not (ends and all(demand(case, each) for each in books.waiting)):
        return {}
    books.steps = 0
    for _ in range(_MOST_ENDINGS):
        if not (ends and books.waiting) or books.doubt or books.steps > _MOST_STEPS:
            break
        now = max(now, min(ends.values()))
        for holder in [each for each, end in ends.items() if end <= now]:
            books.remove(holder)
            del ends[holder]
        for entry in admit_waiting(case, books):
            found[entry] = now
            if end := _end(case, entry, now):
                ends[entry] = end
    return found


def _end(case: Case, entry: Entry, admitted: float) -> float | None:
    if entry.reserved_in:
        return given_back_by(case, entry)
    seconds = seconds_held(case, entry)
    return None if seconds is None else admitted + seconds


def _is_foreseeable(books: Books) -> bool:
    """Whether quota, priority and age are all that decide who goes when."""
    ledger, lines = books.ledger, {entry.line for entry in books.waiting}
    for line in lines:
        queue, flavors = books.queues[line], books.view[FLAVORS]
        has_topology = any(name not in flavors or flavors[name].topology for name in queue.flavors)
        is_fair = get(ledger.queues.get(line), ("status", "fairSharing")) is not None
        # The first in a strict line keeps other queues from what it waits for.
        has_a_say = len(lines) > 1 and (is_fair or ledger.is_strict(line))
        if queue.checks or has_topology or has_a_say or goes_by_past_usage(ledger, line):
            return False
    return ledger.is_whole


def goes_by_past_usage(ledger: Ledger, line: str) -> bool:
    mode = get(ledger.queues.get(line), ("spec", "admissionScope", "admissionMode"))
    return bool(mode == "UsageBasedAdmissionFairSharing")
