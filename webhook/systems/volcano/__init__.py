"""Volcano."""

from webhook.rules.systems import GangScheduler
from webhook.systems.volcano.hurdle import InVolcano
from webhook.systems.volcano.job_kind import VOLCANO_JOB
from webhook.systems.volcano.marks import MARKS
from webhook.systems.volcano.members import POD_GROUPS
from webhook.systems.volcano.queues import ON_RAY, volcano_jobs
from webhook.systems.volcano.reports import QUEUE_CLOSED, held_by_volcano
from webhook.systems.volcano.sources import VOLCANO_QUEUES
from webhook.systems.volcano.usage import queue_rooms
from webhook.systems.volcano.wiring import GROUP, MIN_MEMBER, carried, plan
from webhook.why.witness import PodGroups, Witness

VOLCANO = GangScheduler(
    name="volcano",
    title="Volcano",
    scheduler_name="volcano",
    plan=plan,
    sources=(VOLCANO_QUEUES,),
    jobs_of=volcano_jobs,
    kinds=(VOLCANO_JOB,),
    group_key=GROUP,
    group_section="annotations",
    pod_group_api=POD_GROUPS.api_versions[0],
    carried=carried,
    job_minimum_key=MIN_MEMBER,
    reads_policy=True,
    shows_in_ray_labels=lambda labels: ON_RAY in labels or labels.get("ray.io/scheduler-name") == "volcano",
    waits_for_ray_replicas=lambda _workers, _by_operator: True,
    marks=MARKS,
)
_GROUPS = PodGroups(VOLCANO, is_heeded_by=lambda name: "volcano" in name)
WITNESS = Witness(
    marks=("volcano.sh/",),
    causes=(QUEUE_CLOSED,),
    pod_groups=_GROUPS,
    at_its_scheduler=lambda case: held_by_volcano(case, _GROUPS),
    passing_gates=("scheduling.volcano.sh/",),
    hurdles=InVolcano.all_of,
    lets_in_by=InVolcano.lets_in_by,
    queue_rooms=queue_rooms,
)
