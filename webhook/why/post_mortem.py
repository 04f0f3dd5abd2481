"""What ended a workload that has failed."""

from webhook.faults.causes import Cause, CauseKind, blocked
from webhook.faults.fault import Gate
from webhook.fields import as_map, brief, get
from webhook.why import failures, killers
from webhook.why.case import Case
from webhook.why.gone_pods import remembered
from webhook.why.stamps import condition
from webhook.why.wording import said

FAILED = CauseKind("failed", Gate.STARTUP, "The workload has failed")


def how_it_failed(case: Case, words: str) -> list[Cause]:
    causes = [blocked(FAILED, "it has failed", said("its status", words))]
    reason = condition(case.object, "Failed").get("reason") or get(case.object, ("status", "reason"))
    spec = as_map(case.object.get("spec"))
    limit = spec.get("activeDeadlineSeconds") or get(spec, ("runPolicy", "activeDeadlineSeconds"))
    if limit and ("Deadline" in str(reason) or "deadline" in words) and not case.subject.workload.kind.is_pod:
        message = f"it ran past its deadline; raise its activeDeadlineSeconds of {brief(limit)}"
        causes.append(blocked(killers.DEADLINE, message))
    return causes + (killers.causes_of(case, failures.at_the_end(case), has_ended=True) or remembered(case))
