"""What a scheduler's module asks to have written. `rules/wiring` does the writing."""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from webhook.fields import Object, as_text, get, name_of
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.records import Wired
from webhook.resources import amounts


class Order(NamedTuple):
    workload: Workload
    gang: Gang
    # The roles whose pods go to this scheduler.
    roles: list[Role]
    # Unique to the workload, and valid as a label value and as an object's name.
    name: str
    context: Context
    # On an UPDATE: the stored workload, and what was written on it.
    stored: Workload | None = None
    wired: Wired | None = None


@dataclass(slots=True)
class Plan:
    # For the pod templates, by pod set.
    labels: dict[str, dict[str, str]] = field(default_factory=dict)
    annotations: dict[str, dict[str, str]] = field(default_factory=dict)
    # For the workload's own annotations, and for its scheduling policy.
    own: Object = field(default_factory=dict)
    policy: Object = field(default_factory=dict)
    # The scheduler keeps the counts that it first saw.
    fixed: bool = False
    # Extra fields for the spec of the PodGroup that the templates name, if they name one.
    pod_group: Object | None = None
    # Keys that show, on any template, that the author has done the wiring.
    claims: tuple[str, ...] = ()
    # Annotations of the workload itself that show the same.
    own_claims: tuple[str, ...] = ()
    # Why no gang may be written, because one could stop the workload at some stage of its life.
    obstacle: str = ""
    # What the submitter of an UPDATE should know of the gang that is already written.
    warning: str = ""
    # The roles for which the scheduler keeps room with pods of its own. Late pods may be among them.
    placeholders: list[Role] = field(default_factory=list)


class Carried(NamedTuple):
    """What a scheduler would put on the PodGroup that it makes for a Job's pods."""

    spec: Object
    labels: Object
    annotations: Object


def everywhere(order: Order, values: dict[str, str]) -> dict[str, dict[str, str]]:
    return {role.pod_set.name: dict(values) for role in order.roles}


def scheduling_policy(order: Order, with_resources: bool = True) -> Plan:
    """For the operators that make a PodGroup from `runPolicy.schedulingPolicy`, and remove it again."""
    plan, default = Plan(), order.workload.policy.default_minimum
    if with_resources and order.gang.min_resources:
        plan.policy["minResources"] = amounts.spell_all(order.gang.min_resources)
    # /scale would leave a count stale, so one is written only where the operator's own is wrong.
    if default and default.value != order.gang.min_member:
        plan.policy["minAvailable"] = order.gang.min_member
    return plan


def out_of_reach(workload: Workload, has_pod_groups: bool = False) -> str:
    """Why nothing that we could write on this kind would make a gang of it. Empty if something would."""
    match workload.kind.family:
        case None:
            return "muster does not know how this kind makes its pods. Name a group in its templates"
        case Family.LEADER_WORKER_SET:
            return "only its controller could make a gang of each group, and it does so only on Volcano"
        case Family.TRAIN_JOB if has_pod_groups:
            return "only Trainer can, and the runtime has no podGroupPolicy"
        case Family.TRAIN_JOB:
            return "Trainer makes none for this scheduler. Describe the gang in the runtime's templates"
    if any(pod_set.membership.stage for pod_set in workload.pod_sets):
        return "its Jobs run in stages, and a gang of them all would never start"
    return ""


def gang_name(obj: Object, nonce: str) -> str:
    return f"{dns_label(name_of(obj), 40)}-{sha256(nonce.encode()).hexdigest()[:10]}"


def is_gang_name(name: str, obj: Object) -> bool:
    """Whether `gang_name` could have given it. The object may have had only a `generateName` then."""
    stem, _, suffix = name.rpartition("-")
    stems = (name_of(obj), as_text(get(obj, ("metadata", "generateName"))) or name_of(obj))
    return stem in [dns_label(text, 40) for text in stems] and bool(re.fullmatch("[0-9a-f]{10}", suffix))


def dns_label(text: str, longest: int) -> str:
    count_work(1 + len(text) // 100)
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:longest].strip("-") or "gang"
