"""What killed a container or a pod, in words that say what to change."""

import re

from webhook.faults.causes import Cause, CauseKind, blocked, unsure
from webhook.faults.fault import Gate
from webhook.fields import Object, as_map, as_text, brief, get, quoted
from webhook.why.case import Case
from webhook.why.failures import Failure
from webhook.why.logs import Log, log_of
from webhook.why.pods import Pod
from webhook.why.stamps import condition, time_of
from webhook.why.wording import duration, said

CRASH = CauseKind(
    "crash", Gate.STARTUP, "A container keeps failing, or has failed in a way that would repeat"
)
OUT_OF_MEMORY = CauseKind("out-of-memory", Gate.STARTUP, "The same, for lack of memory")
PROBE_KILL = CauseKind("probe-kill", Gate.STARTUP, "A startup or liveness probe kills a container")
EVICTED = CauseKind("evicted", Gate.STARTUP, "The kubelet evicts its pods, for their use of disk or memory")
DEADLINE = CauseKind("deadline", Gate.STARTUP, "It ran past its `activeDeadlineSeconds`")
KUBELET_REFUSED = CauseKind("kubelet-refused", Gate.STARTUP, "Its node turned the pod away")

FAILED_PROBE = re.compile(r"failed (startup|liveness) probe")
_BY_STATUS = {
    0: "exits with status 0 and is started again; give it a command that keeps running, or use a Job",
    126: "has a command that may not be executed (status 126)",
    127: "has a command that is not found (status 127)",
    132: "met an instruction that the node's CPU lacks (SIGILL)",
    134: "aborted (SIGABRT)",
    135: "had a bus error (SIGBUS), as when /dev/shm is full",
    137: "was killed (SIGKILL), and no record says by what: it may be a probe, or the node's lack of memory",
    139: "had a segmentation fault (SIGSEGV)",
    143: "was told to stop (SIGTERM)",
}
# Seconds. What fails sooner than this for lack of memory would do so again.
_AT_START = 300
_MOST_LOGS = 4


def causes_of(case: Case, failures: list[Failure], has_ended: bool = False) -> list[Cause]:
    """Of the failure that came first, and is not just the others' loss of a peer. The rest are counted."""
    if not failures:
        return []
    in_order = sorted(failures, key=lambda each: (each.times < 2 and not each.is_final, each.at))
    first = next((each for each in in_order[:_MOST_LOGS] if not is_a_symptom(case, each)), in_order[0])
    cause = _of_the_container(case, first) if first.status else _of_the_pod(first)
    if has_ended or first.is_final or first.times > 1:
        cause = blocked(cause.kind, cause.message, *cause.details)
    times = f"has failed {first.times:,} times in a row" if first.times > 1 else "has failed once"
    others = f", and {len(failures) - 1:,} more of its pods have failed" if failures[1:] else ""
    which = f"pod {first.pod.name} {'failed' if has_ended else times}{others}"
    return [cause._replace(details=(which, *cause.details))]


def is_a_symptom(case: Case, failure: Failure) -> bool:
    # Kubeflow adds this to each worker. It gives up if the master's name does not resolve for a while.
    if failure.status.get("name") == "init-pytorch" and failure.ended.get("reason") == "Error":
        return True
    known = _log(case, failure).known_failure() if failure.status else None
    return known is not None and known[0].may_be_a_symptom


def _of_the_pod(failure: Failure) -> Cause:
    pod, reason = failure.pod, failure.pod.status.get("reason")
    words = said("the kubelet", pod.status.get("message"))
    if reason == "Evicted":
        is_its_own = "exceeds" in words and "low on resource" not in words
        cure = (
            "raise that limit, or write to a volume"
            if is_its_own
            else "request the memory or disk that it uses"
        )
        return unsure(EVICTED, f"its pod was evicted; {cure}", words)
    if reason == "DeadlineExceeded":
        limit = brief(pod.spec.get("activeDeadlineSeconds"))
        return unsure(DEADLINE, f"its pod ran past its deadline; raise its activeDeadlineSeconds of {limit}")
    if disruption := condition(pod.object or {}, "DisruptionTarget"):
        return unsure(
            EVICTED, "its pod was taken off its node", said("its status", disruption.get("message"))
        )
    if reason:
        return unsure(KUBELET_REFUSED, f"node {quoted(pod.node)} refused its pod", words)
    return unsure(CRASH, "its pod failed", words)


