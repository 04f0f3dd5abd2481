"""The startup gate: pods that have a node, and do not run."""

import re
from collections import Counter
from datetime import datetime

from webhook.faults.causes import Cause, CauseKind, Finder, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_map, as_text, brief, get, maps_in, quoted
from webhook.why.any_gate import STARTING
from webhook.why.case import Case, holds
from webhook.why.pods import Pod, container_statuses
from webhook.why.wording import said

IMAGE_PULL = CauseKind("image-pull", Gate.STARTUP, "An image cannot be pulled")
MOUNT_FAILED = CauseKind("mount-failed", Gate.STARTUP, "A volume cannot be mounted")
SETUP_FAILED = CauseKind("setup-failed", Gate.STARTUP, "A pod's sandbox or devices cannot be set up")
CONTAINER_ERROR = CauseKind("container-error", Gate.STARTUP, "The kubelet cannot make a container")
CRASH = CauseKind(
    "crash", Gate.STARTUP, "A container fails again and again, or within five minutes of its start"
)
OUT_OF_MEMORY = CauseKind("out-of-memory", Gate.STARTUP, "The same, for lack of memory")
KUBELET_REFUSED = CauseKind("kubelet-refused", Gate.STARTUP, "Its node turned the pod away")
KUBELET_SILENT = CauseKind("kubelet-silent", Gate.STARTUP, "Its node has not reported on the pod")
FAILED = CauseKind("failed", Gate.STARTUP, "The workload has failed")

# A container with one of these waits for no more than its turn.
_IN_TURN = (None, "ContainerCreating", "PodInitializing")
_IMAGE_REASONS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull")
_SETUP_RULES = {
    "FailedMount": MOUNT_FAILED,
    "FailedAttachVolume": MOUNT_FAILED,
    "FailedMapVolume": MOUNT_FAILED,
    "FailedCreatePodSandBox": SETUP_FAILED,
    "FailedPrepareDynamicResources": SETUP_FAILED,
}
# The kubelet gets past these by trying again.
_PASSING = re.compile(r"Multi-Attach|failed to sync \w+ cache|pull QPS exceeded")
# The kubelet gets to these only once volumes and network are ready.
_PROGRESS = ("Pulling", "Pulled", "Created", "Started")
# Seconds. A container that fails after this long had started.
_AT_START = 300
_MOST_CAUSES = 5


@Finder
def not_started(case: Case) -> list[Cause]:
    """Each cause once, with the number of pods that have it."""
    causes = [_cause(case, pod) for pod in case.pods if pod.node and not pod.is_running]
    counts = Counter(cause.message for cause in causes)
    first = {cause.message: cause for cause in reversed(causes)}
    for message, count in counts.items():
        if count > 1:
            first[message] = first[message]._replace(message=f"{message} ({count:,} pods)")
    return sorted(first.values(), key=lambda cause: not cause.blocks)[:_MOST_CAUSES]


def failures_at_start(case: Case) -> list[Cause]:
    """Of the pod that failed last, unless the job has got past that or the pod was evicted."""
    failed = [pod for pod in case.all_pods if pod.phase == "Failed" and not pod.is_leaving]
    failed = [pod for pod in failed if not holds(pod.object or {}, "DisruptionTarget")]
    # A Workflow may go on past a step that fails.
    if not failed or case.subject.workload.kind.may_never_run:
        return []
    pod = max(failed, key=lambda pod: pod.created)
    if any(other.phase == "Succeeded" and other.created >= pod.created for other in case.all_pods):
        return []
    for status in container_statuses(pod.status):
        ended = as_map(get(status, ("state", "terminated")))
        if ended.get("exitCode") and _seconds_run(ended) < _AT_START:
            return [_crash(pod, status, ended)]
    reason = as_text(pod.status.get("reason"))
    is_refused = reason.startswith("OutOf") or reason in ("UnexpectedAdmissionError", "NodeAffinity")
    if is_refused and (len(failed) > 1 or not case.pods):
        words = said("the kubelet", pod.status.get("message"))
        return [blocked(KUBELET_REFUSED, f"node {quoted(pod.node)} refused its pod", words)]
    return []


def _cause(case: Case, pod: Pod) -> Cause:
    statuses = container_statuses(pod.status)
    for status in statuses:
        state = as_map(status.get("state"))
        if as_map(state.get("waiting")).get("reason") not in _IN_TURN:
            return _held_up(pod, status, state["waiting"])
        if get(state, ("terminated", "exitCode")) and not case.subject.workload.kind.may_never_run:
            return _crash(pod, status, state["terminated"])
    for status in maps_in(pod.status.get("initContainerStatuses")):
        if get(status, ("state", "running")) is not None and not status.get("ready"):
            return waiting(STARTING, f"init container {quoted(status.get('name'))} is still running")
    latest = next((e for e in case.events_about([pod]) if e.get("reason") in (*_SETUP_RULES, *_PROGRESS)), {})
    text, reason = as_text(latest.get("message")), as_text(latest.get("reason"))
    if reason in _SETUP_RULES:
        kind = _SETUP_RULES[reason]
        what = "a volume cannot be mounted" if kind is MOUNT_FAILED else "its pod cannot be set up"
        is_early = reason == "FailedCreatePodSandBox" and not case.is_overdue(_placed_at(pod))
        make = waiting if is_early or _PASSING.search(text) else blocked
        return make(kind, what, said("the kubelet", text))
    if not statuses and case.is_overdue(_placed_at(pod)):
        return unsure(KUBELET_SILENT, f"node {quoted(pod.node)} has not reported on its pod")
    return waiting(STARTING, "its containers are being started", said("the kubelet", text))


def _placed_at(pod: Pod) -> str:
    times = [as_text(each.get("lastTransitionTime")) for each in maps_in(pod.status.get("conditions"))]
    return max([pod.created, *times])


def _held_up(pod: Pod, status: Object, state: Object) -> Cause:
    container, reason = f"container {quoted(status.get('name'))}", state.get("reason")
    words = said("the kubelet", state.get("message"))
    if reason in _IMAGE_REASONS:
        message = f"{container} cannot pull {quoted(status.get('image'))}"
        return (waiting if _PASSING.search(words) else blocked)(IMAGE_PULL, message, words)
    if reason == "CrashLoopBackOff":
        return _crash(pod, status, as_map(get(status, ("lastState", "terminated"))))
    return blocked(CONTAINER_ERROR, f"{container} cannot be made: {brief(reason)}", words)


def _crash(pod: Pod, status: Object, ended: Object) -> Cause:
    name = status.get("name")
    if ended.get("reason") == "OOMKilled":
        containers = maps_in(pod.spec.get("containers")) + maps_in(pod.spec.get("initContainers"))
        container = next((each for each in containers if each["name"] == name), None)
        limit = get(container, ("resources", "limits", "memory"))
        cure = f"; raise its limit of {brief(limit)}" if limit else "; request what it needs"
        return blocked(OUT_OF_MEMORY, f"container {quoted(name)} ran out of memory{cure}")
    logs = f"see kubectl logs -n {pod.namespace} {pod.name} -c {brief(name)}"
    message = f"container {quoted(name)} exits with status {brief(ended.get('exitCode', 'unknown'))}"
    return blocked(CRASH, message, said("its runtime", ended.get("message")), logs)


def _seconds_run(ended: Object) -> float:
    """A container that could not be run at all has no start, or that of the epoch."""
    started, finished = as_text(ended.get("startedAt")), as_text(ended.get("finishedAt"))
    if not started or not finished or started.startswith("1970"):
        return 0
    return (datetime.fromisoformat(finished) - datetime.fromisoformat(started)).total_seconds()
