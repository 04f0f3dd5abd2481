"""Kueue's gate, as a workload that is submitted now would find it."""

from bisect import bisect_left
from dataclasses import replace
from functools import cached_property

from webhook.faults.fault import Gate, Outlook
from webhook.fields import annotations_of, quoted
from webhook.gang.sizing import Role
from webhook.systems.kueue.alternatives import usable_queues
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.managed import MINIMUM_KEY
from webhook.systems.kueue.release import release_of
from webhook.systems.kueue.when import doubts
from webhook.systems.kueue.when.admission import Admission, admission_of, admit, admit_waiting, books_of
from webhook.systems.kueue.when.books import Books
from webhook.systems.kueue.when.newcomer import Newcomer, demand_in, priority_of, resized, workloads_of
from webhook.systems.kueue.when.unqueued import without_a_queue
from webhook.systems.kueue.when.waiting import admit_all, ahead_of, wait_of
from webhook.systems.kueue.why.demand import Demand
from webhook.why.case import Case
from webhook.why.passage import Hurdle, Passage, Starts

_MOST_WORKLOADS, _MOST_QUEUES = 1000, 10


def hurdles(case: Case) -> list[Hurdle]:
    job = case.subject.held
    if isinstance(job, KueueJob):
        return [InKueue(case, _as_admitted(case, job))]
    return without_a_queue(case)


