"""A quota on cpu or memory refuses a pod in which some container does not state that figure."""

from collections.abc import Iterator

from webhook.capacity.quotas import DEMANDED, covers
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import as_map, as_text, quoted
from webhook.gang.containers import containers_of
from webhook.gang.sizing import Role
from webhook.resources import names
from webhook.rules.admission.pod_over_quota import has_pods_and_quotas
from webhook.rules.proof import for_each_whole_pod
from webhook.view.limit_ranges import LIMIT_RANGES
from webhook.view.quotas import QUOTAS


@check(
    "quota-needs-resources",
    Gate.ADMISSION,
    stops=Stops.ALWAYS,
    warns_by_default=True,
    needs=(QUOTAS, LIMIT_RANGES),
    when=has_pods_and_quotas,
)
def quota_needs_resources(subject: Subject) -> Iterator[Fault]:
    """Warns where a ResourceQuota counts a cpu or memory request or limit that a container does not state,
    and that no LimitRange fills in. The API server refuses such a pod, unless it has `resources` of its
    own or another webhook supplies the figure.

    ```diff
     apiVersion: v1
     kind: ResourceQuota
     metadata: {name: team}
     spec: {hard: {limits.memory: 64Gi}}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    -  containers: [{name: main, resources: {limits: {cpu: 2}}}]
    +  containers: [{name: main, resources: {limits: {cpu: 2, memory: 4Gi}}}]
    ```
    """
    yield from for_each_whole_pod(subject, lambda role: _omissions(subject, role))


def _omissions(subject: Subject, role: Role) -> Iterator[Fault]:
    context, around, pod_set = subject.context, role.surroundings, role.pod_set
    own = as_map(pod_set.spec.get("resources"))
    named = [name for section in names.SECTIONS for name in as_map(own.get(section))]
    if around.honours_pod_level and any(names.is_pod_level(name) for name in named):
        return
    filled = {"requests": around.default_requests, "limits": around.default_limits}
    for quota in context.view[QUOTAS][context.namespace]:
        demanded = sorted({DEMANDED[key] for key in quota.hard if key in DEMANDED})
        demanded = [(section, name) for section, name in demanded if name not in filled[section]]
        if not demanded or not covers(quota, role, subject.workload, context):
            continue
        for container in containers_of(pod_set):
            resources = container.fields.get("resources")
            is_open = as_text(container.fields.get("name")) in pod_set.operator.open_containers
            if is_open or subject.workload.is_placeholder(resources):
                continue
            stated = as_map(resources)
            # A limit stands in for a missing request.
            missing = [
                f"{section}.{name}"
                for section, name in demanded
                if name not in as_map(stated.get(section)) and name not in as_map(stated.get("limits"))
            ]
            if missing:
                message = (
                    f"{container} states no {', '.join(missing)}, so ResourceQuota {quoted(quota.name)} "
                    f"would refuse the pod; write {'it' if len(missing) == 1 else 'them'}"
                )
                path = pod_set.nearest_path(*container.within, "resources")
                yield Fault(Outlook.UNLESS, path, message, identity=(quota.name, str(container)))
