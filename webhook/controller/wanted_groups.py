"""The PodGroup that a wired Job or JobSet should have.

Anyone who can write a Job can write its record while muster is down, so the record says only that a
group is wanted. What it holds follows from the templates, as it would if the scheduler had made it.
"""

from typing import NamedTuple

from webhook import records
from webhook.catalog import KNOWN, WITH_POD_GROUPS
from webhook.fields import Object, get
from webhook.gang import sizing
from webhook.gang.plan import Carried, is_gang_name
from webhook.kinds.context import Context
from webhook.kinds.reading import read_workload
from webhook.settings import DEFAULTS
from webhook.view import EMPTY

_LARGEST_INT32 = 2**31 - 1


class Group(NamedTuple):
    scheduler: str
    name: str
    members: int
    carried: Carried


def group_for(owner: Object) -> Group | None:
    wired = records.read_wired(owner)
    if wired is None or wired.pod_group is None or not is_gang_name(wired.gang, owner):
        return None
    workload = read_workload(owner, Context(KNOWN, DEFAULTS, EMPTY, ""))
    scheduler = WITH_POD_GROUPS.get(wired.scheduler)
    if workload is None or scheduler is None:
        return None
    at = ("metadata", scheduler.group_section, scheduler.group_key)
    if not any(get(pod_set.template, at) == wired.gang for pod_set in workload.pod_sets):
        return None
    carried = scheduler.carried(workload)
    # Pods that come after others have finished cannot make up a whole gang.
    # And a gang of ours must not outrank one that the author has made.
    if workload.lifecycle.has_finished_pods or workload.lifecycle.has_own_gang:
        return Group(wired.scheduler, wired.gang, 1, carried)
    # A PodGroup's CRD may refuse 0, which a Job has while it is scaled to nothing.
    members = min(max(sizing.count_members(workload), 1), _LARGEST_INT32)
    return Group(wired.scheduler, wired.gang, members, carried)
