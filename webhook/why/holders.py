"""Whether the work that holds room or quota will give it up by itself."""

from enum import Enum, auto
from typing import NamedTuple

from webhook.fields import get
from webhook.kinds.kind import Kind
from webhook.kinds.reading import kind_for
from webhook.why import ending, killers, operators, startup
from webhook.why.audience import private
from webhook.why.case import Case
from webhook.why.lost_nodes import STUCK_LEAVING
from webhook.why.pods import Owner, Pod
from webhook.why.wording import MOST_NAMED, Title, duration, named

_SERVICE = "is a service, which does not end"
_STUCK = "is stuck"
# They replace each pod that ends. A Node owns the static pods.
_KEEPERS = ("ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Node")
_FAILURES = (
    killers.CRASH,
    killers.OUT_OF_MEMORY,
    killers.PROBE_KILL,
    killers.EVICTED,
    killers.DEADLINE,
)


class Tenure(Enum):
    ENDS = auto()
    STAYS = auto()
    UNKNOWN = auto()


_IN_SHORT = {Tenure.ENDS: "is ending", Tenure.STAYS: "does not end", Tenure.UNKNOWN: "may not end"}


class Holder(NamedTuple):
    workload: Title
    tenure: Tenure
    reason: str = ""
    # For a gang that would end if it were whole: how many more of its pods need a node.
    lacks: int = 0
    case: Case | None = None


def holders_in(case: Case) -> "Holders":
    return case.shared(Holders)


class Holders:
    def __init__(self, case: Case) -> None:
        self._case, self._evidence = case, case.evidence
        self._by_uid: dict[str, Holder] = {}

    def top_of(self, namespace: str, owner: Owner) -> Owner:
        """The workload that it is a part of. A CronJob and its like only make workloads."""
        top = owner
        for each in self._evidence.lineage(namespace, owner):
            kind = self._kind_of(each)
            if kind and not ending.makes_jobs(kind):
                top = each
        return top

    def _kind_of(self, owner: Owner) -> Kind | None:
        context = self._case.subject.context
        return kind_for(
            {"apiVersion": owner.api_version, "kind": owner.kind}, context.known, context.settings
        )

    def of(self, namespace: str, owner: Owner) -> Holder:
        top = self.top_of(namespace, owner)
        if top.uid not in self._by_uid:
            self._by_uid[top.uid] = self._looked_at(namespace, top)
        return self._by_uid[top.uid]

    def of_pod(self, pod: Pod) -> Holder:
        if plain := self.by_the_pod_alone(pod):
            return plain
        holder = self.of(pod.namespace, pod.owner or Owner("v1", "Pod", pod.name, pod.uid))
        case = holder.case
        # Pods that do not need each other end one by one.
        if case and holder.reason.startswith(_STUCK) and case.together == 1 and pod.is_up:
            return Holder(holder.workload, Tenure.ENDS)
        if case is None and not pod.is_endless and pod.is_up and holder.tenure is Tenure.UNKNOWN:
            return Holder(holder.workload, Tenure.ENDS)
        return holder

    def by_the_pod_alone(self, pod: Pod) -> Holder | None:
        """None if its workload decides."""
        if pod.is_leaving:
            seconds = self._case.seconds_since(pod.gone_by)
            if seconds > STUCK_LEAVING:
                return Holder(pod.title, Tenure.STAYS, "is stuck terminating")
            return Holder(pod.title, Tenure.ENDS, f"is terminating, with at most {duration(-seconds)} left")
        if pod.owner and pod.owner.kind in _KEEPERS:
            return Holder(pod.title, Tenure.STAYS, _SERVICE)
        if pod.deadline or (pod.owner is None and pod.object is None and not pod.is_endless):
            return Holder(pod.title, Tenure.ENDS)
        if pod.owner is None and pod.is_endless:
            return Holder(pod.title, Tenure.STAYS, "runs until it is deleted")
        return None

    def _looked_at(self, namespace: str, top: Owner) -> Holder:
        title = top.kind, namespace, top.name
        if top.kind == "Pod":
            pods = self._evidence.pods_of(namespace, top.uid) or []
            pod = next((each for each in pods if each.uid == top.uid), None)
            if pod and (plain := self.by_the_pod_alone(pod._replace(owner=None))):
                return plain
            obj = pod and pod.object and pod.object | {"apiVersion": "v1", "kind": "Pod"}
        elif top.kind in (*_KEEPERS, "Deployment"):
            return Holder(title, Tenure.STAYS, _SERVICE)
        else:
            obj = self._evidence.stored(namespace, top) if self._kind_of(top) else None
        case = self._case.beside(obj) if obj else None
        if case is None:
            return Holder(title, Tenure.UNKNOWN, "may or may not end")
        return Holder(title, *_tenure(case), case)