def _of_the_container(case: Case, failure: Failure) -> Cause:
    """It is sure only if one such failure is enough."""
    ended, spec = failure.ended, failure.pod.container(failure.status.get("name"))
    container, log = f"container {quoted(failure.status.get('name'))}", _log(case, failure)
    if ended.get("reason") == "OOMKilled":
        limit = get(spec, ("resources", "limits", "memory")) or get(
            failure.pod.spec, ("resources", "limits", "memory")
        )
        cure = f"raise its limit of {brief(limit)}" if limit else "request what it needs"
        make = blocked if failure.seconds_run < _AT_START else unsure
        return make(OUT_OF_MEMORY, f"{container} ran out of memory; {cure}", *log.shown())
    if ended.get("reason") in ("StartError", "ContainerCannotRun"):
        words = said("its runtime", ended.get("message"))
        return blocked(CRASH, f"{container} cannot be started; correct its command or its image", words)
    if killed := _by_a_probe(case, failure, spec):
        return unsure(PROBE_KILL, f"{container} {killed[0]}", killed[1], *log.shown())
    words = said("its runtime", ended.get("message"))
    if found := log.known_failure():
        known, line = found
        make = blocked if known.is_certain else unsure
        return make(CRASH, f"{container} fails with {known.name}; {known.advice}", *log.shown(line))
    status = ended.get("exitCode", "unknown")
    what = _BY_STATUS.get(status, f"exits with status {brief(status)}")
    return (blocked if status in (126, 127) else unsure)(CRASH, f"{container} {what}", words, *log.shown())


def _log(case: Case, failure: Failure) -> Log:
    # While a container waits to be restarted, its last run is both the current one and the previous.
    is_previous = "terminated" not in as_map(failure.status.get("state"))
    return log_of(case, failure.pod, as_text(failure.status.get("name")), is_previous)


def _by_a_probe(case: Case, failure: Failure, spec: Object) -> tuple[str, str] | None:
    """What to say of it, and the probe's own words. Only events tell."""
    events = events_of_container(case, failure.pod, failure.status.get("name"))
    kill = next((each for each in events if FAILED_PROBE.search(as_text(each.get("message")))), None)
    if kill is None:
        return None
    # The kubelet sends few events once they repeat, so the last kill may have none of its own.
    is_of_this_run = time_of(kill) >= as_text(failure.ended.get("startedAt"))[:19]
    if not is_of_this_run and failure.ended.get("exitCode") not in (0, 137, 143):
        return None
    sort = FAILED_PROBE.findall(kill["message"])[0]
    allows = duration(seconds_allowed(as_map(spec.get(f"{sort}Probe"))))
    cure = "raise its failureThreshold" if sort == "startup" else "add a startup probe"
    what = f"is killed by its {sort} probe, which allows {allows}; correct it or, for a slow start, {cure}"
    return what, said("the kubelet", probes_words(events, sort).get("message"))


def events_of_container(case: Case, pod: Pod, name: object) -> list[Object]:
    ending = f"{{{name}}}"
    events = case.events_about([pod])
    return [each for each in events if as_text(get(each, ("involvedObject", "fieldPath"))).endswith(ending)]


def probes_words(events: list[Object], sort: str) -> Object:
    start = f"{sort.capitalize()} probe "
    return next((each for each in events if as_text(each.get("message")).startswith(start)), {})


def seconds_allowed(probe: Object) -> int:
    tries = probe.get("failureThreshold", 3) * probe.get("periodSeconds", 10)
    return int(probe.get("initialDelaySeconds", 0) + tries) if probe else 0
