"""`muster why` on clusters as a real kubelet and real controllers left them."""

import pytest

from tests.support.recordings import INDEX, Recorded

NOT_YET = (
    "kueue-deployment-holds-own-quota",
    "kueue-preempted-by-priority",
    "kueue-quota-lent-to-cohort",
    "kueue-requeued-bad-image",
    "kueue-strict-fifo-head-never-fits",
    "kueue-unlabelled-job-suspended",
)


@pytest.mark.parametrize("name", [pytest.param(n, marks=[pytest.mark.xfail] * (n in NOT_YET)) for n in INDEX])
def test_a_recording_gets_its_verdict_and_cause(name):
    recorded = Recorded(name)
    (verdict, rules, words), text = recorded.why(), recorded.text()
    assert verdict in INDEX[name]["verdicts"], text
    told = words if rules else text
    assert [each for each in INDEX[name]["mentions"] if each.lower() not in told.lower()] == [], text
