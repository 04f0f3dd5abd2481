"""A finding as a warning of limited length. The rule, the figures and the cure are the last to go."""

import re
from collections.abc import Iterator

from webhook.faults.findings import Finding, Severity
from webhook.fields import dotted, printable

_REPAIRED = ". Repaired; `muster fix` corrects the file"
_SPARED = re.compile(r" \(not (?:denied|repaired): .*\)$")
_NAME = re.compile(r'"([^"]*)"')
_SENTENCE_END, _CLAUSE_END = re.compile(r"(?<=[.;]) "), re.compile(r"(?<=[.;,:]) ")
_FIGURE = re.compile(r"(?<![\w-])\d")
# Users' text is cut short where it is quoted, but a site's message can be of any length.
_MOST_READ = 2000


def as_warning(finding: Finding, longest: int) -> str:
    ending = _REPAIRED if finding.severity is Severity.REPAIR else ""
    whole = printable(f"muster {finding}{ending}")
    if len(whole) <= longest:
        return whole
    start, message = f"muster [{finding.rule}] ", printable(finding.message[:_MOST_READ])
    for first in range(1, len(finding.path)):
        if isinstance(finding.path[first], str):
            text = f"{start}...{dotted(finding.path[first:])}: {message}{ending}"
            if len(text) <= longest:
                return text
    room = longest - len(start)
    for text, trailer in _ever_shorter(message, ending, is_excepted=finding.exception is not None):
        if len(text) + len(trailer) <= room:
            return start + text + trailer
    trailer = _cut(trailer, room // 3)
    return start + _cut(text, room - len(trailer)) + trailer


def _ever_shorter(message: str, ending: str, is_excepted: bool) -> Iterator[tuple[str, str]]:
    """The message, and what follows it."""
    if spared := _SPARED.search(message):
        message, ending = message[: spared.start()], spared[0]
    yield message, ending
    message = _NAME.sub(lambda found: f'"{_cut(found[1], 24)}"', message)
    yield message, ending
    # An exception's date and reason are what its warning is for.
    if spared and not is_excepted:
        ending = spared[0].partition(":")[0] + ")"
    yield message, ending
    *sentences, cure = _SENTENCE_END.split(message)
    clauses = _CLAUSE_END.split(" ".join(sentences)) if sentences else []
    for position in reversed(range(len(clauses))):
        if not _FIGURE.search(clauses[position]):
            clauses[position] = "..."
            yield re.sub(r"(\.\.\. )+", "... ", " ".join([*clauses, cure])), ending


def _cut(text: str, longest: int) -> str:
    """Its middle is left out."""
    if len(text) <= longest:
        return text
    head = (longest - 3) * 3 // 5
    return f"{text[:head]}...{text[head + 3 - longest :]}"
