"""KAI Scheduler."""

from webhook.rules.systems import GangScheduler
from webhook.systems.kai.fractions import fraction_faults, fraction_in
from webhook.systems.kai.hurdle import InKai
from webhook.systems.kai.marks import MARKS
from webhook.systems.kai.queues import kai_job
from webhook.systems.kai.reports import OVER_QUOTA, POD_GROUPS, held_by_kai
from webhook.systems.kai.sources import KAI_QUEUES
from webhook.systems.kai.usage import queue_rooms
from webhook.systems.kai.wiring import GROUP, MIN_MEMBER, plan
from webhook.why.case import Case
from webhook.why.witness import Witness

KAI = GangScheduler(
    name="kai",
    title="KAI",
    scheduler_name="kai-scheduler",
    plan=plan,
    sources=(KAI_QUEUES,),
    # It goes by the owner at the top, so a wrapper's components are one job.
    jobs_of=lambda workload, roles, context: [kai_job(workload, roles, context)],
    group_key=GROUP,
    job_minimum_key=MIN_MEMBER,
    job_set_minimum_key=MIN_MEMBER,
    reads_policy=True,
    waits_for_ray_replicas=lambda workers, _by_operator: not workers.membership.fewest,
    queue_keys=("kai.scheduler/queue", "runai/queue"),
    priority_label="priorityClassName",
    fraction_in=fraction_in,
    fraction_faults=fraction_faults,
    marks=MARKS,
)


def _shows_a_gang(case: Case) -> bool:
    """From 0.16 KAI places all of a JobSet's pods or none. An earlier one would have placed what fits."""
    is_on_kai = any(case.subject.context.scheduler_of(role.pod_set.spec) is KAI for role in case.subject.pods)
    return is_on_kai and 0 < len(case.unplaced) == len(case.all_pods)


WITNESS = Witness(
    marks=("kai.scheduler/",),
    listings=(POD_GROUPS,),
    at_its_scheduler=held_by_kai,
    shows_a_gang=_shows_a_gang,
    over_quota=OVER_QUOTA,
    hurdles=InKai.all_of,
    lets_in_by=InKai.lets_in_by,
    queue_rooms=queue_rooms,
)
