"""The faults of `invalid-resources` that only the whole pod shows."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Outlook
from webhook.fields import Object, as_map, brief, get
from webhook.gang.containers import containers_of
from webhook.gang.sizing import Role
from webhook.kinds.kind import Family, Kind
from webhook.resources import amounts, names, pod, quantity
from webhook.resources.budget import budget_problems
from webhook.resources.pod import Surroundings
from webhook.view.limit_ranges import LIMIT_RANGES


def faults_of_pod(subject: Subject, role: Role) -> Iterator[Fault]:
    pod_set = role.pod_set
    outlook = Outlook.UNLESS if subject.workload.kind.is_service else Outlook.NEVER
    # What a LimitRange's defaults do to the budget is for `limit-range` to say.
    as_written = role.surroundings._replace(default_requests={}, default_limits={})
    for within, problem in budget_problems(pod_set.spec, as_written):
        path = pod_set.nearest_path("spec", "resources", *within)
        yield Fault(outlook, path, f"{problem}; raise the pod's, or remove it", ("budget", *within))
    around, rests_on = as_written, subject.workload.kind.reads
    if not _passes_through_a_template(subject.workload.kind):
        around, rests_on = role.surroundings, (*rests_on, LIMIT_RANGES)
        if LIMIT_RANGES.name in subject.context.view.unreadable:
            outlook = Outlook.UNLESS
    for container in containers_of(pod_set):
        for section, name, problem in _hugepage_problems(container.fields, around):
            path = pod_set.nearest_path(*container.within, "resources", section, name)
            identity = (str(container), section, name)
            yield Fault(outlook, path, f"{container}: {problem}", identity, rests_on=rests_on)


def _passes_through_a_template(kind: Kind) -> bool:
    """The API server validates a Job's or a StatefulSet's template before any LimitRange has filled it in."""
    makes_such = kind.family in (Family.JOBSET, Family.TRAIN_JOB, Family.LEADER_WORKER_SET)
    return makes_such or not (kind.custom or kind.is_pod)


def _hugepage_problems(container: Object, around: Surroundings) -> Iterator[tuple[str, str, str]]:
    resources = as_map(container.get("resources"))
    asked = pod.stated_requests(container)
    # A value that cannot be read has its own fault, or is a placeholder.
    present = {*around.default_requests, *as_map(resources.get("limits")), *as_map(resources.get("requests"))}
    for name in sorted(filter(names.is_hugepages, asked)):
        section = "requests" if get(resources, ("limits", name)) is None else "limits"
        size, page = amounts.spell(name, asked[name]), quantity.nanos(name.removeprefix("hugepages-"))
        if section == "requests" and name not in around.default_limits:
            yield section, name, f"hugepages need an equal limit; add {brief(name)}: {size} to limits"
        elif present.isdisjoint(("cpu", "memory")):
            yield section, name, "hugepages need cpu or memory beside them; ask for one of those too"
        elif page and page > 0 and asked[name] % page:
            cure = "round it to a multiple of the page size"
            yield section, name, f"{size} is no whole number of pages; {cure}"
