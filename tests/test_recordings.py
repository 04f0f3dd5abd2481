"""`muster why` on clusters as a real kubelet and real controllers left them."""

import pytest

from tests.support.recordings import INDEX, Recorded


@pytest.mark.parametrize("name", INDEX)
def test_a_recording_gets_its_verdict_and_cause(name):
    recorded = Recorded(name)
    (verdict, rules, words), text = recorded.why(), recorded.text()
    assert verdict in INDEX[name]["verdicts"], text
    told = words if rules else text
    assert [each for each in INDEX[name]["mentions"] if each.lower() not in told.lower()] == [], text
