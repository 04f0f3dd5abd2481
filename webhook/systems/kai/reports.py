"""The queue gate, by what KAI writes on the pods that it leaves."""

import re

from webhook.faults.causes import Cause, blocked
from webhook.fields import as_text, get, namespace_of, quoted
from webhook.resources import amounts
from webhook.resources.quantity import ONE
from webhook.systems.kai.sources import KAI_QUEUES
from webhook.why.case import Case
from webhook.why.evidence import Listing
from webhook.why.holders import Tenure, holders_in
from webhook.why.pods import as_owner, owner_of
from webhook.why.queue import QUEUE_TOO_SMALL, Keepers
from webhook.why.stamps import condition
from webhook.why.wording import said

OVER_QUOTA = re.compile("quota has reached the allowable limit|workload is over quota")
# KAI rounds to three digits, so a thousand is 1e+03.
_NUMBER = r"(\d+(?:\.\d+)?(?:e\+\d+)?)"
_ASKED = re.compile(rf"[Ww]orkload requested {_NUMBER} ")
_MOST = re.compile(rf"(?:Limit|quota) is {_NUMBER} ")
_SHORT_OF_GPUS = re.compile(
    r"([\w.-]{1,253}) quota has reached the allowable limit of GPUs|GPUs, but (\S+) quota is"
)
_GPU = "nvidia.com/gpu"
POD_GROUPS = Listing(("scheduling.run.ai/v2alpha2",), "podgroups")


def held_by_kai(case: Case) -> Cause | None:
    """Its words are alike for a queue that is full and for one that is too small. Its figures differ."""
    for pod in case.unplaced:
        text = as_text(condition(pod.object or {}, "PodScheduled").get("message"))
        asked, most = _ASKED.search(text), _MOST.search(text)
        if not (OVER_QUOTA.search(text) and asked and most):
            continue
        if float(asked[1]) > float(most[1]):
            message = (
                "it asks for more than its KAI queue ever gives. Ask for less, or have the queue given more"
            )
            return blocked(QUEUE_TOO_SMALL, message, said("KAI", text))
        if queue := _SHORT_OF_GPUS.search(text):
            needed, limit = (round(float(each[1]) * ONE) for each in (asked, most))
            return _kept(case, queue[1] or queue[2], needed, limit, said("KAI", text))
    return None


def _kept(case: Case, queue: str, needed: int, limit: int, words: str) -> Cause | None:
    """By work that does not end and that KAI does not preempt, in that queue or one below it."""
    holders, tree = holders_in(case), case.subject.context.view[KAI_QUEUES]
    staying, lasting = [], []
    for group in case.all_in_sight(POD_GROUPS):
        held = amounts.read(get(group, ("status", "resourcesStatus", "allocatedNonPreemptible"))).get(_GPU, 0)
        name = as_text(get(group, ("spec", "queue")))
        if held and queue in (name, *(each.name for each in tree.lineage(name))):
            namespace, owner = namespace_of(group), owner_of(group) or as_owner(group)
            holder = holders.of(namespace, owner)
            if holder.tenure is not Tenure.ENDS:
                lasting.append((namespace, owner, held))
            # A rollout gives up its own pods.
            if holder.tenure is Tenure.STAYS and holder.workload != case.title:
                staying.append((namespace, owner, held))
    for is_sure, members in ((True, staying), (False, lasting)):
        if needed > (left := limit - sum(held for _, _, held in members)):
            keepers = Keepers(case, _GPU, members)
            return keepers.cause(f"KAI Queue {quoted(queue)}", is_sure, words, figures=(needed, left))
    return None
