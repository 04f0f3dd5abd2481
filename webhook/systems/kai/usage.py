"""What each of KAI's queues holds now, by the status of its PodGroups."""

from collections import defaultdict
from typing import NamedTuple

from webhook.capacity.fit import Ceiling
from webhook.fields import Object, as_text, get, namespace_of
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.resources.shared_gpus import WHOLE_GPUS
from webhook.systems.kai.queues import KaiJob
from webhook.systems.kai.reports import POD_GROUPS
from webhook.systems.kai.sources import KAI_QUEUES
from webhook.why.case import Case, once
from webhook.why.passage import QueueRoom
from webhook.why.pods import Owner, as_owner, owner_of


class Group(NamedTuple):
    namespace: str
    owner: Owner
    # Under KAI's names. The second is empty if it can be preempted.
    held: Amounts
    held_firmly: Amounts
    is_waiting: bool
    queue: str
    priority_class: str


@once
def groups_in(case: Case) -> dict[str, list[Group]]:
    """By queue, with those of the queues below it."""
    tree, found = case.subject.context.view[KAI_QUEUES], defaultdict(list)
    for obj in case.all_in_sight(POD_GROUPS):
        held, firmly, asked = (
            _figures(obj, key) for key in ("allocated", "allocatedNonPreemptible", "requested")
        )
        is_waiting = any(size > held[name] for name, size in asked.items())
        name, priority = (as_text(get(obj, ("spec", key))) for key in ("queue", "priorityClassName"))
        group = Group(
            namespace_of(obj), owner_of(obj) or as_owner(obj), held, firmly, is_waiting, name, priority
        )
        for queue in tree.lineage(name):
            found[queue.name].append(group)
    return found


def _figures(group: Object, key: str) -> Amounts:
    sizes = amounts.read(get(group, ("status", "resourcesStatus", key)))
    # A GPU behind a claim is listed under its DeviceClass, such as gpu.nvidia.com.
    gpus = sum(size for name, size in sizes.items() if name in WHOLE_GPUS or name.startswith("gpu."))
    return {"gpu": gpus, "cpu": sizes.get("cpu", 0), "memory": sizes.get("memory", 0)}


def queue_rooms(case: Case, _namespace: str) -> list[QueueRoom]:
    """Against its limit. With none, against the quota, which binds work that cannot be preempted."""
    tree, found = case.subject.context.view[KAI_QUEUES], []
    if not tree.by_name or case.evidence.objects(POD_GROUPS, "") is None:
        return []
    for name, queue in sorted(tree.by_name.items()):
        groups, asked_as = groups_in(case)[name], () if name in tree.children else (name,)
        waiting = sum(each.is_waiting for each in groups)
        for key, most in (queue.assured | queue.limits).items():
            is_limit = key in queue.limits
            used = sum((each.held if is_limit else each.held_firmly)[key] for each in groups)
            origin = "its limit" if is_limit else "its quota, for work that cannot be preempted"
            ceiling = Ceiling(KaiJob.kind, name, WHOLE_GPUS[0] if key == "gpu" else key, most, origin)
            found.append(QueueRoom(ceiling, max(most - used, 0), waiting, asked_as=asked_as))
    return found
