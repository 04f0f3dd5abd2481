"""Which sources a webhook with these settings has a use for."""

from typing import Any

from webhook.catalog import RULES, SOURCES, kinds_known
from webhook.config import Mode, Settings
from webhook.gang import sizing
from webhook.view.device_claims import COMPUTE_DOMAINS
from webhook.view.device_classes import DEVICE_CLASSES
from webhook.view.namespaces import NAMESPACES
from webhook.view.source import Source


def wanted_sources(settings: Settings) -> list[Source[Any]]:
    """A namespace's label can outrank `mode`, but turns on no rule that is off."""
    wanted: set[Source[Any]] = {NAMESPACES, *sizing.SOURCES}
    if settings.house_rules:
        wanted.update((COMPUTE_DOMAINS, DEVICE_CLASSES))
    for kind in kinds_known(settings):
        wanted.update(kind.reads)
    for rule in RULES.values():
        can_run = not any(source.command_line_only for source in rule.needs)
        if can_run and settings.rules[rule.id] is not Mode.OFF:
            wanted.update(rule.needs + rule.reads)
    return [source for source in SOURCES if source in wanted and not source.command_line_only]
