"""What the end of a container's log tells."""

import re
from typing import NamedTuple

from webhook.fields import brief, printable
from webhook.why.case import Case
from webhook.why.known_failures import KNOWN_FAILURES, KnownFailure
from webhook.why.pods import Pod

_TIME = re.compile(r"(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)) ")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# A program may warn of a thing, and go on without it.
_WARNING = re.compile(r"Warning\b|\bWARNING\b|\bINFO\b|failed call to cuInit")
_EXCEPTION = re.compile(r"(\[\w+\]: )?[\w.]+(Error|Exception)(: |$)")
# What a launcher or a parent process raises when the process that is at fault has died.
_SUMMARY = re.compile(
    r"ChildFailed|CalledProcess|ProcessExited|RayTask|DataLoader worker|Engine core|WorkerProc"
)
_PROGRESS = re.compile(r"\d[\d.]* ?%|\d+ of \d+|(?<![\w/.])\d+/\d+(?![\w/.])")
_LISTENING = re.compile(
    r"listening on|ready (for new|to accept) connections|serving (http )?on|running on http|startup complete",
    re.I,
)
_LOADING = re.compile(r"load|weights|compil|captur|warm", re.I)
# A library may catch an error, print it and go on. This far above a later exception, it is taken to have.
_FAR_ABOVE = 60
_SHOWN = 8
_LONGEST_LINE = 400
# Seconds. A log with no line in this long has gone quiet.
_QUIET = 300


class Log(NamedTuple):
    lines: list[str]
    # How to see it whole.
    command: str
    is_read: bool
    # Seconds since its last line, if that has a time.
    age: float | None = None

    def known_failure(self) -> tuple[KnownFailure, str] | None:
        """With the line that tells it."""
        raised = [
            n for n, line in enumerate(self.lines) if _EXCEPTION.match(line) and not _SUMMARY.search(line)
        ]
        near = self.lines[max(raised[-1] - _FAR_ABOVE, 0) :] if raised else self.lines
        lines = [line for line in reversed(near) if not _WARNING.search(line)]
        for known in KNOWN_FAILURES:
            if line := next(filter(re.compile(known.pattern).search, lines), None):
                return known, line
        return None

    @property
    def is_active(self) -> bool:
        return self.age is not None and self.age < _QUIET

    @property
    def shows_progress(self) -> bool:
        counts = [_PROGRESS.findall(line) for line in self.lines[-2:]]
        is_counting = len(counts) == 2 and all(counts) and counts[0] != counts[1]
        return is_counting and (self.age is None or self.is_active)

    @property
    def shows_a_server(self) -> bool:
        return any(map(_LISTENING.search, self.lines[-3:]))

    @property
    def shows_loading(self) -> bool:
        """vLLM prints nothing while it downloads a model."""
        return any(map(_LOADING.search, self.lines[-1:])) and not self.shows_a_server

    def shown(self, telling: str = "") -> tuple[str, ...]:
        """Its last lines, below the one that tells the cause if that is further up."""
        if not self.lines:
            return () if self.is_read else (f"see {self.command}",)
        last = self.lines[-_SHOWN:]
        lines = [telling, "...", *last] if telling and telling not in last else last
        return f"{self.command} ends with:", *(f"| {printable(line)}" for line in lines)


def log_of(case: Case, pod: Pod, container: str, is_previous: bool = False) -> Log:
    command = f"kubectl logs -n {pod.namespace} {pod.name} -c {brief(container)}"
    command += " --previous" if is_previous else ""
    text = case.evidence.log(pod, container, is_previous) if case.is_asked_about else None
    # The kubelet says this in the place of a log that it has cleared away.
    if text is None or text.startswith("unable to retrieve container logs"):
        return Log([], command, is_read=False)
    lines, age = [], None
    # A progress bar draws each state over the last.
    for line in text.replace("\r", "\n").split("\n"):
        if time := _TIME.match(line):
            line, age = line[time.end() :], case.seconds_since(time[1])
        if line := _COLOUR.sub("", line).rstrip():
            lines.append(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}...")
    return Log(lines, command, True, age)
