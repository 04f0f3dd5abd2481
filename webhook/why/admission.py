"""The admission gate: pods that the API server has refused."""

import re
from collections import Counter

from webhook.capacity.quotas import in_quotas
from webhook.faults.causes import Cause, CauseKind, Finder, blocked, unsure, waiting
from webhook.faults.fault import Gate
from webhook.fields import Object, as_text, brief, get, name_of, quoted
from webhook.resources import amounts
from webhook.resources.amounts import Amounts
from webhook.why.any_gate import OWN_PODS
from webhook.why.case import Case
from webhook.why.ending import makes_jobs
from webhook.why.evidence import QUOTAS
from webhook.why.holders import Holder, Tenure, holders_in, what_they_do
from webhook.why.stamps import time_of
from webhook.why.wording import holdings_of, in_use_by, said

QUOTA_FULL = CauseKind("quota-full", Gate.ADMISSION, "A ResourceQuota is in use. It names by whom")
POD_REFUSED = CauseKind("pod-refused", Gate.ADMISSION, "The API server or another webhook refuses its pods")

# Kubernetes says FailedCreate, Kubeflow FailedCreatePod, KubeRay FailedToCreateWorkerPod, and so on.
REFUSAL = re.compile(r"Failed\w*Creat|Creat\w*Failed|SubmissionFailed")
_OVER_QUOTA = re.compile(r"exceeded quota: (\S+), requested: (\S+), used: (\S+), limited: (\S+)")
_FINAL = ("is forbidden", "is invalid", "denied the request", "denied request")


@Finder
def refusals_of_lacking_pods(case: Case) -> list[Cause]:
    return refusals(case) if len(case.pods) < case.needed + case.late else []


def refusals(case: Case, not_before: str = "") -> list[Cause]:
    """Those since the newest pod was made. An earlier one has been overcome."""
    since = max([not_before, *(pod.created for pod in case.all_pods)])[:19]
    latest: dict[object, Object] = {}
    for event in case.events:
        is_of_a_pod = get(event, ("involvedObject", "kind")) == "Pod"
        if REFUSAL.search(as_text(event.get("reason"))) and not is_of_a_pod and time_of(event) >= since:
            latest.setdefault(get(event, ("involvedObject", "uid")), event)
    causes = [_refusal(case, as_text(event.get("message"))) for event in latest.values()]
    return list({cause.message: cause for cause in causes}.values()) or _quotas_in_use(case)


def _refusal(case: Case, text: str) -> Cause:
    words = said("the API server", text.partition("Error creating: ")[2] or text)
    if over := _OVER_QUOTA.search(text):
        asked, used, hard = map(_amounts, over.groups()[1:])
        return _over_quota(case, over[1], asked, used, hard, words)
    if "is invalid" in text:
        return blocked(POD_REFUSED.at(Gate.SPEC), "what its controller makes of it is not valid", words)
    # The quota controller fills in a new quota's status within moments.
    is_final = any(each in text for each in _FINAL) and "status unknown for quota" not in text
    return (blocked if is_final else unsure)(POD_REFUSED, "what it makes is refused", words)


def _over_quota(case: Case, quota: str, asked: Amounts, used: Amounts, hard: Amounts, words: str) -> Cause:
    # A controller may take a quarter of an hour to try again, so the quota's present figures come first.
    used, hard = used | in_status(case, quota, "used"), hard | in_status(case, quota, "hard")
    if any(size > hard.get(key, size) for key, size in asked.items()):
        return blocked(POD_REFUSED, f"one pod is more than ResourceQuota {quoted(quota)} allows", words)
    causes = [
        quota_in_use(case, quota, key, used.get(key, 0), hard.get(key, 0), asked[key])
        for key in sorted(asked, key=lambda key: ("/" not in key, key))
        if used.get(key, 0) + asked[key] > hard.get(key, 0)
    ]
    message = f"ResourceQuota {quoted(quota)} has room again, and its controller has yet to try once more"
    retry = waiting(QUOTA_FULL._replace(is_under_way=True), message, words)
    return min(causes, key=lambda cause: (not cause.blocks, cause.is_sure), default=retry)


def in_status(case: Case, quota: str, figure: str) -> Amounts:
    """Empty if the quota cannot be read."""
    found = [each for each in case.evidence.objects(QUOTAS, case.namespace) or [] if name_of(each) == quota]
    return amounts.read(get(found[0], ("status", figure))) if found else {}


