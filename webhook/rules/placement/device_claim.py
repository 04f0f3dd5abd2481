"""Claims that DRA could never allocate."""

from collections import Counter
from collections.abc import Iterator

from webhook.capacity.candidates import all_nodes
from webhook.capacity.subject import Subject
from webhook.capacity.usable_nodes import nodes_for
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.faults.suggestions import Suggestions
from webhook.fields import Path, brief, looks_unfilled, quoted
from webhook.gang.claims import PodClaim
from webhook.gang.sizing import Role, Stages
from webhook.resources.quantity import ONE
from webhook.rules.implied_gang import as_implied_gang
from webhook.rules.placement.allocation import Allocating
from webhook.rules.proof import for_each_pod, has_pods_to_make, weigh
from webhook.view.device_claims import (
    CLAIM_TEMPLATES,
    COMPUTE_DOMAINS,
    DEVICE_CLAIMS,
    MOST_DEVICES,
    Ask,
    DeviceClaim,
)
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.device_slices import DEVICE_SLICES
from webhook.view.karpenter import NODE_POOLS
from webhook.view.nodes import NODES

# Sets of nodes, each with the devices that one of them reaches.
Groups = list[tuple[int, Counter[int]]]


def _may_have_claims(subject: Subject) -> bool:
    view = subject.context.view
    if not has_pods_to_make(subject) or view.is_installed(DEVICE_CLASSES) is False:
        return False
    served = view[DEVICE_CLASSES].serving.keys()
    return any(role.claims or not served.isdisjoint(role.requests) for role in subject.pods)


@check(
    "device-claim",
    Gate.PLACEMENT,
    stops=Stops.ALWAYS,
    warns_by_default=True,
    reads=(DEVICE_CLAIMS, CLAIM_TEMPLATES, COMPUTE_DOMAINS, DEVICE_CLASSES, DEVICE_SLICES, NODES, NODE_POOLS),
    when=_may_have_claims,
)
def device_claim(subject: Subject) -> Iterator[Fault]:
    """Warns where a ResourceClaim, its template or its DeviceClass is missing, or no node's devices could
    meet a pod's [claims](devices.md#claims). It needs to see [the whole cluster](cli.md#the-cluster).

    ```diff
     apiVersion: resource.k8s.io/v1
     kind: ResourceClaimTemplate
     metadata: {name: one-gpu}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    -  resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpus}]
    +  resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
       containers: [{name: main, resources: {claims: [{name: gpu}]}}]
    ```
    """
    claims = _Claims(subject)
    faults = list(for_each_pod(subject, claims.of_pod))
    if not faults and subject.gang and subject.workload.strict:
        faults += weigh(subject.gang, claims.of_gang)
    yield from faults or as_implied_gang(subject, claims.of_gang)


