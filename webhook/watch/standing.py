"""How one workload stands, as far as its Events and the metrics need that."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from webhook.faults.causes import Cause, Diagnosis, Verdict
from webhook.fields import printable
from webhook.resources import names
from webhook.resources.quantity import ONE
from webhook.watch.told import BLOCKED, BREAKS_RULE, DEVICE_LOST, WAITING, Notice, digest
from webhook.why.pods import Owner, Pod
from webhook.why.shortage import CLUSTER_FRAGMENTED, CLUSTER_FULL

# Seconds. What starts sooner than this is not told of or counted. The rest of an apply arrives in that time.
PROMPTLY = 15


class Phase(Enum):
    UNSTARTED = auto()
    # It runs, or has succeeded.
    STARTED = auto()
    # It has failed, is at rest, or is no concern of muster's.
    QUIET = auto()


class Held(NamedTuple):
    verdict: Verdict
    gate: str
    cause: str
    notice: Notice


class Standing(NamedTuple):
    about: Owner
    phase: Phase
    held: Held | None = None
    # When it began to wait, or was first seen to have started.
    since: float = 0
    has_run: bool = False
    # The devices that its pods hold while it does not run.
    idle: tuple[tuple[str, int], ...] = ()
    # What it lacks of its file's devices, and the revision of which that was found.
    lost: str = ""
    revision: int | None = None
    # The house rules that it breaks: each id, and its message.
    broken: tuple[tuple[str, str], ...] = ()
    # The CronJob or its like that made it.
    maker: Owner | None = None
    judged_at: float = 0

    @property
    def asides(self) -> list[Notice]:
        notices = [Notice(DEVICE_LOST, self.lost, digest(self.lost))] if self.lost else []
        if self.broken:
            note = printable("; ".join(f"[{rule}] {message}" for rule, message in self.broken))
            notices.append(Notice(BREAKS_RULE, note, digest(" ".join(rule for rule, _ in self.broken))))
        return notices

    def is_overdue(self, now: float) -> bool:
        return self.held is not None and now - self.since >= PROMPTLY


def held_by(diagnosis: Diagnosis) -> Held:
    cause, verdict = diagnosis.deciding, diagnosis.verdict
    doubt = "it is not known whether it will start: " if verdict is Verdict.UNKNOWN else ""
    note = printable("; ".join([f"[{cause.rule}] {doubt}{cause.message}", *cause.details]))
    notice = Notice(BLOCKED if verdict is Verdict.BLOCKED else WAITING, note, _gist(verdict, cause))
    return Held(verdict, cause.gate, cause.rule, notice)


def _gist(verdict: Verdict, cause: Cause) -> str:
    """On a busy cluster a wait's words change all the time, and it is by turns full and fragmented."""
    rule = CLUSTER_FULL.id if cause.rule == CLUSTER_FRAGMENTED.id else cause.rule
    quoted = re.findall(r'"[^"]*"', cause.message) if verdict is Verdict.BLOCKED else []
    return digest(f"{verdict} {cause.gate} {rule} {quoted}")


def devices_held(pods: list[Pod]) -> tuple[tuple[str, int], ...]:
    held: Counter[str] = Counter()
    for pod in pods:
        if pod.node and not pod.has_ended:
            held.update({name: size // ONE for name, size in pod.sizes if names.is_device(name)})
    return tuple(held.items())
