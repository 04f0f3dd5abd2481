"""Which pods must be placed together, and what they need. Counts are multiplied, never looped over."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Final

from webhook.fields import Object, annotations_of, as_map, as_text, brief, dotted, get, labels_of, maps_in
from webhook.gang.claims import PodClaim, claims_of, devices_of
from webhook.kinds.context import Context
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Workload
from webhook.resources import amounts, names, pod, quantity
from webhook.resources.amounts import Amounts
from webhook.resources.pod import Injected, Surroundings
from webhook.view.device_claims import CLAIM_TEMPLATES, DEVICE_CLAIMS
from webhook.view.limit_ranges import LIMIT_RANGES, ContainerDefaults
from webhook.view.namespaces import NAMESPACES
from webhook.view.native_groups import NATIVE_GROUPS
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.view.runtime_classes import RUNTIME_CLASSES

# The sources that go into a gang's size.
SOURCES: Final = (
    CLAIM_TEMPLATES,
    DEVICE_CLAIMS,
    LIMIT_RANGES,
    NAMESPACES,
    NATIVE_GROUPS,
    PRIORITY_CLASSES,
    RUNTIME_CLASSES,
)

_NO_DEFAULTS: Final = ContainerDefaults({}, {})


@dataclass(slots=True)
class Role:
    pod_set: PodSet
    surroundings: Surroundings
    # For one pod.
    requests: Amounts
    members: int = 0
    # Late pods that are no members, but for which room is kept.
    reserved: int = 0
    claims: tuple[PodClaim, ...] = ()

    @property
    def pods(self) -> int:
        return self.members + self.reserved

    @property
    def is_essential(self) -> bool:
        """Whether the workload cannot run without some of these pods."""
        membership = self.pod_set.membership
        return self.pods > 0 and membership.fewest != 0 and not membership.is_optional


# The roles of each stage, in the order in which the stages run.
Stages = list[list[Role]]


@dataclass(slots=True)
class Gang:
    stages: Stages
    # The stage that `min_member` and `shapes` describe.
    roles: list[Role]
    min_member: int
    min_resources: Amounts
    incomplete: list[str]

    @property
    def devices(self) -> dict[str, int]:
        """Those behind claims, by class. They are no part of `min_resources`, since no node lists them."""
        most: dict[str, int] = {}
        for roles in self.stages:
            if claiming := [(role.claims, role.pods) for role in roles if role.claims]:
                most = Counter(most) | devices_of(claiming)
        return dict(sorted(most.items()))

    @property
    def shapes(self) -> list[Object]:
        """Members that ask for the same, merged across roles."""
        counts: dict[tuple[tuple[str, int], ...], int] = {}
        for role in self.roles:
            if role.members:
                shape = tuple(sorted(role.requests.items()))
                counts[shape] = counts.get(shape, 0) + role.members
        return [{"count": n, "resources": amounts.spell_all(dict(shape))} for shape, n in counts.items()]


def size(workload: Workload, context: Context, stored: bool = False) -> Gang:
    """`stored` says that the API server has already admitted the object once."""
    incomplete = list(workload.unread)
    defaults = _NO_DEFAULTS
    # A stored Pod already has whatever was to be added to it.
    finished = stored and workload.kind.is_pod
    if not finished:
        defaults = context.view[LIMIT_RANGES].get(context.namespace, _NO_DEFAULTS)
        if LIMIT_RANGES.name in context.view.unreadable:
            incomplete.append("LimitRanges")
    honours = workload.keeps_pod_level(context)
    defaults_last = context.view.version >= (1, 37)
    by_stage: dict[int, list[Role]] = {}
    for pod_set in workload.pod_sets:
        injected = pod_set.operator.injected + (() if finished else site_sidecars(pod_set, context))
        overhead = _overhead(pod_set, context, incomplete, finished)
        filled = _NO_DEFAULTS if pod_set.operator.is_open else defaults
        around = Surroundings(filled.requests, filled.limits, overhead, injected, honours, defaults_last)
        role = Role(pod_set, around, pod.requests(pod_set.spec, around))
        if "resourceClaims" in pod_set.spec:
            role.claims = claims_of(pod_set, context)
            if not all(each.is_counted_exactly for each in role.claims):
                incomplete.append(f"devices behind resourceClaims of {brief(pod_set.name)}")
        if in_other_release(role).requests != role.requests:
            incomplete.append(f"the operator's release, which decides the size of {brief(pod_set.name)}")
        by_stage.setdefault(pod_set.membership.stage, []).append(role)
        _note_unreadable(pod_set, incomplete)

    stages = [by_stage[number] for number in sorted(by_stage)]
    needed: Amounts = {}
    for roles in stages:
        _choose_members(roles, workload, context, incomplete)
        amounts.raise_to(needed, total(roles))
    if workload.policy.min_resources_path:
        needed = amounts.read(get(workload.root, workload.policy.min_resources_path))
    # Of stages that weigh the same, the last is the one that does the work.
    main = stages[0] if len(stages) == 1 else max(reversed(stages), key=_weight, default=[])
    return Gang(stages, main, sum(role.members for role in main), needed, sorted(set(incomplete)))


def count_members(workload: Workload) -> int:
    """`min_member` of a workload with one stage, without the cost of sizing its pods."""
    if workload.minimum is None:
        return _floor(workload.pod_sets)
    return min(max(workload.minimum.value, 0), sum(pod_set.prompt for pod_set in workload.pod_sets))


def leanest_runs(gang: Gang) -> list[Stages]:
    """The stages in which the workload could run with least, for each release of its operator that differs.

    Roles shrink to the pods that they can work with, and one that may follow others gets a stage to itself.
    """
    stages = []
    for roles in gang.stages:
        shrunk = [_shrunk(role) for role in roles]
        stages.append([role for role in shrunk if not role.pod_set.membership.may_follow])
        stages += [[role] for role in shrunk if role.pod_set.membership.may_follow]
    if not any(role.pod_set.operator.other_template for roles in stages for role in roles):
        return [stages]
    return [stages, [[in_other_release(role) for role in roles] for roles in stages]]


def _shrunk(role: Role) -> Role:
    fewest = role.pod_set.membership.fewest
    return role if fewest is None else replace(role, members=min(role.members, fewest))


def in_other_release(role: Role) -> Role:
    if role.pod_set.operator.other_template is None:
        return role
    pod_set = replace(role.pod_set, template=role.pod_set.operator.other_template)
    return replace(role, pod_set=pod_set, requests=pod.requests(pod_set.spec, role.surroundings))


def total(roles: list[Role], late_too: bool = True) -> Amounts:
    needed: Amounts = {}
    for role in roles:
        if count := role.pods if late_too else role.members:
            amounts.add_to(needed, role.requests, count)
    return needed


def placement(role: Role, context: Context) -> Object:
    """The role's pod spec, with the selector and tolerations that admission will add to it."""
    spec = role.pod_set.spec
    runtime = context.view[RUNTIME_CLASSES].get(as_text(spec.get("runtimeClassName")))
    if runtime is None:
        return spec
    return spec | {
        "nodeSelector": as_map(spec.get("nodeSelector")) | runtime.node_selector,
        "tolerations": maps_in(spec.get("tolerations")) + runtime.tolerations,
    }


