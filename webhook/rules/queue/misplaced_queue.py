"""A queue's or a scheduler's label or annotation, written where it is not read."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import Object, Path, as_map, controller_of, dotted, get
from webhook.kinds.known import Known
from webhook.kinds.marks import Home, Level, Mark
from webhook.kinds.workload import Workload
from webhook.pacing import count_work
from webhook.rules.systems import GangScheduler, QueueSystem

_LONGEST_KEY = 80


class _Written(NamedTuple):
    level: Level
    # It ends in the section and the key.
    path: Path


@check("misplaced-queue", Gate.QUEUE, warns_by_default=True, awaits_others=True)
def misplaced_queue(subject: Subject) -> Iterator[Fault]:
    """Warns of a label or annotation that Kueue, Volcano, KAI, YuniKorn or Coscheduling does not read as it
    is written: a label as an annotation or the reverse, on the wrong object, in a `nodeSelector` or
    `spec.labels`, or with a misspelt key. The job then runs outside its queue,
    or without its priority, time limit, topology or share of a GPU. A stray copy of one that is also in its
    [right place](queues.md#where-the-labels-go) gets no warning. It also warns of a share of a GPU on a
    built-in kind that names a queue of KAI's, but not its scheduler.

    ```diff
     apiVersion: batch/v1
     kind: Job
     metadata:
    -  annotations: {kueue.x-k8s.io/queue-name: training}
    +  labels: {kueue.x-k8s.io/queue-name: training}
    ```
    """
    workload = subject.workload
    # Its owner may have the mark, or templates that are out of view.
    if controller_of(workload.root) or not workload.pod_sets:
        return
    for (system, mark), written in _marks_in(workload, subject.context.known).items():
        # A webhook gives a job that names no queue the default one, which is not the one that was meant.
        places = [each for each in written if get(workload.root, each.path) != "default"] or written
        home = mark.home(workload, subject.context)
        if home and (message := _problem(system, mark, places, home, workload)):
            yield Fault(Outlook.UNLESS, places[0].path, message, (mark.spellings,))


def _problem(system: str, mark: Mark, places: list[_Written], home: Home, workload: Workload) -> str:
    if home.lacks_scheduler:
        problem = f"the pods do not name {system}'s scheduler, so unless a webhook does, {mark.loss}"
        return f"{problem}; write schedulerName: {home.lacks_scheduler}"
    if any(_is_read(each, home, workload) for each in places):
        return ""
    level, path = places[0]
    was_read = home.only_label_from and level is Level.OWN and path[-2:] == ("annotations", home.key)
    reader = f"{system} {home.only_label_from} and later do" if was_read else f"{system} does"
    return f"{reader} not read this, so {mark.loss}; {_cure(home, workload)}"


def _marks_in(workload: Workload, known: Known) -> dict[tuple[str, Mark], list[_Written]]:
    found: dict[tuple[str, Mark], list[_Written]] = {}
    for level, path, section in _sections(workload):
        for key, value in section.items():
            count_work(1)
            # A key with no domain may well be a node's label.
            is_telling = value and len(key) <= _LONGEST_KEY and (level is not Level.STRAY or "/" in key)
            if is_telling and (mark := _mark_spelt(key, known)):
                found.setdefault(mark, []).append(_Written(level, (*path, key)))
    return found


def _sections(workload: Workload) -> Iterator[tuple[Level, Path, Object]]:
    for level, path, holder in _holders(workload):
        metadata, spec = as_map(holder.get("metadata")), as_map(holder.get("spec"))
        for key in ("labels", "annotations"):
            if key in metadata:
                yield level, (*path, "metadata", key), as_map(metadata[key])
        # Other kinds may have a `spec.labels` for their pods.
        for key in ("labels", "nodeSelector"):
            if key in spec and workload.kind.keeps_metadata:
                yield Level.STRAY, (*path, "spec", key), as_map(spec[key])


def _holders(workload: Workload) -> Iterator[tuple[Level, Path, Object]]:
    yield Level.OWN, workload.path, workload.at(workload.path)
    if workload.path:
        yield Level.OUTER, (), workload.root
    for path in workload.components:
        yield Level.PART, path, workload.at(path)
    for pod_set in workload.pod_sets:
        # A Job's template, in a JobSet.
        if pod_set.path[-3:] == ("template", "spec", "template") and pod_set.path[:-2] != workload.path:
            yield Level.PART, pod_set.path[:-2], workload.at(pod_set.path[:-2])
        yield Level.PODS, pod_set.path, pod_set.template


@lru_cache(maxsize=1024)
def _mark_spelt(key: str, known: Known) -> tuple[str, Mark] | None:
    """With the title of its system."""
    for system in cast("Sequence[QueueSystem | GangScheduler]", [*known.queues, *known.schedulers.values()]):
        for mark in system.marks:
            if re.fullmatch(mark.spellings, key, re.IGNORECASE):
                return system.title, mark
    return None


def _is_read(written: _Written, home: Home, workload: Workload) -> bool:
    if home.field and get(workload.root, written.path) == (get(workload.root, home.field) or "default"):
        return True
    section, key = written.path[-2:]
    return written.level in home.levels and section in home.sections and key == home.key


def _cure(home: Home, workload: Workload) -> str:
    if home.field:
        return f"write it as {dotted(home.field)}"
    mark = f"the {home.sections[0].removesuffix('s')} {home.key}"
    if home.levels[0] is Level.PODS and not workload.kind.is_pod:
        return f"give its pods {mark}"
    return f"write {mark} in {dotted((*workload.path, 'metadata'))}"
