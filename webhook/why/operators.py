"""What an operator says of a workload whose pods all work."""

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import as_int, as_text, brief, get
from webhook.why.any_gate import STARTING
from webhook.why.case import Case, condition, created_at
from webhook.why.ending import state_of
from webhook.why.gone_pods import remembered
from webhook.why.wording import duration, said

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
# Seconds. Ray installs a job's packages while it is PENDING, and gives up after this long.
_LONGEST_INSTALL = 600
_LONGEST_TURN = 3600


def dissent(case: Case) -> list[Cause]:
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
    counts = {key: as_int(get(case.object, ("status", key))) or 0 for key in _RESTARTS}
    # The first attempt is no restart.
    counts["executionAttempts"] -= 1
    times, age = max(counts.values()), case.seconds_since(created_at(case.object))
    newest = case.seconds_since(max((as_text(pod.created) for pod in case.pods), default=""))
    turn = (age - newest) / max(times, 1)
    if times < 2 or turn > _LONGEST_TURN or newest > 2 * turn:
        return []
    message = f"its operator has started it afresh {times:,} times in {duration(age)}"
    make = blocked if times > 2 and turn < _LONGEST_INSTALL else unsure
    return [make(RESTARTED, f"{message}; see why its pods fail"), *remembered(case)]
