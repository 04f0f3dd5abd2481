"""What goes into the summary of free room: figures, and no workload's name."""

from collections import defaultdict
from collections.abc import Iterator

from webhook.capacity.free_nodes import FreeNodes
from webhook.capacity.node_needs import sought
from webhook.catalog import FINDERS, KNOWN, WITNESSES
from webhook.config import Settings
from webhook.fields import Object, as_list, as_map, as_text, get, name_of, namespace_of
from webhook.kinds.context import Context
from webhook.resources import amounts, names
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.view import View
from webhook.view.node_index import Node, NodeIndex
from webhook.view.nodes import NODES
from webhook.view.tolerations import Taint
from webhook.when.dry_run.summary import Contents, Figures, NodeRoom, QueueUse, QuotaUse
from webhook.why.case import Case, subject_of
from webhook.why.evidence import QUOTAS, Evidence
from webhook.why.holders import Tenure, holders_in
from webhook.why.passage import QueueRoom
from webhook.why.pods import HOST_PORT, Pod
from webhook.why.room import in_sorts

# Holders and queues are asked through a case, which is of some workload.
_NOBODY: Object = {"apiVersion": "v1", "kind": "Pod", "metadata": {}, "spec": {}}


def survey(evidence: Evidence, settings: Settings, view: View) -> Contents:
    subject, index = subject_of(_NOBODY, Context(KNOWN, settings, view, "")), view[NODES]
    assert subject
    case = Case(_NOBODY, subject, evidence, WITNESSES, FINDERS, is_asked_about=False)
    sizes = index.allocatable_of(index.everything)
    placed, waiting = evidence.pods_on(list(sizes)) or [], evidence.unplaced() or []
    ending = _ending(case, placed, waiting)
    free = FreeNodes(sizes, ((pod.node, pod.sizes) for pod in placed)).by_node
    at_best = FreeNodes(sizes, ((pod.node, pod.sizes) for pod in placed if pod.uid not in ending)).by_node
    rivals, rivals_need, contested, coveted = _rivals(case, waiting, free, at_best)
    nodes = {}
    for position, name in enumerate(sizes):
        node = nodes[name] = _occupied(amounts.spell_all(free[name]), evidence.pods_on([name]) or [])
        node.taints = [Taint.read(each) for each in evidence.passing_taints.get(name, ())]
        node.contested = bool(contested >> position & 1)
        if not coveted >> position & 1:
            node.ending = _spelled({key: size - free[name][key] for key, size in at_best[name].items()})
    quotas: dict[str, dict[str, QuotaUse]] = defaultdict(dict)
    for quota in evidence.objects(QUOTAS, "") or []:
        quotas[namespace_of(quota)][name_of(quota)] = _use_of(quota, evidence, ending)
    return Contents(nodes, rivals, _spelled(rivals_need), quotas, list(_queues(case)))


def _ending(case: Case, placed: list[Pod], waiting: list[Pod]) -> set[str]:
    """By uid. To read every workload would take seconds, so a job whose pods all look well is not read."""
    holders, found = holders_in(case), set()
    doubtful = {pod.title for pod in (*placed, *waiting) if pod.object or pod.is_endless}
    for pod in placed:
        is_of_a_job = pod.owner is not None and pod.owner.kind.endswith("Job")
        if (is_of_a_job and not pod.is_leaving and pod.title not in doubtful) or (
            holders.of_pod(pod).tenure is Tenure.ENDS
        ):
            found.add(pod.uid)
    return found


def _occupied(free: Figures, pods: list[Pod]) -> NodeRoom:
    with_device = [pod for pod in pods if any(size and names.is_device(name) for name, size in pod.sizes)]
    # A term's selector may hold a workload's name, so it is left out.
    repels = {
        (as_text(namespace), as_text(term.get("topologyKey")))
        for pod in pods
        for term in pod.repels
        for namespace in (
            [""] if "namespaceSelector" in term else as_list(term.get("namespaces")) or [pod.namespace]
        )
    }
    return NodeRoom(
        free,
        lowest_priority=min((pod.priority for pod in pods), default=None),
        lowest_with_device=min((pod.priority for pod in with_device), default=None),
        repels=sorted(repels),
    )


