"""From each gate's answer to one: would it start now, and if not, when?"""

from bisect import bisect_left
from typing import NamedTuple

from webhook.capacity.held_job import Release
from webhook.faults.causes import Cause
from webhook.faults.fault import Gate
from webhook.faults.rules import Stops
from webhook.fields import brief, quoted
from webhook.gang import sizing
from webhook.gang.sizing import Role
from webhook.view.namespaces import NAMESPACES
from webhook.when.clearing import room_by
from webhook.when.doubts import mistyped
from webhook.when.placement import Placement
from webhook.when.quotas import Quotas
from webhook.when.roles import largest_role
from webhook.when.supposing import pod_of
from webhook.when.time_limits import lasts_until
from webhook.why.case import Case
from webhook.why.claims import claim_of
from webhook.why.holders import Holder, Tenure
from webhook.why.passage import Hurdle, Passage, Starts, held_by, latest, worst_of
from webhook.why.room import NO_NODE_FITS, has_an_autoscaler
from webhook.why.verdicts import stops

_MOST_PODS = 1_000_000
_MOST_FLAVORS = 8


class Prospect(NamedTuple):
    # Of the gate that decides, with the time, the count and the victims of them all.
    passage: Passage
    # The most pods of its largest role with which it would start now.
    largest_now: int = 0
    # False if the nodes, or the pods on them, were out of sight.
    saw_the_nodes: bool = True
    # Of a gate that is seen to hold it for now, whatever the others would do.
    held: Passage | None = None


def foretell(case: Case, faults: list[Cause]) -> Prospect:
    """It is then taken to have been submitted, for the next that is asked about."""
    (roles, *other_stages), refusal = _stages(case), _refusal(case, faults)
    if (doubt := _doubt(case, roles)) or (refusal and refusal.gate in (Gate.SPEC, Gate.STARTUP)):
        return Prospect(refusal or Passage(Starts.UNKNOWN, Gate.SPEC, doubt))
    queues = [hurdle for witness in case.witnesses for hurdle in witness.hurdles(case)]
    passages = {hurdle: hurdle.passage() for hurdle in (*queues, Quotas(case, roles))}
    in_queues = [passages[each] for each in queues]
    placement, passage = _placement(case, roles, in_queues)
    others_let_it_in = all(each.starts is Starts.NOW for each in passages.values())
    if passage.starts is not Starts.NOW and others_let_it_in:
        passage = passage._replace(elsewhere=tuple(placement.elsewhere()))
    passages[placement] = passage
    # Only the stage that does the work takes room from the workloads that follow.
    of_its_work = dict(passages)
    for stage in other_stages:
        quotas = Quotas(case, stage)
        passages.update([(quotas, quotas.passage()), _placement(case, stage, in_queues)])
    doubts = [
        Passage(Starts.UNKNOWN, each.gate, f"{each.message} [{each.rule}]")
        for each in faults
        if each.is_sure and each.kind.stops is Stops.PERHAPS
    ]
    whole = _in_time(case, _together([*passages.values(), *doubts], refusal))
    if case.subject.workload.kind.is_template and whole.starts is not Starts.NEVER:
        return Prospect(_of_a_template(whole))
    # Fewer pods cure only a fault of size.
    is_of_size = refusal is None or any(each.starts is not Starts.NOW for each in passages.values())
    largest = _largest_now(roles, list(passages)) if is_of_size and not (doubts or _is_final(faults)) else 0
    if whole.starts is not Starts.NEVER:
        _submit(of_its_work)
    held = next((each for each in passages.values() if each.starts is Starts.LATER), None)
    return Prospect(whole, largest, placement.can_tell, held)


def _submit(passages: dict[Hurdle, Passage]) -> None:
    """It gets as far as the first gate that holds it."""
    for hurdle, passage in passages.items():
        hurdle.submit(passage)
        if passage.starts is not Starts.NOW:
            return


def _in_time(case: Case, passage: Passage) -> Passage:
    if passage.by is None or lasts_until(case, passage.by):
        return passage
    message = f"{passage.message}; its own activeDeadlineSeconds could end it while it waits"
    return passage._replace(message=message, by=None)


def _of_a_template(run: Passage) -> Passage:
    fate = {Starts.NOW: "would start", Starts.LATER: "would wait"}.get(run.starts, "may not start")
    message = f"it only makes jobs, in its own time. One that it made now {fate}"
    return Passage(Starts.UNKNOWN, Gate.SPEC, ": ".join(filter(None, (message, run.message))), run.in_the_way)


def starts_by(case: Case) -> float | None:
    """For a stored workload that waits."""
    time = _room_by(case)
    return time if time and lasts_until(case, time) else None


