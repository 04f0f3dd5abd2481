"""The tasks and counts that Volcano's webhook refuses of its own Job."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from webhook.fields import Object, Path, as_int, as_list, as_text, brief, get
from webhook.kinds.roles import Listed, items_at, listed, no_pods, no_roles, shared_names, unknown_name
from webhook.kinds.workload import Flaw, Workload

_MASTER = re.compile(r"-master[= ](\S+)")


def of_job(workload: Workload) -> Iterator[Flaw]:
    tasks, at = listed(workload, "tasks"), (*workload.path, "spec")
    names = {task_name(task, path) for task, path in tasks}
    yield from no_roles(workload, "tasks", "tasks")
    yield from no_pods(workload, [task.get("replicas") for task, _ in tasks], (*at, "tasks"))
    yield from shared_names(tasks, "task")
    used = [item for _, path in tasks for item in items_at(workload, (*path, "dependsOn", "name"))]
    yield from unknown_name(used, names, "task")
    if used:
        yield from _cycle(tasks, (*at, "tasks"))
    if "mpi" in (plugins := workload.at((*at, "plugins"))):
        masters = _MASTER.findall(" ".join(map(as_text, as_list(plugins["mpi"])))) or ["master"]
        for flaw in unknown_name([(masters[-1], (*at, "plugins", "mpi"))], names, "task"):
            yield flaw._replace(message=f"{flaw.message} as the plugin's --master")
    for task, path in tasks:
        yield from _counts(task, path)


def task_name(task: Object, path: Path) -> str:
    """Volcano's own webhook gives one to a nameless task."""
    return as_text(task.get("name")) or f"default{path[-1]}"


def _cycle(tasks: Listed, path: Path) -> Iterator[Flaw]:
    graph = {
        task_name(task, at): map(as_text, as_list(get(task, ("dependsOn", "name")))) for task, at in tasks
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        circle = brief(", ".join(error.args[1][1:]))
        yield Flaw(path, f"dependsOn goes round in a circle through {circle}; let one of them start first")


def _counts(task: Object, path: Path) -> Iterator[Flaw]:
    replicas = task.get("replicas")
    parts, size = (
        as_int(get(task, ("partitionPolicy", key))) for key in ("totalPartitions", "partitionSize")
    )
    if replicas is None:
        message = "a task that states no replicas gets no pods; write replicas: 1, or more"
        yield Flaw((*path, "replicas"), message, is_certain=False)
    elif parts and size and type(replicas) is int and replicas != parts * size:
        message = f"{replicas} is not {parts} partitions of {size}; write {parts * size}, or change those"
        yield Flaw((*path, "replicas"), message)
