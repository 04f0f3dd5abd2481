"""The devices behind a pod's claims, counted by class."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from webhook.fields import as_text
from webhook.kinds.context import Context
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import entries
from webhook.pacing import count_work
from webhook.view.device_claims import CLAIM_TEMPLATES, DEVICE_CLAIMS, MOST_DEVICES, DeviceClaim


class PodClaim(NamedTuple):
    # In the pod, and its place in `resourceClaims`.
    name: str
    position: int
    # The claim or the template that it names.
    target: str
    is_template: bool
    # Each pod gets one of its own.
    is_per_pod: bool
    # None if it is not in view.
    claim: DeviceClaim | None

    @property
    def counts(self) -> Counter[str]:
        """What it is sure to get. Of several ways, that is known only if they are of one class."""
        count_work(2)
        found: Counter[str] = Counter()
        for asks in self.claim.requests if self.claim else ():
            if len({ask.device_class for ask in asks}) == 1:
                found[asks[0].device_class] += min(1 if ask.number is None else ask.number for ask in asks)
        return +found

    @property
    def is_counted_exactly(self) -> bool:
        if self.claim is None or not (self.claim.requests or self.is_template):
            return False
        count_work(len(self.claim.requests))
        ways = [{(ask.device_class, ask.number) for ask in asks} for asks in self.claim.requests]
        return all(len(way) == 1 and way.pop()[1] for way in ways)

    @property
    def charges(self) -> Counter[str]:
        """What a ResourceQuota counts: the most that it could get of each class."""
        found: Counter[str] = Counter()
        for asks in self.claim.requests if self.claim else ():
            count_work(len(asks))
            most: Counter[str] = Counter()
            for ask in asks:
                most |= Counter({ask.device_class: MOST_DEVICES if ask.number is None else ask.number})
            found += most
        return found


def claims_of(pod_set: PodSet, context: Context) -> tuple[PodClaim, ...]:
    found, spec = [], pod_set.spec
    for entry, (position,) in entries(spec.get("resourceClaims"), ()):
        count_work(2)
        name, template = as_text(entry.get("name")), as_text(entry.get("resourceClaimTemplateName"))
        target = template or as_text(entry.get("resourceClaimName"))
        claim = context.view[CLAIM_TEMPLATES if template else DEVICE_CLAIMS].get((context.namespace, target))
        # A PodGroup may make one claim of the template for all of its pods.
        may_be_shared = spec.get("schedulingGroup") or (name, template) in pod_set.operator.group_claims
        is_per_pod = bool(template) and not may_be_shared
        found.append(PodClaim(name, int(position), target, bool(template), is_per_pod, claim))
    return tuple(found)


def devices_of(groups: Iterable[tuple[tuple[PodClaim, ...], int]]) -> Counter[str]:
    """From the claims of each sort of pod, and how many there are of it. A shared claim counts once."""
    total: Counter[str] = Counter()
    shared = {}
    for claims, pods in groups:
        for each in claims:
            if each.is_per_pod:
                total.update({name: count * pods for name, count in each.counts.items()})
            elif pods:
                shared[each.is_template, each.target] = each.counts
    for counts in shared.values():
        total.update(counts)
    return +total
