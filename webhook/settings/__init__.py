"""The settings file, checked and with its defaults filled in. `schema` describes each key."""

from typing import Any

from webhook.config import Settings, SettingsError
from webhook.settings.defaults import DEFAULTS

__all__ = ["DEFAULTS", "Settings", "SettingsError", "parse"]


def parse(document: Any) -> Settings:
    """Settings from a decoded YAML document. Raises SettingsError, which names the key at fault."""
    if document is None or document == {}:
        return DEFAULTS
    # Most runs of the command line have no settings, and need not load the validator.
    from webhook.settings.parsing import settings_from

    return settings_from(document)
