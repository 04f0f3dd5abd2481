"""Kueue's queues, and the objects that they name."""

from collections.abc import Mapping
from functools import partial
from sys import intern
from typing import NamedTuple

from webhook.fields import Object, as_int, as_list, as_map, as_text, get, maps_in, name_of
from webhook.resources import amounts
from webhook.resources.quantity import ONE
from webhook.systems.kueue.cohorts import Cohorts, Lending, Member, Share, Stock
from webhook.view.pools import lasting_taints
from webhook.view.release_marks import MARK_KEYS, Marks, marks_of
from webhook.view.source import Items, Source, by_name, by_namespace
from webhook.view.tolerations import Taint

MULTI_KUEUE = "kueue.x-k8s.io/multikueue"
PROVISIONING = "kueue.x-k8s.io/provisioning-request"

_VERSIONS = ("v1beta2", "v1beta1")
_LONGEST_REASON = 200


class LocalQueue(NamedTuple):
    cluster_queue: str
    # Its `stopPolicy`, if that stops it.
    stop: str
    # Kueue serves v1beta2 from 0.15, so this one may be older.
    is_old: bool


class ResourceGroup(NamedTuple):
    covered: frozenset[str]
    flavors: tuple[str, ...]


class ClusterQueue(NamedTuple):
    name: str
    member: Member
    groups: tuple[ResourceGroup, ...]
    # None selects no namespace.
    selector: Object | None
    stop: str
    # Its admission checks, each with the flavors that it is for. No flavors means all.
    checks: Mapping[str, tuple[str, ...]]
    # What Kueue says against it.
    inactive: str

    @property
    def flavors(self) -> list[str]:
        return [flavor for group in self.groups for flavor in group.flavors]


class ClusterQueues(NamedTuple):
    by_name: Mapping[str, ClusterQueue]
    lending: Lending


class Flavor(NamedTuple):
    labels: Mapping[str, str]
    taints: tuple[Taint, ...]
    tolerations: list[Object]
    topology: str
    marks: Marks


class AdmissionCheck(NamedTuple):
    controller: str
    is_active: bool


def _stop(spec: Object) -> str:
    return spec["stopPolicy"] if spec.get("stopPolicy") in ("Hold", "HoldAndDrain") else ""


def _active_condition(obj: Object) -> Object:
    conditions = maps_in(get(obj, ("status", "conditions")))
    return next((each for each in conditions if each.get("type") == "Active"), {})


def _local_queue(obj: Object) -> LocalQueue:
    spec = as_map(obj.get("spec"))
    is_old = as_text(obj.get("apiVersion")).endswith("/v1beta1")
    return LocalQueue(intern(as_text(spec.get("clusterQueue"))), _stop(spec), is_old)


def _shares(spec: Object) -> dict[Stock, Share]:
    shares = {}
    for group in maps_in(spec.get("resourceGroups")):
        for flavor in maps_in(group.get("flavors")):
            for entry in maps_in(flavor.get("resources")):
                name = intern(as_text(entry.get("name")))
                sizes = amounts.read(entry)
                # Kueue counts cpu in thousandths, and all else in whole units.
                if name != "cpu":
                    sizes = {key: size + -size % ONE for key, size in sizes.items()}
                shares[intern(as_text(flavor.get("name"))), name] = Share(
                    sizes.get("nominalQuota", 0), sizes.get("borrowingLimit"), sizes.get("lendingLimit")
                )
    return shares


def _texts(value: object) -> tuple[str, ...]:
    return tuple(intern(as_text(each)) for each in as_list(value))


def _group(group: Object) -> ResourceGroup:
    flavors = [flavor.get("name") for flavor in maps_in(group.get("flavors"))]
    return ResourceGroup(frozenset(_texts(group.get("coveredResources"))), _texts(flavors))


