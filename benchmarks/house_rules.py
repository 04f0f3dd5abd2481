"""What the ten house rules of the examples add to a submission, from its body to its answer."""

import os
import time
import timeit
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import yaml

from benchmarks import objects
from webhook import engine, settings
from webhook.server.reviewer import Reviewer, Sent
from webhook.server.signals import Signals
from webhook.view import EMPTY
from webhook.view.sources import view_of

_EXAMPLES = Path(__file__).parents[1] / "examples" / "house-rules"
_ROUNDS, _CALLS = 60, 20


def run() -> None:
    files = sorted(_EXAMPLES.glob("*/settings.yaml"))
    ten = settings.parse(
        {"houseRules": [yaml.safe_load(each.read_text())["houseRules"][0] for each in files]}
    )
    nodes = [{"apiVersion": "v1", "kind": "Node"} | objects.node(n) for n in range(4)]
    view = view_of([*nodes, {"apiVersion": "v1", "kind": "ResourceQuota"} | objects.quota("team")], EMPTY)
    reviewers = [Reviewer(each, lambda: view, Signals([])) for each in (settings.DEFAULTS, ten)]
    print(f"| Milliseconds with none and with {len(files)} | /mutate | /validate | Both | Added |")
    for obj in (objects.pod(1), objects.job(1), objects.ray_cluster(1)):
        # So that it keeps every rule.
        obj["metadata"]["labels"]["cost-centre"] = "research"
        obj["spec"] |= {} if obj["kind"] == "RayCluster" else {"activeDeadlineSeconds": 3600}
        repaired = engine.review(engine.Request(obj, user="someone"), ten, view).object
        checked = engine.validate(engine.Request(repaired, user="someone"), ten, view)
        assert checked.allowed and not checked.failures, checked
        calls = [("/mutate", obj), ("/validate", repaired)]
        mutate, validate = (_least(reviewers, Sent(path, objects.review(each), 0)) for path, each in calls)
        both = [one + other for one, other in zip(mutate, validate, strict=True)]
        cells = " | ".join("{:.2f}, {:.2f}".format(*each) for each in (mutate, validate, both))
        print(f"| {obj['kind']} | {cells} | {both[1] / both[0] - 1:.0%} |")


def _least(reviewers: list[Reviewer], sent: Sent) -> list[float]:
    """In turns, since a shared machine only ever adds time."""
    calls = [partial(each.reply, sent, time.monotonic() + 3600) for each in reviewers]
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        rounds = [[timeit.timeit(call, number=_CALLS) for call in calls] for _ in range(_ROUNDS)]
    return [min(times) / _CALLS * 1000 for times in zip(*rounds, strict=True)]
