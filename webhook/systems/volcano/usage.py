"""What each of Volcano's queues holds now, and how many PodGroups wait in it."""

from collections import Counter, defaultdict

from webhook.fields import get, name_of
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.systems.volcano.members import POD_GROUPS, held_by, let_in, queue_of
from webhook.systems.volcano.queues import VolcanoJob
from webhook.systems.volcano.sources import VOLCANO_QUEUES
from webhook.why.case import Case, once
from webhook.why.evidence import Listing
from webhook.why.passage import QueueRoom

_QUEUES = Listing(POD_GROUPS.api_versions, "queues")


@once
def in_use(case: Case) -> dict[str, Amounts]:
    """By queue, with the queues below it."""
    tree = case.subject.context.view[VOLCANO_QUEUES]
    found: dict[str, Amounts] = defaultdict(dict)
    for name, owners in let_in(case).items():
        for owner, groups in owners.items():
            held = held_by(case, owner, groups)
            for queue in tree.lineage(name):
                amounts.add_to(found[queue.name], held)
    # Its status also counts the pods of a group that an author made, which have no owner in common.
    for stored in case.evidence.objects(_QUEUES, "") or []:
        amounts.raise_to(found[name_of(stored)], amounts.read(get(stored, ("status", "allocated"))))
    return found


@once
def waiting_in(case: Case) -> Counter[str]:
    return Counter(
        queue_of(group)
        for group in case.all_in_sight(POD_GROUPS)
        if get(group, ("status", "phase")) not in ("Running", "Completed")
    )


def queue_rooms(case: Case, _namespace: str) -> list[QueueRoom]:
    """Any namespace may use any queue."""
    subject, found = case.subject, []
    queues = subject.context.view[VOLCANO_QUEUES].by_name
    if not queues or case.evidence.objects(POD_GROUPS, "") is None:
        return []
    for name, queue in sorted(queues.items()):
        job = VolcanoJob(subject.workload, [], subject.context, name, (), True, "")
        own = sorted((each for each in job.ceilings if each.name == name), key=lambda each: -each.most)
        asked_as = (name,) if job.takes_jobs(name) else ()
        for resource, ceiling in {each.resource: each for each in own}.items():
            free = 0 if queue.closed else max(ceiling.most - in_use(case)[name].get(resource, 0), 0)
            found.append(QueueRoom(ceiling, free, waiting_in(case)[name], asked_as=asked_as))
    return found
