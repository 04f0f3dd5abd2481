"""Whom Kueue would preempt. This is its classical way, in a cohort that has no parent."""

from collections import Counter
from collections.abc import Callable

from webhook.fields import as_text
from webhook.systems.kueue.cohorts import Stock
from webhook.systems.kueue.when.books import Books
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.preemption import Rights
from webhook.why.stamps import condition, seconds_at


def victims_for(books: Books, line: str, rights: Rights, wanted: Counter[Stock]) -> list[Entry] | None:
    """Empty if there is room as it is, and None if it cannot make room."""
    short = Counter({stock: 0 for stock, size in wanted.items() if size > books.free(line, stock)})
    if not short:
        return []
    share = books.queues[line].member.share
    is_above_its_own = any(wanted[stock] > share(stock).nominal for stock in short)
    if {rights.within, rights.reclaim} <= {"", "Never"} or (is_above_its_own and rights.borrows_over is None):
        return None
    books.steps += len(books.holders) // 10
    candidates = [
        holder
        for holder, held in books.holders.items()
        if any(held[stock] for stock in short)
        and rights.allow(rights.within if holder.line == line else rights.reclaim, holder)
    ]
    candidates.sort(
        key=lambda each: (not each.eviction, each.line == line, each.priority, -_since(each), each.uid)
    )
    takes_back_its_own = not books.borrows(line, wanted)
    is_under_its_own = all(books.usage[line][stock] < share(stock).nominal for stock in short)
    tries_without_borrowing = rights.borrows_over is None and is_under_its_own and not takes_back_its_own
    for may_borrow in (False, True) if tries_without_borrowing else (True, False):

        def may_go(trial: Books, holder: Entry, may_borrow: bool = may_borrow) -> bool:
            is_low = rights.borrows_over is not None and holder.priority <= rights.borrows_over
            is_allowed = takes_back_its_own or is_low or not may_borrow
            return holder.line == line or (is_allowed and trial.borrows(holder.line, short))

        def fits(trial: Books, may_borrow: bool = may_borrow) -> bool:
            has_room = all(size <= trial.free(line, stock) for stock, size in wanted.items())
            return has_room and (may_borrow or not trial.borrows(line, +wanted))

        books.steps += len(candidates)
        if candidates and (found := _fewest(books.copy(), candidates, may_go, fits)):
            return found
    return None


def _fewest(
    trial: Books,
    candidates: list[Entry],
    may_go: Callable[[Books, Entry], bool],
    fits: Callable[[Books], bool],
) -> list[Entry]:
    """Kueue takes them in turn until there is room, and then puts back those that it can."""
    taken: dict[Entry, Counter[Stock]] = {}
    for candidate in candidates:
        if may_go(trial, candidate):
            taken[candidate] = trial.remove(candidate)
            if fits(trial):
                break
    else:
        return []
    for candidate in list(taken)[-2::-1]:
        trial.add(candidate, taken[candidate])
        if fits(trial):
            del taken[candidate]
        else:
            trial.remove(candidate)
    return list(taken)


def _since(holder: Entry) -> float:
    """One that is only supposed to hold quota is the newest."""
    reserved = as_text(condition(holder.object, "QuotaReserved").get("lastTransitionTime"))
    return seconds_at(reserved) if holder.reserved_in else float("inf")
