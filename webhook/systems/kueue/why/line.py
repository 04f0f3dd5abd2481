"""Whether a Workload that waits in line will be admitted."""

from webhook.capacity.fit import amount
from webhook.faults.causes import Cause, blocked, unsure, waiting
from webhook.fields import Object, as_int, as_text, get, maps_in
from webhook.resources import amounts
from webhook.systems.kueue.sources import CLUSTER_QUEUES
from webhook.systems.kueue.why.causes import QUEUE_JAMMED, QUEUE_REFUSED
from webhook.systems.kueue.why.demand import Demand, demand_of, may_shrink, twin_of
from webhook.systems.kueue.why.details import ahead_of, in_cohort, in_use, named_job
from webhook.systems.kueue.why.entry import Entry
from webhook.systems.kueue.why.lasting import Shortfall, short_now, shortfall
from webhook.systems.kueue.why.ledger import Ledger
from webhook.systems.kueue.why.quota import Quota
from webhook.systems.kueue.why.words import POD_SET
from webhook.why.audience import private
from webhook.why.case import Case, once
from webhook.why.holders import holders_in
from webhook.why.queue import QUEUE_FULL, QUEUE_PENDING
from webhook.why.stamps import created_at, holds
from webhook.why.wording import said


def in_line(case: Case, entry: Entry) -> Cause:
    ledger = case.shared(Ledger)
    # The same Workload, so that what is known of it is found once.
    entry = ledger.by_uid.get(entry.uid, entry)
    spokesman = _spokesman(case, entry)
    own, jam = _obstacle(case, entry), jam_before(case, entry, is_untried=not spokesman.words.is_a_judgement)
    if causes := [cause for cause in (own, jam) if cause]:
        return max(causes, key=lambda cause: cause.blocks)
    words, ahead = _said_of(case, entry), ahead_of(case, entry)
    details = (words, *in_use(case, spokesman), ahead)
    is_settled = entry.is_in_line and case.is_overdue(_last_change(entry))
    if is_settled and entry.queue and ledger.is_whole and not ledger.rivals_in(entry.line):
        return unsure(
            QUEUE_PENDING, f"{entry.title} has not admitted it, though no job holds quota", *details
        )
    # The one of its shape that Kueue did try may be out of sight, or gone.
    is_strict = case.shared(Ledger).is_strict(entry.line)
    is_passed_over = is_settled and is_strict is False and entry.queue and not spokesman.words.is_a_judgement
    is_full = is_passed_over and short_now(case, entry.line, demand_of(case, entry))
    if spokesman.words.is_a_judgement or is_full:
        message = f"{entry.title} has no room for it now"
        if ledger.is_whole or ledger.rivals_in(entry.line):
            return waiting(QUEUE_FULL, message, *details)
        return unsure(
            QUEUE_FULL, f"{message}, and you may not see whether the work that fills it ends", *details
        )
    # Under StrictFIFO Kueue looks only at the first in line, and says nothing of the rest.
    # If it has not tried the first that is in sight, one that is out of sight may jam the line.
    head = ledger.lines[entry.line][0] if ahead else entry
    is_moving = head.words.is_a_judgement or not case.is_overdue(_last_change(head))
    if not is_settled or (is_moving and is_strict is not False):
        return waiting(QUEUE_PENDING, f"it waits its turn in {entry.title}", *details)
    return unsure(QUEUE_PENDING, f"{entry.title} has not admitted it", *details)


def _last_change(entry: Entry) -> str:
    times = [as_text(each.get("lastTransitionTime")) for each in maps_in(entry.status.get("conditions"))]
    return max([created_at(entry.object), *times])


@once
def _spokesman(case: Case, entry: Entry) -> Entry:
    """The Workload whose condition holds for this one."""
    return entry if entry.words.is_a_judgement else twin_of(case, entry) or entry


def _said_of(case: Case, entry: Entry) -> str:
    spokesman = _spokesman(case, entry)
    if spokesman is entry:
        return said("Kueue", entry.words.text)
    text = spokesman.words.text
    # The names of its pod sets are its author's.
    words = private([spokesman.namespace], said("Kueue", text), said("Kueue", POD_SET.sub("", text)))
    return f"of {named_job(case, spokesman)}, which asks for the same, {words}"


