"""Counts that are no counts, or that contradict each other."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.findings import UNFILLED
from webhook.faults.rules import check
from webhook.fields import Path, dotted, looks_unfilled, quoted
from webhook.kinds.workload import Workload

_NO_COUNT = "is not a count; write a whole number, without quotes"


def _has_counts(subject: Subject) -> bool:
    return bool(subject.workload.written.stated or subject.workload.minimum)


@check("replica-bounds", Gate.SPEC, denies_services=True, when=_has_counts)
def replica_bounds(subject: Subject) -> Iterator[Fault]:
    """Denies a count that is negative or no whole number, a minimum above its maximum, and a minimum above
    the pods there are. It only warns of a minimum that nothing may read: `minAvailable` where the pods name
    no scheduler that gets it, and Kueue's `job-min-parallelism` on a Job that has no queue.

    ```diff
     apiVersion: ray.io/v1
     kind: RayCluster
     spec:
       workerGroupSpecs:
    -    - {groupName: cpu, minReplicas: 4, maxReplicas: 2}
    +    - {groupName: cpu, minReplicas: 2, maxReplicas: 4}
    ```
    """
    workload = subject.workload

    def fault(path: Path, message: str, problem: str, minimum: int = 0) -> Fault:
        identity, sizes = (_stable(workload, path), problem), (("minimum", minimum),)
        if problem != "malformed" and (excuse := _why_unread(subject, path)):
            # It is no fault yet, so an UPDATE that makes it one is denied.
            return Fault(Outlook.UNLESS, path, message, excuse=excuse)
        return Fault(Outlook.NEVER, path, message, identity, sizes)

    for value, path in workload.written.stated:
        if value < 0:
            yield fault(path, f"{value} is negative; write 0 or more", "negative")
    for written, path in workload.written.malformed:
        if not workload.is_placeholder(written):
            problem = UNFILLED if looks_unfilled(written) else _NO_COUNT
            yield fault(path, f"{quoted(written)} {problem}", "malformed")
    if workload.unread:
        return
    for low, high in workload.written.bounds:
        if low.value > high.value >= 0:
            message = f"{low.value} is above {high.path[-1]}: {high.value}; lower the one or raise the other"
            yield fault(low.path, message, "above the maximum", low.value)
    if subject.gang and workload.minimum:
        pods = max((sum(role.pod_set.count for role in roles) for roles in subject.gang.stages), default=0)
        if workload.minimum.value > pods:
            message = f"{workload.minimum.value} is above the {pods} pods there are; write {pods} or less"
            found = fault(workload.minimum.path, message, "above the pods", workload.minimum.value)
            yield found._replace(rests_on=workload.kind.reads)


def _why_unread(subject: Subject, path: Path) -> str:
    policy = subject.workload.policy
    if path[:-1] == policy.path and policy.may_be_unread:
        return subject.context.known.unread_policy
    for queue in subject.context.known.queues:
        if path[-1] == queue.minimum_key and not (subject.workload.is_queued or subject.held):
            return f"only {queue.title} reads it, and the Job has no queue"
    return ""


def _stable(workload: Workload, path: Path) -> str:
    """The path with the names of list items in place of their positions, which an UPDATE may change."""
    steps = list(path)
    for depth, step in enumerate(path):
        if isinstance(step, int):
            item = workload.at(path[: depth + 1])
            steps[depth] = str(item.get("groupName") or item.get("name") or step)
    return dotted(tuple(steps))
