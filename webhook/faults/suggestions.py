"""What to offer in the place of a name that does not exist."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from difflib import Match, SequenceMatcher
from heapq import nsmallest

from webhook.fields import brief, quoted
from webhook.pacing import count_work

# Comparing is slow, so of many names only those of a like length count, and then those that start alike.
_FEW, _MOST_COMPARED = 20, 100
_MOST_SUGGESTIONS = 3
_LONGEST_NAME = 253
_MOST_LISTED = 3
_LEAST_ALIKE = 0.7


class _CountingMatcher(SequenceMatcher[str]):
    """One comparison of long names that repeat themselves can take a tenth of a second."""

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        count_work(2 + ((ahi or 0) - alo) * ((bhi or 0) - blo) // 50)
        return super().find_longest_match(alo, ahi, blo, bhi)


class Names:
    """Arranged once, so that each question costs the same however many there are."""

    def __init__(self, existing: Iterable[str]) -> None:
        self._sorted = sorted(existing)
        count_work(len(self._sorted))
        self._by_length: dict[int, list[str]] = {}
        for each in self._sorted:
            self._by_length.setdefault(len(each), []).append(each)
        self._nearest: dict[str, str | None] = {}

    def __len__(self) -> int:
        return len(self._sorted)

    def nearest(self, name: str) -> str | None:
        if name not in self._nearest:
            self._nearest[name] = _most_alike(name[:_LONGEST_NAME], self._worth_comparing(name))
        return self._nearest[name]

    def did_you_mean(self, name: str) -> str:
        """The end of a sentence, or nothing."""
        near = self.nearest(name)
        return "" if near is None else f"; did you mean {quoted(near)}?"

    def some(self, first: str | None = None) -> str:
        """`first` must be one of them."""
        others = [each for each in self._sorted[:_MOST_LISTED] if each != first]
        return _listed(others if first is None else [first, *others], len(self))

    def _worth_comparing(self, name: str) -> list[str]:
        if len(self) <= _FEW:
            return self._sorted
        groups = [self._by_length.get(len(name) + more, []) for more in range(-2, 3)]
        if sum(map(len, groups)) <= _MOST_COMPARED:
            return [each for group in groups for each in group]
        found = []
        for group in groups:
            start = bisect_left(group, name[:2])
            found += [each for each in group[start : start + _MOST_COMPARED] if each[:2] == name[:2]]
        return sorted(found)[:_MOST_COMPARED]


def _most_alike(name: str, others: list[str]) -> str | None:
    """As difflib's `get_close_matches` chooses, but it stops when none that is left could do better."""
    matcher, bounds = _CountingMatcher(b=name), []
    for other in others:
        count_work(1 + len(name) // 10)
        matcher.set_seq1(other)
        if matcher.real_quick_ratio() >= _LEAST_ALIKE and (bound := matcher.quick_ratio()) >= _LEAST_ALIKE:
            bounds.append((bound, other))
    best = None
    for bound, other in sorted(bounds, reverse=True):
        if best and (bound, other) <= best:
            break
        matcher.set_seq1(other)
        if (ratio := matcher.ratio()) >= _LEAST_ALIKE and (best is None or (ratio, other) > best):
            best = ratio, other
    return best[1] if best else None


def did_you_mean(name: str, existing: Iterable[str]) -> str:
    """The end of a sentence, or nothing."""
    return Names(existing).did_you_mean(name)


class Suggestions:
    """For a rule that may meet hundreds of missing names. Only the first few get a suggestion."""

    def __init__(self) -> None:
        self._left = _MOST_SUGGESTIONS

    def did_you_mean(self, name: str, existing: Iterable[str]) -> str:
        self._left -= 1
        return did_you_mean(name, existing) if self._left >= 0 else ""


def some_of(existing: Collection[str]) -> str:
    return _listed(nsmallest(_MOST_LISTED, existing), len(existing))


def _listed(first: list[str], count: int) -> str:
    more = f" and {count - _MOST_LISTED} more" if count > _MOST_LISTED else ""
    return ", ".join(map(brief, first[:_MOST_LISTED])) + more
