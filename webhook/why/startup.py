"""The startup gate: pods that have a node, and do not work."""

import re
from collections import defaultdict

from webhook.faults.causes import Cause, CauseKind, Finder, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_map, as_text, brief, get, maps_in, quoted
from webhook.why import failures, killers, lost_nodes, readiness
from webhook.why.any_gate import STARTING
from webhook.why.case import Case
from webhook.why.failures import Failure
from webhook.why.lost_workers import is_lost, lost_workers
from webhook.why.pods import Pod, container_statuses
from webhook.why.wording import said

IMAGE_PULL = CauseKind("image-pull", Gate.STARTUP, "An image cannot be pulled")
MOUNT_FAILED = CauseKind("mount-failed", Gate.STARTUP, "A volume cannot be mounted")
SETUP_FAILED = CauseKind("setup-failed", Gate.STARTUP, "A pod's sandbox or devices cannot be set up")
CONTAINER_ERROR = CauseKind("container-error", Gate.STARTUP, "The kubelet cannot make a container")
KUBELET_SILENT = CauseKind("kubelet-silent", Gate.STARTUP, "Its node has not reported on the pod")

# A container with one of these waits for no more than its turn.
_IN_TURN = (None, "ContainerCreating", "PodInitializing")
_IMAGE_REASONS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull")
SETUP_FAULTS = {
    "FailedMount": MOUNT_FAILED,
    "FailedAttachVolume": MOUNT_FAILED,
    "FailedMapVolume": MOUNT_FAILED,
    "FailedCreatePodSandBox": SETUP_FAILED,
    "FailedPrepareDynamicResources": SETUP_FAILED,
}
# The kubelet gets past these by trying again.
PASSING = re.compile(r"Multi-Attach|failed to sync \w+ cache|pull QPS exceeded")
# The kubelet gets to these only once volumes and network are ready.
PROGRESS = ("Pulling", "Pulled", "Created", "Started")
# Seconds. The largest images take about half as long to pull.
_LONGEST_SETUP = 1800
_MOST_CAUSES = 5
_MOST_PODS = 200


def working(case: Case) -> list[Pod]:
    """Those that are ready, and stay up."""

    def work() -> list[Pod]:
        failing = {each.pod.uid for each in _failures(case)}
        looping = {each.pod.place for each in _failures(case) if each.pod.has_ended and each.times > 1}
        up = [pod for pod in case.pods if pod.is_up or readiness.is_a_spare_server(case, pod)]
        up = [pod for pod in up if not readiness.lingering(case, pod)]
        return [pod for pod in up if pod.uid not in failing and pod.place not in looping]

    return case.subject.once("working pods", work)


def _failures(case: Case) -> list[Failure]:
    def work() -> list[Failure]:
        found = [each for pod in case.pods if (each := failures.in_place(case, pod))]
        # A Workflow may go on past a step that fails.
        if case.subject.workload.kind.may_never_run:
            return [each for each in found if not each.is_final]
        return found + [each for each in failures.of_failed_pods(case) if not is_lost(case, each.pod)]

    return case.subject.once("failures", work)


@Finder
def not_working(case: Case) -> list[Cause]:
    failed = _not_got_past(case)
    told = {pod.uid for pod in working(case)} | {each.pod.uid for each in failed}
    placed = [pod for pod in case.pods if pod.node and pod.uid not in told]
    placed.sort(key=lambda pod: _waiting_state(pod) is None)
    found = [(pod, cause) for pod in placed[:_MOST_PODS] if (cause := _cause(case, pod))]
    if len(case.pods) < case.needed + case.late:
        leaving = [pod for pod in case.all_pods if pod.is_leaving and pod.node and not pod.has_ended]
        found += [(pod, lost_nodes.leaving(case, pod)) for pod in leaving[:1]]
    others = [*(lost_workers(case) if case.needs_all_at_once else []), *_counted(found)]
    # Its pods time out on each other while one of them is absent.
    lacks_a_peer = case.unplaced or any(each.blocks for each in others) or any(not p.started for p in placed)
    if lacks_a_peer and case.together > 1 and all(killers.is_a_symptom(case, each) for each in failed[:2]):
        failed = []
    if failed:
        others = [cause for cause in others if cause.rule != STARTING.id]
    causes = [*killers.causes_of(case, failed), *others]
    return sorted(causes, key=lambda cause: not cause.blocks)[:_MOST_CAUSES]


