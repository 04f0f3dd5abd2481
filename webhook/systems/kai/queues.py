"""Which of KAI's queues a workload goes to, and its ceilings."""

from webhook.capacity.fit import Ceiling
from webhook.capacity.scheduler_job import SchedulerJob
from webhook.fields import Path, annotations_of, as_text, controller_of, labels_of, quoted
from webhook.gang.choice import scheduler_of
from webhook.gang.sizing import Role
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.resources import quantity
from webhook.resources.amounts import Amounts
from webhook.resources.shared_gpus import WHOLE_GPUS
from webhook.systems.kai.fractions import FRACTION, fraction_devices
from webhook.systems.kai.sources import KAI_QUEUES
from webhook.systems.kai.wiring import GROUP, MIN_MEMBER
from webhook.view.cached_property import cached_property
from webhook.view.priority_classes import PRIORITY_CLASSES

QUEUE, _DEFAULT = "kai.scheduler/queue", "default-queue"
PREEMPTIBILITY = "kai.scheduler/preemptibility"
_SKIP = "kai.scheduler/skip-podgrouper"
_LEAST_UNPREEMPTIBLE = 100
_SHIPPED_PRIORITIES = {"train": 50, "build-preemptible": 75, "build": 100, "inference": 125}
_PRIORITY_OF_KIND = {"Deployment": "inference", "Notebook": "build"}


class KaiJob(SchedulerJob):
    kind, source, minimum_key = "KAI Queue", KAI_QUEUES, MIN_MEMBER

    def stoppage(self) -> str:
        top = self.lineage[-1]
        if top.parent and top.parent not in self.queues.by_name and self.context.view.shows_all(KAI_QUEUES):
            return f"{self.kind} {quoted(top.parent)}, which is above {quoted(self.name)}, does not exist"
        return ""

    @cached_property
    def _gpu(self) -> str:
        """KAI counts all GPUs as one resource. In a message it has the name that the job uses."""
        used = [name for name in WHOLE_GPUS if any(name in role.requests for role in self.roles)]
        return used[0] if used else WHOLE_GPUS[0]

    def needs(self, role: Role) -> Amounts:
        template = role.pod_set.template
        part = max(quantity.nanos(annotations_of(template).get(FRACTION)) or 0, 0)
        gpus = sum(role.requests.get(name, 0) for name in WHOLE_GPUS) or part * fraction_devices(template)
        return {name: role.requests.get(name, 0) for name in ("cpu", "memory")} | {self._gpu: gpus}

    def find_ceilings(self) -> list[Ceiling]:
        found, (why, doubt) = [], self.why_not_preemptible()
        for queue in self.lineage:
            above = "" if queue.name == self.name else f"; it is above {quoted(self.name)}"
            figures = [(queue.limits, f"its limit{above}", "")]
            if why:
                figures.append((queue.assured, f"its quota, since {why} cannot be preempted{above}", doubt))
            for sizes, origin, excuse in figures:
                for name, most in sizes.items():
                    resource = self._gpu if name == "gpu" else name
                    found.append(Ceiling(self.kind, queue.name, resource, most, origin, excuse, queue.marks))
        return found

    def why_not_preemptible(self) -> tuple[str, str]:
        """With the reason to doubt it. Both are empty for a job that may be preemptible."""
        stated = _label(PREEMPTIBILITY, self.workload, self.roles)[0]
        if stated == "non-preemptible":
            return "a job with this preemptibility label", ""
        classes, named = self.context.view[PRIORITY_CLASSES], self._priority_class()
        if stated != "" or named is None:
            return "", ""
        name = self.class_in_force
        if priority_of(name, self.context) < _LEAST_UNPREEMPTIBLE:
            return "", ""
        doubt = "" if named in classes.values else "KAI may be set up to give it another priority"
        return f"a job of priority class {quoted(name)}", doubt

    @property
    def class_in_force(self) -> str:
        named = self._priority_class() or self.context.view[PRIORITY_CLASSES].global_default
        return named or _PRIORITY_OF_KIND.get(self.workload.kind.kind, "train")

    def _priority_class(self) -> str | None:
        """None if its pods differ."""
        of_ray = as_text(labels_of(self.workload.root).get("ray.io/priority-class-name"))
        labelled = of_ray or _label("priorityClassName", self.workload, self.roles)[0]
        if labelled != "":
            return labelled
        named = {as_text(role.pod_set.spec.get("priorityClassName")) for role in self.roles}
        return named.pop() if len(named) == 1 else None


def priority_of(name: str, context: Context) -> int:
    return context.view[PRIORITY_CLASSES].values.get(name, _SHIPPED_PRIORITIES.get(name, 0))


def kai_job(workload: Workload, roles: list[Role], context: Context) -> KaiJob | None:
    roles = [role for role in roles if scheduler_of(role, workload, context) == "kai"]
    notes = [annotations_of(role.pod_set.template) for role in roles]
    # The owner at the top decides, or a PodGroup of the author's. Neither is in view.
    if not roles or controller_of(workload.root) or any(GROUP in each or _SKIP in each for each in notes):
        return None
    if _SKIP in annotations_of(workload.at(workload.path)):
        return None
    name, path = _label(QUEUE, workload, roles)
    doubt = "KAI reads the label from whatever it takes for the job's owner" if workload.path else ""
    is_named = name != ""
    if not is_named:
        if _label("runai/queue", workload, roles)[0] != "":
            return None
        name, doubt = _implied_queue(workload, roles), "KAI may be set up to read another label"
    return None if name is None else KaiJob(workload, roles, context, name, path, is_named, doubt)


def _implied_queue(workload: Workload, roles: list[Role]) -> str | None:
    project = _label("project", workload, roles)[0]
    if not project:
        return None if project is None else _DEFAULT
    pool = as_text(labels_of(roles[0].pod_set.template).get("kai.scheduler/node-pool"))
    return f"{project}-{pool}" if pool else project


def _label(key: str, workload: Workload, roles: list[Role]) -> tuple[str | None, Path]:
    """From the workload, else from its pods. Empty if neither has it, and None if its pods differ."""
    if key in labels_of(workload.job_set):
        return as_text(labels_of(workload.job_set)[key]), (*workload.path, "spec")
    for path in (workload.path, ()):
        if key in labels_of(workload.at(path)):
            return as_text(labels_of(workload.at(path))[key]), (*path, "metadata", "labels", key)
    values = {as_text(labels_of(role.pod_set.template).get(key)) for role in roles}
    if values == {""}:
        return "", (*workload.path, "metadata", "labels")
    path = roles[0].pod_set.nearest_path("metadata", "labels", key)
    return (values.pop() if len(values) == 1 else None), path
