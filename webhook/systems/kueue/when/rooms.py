"""What each ClusterQueue has free now."""

from collections import Counter, defaultdict

from webhook.fields import Object, as_int, as_text, get, maps_in
from webhook.resources import amounts
from webhook.systems.kueue.alternatives import open_queues
from webhook.systems.kueue.cohorts import Lending, Stock
from webhook.systems.kueue.job import ceiling_of, room_in
from webhook.systems.kueue.sources import CLUSTER_QUEUES, LOCAL_QUEUES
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
    for name in sorted(asked_as.keys() & ledger.queues.keys()):
        queue = queues.by_name[name]
        left = queue.member.less(usage[name])
        line = len(ledger.lines[name]), bool(ledger.is_strict(name)), tuple(asked_as[name])
        if not ledger.is_whole:
            line = as_int(get(ledger.queues[name], ("status", "pendingWorkloads"))) or 0, *line[1:]
        for flavor, resource in queue.member.shares:
            most = room_in(queue.member, queues.lending, view, flavor, [resource])
            # Without the lenders in view, a borrowing limit says nothing of what is free.
            if most and (not queue.member.parent or view.shows_all(CLUSTER_QUEUES)):
                free = room_in(left, lending, view, flavor, [resource])[resource]
                free = 0 if queue.stop or queue.inactive else max(free, 0)
                found.append(QueueRoom(ceiling_of(queue, flavor, resource, most[resource]), free, *line))
    return found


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
