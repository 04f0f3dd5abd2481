"""The causes that only Kueue has."""

from webhook.faults.causes import CauseKind
from webhook.faults.fault import Gate

QUEUE_REFUSED = CauseKind("queue-refused", Gate.QUEUE, "Kueue will not admit it")
QUEUE_JAMMED = CauseKind(
    "queue-jammed", Gate.QUEUE, "In a StrictFIFO queue, a job ahead of it cannot be admitted"
)
QUEUE_EVICTED = CauseKind("queue-evicted", Gate.QUEUE, "Kueue admits it, evicts it and queues it again")
QUEUE_DEACTIVATED = CauseKind("queue-deactivated", Gate.QUEUE, "Kueue has deactivated it")
QUEUE_SILENT = CauseKind("queue-silent", Gate.QUEUE, "Kueue has never looked at it")
ADMISSION_CHECK = CauseKind(
    "admission-check",
    Gate.QUEUE,
    "An admission check has yet to pass",
    is_under_way=True,
    overrules_checks=True,
)
CAUSES = (QUEUE_REFUSED, QUEUE_JAMMED, QUEUE_EVICTED, QUEUE_DEACTIVATED, QUEUE_SILENT, ADMISSION_CHECK)
