"""Containers that run, and do not get to their work. Only time and the log tell that from a slow start."""

from webhook.faults.causes import Cause, CauseKind, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_map, as_text, get, maps_in, quoted
from webhook.resources.names import is_device
from webhook.resources.pod import is_sidecar
from webhook.why.any_gate import STARTING
from webhook.why.case import Case
from webhook.why.killers import events_of_container, probes_words, seconds_allowed
from webhook.why.logs import Log, log_of
from webhook.why.pods import Pod, container_statuses, is_done, owner_of
from webhook.why.stamps import condition, holds
from webhook.why.wording import duration, said

NOT_READY = CauseKind("not-ready", Gate.STARTUP, "A pod runs, and does not become ready")
INIT_STUCK = CauseKind("init-stuck", Gate.STARTUP, "An init container does not end")
SIDECAR_LINGERS = CauseKind(
    "sidecar-lingers", Gate.STARTUP, "Its work is done, and a sidecar keeps the pod up"
)

# Seconds. A start is slow, and no fault, until this long after all that its probes allow.
_SLOW_START = 300
_SLOW_INIT = 600
# After this long only a log that counts up speaks for it.
_VERY_SLOW = 1800
_MOST_SAMPLED = 4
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
    name, started = as_text(status.get("name")), as_text(get(status, ("state", "running", "startedAt")))
    if case.is_overdue(started):
        log, seconds = _sampled_log(case, pod, name), case.seconds_since(started)
        has_run = f"init container {quoted(name)} has run for {duration(seconds)}"
        if log.shows_a_server:
            cure = "If it is a server, give it restartPolicy: Always, so that the others start beside it"
            make = blocked if seconds > _SLOW_INIT else unsure
            return make(
                INIT_STUCK, f"init container {quoted(name)} does not end. {cure}", has_run, *log.shown()
            )
        if seconds > _SLOW_INIT and not log.shows_progress:
            return unsure(
                INIT_STUCK, f"nothing shows that init container {quoted(name)} gets on", has_run, *log.shown()
            )
    return waiting(STARTING, f"init container {quoted(name)} is still running")


def _unready_container(case: Case, pod: Pod, status: Object, spec: Object) -> Cause:
    name, startup = as_text(status.get("name")), as_map(spec.get("startupProbe"))
    container = f"container {quoted(name)}"
    if startup and not status.get("started"):
        allows = duration(seconds_allowed(startup))
        return waiting(STARTING, f"{container} is starting, and its startup probe allows {allows}")
    event = probes_words(events_of_container(case, pod, name), "readiness")
    words = said("the kubelet", event.get("message"))
    times = [get(status, ("state", "running", "startedAt")), event.get("firstTimestamp") if startup else ""]
    since = max(map(as_text, [*times, condition(pod.object or {}, "Ready").get("lastTransitionTime")]))
    # With no event, nothing says when the startup probe handed over.
    allowed = seconds_allowed(as_map(spec.get("readinessProbe"))) + (0 if event else seconds_allowed(startup))
    late_by = case.seconds_since(since) - allowed
    has_given_up = (
        bool(event) and late_by > 0 and condition(case.object, "Progressing").get("status") == "False"
    )
    is_broken = "probe errored" in words and case.is_overdue(since)
    if late_by < _SLOW_START and not (is_broken or has_given_up):
        return waiting(STARTING, f"{container} has yet to pass its readiness probe", words)
    log = _sampled_log(case, pod, name)
    if log.shows_progress and not is_broken:
        return waiting(STARTING, f"{container} is not ready yet, and its log shows progress", words)
    may_be_busy = (log.is_active or not log.is_read) and not has_given_up
    make = (
        unsure if (log.shows_loading or may_be_busy) and late_by < _VERY_SLOW and not is_broken else blocked
    )
    cure = "see that it serves what the probe asks for, or give it a startup probe"
    unready = f"pod {pod.name} has not been ready for {duration(case.seconds_since(since))}"
    return make(NOT_READY, f"{container} fails its readiness probe; {cure}", unready, words, *log.shown())


def _sampled_log(case: Case, pod: Pod, container: str) -> Log:
    """The first few speak for the other pods that are as far along."""
    sampled: dict[str, Log] = case.subject.once(("logs of", container), dict)
    if len(sampled) < _MOST_SAMPLED:
        sampled[pod.uid] = log_of(case, pod, container)
    return sampled.get(pod.uid) or next(iter(sampled.values()))


def is_a_spare_server(case: Case, pod: Pod) -> bool:
    """KubeRay keeps a RayService's worker unready for as long as it has no replica to serve."""
    owner = owner_of(case.object)
    if not (
        owner and owner.kind == "RayService" and pod.started and pod.group("ray.io/node-type") == "worker"
    ):
        return False
    service = case.evidence.stored(case.namespace, owner) or {}
    is_serving = holds(service, "Ready") or get(service, ("status", "serviceStatus")) == "Running"
    return is_serving and pod.phase == "Running"


def lingering(case: Case, pod: Pod) -> Cause | None:
    statuses = maps_in(pod.status.get("containerStatuses"))
    left = sorted(as_text(each.get("name")) for each in statuses if not is_done(each))
    ended = max((as_text(get(each, ("state", "terminated", "finishedAt"))) for each in statuses), default="")
    if not (left and case.is_overdue(ended)):
        return None
    cure = "make it an init container with restartPolicy: Always"
    message = f"its work is done, but {quoted(left[0])} keeps its pod running; {cure}"
    if _PROXIES.issuperset(left):
        return blocked(SIDECAR_LINGERS, message)
    limits = [as_map(get(pod.container(name), ("resources", "limits"))) for name in left]
    wastes_devices = any(map(is_device, pod.requests)) and not any(
        any(map(is_device, each)) for each in limits
    )
    return (
        unsure(SIDECAR_LINGERS, message)
        if wastes_devices and case.seconds_since(ended) > _SLOW_INIT
        else None
    )
