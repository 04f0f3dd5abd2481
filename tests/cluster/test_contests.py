"""What `muster why` says of competing workloads, against what kube-scheduler then does with them.

MUSTER_DRAWS is the number of sets, and MUSTER_SEEDS gives them another seed.
"""

import json
import os
import random
from collections import Counter

from tests.support.commands import muster
from tests.support.contests import Contests

DRAWS = int(os.environ.get("MUSTER_DRAWS", "100"))
SEED = os.environ.get("MUSTER_SEEDS", "1")


def test_what_is_called_waiting_starts_and_what_is_called_blocked_does_not(bare):
    contests = Contests(bare.api, random.Random(SEED), DRAWS)
    contests.create()
    at_work = contests.at_work(contests.settled())
    output = muster("why", "-A", "-o", "json", "--kubeconfig", bare.kubeconfig)[1]
    answers = {each["name"]: each for each in json.loads(output)}
    assert set(contests.entrants) - set(answers) <= set(at_work), "called running, and does not work"

    # For one that has pods at work already, the verdict is about the others.
    started = set()
    while contests.finish(at_work):
        at_work = contests.at_work(contests.settled())
        started |= set(at_work)

    def wrongly(verdict, starts):
        names = [
            name
            for name, said in answers.items()
            if said["verdict"] == verdict and (name in started) == starts
        ]
        pools = {contests.entrants[name].pool for name in names}
        return [
            (
                answers.get(name, {}).get("verdict"),
                name in started,
                contests.pools[one.pool],
                one,
                answers.get(name),
            )
            for name, one in contests.entrants.items()
            if one.pool in pools
        ]

    counts = Counter(each["verdict"] for each in answers.values())
    print(
        counts,
        "unknown, and started:",
        sum(answers[n]["verdict"] == "unknown" for n in started & set(answers)),
    )
    assert wrongly("waiting", starts=False) == []
    assert wrongly("blocked", starts=True) == []
    assert min(counts["waiting"], counts["blocked"]) > DRAWS / 4 > counts["unknown"], counts
