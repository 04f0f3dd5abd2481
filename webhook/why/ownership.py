"""What an object owns, however indirectly, for evidence that has its objects in lists."""

from abc import ABC, abstractmethod
from collections import defaultdict

from webhook.fields import Object, as_map, get, maps_in
from webhook.why.evidence import EVENTS, Listing
from webhook.why.pods import Owner, Pod, owner_in

# The longest real chain, from an InferenceService through Knative to its pods, has six.
_LONGEST_LINEAGE = 10


class Ownership(ABC):
    def __init__(self) -> None:
        self._pods_by_owner: dict[str, dict[str, list[Pod]]] = {}
        self._pods_by_job: dict[str, dict[str, list[Pod]]] = {}
        self._objects_by_owner: dict[tuple[Listing, str], dict[str, list[Object]]] = {}

    @abstractmethod
    def pods(self, namespace: str) -> list[Pod] | None: ...

    @abstractmethod
    def objects(self, listing: Listing, namespace: str) -> list[Object] | None: ...

    @abstractmethod
    def _owner_above(self, namespace: str, owner: Owner) -> Owner | None: ...

    def pods_of(self, namespace: str, uid: str) -> list[Pod] | None:
        pods = self.pods(namespace)
        if pods is None:
            return None
        if of_a_job := self._pods_of_jobs(namespace, pods).get(uid):
            return of_a_job
        if namespace not in self._pods_by_owner:
            index = self._pods_by_owner[namespace] = defaultdict(list)
            for pod in pods:
                for above in {pod.uid, *(each.uid for each in self.lineage(namespace, pod.owner))}:
                    index[above].append(pod)
        return self._pods_by_owner[namespace].get(uid, [])

    def _pods_of_jobs(self, namespace: str, pods: list[Pod]) -> dict[str, list[Pod]]:
        """Nothing but a pod stands between a Job and its pods, so they are found without reading more."""
        if namespace not in self._pods_by_job:
            index = self._pods_by_job[namespace] = defaultdict(list)
            owners = {pod.uid: pod.owner for pod in pods}
            for pod in pods:
                owner = pod.owner and owners.get(pod.owner.uid, pod.owner)
                if owner and (owner.api_version, owner.kind) == ("batch/v1", "Job"):
                    index[owner.uid].append(pod)
        return self._pods_by_job[namespace]

    def events_of(self, namespace: str, uid: str) -> list[Object] | None:
        return self.objects_of(EVENTS, namespace, uid)

    def objects_of(self, listing: Listing, namespace: str, uid: str) -> list[Object] | None:
        objects = self.objects(listing, namespace)
        if objects is None:
            return None
        if (listing, namespace) not in self._objects_by_owner:
            index = self._objects_by_owner[listing, namespace] = defaultdict(list)
            for obj in objects:
                # Each pod of a group is an owner of the group's Workload.
                references = maps_in(get(obj, ("metadata", "ownerReferences")))
                owners = [as_map(obj.get("involvedObject"))] if listing is EVENTS else references
                above = {each.uid for owner in owners for each in self.lineage(namespace, owner_in(owner))}
                for each_uid in above:
                    index[each_uid].append(obj)
        return self._objects_by_owner[listing, namespace].get(uid, [])

    def lineage(self, namespace: str, owner: Owner | None) -> list[Owner]:
        found: list[Owner] = []
        while owner and owner not in found and len(found) < _LONGEST_LINEAGE:
            found.append(owner)
            owner = self._owner_above(namespace, owner)
        return found
