"""The settings of a muster that is given none."""

from webhook.catalog import DEFAULT_MODES, KINDS, SCHEDULERS
from webhook.config import Settings

DEFAULTS = Settings(
    rules=DEFAULT_MODES,
    injected={each.name: each.container for kind in KINDS for each in kind.injects},
    schedulers={each.scheduler_name: each.name for each in SCHEDULERS},
)
