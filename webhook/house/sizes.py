"""A workload's figures as a house rule sees them, and what of them cannot be read."""

from typing import NamedTuple

from webhook.capacity.subject import Subject
from webhook.fields import Object, brief
from webhook.gang import sizing
from webhook.gang.containers import containers_of, unread_in
from webhook.gang.peak import Peak, held_by, is_fixed
from webhook.gang.sizing import Role
from webhook.house.gpus import Gpus, gpus_of, is_of_gpus
from webhook.kinds.context import Context
from webhook.kinds.pod_set import UNBOUNDED
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.resources.quantity import ONE

# No resource has these names, so they are added up among the resources.
PODS, GPUS = "(pods)", "(gpus)"
FIGURES = {"pods": PODS, "gpus": GPUS, "cpu": "cpu", "memory": "memory"}

_GIB = 2**30 * ONE


class Guess(NamedTuple):
    """Stands for what cannot be read: so many pods, each with so many devices, and so many cores and GiB."""

    pods: int = 0
    devices: int = 0
    rest: int = 0

    def of(self, name: str) -> int:
        return self.rest * _GIB if name == "memory" else (self.rest if name == "cpu" else self.devices) * ONE


# A rule is sure to be broken, or taken to be kept, only if it comes out the same with each of these.
GUESSES = (
    Guess(),
    Guess(1, 1, 1),
    Guess(1, 8, 8),
    Guess(2, 1, UNBOUNDED),
    Guess(UNBOUNDED, 1, 1),
    Guess(UNBOUNDED, UNBOUNDED, UNBOUNDED),
)


class Part(NamedTuple):
    role: Role
    # By one pod, without the GPUs of claims that pods share.
    held: Amounts
    gpus: Gpus
    unknown: frozenset[str]

    def guessed(self, guess: Guess) -> Amounts:
        if not self.unknown:
            return self.held
        return self.held | {name: self.held.get(name, 0) + guess.of(name) for name in self.unknown}


class Sizes:
    def __init__(self, subject: Subject) -> None:
        workload, context = self._workload, self._context = subject.workload, subject.context
        self._gang = subject.gang or sizing.size(workload, context)
        self.peak = Peak(workload, self._gang)
        self.unread = [*workload.unread, *self.peak.unread]
        # Whole pods may be unknown, and not only what a template leaves out.
        self._lacks_pods = bool(self.unread) and not set(self.unread) <= set(workload.unread_bases.values())
        self.parts = [self._part(role) for role in self.peak.roles]
        # Its minimum is its maximum.
        self.is_fixed = is_fixed(workload, self._gang) and not any(part.role.claims for part in self.parts)
        self.is_sure = not self._lacks_pods and not any(part.unknown for part in self.parts)

    def _part(self, role: Role) -> Part:
        held, pod_set = held_by(role), role.pod_set
        gpus, unknown = gpus_of(role, held, self._context), set[str]()
        held = held | {PODS: ONE, GPUS: gpus.most * ONE}
        if gpus.unread:
            unknown.add(GPUS)
            self.unread.append(gpus.unread)
        if id(pod_set.template) in self._workload.unread_bases:
            unknown.update(name for name in (GPUS, "cpu", "memory") if not held.get(name))
        if self._gang.incomplete and (names := _unreadable(role, self._context)):
            unknown |= names
            self.unread.append(f"the resources of {brief(pod_set.name)}")
        return Part(role, held, gpus, frozenset(unknown))

    def most(self, guess: Guess) -> Amounts:
        total = self.peak.of_each([part.guessed(guess) for part in self.parts])
        if self.is_fixed and self.is_sure:
            return total
        return self._with_the_rest(total, [part for part in self.parts if part.role.pod_set.most], guess)

    def least(self, guess: Guess) -> Amounts:
        """Of a workflow, its largest step."""
        stages: dict[object, Amounts] = {}
        needed = [part for part in self.parts if part.role.pods]
        for part in needed:
            pod_set, sizes = part.role.pod_set, part.guessed(guess)
            if part.gpus.least != part.gpus.most:
                sizes = sizes | {GPUS: sizes[GPUS] - (part.gpus.most - part.gpus.least) * ONE}
            stage = id(pod_set) if self._workload.flow else pod_set.membership.stage
            amounts.add_to(stages.setdefault(stage, {}), sizes, part.role.pods)
        total: Amounts = {}
        for sizes in stages.values():
            amounts.raise_to(total, sizes)
        return self._with_the_rest(total, needed, guess)

    def _with_the_rest(self, total: Amounts, parts: list[Part], guess: Guess) -> Amounts:
        if shared := {claim: count for part in parts for claim, count in part.gpus.shared.items()}:
            amounts.add_to(total, {GPUS: sum(shared.values()) * ONE})
        if self._lacks_pods:
            amounts.add_to(total, self._unknown_pod(guess), guess.pods)
        return total

    def _unknown_pod(self, guess: Guess) -> Amounts:
        names = {GPUS, "cpu", "memory", self._context.settings.gpu_resource}
        names.update(name for part in self.parts for name in part.held)
        return {name: guess.of(name) for name in names} | {PODS: ONE}

    def roles(self, guess: Guess, specs: list[Object]) -> list[Object]:
        found = []
        for part, spec in zip(self.parts, specs, strict=True):
            pod_set, sizes = part.role.pod_set, part.guessed(guess)
            if part.gpus.shared:
                sizes = sizes | {GPUS: sizes[GPUS] + sum(part.gpus.shared.values()) * ONE}
            found.append(_role(pod_set.name, self.peak.pods_of(pod_set), sizes, spec))
        if self._lacks_pods and guess.pods:
            found.append(
                _role("", guess.pods, self._unknown_pod(guess), {"containers": [], "initContainers": []})
            )
        return found


def _role(name: str, pods: int, sizes: Amounts, spec: Object) -> Object:
    return {
        "name": name,
        "pods": float(pods),
        "gpus": sizes[GPUS] / ONE,
        "cpu": sizes.get("cpu", 0) / ONE,
        "memory": sizes.get("memory", 0) / ONE,
        "spec": spec,
    }


def _unreadable(role: Role, context: Context) -> set[str]:
    names = {name for each in containers_of(role.pod_set) for name in unread_in(each.fields)}
    return names | {GPUS} if any(is_of_gpus(name, context) for name in names) else names
