"""Pods that a namespace's LimitRanges would refuse, or make invalid."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import Object, brief, quoted
from webhook.gang.containers import containers_of, unread_in
from webhook.gang.sizing import Role
from webhook.resources import amounts, names, pod
from webhook.resources.amounts import Amounts
from webhook.resources.budget import budget_problems
from webhook.resources.pod import Surroundings
from webhook.rules.admission.bounds import UNSTATED, Breach, breaches
from webhook.rules.admission.defaults import OTHER_DEFAULT, ranges_in, with_other_defaults
from webhook.rules.injection import names_a_switch
from webhook.rules.proof import for_each_whole_pod, has_pods_to_make
from webhook.view.limit_ranges import LIMIT_RANGES, LimitRange
from webhook.view.release_marks import NO_MARKS, Marks


def _has_limit_ranges(subject: Subject) -> bool:
    return subject.context.namespace in subject.context.view[LIMIT_RANGES] and has_pods_to_make(subject)


@check("limit-range", Gate.ADMISSION, needs=(LIMIT_RANGES,), when=_has_limit_ranges)
def limit_range(subject: Subject) -> Iterator[Fault]:
    """Denies a pod or a container that is outside a LimitRange's `min`, `max` or `maxLimitRequestRatio`,
    or that its defaults make invalid, as a default limit below the container's request does.

    ```diff
     apiVersion: v1
     kind: LimitRange
     metadata: {name: small}
     spec: {limits: [{type: Container, default: {cpu: 1}}]}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    -  containers: [{name: main, resources: {requests: {cpu: 4}}}]
    +  containers: [{name: main, resources: {requests: {cpu: 4}, limits: {cpu: 4}}}]
    ```

    It only warns of a container that an operator [injects](settings.md#injected-containers), whose size is
    a setting. So it does where the answer depends on which of two LimitRanges gives the default, on a
    sidecar that the pod asks to have injected, or on a LimitRange that a folder of files may lack.
    """
    yield from for_each_whole_pod(subject, lambda role: _with_excuses(subject, role))


def _with_excuses(subject: Subject, role: Role) -> Iterator[Fault]:
    context, ranges = subject.context, ranges_in(subject.context)
    faults = list(_faults(role, role.surroundings, ranges))
    if not faults:
        return
    if role.pod_set.operator.open_containers:
        faults = _of_stated_figures(faults, role, ranges)
    rivals = with_other_defaults(role.surroundings, context)
    others = [{fault.identity for fault in _faults(role, around, ranges)} for around in rivals]
    asks_for_a_sidecar = names_a_switch(role.pod_set, context)
    for fault in faults:
        if not all(fault.identity in found for found in others):
            fault = fault._replace(excuse=OTHER_DEFAULT)
        elif UNSTATED in fault.identity and not context.view.shows_all(LIMIT_RANGES, context.namespace):
            fault = fault._replace(excuse="a LimitRange that is not in view may fill it in")
        elif _sidecar_could_cure(fault) and asks_for_a_sidecar:
            fault = fault._replace(excuse="an injected sidecar counts too")
        yield fault


def _of_stated_figures(faults: list[Fault], role: Role, ranges: list[LimitRange]) -> list[Fault]:
    """Those that hold whatever an operator fills in before the LimitRange does."""
    bare = role.surroundings._replace(default_requests={}, default_limits={})
    firm = {fault.identity for fault in _faults(role, bare, ranges) if UNSTATED not in fault.identity}
    return [fault for fault in faults if fault.identity in firm and not _sidecar_could_cure(fault)]


def _sidecar_could_cure(fault: Fault) -> bool:
    return fault.identity[0] == "pod" and ("max" not in fault.identity or UNSTATED in fault.identity)


def _faults(role: Role, around: Surroundings, ranges: list[LimitRange]) -> Iterator[Fault]:
    pod_set = role.pod_set
    for container in containers_of(pod_set):
        path = pod_set.nearest_path(*container.within, "resources")
        for breach in _of_container(container.fields, around, ranges):
            message, identity = f"{container}: {breach.message}", (str(container), *breach.identity)
            yield Fault(Outlook.NEVER, path, message, identity, limit_marks=breach.marks)
    for extra in pod_set.operator.injected:
        requests = around.default_requests | extra.limits | extra.requests
        for breach in breaches(ranges, "Container", requests, around.default_limits | extra.limits):
            message = f"container {quoted(extra.name)}, which its operator adds: {breach.problem}"
            yield Fault(Outlook.UNLESS, pod_set.nearest_path("spec"), message, (extra.name, *breach.identity))
    if not any(unread_in(each.fields) for each in containers_of(pod_set)) and not unread_in(pod_set.spec):
        for breach in _of_pod(pod_set.spec, around, ranges):
            path, message = pod_set.nearest_path("spec"), f"the pod: {breach.message}"
            yield Fault(Outlook.NEVER, path, message, breach.identity, limit_marks=breach.marks)


def _of_container(container: Object, around: Surroundings, ranges: list[LimitRange]) -> Iterator[Breach]:
    stated_limits, unread = pod.stated_limits(container), unread_in(container)
    requests = around.default_requests | pod.stated_requests(container)
    limits = around.default_limits | stated_limits
    found = breaches(ranges, "Container", requests, limits)
    for name, request in sorted(requests.items()):
        is_exact = names.is_device(name) or names.is_hugepages(name)
        limit = limits.get(name, request)
        if name not in stated_limits and (request > limit or (is_exact and request != limit)):
            asked = amounts.spell(name, request)
            giver = next((each.name for each in ranges if each.defaults.limits.get(name) == limit), "")
            filled = f"the limit {amounts.spell(name, limit)} that LimitRange {quoted(giver)} fills in"
            problem = f"the {brief(name)} request {asked} does not go with {filled}"
            cure = f"write a {brief(name)} limit of {asked}"
            found.append(Breach(("default", name), problem, cure, _marks_of_givers(ranges)))
    yield from (breach for breach in found if breach.identity[-1] not in unread)


def _of_pod(spec: Object, around: Surroundings, ranges: list[LimitRange]) -> Iterator[Breach]:
    # The containers that an operator adds are of an assumed size, so a fault must hold with and without them.
    with_injected = {each.identity for each in breaches(ranges, "Pod", *_totals(spec, around))}
    for breach in breaches(ranges, "Pod", *_totals(spec, around._replace(injected=()))):
        if breach.identity in with_injected:
            yield breach._replace(identity=("pod", *breach.identity))
    bare = around._replace(default_requests={}, default_limits={})
    as_written = {within for within, _ in budget_problems(spec, bare)}
    for within, problem in budget_problems(spec, around):
        if within not in as_written:
            cure = "write the containers' own figures, or raise the pod's"
            problem = f"with the LimitRange's defaults, {problem}"
            yield Breach(("budget", *map(str, within)), problem, cure, _marks_of_givers(ranges))


def _totals(spec: Object, around: Surroundings) -> tuple[Amounts, Amounts]:
    """Without the RuntimeClass's overhead, which a LimitRange does not count."""
    requests = pod.container_total(spec, around.default_requests, around.injected)
    if around.honours_pod_level:
        requests |= pod.pod_level_requests(spec, around)
    return requests, pod.limits(spec, around._replace(overhead={}))


def _marks_of_givers(ranges: list[LimitRange]) -> Marks:
    return NO_MARKS.union(*(each.marks for each in ranges if each.defaults.requests))
