"""A rule that is set to `warn` warns, and one that is set to `enforce` denies or says why not."""

import pytest

from tests.support import builders as b
from tests.support import queues as q
from tests.support.admitting import admit, outcomes
from tests.support.faults import fault, harm

ENFORCED = {"rules": {"pod-over-quota": "enforce"}}
QUOTA, (DEPLOYMENT, JOB) = fault("enforced-rule-warns", "harms")


def labelled(mode):
    return b.namespace("default", **{"muster.dev/mode": mode})


@pytest.mark.parametrize("mode", ["enforce", "warn"])
def test_the_label_outranks_the_mode_but_not_a_rule(mode):
    cluster, job = harm("label-outranks-rule")
    [finding] = q.judged(job, cluster, config={"mode": mode, "rules": {"pod-over-quota": "warn"}})
    assert finding.severity == "warn"
    assert q.verdict(job, cluster, config={"mode": mode}) == ["deny pod-over-quota"]


def test_nor_a_repair():
    job = b.job(b.template(b.container(limits={"gpu": "1"})))
    result = admit(job, cluster=[labelled("enforce")], config={"rules": {"gpu-name": "warn"}})
    assert (result.object["spec"], outcomes(result)[0]) == (job["spec"], "warn gpu-name")


STEP = {"name": "main", "container": b.container(limits={b.GPU: "4"})}
WORKFLOW = b.manifest("argoproj.io/v1alpha1", "Workflow", {"entrypoint": "main", "templates": [STEP]})


@pytest.mark.parametrize(
    ("obj", "more", "config", "reason"),
    [
        (DEPLOYMENT, [], {}, "it is a service"),
        (WORKFLOW, [], {}, "may never be run"),
        (JOB, [], {"mode": "warn"}, "muster's mode is warn"),
        (JOB, [labelled("warn")], {}, "the namespace is labelled muster.dev/mode=warn"),
    ],
)
def test_an_enforced_rule_says_why_it_did_not_deny(obj, more, config, reason):
    [finding] = q.judged(obj, QUOTA + more, config=ENFORCED | config)
    assert (finding.severity, finding.would_deny) == ("warn", obj is JOB)
    assert reason in finding.message.partition("(not denied: ")[2]


def test_it_denies_where_it_can():
    assert q.verdict(JOB, QUOTA, config=ENFORCED) == ["deny pod-over-quota"]


def test_it_says_so_of_a_fault_that_stops_nothing():
    job = b.job(b.template(b.container(requests={"memory": "512m"})))
    assert "(not denied: it may run" in q.words(job, [], config={"rules": {"tiny-memory": "enforce"}})
