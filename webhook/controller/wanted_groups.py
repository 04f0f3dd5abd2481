"""The PodGroup that a wired Job or JobSet should have.

Anyone who can write a Job can write its record while muster is down, so the record says only that a
group is wanted. What it holds follows from the templates, as it would if the scheduler had made it.
"""

from typing import NamedTuple

from webhook import kinds, records
from webhook.fields import Object, annotations_of, labels_of
from webhook.gang import sizing
from webhook.gang.schedulers import coscheduling, volcano
from webhook.gang.schedulers.plan import is_gang_name
from webhook.kinds.context import Context
from webhook.settings import DEFAULTS
from webhook.view import EMPTY

_LARGEST_INT32 = 2**31 - 1


class Group(NamedTuple):
    scheduler: str
    name: str
    members: int
    carried: volcano.Carried


def group_for(owner: Object) -> Group | None:
    wired = records.read_wired(owner)
    if wired is None or wired.pod_group is None or not is_gang_name(wired.gang, owner):
        return None
    workload = kinds.read(owner, Context(DEFAULTS, EMPTY, ""))
    if workload is None:
        return None
    if not any(
        _named_group(pod_set.template, wired.scheduler) == wired.gang for pod_set in workload.pod_sets
    ):
        return None
    carried = volcano.carried(workload)[0]
    if wired.scheduler != "volcano" or carried.is_too_large:
        carried = volcano.Carried({}, {}, {})
    # Pods that come after others have finished cannot make up a whole gang.
    # And a gang of ours must not outrank one that the author has made.
    if workload.lifecycle.has_finished_pods or workload.lifecycle.has_own_gang:
        return Group(wired.scheduler, wired.gang, 1, carried)
    # Coscheduling's CRD refuses 0, which a Job has while it is scaled to nothing.
    members = min(max(sizing.count_members(workload), 1), _LARGEST_INT32)
    return Group(wired.scheduler, wired.gang, members, carried)


def _named_group(template: Object, scheduler: str) -> object:
    if scheduler == "volcano":
        return annotations_of(template).get(volcano.GROUP)
    return labels_of(template).get(coscheduling.GROUP) if scheduler == "coscheduling" else None
