"""A finding with its place, as text, as JSON and as a GitHub annotation."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import click

from webhook.cli.terminal import count
from webhook.faults.findings import Finding, Severity
from webhook.fields import Object, as_text, dotted, name_of, printable
from webhook.manifests.inputs import STDIN
from webhook.manifests.reviewer import Reviewed
from webhook.manifests.sources import from_here, source_of

_COLOURS = {Severity.REPAIR: "cyan", Severity.DENY: "red", Severity.WARN: "yellow"}
_NOUNS = {Severity.REPAIR: "repair", Severity.DENY: "denial", Severity.WARN: "warning"}


class Row(NamedTuple):
    file: str
    line: int
    kind: str
    name: str
    finding: Finding
    # The chart's or the kustomization's file that it was rendered from. No line of that is known.
    source: str = ""

    @property
    def level(self) -> str:
        return "error" if self.finding.is_fault else "warning"

    @property
    def in_one_line(self) -> str:
        unplaced = f" (from {self.source})" if self.source and not from_here(self.source) else ""
        return f"{self.kind}/{self.name} {dotted(self.finding.path)}: {self.finding.message}{unplaced}"

    @property
    def place_in_the_repository(self) -> tuple[str, int]:
        """Either is empty if it is not known."""
        if self.source:
            return from_here(self.source), 0
        return ("", 0) if is_a_stream(self.file) else (self.file, self.line)

    def text(self) -> str:
        place = f"{self.file}:{self.line}"
        return describe(
            f"{self.source} ({place})" if self.source else place, self.kind, self.name, self.finding
        )

    def json(self) -> Object:
        place = {"file": self.source or self.file, "line": 1 if self.source else self.line}
        rendered = {"rendered": {"file": self.file, "line": self.line}} if self.source else {}
        return place | {"kind": self.kind, "name": self.name} | as_json(self.finding) | rendered

    def github(self) -> str:
        return annotation(
            self.level, *self.place_in_the_repository, f"muster {self.finding.rule}", self.in_one_line
        )


def is_a_stream(name: str) -> bool:
    return name == STDIN or name.startswith(("/dev/", "/proc/")) or Path(name).is_fifo()


def rows_of(workloads: Iterable[Reviewed], may_be_rendered: bool = False) -> list[Row]:
    rows = []
    for item in workloads:
        kind, name = as_text(item.result.object.get("kind")), name_of(item.result.object)
        source = source_of(item) if may_be_rendered and item.result.findings else ""
        rows += [
            Row(item.source.name, item.line_of(each), kind, name, each, source)
            for each in item.result.findings
        ]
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

    place = f"file={escape(file, ':,')}," + (f"line={line}," if line else "")
    if not file or is_a_stream(file):
        place = ""
    return f"::{level} {place}title={escape(title, ':,')}::{escape(printable(message))}"
