"""Whether enough quota will come free for a pending Workload, and who keeps it if not."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from webhook.systems.kueue.cohorts import Stock
from webhook.systems.kueue.sources import CLUSTER_QUEUES
from webhook.systems.kueue.why.demand import Demand, demand_of, pod_of
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.ledger import Ledger, place_in
from webhook.systems.kueue.why.preemption import Rights, rights_of, survivors
from webhook.systems.kueue.why.quota import Quota, scarcest, usage_of
from webhook.systems.kueue.why.words import Words
from webhook.why.case import Case, once
from webhook.why.ending import keeps_its_pods
from webhook.why.holders import Tenure, holders_in
from webhook.why.queue import Keepers
from webhook.why.stamps import condition

_MOST_SERVICES_AHEAD = 32


class Shortfall(NamedTuple):
    is_sure: bool
    keepers: Keepers
    # What it needs of that resource, and the most that is left. None if the queue is not in view.
    figures: tuple[int, int] | None = None
    # There would be enough, but for the services that are ahead of it.
    is_overtaken: bool = False


def shortfall(case: Case, entry: Entry, demand: Demand, words: Words) -> Shortfall | None:
    """None if nothing shows that the wait will not end."""
    ledger, view = case.shared(Ledger), case.subject.context.view
    if entry.queue is None or not demand or not short_now(case, entry.line, demand):
        lacks = frozenset(words.lacks.items())
        return _by_words(case, entry.line, lacks) if words.lacks_room else None
    rights, services = rights_of(entry, ledger.queues.get(entry.line, {}), view), _services(case, entry.line)
    ahead = tuple(services[: place_in(services, entry)])
    return _by_figures(case, entry.line, entry.namespace, demand, rights, ahead)


@once
def tenure_of(case: Case, entry: Entry) -> Tenure:
    """Kueue itself ends some that would not end."""
    if entry.eviction or not entry.is_active or entry.spec.get("maximumExecutionTimeSeconds"):
        return Tenure.ENDS
    # Only waitForPodsReady writes this condition. It evicts what does not become ready.
    is_unready = entry.is_admitted and condition(entry.object, "PodsReady").get("status") == "False"
    if is_unready and not entry.may_be_a_service:
        return Tenure.ENDS
    pod = pod_of(case, entry)
    if pod and pod.is_leaving:
        return holders_in(case).of_pod(pod).tenure
    holder = holders_in(case).of(entry.namespace, entry.owner)
    # Kueue takes back the quota of a job that has finished, though its pods run on.
    if holder.case and keeps_its_pods(holder.case.object):
        return Tenure.ENDS
    return Tenure.UNKNOWN if is_unready and holder.tenure is Tenure.STAYS else holder.tenure


def _quota(
    case: Case, line: str, demand: Demand, holders: list[Entry], ahead: Collection[Entry] = ()
) -> Quota:
    """`ahead` are pending, and each takes its quota first if there is enough."""
    view, usage = case.subject.context.view, usage_of(holders)
    queue = view[CLUSTER_QUEUES].by_name[line]
    for entry in ahead:
        if (quota := Quota(demand_of(case, entry), queue, usage, view)).is_enough:
            usage[line].update(quota.taken)
    return Quota(demand, queue, usage, view)


@once
def short_now(case: Case, line: str, demand: Demand) -> Collection[Stock]:
    return _quota(case, line, demand, case.shared(Ledger).rivals_in(line)).short.keys()


@once
def _services(case: Case, line: str) -> list[Entry]:
    """Those in line that will keep what they are given."""
    pending = [each for each in case.shared(Ledger).lines[line] if each.may_be_a_service]
    return [each for each in pending[:_MOST_SERVICES_AHEAD] if tenure_of(case, each) is Tenure.STAYS]


@once
def _by_figures(
    case: Case, line: str, namespace: str, demand: Demand, rights: Rights, ahead: tuple[Entry, ...]
) -> Shortfall | None:
    view, short = case.subject.context.view, short_now(case, line, demand)
    rivals = case.shared(Ledger).rivals_in(line)
    in_the_way = [each for each in rivals if not each.usage.keys().isdisjoint(short)]
    in_the_way.sort(key=lambda each: (each.namespace != namespace, each.namespace))
    ending: set[Entry] = set()
    # To learn whether a holder ends, its namespace is read. So no more are asked about than it takes.
    for _, holders in groupby(in_the_way, key=lambda each: each.namespace):
        ending |= {each for each in holders if tenure_of(case, each) is Tenure.ENDS}
        if _quota(case, line, demand, [each for each in rivals if each not in ending], ahead).is_enough:
            return None

    def left_of(holders: list[Entry], at_best: bool) -> list[Entry]:
        return survivors(holders, demand, view[CLUSTER_QUEUES].by_name[line], rights, view, at_best)

    lasting = [each for each in in_the_way if each not in ending]
    at_worst = left_of(lasting, at_best=False)
    if _quota(case, line, demand, at_worst, ahead).is_enough:
        return None
    staying = [each for each in lasting if tenure_of(case, each) is Tenure.STAYS]
    # If no holder will end, then Kueue would by now have preempted all that it can.
    at_best = left_of(staying, at_best=rights.may_have_more and staying != in_the_way)
    if not (quota := _quota(case, line, demand, at_best)).is_enough:
        return _shortfall(case, True, at_best, quota)
    if not (quota := _quota(case, line, demand, at_best, ahead)).is_enough:
        return _shortfall(case, True, at_best, quota, ahead)
    return _shortfall(case, False, at_worst, _quota(case, line, demand, at_worst, ahead), ahead)


def _shortfall(
    case: Case, is_sure: bool, holders: list[Entry], quota: Quota, ahead: Collection[Entry] = ()
) -> Shortfall:
    short, (resource, needed, left) = quota.short, quota.scarcest
    sizes = [(each, sum(each.usage[stock] for stock in short if stock[1] == resource)) for each in holders]
    sizes += [
        (each, sum(dict(need.sizes).get(resource, 0) for need in demand_of(case, each))) for each in ahead
    ]
    return Shortfall(is_sure, _keepers(case, resource, sizes), (needed, left), bool(ahead))


@once
def _by_words(case: Case, line: str, lacks: frozenset[tuple[Stock, int]]) -> Shortfall | None:
    """Kueue says how much more is needed. Holders that are out of sight may yet give that back."""
    holders, wanted = case.shared(Ledger).holders[line], dict(lacks)
    holders = [each for each in holders if not wanted or not each.usage.keys().isdisjoint(wanted)]
    lasting = [each for each in holders if tenure_of(case, each) is not Tenure.ENDS]
    freed = usage_of(each for each in holders if tenure_of(case, each) is Tenure.ENDS).get(line, Counter())
    unmet = {flavor for (flavor, name), size in lacks if freed[flavor, name] < size}
    if not lasting or (freed and (not wanted or any(flavor not in unmet for flavor, _ in wanted))):
        return None
    resource = scarcest(wanted or [stock for each in lasting for stock in each.usage])
    return Shortfall(False, _keepers(case, resource, [(each, each.holds_of(resource)) for each in lasting]))


def _keepers(case: Case, resource: str, sizes: list[tuple[Entry, int]]) -> Keepers:
    return Keepers(case, resource, [(each.namespace, each.owner, size) for each, size in sizes])
