"""KAI sizes JobSets, Kubeflow and Ray kinds from their specs. Only a Job has to tell it."""

from webhook.gang.schedulers.plan import Order, Plan
from webhook.kinds.model import Family


def plan(order: Order) -> Plan | None:
    if order.workload.family is not Family.JOB:
        return None
    return Plan(
        own={"kai.scheduler/batch-min-member": str(order.gang.min_member)}, claims=("pod-group-name",)
    )