def _obstacle(case: Case, entry: Entry) -> Cause | None:
    """What would keep it out, even if the line moved."""
    spokesman, words = _spokesman(case, entry), _said_of(case, entry)
    said_so, refusal = spokesman.words, f"{entry.title} does not admit it"
    if said_so.is_under_way:
        return None
    # Of a job that may shrink, Kueue tells only why the full size does not fit.
    if said_so.refuses and not ("maximum capacity" in said_so.text and may_shrink(case, entry)):
        return blocked(QUEUE_REFUSED, refusal, words)
    demand = demand_of(case, entry if may_shrink(case, entry) else spokesman)
    if entry.queue and (misfit := _misfit(case, entry.line, demand)):
        return blocked(QUEUE_REFUSED, f"{refusal}: {misfit}", words)
    if found := shortfall(case, entry, demand, said_so):
        return _kept(case, entry, found, words)
    if said_so.refuses and not entry.queue:
        return unsure(QUEUE_PENDING, f"{entry.title} has not admitted it", words)
    return None


@once
def _misfit(case: Case, line: str, demand: Demand) -> str:
    """Why the queue could not hold it when empty."""
    view = case.subject.context.view
    quota = Quota(demand, view[CLUSTER_QUEUES].by_name[line], {}, view)
    if not quota.has_flavors:
        return "none of its flavors suits the pods"
    if quota.is_enough:
        return ""
    resource, needed, most = quota.scarcest
    return f"it needs {amount(resource, needed)}, and can have at most {amounts.spell(resource, most)}"


def _kept(case: Case, entry: Entry, found: Shortfall, words: str) -> Cause:
    keepers = found.keepers
    is_own = holders_in(case).of(entry.namespace, entry.owner).workload in keepers.holdings
    # In a BestEffortFIFO queue it may slip past a larger one that is ahead.
    is_sure = found.is_sure and (
        not found.is_overtaken or is_own or bool(case.shared(Ledger).is_strict(entry.line))
    )
    is_sure = is_sure and not (is_own and _is_rolling_out(case.object))
    note = "that counts what the services ahead of it will be given" if found.is_overtaken else ""
    details = (note, words, *in_cohort(case, entry.line, keepers.resource))
    return keepers.cause(entry.title, is_sure, *details, figures=found.figures, is_own=is_own)


def _is_rolling_out(obj: Object) -> bool:
    """Such a Deployment gives up its old pods as the new ones become ready."""
    updated, total = (as_int(get(obj, ("status", key))) or 0 for key in ("updatedReplicas", "replicas"))
    return holds(obj, "Progressing") and updated < total


def jam_before(case: Case, entry: Entry, is_untried: bool) -> Cause | None:
    is_strict = case.shared(Ledger).is_strict(entry.line)
    # Kueue leaves a Workload untried only in a StrictFIFO queue, or behind one of its own shape.
    if not (is_strict or (is_strict is None and is_untried and case.is_overdue(created_at(entry.object)))):
        return None
    ledger, stuck = case.shared(Ledger), _first_stuck(case, entry.line)
    ahead = [(other, cause) for other, cause in stuck if other.turn < entry.turn]
    if not ahead:
        return None
    other, cause = ahead[-1]
    job, its = named_job(case, other), (f"of that job: {cause.message}", *cause.details)
    details = [private([other.namespace], each, "") for each in its]
    # Admission fair sharing orders the line by past usage.
    mode = get(ledger.queues.get(entry.line), ("spec", "admissionScope", "admissionMode"))
    if is_strict and cause.blocks and mode != "UsageBasedAdmissionFairSharing":
        message = f"{entry.title} is StrictFIFO, and {job}, which is ahead of it, cannot be admitted"
        cure = "Its owner must delete or change that job, or an administrator choose BestEffortFIFO"
        return blocked(QUEUE_JAMMED, f"{message}. {cure}", *details)
    message = f"{job} is ahead of it in {entry.title}, and may never be admitted"
    return unsure(QUEUE_JAMMED, f"{message}. A StrictFIFO queue lets no job pass", *details)


@once
def _first_stuck(case: Case, line: str) -> list[tuple[Entry, Cause]]:
    """The first that may never be admitted, and the first that surely will not."""
    found: list[tuple[Entry, Cause]] = []
    for entry in case.shared(Ledger).lines[line]:
        cause = _obstacle(case, entry)
        if cause and cause.blocks:
            return [*found, (entry, cause)]
        if cause and not found:
            found.append((entry, cause))
    return found