class _Claims:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._view, self._suggestions = subject, subject.context.view, Suggestions()
        self._allocating = Allocating(self._view[DEVICE_SLICES], self._view[DEVICE_CLASSES])

    def of_pod(self, role: Role) -> list[Fault]:
        faults = [
            Fault(Outlook.UNLESS, _path(role, each.position), message, (each.name,))
            for each in role.claims
            if (message := self._of_claim(each) if each.claim else self._absence(each))
        ]
        return faults or list(self._of_nodes(role)) or list(self._of_extended_resources(role))

    def _absence(self, entry: PodClaim) -> str:
        view, namespace, name = self._view, self._subject.context.namespace, entry.target
        source = CLAIM_TEMPLATES if entry.is_template else DEVICE_CLAIMS
        is_to_be_made = entry.is_template and (namespace, name) in view[COMPUTE_DOMAINS]
        if is_to_be_made or not name or looks_unfilled(name) or not view.shows_all(source, namespace):
            return ""
        near = (each for where, each in view[source] if where == namespace)
        hint = self._suggestions.did_you_mean(name, near) or ". Create it, or the pods will wait"
        return f"there is no {source.kind} {quoted(name)} in namespace {quoted(namespace)}{hint}"

    def _of_claim(self, entry: PodClaim) -> str:
        assert entry.claim
        classes, claim = self._view[DEVICE_CLASSES].selectors, quoted(entry.target)
        for name in (ask.device_class for asks in entry.claim.requests for ask in asks):
            if name not in classes and self._view.shows_all(DEVICE_CLASSES):
                hint = self._suggestions.did_you_mean(name, classes) or ". Have its driver installed"
                return f"there is no DeviceClass {quoted(name)}, which {claim} asks for{hint}"
        least = sum(min(ask.number or 0 for ask in asks) for asks in entry.claim.requests)
        if least > MOST_DEVICES:
            return f"{claim} asks for {least} devices, and a claim holds at most {MOST_DEVICES}. Split it"
        return ""

    def _groups(self, role: Role) -> Groups:
        """Of the nodes that the pod may use. Nothing, if it may come to have others."""
        subject, view, supply = self._subject, self._view, self._view[DEVICE_SLICES]
        if not (len(view[NODES]) and view.shows_all(NODES) and view.shows_all(DEVICE_SLICES)):
            return []
        left = nodes_for(subject, role, all_nodes(subject.context))[0]
        if left.pools or left.nodes & subject.once("unsure nodes", lambda: supply.unsure_nodes(left.known)):
            return []
        groups = supply.groups(left.known)
        return [(nodes & left.nodes, stock) for nodes, stock in groups if nodes & left.nodes]

    def _of_nodes(self, role: Role) -> Iterator[Fault]:
        known = _known(role.claims)
        groups = self._groups(role) if known else []
        if not groups or any(self._allocating.can_meet(list(known.values()), stock) for _, stock in groups):
            return
        for entry, claim in known.items():
            for asks in claim.requests:
                most = [max(self._allocating.matching(ask, stock) for _, stock in groups) for ask in asks]
                wanted = [1 if ask.number is None else ask.number for ask in asks]
                if all(has < number for has, number in zip(most, wanted, strict=True)):
                    message = f"{quoted(entry.target)} asks for {_shortfall(asks[-1], most[-1])}"
                    yield Fault(Outlook.UNLESS, _path(role, entry.position), message, ("nodes",))
                    return
        problem = "no node that this pod may use has devices for all of its requests together"
        cure = "Ask for less, or loosen their constraints"
        yield Fault(Outlook.UNLESS, _path(role), f"{problem}. {cure}", ("nodes",))

    def _of_extended_resources(self, role: Role) -> Iterator[Fault]:
        """A device plugin may serve the same name on other nodes."""
        serving, index = self._view[DEVICE_CLASSES].serving, self._view[NODES]
        for name in sorted(serving.keys() & role.requests.keys()) if self._view[DEVICE_SLICES].sorts else ():
            groups, count = self._groups(role), role.requests[name] // ONE
            if not groups or any(nodes & index.having(name, role.requests[name]) for nodes, _ in groups):
                continue
            asks = [Ask("", device_class, (), count, is_admin=False) for device_class in serving[name]]
            most = max(self._allocating.matching(ask, stock) for ask in asks for _, stock in groups)
            if most < count:
                most = max(most, *(index.most(nodes, name) // ONE for nodes, _ in groups))
                message = f"{brief(name)} is served by DRA, so the pod asks for {_shortfall(asks[0], most)}"
                yield Fault(Outlook.UNLESS, role.pod_set.nearest_path("spec"), message, (name,))

    def of_gang(self, stages: Stages) -> Iterator[Fault]:
        for role in (role for roles in stages for role in roles if role.pods > 1):
            own = list(_known(tuple(each for each in role.claims if each.is_per_pod)).values())
            groups = self._groups(role) if own else []
            room = 0
            for nodes, stock in groups:
                room += nodes.bit_count() * self._allocating.most_pods(own, stock, role.pods)
            if groups and room < role.pods:
                message = (
                    f"the gang needs {role.pods} of these pods at once, and the nodes that they may use have "
                    f"devices for at most {room}. Ask for fewer, or add nodes"
                )
                yield Fault(Outlook.UNLESS, _path(role), message, (role.pod_set.name, "pods"))


def _known(claims: tuple[PodClaim, ...]) -> dict[PodClaim, DeviceClaim]:
    """A pod may name a shared claim twice."""
    once = {(each.target, each.position if each.is_template else None): each for each in claims}
    return {each: each.claim for each in once.values() if each.claim and each.claim.requests}


def _shortfall(ask: Ask, most: int) -> str:
    wanted = f"{ask.number or 'all'} of DeviceClass {quoted(ask.device_class)}"
    which = " that pass its selectors" if ask.selectors else ""
    has = f"more than {most}" if most else "any"
    cure = "Ask for fewer" if most else "Check the selectors and the driver"
    return f"{wanted}, and no node that this pod may use has {has}{which}. {cure}"


def _path(role: Role, *position: int) -> Path:
    return role.pod_set.nearest_path("spec", "resourceClaims", *position)
