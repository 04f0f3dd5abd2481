"""Which gang scheduler a workload's pods go to."""

from webhook.fields import as_text
from webhook.gang.sizing import Gang, Role
from webhook.kinds.context import Context
from webhook.kinds.kind import Family
from webhook.kinds.workload import Workload


def scheduler_name(role: Role, workload: Workload) -> str:
    return as_text(role.pod_set.spec.get("schedulerName")) or workload.pod_defaults.scheduler_name


def scheduler_of(role: Role, workload: Workload, context: Context) -> str | None:
    """None if it is no gang scheduler that we know."""
    return context.settings.schedulers.get(scheduler_name(role, workload))


def schedulers_of(workload: Workload, gang: Gang, context: Context) -> set[str | None]:
    """Those of the gang's members."""
    members = [role for role in gang.roles if role.members]
    named = {scheduler_of(role, workload, context) for role in members if scheduler_name(role, workload)}
    # An operator that makes PodGroups gives its scheduler to the templates that name none.
    if workload.kind.family in (Family.KUBEFLOW, Family.RAY) and have_pod_groups(named, context):
        return named
    return {scheduler_of(role, workload, context) for role in members}


def have_pod_groups(schedulers: set[str | None], context: Context) -> bool:
    known = context.known.schedulers
    return bool(schedulers) and all(each and known[each].pod_group_api for each in schedulers)


def is_left_to_operator(workload: Workload, gang: Gang) -> bool:
    """Whether no template names a scheduler, as is usual where the operator is set up to make gangs."""
    is_of_kubeflow = workload.kind.family is Family.KUBEFLOW
    return is_of_kubeflow and not any(scheduler_name(role, workload) for role in gang.roles)
