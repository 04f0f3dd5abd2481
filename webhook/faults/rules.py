"""How a rule is declared. The docstring of its function is its section of docs/rules.md.

A check is given a `Subject`, and a repair a `PodSetDraft`. Both are declared in higher folders.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from webhook.faults.fault import Fault, Gate, Outlook, Sources
from webhook.view import View
from webhook.view.source import Knowledge


def _always(_: object) -> bool:
    return True


class Stops(Enum):
    """When `muster why` takes a check's fault for what stops a job."""

    IF_NEVER = auto()
    # It names something absent. The webhook only warns of that, since it may come in the same apply.
    ALWAYS = auto()
    # Something out of view may cure it, so it also counts once the job is seen to be held at its gate.
    IF_HELD_THERE = auto()
    # It is no proof, so it never counts. But `muster when` promises no start to a job that has it.
    PERHAPS = auto()


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule:
    id: str
    run: Callable[..., object]
    warns_by_default: bool = False
    # It does nothing while one of these is unknown.
    needs: Sources = ()
    # It looks these up too, and can do without them.
    reads: Sources = ()
    # A cheap test, without which it can find nothing.
    when: Callable[[Any], bool] = _always


@dataclass(frozen=True, kw_only=True, eq=False)
class Check(Rule):
    run: Callable[[Any], Iterable[Fault]]
    gate: Gate
    stops: Stops = Stops.IF_NEVER
    # The catalog then adds the sources of every queue, or of every gang scheduler, to what it reads.
    asks_queues: bool = False
    asks_schedulers: bool = False
    # muster is for batch work, so a Deployment and its like get only warnings from most checks.
    denies_services: bool = False
    # Another webhook may yet cure what it finds. That goes without saying for one that reads a source.
    awaits_others: bool = False
    # The CEL of a house rule. No annotation skips one, and an owner alone does not excuse what breaks it.
    expression: str = ""

    def knows_enough(self, view: View) -> bool:
        return all(view.knowledge_of(source) is not Knowledge.UNKNOWN for source in self.needs)

    def faults_in(self, subject: Any) -> list[Fault]:
        """Those that waiting would not cure. `when` must hold."""
        faults = self.all_faults_in(subject)
        return [fault for fault in faults if fault.outlook is not Outlook.WAITING] if faults else faults

    def all_faults_in(self, subject: Any) -> list[Fault]:
        faults = list(self.run(subject))
        may_skip = subject.workload.components and not self.expression
        if may_skip and subject.context.settings.allow_skipping_checks:
            return [f for f in faults if not subject.workload.is_skipped_by_a_component(self.id, f.path)]
        return faults


@dataclass(frozen=True, kw_only=True, eq=False)
class Repair(Rule):
    run: Callable[[Any], None]


def check(rule_id: str, gate: Gate, **fields: Any) -> Callable[[Callable[[Any], Iterable[Fault]]], Check]:
    if not fields.keys().isdisjoint(("needs", "reads", "asks_queues", "asks_schedulers")):
        fields["awaits_others"] = True
    return lambda run: Check(id=rule_id, run=run, gate=gate, **fields)


def repair(rule_id: str, **fields: Any) -> Callable[[Callable[[Any], None]], Repair]:
    return lambda run: Repair(id=rule_id, run=run, **fields)
