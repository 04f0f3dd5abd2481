"""How a rule is declared. The docstring of its function is its section of docs/rules.md."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from webhook.fields import Path
from webhook.view import View
from webhook.view.release_marks import Marks
from webhook.view.source import Knowledge, Source

if TYPE_CHECKING:
    from webhook.rules.draft import PodSetDraft
    from webhook.rules.subject import Subject

Sources = tuple[Source[Any], ...]


class Mode(StrEnum):
    ENFORCE = "enforce"
    WARN = "warn"
    OFF = "off"


class Gate(StrEnum):
    """What a job passes between `kubectl apply` and its first step, in order."""

    SPEC = "spec"
    QUEUE = "queue"
    ADMISSION = "admission"
    PLACEMENT = "placement"
    STARTUP = "startup"


class Outlook(StrEnum):
    """How final a fault is. The engine alone turns this into a severity."""

    # What the author wrote contradicts itself, or a policy that we can read.
    NEVER = "never"
    # Something absent could be supplied, or the job may run all the same.
    UNLESS = "unless"
    # It fits, but not just now. That is nothing to say at admission.
    WAITING = "waiting"


class Fault(NamedTuple):
    outlook: Outlook
    path: Path
    message: str
    # Tells it from the rule's other faults across an UPDATE, in which list positions and figures may change.
    identity: tuple[object, ...] = ()
    # What is too large, by name. An UPDATE that raises one of these makes the fault worse.
    sizes: tuple[tuple[str, int], ...] = ()
    # How the job is known to be able to run. With one of these, no setting makes a denial of the fault.
    excuse: str = ""
    # Sorts the faults that several rules find in the same containers. Those that have one are told first.
    position: tuple[Any, ...] = ()
    # Sources that went into this fault, though its check does without them otherwise.
    rests_on: Sources = ()
    # Of the quota, queue or LimitRange in the way, if it is one of those.
    limit_marks: Marks | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule:
    id: str
    run: Callable[..., object]
    default: Mode = Mode.ENFORCE
    # It does nothing while one of these is unknown.
    needs: Sources = ()
    # It looks these up too, and can do without them.
    reads: Sources = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Check(Rule):
    run: Callable[["Subject"], Iterable[Fault]]
    gate: Gate
    # muster is for batch work, so a Deployment and its like get only warnings from most checks.
    denies_services: bool = False
    # Another webhook may yet cure what it finds. That goes without saying for one that reads a source.
    awaits_others: bool = False
    # A cheap test, without which it can find nothing.
    when: Callable[["Subject"], bool]

    def knows_enough(self, view: View) -> bool:
        return all(view.knowledge_of(source) is not Knowledge.UNKNOWN for source in self.needs)

    def faults_in(self, subject: "Subject") -> list[Fault]:
        """Those that waiting would not cure. `when` must hold."""
        faults = self.all_faults_in(subject)
        return [fault for fault in faults if fault.outlook is not Outlook.WAITING] if faults else faults

    def all_faults_in(self, subject: "Subject") -> list[Fault]:
        faults = list(self.run(subject))
        if subject.workload.components and subject.context.settings.allow_skipping_checks:
            return [f for f in faults if not subject.workload.is_skipped_by_a_component(self.id, f.path)]
        return faults


@dataclass(frozen=True, kw_only=True, eq=False)
class Repair(Rule):
    run: Callable[["PodSetDraft"], None]
    when: Callable[["PodSetDraft"], bool]


def _always(_: object) -> bool:
    return True


def check(
    rule_id: str,
    gate: Gate,
    *,
    default: Mode = Mode.ENFORCE,
    denies_services: bool = False,
    awaits_others: bool = False,
    needs: Sources = (),
    reads: Sources = (),
    when: Callable[["Subject"], bool] = _always,
) -> Callable[[Callable[["Subject"], Iterable[Fault]]], Check]:
    return lambda run: Check(
        id=rule_id,
        run=run,
        gate=gate,
        default=default,
        denies_services=denies_services,
        awaits_others=awaits_others or bool(needs or reads),
        needs=needs,
        reads=reads,
        when=when,
    )


def repair(
    rule_id: str, *, reads: Sources = (), when: Callable[["PodSetDraft"], bool] = _always
) -> Callable[[Callable[["PodSetDraft"], None]], Repair]:
    return lambda run: Repair(id=rule_id, run=run, reads=reads, when=when)
