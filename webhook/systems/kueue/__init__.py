"""Kueue."""

from webhook.rules.systems import QueueSystem
from webhook.systems.kueue import setting
from webhook.systems.kueue.availability import PRIORITY_LABEL
from webhook.systems.kueue.config import TIME_LIMIT_LABEL, is_its_user
from webhook.systems.kueue.managed import MINIMUM_KEY, QUEUE_LABEL, kueue_job
from webhook.systems.kueue.marks import MARKS
from webhook.systems.kueue.sources import CLUSTER_QUEUES, COHORTS, MULTI_KUEUE, SOURCES
from webhook.systems.kueue.when import hurdle, limits, rooms, timetable
from webhook.systems.kueue.why import causes, ledger, reports
from webhook.why.witness import Witness

KUEUE = QueueSystem(
    name="kueue",
    title="Kueue",
    label=QUEUE_LABEL,
    gate=reports.ADMISSION_GATE,
    minimum_key=MINIMUM_KEY,
    priority_label=PRIORITY_LABEL,
    time_limit_label=TIME_LIMIT_LABEL,
    remote_manager=MULTI_KUEUE,
    remote_title="MultiKueue",
    against_wiring="Kueue may resize or gate its pods. Kueue's waitForPodsReady can guard it instead",
    job_of=kueue_job,
    sources=SOURCES,
    limits=(CLUSTER_QUEUES, COHORTS),
    is_its_user=is_its_user,
    setting=setting.SCHEMA,
    parse_setting=setting.kueue_from,
    marks=MARKS,
)
WITNESS = Witness(
    marks=("kueue.x-k8s.io/",),
    causes=causes.CAUSES,
    listings=(ledger.WORKLOADS, ledger.QUEUES),
    at_its_queue=reports.at_kueue,
    passing_gates=("kueue.x-k8s.io/",),
    hurdles=hurdle.hurdles,
    lets_in_by=timetable.lets_in_by,
    stops_by=limits.stops_by,
    queue_rooms=rooms.queue_rooms,
)
