"""What a scheduler's module asks to have written. `rules/wiring.py` does the writing."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from webhook.fields import Object
from webhook.gang.sizing import Gang, Role
from webhook.kinds.model import Context, Workload
from webhook.resources import amounts


class Order(NamedTuple):
    workload: Workload
    gang: Gang
    # The roles whose pods go to this scheduler.
    roles: list[Role]
    # Unique to the workload, and valid as a label value and as an object's name.
    name: str
    context: Context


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


def everywhere(order: Order, values: dict[str, str]) -> dict[str, dict[str, str]]:
    return {role.pod_set.name: dict(values) for role in order.roles}


def scheduling_policy(order: Order) -> Plan:
    """For the operators that make a PodGroup from `runPolicy.schedulingPolicy`."""
    plan, default = Plan(), order.workload.operator_minimum
    if order.gang.min_resources:
        plan.policy["minResources"] = amounts.spell_all(order.gang.min_resources)
    # /scale would leave a count stale, so one is written only where the operator's own is wrong.
    if default and default.value != order.gang.min_member:
        plan.policy["minAvailable"] = order.gang.min_member
    return plan


def dns_label(text: str, longest: int) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:longest].strip("-") or "gang"
