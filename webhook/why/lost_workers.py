"""The indexes of a Job that have used up their tries."""

import re
from bisect import bisect_right

from webhook.faults.causes import Cause, CauseKind, blocked
from webhook.faults.fault import Gate
from webhook.fields import as_text, brief, get
from webhook.why import failures, killers
from webhook.why.case import Case
from webhook.why.pods import Pod

WORKER_LOST = CauseKind("worker-lost", Gate.STARTUP, "An index of a Job has failed for good")


def lost_workers(case: Case) -> list[Cause]:
    if not (lost := _indexes(case)):
        return []
    in_order = sorted(case.all_pods, key=lambda pod: pod.created)
    last = {pod.job_index: pod for pod in in_order if pod.phase == "Failed" and is_lost(case, pod)}
    effect = "the others wait for it" if case.needs_all_at_once else "the Job will fail when the others end"
    message = f"index {brief(lost)} has failed for good, and {effect}; mend it and submit the Job again"
    ends = [failures.of_pod(pod) for pod in last.values()]
    return [blocked(WORKER_LOST, message), *killers.causes_of(case, ends, has_ended=True)]


def is_lost(case: Case, pod: Pod) -> bool:
    def bounds() -> list[int]:
        """Where each span starts, and where it is over. They are written in order, as in "1,3-5"."""
        spans = re.findall(r"(\d+)(?:-(\d+))?", _indexes(case))
        return [each for low, high in spans for each in (int(low), int(high or low) + 1)]

    if not pod.job_index.isdecimal():
        return False
    return bisect_right(case.subject.once("lost indexes", bounds), int(pod.job_index)) % 2 == 1


def _indexes(case: Case) -> str:
    return as_text(get(case.object, ("status", "failedIndexes")))
