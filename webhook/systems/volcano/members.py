"""What the PodGroups in a Volcano queue hold of it, and whether they will give that up."""

from collections import defaultdict
from typing import NamedTuple

from webhook.fields import Object, as_text, get, namespace_of
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.why.case import Case, once
from webhook.why.evidence import Listing
from webhook.why.holders import Tenure, holders_in
from webhook.why.pods import Owner, as_owner, owner_of

POD_GROUPS = Listing(("scheduling.volcano.sh/v1beta1",), "podgroups")
# A group is Unknown when some of its pods run and others find no node.
_LET_IN = ("Inqueue", "Running", "Unknown")


class Member(NamedTuple):
    """The groups of one owner."""

    namespace: str
    owner: Owner
    held: Amounts
    tenure: Tenure
    priority: int


def queue_of(group: Object) -> str:
    return as_text(get(group, ("spec", "queue"))) or "default"


def minimum_of(group: Object) -> Amounts:
    return amounts.read(get(group, ("spec", "minResources")))


def priority_of(case: Case, group: Object) -> int:
    name = as_text(get(group, ("spec", "priorityClassName")))
    return case.subject.context.view[PRIORITY_CLASSES].values.get(name, 0)


def others_beside(case: Case, group: Object) -> list[Member]:
    own = _owner(group)
    return [each for each in members_of(case, queue_of(group)) if each.owner != own]


def _owner(group: Object) -> Owner:
    return owner_of(group) or as_owner(group)


@once
def members_of(case: Case, queue: str) -> list[Member]:
    return [_member(case, owner, groups) for owner, groups in let_in(case).get(queue, {}).items()]


@once
def let_in(case: Case) -> dict[str, dict[Owner, list[Object]]]:
    """By queue."""
    found: dict[str, dict[Owner, list[Object]]] = defaultdict(lambda: defaultdict(list))
    for group in case.all_in_sight(POD_GROUPS):
        if get(group, ("status", "phase")) in _LET_IN:
            found[queue_of(group)][_owner(group)].append(group)
    return found


def held_by(case: Case, owner: Owner, groups: list[Object]) -> Amounts:
    """Volcano reserves a group's minimum, and counts its pods once they are more."""
    namespace = namespace_of(groups[0])
    held: Amounts = {}
    reserved: Amounts = {}
    for group in groups:
        amounts.add_to(reserved, minimum_of(group))
    for pod in case.evidence.pods_of(namespace, owner.uid) or []:
        if pod.node and not (pod.has_ended or pod.is_leaving):
            amounts.add_to(held, pod.requests)
    amounts.raise_to(held, reserved)
    return held


def _member(case: Case, owner: Owner, groups: list[Object]) -> Member:
    namespace, held = namespace_of(groups[0]), held_by(case, owner, groups)
    # Which pods are in an author's own group is not known.
    is_batch = owner.kind == "PodGroup" and _all_pods_end(case, namespace)
    tenure = Tenure.ENDS if is_batch else holders_in(case).of(namespace, owner).tenure
    return Member(namespace, owner, held, tenure, priority_of(case, groups[0]))


@once
def _all_pods_end(case: Case, namespace: str) -> bool:
    placed = [pod for pod in case.evidence.pods(namespace) or [] if pod.node and not pod.has_ended]
    return all(holders_in(case).of_pod(pod).tenure is Tenure.ENDS for pod in placed)