class InKueue(Hurdle):
    def __init__(self, case: Case, job: KueueJob, needs: Demand | None = None) -> None:
        self._case, self._job, self._needs = case, job, needs
        self._needed, self._in_all = workloads_of(job)

    def passage(self) -> Passage:
        found = self._obstacle or self._now() or self._wait()
        if found.starts is Starts.NOW:
            return found
        if found.starts is not Starts.UNKNOWN and (doubt := doubts.of_its_kind(self._case, self._job)):
            found = _unless(found, doubt)
        return found._replace(elsewhere=self._elsewhere())

    def lets_in(self, role: Role, pods: int) -> bool:
        return InKueue(self._case, resized(self._job, role.pod_set.name, pods)).starts_now(may_preempt=True)

    def starts_now(self, may_preempt: bool = False) -> bool:
        found = None if self._obstacle else self._now()
        return found is not None and found.starts is Starts.NOW and (may_preempt or not found.preempts)

    def submit(self, passage: Passage) -> None:
        if self._obstacle:
            return
        books, entries = self._books, self._entries
        if passage.starts is Starts.NOW:
            admit_all(books, entries)
            if passage.preempts:
                books.doubt = "the jobs that an earlier one preempts go back into the line"
        more = [self._entry() for _ in range(min(self._in_all, _MOST_WORKLOADS) - len(entries))]
        waiting = [each for each in (*entries, *more) if each not in books.holders]
        books.waiting = sorted([*books.waiting, *waiting], key=lambda each: each.turn)
        admit_waiting(self._case, books)
        is_open = passage.starts is Starts.UNKNOWN and entries[0] not in books.holders
        if is_open and books.ledger.is_strict(entries[0].line):
            books.doubt = "it is behind an earlier job, which may never be admitted"

    @cached_property
    def _obstacle(self) -> Passage | None:
        """What decides it, whatever is in use."""
        job = self._job
        for fault in job.availability_faults():
            return Passage(Starts.NEVER, Gate.QUEUE, fault.message)
        for fault in job.mismatch_faults():
            return Passage(
                Starts.NEVER if fault.outlook is Outlook.NEVER else Starts.UNKNOWN, Gate.QUEUE, fault.message
            )
        too_many = f"it makes over {_MOST_WORKLOADS:,} Workloads" if self._needed > _MOST_WORKLOADS else ""
        return _unknown(doubts.of_the_job(self._case, job) or too_many)

    @cached_property
    def _books(self) -> Books:
        assert self._job.queue
        return books_of(self._case, self._job.queue.name)

    @cached_property
    def _demand(self) -> Demand:
        return self._needs or demand_in(self._job, self._job.charges)

    @cached_property
    def _entries(self) -> list[Newcomer]:
        return [self._entry() for _ in range(max(self._needed, 1))]

    def _entry(self) -> Newcomer:
        return Newcomer(self._case, self._job, self._demand)

    def _now(self) -> Passage | None:
        """None if it would wait."""
        books, first, job = self._books, self._entries[0], self._job
        if doubt := doubts.of_the_line(books, first):
            return _unknown(doubt)
        if books.ledger.is_strict(first.line) and ahead_of(books, first):
            return None
        trial = books.copy()
        found: list[Admission] = []
        for entry in self._entries:
            if (admission := admission_of(trial, entry, entry.demand)) is None:
                return None
            doubt = doubts.of_the_admission(self._case, trial, entry, admission)
            if found and admission.flavors != found[0].flavors:
                doubt = "its pods would take several flavors"
            if doubt or (doubt := doubts.of_preemption(books, first) if admission.victims else ""):
                return _unknown(f"{first.title} has the quota, but {doubt}")
            admit(trial, entry, admission)
            found.append(admission)
        releases = {
            role.pod_set.name: release_of(job, flavors)
            for charge, flavors in zip(job.charges, found[0].flavors, strict=True)
            for role in charge.roles
        }
        victims = dict.fromkeys(victim.job for each in found for victim in each.victims)
        # If Kueue leaves it alone it passes too, but with nothing added and nobody preempted.
        does_more = victims or any(each.labels or each.tolerations for each in releases.values())
        if does_more and (doubt := doubts.of_its_kind(self._case, job)):
            return _unknown(f"{first.title} has the quota, but {doubt}")
        return Passage(Starts.NOW, Gate.QUEUE, preempts=tuple(victims), releases=releases)

    def _wait(self) -> Passage:
        job, found = self._job, wait_of(self._case, self._books, self._entries)
        lean = demand_in(job, job.lean_charges)
        if priority_of(job) is None:
            return _unless(found, "its priority cannot be read")
        if lean != self._demand and InKueue(self._case, job, lean).starts_now(may_preempt=True):
            return _unless(found, "some releases of Kueue charge less")
        doubt = doubts.of_preemption(self._books, self._entries[0])
        return _unless(found, doubt) if doubt else found

    def _elsewhere(self) -> tuple[str, ...]:
        case, job = self._case, self._job
        others = usable_queues(job)[:_MOST_QUEUES]
        found = [f"in queue {quoted(n)}" for n in others if InKueue(case, replace(job, name=n)).starts_now()]
        for flavor in (
            [] if self._obstacle else sorted({name for need in self._demand for name in need.barred})
        ):
            opened = tuple(need._replace(barred=need.barred - {flavor}) for need in self._demand)
            if InKueue(case, job, opened).starts_now():
                found.append(f"on flavor {quoted(flavor)}, if its pods are let run there")
        return tuple(found)


def _as_admitted(case: Case, job: KueueJob) -> KueueJob:
    """A Job that may shrink gets the most pods for which there is quota. Its charge is that of the fewest."""
    pod_set = job.roles[0].pod_set
    if MINIMUM_KEY not in annotations_of(case.object) or not pod_set.membership.charged:
        return job
    sizes = range(pod_set.membership.charged, pod_set.count + 1)

    def is_too_many(pods: int) -> bool:
        return not InKueue(case, resized(job, pod_set.name, pods)).starts_now(may_preempt=True)

    return resized(job, pod_set.name, sizes[max(bisect_left(sizes, True, key=is_too_many) - 1, 0)])


def _unknown(doubt: str) -> Passage | None:
    return Passage(Starts.UNKNOWN, Gate.QUEUE, doubt) if doubt else None


def _unless(found: Passage, doubt: str) -> Passage:
    return found._replace(starts=Starts.UNKNOWN, message=f"{found.message}, but {doubt}", by=None)
