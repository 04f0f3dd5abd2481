"""One stored workload, with its pods and events."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from webhook.capacity.subject import Subject
from webhook.faults.causes import Finder
from webhook.fields import Object, as_int, as_map, as_text, get, maps_in
from webhook.why.evidence import Evidence, Listing
from webhook.why.pods import Pod
from webhook.why.witness import Witness

# Seconds. A controller that has not answered within this long is taken to be absent.
PATIENCE = 60


@dataclass
class Case:
    object: Object
    subject: Subject
    evidence: Evidence
    witnesses: Sequence[Witness]
    finders: Sequence[Finder]

    @property
    def namespace(self) -> str:
        return self.subject.context.namespace

    @property
    def uid(self) -> str:
        return as_text(get(self.object, ("metadata", "uid")))

    @cached_property
    def all_pods(self) -> list[Pod]:
        return self.evidence.pods_of(self.namespace, self.uid) or []

    @cached_property
    def pods(self) -> list[Pod]:
        """Those that have not ended, and are not being deleted."""
        return [pod for pod in self.all_pods if not (pod.has_ended or pod.is_leaving)]

    @cached_property
    def unplaced(self) -> list[Pod]:
        return [pod for pod in self.pods if not pod.node]

    @cached_property
    def events(self) -> list[Object]:
        """The newest first."""
        return sorted(self.evidence.events_of(self.namespace, self.uid) or [], key=time_of, reverse=True)

    def all_in_sight(self, listing: Listing) -> list[Object]:
        """Those of every namespace, or of its own for someone who may see no other."""
        found = self.evidence.objects(listing, "")
        return (self.evidence.objects(listing, self.namespace) or []) if found is None else found

    def neighbours(self) -> list[Pod]:
        """All pods of its namespace that have not ended, its own too."""
        return [pod for pod in self.evidence.pods(self.namespace) or [] if not pod.has_ended]

    def events_about(self, pods: list[Pod]) -> list[Object]:
        uids = {pod.uid for pod in pods}
        return [event for event in self.events if get(event, ("involvedObject", "uid")) in uids]

    @cached_property
    def needed(self) -> int:
        """How many pods must yet run at once for it to have started."""
        workload, gang = self.subject.workload, self.subject.gang
        wanted = gang.min_member if gang else sum(pod_set.count for pod_set in workload.pod_sets)
        if workload.kind.may_never_run:
            wanted = 1
        wanted = as_int(get(self.object, ("status", "desiredNumberScheduled"))) or wanted
        succeeded = sum(pod.phase == "Succeeded" for pod in self.all_pods)
        # A Job goes on counting the pods that have been cleared away.
        succeeded = max(succeeded, as_int(get(self.object, ("status", "succeeded"))) or 0)
        completions = as_int(get(self.object, ("spec", "completions")))
        left = wanted - succeeded if completions is None else min(wanted, completions - succeeded)
        return max(left, 1) if wanted else 0

    @property
    def late(self) -> int:
        """The sorts of pod that it cannot do without, and that are made only once the gang runs."""
        gang = self.subject.gang
        return sum(role.is_essential and not role.members for role in gang.roles) if gang else 0

    @property
    def running(self) -> int:
        return sum(pod.is_running for pod in self.pods)

    @property
    def needs_all_at_once(self) -> bool:
        """Otherwise its pods can take turns."""
        return self.subject.workload.strict or self.subject.workload.kind.is_service

    def is_overdue(self, since: str) -> bool:
        return bool(since) and (self.evidence.now - datetime.fromisoformat(since)).total_seconds() > PATIENCE


def created_at(obj: Object) -> str:
    return as_text(get(obj, ("metadata", "creationTimestamp")))


def time_of(event: Object) -> str:
    """When it last happened, to the second. All such times are in UTC, so they sort as text."""
    times = (get(event, ("series", "lastObservedTime")), event.get("lastTimestamp"), event.get("eventTime"))
    return max(map(as_text, (*times, created_at(event))))[:19]


def condition(obj: Object, name: str) -> Object:
    conditions = maps_in(as_map(obj.get("status")).get("conditions"))
    return next((each for each in reversed(conditions) if each.get("type") == name), {})


def holds(obj: Object, name: str) -> bool:
    return condition(obj, name).get("status") == "True"
