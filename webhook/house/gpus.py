"""How many GPUs a pod holds, whoever made them and however it asks. A share or a slice counts as one."""

import re
from typing import NamedTuple

from webhook.fields import brief, maps_in
from webhook.gang.claims import PodClaim
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.resources import pod
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE
from webhook.resources.shared_gpus import gpu_unit
from webhook.view.device_claims import COMPUTE_DOMAINS, Ask
from webhook.view.device_classes import DEVICE_CLASSES, IMPLICIT_PREFIX

_GPU_CLASS = re.compile(r"(?<![a-z])(v?gpus?|mig)(?![a-z])", re.IGNORECASE)
_FABRIC = re.compile(r"compute-domain|\bdra\.?net\b")


class Gpus(NamedTuple):
    # What each pod has at least and at most. They differ where a claim has several ways.
    least: int
    most: int
    # Behind each claim that pods share, by the claim.
    shared: dict[object, int]
    # What keeps the count from being known. Empty if nothing does.
    unread: str = ""


def gpus_of(role: Role, held: Amounts, context: Context) -> Gpus:
    count = _requested(role, held, context)
    if "metadata" in role.pod_set.template and (part := context.known.fraction_in(role.pod_set.template)):
        count = max(count, part.devices)
    found = Gpus(count, count, {})
    for claim in role.claims:
        found = _with_claim(found, claim, role, context)
    return found


def is_of_gpus(resource: str, context: Context) -> bool:
    return bool(_unit(resource, context))


def _requested(role: Role, held: Amounts, context: Context) -> int:
    if held.keys() <= {"cpu", "memory", context.settings.gpu_resource}:
        return held.get(context.settings.gpu_resource, 0) // ONE
    count = _cards(held, context)
    if any(gpu_unit(name) == "part" for name in held):
        containers = maps_in(role.pod_set.spec.get("containers"))
        return max(count, sum(_cards(pod.stated_requests(each), context) for each in containers))
    return count


def _cards(requests: Amounts, context: Context) -> int:
    cards = least = 0
    for name, size in requests.items():
        unit = _unit(name, context)
        if unit == "card":
            cards += size // ONE
        elif unit and size:
            least = max(least, -(-size // (100 * ONE)) if unit == "hundredth" else 1)
    return max(cards, least)


def _unit(resource: str, context: Context) -> str:
    if resource == context.settings.gpu_resource:
        return "card"
    classes = context.view[DEVICE_CLASSES].serving.get(resource, ())
    if resource.startswith(IMPLICIT_PREFIX):
        classes = [resource.removeprefix(IMPLICIT_PREFIX)]
    return "card" if any(_is_gpu_class(each, context) for each in classes) else gpu_unit(resource)


def _is_gpu_class(name: str, context: Context) -> bool | None:
    """By its name, or the driver that it selects. None if the name does not tell and it is not in view."""
    selectors = context.view[DEVICE_CLASSES].selectors.get(name)
    text = " ".join([name, *(selectors or ())])
    if _FABRIC.search(text):
        return False
    return bool(_GPU_CLASS.search(text)) or (None if selectors is None else False)


def _with_claim(found: Gpus, entry: PodClaim, role: Role, context: Context) -> Gpus:
    if entry.claim is None or not (entry.claim.requests or entry.is_template):
        is_a_channel = (context.namespace, entry.target) in context.view[COMPUTE_DOMAINS]
        kind = "ResourceClaimTemplate" if entry.is_template else "ResourceClaim"
        return found if is_a_channel else found._replace(unread=f"{kind} {brief(entry.target)}")
    least = most = 0
    for asks in entry.claim.requests:
        counts = [_gpus_in(ask, context) for ask in asks]
        if None in counts:
            found = found._replace(unread=f"how many GPUs {brief(entry.target)} gives")
        least, most = least + min(each or 0 for each in counts), most + max(each or 0 for each in counts)
    if entry.is_template and (entry.name, entry.target) not in role.pod_set.operator.group_claims:
        return found._replace(least=found.least + least, most=found.most + most)
    jobs = role.pod_set.most // (role.pod_set.membership.in_one_part or role.pod_set.most or 1)
    key, claims = ((role.pod_set.name, entry.name), jobs) if entry.is_template else (entry.target, 1)
    return found._replace(shared=found.shared | {key: most * claims})


def _gpus_in(ask: Ask, context: Context) -> int | None:
    is_gpu = False if ask.is_admin else _is_gpu_class(ask.device_class, context)
    if is_gpu is False:
        return 0
    return (ask.number or None) if is_gpu else None