def _not_got_past(case: Case) -> list[Failure]:
    """One failure is told only until its successor is up, and not while that waits for a node."""
    past = {pod.place for pod in (*working(case), *case.unplaced)}
    replaced = {pod.place for pod in case.pods}

    def is_past(failure: Failure) -> bool:
        is_first = failure.times == 1 and failure.pod.has_ended
        return is_first and failure.pod.place in (past if failure.status else replaced)

    return [each for each in _failures(case) if not is_past(each)]


def _counted(found: list[tuple[Pod, Cause]]) -> list[Cause]:
    """Each cause once, with the number of pods that have it."""
    alike: dict[str, list[Cause]] = defaultdict(list)
    for _, cause in found:
        alike[cause.message].append(cause)
    firsts = [(min(causes, key=lambda cause: not cause.blocks), len(causes)) for causes in alike.values()]
    return [each._replace(message=f"{each.message} ({n:,} pods)") if n > 1 else each for each, n in firsts]


def _cause(case: Case, pod: Pod) -> Cause | None:
    if pod.is_up:
        return readiness.lingering(case, pod)
    if lost := lost_nodes.on_a_lost_node(case, pod):
        return lost
    if held := _waiting_state(pod):
        return _held_up(*held)
    if unready := readiness.not_ready(case, pod):
        return unready
    latest = next((e for e in case.events_about([pod]) if e.get("reason") in (*SETUP_FAULTS, *PROGRESS)), {})
    text, reason = as_text(latest.get("message")), as_text(latest.get("reason"))
    words, seconds = said("the kubelet", text), case.seconds_since(_placed_at(pod))
    if reason in SETUP_FAULTS:
        may_pass = reason == "FailedCreatePodSandBox" and "no runtime for" not in text
        is_early = may_pass and not case.is_overdue(_placed_at(pod))
        # A volume is detached by force after six minutes.
        make = waiting if is_early or (PASSING.search(text) and seconds < _LONGEST_SETUP / 3) else blocked
        return make(SETUP_FAULTS[reason], setup_fault(reason), words)
    if not container_statuses(pod.status) and case.is_overdue(_placed_at(pod)):
        return unsure(KUBELET_SILENT, f"node {quoted(pod.node)} has not reported on its pod")
    if seconds > _LONGEST_SETUP:
        return unsure(KUBELET_SILENT, f"node {quoted(pod.node)} takes too long to start its pod", words)
    return waiting(STARTING, "its containers are being started", words)


def setup_fault(reason: str) -> str:
    return (
        "a volume cannot be mounted" if SETUP_FAULTS[reason] is MOUNT_FAILED else "its pod cannot be set up"
    )


def _placed_at(pod: Pod) -> str:
    times = [as_text(each.get("lastTransitionTime")) for each in maps_in(pod.status.get("conditions"))]
    return max([pod.created, *times])


def _waiting_state(pod: Pod) -> tuple[Object, Object] | None:
    """The first container that waits for more than its turn, and its state."""
    states = [(each, as_map(get(each, ("state", "waiting")))) for each in container_statuses(pod.status)]
    return next(((status, state) for status, state in states if state.get("reason") not in _IN_TURN), None)


def _held_up(status: Object, state: Object) -> Cause:
    container, reason = f"container {quoted(status.get('name'))}", state.get("reason")
    words = said("the kubelet", state.get("message"))
    if reason in _IMAGE_REASONS:
        message = f"{container} cannot pull {quoted(status.get('image'))}"
        return (waiting if PASSING.search(words) else blocked)(IMAGE_PULL, message, words)
    return blocked(CONTAINER_ERROR, f"{container} cannot be made: {brief(reason)}", words)