def what_they_do(holders: list[Holder]) -> str:
    """Of the first few."""
    each_once = list({each.workload: each for each in holders}.values())
    if not each_once:
        return ""
    told = [f"{named(each.workload)} {each.reason}" for each in each_once[:MOST_NAMED]]
    more = [f"and there are {len(each_once) - len(told):,} more"] if each_once[MOST_NAMED:] else []
    namespaces, tenures = {each.workload[1] for each in each_once}, {each.tenure for each in each_once}
    does = _IN_SHORT[tenures.pop() if len(tenures) == 1 else Tenure.UNKNOWN]
    for_others = f"work in {'other' if len(namespaces) == 1 else 'several'} namespaces {does}"
    return private(namespaces, "; ".join([*told, *more]), for_others)


def _tenure(case: Case) -> tuple[Tenure, str, int]:
    obj, kind = case.object, case.subject.workload.kind
    if get(obj, ("metadata", "deletionTimestamp")):
        return Tenure.ENDS, "is being deleted", 0
    if ending.never_ends(kind):
        return Tenure.STAYS, _SERVICE, 0
    if setting := ending.keeps_its_pods(obj):
        return Tenure.STAYS, f"keeps its pods when it has finished, for want of {setting}", 0
    if ending.ending(obj):
        is_left = case.pods and case.seconds_since(ending.ended_at(obj)) > STUCK_LEAVING
        if is_left and not ending.has_setting(obj, "ttlSecondsAfterFinished"):
            return Tenure.STAYS, "has finished, and has left its pods running", 0
        return Tenure.ENDS, "", 0
    if ending.has_setting(obj, "activeDeadlineSeconds"):
        return Tenure.ENDS, "", 0
    is_endless = all(pod.is_endless and not pod.deadline for pod in case.pods)
    if case.pods and is_endless and not ending.ends_its_pods(kind):
        return Tenure.STAYS, "runs until it is deleted", 0
    return _by_its_health(case)


def _by_its_health(case: Case) -> tuple[Tenure, str, int]:
    is_well = len(startup.working(case)) >= case.needed
    faults = operators.dissent(case) if is_well else startup.not_working.find(case)
    restarts_for_ever = not ending.has_setting(case.object, "backoffLimit") and any(
        pod.spec.get("restartPolicy") in ("OnFailure", "Always")
        and not (pod.owner and pod.owner.kind == "Job")
        for pod in case.pods
    )
    # Otherwise each failure counts toward a limit, at which the job ends.
    faults = [each for each in faults if each.kind not in _FAILURES or (restarts_for_ever and each.blocks)]
    lacks = case.together - sum(bool(pod.node) for pod in case.pods)
    # Its pods may fail only for want of the others.
    if stuck := [each for each in faults if each.blocks and not (lacks > 0 and each.kind in _FAILURES)]:
        return Tenure.STAYS, f"{_STUCK} [{stuck[0].rule}]", 0
    if lacks > 0 and (case.together > 1 or not case.unplaced):
        return Tenure.UNKNOWN, f"waits for {lacks:,} more of its pods", lacks
    if any(not each.is_sure for each in faults):
        return Tenure.UNKNOWN, "may be stuck", 0
    return Tenure.ENDS, "", 0
