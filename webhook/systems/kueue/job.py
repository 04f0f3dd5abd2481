"""A workload as Kueue sees it: its queue, its charge, and the flavors that it may take."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from webhook.capacity.fit import Ceiling
from webhook.capacity.held_job import HeldJob, Release
from webhook.capacity.node_needs import device_tolerations
from webhook.fields import Object, Path, annotations_of, brief, maps_in, quoted
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.workload import Workload
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.systems.kueue.assignment import Allotment, Claim
from webhook.systems.kueue.charge import Charge, charges_of, is_charged_by_its_pods
from webhook.systems.kueue.cohorts import Lending, Member
from webhook.systems.kueue.config import config_in
from webhook.systems.kueue.flavors import objections
from webhook.systems.kueue.sources import (
    ADMISSION_CHECKS,
    CLUSTER_QUEUES,
    COHORTS,
    FLAVORS,
    LOCAL_QUEUES,
    ClusterQueue,
    LocalQueue,
    ResourceGroup,
)
from webhook.systems.kueue.state import sends_away
from webhook.view import View
from webhook.view.cached_property import cached_property
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.release_marks import Marks, marks_of


@dataclass
class KueueJob(HeldJob):
    workload: Workload
    roles: list[Role]
    context: Context
    # Of its LocalQueue, and where that is written or would be.
    name: str
    path: Path
    # Why Kueue may leave the job alone. Empty if it is known not to.
    doubt: str
    # By the flavors that a pod set may take in each group. Most of a job's pod sets may take the same.
    releases_of_choices: dict[object, list[Release]] = field(default_factory=dict, init=False)
    # By the id of a charge, which many pod sets may share.
    releases_of_charge: dict[int, list[Release] | None] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        view, namespace = self.context.view, self.context.namespace
        self.implied_queue = "" if self.doubt else self.name
        if self.queue is None:
            is_known = view.shows_all(LOCAL_QUEUES, namespace) and view.shows_all(CLUSTER_QUEUES)
        else:
            self.is_sent_away = sends_away(self.queue, view)
            has_its_checks = self.queue.checks.keys() <= view[ADMISSION_CHECKS].keys()
            is_known = has_its_checks or view.shows_all(ADMISSION_CHECKS)
        # What is out of view may hide a MultiKueue check.
        self.may_be_sent_away = not is_known
        # Kueue does not look at it until that controller, which may resize it, takes its name off.
        if annotations_of(self.workload.at(self.workload.path)).get("kueue.x-k8s.io/admission-gated-by"):
            self.reprieve = "a controller may change it before Kueue considers it"

    @property
    def local_queue(self) -> LocalQueue | None:
        return self.context.view[LOCAL_QUEUES].get(self.context.namespace, {}).get(self.name)

    @cached_property
    def queue(self) -> ClusterQueue | None:
        local = self.local_queue
        return self.context.view[CLUSTER_QUEUES].by_name.get(local.cluster_queue) if local else None

    @cached_property
    def charges(self) -> list[Charge]:
        """None of them if a part of the workload could not be read."""
        return [] if self.workload.unread else charges_of(self.workload, self.roles, self.context)

    @cached_property
    def lean_charges(self) -> list[Charge]:
        return charges_of(self.workload, self.roles, self.context, lean=True) if self.charges else []

    @cached_property
    def charge_of(self) -> dict[str, Charge]:
        """By the name of a pod set."""
        return {role.pod_set.name: charge for charge in self.charges for role in charge.roles}

    @property
    def is_admitted(self) -> bool:
        kind = self.workload.kind
        # Kueue admits the parts of these one by one, and the object does not show it.
        if kind.is_service or kind.family is Family.LEADER_WORKER_SET or self.workload.path:
            return False
        return self.workload.is_stored and not self.workload.is_held(self.context)

    @cached_property
    def allotments(self) -> list[Allotment]:
        return self.allot(self.charges)

    @property
    def doubt_of_size(self) -> str:
        """Why a charge that is too large may not stop the job."""
        is_elastic = annotations_of(self.workload.root).get("kueue.x-k8s.io/elastic-job") == "true"
        if is_elastic and self.is_admitted:
            return "an elastic job goes on at its old size"
        if self.workload.lifecycle.has_finished_pods:
            return "Kueue does not charge for pods that have finished"
        if not any(allotment.is_too_large() for allotment in self.allot(self.lean_charges)):
            return "other releases of Kueue may charge less"
        return ""

    @cached_property
    def limit_marks(self) -> Marks:
        """Of the releases that can change what its queue gives. Of those that only lend, just its own."""
        assert self.queue
        view, member = self.context.view, self.queue.member
        flavors = [view[FLAVORS][name].marks for name in self.queue.flavors if name in view[FLAVORS]]
        lenders = [
            mark
            for mark in marks_of(self.workload.root)
            if member.parent and view[CLUSTER_QUEUES].lending.has_part_in(mark, member.parent, view[COHORTS])
        ]
        return member.marks.union(lenders, *flavors)

    def allot(self, charges: list[Charge]) -> list[Allotment]:
        """One for each resource group that they need."""
        found = []
        for group in self.queue.groups if self.queue else ():
            claims, covered = [], group.covered
            for charge in charges:
                if needs := {name: size for name, size in charge.amounts.items() if size and name in covered}:
                    claims.append(Claim(charge, needs, self.objections_to(charge, group)))
            if claims:
                found.append(Allotment(group, claims, self._room))
        return found

    def objections_to(self, charge: Charge, group: ResourceGroup) -> dict[str, str]:
        assert self.queue
        found = dict.fromkeys(group.flavors, "")
        for role in charge.roles:
            if not self.workload.has_unknown_placement(role.pod_set):
                found |= objections(role, self._as_kueue_sees(role), group, self.queue, self.context.view)
        return found

    def _as_kueue_sees(self, role: Role) -> Object:
        """A real pod has what the API server's admission gave it. A template does not."""
        if not is_charged_by_its_pods(self.workload):
            return role.pod_set.spec
        spec = sizing.placement(role, self.context)
        added = device_tolerations(role, self.context)
        return spec | {"tolerations": maps_in(spec.get("tolerations")) + added}

    def _room(self, flavor: str, resources: Iterable[str]) -> Amounts:
        assert self.queue
        view = self.context.view
        return room_in(self.queue.member, view[CLUSTER_QUEUES].lending, view, flavor, resources)

    def uncovered(self, charges: list[Charge]) -> list[str]:
        """The resources that they ask for and the queue does not list."""
        counting = config_in(self.context.settings).counting
        if self.queue is None or (counting and counting.ignores_undeclared):
            return []
        asked = {name for charge in charges for name, size in charge.amounts.items() if size}
        # What DRA serves may be charged under another name.
        by_dra = self.context.view[DEVICE_CLASSES].serving
        covered = {name for group in self.queue.groups for name in group.covered}
        # Such a name shows that Kueue is set to transform the resource, as it is for HAMi.
        totals = {name.replace("/total-", "/") for name in covered}
        return sorted(asked.difference({"pods"}, by_dra, covered, totals))

    def ceiling(self, flavor: str, resource: str, most: int) -> Ceiling:
        assert self.queue
        return ceiling_of(self.queue, flavor, resource, most)


def ceiling_of(queue: ClusterQueue, flavor: str, resource: str, most: int) -> Ceiling:
    own, origin = queue.member.share((flavor, resource)).nominal, ""
    if most > own:
        has, borrows = amounts.spell(resource, own), amounts.spell(resource, most - own)
        origin = f"{has} of its own and {borrows} borrowed from cohort {quoted(queue.member.parent)}"
    return Ceiling("ClusterQueue", queue.name, resource, most, origin, part=f"flavor {brief(flavor)}")


def room_in(member: Member, lending: Lending, view: View, flavor: str, resources: Iterable[str]) -> Amounts:
    """The most that a queue could have of each. One with no known limit is left out."""
    if not member.parent or (view.shows_all(CLUSTER_QUEUES) and view.shows_all(COHORTS)):
        return {name: lending.most(member, (flavor, name), view[COHORTS]) for name in resources}
    # It may borrow from queues that are not in view.
    shares = {name: member.share((flavor, name)) for name in resources}
    return {n: s.nominal + s.borrowing_limit for n, s in shares.items() if s.borrowing_limit is not None}