def _amounts(text: str) -> Amounts:
    return amounts.read(dict(pair.partition("=")[::2] for pair in text.split(",")))


def _quotas_in_use(case: Case) -> list[Cause]:
    """Events last an hour, and not every operator makes one."""
    subject = case.subject
    if len(case.pods) >= case.needed or subject.gang is None or makes_jobs(subject.workload.kind):
        return []
    for fit in in_quotas(subject.gang.stages, subject.workload, subject.context):
        quota = fit.ceiling
        used = in_status(case, quota.name, "used").get(quota.key, 0)
        if fit._replace(in_use=used).is_used_up:
            return [
                quota_in_use(case, quota.name, quota.key, used, quota.most, fit.needed // max(case.needed, 1))
            ]
    return []


def quota_in_use(case: Case, quota: str, key: str, used: int, hard: int, each: int) -> Cause:
    """`each` is what one of its pods needs."""
    resource = key.removeprefix("requests.").removeprefix("count/").removeprefix("limits.")
    spelled = [amounts.spell(resource, size) for size in (used, hard)]
    message = f"ResourceQuota {quoted(quota)} has {spelled[0]} of {spelled[1]} {brief(key)} in use"
    holding, own = [pod for pod in case.neighbours() if pod.takes(resource)], {pod.uid for pod in case.pods}
    is_stuck_in_part = case.needs_all_at_once or len(case.pods) < case.together
    if holding and all(pod.uid in own for pod in holding):
        if is_stuck_in_part:
            return blocked(QUOTA_FULL, f"{message}, all by its own pods; raise the quota")
        return waiting(OWN_PODS.at(Gate.ADMISSION), f"{message}, all by its own pods")
    in_use = in_use_by(holdings_of(holding, resource), resource)
    kept: dict[Holder, int] = Counter()
    for pod in holding:
        if pod.uid not in own and (holder := holders_in(case).of_pod(pod)).tenure is not Tenure.ENDS:
            kept[holder] += pod.takes(resource)
    own_share = sum(pod.takes(resource) for pod in case.pods) if is_stuck_in_part else 0
    needed = _yet_to_come(case, quota, key, each, own_share) if is_stuck_in_part else each
    # Requests do not add up to the figure of a quota that has scopes, or counts limits or other objects.
    unexplained = used - sum(pod.takes(resource) for pod in holding)
    if holding and not kept and (not unexplained or not is_stuck_in_part):
        return (waiting if own_share + needed <= hard else blocked)(QUOTA_FULL, message, in_use)
    stuck = _stuck_within(hard - own_share, kept)
    if unexplained == 0 and needed > hard - own_share - sum(stuck.values()):
        cure = "Ask their owners to free it, or raise the quota"
        return blocked(
            QUOTA_FULL, "; ".join(filter(None, [message, what_they_do(list(stuck))])) + f". {cure}", in_use
        )
    is_sure = holding and needed <= hard - own_share - sum(kept.values()) - max(unexplained, 0)
    return (waiting if is_sure else unsure)(QUOTA_FULL, message, in_use, what_they_do(list(kept)))


def _yet_to_come(case: Case, quota: str, key: str, each: int, own_share: int) -> int:
    """What a gang's missing pods need. They may differ from the one that was refused."""
    subject = case.subject
    if subject.gang and subject.workload.strict:
        for fit in in_quotas(subject.gang.stages, subject.workload, subject.context):
            if (fit.ceiling.name, fit.ceiling.key) == (quota, key):
                return max(fit.needed - own_share, each)
    return each * max(case.together - len(case.pods), 1)


def _stuck_within(room: int, kept: dict[Holder, int]) -> dict[Holder, int]:
    """Those that stay for certain: a gang that lacks pods ends only if the quota can give it the rest."""
    stuck = {each: size for each, size in kept.items() if each.tenure is Tenure.STAYS or each.lacks}

    def can_complete(gang: Holder) -> bool:
        assert gang.case
        lacking = gang.case.together - len(gang.case.pods)
        return stuck[gang] // max(len(gang.case.pods), 1) * lacking <= room - sum(stuck.values())

    while completed := next((each for each in stuck if each.lacks and can_complete(each)), None):
        del stuck[completed]
    return stuck
