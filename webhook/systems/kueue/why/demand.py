"""What a pending Workload needs of its queue, also where Kueue has not tried it and so does not say."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from webhook.fields import Object, annotations_of, get
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.managed import MINIMUM_KEY
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger
from webhook.view.node_index import REQUIRED_AFFINITY
from webhook.why.case import Case, once, subject_of
from webhook.why.pods import Pod

_Sizes = frozenset[tuple[str, int]]
_MOST_TWINS_TRIED = 20


class Need(NamedTuple):
    """Of one pod set."""

    sizes: _Sizes
    # The flavors that it may not take.
    barred: frozenset[str]


Demand = tuple[Need, ...]


def demand_of(case: Case, entry: Entry) -> Demand:
    """Empty if it is not known. Kueue's figures come first, since its configuration can change them."""
    requests, words = entry.requests, entry.words
    # They leave out the count of pods, and are those of the full size.
    if requests and not any(name == "pods" for _, name in words.lacks) and not may_shrink(case, entry):
        return tuple(Need(_sizes([each]), words.barred_for(name)) for name, each in requests.items())
    job = kueue_job_of(case, entry)
    if job is None:
        return ()
    barred: dict[int, set[str]] = defaultdict(set)
    for allotment in job.allot(job.lean_charges):
        for claim in allotment.claims:
            barred[id(claim.charge)] |= claim.objections.keys() - claim.flavors
    return tuple(Need(_sizes([each.amounts]), frozenset(barred[id(each)])) for each in job.lean_charges)


def may_shrink(case: Case, entry: Entry) -> bool:
    return entry.owner.kind == "Job" and MINIMUM_KEY in annotations_of(stored_job(case, entry))


def twin_of(case: Case, entry: Entry) -> Entry | None:
    """Once one Workload does not fit, Kueue passes over the others of its shape without a word."""
    job = kueue_job_of(case, entry)
    if job is None:
        return None
    total = _sizes(charge.amounts for charge in job.charges)
    sizes = frozenset(pair for pair in total if pair[0] != "pods")
    for other in _tried(case, entry.line).get((entry.priority, sizes), [])[:_MOST_TWINS_TRIED]:
        if (its := kueue_job_of(case, other)) and _shape(its) == _shape(job):
            return other
    return None


@once
def _tried(case: Case, line: str) -> dict[tuple[int, _Sizes], list[Entry]]:
    found = defaultdict(list)
    for entry in case.shared(Ledger).lines[line]:
        if entry.words.is_a_judgement:
            found[entry.priority, _sizes(entry.requests.values())].append(entry)
    return found


def _sizes(parts: Iterable[Amounts]) -> _Sizes:
    total: Amounts = {}
    for part in parts:
        amounts.add_to(total, part)
    return frozenset((name, size) for name, size in total.items() if size)


def _shape(job: KueueJob) -> list[object]:
    """What decides the flavors that it may take."""
    paths = (("nodeSelector",), ("tolerations",), REQUIRED_AFFINITY)
    return [(role.pod_set.count, [get(role.pod_set.spec, path) for path in paths]) for role in job.roles]


def kueue_job_of(case: Case, entry: Entry) -> KueueJob | None:
    if entry.owner.uid == case.uid and isinstance(case.subject.held, KueueJob):
        return case.subject.held
    return _read_job(case, entry)


@once
def _read_job(case: Case, entry: Entry) -> KueueJob | None:
    obj = stored_job(case, entry)
    subject = subject_of(obj, case.subject.context) if obj else None
    return subject.held if subject and isinstance(subject.held, KueueJob) else None


def stored_job(case: Case, entry: Entry) -> Object:
    """The job that owns it. Empty if that cannot be read."""
    if entry.owner.uid == case.uid:
        return case.object
    if pod := pod_of(case, entry):
        return pod.object | {"apiVersion": "v1", "kind": "Pod"} if pod.object else {}
    return case.evidence.stored(entry.namespace, entry.owner) or {}


def pod_of(case: Case, entry: Entry) -> Pod | None:
    """For the Workload of a pod."""
    pods = case.evidence.pods_of(entry.namespace, entry.owner.uid) if entry.owner.kind == "Pod" else None
    return next((pod for pod in pods or [] if pod.uid == entry.owner.uid), None)
