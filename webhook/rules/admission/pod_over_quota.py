"""A pod that a ResourceQuota could not hold even by itself."""

from collections.abc import Iterator
from dataclasses import replace

from webhook.capacity.fit import amount
from webhook.capacity.quotas import in_quotas
from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate
from webhook.faults.rules import check
from webhook.gang.sizing import Role
from webhook.resources import pod
from webhook.resources.pod import Surroundings
from webhook.rules.admission.defaults import OTHER_DEFAULT, with_other_defaults
from webhook.rules.proof import for_each_pod, has_pods_to_make
from webhook.view.quotas import QUOTAS


def has_pods_and_quotas(subject: Subject) -> bool:
    return subject.context.namespace in subject.context.view[QUOTAS] and has_pods_to_make(subject)


@check("pod-over-quota", Gate.ADMISSION, needs=(QUOTAS,), when=has_pods_and_quotas)
def pod_over_quota(subject: Subject) -> Iterator[Fault]:
    """Denies a pod that alone needs more than the `hard` figure of a ResourceQuota whose scopes cover it,
    whether or not it is in a gang. Having to wait for room is no fault.

    ```diff
     apiVersion: v1
     kind: ResourceQuota
     metadata: {name: gpus}
     spec: {hard: {requests.nvidia.com/gpu: 4}}
     ---
     apiVersion: v1
     kind: Pod
     spec:
    -  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
    +  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]
    ```

    It only warns where the excess is an injected container's, or one of two LimitRanges' defaults. The
    webhook knows a quota as it is stored: see [limits that change](limits.md).
    """
    yield from for_each_pod(subject, lambda role: _with_excuses(subject, role))


def _with_excuses(subject: Subject, role: Role) -> Iterator[Fault]:
    def found_in(around: Surroundings) -> set[object]:
        other = replace(role, surroundings=around, requests=pod.requests(role.pod_set.spec, around))
        return {each.identity for each in _excesses(subject, other)}

    faults = list(_excesses(subject, role))
    if not faults:
        return
    own = role.surroundings._replace(injected=())
    without_injected = found_in(own) if role.surroundings.injected else None
    others = [found_in(around) for around in with_other_defaults(own, subject.context)]
    for fault in faults:
        if without_injected is not None and fault.identity not in without_injected:
            fault = fault._replace(excuse="the size of an injected container is only a setting")
        elif not all(fault.identity in found for found in others):
            fault = fault._replace(excuse=OTHER_DEFAULT)
        yield fault


def _excesses(subject: Subject, role: Role) -> Iterator[Fault]:
    alone = [[role if role.pods == 1 else replace(role, members=1, reserved=0)]]
    for fit in in_quotas(alone, subject.workload, subject.context, too_large=True):
        quota = fit.ceiling
        needs = f"one pod needs {amount(quota.resource, fit.needed)}"
        needs = "it needs a pod" if quota.resource == "pods" else needs
        message = quota.against(needs, "allows {} in all") + ". Ask for less, or have the quota raised"
        yield fit.fault(role.pod_set.nearest_path("spec"), message, (quota.name, quota.key))
