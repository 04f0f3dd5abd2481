"""One of Kueue's Workloads: the queue that it is in, its place there, and the quota that it holds."""

from collections import Counter
from functools import cached_property

from webhook.fields import Object, as_int, as_map, as_text, get, maps_in, namespace_of, quoted
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.systems.kueue.cohorts import Stock
from webhook.systems.kueue.sources import CLUSTER_QUEUES, LOCAL_QUEUES
from webhook.systems.kueue.why.words import Words
from webhook.view import View
from webhook.why.pods import as_owner, owner_of
from webhook.why.stamps import condition, created_at, holds
from webhook.why.wording import job_of

# Kueue makes a Workload for each pod of a Deployment, and a Pod owns it.
_MAY_BE_SERVICES = ("Pod", "StatefulSet", "LeaderWorkerSet", "RayCluster", "RayService", "AppWrapper")


class Entry:
    def __init__(self, obj: Object, view: View) -> None:
        self.object, self.spec, self.status = obj, as_map(obj.get("spec")), as_map(obj.get("status"))
        self.namespace, self.uid = namespace_of(obj), as_text(get(obj, ("metadata", "uid")))
        self.owner = owner_of(obj) or as_owner(obj)
        self.job = job_of(obj, "Workload")
        self.priority = as_int(self.spec.get("priority")) or 0
        self.local_name = as_text(self.spec.get("queueName"))
        self.local = view[LOCAL_QUEUES].get(self.namespace, {}).get(self.local_name)
        self.reserved_in = as_text(get(self.status, ("admission", "clusterQueue")))
        # Of its ClusterQueue. Empty if its LocalQueue is not in view.
        self.queue_name = self.reserved_in or (self.local.cluster_queue if self.local else "")
        self.queue = view[CLUSTER_QUEUES].by_name.get(self.queue_name)
        self.line = self.queue_name or f"{self.namespace}/{self.local_name}"

    @property
    def title(self) -> str:
        if self.queue_name:
            return f"ClusterQueue {quoted(self.queue_name)}"
        return f"LocalQueue {quoted(self.local_name)}"

    @cached_property
    def words(self) -> Words:
        return Words({} if self.reserved_in else condition(self.object, "QuotaReserved"))

    @property
    def is_active(self) -> bool:
        return self.spec.get("active") is not False

    @property
    def eviction(self) -> Object:
        """Empty again once it has quota."""
        return condition(self.object, "Evicted") if holds(self.object, "Evicted") else {}

    @property
    def is_admitted(self) -> bool:
        return holds(self.object, "Admitted") and self.is_active and not self.eviction

    @property
    def is_gated(self) -> bool:
        return condition(self.object, "QuotaReserved").get("reason") == "AdmissionGated"

    @property
    def is_in_line(self) -> bool:
        """Even a StrictFIFO queue passes over the others."""
        is_backing_off = condition(self.object, "Requeued").get("status") == "False"
        is_stopped = bool(self.local and self.local.stop)
        is_unselected = "doesn't match ClusterQueue selector" in self.words.text
        is_aside = is_backing_off or is_stopped or is_unselected or self.is_gated
        return self.is_active and not self.reserved_in and not is_aside

    @property
    def may_be_a_service(self) -> bool:
        return self.owner.kind in _MAY_BE_SERVICES

    @cached_property
    def queued_at(self) -> str:
        goes_to_the_back = self.eviction.get("reason") in ("PodsReadyTimeout", "AdmissionCheck")
        return (
            as_text(self.eviction.get("lastTransitionTime")) if goes_to_the_back else created_at(self.object)
        )

    @cached_property
    def turn(self) -> tuple[int, str, bool, str]:
        """Of two from the same second, the one that Kueue has tried is ahead."""
        return -self.priority, self.queued_at, not self.words.is_a_judgement, self.uid

    @cached_property
    def requests(self) -> dict[str, Amounts]:
        """By pod set. Kueue writes them when it tries the Workload."""
        listed = maps_in(self.status.get("resourceRequests"))
        return {as_text(each.get("name")): amounts.read(each.get("resources")) for each in listed}

    @cached_property
    def usage(self) -> Counter[Stock]:
        used: Counter[Stock] = Counter()
        for assignment in maps_in(get(self.status, ("admission", "podSetAssignments"))):
            for name, size in amounts.read(assignment.get("resourceUsage")).items():
                used[as_text(get(assignment, ("flavors", name))), name] += size
        return used

    def holds_of(self, resource: str) -> int:
        return sum(size for (_, name), size in self.usage.items() if name == resource)


def entries_of(workloads: list[Object], view: View) -> list[Entry]:
    """A StatefulSet with no replicas keeps its Workload, on hold."""
    return [
        Entry(each, view)
        for each in workloads
        if not holds(each, "Finished") and condition(each, "QuotaReserved").get("reason") != "OnHold"
    ]
