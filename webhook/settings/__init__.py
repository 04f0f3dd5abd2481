"""The settings file, checked and with its defaults filled in. `schema` describes each key."""

from typing import Any

from webhook.faults.declarations import Mode
from webhook.kinds.declared import DeclaredKind, DeclaredPodSet
from webhook.settings.values import DEFAULTS, Settings, SettingsError, Sidecar

__all__ = [
    "DEFAULTS",
    "DeclaredKind",
    "DeclaredPodSet",
    "Mode",
    "Settings",
    "SettingsError",
    "Sidecar",
    "parse",
]


def parse(document: Any) -> Settings:
    """Settings from a decoded YAML document. Raises SettingsError, which names the key at fault."""
    if document is None or document == {}:
        return Settings()
    # Most runs of the command line have no settings, and need not load the validator.
    from webhook.settings.parsing import settings_from

    return settings_from(document)
