"""The warning in which the webhook answers `muster when`, written and read."""

import re
from typing import NamedTuple

from webhook.faults.fault import Gate
from webhook.why.passage import Passage, Starts

# With this annotation, a dry run is answered whether or not the workload would wait.
ASK = "muster.dev/when"

_FORM = re.compile(
    rf"muster \[when\] starts=({'|'.join(Starts)}) gate=({'|'.join(Gate)}) ahead=(\d{{1,9}})"
    r" largestNow=(\d{1,9})(?:: (.*))?"
)


class Reply(NamedTuple):
    passage: Passage
    # The most pods of its largest role with which it is known to start now.
    largest: int = 0

    def __str__(self) -> str:
        passage = self.passage
        head = f"starts={passage.starts} gate={passage.gate} ahead={passage.ahead} largestNow={self.largest}"
        return f"muster [when] {head}{f': {passage.message}' if passage.message else ''}"


def unknown(message: str, gate: Gate = Gate.PLACEMENT) -> Reply:
    return Reply(Passage(Starts.UNKNOWN, gate, message))


def reply_in(warnings: list[str]) -> Reply | None:
    for warning in warnings:
        if found := _FORM.fullmatch(warning):
            passage = Passage(Starts(found[1]), Gate(found[2]), found[5] or "", ahead=int(found[3]))
            return Reply(passage, int(found[4]))
    return None
