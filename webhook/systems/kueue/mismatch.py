"""A ClusterQueue that is there, and is not for this job."""

from collections.abc import Iterator

from webhook.faults.fault import Fault, Outlook
from webhook.faults.suggestions import some_of
from webhook.fields import brief, quoted
from webhook.gang.containers import containers_of
from webhook.gang.selectors import in_words
from webhook.resources import amounts, pod
from webhook.rules.queue.alternatives import offer
from webhook.systems.kueue.alternatives import another_queue, usable_queues
from webhook.systems.kueue.charge import is_charged_by_its_pods
from webhook.systems.kueue.config import config_in
from webhook.systems.kueue.job import KueueJob
from webhook.systems.kueue.state import keys_of, selects_namespace
from webhook.systems.kueue.topology import topology_faults
from webhook.view.namespaces import NAMESPACES

_MOST_OBJECTIONS = 3


def mismatch_faults(job: KueueJob) -> Iterator[Fault]:
    if job.queue and not job.is_admitted:
        faults = list(_by_namespace(job)) or [*_by_cover(job), *_by_flavors(job), *_by_defaults(job)]
        for fault in faults or topology_faults(job):
            yield fault._replace(excuse=job.doubt or fault.excuse, limit_marks=job.limit_marks)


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
        both = f"ClusterQueue {quoted(job.queue.name)}, behind LocalQueue {quoted(job.name)},"
        cure = offer(job.name, usable_queues(job), is_missing=False)
        message = f"{both} does not select namespace {quoted(job.context.namespace)}: {cause}{cure}"
        is_known = selector is None or job.context.view.shows_all(NAMESPACES)
        excuse = "" if is_known else "the namespace may have more labels"
        yield Fault(Outlook.NEVER, job.path, message, (job.queue.name,), excuse=excuse)


def _by_cover(job: KueueJob) -> Iterator[Fault]:
    assert job.queue
    missing = job.uncovered(job.charges)
    if not missing:
        return
    certain = job.uncovered(job.lean_charges) if config_in(job.context.settings).counting else []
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
