"""Containers and pods that have failed, and whether they keep failing."""

from collections import defaultdict
from typing import NamedTuple

from webhook.fields import Object, as_map, as_text, get
from webhook.why.case import Case
from webhook.why.pods import Pod, container_statuses
from webhook.why.stamps import condition, holds, seconds_at

# Seconds. The kubelet forgets a failure after a run this long, and no controller backs off for longer.
_SHORT_RUN = 600
# A collective's timeout is up to half an hour, so a loop of those turns this slowly.
_LONGEST_TURN = 3600


class Failure(NamedTuple):
    pod: Pod
    # Of the container that failed. Empty if it was the pod as a whole, as in an eviction.
    status: Object
    ended: Object
    # How often it has failed in a row.
    times: int
    # Nothing will start it again.
    is_final: bool = False

    @property
    def at(self) -> float:
        return seconds_at(as_text(self.ended.get("finishedAt"))) or _end_of(self.pod)

    @property
    def seconds_run(self) -> float:
        """A container that could not be run at all has no start, or that of the epoch."""
        started = seconds_at(as_text(self.ended.get("startedAt")) if self.status else self.pod.created)
        return max(self.at - started, 0) if started else 0


def in_place(case: Case, pod: Pod) -> Failure | None:
    """Of a pod that has not ended: a container that is down, or that is only between two failures."""
    return next(
        filter(None, (_of_container(case, pod, each) for each in container_statuses(pod.status))), None
    )


def _of_container(case: Case, pod: Pod, status: Object) -> Failure | None:
    state, restarts = as_map(status.get("state")), status.get("restartCount", 0)
    last = as_map(get(status, ("lastState", "terminated")))
    if get(state, ("waiting", "reason")) in ("CrashLoopBackOff", "RunContainerError"):
        return Failure(pod, status, last, max(restarts + 1, 2))
    if "running" in state and last:
        failure = Failure(pod, status, last, restarts)
        is_over = _has_outlasted(case, failure, as_text(state["running"].get("startedAt")))
        return failure if _is_a_loop(case, failure) and not is_over else None
    own_policy = pod.container(status.get("name")).get("restartPolicy")
    policy = own_policy or pod.spec.get("restartPolicy")
    may_exit = policy != "Always" or (
        not own_policy and status in pod.status.get("initContainerStatuses", [])
    )
    if "terminated" not in state or pod.is_up or (may_exit and not state["terminated"].get("exitCode")):
        return None
    failure = Failure(pod, status, state["terminated"], restarts + 1, is_final=policy == "Never")
    return failure if _is_a_loop(case, failure) else failure._replace(times=1)


def _is_a_loop(case: Case, failure: Failure) -> bool:
    """A job that runs for weeks may fail now and then."""
    if failure.seconds_run < _SHORT_RUN:
        return failure.times > 1
    is_like_the_rest = case.seconds_since(failure.pod.created) < 3 * failure.times * failure.seconds_run
    return failure.times > 2 and failure.seconds_run < _LONGEST_TURN and is_like_the_rest


def _has_outlasted(case: Case, failure: Failure, started: str) -> bool:
    """The runs of a loop are about equally long."""
    return case.seconds_since(started) > failure.seconds_run + min(failure.seconds_run, 120) + 30


def of_failed_pods(case: Case) -> list[Failure]:
    """The last failure in each pod's place, unless a successor has got past it."""
    found = [failure for pods in _by_place(case) if (failure := _last_in(case, pods))]
    lacks_pods = len(case.pods) < case.needed + case.late
    has_successor = {pod.place for pod in case.pods}
    return [each for each in found if lacks_pods or each.pod.place in has_successor]


def at_the_end(case: Case) -> list[Failure]:
    """Of a workload that has failed: the last failure in each place. Its controller kills the other pods."""
    failed = [
        [pod for pod in pods if pod.phase == "Failed" and not pod.is_leaving] for pods in _by_place(case)
    ]
    done = {pod.place for pod in case.all_pods if pod.phase == "Succeeded" and pod.job_index}
    found = [of_pod(pods[-1]) for pods in failed if pods and pods[-1].place not in done]
    return found or [each for pod in case.pods if (each := in_place(case, pod))]


def _by_place(case: Case) -> list[list[Pod]]:
    """Pods that follow each other, the oldest first."""
    places: dict[object, list[Pod]] = defaultdict(list)
    for pod in sorted(case.all_pods, key=lambda pod: pod.created):
        places[pod.place].append(pod)
    return list(places.values())


def _last_in(case: Case, pods: list[Pod]) -> Failure | None:
    failed = [pod for pod in pods if pod.phase == "Failed" and not _was_disturbed(pod)]
    if not failed or any(pod.phase == "Succeeded" and pod.created >= failed[-1].created for pod in pods):
        return None
    failure = of_pod(failed[-1])
    live = [pod for pod in pods if not (pod.has_ended or pod.is_leaving)]
    if any(pod.is_up and _has_outlasted(case, failure, pod.started or pod.created) for pod in live):
        return None
    if live and all(seconds_at(pod.created) > failure.at + 2 * _SHORT_RUN for pod in live):
        return None
    # Pods that fail side by side have failed once.
    times, made = 1, seconds_at(failed[-1].created)
    last_success = max((pod.created for pod in pods if pod.phase == "Succeeded"), default="")
    for earlier in reversed(failed[:-1]):
        if earlier.created > last_success and made - _SHORT_RUN < _end_of(earlier) <= made + 1:
            times, made = times + 1, seconds_at(earlier.created)
    is_a_loop = failure.seconds_run < (_SHORT_RUN if times < 3 else _LONGEST_TURN)
    return failure._replace(times=times if is_a_loop else 1)


def of_pod(pod: Pod) -> Failure:
    """Of one that has failed. Its sidecars are killed after the container that is at fault."""
    ends = [(each, as_map(get(each, ("state", "terminated")))) for each in container_statuses(pod.status)]
    failures = [Failure(pod, status, ended, 1) for status, ended in ends if ended.get("exitCode")]
    if pod.status.get("reason") or not failures:
        return Failure(pod, {}, {}, 1)
    return min(
        failures, key=lambda each: (each.at, "restartPolicy" in pod.container(each.status.get("name")))
    )


def _was_disturbed(pod: Pod) -> bool:
    """Preempted, drained or deleted. A kubelet that evicts for lack of memory or disk would do so again."""
    is_disturbed = pod.is_leaving or holds(pod.object or {}, "DisruptionTarget")
    return is_disturbed and pod.status.get("reason") != "Evicted"


def _end_of(pod: Pod) -> float:
    ends = [get(each, ("state", "terminated", "finishedAt")) for each in container_statuses(pod.status)]
    unready = condition(pod.object or {}, "Ready").get("lastTransitionTime")
    return seconds_at(max(map(as_text, (*ends, unready, pod.created))))
