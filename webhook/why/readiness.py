"""Containers that run, and do not get to their work. Only time and the log tell that from a slow start."""

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_map, as_text, get, maps_in, quoted
from webhook.resources.pod import is_sidecar
from webhook.why.any_gate import STARTING
from webhook.why.case import Case, condition
from webhook.why.killers import events_of_container, probes_words, seconds_allowed
from webhook.why.logs import log_of
from webhook.why.pods import Pod, container_statuses, is_done
from webhook.why.wording import duration, said

NOT_READY = CauseKind("not-ready", Gate.STARTUP, "A pod runs, and does not become ready")
INIT_STUCK = CauseKind("init-stuck", Gate.STARTUP, "An init container does not end")
SIDECAR_LINGERS = CauseKind("sidecar-lingers", Gate.STARTUP, "Its work is done, and a proxy keeps the pod up")

# Seconds. A start is slow, and no fault, until this long after all that its probes allow.
_SLOW_START = 300
_SLOW_INIT = 600
# After this long only a log that counts up speaks for it.
_VERY_SLOW = 1800
# Containers that are added beside a job's own, and never exit.
_PROXIES = {
    "istio-proxy",
    "linkerd-proxy",
    "envoy",
    "daprd",
    "vault-agent",
    "cloud-sql-proxy",
    "cloudsql-proxy",
}


def not_ready(case: Case, pod: Pod) -> Cause | None:
    """None unless a running container, or a readiness gate, is what the pod waits for."""
    for status in container_statuses(pod.status):
        if "running" in as_map(status.get("state")) and not status.get("ready"):
            spec = pod.container(status.get("name"))
            is_init = spec in maps_in(pod.spec.get("initContainers")) and not is_sidecar(spec)
            return (
                _init_container(case, pod, status) if is_init else _unready_container(case, pod, status, spec)
            )
    ready = condition(pod.object or {}, "Ready")
    if ready.get("reason") == "ReadinessGatesNotReady":
        make = waiting if case.seconds_since(pod.started) < _SLOW_START else blocked
        message = "a readiness gate holds its pod; see that the gate's controller is running"
        return make(NOT_READY, message, said("the kubelet", ready.get("message")))
    return None


def _init_container(case: Case, pod: Pod, status: Object) -> Cause:
    name = as_text(status.get("name"))
    seconds = case.seconds_since(as_text(get(status, ("state", "running", "startedAt"))))
    if case.is_overdue(as_text(get(status, ("state", "running", "startedAt")))):
        log, has_run = (
            log_of(case, pod, name),
            f"init container {quoted(name)} has run for {duration(seconds)}",
        )
        if log.shows_a_server:
            cure = "If it is a server, give it restartPolicy: Always, so that the others start beside it"
            make = blocked if seconds > _SLOW_INIT else unsure
            return make(INIT_STUCK, f"{has_run}. {cure}", *log.shown())
        if seconds > _SLOW_INIT and not log.shows_progress:
            return unsure(INIT_STUCK, f"{has_run}, and nothing shows that it gets on", *log.shown())
    return waiting(STARTING, f"init container {quoted(name)} is still running")


def _unready_container(case: Case, pod: Pod, status: Object, spec: Object) -> Cause:
    name, startup = as_text(status.get("name")), as_map(spec.get("startupProbe"))
    if startup and not status.get("started"):
        allows = duration(seconds_allowed(startup))
        return waiting(
            STARTING, f"container {quoted(name)} is starting, and its startup probe allows {allows}"
        )
    event = probes_words(events_of_container(case, pod, name), "readiness")
    words = said("the kubelet", event.get("message"))
    times = [get(status, ("state", "running", "startedAt")), event.get("firstTimestamp") if startup else ""]
    since = max(map(as_text, [*times, condition(pod.object or {}, "Ready").get("lastTransitionTime")]))
    seconds, allowed = case.seconds_since(since), seconds_allowed(as_map(spec.get("readinessProbe")))
    # With no event, nothing says when the startup probe handed over.
    allowed += 0 if event else seconds_allowed(startup)
    has_given_up = bool(event) and condition(case.object, "Progressing").get("status") == "False"
    is_broken = "probe errored" in words and case.is_overdue(since)
    if seconds < allowed + _SLOW_START and not (is_broken or (has_given_up and seconds > allowed)):
        return waiting(STARTING, f"container {quoted(name)} has yet to pass its readiness probe", words)
    log = log_of(case, pod, name)
    if log.shows_progress and not is_broken:
        return waiting(
            STARTING, f"container {quoted(name)} is not ready yet, and its log shows progress", words
        )
    may_be_loading = (log.is_active or not log.is_read) and seconds < allowed + _VERY_SLOW
    make = unsure if may_be_loading and not (is_broken or has_given_up) else blocked
    message = (
        f"container {quoted(name)} fails its readiness probe; see that it serves what the probe asks for"
    )
    return make(
        NOT_READY, message, f"pod {pod.name} has not been ready for {duration(seconds)}", words, *log.shown()
    )


def lingering(case: Case, pod: Pod) -> Cause | None:
    statuses = maps_in(pod.status.get("containerStatuses"))
    left = sorted(as_text(each.get("name")) for each in statuses if not is_done(each))
    ends = [as_text(get(each, ("state", "terminated", "finishedAt"))) for each in statuses]
    if left and _PROXIES.issuperset(left) and case.is_overdue(max(ends)):
        cure = "make it an init container with restartPolicy: Always"
        return blocked(
            SIDECAR_LINGERS, f"its work is done, but {quoted(left[0])} keeps its pod running; {cure}"
        )
    return None
