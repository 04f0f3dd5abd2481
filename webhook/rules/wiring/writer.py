"""Putting a plan's values on a workload, and taking ours off again."""

from dataclasses import dataclass
from typing import Final

from webhook import annotations, records
from webhook.editor import Editor
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, Path, as_map
from webhook.gang.sizing import Gang
from webhook.kinds.context import Context
from webhook.kinds.workload import Workload
from webhook.records import Wired

RULE: Final = "gang-wiring"
OWN: Final = ("metadata", "annotations")


@dataclass(slots=True)
class Writer:
    editor: Editor
    workload: Workload
    gang: Gang
    context: Context

    def record(self, wired: Wired) -> None:
        self.editor.set((*OWN, annotations.WIRED), records.encode_wired(wired))

    def write(self, path: Path | None, values: Object) -> Object:
        """Write the values that are not there yet, and return those."""
        written = {}
        for key, value in values.items():
            if path and self.editor.get((*path, key)) is None and self.editor.can_set((*path, key)):
                self.editor.set((*path, key), value)
                written[key] = value
        return written

    def write_templates(self, section: str, values: dict[str, dict[str, str]]) -> list[str]:
        keys: set[str] = set()
        for pod_set in self.workload.pod_sets:
            keys.update(self.write(pod_set.path_of("metadata", section), values.get(pod_set.name, {})))
        return sorted(keys)

    def withdraw(self, wired: Wired) -> None:
        """Remove our values from the workload's own fields."""
        for key, value in wired.own.items():
            if self.editor.get((*OWN, key)) == value:
                self.editor.remove((*OWN, key))
        if path := self.workload.policy.path:
            for key in self.context.own_policy:
                self.editor.remove((*path, key))

    def unwire(self, wired: Wired) -> None:
        self.withdraw(wired)
        self.editor.remove((*OWN, annotations.WIRED))
        ours = {"labels": set(wired.labels), "annotations": set(wired.annotations)}
        for pod_set in self.workload.pod_sets:
            for section, keys in ours.items():
                if at := pod_set.path_of("metadata", section):
                    for key in keys.intersection(as_map(self.editor.get(at))):
                        self.editor.remove((*at, key))
            # The next plan must not take what was just removed for the author's.
            pod_set.template = pod_set.template_in(self.editor.object)


def finding(severity: Severity, message: str) -> Finding:
    return Finding(RULE, severity, ("spec",), message)


def unprotected(scheduler: str, obstacle: str) -> Finding:
    return finding(Severity.WARN, f"no gang is set up for {scheduler}: {obstacle}")
