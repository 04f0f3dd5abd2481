"""What each ClusterQueue has free now."""

from collections import Counter, defaultdict

from webhook.fields import Object, as_int, as_text, get, maps_in
from webhook.resources import amounts
from webhook.systems.kueue.alternatives import open_queues
from webhook.systems.kueue.cohorts import Lending, Stock
from webhook.systems.kueue.job import ceiling_of
from webhook.systems.kueue.sources import CLUSTER_QUEUES, COHORTS, LOCAL_QUEUES
from webhook.systems.kueue.why.ledger import Ledger
from webhook.systems.kueue.why.quota import Usage, usage_of
from webhook.why.case import Case
from webhook.why.passage import QueueRoom


def queue_rooms(case: Case, namespace: str) -> list[QueueRoom]:
    context = case.subject.context._replace(namespace=namespace)
    view, queues = context.view, context.view[CLUSTER_QUEUES]
    asked_as: dict[str, list[str]] = {} if namespace else {name: [] for name in queues.by_name}
    for name in open_queues(context):
        asked_as.setdefault(view[LOCAL_QUEUES][namespace][name].cluster_queue, []).append(name)
    if not asked_as:
        return []
    ledger, found = case.shared(Ledger), []
    usage = usage_now(ledger)
    lending = Lending(each.member.less(usage[each.name]) for each in queues.by_name.values())
    for name in sorted(each for each in asked_as if is_in_sight(case, each)):
        queue = queues.by_name[name]
        left = queue.member.less(usage[name])
        line = pending_in(ledger, name), bool(ledger.is_strict(name)), tuple(asked_as[name])
        for flavor, resource in queue.member.shares:
            most = queues.lending.most(queue.member, (flavor, resource), view[COHORTS])
            free = lending.most(left, (flavor, resource), view[COHORTS])
            free = 0 if queue.stop or queue.inactive else max(free, 0)
            found.append(QueueRoom(ceiling_of(queue, flavor, resource, most), free, *line))
    return found


def is_in_sight(case: Case, name: str) -> bool:
    """The ClusterQueue, its usage, and all that could lend to it."""
    ledger, view = case.shared(Ledger), case.subject.context.view
    sees_lenders = view.shows_all(CLUSTER_QUEUES) and view.shows_all(COHORTS)
    is_listed = name in ledger.queues and name in view[CLUSTER_QUEUES].by_name
    return is_listed and (sees_lenders or not ledger.root_of(name))


def pending_in(ledger: Ledger, name: str) -> int:
    stated = as_int(get(ledger.queues[name], ("status", "pendingWorkloads"))) or 0
    return len(ledger.lines[name]) if ledger.is_whole else stated


def usage_now(ledger: Ledger) -> Usage:
    """A queue's status lags behind its Workloads, but counts those of every namespace."""
    if ledger.is_whole:
        return usage_of(each for holders in ledger.holders.values() for each in holders)
    return defaultdict(Counter, {name: _reserved(queue) for name, queue in ledger.queues.items()})


def _reserved(queue: Object) -> Counter[Stock]:
    return Counter(
        {
            (as_text(flavor.get("name")), as_text(each.get("name"))): amounts.read(each).get("total", 0)
            for flavor in maps_in(get(queue, ("status", "flavorsReservation")))
            for each in maps_in(flavor.get("resources"))
        }
    )