def _room_by(case: Case) -> float | None:
    is_gated = any(pod.spec.get("schedulingGates") for pod in case.unplaced)
    if case.unplaced and len(case.pods) >= case.needed and not is_gated:
        wants = claim_of(case, Holder(case.title, Tenure.UNKNOWN), case.unplaced).wants
        return room_by(case, wants) if wants and not case.subject.scheduled else None
    roles = _stages(case)[0]
    if case.pods or _doubt(case, roles):
        return None
    quotas, placement = Quotas(case, roles).passage(), _placement(case, roles, [])[1]
    times = [each.by for each in (quotas, placement) if each.starts is not Starts.NOW]
    if case.subject.held or case.subject.scheduled:
        times.append(next(filter(None, (witness.lets_in_by(case) for witness in case.witnesses)), None))
    return latest(times)


def _stages(case: Case) -> list[list[Role]]:
    """The roles that must have their nodes at once. The stage that does the work comes first."""
    subject = case.subject
    gang = subject.gang or sizing.size(subject.workload, subject.context)
    stages = [gang.roles, *(each for each in gang.stages if each is not gang.roles)]
    with_pods = [[role for role in stage if role.pods] for stage in stages]
    return [stage for stage in with_pods if stage] or [[]]


def _doubt(case: Case, roles: list[Role]) -> str:
    workload, gang = case.subject.workload, case.subject.gang
    if sender := workload.lifecycle.sent_away_by:
        return f"{sender} would run it on another cluster"
    if workload.kind.may_never_run or workload.kind.is_laid_over or workload.kind.kind == "DaemonSet":
        return "its manifest does not say which pods it would need at once"
    if unread := (gang.incomplete if gang else workload.unread):
        return f"its size cannot be worked out without {brief(unread[0])}"
    if field := next(filter(None, (mistyped(each.spec) for each in workload.pod_sets)), ""):
        return f"its pods' {field} has a value of the wrong type"
    if not workload.kind.custom and not all(each.container_names for each in workload.pod_sets):
        return "its pods have no container"
    if not roles:
        return "it asks for no pods"
    return (
        ""
        if workload.lifecycle.makes_pods_here
        else "it is scaled to nothing, or managedBy another controller"
    )


def _refusal(case: Case, faults: list[Cause]) -> Passage | None:
    """What would stop it on an empty cluster."""
    workload, context = case.subject.workload, case.subject.context
    for fault in faults:
        if stops(fault) or (fault.is_sure and fault.kind.stops is Stops.IF_HELD_THERE):
            is_open = fault.rule == NO_NODE_FITS.id and has_an_autoscaler(case)
            return held_by(
                fault._replace(is_sure=not is_open, message=f"{fault.message} [{fault.rule}]", details=())
            )
    namespaces = context.view[NAMESPACES]
    is_absent = case.namespace not in (*namespaces, "default", "")
    if is_absent and namespaces and context.view.shows_all(NAMESPACES):
        return Passage(Starts.NEVER, Gate.SPEC, f"there is no namespace {quoted(case.namespace)}")
    if case.subject.held or not workload.is_held(context):
        return None
    if workload.is_queued:
        return Passage(
            Starts.UNKNOWN, Gate.QUEUE, "it is suspended, and no queue is seen that would resume it"
        )
    return Passage(Starts.NEVER, Gate.QUEUE, "it is suspended, and in no queue; set suspend to false")


def _is_final(faults: list[Cause]) -> bool:
    return any(stops(fault) and not fault.rule.startswith("gang-over") for fault in faults)


def _placement(case: Case, roles: list[Role], in_queues: list[Passage]) -> tuple[Placement, Passage]:
    """Until a queue admits it, any of its flavors may be the one."""
    leaving = {title for each in in_queues for title in each.preempts}
    choices = [{name: release for each in in_queues for name, release in each.releases.items()}]
    if (held := case.subject.held) and not choices[0]:
        possible = {role.pod_set.name: held.releases(role) or [Release()] for role in roles}
        count = min(max(map(len, possible.values())), _MOST_FLAVORS)
        choices = [{name: each[n % len(each)] for name, each in possible.items()} for n in range(count)]
    placements = []
    for releases in choices:
        pods = [pod_of(case, role, releases.get(role.pod_set.name, Release())) for role in roles]
        placements.append(Placement(case, roles, pods, leaving))
    answers = [(each, each.passage()) for each in placements]
    placement, best = min(answers, key=lambda pair: list(Starts).index(pair[1].starts))
    times = [passage.by for _, passage in answers if passage.starts is not Starts.NOW]
    return placement, best._replace(by=latest(times))


def _together(passages: list[Passage], refusal: Passage | None) -> Passage:
    worst = refusal or worst_of(passages)
    holding = [each for each in passages if each.starts is not Starts.NOW]
    times = [each.by for each in holding]
    return worst._replace(
        by=latest(times) if worst.starts is Starts.LATER else None,
        ahead=max(each.ahead for each in passages),
        preempts=tuple(title for each in passages for title in each.preempts) if not holding else (),
        elsewhere=tuple(place for each in holding for place in each.elsewhere),
    )


def _largest_now(roles: list[Role], hurdles: list[Hurdle]) -> int:
    role = largest_role(roles)

    def is_too_many(pods: int) -> bool:
        return not all(hurdle.lets_in(role, pods) for hurdle in hurdles)

    return bisect_left(range(1, _MOST_PODS), True, key=is_too_many)
