"""What DRA's claims and their templates ask for."""

from sys import intern
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_int, as_list, as_map, as_text, get, maps_in
from webhook.view.device_classes import DRA_VERSIONS, selectors_of
from webhook.view.interning import interned
from webhook.view.source import Source, as_kept

# In one claim.
MOST_DEVICES = 32


class Ask(NamedTuple):
    # Its request's, and after a slash its own if it is one of several.
    name: str
    device_class: str
    selectors: tuple[str, ...]
    # None is all that match, and at least one. 0 is a mode that we do not know.
    number: int | None
    # It takes devices from no one.
    is_admin: bool


class Alike(NamedTuple):
    """The devices of these requests must agree in an attribute. No requests means all."""

    attribute: str
    requests: frozenset[str]

    def binds(self, ask: Ask) -> bool:
        return not self.requests or ask.name in self.requests or ask.name.partition("/")[0] in self.requests


class DeviceClaim(NamedTuple):
    # For each request, the asks of which one must be met.
    requests: tuple[tuple[Ask, ...], ...]
    alike: tuple[Alike, ...] = ()


def _ask(name: str, fields: Object) -> Ask:
    counts = {"ExactCount": max(as_int(fields.get("count")) or 1, 0), "All": None}
    return Ask(
        name,
        intern(as_text(fields.get("deviceClassName"))),
        selectors_of(fields),
        counts.get(as_text(fields.get("allocationMode")) or "ExactCount", 0),
        fields.get("adminAccess") is True,
    )


def _asks(request: Object) -> tuple[Ask, ...]:
    name = as_text(request.get("name"))
    ways = maps_in(request.get("firstAvailable"))
    several = tuple(_ask(f"{name}/{as_text(each.get('name'))}", each) for each in ways)
    # In v1beta1 there is no `exactly`.
    return several or (_ask(name, as_map(request.get("exactly")) or request),)


def _of_spec(spec: object) -> DeviceClaim:
    devices = as_map(get(spec, ("devices",)))
    alike = [
        Alike(as_text(each["matchAttribute"]), frozenset(map(as_text, as_list(each.get("requests")))))
        for each in maps_in(devices.get("constraints"))
        if each.get("matchAttribute")
    ]
    requests = tuple(map(_asks, maps_in(devices.get("requests"))))
    claim: DeviceClaim = interned(DeviceClaim(requests, tuple(alike)))
    return claim


def _claim(obj: Object) -> DeviceClaim:
    """There may be thousands that were made for a pod each. Of those, only the name is worth its room."""
    is_generated = "resource.kubernetes.io/pod-claim-name" in annotations_of(obj)
    return _of_spec(None if is_generated else obj.get("spec"))


DEVICE_CLAIMS = Source(
    "resource.k8s.io",
    DRA_VERSIONS,
    "ResourceClaim",
    "resourceclaims",
    keep=_claim,
    build=as_kept,
    fields=("spec.devices.requests", "spec.devices.constraints"),
    namespaced=True,
)
CLAIM_TEMPLATES = Source(
    "resource.k8s.io",
    DRA_VERSIONS,
    "ResourceClaimTemplate",
    "resourceclaimtemplates",
    keep=lambda obj: _of_spec(get(obj, ("spec", "spec"))),
    build=as_kept,
    fields=("spec.spec.devices.requests", "spec.spec.devices.constraints"),
    namespaced=True,
)
# NVIDIA's controller makes the template that one of these names.
COMPUTE_DOMAINS = Source(
    "resource.nvidia.com",
    ("v1beta1",),
    "ComputeDomain",
    "computedomains",
    keep=lambda obj: as_text(get(obj, ("spec", "channel", "resourceClaimTemplate", "name"))),
    build=lambda items: frozenset((namespace, template) for (namespace, _), template in items.items()),
    fields=("spec.channel.resourceClaimTemplate",),
    namespaced=True,
)
