"""How a queue or a gang scheduler declares what `muster why` can read of it in a live cluster."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from webhook.faults.causes import Cause, CauseKind
from webhook.kinds.traits import SchedulerTraits
from webhook.why.evidence import Listing
from webhook.why.passage import Hurdle, QueueRoom
from webhook.why.pods import Owner


class PodGroups(NamedTuple):
    scheduler: SchedulerTraits
    # Whether the scheduler of this name waits for a group that a pod names.
    is_heeded_by: Callable[[str], bool]

    @property
    def listing(self) -> Listing:
        return Listing((self.scheduler.pod_group_api,), "podgroups")


class Report(NamedTuple):
    """What holds a workload in a queue. Or, if nothing does, what shows that it was let in."""

    held: Cause | None = None
    admitted: str = ""
    # Shown beside whatever else holds it, until it runs.
    also: tuple[Cause, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Witness:
    """Each function is given a `Case`, which holds the witnesses and so cannot be named here."""

    # Those that only it finds.
    causes: tuple[CauseKind, ...] = ()
    # What it asks the evidence for, beside its PodGroups. `muster watch` follows these.
    listings: tuple[Listing, ...] = ()
    # Parts of the keys of the labels and annotations that it reads, which a snapshot keeps.
    marks: tuple[str, ...] = ()
    # None if the workload is not in its queue.
    at_its_queue: Callable[[Any], Report | None] = lambda _case: None
    # What keeps a workload that no such queue holds from having its pods made or placed.
    at_its_scheduler: Callable[[Any], Cause | None] = lambda _case: None
    # Whether it is seen to place all of the pods or none.
    shows_a_gang: Callable[[Any], bool] = lambda _case: False
    pod_groups: PodGroups | None = None
    # How the names start of the scheduling gates that it takes off by itself.
    passing_gates: tuple[str, ...] = ()
    # For `muster when`: its queues, as a workload that is not yet submitted would find them.
    hurdles: Callable[[Any], list[Hurdle]] = lambda _case: []
    # When it lets a stored workload in at the latest, and when it stops the one of a namespace and an owner.
    lets_in_by: Callable[[Any], float | None] = lambda _case: None
    stops_by: Callable[[Any, str, Owner], float | None] = lambda _case, _namespace, _owner: None
    # For `muster room`: the queues that a namespace may use, or with "" all of them.
    queue_rooms: Callable[[Any, str], list[QueueRoom]] = lambda _case, _namespace: []
    # What it says of a pod that waits for its queue's quota.
    over_quota: re.Pattern[str] | None = None
