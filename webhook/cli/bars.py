"""What a gang needs against what there is, as bars for `muster explain`."""

from collections.abc import Iterator
from typing import NamedTuple

import click

from webhook.cli.terminal import count
from webhook.fields import brief
from webhook.gang import sizing
from webhook.gang.placement import allowed_nodes, sought
from webhook.gang.quota_usage import usage_of
from webhook.gang.sizing import Gang
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.queues.kueue import KueueJob
from webhook.queues.kueue_assignment import total_of
from webhook.queues.scheduler_job import SchedulerJob
from webhook.resources import amounts
from webhook.rules.subject import Subject

_WIDTH = 20


class Bar(NamedTuple):
    label: str
    key: str
    resource: str
    needed: int
    room: int
    note: str = ""


def against_room(workload: Workload, gang: Gang, context: Context) -> list[Bar]:
    rows = [
        Bar(f"quota {brief(usage.quota)}", usage.key, usage.resource, usage.needed, usage.hard)
        for usage in usage_of(gang.stages, workload, context)
    ]
    if len(index := context.view.nodes):
        usable = 0
        for role in gang.roles:
            usable |= allowed_nodes(role, context) if role.pods else 0
        label, needs = count(usable.bit_count(), "node"), sought(sizing.total(gang.roles), context)
        rows += [Bar(label, name, name, needs[name], index.total(usable, name)) for name in sorted(needs)]
    return rows


def against_queues(subject: Subject) -> list[Bar]:
    rows = list(_in_kueue(subject.kueue)) if subject.kueue else []
    return rows + [row for job in subject.scheduled for row in _in_scheduler(job, subject)]


def _in_kueue(job: KueueJob) -> Iterator[Bar]:
    """Each flavor is held against all the pods that may take it."""
    for allotment in job.allotments:
        is_too_large = allotment.is_too_large()
        for flavor, room in allotment.room.items():
            needs = total_of([claim for claim in allotment.claims if flavor in claim.flavors])
            for name in sorted(needs.keys() & room.keys()):
                ceiling = job.ceiling(flavor, name, room[name])
                is_spared = needs[name] > room[name] and not is_too_large
                notes = [ceiling.origin, "another flavor can take the pods" if is_spared else ""]
                label = f"ClusterQueue {brief(ceiling.name)}, flavor {brief(flavor)}"
                yield Bar(label, name, name, needs[name], room[name], "; ".join(filter(None, notes)))


def _in_scheduler(job: SchedulerJob, subject: Subject) -> Iterator[Bar]:
    needs = job.total(subject.gang.stages if subject.gang else [])
    for ceiling in job.ceilings:
        if needed := needs.get(name := ceiling.resource):
            yield Bar(
                f"{ceiling.kind} {brief(ceiling.name)}", name, name, needed, ceiling.most, ceiling.origin
            )


def bars(rows: list[Bar]) -> list[str]:
    label_width = max((len(row.label) for row in rows), default=0)
    key_width = max((len(brief(row.key)) for row in rows), default=0)
    lines = []
    for label, key, resource, needed, room, note in rows:
        filled = _WIDTH if needed >= room else -(-needed * _WIDTH // room)
        bar = click.style("#" * filled, fg="red" if needed > room else "green") + "." * (_WIDTH - filled)
        figures = f"{amounts.spell(resource, needed)} of {amounts.spell(resource, room)}"
        remarks = (", too much" if needed > room else "") + (f" ({note})" if note else "")
        lines.append(f"{label:{label_width}}  {brief(key):{key_width}}  [{bar}]  {figures}{remarks}")
    return lines
