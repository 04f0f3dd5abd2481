"""A job that is larger than all that its queue could ever have."""

from collections.abc import Iterator
from dataclasses import replace

from webhook.capacity.fit import Fit, amount
from webhook.capacity.scheduler_job import Move, SchedulerJob
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault
from webhook.faults.rules import Stops
from webhook.fields import Path
from webhook.gang.sizing import Role, Stages
from webhook.resources.amounts import Amounts
from webhook.rules.proof import for_each_pod, other_way, weigh
from webhook.rules.queue.alternatives import ASK_FOR_LESS, queue_check


@queue_check("gang-over-queue", stops=Stops.IF_HELD_THERE)
def gang_over_queue(subject: Subject) -> Iterator[Fault]:
    """Denies a job that needs more than its queue could ever have, with all that it may borrow. Having to
    wait for room is no fault. [Queues](queues.md) says how each system counts, and where this only warns.

    ```diff
     apiVersion: scheduling.volcano.sh/v1beta1
     kind: Queue
     metadata: {name: research}
     spec: {capability: {cpu: 8}}
     ---
     apiVersion: batch.volcano.sh/v1alpha1
     kind: Job
     spec:
       queue: research
       tasks:
    -  - replicas: 3
    +  - replicas: 2
         template: {spec: {containers: [{name: main, resources: {requests: {cpu: 4}}}]}}
    ```
    """
    if subject.held:
        yield from subject.held.size_faults()
    for job in subject.scheduled:
        yield from _in_either_queue(subject, job, job.move) if job.move else _in_scheduler(subject, job)


def _in_either_queue(subject: Subject, job: SchedulerJob, move: Move) -> list[Fault]:
    moved, unmoved = (_in_scheduler(subject, replace(job, name=name)) for name in (job.name, move.origin))
    if any(not fault.excuse for fault in unmoved) and moved:
        return moved
    doubt = move.may_stay if moved else move.may_go
    return [fault._replace(excuse=fault.excuse or doubt) for fault in moved or unmoved]


def _in_scheduler(subject: Subject, job: SchedulerJob) -> list[Fault]:
    if not job.ceilings:
        return []
    workload, gang = job.workload, subject.gang

    def of_pods(role: Role) -> Iterator[Fault]:
        pods = job.together(role)
        needs = {name: size * pods for name, size in job.needs(role).items()}
        opening = "one pod needs" if pods == 1 else f"a gang of {pods} pods needs"
        return _excesses(job, needs, opening, role.pod_set.nearest_path("spec"))

    def of_stages(stages: Stages) -> Iterator[Fault]:
        return _excesses(job, job.total(stages), "needs", (*workload.path, "spec"))

    of_gang = []
    is_gang = subject.workload.may_be_gang or (workload.strict and subject.workload.strict)
    # Without the priorities, which pods are members is a guess.
    if gang and is_gang and "PriorityClasses" not in gang.incomplete:
        # A wrapper has a job for each component, so only the job's own roles are gone through.
        stages: dict[int, list[Role]] = {}
        for role in job.roles:
            stages.setdefault(role.pod_set.membership.stage, []).append(role)
        excuse = subject.once("other way", lambda: other_way(gang.stages))
        found = list(weigh(replace(gang, stages=list(stages.values())), of_stages, excuse))
        doubt = job.doubt_of_gang() if found else ""
        of_gang = [fault._replace(excuse=fault.excuse or doubt) for fault in found]
    if any(not fault.excuse for fault in of_gang):
        return of_gang
    alone = list(for_each_pod(subject._replace(pods=job.roles), of_pods))
    return alone if any(not fault.excuse for fault in alone) else of_gang or alone


def _excesses(job: SchedulerJob, needs: Amounts, opening: str, path: Path) -> Iterator[Fault]:
    too_large = [fit for fit in job.fits(needs) if fit.is_too_large]
    for resource in sorted({fit.ceiling.resource for fit in too_large}):
        passed = [fit.ceiling for fit in too_large if fit.ceiling.resource == resource]
        ceiling = min(passed, key=lambda each: (bool(each.doubt), each.most))
        message = ceiling.against(f"{opening} {amount(resource, needs[resource])}") + ASK_FOR_LESS
        identity = (job.kind, job.name, resource, bool(ceiling.doubt), *job.workload.path)
        # A release must be able to raise each of them.
        marks = ceiling.marks.intersection(*(each.marks for each in passed if not each.doubt))
        ceiling = ceiling._replace(doubt=job.doubt or ceiling.doubt, marks=marks)
        yield Fit(needs[resource], ceiling).fault(path, message, identity)
