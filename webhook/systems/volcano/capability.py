"""Whether the capability of a Volcano queue has room for a PodGroup, or will have."""

from collections import Counter

from webhook.capacity.fit import amount
from webhook.faults.causes import Cause, blocked, waiting
from webhook.fields import Object, as_int, brief, get, name_of, quoted
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.systems.volcano.members import Member, minimum_of, others_beside, priority_of, queue_of
from webhook.systems.volcano.sources import VOLCANO_QUEUES
from webhook.systems.volcano.wiring import GROUP
from webhook.view.nodes import NODES
from webhook.why.case import Case
from webhook.why.holders import Tenure, holders_in
from webhook.why.pods import Owner
from webhook.why.queue import QUEUE_FULL, QUEUE_TOO_SMALL, Keepers, devices_first
from webhook.why.wording import Holdings, in_use_by


def by_capability(case: Case, group: Object, words: str, lacks_room: bool) -> Cause | None:
    """`lacks_room` is Volcano's word. None if neither that nor the figures show the queue to be full."""
    queue = case.subject.context.view[VOLCANO_QUEUES].by_name.get(queue_of(group))
    title, limits = f"Volcano Queue {quoted(queue_of(group))}", queue.limits if queue else {}
    needs = _needs(case, group)
    capped = sorted(needs.keys() & limits.keys(), key=devices_first)
    for name in capped:
        if needs[name] > limits[name]:
            lack = f"PodGroup {quoted(name_of(group))} needs {amount(name, needs[name])}"
            most = f"the capability of {title} is {amounts.spell(name, limits[name])}"
            return blocked(QUEUE_TOO_SMALL, f"{lack}, and {most}. Ask for less, or have that raised", words)
    others = others_beside(case, group) if capped or lacks_room else []
    short = [name for name in capped if needs[name] > limits[name] - _total(others, name)]
    if not (short or lacks_room):
        return None
    lasting = [each for each in others if each.tenure is not Tenure.ENDS]
    # Whether Volcano preempts lower priorities is in its configuration, which is out of sight.
    priority = priority_of(case, group)
    staying = [each for each in lasting if each.tenure is Tenure.STAYS and each.priority >= priority]
    # A rollout gives up its own pods.
    staying = [
        each for each in staying if holders_in(case).of(each.namespace, each.owner).workload != case.title
    ]
    for is_sure, members in ((True, staying), (False, lasting)):
        for name in short:
            if needs[name] > (left := limits[name] - _total(members, name)):
                return _keepers(case, members, name).cause(title, is_sure, words, figures=(needs[name], left))
    named = [name for name in needs if name in words.replace(",", " ").split()]
    resource = min(short or named or needs, key=devices_first, default="")
    # Volcano goes by a limit that is not in view, and nothing that is in view will make room.
    if not short and 0 < _total(lasting, resource) == _total(others, resource):
        return _keepers(case, lasting, resource).cause(title, False, words)
    message = f"{title} has no room for PodGroup {quoted(name_of(group))} now"
    full = waiting(QUEUE_FULL, message, words, _in_use(case, others, resource))
    if short:
        return full
    # Volcano's words are alike for a queue that is full and for one that is too small.
    if queue is None:
        return full._replace(is_sure=False)
    return _by_the_nodes(case, resource, needs.get(resource, 0), full, words)


def _by_the_nodes(case: Case, resource: str, needed: int, full: Cause, words: str) -> Cause:
    """No queue has more than the nodes, which it shares with other queues and other schedulers."""
    nodes, holders = case.subject.context.view[NODES], holders_in(case)
    total = sum(each.get(resource, 0) for each in nodes.allocatable_of(nodes.everything).values())
    placed = case.evidence.pods_on(nodes.names()) if 0 < needed <= total else None
    if placed is None:
        return full._replace(is_sure=False)
    kept = [
        (pod.namespace, pod.owner or Owner("v1", "Pod", pod.name, pod.uid), pod.takes(resource))
        for pod in placed
        if pod.takes(resource) and holders.of_pod(pod).tenure is not Tenure.ENDS
    ]
    if needed > (left := total - sum(size for _, _, size in kept)):
        return Keepers(case, resource, kept).cause("the cluster", False, words, figures=(needed, left))
    return full


def _needs(case: Case, group: Object) -> Amounts:
    """Volcano waits for one pod of a service, but the service needs them all."""
    minimum, is_service = minimum_of(group), case.subject.workload.kind.is_service
    if minimum and not is_service:
        return minimum
    owners = {pod.owner for pod in case.unplaced if pod.group(GROUP) == name_of(group)}
    pods = [pod for pod in case.pods if pod.owner in owners]
    count = len(pods) if is_service else as_int(get(group, ("spec", "minMember"))) or 1
    asked = {name for pod in pods for name in pod.requests}
    return minimum | {name: sum(sorted(pod.takes(name) for pod in pods)[:count]) for name in asked}


def _total(members: list[Member], resource: str) -> int:
    return sum(each.held.get(resource, 0) for each in members)


def _keepers(case: Case, members: list[Member], resource: str) -> Keepers:
    return Keepers(case, resource, [(m.namespace, m.owner, m.held.get(resource, 0)) for m in members])


def _in_use(case: Case, members: list[Member], resource: str) -> str:
    holdings: Holdings = Counter()
    for each in members:
        holdings[holders_in(case).of(each.namespace, each.owner).workload] += each.held.get(resource, 0)
    return f"{brief(resource)} is {in_use_by(holdings, resource)}" if +holdings else ""
