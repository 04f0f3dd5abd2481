"""The queues that a scheduler keeps itself, as a workload that is submitted now would find them."""

from abc import abstractmethod
from collections import Counter, defaultdict
from dataclasses import replace
from typing import ClassVar, NamedTuple

from webhook.capacity.fit import Ceiling, amount
from webhook.capacity.scheduler_job import SchedulerJob
from webhook.faults.fault import Gate
from webhook.fields import brief, quoted
from webhook.gang.sizing import Role
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.when.time_limits import stopped_by
from webhook.why.case import Case
from webhook.why.ending import never_ends
from webhook.why.evidence import Listing
from webhook.why.holders import Tenure, holders_in
from webhook.why.passage import Hurdle, Passage, Starts, held_by
from webhook.why.pods import Owner, as_owner
from webhook.why.queue import Keepers, devices_first
from webhook.why.wording import Holdings, in_use_by

_MOST_QUEUES = 10


class Share(NamedTuple):
    """What one owner holds under a ceiling."""

    namespace: str
    owner: Owner
    size: int
    # None if its workload tells.
    tenure: Tenure | None = None
    may_be_preempted: bool = False
    # Otherwise its PodGroup may keep the quota after its deadline.
    goes_with_its_pods: bool = True


class InSchedulerQueue(Hurdle):
    job_type: ClassVar[type[SchedulerJob]]
    pod_groups: ClassVar[Listing]

    def __init__(self, case: Case, job: SchedulerJob) -> None:
        self.case, self.job, self.title = case, job, f"{job.kind} {quoted(job.name)}"
        # The workloads before it in the input, and whether each passed.
        self.earlier: list[tuple[InSchedulerQueue, bool]] = case.evidence.memory.setdefault(type(self), [])
        stages = defaultdict(list)
        for role in job.roles:
            stages[role.pod_set.membership.stage].append(role)
        self.needs: Amounts = job.total(list(stages.values()))

    @abstractmethod
    def shares(self, ceiling: Ceiling) -> list[Share]: ...

    @abstractmethod
    def waiting(self, queue: str) -> int:
        """How many PodGroups do."""

    @abstractmethod
    def doubt(self) -> str:
        """What could hold it back though it is under every ceiling."""

    def ceilings(self) -> list[Ceiling]:
        return self.job.ceilings

    def counts_against(self, ceiling: Ceiling) -> bool:
        return any(queue.name == ceiling.name for queue in self.job.lineage)

    @classmethod
    def all_of(cls, case: Case) -> list[Hurdle]:
        return [cls(case, job) for job in case.subject.scheduled if isinstance(job, cls.job_type)]

    @classmethod
    def lets_in_by(cls, case: Case) -> float | None:
        """Only for the one job that waits in its queue."""
        jobs = [job for job in case.subject.scheduled if isinstance(job, cls.job_type)]
        if len(jobs) != 1 or not case.evidence.objects_of(cls.pod_groups, case.namespace, case.uid):
            return None
        hurdle = cls(case, jobs[0])
        is_alone = not hurdle._shut() and hurdle._rivals() == 1
        return (
            hurdle._by() if is_alone and hurdle._short() and hurdle._wait().starts is Starts.LATER else None
        )

    def passage(self) -> Passage:
        if shut := self._shut():
            return shut
        if not self._short():
            doubt = self.doubt()
            return (
                _unknown(f"{self.title} has room, but {doubt}") if doubt else Passage(Starts.NOW, Gate.QUEUE)
            )
        found = self._wait()
        by = self._by() if found.starts is Starts.LATER and not self._rivals() else None
        return found._replace(by=by, ahead=self._waiting(self.job.name), elsewhere=self._elsewhere())

    def lets_in(self, role: Role, pods: int) -> bool:
        name = role.pod_set.name
        roles = [
            replace(r, members=pods, reserved=0) if r.pod_set.name == name else r for r in self.job.roles
        ]
        return type(self)(self.case, replace(self.job, roles=roles))._is_open()

    def submit(self, passage: Passage) -> None:
        self.earlier.append((self, not self._short()))

    def _is_open(self) -> bool:
        return not (self._shut() or self._short() or self.doubt())

    def _shut(self) -> Passage | None:
        job = self.job
        if job.move:
            return _unknown(job.move.may_go)
        if not job.lineage and (job.always_exists() or not job.context.view.shows_all(job.source)):
            return _unknown(f"{self.title} cannot be read")
        cause, doubt = job.stoppage() if job.lineage else f"there is no {self.title}", job.doubt
        if not (cause or job.takes_jobs(job.name)):
            cause, doubt = f"{self.title} has queues below it", doubt or job.doubt_of_parents()
        if cause:
            return _unknown(f"{cause}, but {doubt}") if doubt else Passage(Starts.NEVER, Gate.QUEUE, cause)
        is_seen = self.case.evidence.objects(self.pod_groups, "") is not None
        return None if is_seen else _unknown(f"what is in use in {self.title} cannot be read")

    def _all_shares(self, ceiling: Ceiling) -> list[Share]:
        found = [each for each in self.shares(ceiling) if each.size and each.owner.uid != self.case.uid]
        for other, has_passed in self.earlier:
            if has_passed and other.counts_against(ceiling):
                tenure = Tenure.STAYS if never_ends(other.job.workload.kind) else Tenure.ENDS
                size = other.needs.get(ceiling.resource, 0)
                found.append(Share(other.case.namespace, as_owner(other.case.object), size, tenure))
        return found

    def _left(self, ceiling: Ceiling, shares: list[Share]) -> int:
        return max(ceiling.most - sum(each.size for each in shares), 0)

    def _short(self) -> list[Ceiling]:
        asked = [each for each in self.ceilings() if self.needs.get(each.resource)]
        short = [
            each for each in asked if self.needs[each.resource] > self._left(each, self._all_shares(each))
        ]
        return sorted(short, key=lambda each: (bool(each.doubt), devices_first(each.resource)))

    def _waiting(self, queue: str) -> int:
        earlier = [other for other, has_passed in self.earlier if not has_passed]
        return self.waiting(queue) + sum(queue in (q.name for q in each.job.lineage) for each in earlier)

    def _rivals(self) -> int:
        """All that wait under the same ceilings. The scheduler's order among them is not modelled."""
        return max(map(self._waiting, {self.job.name, *(each.name for each in self.job.ceilings)}))

    def _wait(self) -> Passage:
        found = [self._under(ceiling) for ceiling in self._short()]
        return max(found, key=lambda each: list(Starts).index(each.starts))

    def _under(self, ceiling: Ceiling) -> Passage:
        case, resource, shares = self.case, ceiling.resource, self._all_shares(ceiling)
        needed, title, left = (
            self.needs[resource],
            f"{ceiling.kind} {quoted(ceiling.name)}",
            self._left(ceiling, shares),
        )
        free = amounts.spell(resource, left) if left else "none"
        message = f"it needs {amount(resource, needed)}, and {title} has {free} free"
        doubt = ceiling.doubt or (self.job.doubt if self.job.is_named else "")
        if needed <= self._left(ceiling, [each for each in shares if not each.may_be_preempted]):
            doubt = doubt or "it may preempt other work"
        if needed > ceiling.most and not doubt:
            # The rules say whether its pods could take turns.
            return _unknown(
                ceiling.against(f"it needs {amount(resource, needed)} to run all its pods at once")
            )
        if doubt:
            return _unknown(f"{message}, but {doubt}")
        tenures = {
            each: each.tenure or holders_in(case).of(each.namespace, each.owner).tenure for each in shares
        }
        lasting = [each for each in shares if tenures[each] is not Tenure.ENDS]
        staying = [each for each in lasting if tenures[each] is Tenure.STAYS and not each.may_be_preempted]
        for is_sure, kept in ((True, staying), (False, lasting)):
            if needed > (left := self._left(ceiling, kept)):
                keepers = Keepers(case, resource, [each[:3] for each in kept])
                return held_by(keepers.cause(title, is_sure, figures=(needed, left)))
        holdings: Holdings = Counter()
        for each in shares:
            holdings[each.owner.kind, each.namespace, each.owner.name] += each.size
        return Passage(
            Starts.LATER, Gate.QUEUE, message, (f"{brief(resource)} is {in_use_by(holdings, resource)}",)
        )

    def _by(self) -> float | None:
        times = []
        for ceiling in self._short():
            ends = [(self._gone_by(each), each) for each in self._all_shares(ceiling)]
            for time in sorted({end for end, _ in ends if end}):
                kept = [each for end, each in ends if not end or end > time]
                if self.needs[ceiling.resource] <= self._left(ceiling, kept):
                    times.append(time)
                    break
            else:
                return None
        return max(times)

    def _gone_by(self, share: Share) -> float | None:
        stopped = stopped_by(self.case, share.namespace, share.owner) if share.goes_with_its_pods else None
        pods = self.case.evidence.pods_of(share.namespace, share.owner.uid) if stopped else None
        return stopped and stopped + max((pod.grace for pod in pods or []), default=30)

    def _elsewhere(self) -> tuple[str, ...]:
        names = [name for name in sorted(self.job.queues.by_name) if self.job.takes_jobs(name)]
        others = [type(self)(self.case, replace(self.job, name=name)) for name in names[:_MOST_QUEUES]]
        return tuple(f"in queue {quoted(each.job.name)}" for each in others if each._is_open())


def _unknown(message: str) -> Passage:
    return Passage(Starts.UNKNOWN, Gate.QUEUE, message)
