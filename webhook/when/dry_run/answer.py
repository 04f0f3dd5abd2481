"""Whether a workload would start now, as far as the summary shows."""

from typing import NamedTuple

from webhook.capacity.subject import Subject
from webhook.faults.fault import Gate
from webhook.fields import as_text, brief, get, labels_of
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.rules.placement.anti_affinity import kept_apart
from webhook.view.nodes import NODES
from webhook.view.priority_classes import PRIORITY_CLASSES
from webhook.view.quotas import QUOTAS
from webhook.when.doubts import DEFAULT_SCHEDULER, doubt_of, scheduler_name
from webhook.when.dry_run import limits, nodes
from webhook.when.dry_run.free_room import FreeRoom
from webhook.when.dry_run.nodes import Group
from webhook.when.dry_run.reply import Reply, unknown
from webhook.when.roles import largest_role
from webhook.why.passage import Passage, Starts

# Each role is compared with every other.
_MOST_ROLES = 16


class Answer(NamedTuple):
    reply: Reply
    # It surely would not start now, whether or not it would later.
    waits: bool = False
    # The role whose pods `reply.largest` counts, if there are several.
    role: str = ""


def answer(subject: Subject, room: FreeRoom, is_asked: bool) -> Answer:
    """Unless it `is_asked`, only the answer for one that waits is whole."""
    if subject.gang is None and subject.pods and subject.workload.kind.kind != "DaemonSet":
        subject = subject._replace(gang=sizing.size(subject.workload, subject.context))
    if obstacle := _obstacle(subject):
        return Answer(unknown(obstacle))
    if subject.context.view[NODES] is not room.known:
        view = subject.context.view.with_contents(NODES, room.known)
        subject = subject._replace(context=subject.context._replace(view=view), memory={})
    assert subject.gang
    roles = [role for role in subject.gang.stages[0] if role.pods]
    main = largest_role(roles)
    quotas = limits.in_its_quotas(subject, roles, main, room)
    if quotas is None:
        return Answer(unknown("a ResourceQuota is newer than muster's figures", Gate.ADMISSION))
    if limits.may_be_let_past(subject, room):
        return Answer(unknown("what its queue would do is not known: it may preempt others", Gate.QUEUE))
    groups = [nodes.group_of(subject, role, room) for role in roles]
    priority = _preempting_priority(subject, roles)
    lack, may_preempt = nodes.shortage(groups, room, priority)
    may_preempt = may_preempt or not all(_goes_by_priority(subject, role) for role in roles)
    holding = [*_in_queues(subject, roles, room, priority), *(q.shortage for q in quotas if q.shortage)]
    if lack and not may_preempt:
        holding.append(Passage(Starts.LATER, Gate.PLACEMENT, lack))
    if not (holding or is_asked):
        return Answer(unknown(""))

    doubt = _doubt(subject, roles)
    others = [
        each._replace(nodes=each.nodes & ~nodes.in_doubt(subject, role, room))
        for role, each in zip(roles, groups, strict=True)
    ]
    own = others.pop(next(at for at, role in enumerate(roles) if role is main))
    most = min([limits.MOST_PODS if is_asked else main.pods, *(each.most for each in quotas)])
    rivals = Group(room.rivals, room.rivals_need, room.contested)
    largest = 0 if doubt else nodes.most_placed(own._replace(pods=most), others, rivals, room.now)
    if holding:
        is_freed = not doubt and all(each.starts is Starts.LATER for each in holding)
        is_freed = is_freed and nodes.most_placed(own, others, Group(0, {}, 0), room.at_best) == own.pods
        passage = holding[0]._replace(starts=Starts.LATER if is_freed else Starts.UNKNOWN)
    elif lack:
        passage = Passage(Starts.UNKNOWN, Gate.PLACEMENT, f"{lack}, but it may preempt others")
    elif largest < main.pods:
        doubt = doubt or "a taint, other pods, or where the scheduler puts its own, could decide it"
        passage = Passage(Starts.UNKNOWN, Gate.PLACEMENT, f"nothing is seen to be used up, but {doubt}")
    else:
        passage = Passage(Starts.NOW, Gate.PLACEMENT)
    return Answer(Reply(passage, largest), bool(holding), main.pod_set.name if others else "")


def _obstacle(subject: Subject) -> str:
    """Why there is nothing to compare with the summary."""
    workload, gang, context = subject.workload, subject.gang, subject.context
    kind, view = workload.kind, context.view
    if gang is None or kind.is_template or kind.may_never_run or kind.is_laid_over or not subject.pods:
        return "a dry run tells this only of batch or device work that makes its pods at once, and here"
    if workload.is_held(context) and not (subject.held or workload.is_queued):
        return "it is suspended"
    if gang.incomplete:
        return f"its size is not known, for want of {gang.incomplete[0]}"
    if not 0 < sum(role.pods > 0 for role in gang.stages[0]) <= _MOST_ROLES:
        return f"a dry run tells this only of a job that starts with 1 to {_MOST_ROLES} sorts of pod"
    if not all(view.shows_all(each, context.namespace) for each in (NODES, QUOTAS, PRIORITY_CLASSES)):
        return "muster's view of the cluster is not current"
    return ""


def _preempting_priority(subject: Subject, roles: list[Role]) -> int | None:
    """The highest of its pods that may preempt."""
    classes = subject.context.view[PRIORITY_CLASSES]
    default = subject.workload.pod_defaults.priority_class or classes.global_default
    named = {as_text(role.pod_set.spec.get("priorityClassName")) or default for role in roles}
    return max((classes.values.get(n, 0) for n in named if n not in classes.never_preempting), default=None)


def _goes_by_priority(subject: Subject, role: Role) -> bool:
    """A scheduler that has queues may also take back what another queue has borrowed."""
    name = scheduler_name(subject, role)
    known = subject.context.scheduler_of({"schedulerName": name})
    return not subject.scheduled and (name == DEFAULT_SCHEDULER or bool(known and known.pod_group_api))


def _in_queues(subject: Subject, roles: list[Role], room: FreeRoom, priority: int | None) -> list[Passage]:
    found = [limits.in_the_queue_that_holds_it(subject, roles, room)]
    if (subject.held or subject.scheduled) and not _may_outrank(subject, roles, room, priority):
        found += [limits.behind_others(subject, room), limits.in_its_schedulers_queue(subject, roles, room)]
    return [each for each in found if each]


def _may_outrank(subject: Subject, roles: list[Role], room: FreeRoom, priority: int | None) -> bool:
    """Queues also read a priority from labels and from a gang's policy, and may put services first."""
    workload = subject.workload
    labels = [labels_of(each) for each in (workload.root, *(role.pod_set.template for role in roles))]
    in_policy = workload.policy.path and get(workload.root, (*workload.policy.path, "priorityClass"))
    is_named = in_policy or any("priority" in key.lower() for each in labels for key in each)
    return bool(is_named or workload.kind.is_service or priority != 0 or room.lowest.below(0))


def _doubt(subject: Subject, roles: list[Role]) -> str:
    """What else could hold it."""
    assert subject.gang
    if subject.held or subject.scheduled:
        return "only its queue can tell whether it would be let in"
    if len(subject.gang.stages) > 1:
        return "its later stages could be held"
    if doubt := next(filter(None, (doubt_of(subject, role) for role in roles)), ""):
        return doubt
    return next((f"{brief(reason)} could decide it" for reason in kept_apart(subject, roles)), "")
