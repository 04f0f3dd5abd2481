"""muster's own Events. They are its only memory, so a restart or a second replica repeats nothing."""

import hashlib
from datetime import UTC, datetime
from typing import NamedTuple

from webhook.fields import Object, annotations_of, as_int, as_text, get
from webhook.records import decode, encode
from webhook.why.evidence import REPORTER
from webhook.why.pods import Owner
from webhook.why.stamps import seconds_at, time_of

BLOCKED, WAITING, STARTED, DEVICE_LOST = "Blocked", "Waiting", "Started", "DeviceLost"
BREAKS_RULE = "BreaksRule"
# Each of these is a series of its own, beside that of the workload's wait.
ASIDES = (DEVICE_LOST, BREAKS_RULE)

_RECORD = "muster.dev/told"
# Kubernetes' limit on an Event's note, in bytes.
_LONGEST_NOTE = 1024


class Notice(NamedTuple):
    """What an Event should say."""

    reason: str
    note: str
    # It is the same for two notes of the same cause, whatever their figures.
    gist: str = ""


class Told(NamedTuple):
    name: str
    # Of the workload.
    uid: str
    reason: str
    gist: str
    # Its place among the workload's Events. Two replicas that would write the same one choose the same name.
    number: int
    # When the workload began to wait, and when the Event was last written.
    since: float
    at: float
    times: int


def read_told(event: Object) -> Told:
    record = decode(annotations_of(event).get(_RECORD))
    return Told(
        event["metadata"]["name"],
        as_text(get(event, ("involvedObject", "uid"))),
        as_text(event.get("reason")),
        as_text(record.get("gist")),
        as_int(record.get("number")) or 0,
        as_int(record.get("since")) or 0,
        seconds_at(time_of(event)),
        as_int(event.get("count")) or 1,
    )


def new_event(namespace: str, about: Owner, notice: Notice, number: int, since: float, now: float) -> Object:
    suffix = digest(f"{about.uid} {notice.reason in ASIDES and notice.reason} {number}")
    record = encode({"gist": notice.gist, "number": number, "since": int(since)})
    involved = {"apiVersion": about.api_version, "kind": about.kind, "name": about.name, "uid": about.uid}
    return {
        "metadata": {"name": f"{about.name[:200].rstrip('.-')}.{suffix}", "annotations": {_RECORD: record}},
        "involvedObject": involved | {"namespace": namespace},
        "type": "Warning" if notice.reason in (BLOCKED, *ASIDES) else "Normal",
        "reason": notice.reason,
        "source": {"component": REPORTER},
        "reportingComponent": REPORTER,
        "firstTimestamp": as_time(now),
    } | renewal(notice, 1, now)


def renewal(notice: Notice, times: int, now: float) -> Object:
    note = notice.note.encode(errors="replace")
    if len(note) > _LONGEST_NOTE:
        note = note[: _LONGEST_NOTE - 3] + b"..."
    return {"message": note.decode(errors="ignore"), "count": times, "lastTimestamp": as_time(now)}


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def as_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
