"""The most that a ClusterQueue could have, with all that it may borrow from its tree of cohorts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from webhook.view.release_marks import NO_MARKS, Marks

# A flavor and a resource.
Stock = tuple[str, str]


class Share(NamedTuple):
    """What a queue or a cohort says of one stock. None is no limit."""

    nominal: int = 0
    borrowing_limit: int | None = None
    lending_limit: int | None = None

    def lent_of(self, total: int) -> int:
        return total if self.lending_limit is None else min(total, self.lending_limit)

    def most_with(self, total: int, from_parent: int) -> int:
        most = total - self.lent_of(total) + from_parent
        return most if self.borrowing_limit is None else min(most, total + self.borrowing_limit)


class Member(NamedTuple):
    """A ClusterQueue or a Cohort, as its tree sees it."""

    parent: str
    shares: Mapping[Stock, Share]
    marks: Marks = NO_MARKS

    def share(self, stock: Stock) -> Share:
        return self.shares.get(stock, _NO_SHARE)

    def less(self, used: Mapping[Stock, int]) -> "Member":
        """Quota in use leaves a queue and its cohorts what a nominal quota that much smaller would."""
        left = {
            stock: self.share(stock)._replace(nominal=self.share(stock).nominal - used[stock])
            for stock in used
        }
        return self._replace(shares={**self.shares, **left}) if left else self


_NO_SHARE = Share()


class Cohorts:
    def __init__(self, declared: Mapping[str, Member]) -> None:
        """A cohort needs no object. Without one it is a root that has no quota of its own."""
        children = Counter(cohort.parent for cohort in declared.values())
        # Children before their parents. A cohort on a cycle never gets its turn.
        self._upwards = [(name, cohort) for name, cohort in declared.items() if not children[name]]
        for _, cohort in self._upwards:
            children[cohort.parent] -= 1
            if cohort.parent in declared and not children[cohort.parent]:
                self._upwards.append((cohort.parent, declared[cohort.parent]))
        self._rootless = {name for name in declared if children[name]}
        self._roots: dict[str, str] = {}
        # The cohorts of each release.
        self.marked: dict[str, set[str]] = {}
        for name, cohort in reversed(self._upwards):
            if cohort.parent in self._rootless:
                self._rootless.add(name)
            self._roots[name] = self.root_of(cohort.parent or name)
            for mark in cohort.marks:
                self.marked.setdefault(mark, set()).add(name)

    def root_of(self, name: str) -> str:
        return self._roots.get(name, name)

    def leads_to_a_cycle(self, name: str) -> bool:
        return name in self._rootless

    def most_of_each(self, stock: Stock, from_queues: Mapping[str, int]) -> dict[str, int]:
        """Totals pass up the tree. Then, from each root down, a total gives way to the most."""
        sizes = dict(from_queues)
        for name, cohort in self._upwards:
            share = cohort.share(stock)
            sizes[name] = sizes.get(name, 0) + share.nominal
            sizes[cohort.parent] = sizes.get(cohort.parent, 0) + share.lent_of(sizes[name])
        for name, cohort in reversed(self._upwards):
            if cohort.parent:
                sizes[name] = cohort.share(stock).most_with(sizes[name], sizes[cohort.parent])
        return sizes


class Lending:
    """What the ClusterQueues lend to each cohort."""

    def __init__(self, queues: Iterable[Member]) -> None:
        self._lent: dict[Stock, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        # The cohorts in which each release has a queue.
        self._marked: dict[str, set[str]] = {}
        for queue in queues:
            if queue.parent:
                for mark in queue.marks:
                    self._marked.setdefault(mark, set()).add(queue.parent)
                for stock, share in queue.shares.items():
                    self._lent[stock][queue.parent] += share.lent_of(share.nominal)
        self._remembered: tuple[Cohorts | None, dict[Stock, dict[str, int]]] = None, {}

    def most(self, queue: Member, stock: Stock, cohorts: Cohorts) -> int:
        share = queue.share(stock)
        from_parent = self._most_of_cohorts(stock, cohorts).get(queue.parent) if queue.parent else None
        return share.nominal if from_parent is None else share.most_with(share.nominal, from_parent)

    def has_part_in(self, mark: str, cohort: str, cohorts: Cohorts) -> bool:
        """Whether that release has a queue or a cohort in the same tree."""
        names = (*self._marked.get(mark, ()), *cohorts.marked.get(mark, ()))
        return cohorts.root_of(cohort) in map(cohorts.root_of, names)

    def _most_of_cohorts(self, stock: Stock, cohorts: Cohorts) -> dict[str, int]:
        """It is worked out once, until a queue or a cohort changes."""
        # A review in another thread may have newer cohorts.
        last_cohorts, remembered = self._remembered
        if last_cohorts is not cohorts:
            remembered = {}
            self._remembered = cohorts, remembered
        if stock not in remembered:
            remembered[stock] = cohorts.most_of_each(stock, self._lent.get(stock, {}))
        return remembered[stock]
