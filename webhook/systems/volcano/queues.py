"""Which of Volcano's queues a workload goes to, and its ceilings."""

from webhook import annotations
from webhook.capacity.fit import Ceiling
from webhook.capacity.scheduler_job import Move, SchedulerJob
from webhook.fields import Path, annotations_of, as_map, as_text, get, quoted
from webhook.gang.choice import scheduler_name, scheduler_of
from webhook.gang.plan import is_gang_name
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.pod_set import PodSet
from webhook.kinds.workload import Workload
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.systems.volcano.sources import VOLCANO_QUEUES, VOLCANO_ROOT
from webhook.systems.volcano.wiring import GROUP, MIN_MEMBER, ON_PODS
from webhook.view.karpenter import NODE_POOLS
from webhook.view.namespaces import ANNOTATION, NAMESPACES
from webhook.view.nodes import NODES

_DEFAULT = "default"
ON_RAY = "volcano.sh/queue-name"
_MAY_STAY = "it goes to this queue only if Volcano's /podgroups/mutate webhook is on"
_HIERARCHY = "Volcano heeds the tree only with enableHierarchy"


class VolcanoJob(SchedulerJob):
    kind, source, minimum_key = "Volcano Queue", VOLCANO_QUEUES, MIN_MEMBER

    @property
    def is_chosen(self) -> bool:
        # The schema of Volcano's Job fills in the default.
        return self.is_named and self.name != _DEFAULT and not self.move

    def stoppage(self) -> str:
        state = self.queues.by_name[self.name].closed
        return f"{self.kind} {quoted(self.name)} is {quoted(state)}, not Open" if state else ""

    def always_exists(self) -> bool:
        return self.name in (_DEFAULT, VOLCANO_ROOT)

    def takes_jobs(self, name: str) -> bool:
        return name != VOLCANO_ROOT and name not in self.queues.children

    def doubt_of_parents(self) -> str:
        # Volcano's webhook refuses a job of its own kind there, whatever the scheduler heeds.
        return "" if _is_volcanos_own(self.workload) else _HIERARCHY

    def doubt_of_gang(self) -> str:
        is_asked_for = self.workload.annotation(annotations.GANG) == "true"
        is_wired = all(GROUP in annotations_of(role.pod_set.template) for role in self.roles)
        needs_a_group = self.workload.kind.family in (Family.JOBSET, Family.TRAIN_JOB)
        if self.workload.strict and needs_a_group and not (is_asked_for or is_wired):
            return "with no PodGroup for all of them, Volcano runs its pods in waves"
        return super().doubt_of_gang()

    def needs(self, role: Role) -> Amounts:
        return role.requests

    def stated_needs(self) -> Amounts:
        path = self.workload.policy.min_resources_path
        return amounts.read(get(self.workload.root, path)) if path else {}

    def find_ceilings(self) -> list[Ceiling]:
        found = []
        for queue in self.lineage:
            # Volcano fills in the root's with what the nodes have just now.
            if queue.name != VOLCANO_ROOT:
                is_own = queue.name == self.name
                origin = "its capability" if is_own else f"its capability; it is above {quoted(self.name)}"
                doubt = "" if is_own else _HIERARCHY
                for name, most in queue.limits.items():
                    found.append(Ceiling(self.kind, queue.name, name, most, origin, doubt, queue.marks))
        return found + self._left_by_guarantees()

    def _left_by_guarantees(self) -> list[Ceiling]:
        view, nodes = self.context.view, self.context.view[NODES]
        may_grow = bool(self.context.settings.node_pools) or bool(view[NODE_POOLS])
        if not self.queues.assured or may_grow or not (len(nodes) and view.shows_all(NODES)):
            return []
        own = next((queue.assured for queue in reversed(self.lineage) if queue.name != VOLCANO_ROOT), {})
        found = []
        for name, assured in self.queues.assured.items():
            total, others = nodes.total(nodes.everything, name), assured - own.get(name, 0)
            if others > 0 and name != "pods":
                theirs, in_all = amounts.spell(name, others), amounts.spell(name, total)
                origin = f"other queues are guaranteed {theirs} of the nodes' {in_all}"
                most = max(total - others, own.get(name, 0))
                found.append(Ceiling(self.kind, self.name, name, most, origin, "nodes may be added"))
        return found


def volcano_jobs(workload: Workload, roles: list[Role], context: Context) -> list[VolcanoJob | None]:
    """Each component of a wrapper gets a PodGroup of its own."""
    groups: dict[Path | None, list[Role]] = {}
    for role in roles:
        groups.setdefault(role.pod_set.component, []).append(role)
    return [_volcano_job(workload.owner_of(group[0].pod_set), group, context) for group in groups.values()]


def _queue_path(workload: Workload) -> Path | None:
    if workload.kind.family is Family.RAY:
        return (*workload.path, "metadata", "labels", ON_RAY)
    return workload.policy.queue_path if workload.policy.scheduler in (None, "volcano") else None


def _volcano_job(workload: Workload, roles: list[Role], context: Context) -> VolcanoJob | None:
    path, doubt = _queue_path(workload), ""
    name = as_text(get(workload.root, path)) if path else ""
    if of_job_set := as_text(annotations_of(workload.job_set).get(ON_PODS)):
        name, path, doubt = of_job_set, (*workload.path, "spec"), "its runtime may not make a PodGroup"
    on_volcano = [role for role in roles if scheduler_of(role, workload, context) == "volcano"]
    if name and not any(scheduler_name(role, workload) for role in roles):
        on_volcano, doubt = roles, "its operator may not be set up for Volcano"
    if not on_volcano:
        return None
    if not _is_volcanos_own(workload):
        if any(names_a_group(role.pod_set, workload) for role in on_volcano):
            return None
        if not name:
            # An operator that makes the group does not look at its pods.
            doubt = "its operator may choose another queue" if path else ""
            if len({_on_pods(role)[0] for role in on_volcano}) > 1:
                return None
            name, path = _on_pods(on_volcano[0])
        if not name:
            doubt = "it may be given another queue than the default"
    assert path
    move = None
    # A webhook of Volcano's moves a PodGroup from the default queue, named or not, to its namespace's.
    # Its chart has that one off from 1.12.
    if name in ("", _DEFAULT):
        namespace = context.view[NAMESPACES].get(context.namespace)
        if namespace is None and not context.view.shows_all(NAMESPACES):
            doubt = doubt or "its namespace may name another queue"
        if (of_namespace := as_map(namespace).get(ANNOTATION + ON_PODS)) not in (None, "", _DEFAULT):
            name = of_namespace
            move = Move(_DEFAULT, _MAY_STAY, f"Volcano may move it to {quoted(name)}. Name that to be sure")
    return VolcanoJob(workload, on_volcano, context, name or _DEFAULT, path, bool(name), doubt, move)


def _is_volcanos_own(workload: Workload) -> bool:
    return workload.kind.group == "batch.volcano.sh"


def _on_pods(role: Role) -> tuple[str, Path]:
    name = as_text(annotations_of(role.pod_set.template).get(ON_PODS))
    within = ("metadata", "annotations", ON_PODS) if name else ("spec", "schedulerName")
    return name, role.pod_set.nearest_path(*within)


def names_a_group(pod_set: PodSet, workload: Workload) -> bool:
    """The author's own PodGroup says which queue it is, and those are not in view."""
    group = as_text(annotations_of(pod_set.template).get(GROUP))
    return bool(group) and not is_gang_name(group, workload.root)