def _choose_members(roles: list[Role], workload: Workload, context: Context, incomplete: list[str]) -> None:
    if workload.minimum is None and not any(role.pod_set.membership.late for role in roles):
        for role in roles:
            role.members = role.pod_set.needed
        return
    early = [role for role in roles if role.pod_set.prompt]
    floor = _floor([role.pod_set for role in early])
    wanted = floor if workload.minimum is None else max(workload.minimum.value, 0)
    if wanted >= floor:
        for role in early:
            role.members = _floor([role.pod_set])
    if missing := wanted - sum(role.members for role in early):
        priorities = context.view[PRIORITY_CLASSES].values
        classes = [as_text(role.pod_set.spec.get("priorityClassName")) for role in early]
        if PRIORITY_CLASSES.name in context.view.unreadable and len(set(classes)) > 1:
            incomplete.append("PriorityClasses")
        # The sort is stable, and kinds list the launcher or head first.
        for role, _ in sorted(zip(early, classes, strict=True), key=lambda pair: -priorities.get(pair[1], 0)):
            more = min(missing, role.pod_set.prompt - role.members)
            role.members += more
            missing -= more
    if wanted:
        for role in roles:
            if role.pod_set.membership.late:
                role.reserved = role.pod_set.needed - role.members


def _floor(pod_sets: list[PodSet]) -> int:
    return sum(min(pod_set.needed, pod_set.prompt) for pod_set in pod_sets)


def _weight(roles: list[Role]) -> tuple[int, int]:
    devices = sum(size for name, size in total(roles).items() if names.is_device(name))
    return devices, sum(role.pods for role in roles)


def site_sidecars(pod_set: PodSet, context: Context) -> tuple[Injected, ...]:
    if not context.settings.sidecars:
        return ()
    namespace_labels = context.view[NAMESPACES].get(context.namespace, {})
    present = {container.name for container in pod_set.containers}
    return tuple(
        sidecar.container
        for sidecar in context.settings.sidecars
        if sidecar.container.name not in present
        and sidecar.namespace_labels.items() <= namespace_labels.items()
        and sidecar.pod_labels.items() <= (labels_of(pod_set.template) | pod_set.operator.labels).items()
        and sidecar.pod_annotations.items() <= annotations_of(pod_set.template).items()
    )


def _overhead(pod_set: PodSet, context: Context, incomplete: list[str], finished: bool) -> Amounts:
    name = as_text(pod_set.spec.get("runtimeClassName"))
    if finished or not name or pod_set.spec.get("overhead"):
        return amounts.read(pod_set.spec.get("overhead"))
    if runtime := context.view[RUNTIME_CLASSES].get(name):
        return runtime.overhead
    incomplete.append(f"RuntimeClass {brief(name)}")
    return {}


def _note_unreadable(pod_set: PodSet, incomplete: list[str]) -> None:
    if pod_set.editable and pod_set.origins is None and pod_set.looks_plain:
        return
    for key in ("containers", "initContainers"):
        for container in maps_in(pod_set.spec.get(key)):
            resources = as_map(container.get("resources"))
            for section in names.SECTIONS:
                for name, value in as_map(resources.get(section)).items():
                    if value is not None and quantity.nanos(value) is None:
                        where = f"container {brief(container.get('name'))} in {brief(pod_set.name)}"
                        incomplete.append(f"{dotted((section, name))} of {where}")
