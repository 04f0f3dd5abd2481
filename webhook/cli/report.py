"""A finding with its place, as text, as JSON and as a GitHub annotation."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import click

from webhook.cli.terminal import count
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, as_text, dotted, name_of, printable
from webhook.manifests.reviewer import Reviewed

_COLOURS = {Severity.REPAIR: "cyan", Severity.DENY: "red", Severity.WARN: "yellow"}
_NOUNS = {Severity.REPAIR: "repair", Severity.DENY: "denial", Severity.WARN: "warning"}


class Row(NamedTuple):
    file: str
    line: int
    kind: str
    name: str
    finding: Finding

    def text(self) -> str:
        return describe(f"{self.file}:{self.line}", self.kind, self.name, self.finding)

    def json(self) -> Object:
        place = {"file": self.file, "line": self.line, "kind": self.kind, "name": self.name}
        return place | as_json(self.finding)

    def github(self) -> str:
        message = f"{self.kind}/{self.name} {dotted(self.finding.path)}: {self.finding.message}"
        level = "error" if self.finding.is_fault else "warning"
        return annotation(level, self.file, self.line, f"muster {self.finding.rule}", message)


def rows_of(workloads: Iterable[Reviewed]) -> list[Row]:
    rows = []
    for item in workloads:
        kind, name = as_text(item.result.object.get("kind")), name_of(item.result.object)
        rows += [Row(item.source.name, item.line_of(each), kind, name, each) for each in item.result.findings]
    return sorted(rows, key=lambda row: row.line)


def describe(place: str, kind: str, name: str, finding: Finding) -> str:
    severity = click.style(finding.severity.value, fg=_COLOURS[finding.severity], bold=True)
    head = f"{printable(place)}: {severity} [{finding.rule}] {printable(f'{kind}/{name}')}"
    return f"{head}: {printable(finding.message)}\n    " + click.style(f"at {dotted(finding.path)}", dim=True)


def as_json(finding: Finding) -> Object:
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "path": dotted(finding.path),
        "message": finding.message,
    }


def tally(findings: Iterable[Finding], is_partial: bool) -> str:
    counts = Counter("question" if each.needs_an_answer else _NOUNS[each.severity] for each in findings)
    nouns = ("repair", "denial", "question", "warning")
    text = ", ".join(count(counts[noun], noun) for noun in nouns if counts[noun]) or "no findings"
    return f"{text}, as far as the cluster could be seen" if is_partial else text


def annotation(level: str, file: str, line: int, title: str, message: str) -> str:
    def escape(text: str, also: str = "") -> str:
        return "".join(f"%{ord(char):02X}" if char in "%\r\n" + also else char for char in text)

    place = f"file={escape(file, ':,')}" + (f",line={line}" if line else "")
    return f"::{level} {place},title={escape(title, ':,')}::{escape(printable(message))}"
