"""What the modules in `modules.py` declare. Lower folders are handed it as `KNOWN`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from typing import TypeVar

from webhook.catalog import modules
from webhook.config import Mode, Settings
from webhook.faults.causes import CauseKind, Finder
from webhook.faults.rules import Check, Repair, Rule
from webhook.fields import Object
from webhook.kinds import reading
from webhook.kinds.declared import kind_of
from webhook.kinds.kind import Kind
from webhook.kinds.known import Known
from webhook.rules.systems import GangScheduler, QueueSystem
from webhook.view.source import Source
from webhook.why.witness import Witness

Declaration = TypeVar("Declaration")


def _declared_in(folder: str, names: Iterable[str], of: type[Declaration]) -> tuple[Declaration, ...]:
    """In the order of the modules, and then of their lines. One that is imported too counts once."""
    values = [value for name in names for value in vars(import_module(f"webhook.{folder}.{name}")).values()]
    return tuple({id(value): value for value in values if isinstance(value, of)}.values())


def _with_the_systems_sources(rule: Rule) -> Rule:
    if not isinstance(rule, Check):
        return rule
    asked = (_OF_QUEUES if rule.asks_queues else ()) + (_OF_SCHEDULERS if rule.asks_schedulers else ())
    return replace(rule, reads=rule.reads + asked)


QUEUES = _declared_in("systems", modules.SYSTEMS, QueueSystem)
SCHEDULERS = _declared_in("systems", modules.SYSTEMS, GangScheduler)
WITNESSES = _declared_in("systems", modules.SYSTEMS, Witness)
WITH_POD_GROUPS = {each.name: each for each in SCHEDULERS if each.pod_group_api}
KINDS = (*_declared_in("kinds", modules.KINDS, Kind), *(kind for each in SCHEDULERS for kind in each.kinds))
_OF_QUEUES = tuple(source for each in QUEUES for source in each.sources)
_OF_SCHEDULERS = tuple(source for each in SCHEDULERS for source in each.sources)
SOURCES = (*_declared_in("view", modules.SOURCES, Source), *_OF_QUEUES, *_OF_SCHEDULERS)
RULES = {rule.id: _with_the_systems_sources(rule) for rule in _declared_in("rules", modules.RULES, Rule)}
REPAIRS = {rule.id: rule for rule in RULES.values() if isinstance(rule, Repair)}
CHECKS: Sequence[Check] = tuple(rule for rule in RULES.values() if isinstance(rule, Check))
DEFAULT_MODES = {rule.id: Mode.WARN if rule.warns_by_default else Mode.ENFORCE for rule in RULES.values()}
_CAUSES = [*_declared_in("why", modules.CAUSES, CauseKind), *(c for each in WITNESSES for c in each.causes)]
CAUSES = {cause.id: cause for cause in _CAUSES if cause.id not in RULES}
FINDERS = _declared_in("why", modules.CAUSES, Finder)

KNOWN = Known(KINDS, SOURCES, RULES, QUEUES, SCHEDULERS)


def kinds_known(settings: Settings) -> list[Kind]:
    """With those of the settings, which never replace one of ours."""
    return [*KINDS, *(kind_of(each) for name, each in settings.kinds.items() if name not in KNOWN.kinds)]


def kind_for(obj: Object, settings: Settings) -> Kind | None:
    return reading.kind_for(obj, KNOWN, settings)


def is_a_queues_user(user: str, settings: Settings) -> bool:
    return any(queue.is_its_user(user, settings) for queue in QUEUES)
