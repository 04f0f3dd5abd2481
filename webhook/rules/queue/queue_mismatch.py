"""A queue that is there, and is not for this job."""

from collections.abc import Iterator

from webhook.faults.declarations import Fault, Gate, Outlook, check
from webhook.fields import brief, quoted
from webhook.gang.containers import containers_of
from webhook.gang.selectors import in_words
from webhook.queues.kueue import KueueJob
from webhook.queues.kueue_charge import is_charged_by_its_pods
from webhook.queues.kueue_state import keys_of, selects_namespace
from webhook.queues.scheduler_job import MAY_NOT_BE_MOVED, SchedulerJob
from webhook.resources import amounts, pod
from webhook.rules.queue.alternatives import SOURCES, another_queue, has_a_queue, offer, usable_queues
from webhook.rules.queue.topology import topology_faults
from webhook.rules.subject import Subject
from webhook.rules.suggestions import some_of
from webhook.view.namespaces import NAMESPACES

_MOST_OBJECTIONS = 3


@check("queue-mismatch", Gate.QUEUE, reads=SOURCES, when=has_a_queue)
def queue_mismatch(subject: Subject) -> Iterator[Fault]:
    """Denies a job whose [queue](queues.md) does not select its namespace, is no leaf, or has no flavor for
    its selectors, tolerations or topology.

    ```diff
     apiVersion: scheduling.volcano.sh/v1beta1
     kind: Queue
     metadata: {name: science}
     ---
     apiVersion: scheduling.volcano.sh/v1beta1
     kind: Queue
     metadata: {name: vision}
     spec: {parent: science}
     ---
     apiVersion: batch.volcano.sh/v1alpha1
     kind: Job
     spec:
    -  queue: science
    +  queue: vision
       tasks: [{replicas: 1, template: {spec: {containers: [{name: main}]}}}]
    ```

    It only warns of a resource that a ClusterQueue does not cover, unless the `kueue` setting has
    `resources`, and of nodes that lack a topology's labels or have no domain that is large enough.
    """
    job = subject.kueue
    if job and job.queue and not job.is_admitted:
        faults = list(_by_namespace(job)) or [*_by_cover(job), *_by_flavors(job), *_by_defaults(job)]
        for fault in faults or topology_faults(job):
            yield fault._replace(excuse=job.doubt or fault.excuse, limit_marks=job.limit_marks)
    for scheduled in subject.scheduled:
        yield from _by_children(scheduled)


def _by_namespace(job: KueueJob) -> Iterator[Fault]:
    assert job.queue
    selector = job.queue.selector
    if selects_namespace(selector, job.context) is False:
        if selector is None:
            cause = "it has no namespaceSelector"
        elif job.context.is_for_a_submitter:
            # Its values name other tenants.
            cause = f"its namespaceSelector goes by {some_of(keys_of(selector))}"
        else:
            cause = f"it asks for {in_words(selector)}"
        message = (
            f"ClusterQueue {quoted(job.queue.name)}, behind LocalQueue {quoted(job.name)}, does not select "
            f"namespace {quoted(job.context.namespace)}: {cause}"
        ) + offer(job.name, usable_queues(job), is_missing=False)
        is_known = selector is None or job.context.view.shows_all(NAMESPACES)
        excuse = "" if is_known else "the namespace may have more labels"
        yield Fault(Outlook.NEVER, job.path, message, (job.queue.name,), excuse=excuse)


def _by_cover(job: KueueJob) -> Iterator[Fault]:
    assert job.queue
    missing = job.uncovered(job.charges)
    if not missing:
        return
    certain = job.uncovered(job.lean_charges) if job.context.settings.kueue.counting else []
    cure = another_queue(job) or ". Leave that out, or have it added to coveredResources"
    covers = f"ClusterQueue {quoted(job.queue.name)} does not cover"
    if not certain:
        effect = "so the job will wait unless Kueue is set to ignore that"
        yield Fault(Outlook.UNLESS, job.path, f"{covers} {some_of(missing)}, {effect}{cure}")
    for name in certain:
        message = f"{covers} {brief(name)}, so it will not admit the job{cure}"
        yield Fault(Outlook.NEVER, job.path, message, (job.queue.name, name))


def _by_flavors(job: KueueJob) -> Iterator[Fault]:
    assert job.queue
    for allotment in job.allotments:
        for claim in allotment.claims:
            if claim.flavors:
                continue
            reasons = [f"{quoted(name)} {why}" for name, why in claim.objections.items()]
            if len(reasons) > _MOST_OBJECTIONS:
                reasons[_MOST_OBJECTIONS:] = [f"and {len(reasons) - _MOST_OBJECTIONS} more"]
            lack = f"ClusterQueue {quoted(job.queue.name)} has no flavor of {some_of(claim.needs)}"
            message = f"{lack} for these pods: {'; '.join(reasons)}{another_queue(job)}"
            pod_set = claim.charge.roles[0].pod_set
            lean = [each.amounts for each in job.lean_charges if each.roles[0].pod_set is pod_set]
            is_needed = any(each.get(name) for each in lean for name in allotment.group.covered)
            identity = job.queue.name, pod_set.name, min(allotment.group.covered)
            excuse = "" if is_needed else "some releases of Kueue do not charge for these pods"
            yield Fault(Outlook.NEVER, pod_set.nearest_path("spec"), message, identity, excuse=excuse)
            # One is enough to stop the job, and each costs a search for another queue.
            break


def _by_defaults(job: KueueJob) -> Iterator[Fault]:
    """Kueue fills in a LimitRange's request even beside a limit, and then finds the container invalid."""
    if is_charged_by_its_pods(job.workload):
        return
    for role in job.roles:
        defaults = role.surroundings.default_requests
        for container in containers_of(role.pod_set) if defaults else ():
            limits = pod.stated_limits(container.fields)
            requests = pod.written_requests(container.fields)
            for name in sorted(limits.keys() & defaults.keys() - requests.keys()):
                if defaults[name] > limits[name]:
                    limit, default = (amounts.spell(name, each[name]) for each in (limits, defaults))
                    message = (
                        f"Kueue gives {container} the LimitRange's default request of {default} "
                        f"{brief(name)}, and will not admit it with a limit of {limit}. Write the request too"
                    )
                    yield Fault(Outlook.UNLESS, role.pod_set.nearest_path(*container.within), message)


def _by_children(job: SchedulerJob) -> Iterator[Fault]:
    if job.name in job.queues.by_name and not job.takes_jobs(job.name):
        children = job.queues.children.get(job.name)
        cure = "Name one under it" if children else "Name another"
        if children and not job.context.is_for_a_submitter:
            cure += f": {some_of(children)}"
        message = f"{job.kind} {quoted(job.name)} is no leaf, and only leaves run jobs. {cure}"
        excuse = job.doubt or job.doubt_of_parents() or (MAY_NOT_BE_MOVED if job.other_name else "")
        marks = job.queues.by_name[job.name].marks
        yield Fault(Outlook.NEVER, job.path, message, (job.kind, job.name), excuse=excuse, limit_marks=marks)