def _rivals(
    case: Case, waiting: list[Pod], free: dict[str, Amounts], at_best: dict[str, Amounts]
) -> tuple[int, Amounts, int, int]:
    """How many could be placed now, the most that one needs, and where. And where one could come to stay."""
    count, most, contested, coveted = 0, Amounts(), 0, 0
    sorts = in_sorts(pod for pod in waiting if not (pod.is_leaving or pod.spec.get("schedulingGates")))
    if not sorts:
        return count, most, contested, coveted
    context, holders = case.subject.context, holders_in(case)
    now, later = (NodeIndex(Node(n, (), (), (), has) for n, has in by.items()) for by in (free, at_best))
    for alike in sorts:
        asked = {name: size for name, size in alike[0].sizes if size and not name.startswith(HOST_PORT)}
        needs = sought(asked, context) | {"pods": ONE}
        fits_now = fits_later = context.view[NODES].allowing(alike[0].spec)
        for name, size in needs.items():
            fits_now, fits_later = fits_now & now.having(name, size), fits_later & later.having(name, size)
        # The scheduler keeps the room that a pod has been promised.
        fits_now |= now.named([pod.status.get("nominatedNodeName") for pod in alike])
        if fits_now:
            count, contested = count + len(alike), contested | fits_now
            amounts.raise_to(most, needs)
        if any((each := holders.by_the_pod_alone(pod)) and each.tenure is Tenure.STAYS for pod in alike):
            coveted |= fits_later
    return count, most, contested, coveted


def _use_of(quota: Object, evidence: Evidence, ending: set[str]) -> QuotaUse:
    hard, used = (amounts.read(get(quota, ("status", figure))) for figure in ("hard", "used"))
    spec = as_map(quota.get("spec"))
    pods = [pod for pod in evidence.pods(namespace_of(quota)) or [] if not pod.has_ended]
    given_back: Amounts = {}
    for pod in pods:
        if pod.uid in ending:
            amounts.add_to(given_back, pod.requests | {"pods": ONE})
    has_scopes, do_all_end = spec.get("scopes") or spec.get("scopeSelector"), ending >= {p.uid for p in pods}
    free, freed = {}, {}
    for key in hard.keys() & used.keys():
        taken = given_back.get(
            key.removeprefix("requests.").removeprefix("limits.").removeprefix("count/"), 0
        )
        # Requests do not add up to the figure of a quota that has scopes, or counts limits.
        if taken and do_all_end and key != "count/pods":
            kept = 0
        else:
            kept = used[key] if has_scopes else max(used[key] - taken, 0)
        free[key] = max(hard[key] - used[key], 0)
        freed[key] = max(hard[key] - kept, 0) - free[key]
    return QuotaUse(amounts.spell_all(free), _spelled(freed))


def _queues(case: Case) -> Iterator[QueueUse]:
    for witness in WITNESSES:
        rooms = witness.queue_rooms(case, "")
        patient = {
            (listing.resource, name_of(queue))
            for listing in witness.listings
            if any(listing.resource == _resource_of(room) for room in rooms)
            for queue in case.evidence.objects(listing, "") or []
            if _never_preempts(get(queue, ("spec", "preemption")))
        }
        for room in rooms:
            at, may_preempt = room.ceiling, (_resource_of(room), room.ceiling.name) not in patient
            most, free = (amounts.spell(at.resource, max(size, 0)) for size in (at.most, room.free))
            line = room.waiting, room.is_strict
            yield QueueUse(at.kind, at.name, at.part, at.resource, most, free, *line, may_preempt)


def _resource_of(room: QueueRoom) -> str:
    return f"{room.ceiling.kind.lower()}s"


def _never_preempts(policy: object) -> bool:
    if isinstance(policy, dict):
        return all(map(_never_preempts, policy.values()))
    return policy in (None, "Never")


def _spelled(sizes: Amounts) -> Figures:
    return amounts.spell_all({name: size for name, size in sizes.items() if size})
