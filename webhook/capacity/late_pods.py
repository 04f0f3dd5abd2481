"""Pods that are made by, or for, others that go on running."""

from dataclasses import replace

from webhook.capacity.subject import Subject
from webhook.gang.sizing import Role


def beside_the_first(subject: Subject) -> list[Role]:
    """The pods that start first, and last in the list one pod that must join them. Empty if none must.

    A strict gang is weighed whole, so it has no need of this.
    """
    if subject.gang is None or subject.workload.strict or subject.workload.unread:
        return []
    for role in subject.gang.roles:
        pod_set, membership = role.pod_set, role.pod_set.membership
        is_wanted = pod_set.most > 0 and not membership.is_optional
        if membership.late and is_wanted and not (membership.may_follow or membership.leaders):
            first = [
                replace(each, members=1, reserved=0)
                for each in subject.gang.roles
                if each.members and each.is_essential and each.pod_set.component == pod_set.component
            ]
            return [*first, replace(role, members=1, reserved=0)] if first else []
    return []