def _cluster_queue(obj: Object) -> ClusterQueue:
    spec, active = as_map(obj.get("spec")), _active_condition(obj)
    checks: dict[str, tuple[str, ...]] = dict.fromkeys(_texts(spec.get("admissionChecks")), ())
    for rule in maps_in(get(spec, ("admissionChecksStrategy", "admissionChecks"))):
        checks[as_text(rule.get("name"))] = _texts(rule.get("onFlavors"))
    reason = as_text(active.get("message")) or as_text(active.get("reason")) or "Active is False"
    selector = spec.get("namespaceSelector")
    return ClusterQueue(
        name_of(obj),
        Member(intern(as_text(spec.get("cohortName") or spec.get("cohort"))), _shares(spec), marks_of(obj)),
        tuple(map(_group, maps_in(spec.get("resourceGroups")))),
        selector if isinstance(selector, dict) else None,
        _stop(spec),
        checks,
        reason[:_LONGEST_REASON] if active.get("status") == "False" else "",
    )


def _cluster_queues(items: Items) -> ClusterQueues:
    return ClusterQueues(by_name(items), Lending(queue.member for queue in items.values()))


def _cohort(obj: Object) -> Member:
    spec = as_map(obj.get("spec"))
    return Member(intern(as_text(spec.get("parentName") or spec.get("parent"))), _shares(spec), marks_of(obj))


def _cohorts(items: Items) -> Cohorts:
    return Cohorts({name: cohort for name, cohort in by_name(items).items() if name})


def _flavor(obj: Object) -> Flavor:
    spec = as_map(obj.get("spec"))
    return Flavor(
        {key: as_text(value) for key, value in as_map(spec.get("nodeLabels")).items()},
        lasting_taints(maps_in(spec.get("nodeTaints"))),
        maps_in(spec.get("tolerations")),
        as_text(spec.get("topologyName")),
        marks_of(obj),
    )


def _levels(obj: Object) -> tuple[str, ...]:
    return _texts([level.get("nodeLabel") for level in maps_in(get(obj, ("spec", "levels")))])


def _admission_check(obj: Object) -> AdmissionCheck:
    controller, active = as_text(get(obj, ("spec", "controllerName"))), _active_condition(obj)
    # A file has no status. Kueue activates its own two sorts of check by itself.
    is_active = active.get("status") == "True" if active else controller in (MULTI_KUEUE, PROVISIONING)
    return AdmissionCheck(controller, is_active)


def _priority(obj: Object) -> int:
    return as_int(obj.get("value")) or 0


_source = partial(Source, "kueue.x-k8s.io", _VERSIONS, fields=("spec",))
_once_alpha = partial(Source, "kueue.x-k8s.io", (*_VERSIONS, "v1alpha1"), fields=("spec",))

LOCAL_QUEUES: Source[dict[str, dict[str, LocalQueue]]] = _source(
    "LocalQueue",
    "localqueues",
    keep=_local_queue,
    build=by_namespace,
    fields=("spec.clusterQueue", "spec.stopPolicy"),
    namespaced=True,
    concerns_others=True,
)
CLUSTER_QUEUES: Source[ClusterQueues] = _source(
    "ClusterQueue",
    "clusterqueues",
    keep=_cluster_queue,
    build=_cluster_queues,
    fields=("spec", "status.conditions"),
    metadata_keys=MARK_KEYS,
)
COHORTS: Source[Cohorts] = _once_alpha(
    "Cohort", "cohorts", keep=_cohort, build=_cohorts, metadata_keys=MARK_KEYS
)
FLAVORS: Source[dict[str, Flavor]] = _source(
    "ResourceFlavor", "resourceflavors", keep=_flavor, build=by_name, metadata_keys=MARK_KEYS
)
TOPOLOGIES: Source[dict[str, tuple[str, ...]]] = _once_alpha(
    "Topology", "topologies", keep=_levels, build=by_name
)
ADMISSION_CHECKS: Source[dict[str, AdmissionCheck]] = _source(
    "AdmissionCheck",
    "admissionchecks",
    keep=_admission_check,
    build=by_name,
    fields=("spec.controllerName", "status.conditions"),
)
WORKLOAD_PRIORITIES: Source[dict[str, int]] = _source(
    "WorkloadPriorityClass", "workloadpriorityclasses", keep=_priority, build=by_name, fields=("value",)
)
SOURCES = (LOCAL_QUEUES, CLUSTER_QUEUES, COHORTS, FLAVORS, TOPOLOGIES, ADMISSION_CHECKS, WORKLOAD_PRIORITIES)
