"""The most that a workload can hold at once: with autoscaling, elastic replicas and parallel trials."""

from webhook.fields import as_map
from webhook.gang.overlap import heaviest_overlap
from webhook.gang.sizing import Gang, Role
from webhook.kinds.flow import Flow
from webhook.kinds.pod_set import UNBOUNDED, PodSet
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.resources import amounts, names, pod
from webhook.resources.amounts import Amounts

# What one pod has of something, by the id of its pod set.
Weights = dict[int, int]


class Peak:
    def __init__(self, workload: Workload, gang: Gang) -> None:
        self._workload = workload
        self.roles = [role for roles in gang.stages for role in roles]
        # The parts of a workflow that cannot be followed.
        self.unread: list[str] = []
        self._flows = {
            id(each): each.flow(self.unread)
            for each in (workload, *workload.components.values())
            if each.flow
        }
        self._is_a_sum = len(gang.stages) < 2 and not self._flows and not workload.components

    def of(self, weights: Weights) -> int:
        return self._of_workload(self._workload, weights)

    def of_each(self, held: list[Amounts]) -> Amounts:
        """`held` has what one pod of each role holds."""
        found: Amounts = {}
        if self._is_a_sum:
            for role, sizes in zip(self.roles, held, strict=True):
                amounts.add_to(found, sizes, self.pods_of(role.pod_set))
        else:
            for name in {name for sizes in held for name in sizes}:
                pairs = zip(self.roles, held, strict=True)
                found[name] = self.of({id(role.pod_set): sizes.get(name, 0) for role, sizes in pairs})
        return {name: size for name, size in found.items() if size}

    def pods_of(self, pod_set: PodSet) -> int:
        owner = self._workload.owner_of(pod_set)
        return self._of_workload(owner, {id(pod_set): 1}) if owner.flow else _copies(owner, pod_set.most)

    def _of_workload(self, workload: Workload, weights: Weights) -> int:
        count_work(len(workload.pod_sets))
        if workload.flow:
            flow = self._flows[id(workload)]
            heaviest = max([weights.get(id(each), 0) for each in workload.pod_sets], default=0)
            most = min(_of_flow(flow, weights, {}), heaviest * (flow.most_pods or UNBOUNDED))
            return most * workload.trial.parallel_runs
        own = [each for each in workload.pod_sets if each.component not in workload.components]
        sizes = [weights.get(id(each), 0) * _copies(workload, each.most) for each in own]
        wrapped = sum([self._of_workload(each, weights) for each in workload.components.values()])
        if not any(each.membership.after for each in own):
            return wrapped + sum(sizes)
        # Katib splits a pod set in two, and both parts keep its position.
        turns = max(each.membership.position for each in own) + 1
        by_turn, after = [0] * turns, [0] * turns
        for each, size in zip(own, sizes, strict=True):
            by_turn[each.membership.position] += size
            after[each.membership.position] = each.membership.after
        return heaviest_overlap(by_turn, after)


def _copies(workload: Workload, pods: int) -> int:
    return pods if pods >= UNBOUNDED else min(pods * workload.trial.parallel_runs, UNBOUNDED)


def _of_flow(flow: Flow, weights: Weights, known: dict[int, int]) -> int:
    if id(flow) not in known:
        count_work(len(flow.steps))
        each = [
            _of_flow(step.runs, weights, known)
            if isinstance(step.runs, Flow)
            else weights.get(id(step.runs), 0)
            for step in flow.steps
        ]
        times = [min(step.times, flow.most_steps or step.times) for step in flow.steps]
        sizes = [size * count for size, count in zip(each, times, strict=True)]
        most = heaviest_overlap(sizes, [step.after for step in flow.steps])
        known[id(flow)] = min(most, _heaviest(each, times, flow.most_steps)) if flow.most_steps else most
    return known[id(flow)]


def _heaviest(sizes: list[int], times: list[int], number: int) -> int:
    total = 0
    for size, count in sorted(zip(sizes, times, strict=True), reverse=True):
        total, number = total + size * min(count, number), max(number - count, 0)
    return total


def held_by(role: Role) -> Amounts:
    """By one pod. A device that is left on the template's pod is moved when the pods are made."""
    if role.pod_set.looks_plain:
        return role.requests
    held, stated = dict(role.requests), pod.stated_requests(as_map(role.pod_set.spec))
    amounts.raise_to(
        held, {name: size for name, size in stated.items() if size and not names.is_pod_level(name)}
    )
    return held


def is_fixed(workload: Workload, gang: Gang) -> bool:
    """Whether the gang is all that it will ever hold."""
    if len(gang.stages) != 1 or workload.trial.parallel_runs > 1 or workload.components or workload.flow:
        return False
    return all(role.pods == role.pod_set.most and role.pod_set.looks_plain for role in gang.roles)


def max_resources(workload: Workload, gang: Gang) -> Amounts:
    if is_fixed(workload, gang) and not workload.policy.min_resources_path:
        return gang.min_resources
    peak = Peak(workload, gang)
    return peak.of_each([held_by(role) for role in peak.roles])
