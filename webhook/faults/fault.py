"""What a check finds wrong, and how final that is."""

from enum import StrEnum
from typing import Any, NamedTuple

from webhook.fields import Path
from webhook.view.release_marks import Marks
from webhook.view.source import Source

Sources = tuple[Source[Any], ...]


class Gate(StrEnum):
    """What a job passes between `kubectl apply` and its first step, in order."""

    SPEC = "spec"
    QUEUE = "queue"
    ADMISSION = "admission"
    PLACEMENT = "placement"
    STARTUP = "startup"


class Outlook(StrEnum):
    """How final a fault is. The engine alone turns this into a severity."""

    # What the author wrote contradicts itself, or a policy that we can read.
    NEVER = "never"
    # Something absent could be supplied, or the job may run all the same.
    UNLESS = "unless"
    # It fits, but not just now. That is nothing to say at admission.
    WAITING = "waiting"


class Fault(NamedTuple):
    outlook: Outlook
    path: Path
    message: str
    # Tells it from the rule's other faults across an UPDATE, in which list positions and figures may change.
    identity: tuple[object, ...] = ()
    # What is too large, by name. An UPDATE that raises one of these makes the fault worse.
    sizes: tuple[tuple[str, int], ...] = ()
    # How the job is known to be able to run. With one of these, no setting makes a denial of the fault.
    excuse: str = ""
    # Sorts the faults that several rules find in the same containers. Those that have one are told first.
    position: tuple[Any, ...] = ()
    # Sources that went into this fault, though its check does without them otherwise.
    rests_on: Sources = ()
    # Of the quota, queue or LimitRange in the way, if it is one of those.
    limit_marks: Marks | None = None
