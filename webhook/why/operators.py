"""What an operator says of a workload whose pods all work."""

import re

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import as_int, as_text, brief, get
from webhook.why.any_gate import STARTING
from webhook.why.case import PATIENCE, Case
from webhook.why.ending import state_of
from webhook.why.gone_pods import remembered
from webhook.why.stamps import condition, created_at, seconds_at, time_of
from webhook.why.wording import said

NOT_SUBMITTED = CauseKind("not-submitted", Gate.STARTUP, "Its cluster is up, and waits to be given a job")
OPERATOR_DISAGREES = CauseKind(
    "operator-disagrees", Gate.STARTUP, "Its pods work, and its operator says that it does not"
)
RESTARTED = CauseKind("restarted", Gate.STARTUP, "Its operator keeps starting it afresh")

# RayJob's, Spark's and Volcano's, on the way to the end.
_UNDER_WAY = ("", "running", "succeeding", "completing")
_DISSENT = {"Running": "False", "Ready": "False", "Restarting": "True", "FailureTarget": "True"}
# Where a JobSet, a Volcano Job, an AppWrapper and a SparkApplication count their fresh starts.
_RESTARTS = ("restarts", "retryCount", "resettingCount", "executionAttempts")
# A LeaderWorkerSet's, a JobSet's and Kubeflow's.
_RESTART_EVENT = re.compile(r"RecreateGroup|RestartJobSet|ExitedWithCode .* code [1-9]")
# Seconds. Ray installs a job's packages while it is PENDING, and gives up after this long.
_LONGEST_INSTALL = 600
_LONGEST_TURN = 3600


def dissent(case: Case) -> list[Cause]:
    if case.subject.workload.kind.is_pod:
        return []
    state, since = state_of(case.object), max((pod.started or pod.created for pod in case.pods), default="")
    if state == "Waiting" and get(case.object, ("spec", "submissionMode")) == "InteractiveMode":
        message = "it is in InteractiveMode and has no job; submit one to its cluster, and set spec.jobId"
        return [blocked(NOT_SUBMITTED, message)]
    if get(case.object, ("status", "jobStatus")) == "PENDING":
        make = waiting if case.seconds_since(since) < _LONGEST_INSTALL else unsure
        words = said("Ray", get(case.object, ("status", "message")))
        return [make(STARTING, "Ray has the job, and has yet to run it", words)]
    against = [
        each
        for name, value in _DISSENT.items()
        if (each := condition(case.object, name)).get("status") == value
    ]
    if state.lower() in _UNDER_WAY and not against:
        return restarted(case)
    if against:
        says = f"{against[0]['type']} is {against[0]['status']}"
        words = said("its status", against[0].get("message") or against[0].get("reason"))
    else:
        says, words = f"it is {brief(state)}", said("its status", get(case.object, ("status", "message")))
    if not case.is_overdue(since):
        return [waiting(STARTING, "its pods are ready, and its operator has yet to see that", words)]
    return [unsure(OPERATOR_DISAGREES, f"its pods are ready, but its operator says that {says}", words)]


def restarted(case: Case) -> list[Cause]:
    """Such an operator deletes the pods that failed, and so most of the evidence."""
    # Kubernetes' own controllers do not do so. Of a holder it is not worth a list of its namespace's events.
    if not (case.subject.workload.kind.custom and case.is_asked_about):
        return []
    newest = case.seconds_since(max((pod.created for pod in case.pods), default=""))
    times, turn, is_exact = _restarts_by_events(case) or _restarts_by_status(case, newest)
    if times < 2 or turn > _LONGEST_TURN or newest > 2 * turn + PATIENCE:
        return []
    make = blocked if is_exact and times > 2 and turn < _LONGEST_INSTALL else unsure
    message = "its operator keeps starting it afresh; see why its pods fail"
    return [
        make(RESTARTED, message, f"it has done so {times:,} times" if is_exact else ""),
        *remembered(case),
    ]


def _restarts_by_events(case: Case) -> tuple[int, float, bool] | None:
    """How many there were, the seconds from one to the next, and whether those figures are exact."""
    events = [
        each for each in case.events if _RESTART_EVENT.match(f"{each.get('reason')} {each.get('message')}")
    ]
    times = sum(as_int(get(each, ("series", "count")) or each.get("count")) or 1 for each in events)
    if times < 2:
        return None
    first = min(
        as_text(each.get("firstTimestamp") or each.get("eventTime")) or time_of(each) for each in events
    )
    turn = (seconds_at(time_of(events[0])) - seconds_at(first)) / (times - 1)
    # Kubeflow tells of one exit each time that it looks at the pod.
    is_exact = events[0].get("reason") != "ExitedWithCode"
    return (times, turn, is_exact) if turn * times > PATIENCE else None


def _restarts_by_status(case: Case, newest: float) -> tuple[int, float, bool]:
    counts = {key: as_int(get(case.object, ("status", key))) or 0 for key in _RESTARTS}
    # The first attempt is no restart.
    counts["executionAttempts"] -= 1
    times = max(counts.values())
    return times, (case.seconds_since(created_at(case.object)) - newest) / max(times, 1), True
