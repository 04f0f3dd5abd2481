"""House rules as checks. A review works out their variables once, for all of them."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook, Sources
from webhook.faults.findings import Explained
from webhook.faults.rules import Check
from webhook.fields import brief
from webhook.house import language, terms, variables
from webhook.house.language import Undecided
from webhook.house.sizes import GUESSES, Guess, Sizes
from webhook.house.variables import Wanted
from webhook.kinds.pod_set import UNBOUNDED
from webhook.pacing import count_memory, look_now
from webhook.resources import amounts
from webhook.resources.quantity import ONE
from webhook.view.device_claims import CLAIM_TEMPLATES, DEVICE_CLAIMS
from webhook.view.namespaces import NAMESPACES

_MORE_THAN_ITS_NAME = re.compile(r"namespaceObject(?!\.metadata\.name\b)")
_QUOTED = re.compile(r"""["']([\w.-]+)["']""")
_MISSING_KEY = re.compile(r'Key not found in map : "(.*)"')
_ROLE_BYTES, _BATCH = 500, 10


class HouseRule(NamedTuple):
    id: str
    text: str
    message: str
    program: Any
    variables: frozenset[str]
    # It reads the namespace's labels or annotations.
    needs_namespace: bool


def house_rule(rule_id: str, text: str, message: str) -> HouseRule:
    """Raises language.Mistake."""
    program = language.compiled(text)
    needs_namespace = bool(_MORE_THAN_ITS_NAME.search(text))
    return HouseRule(
        rule_id, text, " ".join(message.split()), program, language.variables_in(program), needs_namespace
    )


class RuleBook:
    def __init__(self, rules: list[HouseRule]) -> None:
        names = {
            part for rule in rules for name in rule.variables for part in (name, name.rpartition(".")[0])
        }
        words = [word for rule in rules for word in re.findall(r"\w+", rule.text)]
        quoted = {text for rule in rules for text in _QUOTED.findall(rule.text)}
        self._wanted = Wanted(
            frozenset(names),
            frozenset(words),
            tuple(sorted(quoted)),
            any(rule.needs_namespace for rule in rules),
        )
        self.checks = tuple([self._as_check(rule) for rule in rules])
        texts = [f"({rule.text}\n)" for rule in rules]
        # Most workloads break none, and one call into CEL for ten rules takes a third of the time of ten.
        self._batches = [
            (
                language.environment().compile(" || ".join(texts[at : at + _BATCH])),
                self.checks[at : at + _BATCH],
            )
            for at in range(0, len(rules), _BATCH)
        ]

    def _as_check(self, rule: HouseRule) -> Check:
        run = partial(_faults, rule, self._wanted)
        return Check(id=rule.id, run=run, gate=Gate.ADMISSION, denies_services=True, expression=rule.text)

    def worth_running(self, subject: Subject) -> Sequence[Check]:
        """Those that may find something, or fail."""
        found: list[Check] = []
        for program, checks in self._batches:
            try:
                may_be_broken = _outcome(program, _job_of(subject, self._wanted))[1]
            except Exception:
                may_be_broken = True
            found += checks if may_be_broken else ()
        return found


class _Job:
    """The variables of one workload: a set for each priority class and each guess at what is unknown."""

    def __init__(self, subject: Subject, wanted: Wanted) -> None:
        sizes = self.sizes = Sizes(subject)
        self.has_run = False
        stated = variables.stated(subject, sizes, wanted)
        guesses = GUESSES[:1] if sizes.is_sure else GUESSES
        self.values = [stated | variables.figures(sizes, guess, wanted) for guess in guesses]
        classes = [""]
        if "job.priorityClass" in wanted.variables:
            classes = terms.priority_classes_of(subject, sizes.peak.roles)
        # A placeholder may turn out to be any class that a rule names.
        choices = [
            (name, *wanted.quoted) if subject.workload.is_placeholder(name) else (name,) for name in classes
        ]
        if (count := sum(map(len, choices))) > 1:
            # CEL keeps a copy of the variables for each.
            count_memory(count * len(sizes.parts) * _ROLE_BYTES)
            sizes.unread += [f"the priority class {brief(names[0])}" for names in choices if len(names) > 1]
        activate = language.environment().Activation
        self.activations = [
            [activate(each | {"job.priorityClass": name}) for each in self.values for name in names]
            for names in choices
        ]


def _job_of(subject: Subject, wanted: Wanted) -> _Job:
    return subject.once(_Job, lambda: _Job(subject, wanted))


def _faults(rule: HouseRule, wanted: Wanted, subject: Subject) -> list[Fault]:
    job = _job_of(subject, wanted)
    is_unseen = rule.needs_namespace and subject.context.namespace not in subject.context.view[NAMESPACES]
    try:
        is_broken, may_be_broken = _outcome(rule.program, job)
    except Undecided as error:
        if not is_unseen:
            raise Explained(_cause(rule, str(error))) from None
        is_broken, may_be_broken = False, True
    if not may_be_broken:
        return []
    excuse = ""
    if is_unseen:
        excuse = f"namespace {brief(subject.context.namespace)} is not in view, so the rule may not hold"
    elif not is_broken:
        excuse = f"muster cannot read {job.sizes.unread[0]}, so the rule may not hold"
    elif _reads_a_placeholder(rule, job, subject):
        excuse = "a field that the rule reads has a placeholder, so it may not hold"
    elif subject.workload.kind.is_laid_over:
        excuse = "a workflow that uses this template may change it"
    message = rule.message + ("" if excuse else _figures(rule, job))
    sizes = tuple(job.sizes.most(Guess()).items())
    outlook, rests_on = Outlook.UNLESS if excuse else Outlook.NEVER, _sources(rule, job, subject)
    return [Fault(outlook, ("spec",), message, (outlook,), sizes, excuse, rests_on=rests_on)]


def _outcome(program: Any, job: _Job) -> tuple[bool, bool]:
    """Whether it is broken whatever is unknown, and whether it may be."""
    may_be_broken = False
    for activations in job.activations:
        count = 0
        for activation in activations:
            # Nothing stops CEL, and the library bounds only its loops.
            if job.has_run:
                look_now()
            job.has_run = True
            count += language.holds(program, activation)
        if count == len(activations):
            return True, True
        may_be_broken |= count > 0
    return False, may_be_broken


def _reads_a_placeholder(rule: HouseRule, job: _Job, subject: Subject) -> bool:
    if not subject.workload.kind.has_placeholders or "job.roles" not in rule.variables:
        return False
    words = frozenset(re.findall(r"\w+", rule.text))
    read = (variables.named_in(part.role.pod_set.spec, words) for part in job.sizes.parts)
    return any(subject.workload.is_placeholder(str(each)) for each in read)


def _cause(rule: HouseRule, error: str) -> str:
    """In words that quote nothing of the object."""
    if (missing := _MISSING_KEY.search(error)) and missing[1] in rule.text:
        return f'it has no "{brief(missing[1])}"; the rule should test for that with `in` or has()'
    return "its loops passed 10,000 steps" if "Iteration budget" in error else "CEL could not work it out"


def _figures(rule: HouseRule, job: _Job) -> str:
    values, verb = job.values[0], "is" if job.sizes.is_sure else "is at least"
    told = [
        f"{name} {verb} {_spell(name, values[name])}" for name in language.TOTALS if name in rule.variables
    ]
    pod_sets = [part.role.pod_set for part in job.sizes.parts]
    if any(each.startswith("job.max") for each in told):
        endless = next((each for each in pod_sets if job.sizes.peak.pods_of(each) >= UNBOUNDED), None)
        told += [f"nothing bounds the pods of {brief(endless.name)}"] if endless else []
    return f" ({'; '.join(told)})" if told else ""


def _spell(name: str, value: float) -> str:
    return amounts.spell("memory", round(value) * ONE) if name.endswith("memory") else f"{value:,.12g}"


def _sources(rule: HouseRule, job: _Job, subject: Subject) -> Sources:
    claims = (CLAIM_TEMPLATES, DEVICE_CLAIMS) if any(part.role.claims for part in job.sizes.parts) else ()
    return (*subject.workload.kind.reads, *claims, *((NAMESPACES,) if rule.needs_namespace else ()))
