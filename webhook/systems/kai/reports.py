"""The queue gate, by what KAI writes on the pods that it leaves."""

import re

from webhook.faults.causes import Cause, blocked
from webhook.fields import as_text
from webhook.why.case import Case, condition
from webhook.why.queue import QUEUE_TOO_SMALL
from webhook.why.wording import said

OVER_QUOTA = re.compile("quota has reached the allowable limit|workload is over quota")
# KAI rounds to three digits, so a thousand is 1e+03.
_NUMBER = r"(\d+(?:\.\d+)?(?:e\+\d+)?)"
_ASKED = re.compile(rf"[Ww]orkload requested {_NUMBER} ")
_MOST = re.compile(rf"(?:Limit|quota) is {_NUMBER} ")


def held_by_kai(case: Case) -> Cause | None:
    """Its words are alike for a queue that is full and for one that is too small. Its figures differ."""
    for pod in case.unplaced:
        text = as_text(condition(pod.object or {}, "PodScheduled").get("message"))
        asked, most = _ASKED.search(text), _MOST.search(text)
        if OVER_QUOTA.search(text) and asked and most and float(asked[1]) > float(most[1]):
            message = (
                "it asks for more than its KAI queue ever gives. Ask for less, or have the queue given more"
            )
            return blocked(QUEUE_TOO_SMALL, message, said("KAI", text))
    return None
