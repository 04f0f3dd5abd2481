"""What is in use of each ceiling that `muster explain` shows."""

from functools import reduce
from operator import or_

from webhook.capacity.fit import Fit
from webhook.capacity.node_needs import allowed_nodes
from webhook.capacity.subject import Subject
from webhook.catalog import FINDERS, WITNESSES
from webhook.cli.terminal import count
from webhook.when.spaces import Spaces
from webhook.why.case import Case
from webhook.why.evidence import Evidence

NOT_SEEN = "what is in use cannot be seen"


def with_use(fits: list[Fit], subject: Subject, evidence: Evidence) -> list[Fit]:
    key = Spaces, subject.context.namespace
    if key not in evidence.memory:
        evidence.memory[key] = Spaces(Case(subject.workload.root, subject, evidence, WITNESSES, FINDERS))
    found = []
    for fit in fits:
        free, note = _free(fit, subject, evidence.memory[key])
        notes = filter(None, (fit.ceiling.origin, NOT_SEEN if free is None else note))
        in_use = 0 if free is None else max(fit.ceiling.most - free, 0)
        found.append(Fit(fit.needed, fit.ceiling._replace(origin="; ".join(notes)), in_use))
    return found


def _free(fit: Fit, subject: Subject, spaces: Spaces) -> tuple[int | None, str]:
    ceiling = fit.ceiling
    if ceiling.kind == "ResourceQuota":
        used = spaces.used_of(ceiling.name)
        return None if used is None else ceiling.most - used.get(ceiling.key, 0), ""
    if ceiling.name:
        same = (ceiling.kind, ceiling.name, ceiling.part, ceiling.resource)
        for room in spaces.queue_rooms:
            if same == (room.ceiling.kind, room.ceiling.name, room.ceiling.part, room.ceiling.resource):
                return room.free, ""
        return None, ""
    roles = subject.gang.roles if subject.gang else []
    nodes = reduce(or_, (allowed_nodes(role, subject.context) for role in roles if role.pods), 0)
    left, away = spaces.free_on(nodes), (nodes & spaces.out_of_service).bit_count()
    free = None if left is None else sum(has.get(ceiling.resource, 0) for has in left)
    return free, f"with {count(away, 'node')} out of service" if away else ""
