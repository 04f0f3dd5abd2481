"""Whether each rule is enforced, only warns or is off, for one workload."""

from typing import Final

from webhook import annotations
from webhook.catalog import RULES
from webhook.config import Mode
from webhook.faults.rules import Check
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.view.namespaces import NAMESPACES

_BY_NAME: Final = {mode.value: mode for mode in Mode}


def overall_mode(context: Context) -> Mode:
    return _mode_by_label(context) or context.settings.mode


def why_it_only_warns(context: Context) -> str:
    if _mode_by_label(context):
        return f"the namespace is labelled {annotations.MODE_LABEL}=warn"
    return "muster's mode is warn"


def _mode_by_label(context: Context) -> Mode | None:
    labels = context.view[NAMESPACES].get(context.namespace)
    return _BY_NAME.get(labels.get(annotations.MODE_LABEL, "")) if labels else None


class Modes:
    def __init__(self, workload: Workload, context: Context) -> None:
        settings = context.settings
        self.overall = overall_mode(context)
        # By id. Of the rules that are not off, those in `warning` only warn and the rest are enforced.
        self.off, self.warning = settings.rules_off, settings.rules_warning
        # A namespace can spare itself, but never makes a rule stricter than the settings have it.
        if self.overall is Mode.WARN:
            self.warning = frozenset(settings.rules)
        if annotations.SKIP in workload.annotations:
            for skipped in workload.skipped:
                if skipped in RULES and (
                    settings.allow_skipping_checks or not isinstance(RULES[skipped], Check)
                ):
                    self.turn_off(skipped)

    def __getitem__(self, rule: str) -> Mode:
        if rule in self.off:
            return Mode.OFF
        return Mode.WARN if rule in self.warning else Mode.ENFORCE

    def turn_off(self, rule: str) -> None:
        self.off |= {rule}
