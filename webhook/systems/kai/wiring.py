"""KAI sizes most kinds from their specs. Only a Job has to tell it, and KAI then counts only live pods."""

from webhook.fields import controller_of
from webhook.gang.plan import Order, Plan, out_of_reach
from webhook.kinds.kind import Family
from webhook.kinds.workload import Workload

MIN_MEMBER = "kai.scheduler/batch-min-member"
GROUP = "pod-group-name"
_CLAIMS = (GROUP,)


def plan(order: Order) -> Plan | None:
    workload = order.workload
    if workload.kind.family is Family.JOB:
        # Pods that are made when a suspended Job is resumed must not wait for those that have finished.
        members = 1 if workload.lifecycle.has_finished_pods else order.gang.min_member
        obstacle = _job_obstacle(workload) if members > 1 else ""
        own = {MIN_MEMBER: str(members)}
        return Plan(own=own, obstacle=obstacle, claims=_CLAIMS, own_claims=(MIN_MEMBER,))
    if workload.kind.family is None:
        return Plan(obstacle=out_of_reach(workload), claims=_CLAIMS)
    if workload.kind.family is Family.JOBSET and (obstacle := _job_set_obstacle(workload)):
        return Plan(obstacle=obstacle, claims=_CLAIMS)
    if workload.at(workload.path).get("kind") == "PaddleJob":
        return Plan(obstacle="KAI does not know this kind, and places its pods one by one", claims=_CLAIMS)
    return None


def _job_obstacle(workload: Workload) -> str:
    creator = (controller_of(workload.root) or {}).get("kind")
    if workload.kind.is_template or creator in ("CronJob", "Trial"):
        return f"KAI does not read {MIN_MEMBER} from the Job of a CronJob or a trial"
    if workload.lifecycle.stragglers:
        return f"{workload.lifecycle.stragglers}, and KAI would wait for ever for a whole gang"
    return ""


def _job_set_obstacle(workload: Workload) -> str:
    """From 0.16, KAI waits for every pod of a JobSet, or of one replicated Job if they start in order."""
    memberships = [pod_set.membership for pod_set in workload.pod_sets]
    if any(each.leaders for each in memberships):
        place = "each Job's template"
    elif not workload.lifecycle.in_order and any(each.late or each.stage for each in memberships):
        place = "the JobSet"
    else:
        return ""
    cure = f'Annotate {place} with {MIN_MEMBER}: "1"'
    return f"KAI's own would wait for ever for pods that are made later. {cure}"
